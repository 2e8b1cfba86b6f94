"""Stands in for a step's artifacts with files on this machine.

Nothing is mounted. Where the manifest's text has an artifact's path, or a folder above it, that is
redirected into the replica's scratch folder.
"""

import json
import os
import posixpath
import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from torchstep.job.diagnosis.results import Outcome
from torchstep.job.spec.model import Job, Role, Slot, containers
from torchstep.job.spec.problems import Json, Problem, dig
from torchstep.job.spec.spelling import choose_from
from torchstep.job.template import artifacts
from torchstep.job.template.artifacts import Output, is_within_folder, mount_holding
from torchstep.job.template.context import InvalidTemplate, mappings
from torchstep.local.union import Copy, describe_clashes, unite
from torchstep.local.volumes import Mounts, mentions
from torchstep.supervisor.files import inside, walk

_FILES, _BEGAN = "files", "began"


class LocalArtifacts:
    """`given` has the path here of some of a template's inputs and outputs."""

    def __init__(self, job: Job, template: Json, given: Mapping[str, str]) -> None:
        declared = artifacts.inputs(template)
        self._declared = [{**each, "path": posixpath.normpath(each["path"])} for each in declared]
        self._job, self._parameters = job, mappings(template, "outputs", "parameters")
        self._outputs = artifacts.outputs(template)
        paths = {name: os.path.abspath(path) for name, path in given.items()}
        self._sources = _of_side(paths, "inputs", [each["name"] for each in self._declared])
        names = [each.name for each in self._outputs if not each.is_parameter]
        self._targets = _of_side(paths, "outputs", names)
        self._inputs = [a for a in self._declared if a["name"] in self._sources or "raw" in a]
        self._places: dict[str, tuple[str, list[str]]] = {}
        """By replica: its scratch folder, and where each output is in its latest pod."""
        self.ignored = [
            f"the output artifact {name} (--artifact {name}=PATH keeps it)"
            for name in names
            if name not in self._targets
        ]
        if problems := [*self._check_names(given, names), *self._check_paths()]:
            raise InvalidTemplate(problems)

    def redirects(self, role: Role, volumes: Mapping[str, str], scratch: str) -> dict[str, str]:
        """The paths to replace in a role's text, besides those of its volumes."""
        points: list[str] = []
        for path in (a["path"] for a in self._inputs if self._sources.get(a["name"]) != a["path"]):
            mount, volume = mount_holding(role, path)
            if mount.get("name") in volumes:  # The user's folder is not ours to write to.
                points.append(path)
            elif "emptyDir" not in volume:
                above = _folders_above(role, path)
                needs_all = not _is_mentioned(role, path)
                points += [path, *(each for each in above if needs_all or not os.path.exists(each))]
        for path in (each.path for each in self._outputs):
            mount, volume = mount_holding(role, path)
            above = _folders_above(role, path)
            # A folder that exists here may be named for what it holds.
            is_free = "emptyDir" not in volume and not any(map(os.path.exists, above))
            if is_free and mount.get("name") not in volumes:
                points += [path, *above] if _is_mentioned(role, path) else above
        return {point: os.path.join(scratch, _FILES) + point for point in points}

    def prepare(self, slot: Slot, mounts: Mounts, scratch: str, folder: str) -> None:
        """Put the inputs in place. `folder` is where the command starts."""
        places = [os.path.join(folder, mounts.redirect(each.path, {})) for each in self._outputs]
        self._places[slot.name] = scratch, places
        if os.path.exists(began := os.path.join(scratch, _BEGAN)):
            return
        # One input may be inside another, and then hides what that has there, as a mount would.
        for artifact in sorted(self._inputs, key=lambda each: len(each["path"])):
            place = mounts.redirect(artifact["path"], {})
            if is_within_folder(place, scratch):
                os.makedirs(os.path.dirname(place), exist_ok=True)
                if os.path.lexists(place):
                    os.rename(place, os.path.join(tempfile.mkdtemp(dir=scratch), "hidden"))
                self._load(artifact, place)
        for place in places:
            if is_within_folder(place, os.path.join(scratch, _FILES)):
                os.makedirs(os.path.dirname(place), exist_ok=True)
        Path(began).touch()

    def store(self, outcome: Outcome) -> Outcome:
        """Copy the outputs to where they were asked for. The pods must still be there."""
        faults, notes, results = [], [], dict(outcome.results)
        for number, output in enumerate(self._outputs):
            copies = self._copies(number)
            try:
                if not copies:
                    is_due = outcome.succeeded and not self._may_be_missing(output, results)
                    faults += [artifacts.describe_missing(output)] if is_due else []
                elif output.is_parameter:
                    text = Path(copies[0].root).read_text("utf-8", "replace")
                    results[output.name] = text.removesuffix("\n")
                elif target := self._targets.get(output.name):
                    notes.append(_save(output, copies, target))
            except OSError as error:
                faults.append(f"Could not store the {output.title}: {error}.")
        verdict = outcome.verdict.with_output_faults(faults, notes)
        return Outcome(outcome.job_name, verdict, results if verdict.succeeded else {})

    def _may_be_missing(self, output: Output, results: Json) -> bool:
        if not output.is_parameter:
            return output.optional
        declared = next(each for each in self._parameters if str(each.get("name")) == output.name)
        return output.name in results or "default" in declared | declared["valueFrom"]

    def _load(self, artifact: Json, place: str) -> None:
        source, path = self._sources.get(artifact["name"]), artifact["path"]
        others = (
            *(o.path for o in self._outputs),
            *(a["path"] for a in self._inputs if a is not artifact),
        )
        is_changed = "mode" in artifact or any(is_within_folder(other, path) for other in others)
        if source and not is_changed:
            os.symlink(source, place)
        elif source:  # What is written there must not reach the user's own files.
            unite([Copy("", source)], place, shutil.copy2)
        else:
            Path(place).write_text(
                str(dig(artifact, "raw", "data") or ""), "utf-8", "replace", newline=""
            )
        if isinstance(artifact.get("mode"), int):
            for part in walk(place) if artifact.get("recurseMode") else [""]:
                os.chmod(inside(place, part), artifact["mode"])

    def _copies(self, number: int) -> list[Copy]:
        job, copies = self._job, {}
        for name in (name for name in job.slots if name in self._places):
            scratch, root = self._places[name][0], self._places[name][1][number]
            may_lead = name == job.lead.name or not job.kind.lead_has_rank_zero(job)
            if root not in copies and (os.path.isdir(root) or (may_lead and os.path.isfile(root))):
                began = os.stat(os.path.join(scratch, _BEGAN)).st_ctime_ns
                old = {p for p in walk(root) if os.stat(inside(root, p)).st_ctime_ns <= began}
                is_left_over = root == self._outputs[number].path and old == set(walk(root))
                if not is_left_over:
                    copies[root] = Copy(
                        name, root, {p for p in old if os.path.isfile(inside(root, p))}
                    )
        return list(copies.values())

    def _check_names(self, given: Mapping[str, str], outputs: list[str]) -> Iterator[Problem]:
        inputs = [each["name"] for each in self._declared]
        spelt_out = {*(f"inputs.{n}" for n in inputs), *(f"outputs.{n}" for n in outputs)}
        for name in given:
            if name in inputs and name in outputs:
                fix = f"Write inputs.{name} or outputs.{name}"
                yield Problem((), "artifact", f"{name} is both an input and an output", fix)
            elif name not in (*inputs, *outputs, *spelt_out):
                fix = (
                    choose_from(name, [*inputs, *outputs]) if spelt_out else "Leave out --artifact"
                )
                yield Problem((), "artifact", f"the step has no artifact named {name}", fix)

    def _can_be_found(self, path: str) -> bool:
        """A program also finds what is inside or beside an input that it is told of."""
        others = (each["path"] for each in self._inputs)
        near = [each for each in others if is_within_folder(path, each)]
        near += [a["path"] for a in self._inputs if "raw" in a and _is_beside(path, a["path"])]
        return any(_is_reachable(role, each) for role in self._job.roles.values() for each in near)

    def _check_paths(self) -> Iterator[Problem]:
        for index, artifact in enumerate(self._declared):
            where, name, path = ("inputs", "artifacts", index), artifact["name"], artifact["path"]
            source = self._sources.get(name)
            if artifact not in self._inputs:
                if not artifact.get("optional"):
                    message = f"{name} comes from the workflow or from a store"
                    yield Problem(where, "local", message, f"Pass --artifact {name}=PATH")
            elif source and not os.path.exists(source):
                yield Problem(
                    where, "artifact", f"--artifact {name}: {source} does not exist", "Create it"
                )
            elif source != path and not self._can_be_found(path):
                message = f"{path} is not in the command, its arguments or its variables, so a "
                message += "local run cannot redirect it"
                yield Problem(
                    where, "local", message, "Pass the path to the program in one of those"
                )
        for name, target in self._targets.items():
            if os.path.lexists(target) and not (os.path.isdir(target) and not os.listdir(target)):
                message = f"--artifact {name}: {target} already exists"
                yield Problem(
                    ("outputs",), "artifact", message, "Remove it, or choose another path"
                )
            elif not _can_be_made(target):
                message = f"--artifact {name}: {target} cannot be created"
                yield Problem(
                    ("outputs",), "artifact", message, "Choose a folder that you may write to"
                )


