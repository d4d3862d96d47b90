"""Many runs."""

import contextlib
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from . import _checks, _factors, _native, _values
from ._checks import File, Size, Start, Whole, whole_or_none
from ._run import Run

_PATIENCE = 0.5
_BAR_WIDTH = 30


def sweep(
    start: Start | Run | None = None,
    *,
    vary: Mapping[str, object] | None = None,
    design: pd.DataFrame | Mapping[str, Any] | File | None = None,
    runs: Whole | None = None,
    ticks: Whole | None = None,
    until: str | None = None,
    measure_from: Whole | None = None,
    every: Whole | None = None,
    events: bool = False,
    independent_seeds: bool = False,
    control: Mapping[str, object] | None = None,
    outcomes: str | Iterable[str] = (),
    question: str | None = None,
    report: File | None = None,
    png: bool = False,
    out: File | None = None,
    threads: Whole | None = None,
    progress: bool | Callable[[int, int], object] = True,
    seed: Whole | None = None,
    settings: Mapping[str, object] | None = None,
    measures: Mapping[str, str] | None = None,
    size: Size | None = None,
    edges: str | None = None,
    world: File | None = None,
    alive: object = None,
    rules: File | None = None,
    agents: File | None = None,
) -> pd.DataFrame:
    """Run every combination of some settings many times, as `pasture sweep` does.

    The arguments from `settings` on are those of `Run`.

    Args:
        start: As for `Run`; or a run, from which every replicate goes on with a seed of its own;
            or the `manifest.json` or the report of an earlier sweep.
        vary: For each key, its values, or a string as for `--vary` such as `"0.1:0.7:0.2"`.
        design: A table or a CSV file, with keys for its columns and a combination in each row.
            An index that is named after a key counts as a column.
        runs: Runs of each combination. The default is 10.
        ticks: The default is the scenario's, or else 1,000, or a million with `until`.
        until: Stop a run early, when its state repeats (`"settled"`), when a species is gone
            (`"extinct"`), or when this formula is true.
        measure_from: Leave earlier ticks out of the means, and add sd, min and max.
        every: Also write `series.csv` in `out`, with the counts at ticks this far apart.
        events: Add each run's births and deaths, by cause.
        independent_seeds: Give every run a seed of its own. Otherwise every combination has the
            same seeds.
        control: Varied keys, each with its value in the control. Adds `effects.csv` in `out`.
        outcomes: What the figures and the report show, such as `"mean_sheep"`.
        question: What the report begins with.
        report: A file for one page of HTML with the results and all that repeats the study.
        png: Also write each figure in `out` as PNG.
        out: A folder for the results, whose tables `pasture.tables` reads. The same call then
            does only the runs that are missing.
        threads: The default is one for each core.
        progress: Whether to show a bar on standard error, or a function to call with the number
            of runs that are done and the number of all.
        seed: The runs' seeds follow from it. The default is the scenario's, or else 0.

    Returns:
        `runs.csv`: a row for each run, combination by combination, in the order of the design.
        The values of `vary` and `design` are as they were given. A run in which a formula gave no
        number has the `ending` "error", and there is a warning.
    """
    if out is None and (png or (report is None and (control or every is not None))):
        what = "`png` writes figures" if png else "`every` writes series.csv"
        what = "`control` writes effects.csv" if control and not png else what
        raise ValueError(f"{what}, so it needs a folder as `out`")
    names = [outcomes] if isinstance(outcomes, str) else outcomes
    with tempfile.TemporaryDirectory() as scratch:
        if isinstance(start, Run):
            run, start = start, Path(scratch, "run.json")
            run.save(start)
        setup = _values.start_options(
            start,
            seed,
            settings,
            size,
            edges,
            measures=measures,
            alive=alive,
            world=world,
            rules=rules,
            agents=agents,
        )
        factors = _factors.Factors(setup, vary, design)
        options = {
            "setup": setup,
            "vary": factors.lists(),
            "design": factors.design(),
            "runs": whole_or_none("runs", runs, 1),
            "ticks": whole_or_none("ticks", ticks),
            "until": None if until is None else _checks.name("until", until),
            "every": whole_or_none("every", every, 1),
            "measure_from": whole_or_none("measure_from", measure_from),
            "events": bool(events),
            "independent_seeds": bool(independent_seeds),
            "control": [(k, _values.level(k, it)) for k, it in _checks.items("control", control)],
            "outcomes": [_checks.name("outcomes", it) for it in names],
            "question": None if question is None else _checks.name("question", question),
            "report": None if report is None else _checks.path("report", report),
            "png": bool(png),
            "threads": whole_or_none("threads", threads, 1),
        }
        folder = Path(scratch, "sweep") if out is None else Path(_checks.path("out", out))
        return factors.table(_carry_out(options, folder, progress))


def _carry_out(
    options: dict[str, Any], folder: Path, progress: bool | Callable[[int, int], object]
) -> dict[str, Any]:
    with contextlib.closing(_Bar()) as bar:

        def warn(note: str) -> None:
            warnings.warn(note, stacklevel=4)

        def report(done: int, total: int) -> None:
            if callable(progress):
                progress(done, total)
            elif progress:
                bar.show(done, total)

        return _native.sweep(options, str(folder), warn, report)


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
