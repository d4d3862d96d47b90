"""Arrays that have a number for each cell, as `[y, x]`."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._checks import refusal


def numbers(what: str, values: object, size: tuple[int, int] | None = None) -> NDArray[np.float64]:
    """In rows, with NaN for what is masked or missing. With a `size`, one number fills the grid."""
    given = _by_position(what, values) if isinstance(values, pd.DataFrame) else values
    try:
        masked: Any = np.ma.asarray(given)
    except ValueError:
        raise refusal(what, "rows of equal length", values) from None
    array, missing = np.asarray(masked.data), np.ma.getmaskarray(masked)
    if array.dtype == object:
        array = np.array(np.where(missing | pd.isna(array), np.nan, array).tolist())
    if array.dtype.kind not in "biuf":
        raise refusal(what, "numbers", array.flat[:3].tolist())
    grid = np.where(missing, np.nan, array.astype(np.float64, copy=False))
    if size is not None and grid.ndim == 0:
        return np.full(size[::-1], grid)
    _check_shape(what, grid.shape, size)
    return np.ascontiguousarray(grid)


def _check_shape(what: str, shape: tuple[int, ...], size: tuple[int, int] | None) -> None:
    if size is None and len(shape) != 2:
        raise ValueError(f"{what} must have two axes, as [y, x], not the shape {shape}")
    if size is not None and shape != size[::-1]:
        advice = "\nhelp: if it is [x, y], give its .T" if shape == size else ""
        raise ValueError(f"{what} must have the shape {size[::-1]}, as [y, x], not {shape}{advice}")


def _by_position(what: str, table: pd.DataFrame) -> NDArray[Any]:
    """Axes that are called x and y, as `pivot` leaves them, go by their labels."""
    if table.index.name == "x" or table.columns.name == "y":
        table = table.T
    for axis, labels in enumerate(table.axes):
        is_named = labels.name in ("x", "y")
        are_cells = set(labels) == set(range(len(labels)))
        if is_named and are_cells:
            table = table.sort_index(axis="columns" if axis else "index")
        elif is_named or (are_cells and not labels.is_monotonic_increasing):
            raise ValueError(
                f"the {('rows', 'columns')[axis]} of {what} are not labelled 0, 1, 2 and so on\n"
                "help: label and sort them so, or give its .to_numpy() to take it as it stands"
            )
    return table.to_numpy()


def true_cells(values: object, size: tuple[int, int]) -> tuple[NDArray[np.int64], ...]:
    """The x and the y of each cell that is true. One that is masked or missing is not."""
    is_plain = type(values) is np.ndarray and values.dtype == bool and values.shape == size[::-1]
    grid: Any = values
    if not is_plain:
        grid = np.nan_to_num(numbers("grass", values, size))
        if not np.isin(grid, (0, 1)).all():
            raise ValueError("grass must hold only True and False, or 1 and 0")
    return tuple(along.astype(np.int64) for along in reversed(grid.nonzero()))


def as_file(what: str, values: object) -> str:
    """The text of an ESRI grid that lies nowhere on Earth."""
    grid = numbers(what, values)
    header = f"ncols {grid.shape[1]}\nnrows {grid.shape[0]}\nnodata_value nan\n"
    return header + "".join(" ".join(map(repr, row.tolist())) + "\n" for row in grid)
