import io
import pickle

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import pasture


def test_update_writes_columns_back(run):
    sheep = run.animals("sheep")[::-1]
    run.update(sheep.id, energy=sheep.energy * 2, x=(sheep.x - 1) % 51)
    expected = sheep.assign(energy=sheep.energy * 2, x=(sheep.x - 1) % 51)
    assert_frame_equal(run.animals("sheep"), expected[::-1])

    run.update(sheep.id[:2], species="wolves", x=0, y=[3, 4])
    moved = run.animals().set_index("id").loc[sheep.id[:2], ["species", "x", "y"]]
    assert moved.to_numpy().tolist() == [["wolves", 0, 3], ["wolves", 0, 4]]


def test_traits_can_be_set():
    run = pasture.Run("evolution", seed=1)
    run.update(run.animals().id, vision=np.linspace(0, 4, 200, dtype=np.float32))
    assert run.history().sheep_vision[0] == pytest.approx(2)


def test_add_gives_the_ids_and_remove_takes_them(run):
    before = run.animals()
    scattered, placed = run.add("wolves", 20), run.add("sheep", x=[7, 2], y=5)
    herd = run.add("sheep", 3, x=1, y=1)
    animals = run.animals().set_index("id")
    assert list(animals.species[scattered]) == ["wolves"] * 20
    assert animals.loc[placed, ["x", "y"]].to_numpy().tolist() == [[7, 5], [2, 5]]
    run.remove({*scattered, *placed, *herd[1:]})
    run.remove(herd[0])
    run.remove([])
    assert_frame_equal(run.animals(), before)


def test_grass_is_set_by_y_and_x_except_where_it_is_closed():
    run = pasture.Run("reserve", seed=1)
    animals, wanted = run.animals(), np.zeros((40, 80), dtype=int)
    wanted[2, 45:55] = 1
    run.grass = wanted
    assert np.argwhere(run.grass).tolist() == [[2, x] for x in (45, 46, 47, 48, 49, 53, 54)]
    assert_frame_equal(run.animals(), animals)
    with pytest.raises(ValueError, match="read-only"):
        run.grass[0, 0] = True


def test_settings_take_lists_and_tables(run):
    run.set("wolves.eats", {"sheep": np.float32(0.1), "grass": 2})
    run.set("sheep.flees", ["wolves"])
    assert (run.setting("wolves.eats.sheep"), run.setting("sheep.flees")) == ("0.1", "wolves")


def test_edits_rewind_save_and_replay_without_python(command, run):
    dice, seen = np.random.default_rng(1), []
    for _ in range(10):
        run.step(3)
        sheep = run.animals("sheep")
        run.update(sheep.id, energy=dice.random(len(sheep)) * 9, y=dice.integers(0, 51, len(sheep)))
        run.remove(sheep.id[:2])
        run.update(run.add("sheep", x=[1, 2], y=[3, 4]), species=["wolves", "sheep"])
        run.grass = run.grass ^ (dice.random((51, 51)) < 0.1)
        run.set("sheep.cost", dice.random())
        seen.append(run.counts)
    history, animals = run.history(), run.animals()
    assert history.drop(columns="tick")[23::3].to_dict("records") == seen

    run.save("run.json")
    assert_frame_equal(pd.read_csv(io.StringIO(command("run run.json --replay").stdout)), history)
    run.seek(5)
    run.seek(50)
    assert_frame_equal(run.animals(), animals)


BAD_EDITS = {
    "no living animal has the id 999999": lambda run, ids: run.remove([*ids, 999_999]),
    "no living animal has the id -1": lambda run, ids: run.remove([*ids, -1]),
    "the id 999998": lambda run, ids: run.update([*ids, 999_998], x=1),
    "given twice": lambda run, ids: run.remove([*ids, *ids]),
    "ids must be numbers": lambda run, ids: run.remove([True, False]),
    "ids must be whole": lambda run, ids: run.remove([1.5]),
    "ids must be one column": lambda run, ids: run.remove(run.animals()),
    "2 values for 3 animals": lambda run, ids: run.update(ids, energy=[1, 2]),
    "1 values for 3 animals": lambda run, ids: run.update(ids, energy=[1]),
    "NaN cannot be its energy": lambda run, ids: run.update(ids, energy=[1, 2, np.nan]),
    "inf cannot be its": lambda run, ids: run.update(ids, x=1, y=1, energy=[1, 2, np.inf]),
    "energy must be numbers": lambda run, ids: run.update(ids, energy=[1, 2, None]),
    "65536,0 is off": lambda run, ids: run.update(ids, x=[1, 2, 65536], y=0),
    "x must be whole": lambda run, ids: run.update(ids, x=np.nan),
    "no vision of their own": lambda run, ids: run.update(ids, vision=1),
    "did you mean `wolves`": lambda run, ids: run.update(ids, species=["sheep"] * 2 + ["wolfs"]),
    "-1,0 is off": lambda run, ids: run.add("sheep", x=[0, -1], y=0),
    "both x and y": lambda run, ids: run.add("sheep", x=0),
    "limit of 50 million": lambda run, ids: run.add("sheep", 2**64 - 1),
    "over the limit": lambda run, ids: run.add("sheep", 10**12, x=0, y=0),
    "count must be": lambda run, ids: run.add("sheep", -1),
    "sheep.cost": lambda run, ids: run.set("sheep.cost", "dear"),
    "must have the shape": lambda run, ids: setattr(run, "grass", np.ones((3, 3))),
    "only True and False": lambda run, ids: setattr(run, "grass", np.full((51, 51), 0.5)),
    "ticks must be": lambda run, ids: run.step(-1),
}


@pytest.mark.parametrize("message", BAD_EDITS)
def test_a_bad_edit_changes_nothing(run, message):
    before = pickle.dumps(run)
    with pytest.raises(ValueError, match=message):
        BAD_EDITS[message](run, run.animals().id[:3])
    assert pickle.dumps(run) == before


def test_a_negative_energy_starves_an_animal(run):
    wolves, starved = run.animals("wolves").id, run.event_count("wolves_starved")
    run.update(wolves, energy=-100)
    run = pickle.loads(pickle.dumps(run))
    run.step()
    assert run.event_count("wolves_starved") - starved == len(wolves)


def test_one_at_a_time_is_no_slower_in_a_large_herd():
    """Going through the herd for each would take minutes."""
    run = pasture.Run("wolf-sheep", seed=1, size=(999, 999), settings={"sheep.count": 500_000})
    for each in range(1000):
        run.update(each, x=7)
    assert (run.animals().x[:1000] == 7).all()
