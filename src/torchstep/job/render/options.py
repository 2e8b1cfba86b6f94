"""The options that describe a job without a manifest, the same in every pipeline system."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any, TypeVar

from torchstep.job.kinds import PYTORCH
from torchstep.job.spec.problems import InvalidJob, Json, Problem, dig
from torchstep.job.spec.settings import PREFIX
from torchstep.job.spec.spelling import choose_from

GPU = "nvidia.com/gpu"
_WORDS = ("command", "args")
_MAPPINGS = ("env", "mounts", "labels", "settings", "run_policy", "pod", "container")
_Options = TypeVar("_Options", bound="JobOptions")


@dataclass(kw_only=True)
class JobOptions:
    """A number may be text, such as a workflow's `{{...}}`. The job's checks judge the values."""

    replicas: int | str | None = None
    """How many in all, the Master included. One by default."""
    gpus: int | str | None = None
    cpu: float | str | None = None
    memory: str | None = None
    env: dict[str, str] | None = None
    mounts: dict[str, Json | str] | None = None
    """By path: a volume's source, or the name of a volume that is defined elsewhere."""
    restarts: int | str | None = None
    """How often the replicas may restart after a failure. Never by default."""
    labels: dict[str, str] | None = None
    settings: dict[str, str] | None = None
    """The `torchstep/...` annotations, without that prefix."""
    run_policy: Json | None = None
    pod: Json | None = None
    """Any other fields of the replicas' pod spec."""
    container: Json | None = None
    """Any other fields of their container."""

    @classmethod
    def read(cls: type[_Options], given: Mapping[str, Any]) -> _Options:
        """Raises `InvalidJob` for an unknown option."""
        known = [field.name for field in fields(cls)]
        if unknown := sorted(given.keys() - known):
            raise InvalidJob(
                Problem((name,), "option", "unknown option", choose_from(name, known))
                for name in unknown
            )
        return cls(**given)

    def given_options(self) -> Json:
        values = {field.name: getattr(self, field.name) for field in fields(JobOptions)}
        return {name: value for name, value in values.items() if value is not None}

    def refuse_beside_manifest(self, **others: object) -> None:
        if given := [*self.given_options(), *(name for name, value in others.items() if value)]:
            fix = "Write it in the manifest"
            raise InvalidJob(
                Problem((n,), "option", "cannot go with a manifest", fix) for n in given
            )

    def to_manifest(self, name: str, container: Json, pod: Json | None = None) -> Json:
        """An unchecked PyTorchJob: the options laid over a container and the rest of its pod."""
        if problems := list(self._check_shapes()):
            raise InvalidJob(problems)
        volumes, mounts = self._volumes()
        ours = _filled(
            env=variables(self.env or {}), volumeMounts=mounts, resources=self._resources()
        )
        main = overlay(container, ours, self.container or {}, {"name": PYTORCH.container})
        spec = overlay({"containers": [main]}, pod or {}, _filled(volumes=volumes), self.pod or {})
        may_restart = self.restarts not in (None, 0, "0")
        role = {
            "restartPolicy": "OnFailure" if may_restart else "Never",
            "template": {**_filled(metadata=_filled(labels=self.labels)), "spec": spec},
        }
        workers = _one_fewer(1 if self.replicas is None else self.replicas)
        roles = {"Master": {"replicas": 1, **role}}
        roles |= {"Worker": {"replicas": workers, **role}} if workers else {}
        policy = _filled(backoffLimit=may_restart and self.restarts) | (self.run_policy or {})
        annotations = {PREFIX + key: value for key, value in (self.settings or {}).items()}
        return {
            "apiVersion": PYTORCH.api_version,
            "kind": PYTORCH.name,
            "metadata": _filled(name=name, labels=self.labels, annotations=annotations),
            "spec": {PYTORCH.replicas_field: roles, **_filled(runPolicy=policy)},
        }

    def _check_shapes(self) -> Iterator[Problem]:
        """An SDK's own classes, such as Hera's `Env`, are the usual slip."""
        given, fix = self.given_options(), "Write a plain dict"
        for name in _MAPPINGS:
            if not isinstance(given.get(name, {}), Mapping):
                yield Problem((name,), "wrong-type", "is no mapping", fix)
        for path, source in self.mounts.items() if isinstance(self.mounts, Mapping) else ():
            if not isinstance(source, Mapping | str):
                yield Problem(("mounts", path), "wrong-type", "is no volume source or name", fix)

    def _resources(self) -> Json:
        # A limit on CPU would only throttle the data loaders.
        requests = _filled(cpu=self.cpu, memory=self.memory)
        return _filled(requests=requests, limits=_filled(memory=self.memory, **{GPU: self.gpus}))

    def _volumes(self) -> tuple[list[Json], list[Json]]:
        volumes, mounts = [], []
        for index, (path, source) in enumerate((self.mounts or {}).items()):
            name = source if isinstance(source, str) else f"mount-{index}"
            mounts.append({"name": name, "mountPath": path})
            if not isinstance(source, str):
                volumes.append({**source, "name": name})
        return volumes, mounts


def variables(values: Mapping[str, str]) -> list[Json]:
    return [{"name": name, "value": value} for name, value in values.items()]


def verbatim(words: Iterable[str]) -> list[str]:
    """A command that Kubernetes' `$(VAR)` expansion gives back unchanged."""
    return [word.replace("$", "$$") for word in words]


def job_name(title: str) -> str:
    """A legal name for the job of a function or a template."""
    plain = "".join(c if c.isascii() and c.isalnum() else " " for c in title.lower())
    name = "-".join(plain.split())
    return name if name[:1].isalpha() else f"job-{name}".rstrip("-")


def overlay(*layers: Json) -> Json:
    """Mappings merge, variables by name, and other lists join. Otherwise the last one wins."""
    merged: Json = {}
    for layer in layers:
        for key, value in layer.items():
            below = merged.get(key)
            if isinstance(below, dict) and isinstance(value, dict):
                value = overlay(below, value)
            elif isinstance(below, list) and isinstance(value, list) and key not in _WORDS:
                value = _by_name([*below, *value]) if key == "env" else [*below, *value]
            merged[key] = value
    return merged


def _by_name(env: list[Json]) -> list[Json]:
    """Kubeflow's CRD refuses a name that comes twice."""
    merged: Json = {}
    for entry in env:
        if "$(" in str(dig(entry, "value")):  # It sees only the variables before it.
            merged.pop(str(dig(entry, "name")), None)
        merged[str(dig(entry, "name"))] = entry
    return list(merged.values())


def _filled(**entries: Any) -> Json:
    return {key: value for key, value in entries.items() if value}


def _one_fewer(replicas: object) -> int | str:
    """The number of Workers. For one of Argo's tags it is an expression that Argo works out."""
    text = str(replicas).strip().removesuffix(".0")
    if text.isdecimal() and int(text) > 0:
        return int(text) - 1
    if text.startswith("{{") and text.endswith("}}") and text.count("{{") == 1:
        tag = text[2:-2].strip()
        first, *rest = tag.split(".")
        value = tag[1:] if tag.startswith("=") else first + "".join(f"['{key}']" for key in rest)
        return f"{{{{=asInt({value}) - 1}}}}"
    fix = "Give 1 or more: the Master counts as one"
    raise InvalidJob([Problem(("replicas",), "replicas", f"{replicas!r} is no count", fix)])
