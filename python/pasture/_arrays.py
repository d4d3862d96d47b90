"""Checking the arrays that edits take, and converting them to what the native part reads."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._values import name, refusal

_MAX_AGENTS = 50_000_000


def within_limit(count: int) -> int:
    """Refuses a count before arrays of that length are made."""
    if count > _MAX_AGENTS:
        raise ValueError(f"{count} agents are over the limit of 50 million")
    return count


def _column(what: str, values: object, length: int | None) -> NDArray[Any]:
    """With a `length`, a single value stands for so many."""
    array = np.asarray(list(values) if isinstance(values, Iterator | set | frozenset) else values)
    if array.ndim > 1:
        raise ValueError(f"{what} must be one column, but has the shape {array.shape}")
    if array.ndim == 0:
        return np.repeat(array, 1 if length is None else length)
    if length is not None and len(array) != length:
        raise ValueError(f"{what} has {len(array)} values for {length} animals")
    return array


def _numbers(what: str, values: object, length: int | None) -> NDArray[Any]:
    array = _column(what, values, length)
    if array.dtype == object:
        array = _column(what, array.tolist(), length)
    if len(array) > 0 and array.dtype.kind not in "iuf":
        raise refusal(what, "numbers", array[:3].tolist())
    return array


def reals(what: str, values: object, length: int) -> NDArray[np.float64]:
    return _numbers(what, values, length).astype(np.float64)


def wholes(what: str, values: object, length: int | None = None) -> NDArray[np.int64]:
    array = _numbers(what, values, length)
    with np.errstate(invalid="ignore"):
        converted = array.astype(np.int64)
    if (changed := converted != array).any():
        raise refusal(what, "whole numbers of up to 63 bits", array[changed][0].item())
    return converted


def ids(values: object) -> NDArray[np.uint64]:
    array = wholes("ids", values)
    if (array < 0).any():
        raise ValueError(f"no living animal has the id {array.min()}")
    return array.view(np.uint64)


def names(what: str, values: object, length: int | None = None) -> list[str]:
    return [name(what, each) for each in _column(what, values, length).tolist()]


def true_cells(values: object, size: tuple[int, int]) -> tuple[NDArray[np.int64], ...]:
    """The x and the y of each cell that is true in an array of the whole grid."""
    array, shape = np.asarray(values), size[::-1]
    if array.shape != shape:
        raise ValueError(f"grass must have the shape {shape}, as [y, x], not {array.shape}")
    if array.dtype != bool and not np.isin(array, (0, 1)).all():
        raise ValueError("grass must hold only True and False, or 1 and 0")
    return tuple(along.astype(np.int64) for along in reversed(array.nonzero()))
