"""The tables of a finished sweep."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from . import _checks, _factors
from ._checks import File


@dataclass(frozen=True, eq=False)
class Tables:
    """Each has the columns of the CSV file of its name, and begins with the varied keys.

    Attributes:
        runs: A row for each run.
        summary: A row for each combination, with means, shares and their 95% intervals.
        extinction: The chance that each species has died out, at each tick at which that changes.
        effects: A row for each treatment and outcome, or `None` if the sweep has no `control`.
        series: A row for each run and tick that `every` asked for, or else `None`.
    """

    runs: pd.DataFrame
    summary: pd.DataFrame
    extinction: pd.DataFrame
    effects: pd.DataFrame | None
    series: pd.DataFrame | None


def tables(folder: File) -> Tables:
    """Read the tables of a finished sweep, whether Python or the command line made it.

    Args:
        folder: That which the sweep had as `out`.
    """
    path = Path(_checks.path("folder", folder))
    headings = list(pd.read_csv(path / "runs.csv", nrows=0).columns)
    keys = headings[: headings.index("seed")]
    if not (path / "extinction.csv").exists():
        advice = f"`pasture sweep {path}` adds it, and runs nothing again"
        raise FileNotFoundError(
            f"{path} is of an earlier release, with no extinction.csv; {advice}"
        )

    def read(name: str) -> pd.DataFrame:
        return _read(path / f"{name}.csv", keys)

    effects, series = (
        read(it) if (path / f"{it}.csv").exists() else None for it in ("effects", "series")
    )
    return Tables(read("runs"), read("summary"), read("extinction"), effects, series)


def _read(file: Path, keys: list[str]) -> pd.DataFrame:
    """No name or value is taken for a missing one."""
    table = pd.read_csv(
        file,
        dtype=dict.fromkeys(keys, str),
        keep_default_na=False,
        na_values=[""],
        low_memory=False,
    )
    for key in keys:
        # The apostrophe keeps a spreadsheet from taking a value for a formula.
        written = table[key].fillna("").str.replace(r"^'(?=\s*[-+=@])", "", regex=True)
        table[key] = _factors.levels_of(list(written), None)
    return table
