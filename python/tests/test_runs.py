import copy
import doctest
import io
import json
import pickle
import zlib
from importlib import metadata, resources
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import pasture

_PANDAS = tuple(int(part) for part in pd.__version__.split(".")[:2])
# Older versions lose a number's last digit unless asked not to, and newer ones warn if asked.
_EXACTLY = {"float_precision": "round_trip"} if _PANDAS < (3, 1) else {}


def table(source):
    return pd.read_csv(source, **_EXACTLY)


@pytest.mark.parametrize("start", ["wolf-sheep", "evolution", "reserve", "outbreak", "glider"])
def test_a_run_is_that_of_the_command_line(command, start):
    printed = command(f"run {start} --seed 3 --ticks 40 --trace trace.csv --save theirs.json")
    run = pasture.Run(start, seed=3)
    run.step(40)
    assert_frame_equal(run.history(), table(io.StringIO(printed.stdout)), check_exact=True)
    trace = table("trace.csv").query("tick == 40")
    assert list(run.animals()) == list(trace)
    assert run.animals().to_numpy().tolist() == trace.to_numpy().tolist()
    run.save("ours.json")
    assert Path("ours.json").read_text() == Path("theirs.json").read_text()


def test_a_link_is_a_start():
    run = pasture.Run("https://example.org/pasture.html#scenario=meadow&seed=5&sheep.count=7")
    assert run.history().iloc[0]["sheep"] == 7


def test_options_are_those_of_the_command_line(command):
    options = "--size 90x40 --edges wall --world acorn --rules B36/S23 --agents flock"
    command(f"run {options} --set wolves.count=4 --seed 2 --ticks 0 --save theirs.json")
    files = {"world": "acorn", "rules": "B36/S23", "agents": "flock"}
    run = pasture.Run(size=(90, 40), edges="wall", settings={"wolves.count": 4}, seed=2, **files)
    run.save("ours.json")
    assert Path("ours.json").read_text() == Path("theirs.json").read_text()


def test_alive_says_which_values_are_grass():
    Path("cover.asc").write_text("ncols 3\nnrows 3\ncellsize 1\n4 7 7\n12 4 7\n7 7 7\n")
    for alive, cells in (([4, 12], 3), (np.int64(7), 6), ("12", 1)):
        assert pasture.Run(world="cover.asc", alive=alive).counts["grass"] == cells


def test_a_saved_run_goes_on_with_its_past(command, run):
    command("run wolf-sheep --seed 1 --ticks 20 --save run.json")
    assert_frame_equal(pasture.Run(Path("run.json")).history(), run.history())
    changed = pasture.Run("run.json", seed=5, settings={"sheep.cost": 2})
    assert (changed.tick, changed.seed, changed.setting("sheep.cost")) == (20, 5, "2")


def test_a_dict_is_a_scenario_file():
    text = """size = "30x20"
        grass = { rule = "B/S012345678", regrow_after = 12 }
        [species.voles]
        count = 40
        eats = { grass = 5 }
        birth_chance = 0.1
        one_per_cell = true
        [species."éperviers"]
        eats = ["voles"]
        [species.idle]
        [interventions.drought]
        at = 5
        set = { "grass.regrow_after" = 40 }"""
    voles = {"count": np.int8(40), "eats": {"grass": 5}, "birth_chance": np.float32(0.1)}
    scenario = {
        "size": (30, 20),
        "grass": {"rule": "B/S012345678", "regrow_after": 12},
        "species": {
            "voles": {**voles, "one_per_cell": np.True_},
            "éperviers": {"eats": ["voles"]},
            "idle": {},
        },
        "interventions": {"drought": {"at": 5, "set": {"grass.regrow_after": 40}}},
    }
    pasture.Run(text, seed=1).save("text.json")
    pasture.Run(scenario, seed=1).save("dict.json")
    assert Path("text.json").read_bytes() == Path("dict.json").read_bytes()


