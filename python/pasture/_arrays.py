"""Checking the columns that edits take, and converting them to what the native part reads."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._checks import name, refusal

_MAX_AGENTS = 50_000_000


def within_limit(count: int) -> int:
    """Refuses a count before arrays of that length are made."""
    if count > _MAX_AGENTS:
        raise ValueError(f"{count} agents are over the limit of 50 million")
    return count


def _array(what: str, values: object) -> NDArray[Any]:
    """One value or one column, with its mask if it has one."""
    is_listed = hasattr(values, "__array__") or isinstance(values, str | bytes | Mapping)
    if isinstance(values, Iterable) and not is_listed:
        values = list(values)
    array = values if isinstance(values, np.ma.MaskedArray) else np.asarray(values)
    if array.ndim > 1:
        raise ValueError(f"{what} must be one column, but has the shape {array.shape}")
    return array


def _column(what: str, values: object, length: int | None) -> NDArray[Any]:
    """With a `length`, a single value stands for so many."""
    array = _array(what, values)
    if isinstance(array, np.ma.MaskedArray):
        if array.count() < array.size:
            raise ValueError(f"{what} has a masked value: fill it in, or leave that animal out")
        array = array.data
    if array.ndim == 0:
        return np.repeat(array, 1 if length is None else length)
    _check_length(what, array, length)
    return array


def _check_length(what: str, array: NDArray[Any], length: int | None) -> None:
    if length is not None and len(array) != length:
        raise ValueError(f"{what} has {len(array)} values for {length} animals")


def _numbers(what: str, values: object, length: int | None, kinds: str = "iuf") -> NDArray[Any]:
    array = _column(what, values, length)
    if array.dtype == object:
        array = _column(what, array.tolist(), length)
    if len(array) > 0 and array.dtype.kind not in kinds:
        raise refusal(what, "numbers", array[:3].tolist())
    return array


def reals(what: str, values: object, length: int | None = None) -> NDArray[np.float64]:
    """True is 1, as in formulas."""
    return _numbers(what, values, length, "biuf").astype(np.float64)


def wholes(what: str, values: object, length: int | None = None) -> NDArray[np.int64]:
    array = _numbers(what, values, length)
    with np.errstate(invalid="ignore"):
        converted = array.astype(np.int64)
    if (changed := converted != array).any():
        raise refusal(what, "whole numbers of up to 63 bits", array[changed][0].item())
    return converted


def names(what: str, values: object, length: int | None = None) -> list[str]:
    return [name(what, each) for each in _column(what, values, length).tolist()]


def cells(x: object, y: object, count: int | None) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Either may be one value for all."""
    if isinstance(x, pd.Series) and isinstance(y, pd.Series) and not x.index.equals(y.index):
        if _are_alike(y.index, x.index):
            y = y.reindex(x.index)
        elif not (x.index.is_monotonic_increasing and y.index.is_monotonic_increasing):
            raise _unmatched("y", "x")
    xs, ys = _array("x", x), _array("y", y)
    length = (xs if xs.ndim > 0 else ys).size if count is None else within_limit(count)
    return wholes("x", xs, length), wholes("y", ys, length)


class Chosen:
    """The animals that an edit names. A masked id names none."""

    def __init__(self, ids: object) -> None:
        self._labels = ids.index if isinstance(ids, pd.Series) else None
        self._given = _array("ids", ids).reshape(-1)
        self._kept = ~np.ma.getmaskarray(self._given)
        signed = wholes("ids", self._given[self._kept])
        if (signed < 0).any():
            raise ValueError(f"no living animal has the id {signed.min()}")
        self.ids: NDArray[np.uint64] = signed.view(np.uint64)

    def values(self, what: str, values: object) -> NDArray[Any]:
        """One value for all, or that of each in the order of the ids."""
        if isinstance(values, set | frozenset):
            raise refusal(what, "in an order, as in a list", values)
        if isinstance(values, pd.Series):
            return self._by_label(what, values)
        array = _array(what, values)
        if array.ndim == 0:
            return array
        _check_length(what, array, len(self._kept))
        kept: NDArray[Any] = array[self._kept]
        return kept

    def _by_label(self, what: str, series: "pd.Series[Any]") -> NDArray[Any]:
        index, labels, ids = series.index, self._labels, pd.Index(self.ids.view(np.int64))
        if labels is not None and (index.name != "id" or labels.name == "id"):
            if index.equals(labels):
                return series.to_numpy()
            if _are_alike(index, labels):
                return series.reindex(labels).to_numpy()
        if index.name == "id" and index.is_unique:
            places = index.get_indexer(ids)
            if (places < 0).any():
                raise ValueError(f"{what} has no value for the id {ids[places < 0][0]}")
            return series.to_numpy()[places]
        in_order = self.values(what, series.to_numpy())
        # The rows of `animals()` rise with the ids, so labels that do so too cannot be misread.
        if index[self._kept][np.argsort(self.ids)].is_monotonic_increasing:
            return in_order
        if _are_alike(index, ids) and not isinstance(index, pd.RangeIndex):
            return series.reindex(ids).to_numpy()
        raise _unmatched(what, "ids")


def _are_alike(one: "pd.Index[Any]", other: "pd.Index[Any]") -> bool:
    """Whether they have the same labels, each once, in whatever order."""
    is_comparable = len(one) == len(other) and one.nlevels == other.nlevels
    return is_comparable and one.is_unique and other.is_unique and bool(one.isin(other).all())


def _unmatched(what: str, leader: str) -> ValueError:
    return ValueError(
        f"the index of {what} does not show which of its values goes with which of {leader}\n"
        f"help: give both as columns of one table, or {what}.to_numpy() if it is in their order"
    )
