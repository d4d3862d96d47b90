"""Checking single arguments, and writing them as the command line and scenario files do."""

import json
import numbers
import os
import reprlib
from collections.abc import Iterable, Mapping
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
    value = _plain(value)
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


def items(what: str, mapping: object) -> list[tuple[str, object]]:
    if mapping is None:
        return []
    if not hasattr(mapping, "items"):
        raise refusal(what, "a dict", mapping)
    return [(name(f"a key of {what}", key), value) for key, value in mapping.items()]


def is_list(value: object) -> bool:
    return isinstance(_plain(value), Iterable) and not isinstance(value, str | bytes)


def text(value: Any) -> str:
    """A setting's value, as for `--set`."""
    value = _plain(value)
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Mapping):
        return ",".join(f"{key}={text(each)}" for key, each in value.items()) or "none"
    if is_list(value):
        return ",".join(map(text, value)) or "none"
    return str(value)


def _plain(value: Any) -> Any:
    """Python's form of a numpy scalar. A float keeps the digits that it prints with."""
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value[()]
    if isinstance(value, np.floating):
        return float(str(value))
    return value.item() if isinstance(value, np.generic) else value


def _toml_lines(table: object, prefix: str = "") -> Iterable[str]:
    """A line for each value, so that an error can quote the one at fault."""
    for key, value in items("a scenario", table):
        full_key = prefix + (key if key.isascii() and key.isidentifier() else _toml(key))
        if isinstance(value, Mapping) and value:
            yield from _toml_lines(value, f"{full_key}.")
        else:
            yield f"{full_key} = {_toml(_size(value) if full_key == 'size' else value)}"


def _toml(value: Any) -> str:
    value = _plain(value)
    if isinstance(value, Mapping):
        return "{" + ", ".join(_toml_lines(value)) + "}"
    if is_list(value):
        return "[" + ", ".join(map(_toml, value)) + "]"
    if isinstance(value, int | float):
        return text(value)
    return json.dumps(text(value), ensure_ascii=False)


def _size(size: Any) -> str:
    return "x".join(map(text, size)) if is_list(size) else text(size)


def level(key: str, value: object) -> str:
    """One of the values that a sweep gives a key."""
    return _size(value) if key == "size" else text(value)


def _name_or_text(start: Start | None) -> tuple[str | None, str | None]:
    if isinstance(start, Mapping):
        return None, "\n".join(_toml_lines(start))
    if isinstance(start, str) and "\n" in start:
        return None, start
    return None if start is None else path("start", start), None


def start_options(
    start: Start | None,
    seed: Whole | None,
    settings: Mapping[str, object] | None,
    size: Size | None,
    edges: str | None,
    **files: File | None,
) -> dict[str, object]:
    return {
        "start": _name_or_text(start),
        "seed": whole_or_none("seed", seed),
        "settings": [(key, text(value)) for key, value in items("settings", settings)],
        "size": None if size is None else _size(size),
        "edges": None if edges is None else text(edges),
        **{what: None if file is None else path(what, file) for what, file in files.items()},
    }