def _of_side(given: Mapping[str, str], side: str, names: list[str]) -> dict[str, str]:
    paths = ((name, given.get(f"{side}.{name}", given.get(name))) for name in names)
    return {name: path for name, path in paths if path}


def _text_of(role: Role) -> str:
    fields = ("command", "args", "env", "workingDir")
    values = [container.get(field) for _, container in containers(role.pod) for field in fields]
    return re.sub(r"\\[nt]", " ", json.dumps(values, ensure_ascii=False))


def _is_mentioned(role: Role, path: str) -> bool:
    return path.startswith("/") and mentions(_text_of(role), path)


def _folders_above(role: Role, path: str) -> list[str]:
    """Those that stand alone in the role's text."""
    above = (str(folder) for folder in Path(path).parents[:-1]) if path.startswith("/") else ()
    return [folder for folder in above if mentions(_text_of(role), folder, alone=True)]


def _is_reachable(role: Role, path: str) -> bool:
    is_named = _is_mentioned(role, path) or bool(_folders_above(role, path))
    return is_named or "emptyDir" in mount_holding(role, path)[1]


def _is_beside(path: str, other: str) -> bool:
    return (folder := posixpath.dirname(other)) != "/" and is_within_folder(path, folder)


def _can_be_made(path: str) -> bool:
    nearest = next(folder for folder in Path(path).parents if os.path.lexists(folder))
    return nearest.is_dir() and os.access(nearest, os.W_OK)


def _save(output: Output, copies: list[Copy], target: str) -> str:
    """All or nothing reaches `target`. Returns what there is to say."""
    os.makedirs(os.path.dirname(target), exist_ok=True)
    with tempfile.TemporaryDirectory(dir=os.path.dirname(target)) as folder:
        whole = os.path.join(folder, "whole")
        clashes = unite(copies, whole, shutil.copy2)
        if os.path.isdir(target) and os.path.isfile(whole):
            target = os.path.join(target, posixpath.basename(output.path))
        os.rename(whole, target)
    return describe_clashes(output.title, clashes)
