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
    entries = (
        (copy, part)
        for is_old in (False, True)
        for copy in copies
        if copy.old or not is_old
        for part in walk(copy.root)
        if (part in copy.old) == is_old
    )
    taken: dict[str, Copy] = {}
    lost_folders: set[tuple[str, str]] = set()
    clashes: dict[str, Clash] = {}
    for copy, part in entries:
        source, target = inside(copy.root, part), inside(destination, part)
        is_folder = os.path.isdir(source)
        if part and (copy.replica, os.path.dirname(part)) in lost_folders:
            lost_folders.update([(copy.replica, part)] if is_folder else [])
        elif (winner := taken.setdefault(part, copy)) is copy:
            os.makedirs(target if is_folder else os.path.dirname(target), exist_ok=True)
            if not is_folder:
                place(source, target)
        elif not (is_folder and os.path.isdir(target)):
            lost_folders.update([(copy.replica, part)] if is_folder else [])
            is_news = part not in copy.old and part not in clashes
            if is_news and not same_content(source, inside(winner.root, part)):
                clashes[part] = Clash(part, winner.replica, copy.replica)
    return list(clashes.values())


def same_content(one: str, other: str) -> bool:
    if not (os.path.isfile(one) and os.path.isfile(other)):
        return False
    return os.path.samefile(one, other) or filecmp.cmp(one, other, shallow=False)


def describe_clashes(title: str, clashes: Sequence[Clash]) -> str:
    if not clashes:
        return ""
    part, winner, loser = clashes[0]
    more = len(clashes) - 1
    others = f" The replicas also differ at {more} more." if more else ""
    where = f"at {part[:200]} in the" if part else "for the"
    return (
        f"{winner} and {loser} wrote different files {where} {title}; {winner}'s is kept.{others}"
    )
