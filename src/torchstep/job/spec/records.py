"""Turns typed records into JSON with named keys, and back.

A field that has its default is left out, and a key that the record does not know is ignored. So a
later release may add fields.
"""

from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

T = TypeVar("T")
_field_types = cache(get_type_hints)


def encode(value: Any) -> Any:
    if hasattr(value, "_fields"):
        defaults, fields = value._field_defaults, value._asdict().items()
        return {k: encode(v) for k, v in fields if k not in defaults or v != defaults[k]}
    if isinstance(value, tuple):
        return [encode(item) for item in value]
    return value.value if isinstance(value, Enum) else value


def decode(record: type[T], value: object) -> T:
    """Raises `ValueError` if `value` does not have the shape of `record`, a NamedTuple."""
    try:
        decoded: T = _decode(record, value)
    except TypeError as error:  # A field without a default is missing.
        raise ValueError(str(error)) from None
    return decoded


def _decode(wanted: Any, value: Any) -> Any:
    if isinstance(wanted, UnionType):
        (present,) = set(get_args(wanted)) - {NoneType}
        return None if value is None else _decode(present, value)
    if get_origin(wanted) is tuple:
        return tuple(_decode(get_args(wanted)[0], item) for item in _checked(list, value))
    if issubclass(wanted, Enum):
        return wanted(_checked(str, value))
    if hasattr(wanted, "_fields"):
        types, given = _field_types(wanted), _checked(dict, value)
        return wanted(**{key: _decode(types[key], given[key]) for key in given.keys() & types})
    return _checked(float | int if wanted is float else wanted, value)


def _checked(wanted: Any, value: Any) -> Any:
    if not isinstance(value, wanted):
        raise ValueError(f"expected {wanted}, found {type(value)}")
    return value
