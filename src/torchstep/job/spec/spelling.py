"""Finds the word that someone meant to write."""

from collections.abc import Iterable


def closest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` is most likely a slip for."""
    from difflib import get_close_matches

    folded = {fold(choice): choice for choice in choices}
    near = [choice for choice in folded if abs(len(choice) - len(fold(word))) <= 2]
    return next((folded[match] for match in get_close_matches(fold(word), near, 1, 0.75)), None)


def choose_from(word: str, choices: Iterable[str]) -> str:
    """The fix for a word that is not one of `choices`."""
    choices = list(choices)
    match = closest(word, choices)
    return f"Write {match}" if match else f"Use one of: {', '.join(choices)}"


def fold(word: str) -> str:
    return word.lower().replace("_", "").replace("-", "")
