"""What pandas and numpy say besides the values."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import pasture


def test_masked_ids_are_left_out(run):
    sheep = run.animals("sheep")
    is_west = (sheep.x < 25).to_numpy()
    east = np.ma.masked_where(is_west, sheep.id)
    run.update(east, energy=np.ma.masked_where(is_west, sheep.y), y=sheep.x)
    now = run.animals("sheep")
    assert now.energy.tolist() == sheep.energy.where(is_west, sheep.y).tolist()
    assert now.y.tolist() == sheep.y.where(is_west, sheep.x).tolist()
    run.remove(east)
    assert run.animals("sheep").id.tolist() == sheep.id[is_west].tolist()


def test_a_masked_value_is_refused(run):
    values = np.ma.masked_equal([1, 2], 2)
    for key in ("energy", "x"):
        with pytest.raises(ValueError, match=f"{key} has a masked value"):
            run.update(run.animals().id[:2], **{key: values})
    with pytest.raises(ValueError, match="y has a masked value"):
        run.add("sheep", x=0, y=values)
    with pytest.raises(ValueError, match="masked or missing"):
        pasture.sweep(vary={"sheep.speed": values})


def test_masked_cells_have_no_grass():
    run = pasture.Run({"size": (3, 4)})
    run.grass = np.ma.masked_equal([[9, 1, 0], [0, 0, 9], [9, 9, 9], [1, 0, 0]], 9) > 0
    assert np.argwhere(run.grass).tolist() == [[0, 1], [3, 0]]


PAIRS = {
    "the values are sorted": lambda it: (it.id, it.new.sort_values()),
    "the ids are sorted": lambda it: (it.sort_values("x").id, it.new),
    "both are sorted": lambda it: (it.sort_values("x").id, it.sort_values("x").new),
    "labels repeat": lambda it: (it.set_index("x").id[::-1], it.set_index("x").new[::-1]),
    "by id": lambda it: (it.id.tolist(), it.sort_values("x").set_index("id").new),
    "by id, with others": lambda it: (
        it.id,
        pd.concat([it, it.assign(id=-1)[:1]]).groupby("id").new.sum(),
    ),
    "the ids of others": lambda it: (
        it.id.set_axis(it.id[::-1]),
        it.new.set_axis(it.id[::-1]),
    ),
    "from a dict": lambda it: (it.id[::-1], pd.Series(dict(zip(it.id, it.new, strict=True)))),
    "plain ids": lambda it: (it.id.to_numpy(), it.new),
    "plain ids, sorted alike": lambda it: (it.id.to_numpy()[::-1], it.new[::-1]),
}


@pytest.mark.parametrize("pair", PAIRS)
def test_a_series_goes_by_its_index(run, pair):
    wolves = run.animals("wolves").eval("new = 100 * y + x")
    ids, energy = PAIRS[pair](wolves)
    run.update(ids, energy=energy)
    assert run.animals("wolves").energy.tolist() == wolves.new.tolist()


def test_a_series_that_could_be_misread_is_refused(run):
    wolves = run.animals("wolves")
    for ids, energy, message in [
        (wolves.id.to_numpy(), wolves.energy.sort_values(), "does not show which"),
        (wolves.id.to_numpy()[::-1], wolves.energy, "does not show which"),
        (wolves.id, run.animals().energy, "values for"),
        (wolves.id, wolves.set_index("id").energy[1:], f"no value for the id {wolves.id[0]}"),
        (wolves.id[:2], {1, 2}, "in an order"),
    ]:
        with pytest.raises(ValueError, match=message):
            run.update(ids, energy=energy)
    assert_frame_equal(run.animals("wolves"), wolves)


def test_added_cells_go_by_their_index(run):
    ids = run.add("sheep", x=pd.Series({"a": 1, "b": 2}), y=pd.Series({"b": 20, "a": 10}))
    assert run.animals().set_index("id").loc[ids, "y"].tolist() == [10, 20]


def swept(start="wolf-sheep", **options):
    return pasture.sweep(start, **{"runs": 1, "ticks": 0, **options})


def test_keys_in_the_index_of_a_design_are_varied():
    design = pd.DataFrame({"sheep.count": [7, 9], "wolves.count": [2, 1], "size": "9x9"})
    for keys in ("sheep.count", ["sheep.count", "wolves.count"], list(design)):
        runs = swept(design=design.set_index(keys))
        assert runs[["sheep", "wolves"]].to_numpy().tolist() == [[7, 2], [9, 1]]
    assert swept(design=design.reset_index())["wolves.count"].tolist() == [2, 1]
    with pytest.warns(UserWarning, match="`plot` is not a setting"):
        assert swept(design=design.rename_axis("plot")).sheep.tolist() == [7, 9]


@pytest.mark.parametrize("name", ["founders", "sample"])
def test_a_parameter_in_the_index_is_varied(name):
    scenario = {"parameters": {name: 1}, "species": {"mice": {"count": name}}}
    design = pd.DataFrame({"mice.cost": 1}, index=pd.Index([5, 8], name=name))
    assert swept(scenario, design=design).mice.tolist() == [5, 8]


@pytest.mark.parametrize(
    ("key", "levels"),
    [
        ("sheep.max_age", [30, "never"]),
        ("sheep.birth_chance", ["5%", 0.1, 1]),
        ("sheep.cost", [1.0, 2.0]),
        ("sheep.energy", ["1..3", "4", 5]),
        ("sheep.one_per_cell", [True, False]),
        ("sheep.young_energy", [None, 50]),
        ("size", [(20, 30), "40x40"]),
    ],
)
def test_a_level_comes_back_as_it_was_given(key, levels):
    expected = [(it, type(it)) for it in levels for _ in range(2)]
    for factor in ("vary", "design"):
        column = swept(**{factor: {key: levels}}, runs=2)[key]
        assert [(it, type(it)) for it in column] == expected


def test_levels_that_were_written_as_text_are_numbers_where_they_can_be():
    Path("design.csv").write_text("sheep.max_age\n30\nnever\n")
    runs = swept(design="design.csv", vary={"sheep.cost": "1:2:1"})
    assert runs["sheep.max_age"].tolist() == [30, 30, "never", "never"]
    assert runs["sheep.cost"].tolist() == [1, 2, 1, 2]
