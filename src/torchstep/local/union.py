"""Makes one output out of what several replicas wrote at the same path."""

import filecmp
import os
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from torchstep.supervisor.files import inside, walk


class Copy(NamedTuple):
    replica: str
    root: str
    old: Collection[str] = ()
    """The parts that were there before the command ran, such as those of an input."""


class Clash(NamedTuple):
    part: str
    winner: str
    loser: str


def unite(
    copies: Sequence[Copy], destination: str, place: Callable[[str, str], object]
) -> list[Clash]:
    """An earlier copy wins over a later one, but any file that was written wins over an old one.

    `place` links or copies a file.
    """
    entries = [(copy, part) for copy in copies for part in walk(copy.root)]
    taken: dict[str, Copy] = {}
    lost: set[tuple[str, str]] = set()
    clashes = []
    for copy, part in sorted(entries, key=lambda entry: entry[1] in entry[0].old):
        source, target = inside(copy.root, part), inside(destination, part)
        if part and (copy.replica, os.path.dirname(part)) in lost:
            lost.add((copy.replica, part))
        elif (winner := taken.setdefault(part, copy)) is copy:
            os.makedirs(target if os.path.isdir(source) else os.path.dirname(target), exist_ok=True)
            if not os.path.isdir(source):
                place(source, target)
        elif not (os.path.isdir(source) and os.path.isdir(target)):
            lost.add((copy.replica, part))
            if part not in copy.old and not same_content(source, inside(winner.root, part)):
                clashes.append(Clash(part, winner.replica, copy.replica))
    return clashes


def same_content(one: str, other: str) -> bool:
    if not (os.path.isfile(one) and os.path.isfile(other)):
        return False
    return os.path.samefile(one, other) or filecmp.cmp(one, other, shallow=False)


def describe_clashes(title: str, clashes: Sequence[Clash]) -> str:
    if not clashes:
        return ""
    part, winner, loser = clashes[0]
    more = len({clash.part for clash in clashes}) - 1
    others = f" The replicas also differ at {more} more." if more else ""
    where = f"at {part[:200]} in the" if part else "for the"
    return (
        f"{winner} and {loser} wrote different files {where} {title}; {winner}'s is kept.{others}"
    )
