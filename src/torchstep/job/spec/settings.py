"""The `torchstep/...` annotations of a job."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from torchstep.job.spec.problems import Problem
from torchstep.job.spec.spelling import choose_from
from torchstep.job.spec.units import parse_duration

PREFIX = "torchstep/"


class Settings(NamedTuple):
    success: str = "all"
    finish_timeout: float = 30 * 60
    restart: str | None = None
    start_timeout: float | None = None
    stall_timeout: float | None = None
    keep_name: bool = False
    supervise: bool | None = None
    log_lines: int = 10
    progress: re.Pattern[str] | None = None


def _choice(*choices: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text not in choices:
            raise ValueError(" or ".join(f'"{choice}"' for choice in choices))
        return text

    return parse


def _positive_duration(text: str) -> float:
    if (seconds := parse_duration(text)) < 1:
        raise ValueError("a duration of at least 1s")
    return seconds


def _line_count(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 3 and int(text) <= 100):
        raise ValueError("a number from 0 to 100")
    return int(text)


def _progress_pattern(text: str) -> re.Pattern[str]:
    wanted = r"a regular expression with two groups, done and total, such as 'epoch (\d+)/(\d+)'"
    try:
        pattern = re.compile(text, re.MULTILINE)
    except (re.error, RecursionError, OverflowError):
        raise ValueError(wanted) from None
    if pattern.groups != 2:
        raise ValueError(wanted)
    return pattern


def _boolean(text: str) -> bool:
    return _choice("true", "false")(text) == "true"


_PARSERS: dict[str, Callable[[str], Any]] = {
    "success": _choice("all", "master"),
    "finish-timeout": parse_duration,
    "restart": _choice("gang", "replica", "in-place"),
    "start-timeout": parse_duration,
    "stall-timeout": _positive_duration,
    "keep-name": _boolean,
    "supervise": _boolean,
    "log-lines": _line_count,
    "progress": _progress_pattern,
}


def _ours(annotations: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    return ((k.removeprefix(PREFIX), v) for k, v in annotations.items() if k.startswith(PREFIX))


def check_settings(annotations: Mapping[str, str]) -> Iterator[Problem]:
    for name, text in _ours(annotations):
        path = ("metadata", "annotations", PREFIX + name)
        if name not in _PARSERS:
            yield Problem(path, "setting", "unknown setting", choose_from(name, _PARSERS))
            continue
        try:
            _PARSERS[name](text)
        except ValueError as error:
            yield Problem(path, "setting", f"{text!r} is not allowed", f"Write {error}")


def read_settings(annotations: Mapping[str, str]) -> Settings:
    """The settings in annotations that `check_settings` accepts."""
    return Settings(**{k.replace("-", "_"): _PARSERS[k](v) for k, v in _ours(annotations)})
