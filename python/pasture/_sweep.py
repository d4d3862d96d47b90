"""Many runs."""

import contextlib
import csv
import io
import os
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Literal

import pandas as pd

from . import _native, _values
from ._run import Run
from ._values import File, Size, Start, Whole, whole_or_none

_PATIENCE = 0.5
_BAR_WIDTH = 30
_PANDAS = tuple(int(part) for part in pd.__version__.split(".")[:2])
# Older versions lose a number's last digit unless asked not to, and newer ones warn if asked.
_EXACTLY: dict[str, Any] = {"float_precision": "round_trip"} if _PANDAS < (3, 1) else {}


def sweep(
    start: Start | Run | None = None,
    *,
    vary: Mapping[str, object] | None = None,
    design: pd.DataFrame | Mapping[str, Any] | File | None = None,
    runs: Whole | None = None,
    ticks: Whole | None = None,
    until: Literal["settled", "extinct"] | None = None,
    measure_from: Whole | None = None,
    every: Whole | None = None,
    events: bool = False,
    out: File | None = None,
    threads: Whole | None = None,
    progress: bool | Callable[[int, int], object] = True,
    seed: Whole | None = None,
    settings: Mapping[str, object] | None = None,
    size: Size | None = None,
    edges: str | None = None,
    world: File | None = None,
    rules: File | None = None,
    agents: File | None = None,
) -> pd.DataFrame:
    """Run every combination of some settings many times, as `pasture sweep` does.

    The arguments from `settings` on are those of `Run`.

    Args:
        start: As for `Run`; or a run, from which every replicate goes on with a seed of its own;
            or the `manifest.json` of an earlier sweep.
        vary: For each key, its values, or a string as for `--vary` such as `"0.1:0.7:0.2"`.
        design: A table or a CSV file, with keys for its columns and a combination in each row.
        runs: Runs of each combination. The default is 10.
        ticks: The default is the scenario's, or else 1,000, or a million with `until`.
        until: Stop a run early, when its state repeats or when a species is gone.
        measure_from: Leave earlier ticks out of the means, and add sd, min and max.
        every: Also write `series.csv` in `out`, with the counts at ticks this far apart.
        events: Add each run's births and deaths, by cause.
        out: A folder for the results. The same call then does only the runs that are missing.
        threads: The default is one for each core.
        progress: Whether to show a bar on standard error, or a function to call with the number
            of runs that are done and the number of all.
        seed: The runs' seeds follow from it. The default is the scenario's, or else 0.

    Returns:
        `runs.csv`: a row for each run, combination by combination, in the order of the design.
    """
    if every is not None and out is None:
        raise ValueError("`every` writes series.csv, so it needs a folder as `out`")
    with tempfile.TemporaryDirectory() as scratch:
        if isinstance(start, Run):
            run, start = start, Path(scratch, "run.json")
            run.save(start)
        options = {
            "setup": _values.start_options(
                start, seed, settings, size, edges, world=world, rules=rules, agents=agents
            ),
            "vary": [(key, _levels(key, values)) for key, values in _values.items("vary", vary)],
            "design": _name_or_csv(design),
            "runs": whole_or_none("runs", runs, 1),
            "ticks": whole_or_none("ticks", ticks),
            "until": None if until is None else _values.name("until", until),
            "every": whole_or_none("every", every, 1),
            "measure_from": whole_or_none("measure_from", measure_from),
            "events": bool(events),
            "threads": whole_or_none("threads", threads, 1),
        }
        folder = Path(scratch, "sweep") if out is None else Path(_values.path("out", out))
        _carry_out(options, folder, progress)
        table: pd.DataFrame = pd.read_csv(
            folder / "runs.csv", keep_default_na=False, na_values=[""], **_EXACTLY
        )
        return table


def _levels(key: str, values: Any) -> str:
    levels = [_values.level(key, it) for it in (values if _values.is_list(values) else [values])]
    if not levels:
        raise ValueError(f"`{key}` has no values")
    return ",".join(levels)


def _name_or_csv(design: object) -> tuple[str | None, str | None]:
    if design is None:
        return None, None
    if isinstance(design, str | os.PathLike):
        return _values.path("design", design), None
    if not isinstance(design, pd.DataFrame | Mapping):
        raise _values.refusal("design", "a DataFrame, a dict of columns or a path", design)
    columns = [
        [key, *(_values.level(key, value) for value in column.to_numpy())]
        for key, column in ((str(key), column) for key, column in pd.DataFrame(design).items())
    ]
    text = io.StringIO()
    csv.writer(text).writerows(zip(*columns, strict=True))
    return None, text.getvalue()


def _carry_out(
    options: dict[str, Any], folder: Path, progress: bool | Callable[[int, int], object]
) -> None:
    with contextlib.closing(_Bar()) as bar:

        def warn(note: str) -> None:
            warnings.warn(note, stacklevel=4)

        def report(done: int, total: int) -> None:
            if callable(progress):
                progress(done, total)
            elif progress:
                bar.show(done, total)

        _native.sweep(options, str(folder), warn, report)


class _Bar:
    """A line that is rewritten in a terminal or a notebook, once the work turns out to be long."""

    def __init__(self) -> None:
        self._began = self._drawn = time.monotonic()
        self._done_before: int | None = None
        self._line = ""

    def show(self, done: int, total: int) -> None:
        now = time.monotonic()
        if self._done_before is None:
            self._done_before = done
        if now - self._drawn < _PATIENCE and not (self._line and done == total):
            return
        line = f"[{'=' * (_BAR_WIDTH * done // total):{_BAR_WIDTH}}] {done:,}/{total:,} runs"
        if self._done_before < done < total:
            left = (now - self._began) * (total - done) / (done - self._done_before)
            line += f", {left:,.0f} s left"
        print(f"\r{line:{len(self._line)}}", end="", file=sys.stderr, flush=True)
        self._line, self._drawn = line, now

    def close(self) -> None:
        if self._line:
            print(file=sys.stderr)
