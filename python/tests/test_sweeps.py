import itertools
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import pasture
from pasture import _sweep

WORDS = "sweep wolf-sheep --vary wolves.cost=1,2 --runs 3 --ticks 30 --measure-from 10"
OPTIONS = {"vary": {"wolves.cost": np.arange(1, 3)}, "runs": 3, "ticks": 30, "measure_from": 10}


def test_a_sweep_is_that_of_the_command_line(command):
    command(f"{WORDS} --every 10 --events --out theirs")
    runs = pasture.sweep("wolf-sheep", **OPTIONS, every=10, events=True, out="ours")
    for file in ["manifest.json", "runs.csv", "series.csv", "summary.csv", "summary.svg"]:
        assert Path("ours", file).read_text() == Path("theirs", file).read_text()
    assert list(runs["wolves.cost"]) == [1, 1, 1, 2, 2, 2]
    assert_frame_equal(pasture.sweep("theirs/manifest.json"), runs)


def test_either_goes_on_with_the_folder_of_the_other(command):
    command(f"{WORDS} --shard 1/2 --out study")
    seen = []
    runs = pasture.sweep("wolf-sheep", **OPTIONS, out="study", progress=lambda *it: seen.append(it))
    assert (seen[0], seen[-1]) == ((3, 6), (6, 6))
    assert_frame_equal(runs, pasture.sweep("wolf-sheep", **OPTIONS, threads=1))
    assert "0 of 6 runs to do" in command(f"{WORDS} --out study").stderr
    with pytest.raises(ValueError, match="holds a different study"):
        pasture.sweep("wolf-sheep", out="study")


def test_a_row_of_a_design_can_be_run_by_itself():
    design = pd.DataFrame({"wolves.count": [30, 10], "wolves.eats": ["sheep=9,grass=1", "sheep=5"]})
    runs = pasture.sweep("wolf-sheep", design=design, runs=1, ticks=30)
    for row, settings in enumerate(design.to_dict("records")):
        run = pasture.Run("wolf-sheep", seed=runs.seed[row], settings=settings)
        run.step(30)
        assert run.counts == runs.loc[row, list(run.counts)].to_dict()
    design.to_csv("design.csv")
    assert_frame_equal(pasture.sweep("wolf-sheep", design="design.csv", runs=1, ticks=30), runs)


def test_a_sweep_goes_on_from_a_run(run):
    run.remove(run.animals("wolves").id)
    runs = pasture.sweep(run, vary={"sheep.cost": "1:2:1"}, runs=2, ticks=5)
    assert (list(runs.ticks), list(runs.wolves)) == ([25] * 4, [0] * 4)


def test_runs_that_were_broken_off_are_not_kept():
    calls = itertools.count()

    def give_up(done, total):
        if next(calls) == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        pasture.sweep("wolf-sheep", ticks=10**12, runs=2, out="study", progress=give_up)
    seen = []
    with pytest.raises(ZeroDivisionError):
        pasture.sweep(
            "study/manifest.json", out="study", progress=lambda *it: seen.append(it) or 1 / 0
        )
    assert seen == [(0, 2)]


def test_progress_is_shown(monkeypatch, capsys):
    monkeypatch.setattr(_sweep, "_PATIENCE", 0)
    pasture.sweep("wolf-sheep", **OPTIONS, progress=False)
    assert capsys.readouterr().err == ""
    pasture.sweep("wolf-sheep", **OPTIONS)
    assert "] 6/6 runs" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"runs": 0}, "runs must be"),
        ({"runs": 10**9}, "limit of 10 million runs"),
        ({"threads": 10**6}, "limit of 1024"),
        ({"until": "done"}, "use `settled` or `extinct`"),
        ({"every": 5}, "needs a folder"),
        ({"vary": {"wolves.cost": []}}, "has no values"),
        ({"vary": {"wolfs.cost": [1]}}, "wolves.cost"),
        ({"design": {"wolves.count": [1.0, 2.5]}}, "round this column"),
        ({"design": np.ones((2, 2))}, "design must be"),
    ],
)
def test_bad_sweeps_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        pasture.sweep("wolf-sheep", **options)
