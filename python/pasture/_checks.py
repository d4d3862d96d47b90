"""Checking single arguments."""

import numbers
import os
import reprlib
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np

Whole: TypeAlias = int | np.integer[Any]
File: TypeAlias = str | os.PathLike[str]
Start: TypeAlias = File | Mapping[str, object]
Size: TypeAlias = str | tuple[Whole, Whole]

_LIMIT = 2**64


def refusal(what: str, wanted: str, value: object) -> ValueError:
    return ValueError(f"{what} must be {wanted}, not {reprlib.repr(value)}")


def whole(what: str, value: Any, least: int = 0) -> int:
    """A float will do if it has no fraction, as on the command line."""
    if type(value) is int and least <= value < _LIMIT:
        return value
    value = plain(value)
    is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
    if not (is_number and least <= value < _LIMIT and value == int(value)):
        raise refusal(what, f"a whole number from {least} to {_LIMIT - 1}", value)
    return int(value)


def whole_or_none(what: str, value: object, least: int = 0) -> int | None:
    return None if value is None else whole(what, value, least)


def name(what: str, value: object) -> str:
    if not isinstance(value, str):
        raise refusal(what, "a string", value)
    return value


def path(what: str, value: object) -> str:
    if not isinstance(value, str | os.PathLike):
        raise refusal(what, "a name or a path", value)
    return os.fsdecode(value)


def items(what: str, mapping: object) -> list[tuple[str, Any]]:
    if mapping is None:
        return []
    if not hasattr(mapping, "items"):
        raise refusal(what, "a dict", mapping)
    return [(name(f"a key of {what}", key), value) for key, value in mapping.items()]


def plain(value: Any) -> Any:
    """Python's form of a numpy scalar. A float keeps the digits that it prints with."""
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value[()]
    if isinstance(value, np.floating):
        return float(str(value))
    return value.item() if isinstance(value, np.generic) else value
