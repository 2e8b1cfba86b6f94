"""Writes YAML that kubectl reads back unchanged."""

import json
from typing import Any

import yaml

from torchstep.manifest.documents import plain_value


class _Dumper(yaml.SafeDumper):
    pass


def _text(dumper: _Dumper, text: str) -> yaml.ScalarNode:
    # PyYAML leaves `y` and `1e3` bare, which kubectl takes for a boolean and a number.
    style = "|" if "\n" in text else None if isinstance(plain_value(text), str) else '"'
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, '"' if "\x85" in text else style)


_Dumper.add_representer(str, _text)


def as_yaml(value: Any) -> str:
    plain = json.loads(json.dumps(value))  # Without shared parts, which would become aliases.
    return yaml.dump(plain, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1000)
