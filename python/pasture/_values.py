"""Writing values as the command line and scenario files do."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from . import _arrays, _grids
from ._checks import File, Size, Start, Whole, items, path, plain, whole_or_none


def is_list(value: object) -> bool:
    value = plain(value)
    is_single = isinstance(value, str | bytes) or value is np.ma.masked
    return isinstance(value, Iterable) and not is_single


def text(value: Any) -> str:
    """A setting's value, as for `--set`."""
    value = plain(value)
    if value is np.ma.masked or value is pd.NA:
        raise ValueError("a setting needs a value, not one that is masked or missing")
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Mapping):
        return ",".join(f"{key}={text(each)}" for key, each in value.items()) or "none"
    if is_list(value):
        return ",".join(map(text, value)) or "none"
    return str(value)


def _toml_lines(table: object, prefix: str = "") -> Iterable[str]:
    """A line for each value, so that an error can quote the one at fault."""
    for key, value in items("a scenario", table):
        full_key = prefix + (key if key.isascii() and key.isidentifier() else _toml(key))
        if isinstance(value, Mapping) and value:
            yield from _toml_lines(value, f"{full_key}.")
        elif contents := _as_file(full_key, value):
            yield f"{full_key} = '''\n{contents}'''"
        else:
            yield f"{full_key} = {_toml(_size(value) if full_key == 'size' else value)}"


def _as_file(key: str, value: object) -> str | None:
    """An array may stand where a scenario names a map, or a global's data."""
    if not is_list(value) or isinstance(value, Mapping):
        return None
    if key == "world" or (key.startswith(("layers.", "zones.")) and key.endswith(".map")):
        return _grids.as_file(key, value)
    if key.startswith("globals.") and key.endswith(".data"):
        return "value\n" + "".join(f"{it!r}\n" for it in _arrays.reals(key, value).tolist())
    return None


def _toml(value: Any) -> str:
    value = plain(value)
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
    """One of the values that a sweep gives a key, on one line."""
    lines = (_size(value) if key == "size" else text(value)).splitlines()
    if len(lines) > 1:
        lines = [line.partition("#")[0] for line in lines]
    if not (written := " ".join(lines).strip()):
        raise ValueError(f"`{key}` has an empty value")
    return written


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
    *,
    measures: Mapping[str, str] | None,
    alive: object,
    **files: File | None,
) -> dict[str, object]:
    return {
        "start": _name_or_text(start),
        "seed": whole_or_none("seed", seed),
        "settings": [(key, text(value)) for key, value in items("settings", settings)],
        "measures": [(key, text(formula)) for key, formula in items("measures", measures)],
        "alive": None if alive is None else text(alive),
        "size": None if size is None else _size(size),
        "edges": None if edges is None else text(edges),
        **{what: None if file is None else path(what, file) for what, file in files.items()},
    }
