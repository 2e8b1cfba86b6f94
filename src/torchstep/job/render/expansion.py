"""Kubernetes' expansion of `$(VAR)` in commands and variables."""

import re
from collections.abc import Mapping


def expand(text: str, variables: Mapping[str, str]) -> str:
    """Replace `$(NAME)` as the kubelet does: `$$` is a dollar, and unknown names stay."""

    def replace(match: re.Match[str]) -> str:
        return "$" if match[1] is None else variables.get(match[1], match[0])

    # No reference opens after the last bracket; stopping there keeps the search linear.
    head, bracket, rest = text.rpartition(")")
    return re.sub(r"\$\$|\$\(([^)]*)\)", replace, head + bracket) + rest.replace("$$", "$")