def test_readings(run):
    assert (run.tick, run.seed, run.size, run.species) == (20, 1, (51, 51), ["sheep", "wolves"])
    assert run.counts == run.history().drop(columns="tick").iloc[-1].to_dict()
    assert len(run.animals("wolves")) == run.counts["wolves"]
    assert run.grass.sum() == run.counts["grass"]
    losses = run.event_count("sheep_eaten") + run.event_count("sheep_starved")
    assert run.counts["sheep"] == 100 + run.event_count("sheep_born") - losses


def test_without_a_seed_each_run_has_a_new_one():
    assert pasture.Run().seed != pasture.Run().seed


@pytest.mark.parametrize(
    "twin_of",
    [pasture.Run.fork, copy.copy, copy.deepcopy, lambda run: pickle.loads(pickle.dumps(run))],
)
def test_a_copy_has_the_same_future_and_is_apart(run, twin_of):
    run.add("wolves", 5)
    run.seek(10)
    twin = twin_of(run)
    twin.seek(60)
    assert run.tick == 10
    run.seek(60)
    assert_frame_equal(twin.animals(), run.animals())


def test_a_seed_gives_a_fork_another_future(run):
    twin = run.fork(seed=np.uint64(2**63))
    assert (twin.seed, twin.counts) == (2**63, run.counts)
    twin.step(np.int32(30))
    run.step(np.float64(30))
    assert twin.counts != run.counts
    assert_frame_equal(twin.history()[:21], run.history()[:21])


@pytest.mark.parametrize(
    ("words", "start", "options", "kind"),
    [
        ("wolf-shep", "wolf-shep", {}, FileNotFoundError),
        ("meadow --set wolfs.count=1", "meadow", {"settings": {"wolfs.count": 1}}, ValueError),
        ("meadow --set sheep.speed=99", "meadow", {"settings": {"sheep.speed": 99}}, ValueError),
    ],
)
def test_errors_have_the_words_of_the_command_line(command, words, start, options, kind):
    with pytest.raises(kind) as raised:
        pasture.Run(start, **options)
    assert str(raised.value) in command(f"run {words}", 2 if kind is ValueError else 1).stderr


@pytest.mark.parametrize(
    "options",
    [{"seed": it} for it in (-1, 2**64, 1.5, "1", True, float("nan"), float("inf"))]
    + [{"start": it} for it in (3, {"species": 1}, {1: 2}, "x = [\n")]
    + [{"size": (1, 1)}, {"edges": "round"}, {"settings": [1]}, {"world": 3}],
    ids=str,
)
def test_bad_options_are_value_errors(options):
    with pytest.raises(ValueError):
        pasture.Run(**options)


def test_a_file_that_cannot_be_written_is_an_os_error(run):
    with pytest.raises(FileNotFoundError, match="cannot write"):
        run.save("nowhere/run.json")


def test_notes_are_warnings():
    with pytest.warns(UserWarning, match="grass.density has no effect"):
        pasture.Run("glider", settings={"grass.density": 0.5})


def test_a_setting_that_cannot_act_is_noted_at_the_next_step(run):
    run.set("sheep.max_energy", 5)
    run.set("sheep.breed_energy", 6)
    with pytest.warns(UserWarning, match="breed_energy"):
        run.step()


def test_the_package_is_typed_and_documented(command):
    assert resources.files("pasture").joinpath("py.typed").is_file()
    assert all(it.__doc__ for name, it in vars(pasture.Run).items() if not name.startswith("_"))
    assert doctest.testmod(pasture) == (0, 5)
    assert pasture.__version__ == metadata.version("pasture")
    assert command("--version").stdout == f"pasture {pasture.__version__}\n"


def test_an_edit_that_a_replay_skips_is_a_warning(command):
    run, path = pasture.Run("blank", size=(9, 9)), Path("run.json")
    run.step()
    run.remove(run.add("sheep", x=1, y=1))
    run.save(path)
    saved = json.loads(path.read_text())
    del saved["edits"][0]
    checked = json.dumps([saved["start"], saved["edits"], saved["present"]], separators=(",", ":"))
    path.write_text(json.dumps({**saved, "checksum": zlib.crc32(checked.encode())}))

    run = pasture.Run(path)
    run.seek(0)
    with pytest.warns(UserWarning, match="skipped an edit at tick 1"):
        run.step()
    assert "note: skipped an edit at tick 1" in command("run run.json --replay").stderr
