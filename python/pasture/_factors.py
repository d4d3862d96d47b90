"""What a sweep varies, on its way to the engine as text and back into the results."""

import contextlib
import csv
import io
import os
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import _checks, _native, _values

_PARTS_OF_START = ("size", "edges", "world")


class Factors:
    """The `vary` and the `design` of a sweep."""

    def __init__(self, setup: dict[str, object], vary: object, design: object) -> None:
        self._vary = {
            key: list(values) if _values.is_list(values) else [values]
            for key, values in _checks.items("vary", vary)
        }
        self._file, self._rows = None, pd.DataFrame()
        self._has_rows = isinstance(design, pd.DataFrame | Mapping)
        if isinstance(design, str | os.PathLike):
            self._file = _checks.path("design", design)
        elif isinstance(design, pd.DataFrame | Mapping):
            self._rows = _with_index(_as_table(design), setup)
        elif design is not None:
            raise _checks.refusal("design", "a DataFrame, a dict of columns or a path", design)

    def lists(self) -> list[tuple[str, str]]:
        """As for `--vary`."""
        for key in (key for key, levels in self._vary.items() if not levels):
            raise ValueError(f"`{key}` has no values")
        return [
            (key, ",".join(_values.level(key, it) for it in levels))
            for key, levels in self._vary.items()
        ]

    def design(self) -> tuple[str | None, str | None]:
        """A path, or else the text of a file."""
        if not self._has_rows:
            return self._file, None
        columns = [
            [key, *(_values.level(str(key), value) for value in column.array)]
            for key, column in self._rows.items()
        ]
        text = io.StringIO()
        csv.writer(text).writerows(zip(*columns, strict=True))
        return None, text.getvalue()

    def table(self, columns: dict[str, Any]) -> pd.DataFrame:
        """The design's keys come first, then those of `vary`, and then the seed."""
        keys = list(columns)[: list(columns).index("seed")]
        table = {key: _results(values) for key, values in columns.items() if key not in keys}
        count, designed = len(table["seed"]), len(keys) - len(self._vary)
        if self._has_rows:
            # The engine skips columns at the front that only number the rows.
            rows = self._rows.iloc[np.arange(count) * len(self._rows) // count, -designed:]
            varied = [column.reset_index(drop=True) for _, column in rows.items()]
        else:
            varied = [levels_of(columns[key], None) for key in keys[:designed]]
        varied += map(levels_of, (columns[key] for key in keys[designed:]), self._vary.values())
        return pd.DataFrame({**dict(zip(keys, varied, strict=True)), **table})


def _as_table(design: pd.DataFrame | Mapping[str, Any]) -> pd.DataFrame:
    if isinstance(design, pd.DataFrame):
        return design
    # pandas would make NaN of a None among numbers.
    has_none = {k for k, it in design.items() if isinstance(it, list | tuple) and _has_none(it)}
    return pd.DataFrame(
        {k: pd.array(it, dtype=object) if k in has_none else it for k, it in design.items()}
    )


def _has_none(values: Any) -> bool:
    return any(it is None for it in values)


def _with_index(design: pd.DataFrame, setup: dict[str, object]) -> pd.DataFrame:
    """The levels of the index that are named after keys become columns."""
    keys = []
    for name in design.index.names:
        if name is None or name in design.columns:
            continue
        if _is_key(str(name), setup):
            keys.append(name)
        else:
            note = f"the design's index `{name}` is not a setting, so the sweep does not vary it"
            warnings.warn(note, stacklevel=4)
    return design.reset_index(keys) if keys else design


def _is_key(name: str, setup: dict[str, object]) -> bool:
    """Only the scenario can tell a parameter from a label for the rows."""
    if "." in name or name in (*_PARTS_OF_START, "seed"):
        return True
    return _native.has_setting(setup, name)


def levels_of(written: list[str], given: list[object] | None) -> "pd.Series[Any]":
    """Each stands for the one that was given in its place, unless that was a range or a list."""
    places, distinct = pd.factorize(np.array(written, dtype=object))
    if given is None or len(given) != len(distinct):
        given = [_read(it) for it in distinct]
    levels = pd.Series(given, dtype=object if _has_none(given) else None)
    return levels.take(places).reset_index(drop=True)


def _read(text: str) -> object:
    for number in (int, float):
        with contextlib.suppress(ValueError):
            return number(text)
    return {"true": True, "false": False}.get(text, text)


def _results(values: NDArray[Any] | list[str]) -> "NDArray[Any] | pd.Series[Any]":
    """With the types that pandas gives the columns of the file."""
    if isinstance(values, list):
        texts = pd.Series(values)
        return texts.where(texts != "")
    is_whole = (np.abs(values) < 2**63).all() and (values % 1 == 0).all()
    return values.astype(np.int64) if is_whole else values
