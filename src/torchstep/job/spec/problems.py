"""What is wrong with a manifest: the field, the fault and the fix."""

from collections.abc import Iterable
from typing import Any, NamedTuple

Json = dict[str, Any]
Path = tuple[str | int, ...]


class Problem(NamedTuple):
    path: Path
    rule: str
    message: str
    fix: str

    @property
    def field(self) -> str:
        parts = (f"[{part}]" if isinstance(part, int) else f".{part}" for part in self.path)
        return "".join(parts).removeprefix(".")

    def __str__(self) -> str:
        text = f"{self.field}{': ' if self.path else ''}{self.message}. {self.fix}."
        return text.replace("\n", "\\n")  # What it quotes never starts a line.


class InvalidJob(Exception):
    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__("\n".join(map(str, self.problems)))


def is_within(path: Path, places: Iterable[Path]) -> bool:
    return any(path[: len(place)] == place for place in places)


def dig(value: Any, *keys: str) -> Any:
    """The value under nested keys, or None wherever the way there is missing or not a mapping."""
    for key in keys:
        if not isinstance(value, dict):
            return None
        value = value.get(key)
    return value
