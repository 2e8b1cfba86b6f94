"""Reads the stacks of a silent job, and names the rank that the others wait for."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from torchstep.job.diagnosis import STALLED, WAITED_FOR_STALLED
from torchstep.job.problems import Json
from torchstep.job.units import format_duration

_FRAME = r'^  File "(.*)", line (\d+) in (.*)$'
_PLUMBING = (
    r"/torch/|/lib(?:64)?/python[\d.]+t?/(?!(?:site|dist)-packages/)|^<frozen |/bin/torchrun$"
)
_HELPER = (
    r"/torch/utils/data/_utils/worker\.py|/compile_worker/|/(?:resource_tracker|forkserver)\.py"
)
_LAUNCHER = r"/torch/distributed/elastic/agent/|/torch/multiprocessing/spawn\.py join"
_AWAITS_CHILD = r"/subprocess\.py|/multiprocessing/process\.py join"
_SHOWN_GROUPS, _SHOWN_FRAMES = 4, 8


class _Frame(NamedTuple):
    file: str
    line: str
    function: str


class _Process(NamedTuple):
    replica: str
    title: str
    frames: list[_Frame]
    """Of the main thread, innermost first."""
    stopped: bool

    def is_in(self, pattern: str) -> bool:
        return any(re.search(pattern, f"{frame.file} {frame.function}") for frame in self.frames)

    @property
    def place(self) -> tuple[str, str]:
        """A verb, and where it is in the user's own code."""
        if not self.frames:
            return "is", "stopped by a signal" if self.stopped else "not answering"
        own = next((f for f in self.frames if not re.search(_PLUMBING, f.file)), self.frames[0])
        collectives = [f for f in self.frames if f.file.endswith("/distributed_c10d.py")]
        function = collectives[-1].function if collectives else own.function
        where = f"in {function} at {own.file.rpartition('/')[2]}:{own.line}"
        return "waits" if collectives else "is", where


def last_words(timeout: float, stacks: Mapping[str, Sequence[Json]]) -> dict[str, str]:
    """For each replica, the lines that end its log and tell the diagnosis what happened.

    `stacks` has every running replica, in rank order, with what `supervisor.stacks` collected.
    """
    groups: dict[tuple[str, str], list[_Process]] = {}
    for replica, reports in stacks.items():
        for process in _ranks(replica, reports):
            groups.setdefault(process.place, []).append(process)
    odd = _odd_group(groups)
    ordered = sorted(groups.items(), key=lambda item: (item[1] is odd, -len(item[1])))
    shown = (
        ordered if len(ordered) <= _SHOWN_GROUPS else ordered[: _SHOWN_GROUPS - 1] + ordered[-1:]
    )
    finding = "; ".join(_describe(*item, named=item[1] is odd) for item in shown)
    if not odd:
        finding = f"No rank stands out: {finding}" if groups else "No Python stacks could be had"
    blamed = odd[0] if odd else next((group[0] for group in groups.values()), None)
    frames = reversed(blamed.frames[:_SHOWN_FRAMES]) if blamed else ()
    stack = "".join(f'File "{f.file}", line {f.line}, in {f.function}\n' for f in frames)
    verdict = f"{stack}{STALLED}Nothing was printed for {format_duration(timeout)}. {finding}."
    culprit = blamed.replica if blamed else next(iter(stacks), None)
    return {replica: verdict if replica == culprit else WAITED_FOR_STALLED for replica in stacks}


def _ranks(replica: str, reports: Iterable[Json]) -> list[_Process]:
    """The processes that train, without those that launch or serve them."""
    working, ancestors = [], []
    for report in reports:
        main_thread = re.split(r"^(?:Current t|T)hread 0x", report["dump"], flags=re.MULTILINE)[-1]
        frames = [_Frame(*match) for match in re.findall(_FRAME, main_thread, re.MULTILINE)]
        title = f"rank {report['rank']}" if report["rank"] else f"process {report['pid']}"
        if not (process := _Process(replica, title, frames, report["stopped"])).is_in(_HELPER):
            working.append((report["pid"], process))
            ancestors += report["ancestors"]
    # One that waits for another program, such as a download, is itself the rank.
    kept = [
        (pid, p)
        for pid, p in working
        if not (p.is_in(_LAUNCHER) or (p.is_in(_AWAITS_CHILD) and pid in ancestors))
    ] or working
    titles = [process.title for _, process in kept]
    # Processes that a script starts itself all inherit its RANK.
    return [
        p if titles.count(p.title) == 1 else p._replace(title=f"process {pid}") for pid, p in kept
    ]


def _odd_group(groups: Mapping[tuple[str, str], list[_Process]]) -> list[_Process] | None:
    """Those that cannot answer, else those outside a collective, else the fewest."""

    def suspicion(place: tuple[str, str]) -> tuple[bool, bool, int]:
        return bool(groups[place][0].frames), place[0] == "waits", len(groups[place])

    ranked = sorted(groups, key=suspicion)
    if len(ranked) == 1:
        return groups[ranked[0]] if len(groups[ranked[0]]) == 1 else None
    return groups[ranked[0]] if ranked and suspicion(ranked[0]) < suspicion(ranked[1]) else None


def _describe(place: tuple[str, str], group: list[_Process], *, named: bool) -> str:
    verb, where = place
    if len(group) == 1:
        return f"{group[0].title} on {group[0].replica} {verb} {where}"
    who = f"{len(group)} ranks"
    if named and len(group) <= _SHOWN_GROUPS:
        who = ", ".join(f"{process.title} on {process.replica}" for process in group)
    return f"{who} {'wait' if verb == 'waits' else 'are'} {where}"
