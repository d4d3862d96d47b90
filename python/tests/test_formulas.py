import io
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import pasture

ISLAND = """ncols 5
nrows 3
xllcorner 100
yllcorner 200
cellsize 10
NODATA_value -9999
1 2 3 4 -9999
6 7 8 9 10
11 12 13 14 15
"""
HEIGHTS = np.array([[1, 2, 3, 4, np.nan], [6, 7, 8, 9, 10], [11, 12, 13, 14, 15]])
DEER = """size = "6x4"
    grass = "none"
    [parameters]
    growth = 2
    [globals]
    total = { start = -5, next = "total + growth" }
    [layers.forage]
    start = "x + 10 * y"
    [species.deer]
    count = 4
    speed = 0
    attributes.mass = { start = 10, next = "mass + growth" }
    attributes.female = 0
    [species.wolves]
    count = 2
    attributes.rank = 3
    attributes.mass = 40
    [measures]
    biomass = "sum(deer, mass)"
"""


@pytest.fixture
def deer():
    return pasture.Run(DEER, seed=1)


@pytest.fixture
def island():
    """One goat stands at x = 3, y = 1, and leaves dung there."""
    Path("island.asc").write_text(ISLAND)
    goats = {"count": 1, "speed": 0, "scatter_on": "land == 9", "leaves": {"dung": 7}}
    layers = {"land": {"map": "island.asc"}, "dung": {}}
    grass = {"rule": "still", "density": "land == 2"}
    return pasture.Run({"grass": grass, "layers": layers, "species": {"goats": goats}}, seed=1)


def test_a_lopsided_map_is_the_right_way_up_in_every_array(island):
    island.step()
    assert (island.size, island.layers) == ((5, 3), ["land", "dung"])
    np.testing.assert_array_equal(island.layer("land"), HEIGHTS)
    assert island.animals()[["x", "y"]].to_numpy().tolist() == [[3, 1]]
    assert np.argwhere(island.layer("dung") == 7).tolist() == [[1, 3]]
    assert np.argwhere(np.isnan(island.layer("dung"))).tolist() == [[0, 4]]
    assert np.argwhere(island.grass).tolist() == [[0, 1]]

    island.set_layer("dung", HEIGHTS * 2)
    assert island.measure("sum(goats, dung)") == 18
    assert island.measure("sum(cells, dung, x == 0 and y == 2)") == 22
    island.save_layer("dung", "dung.asc")
    assert "xllcorner 100" in Path("dung.asc").read_text()
    assert np.loadtxt("dung.asc", skiprows=6)[2].tolist() == [22, 24, 26, 28, 30]
    island.save_layer("dung", Path("dung.tif"))
    again = pasture.Run({"layers": {"dung": {"map": "dung.tif"}}})
    np.testing.assert_array_equal(again.layer("dung"), HEIGHTS * 2)


def test_a_lopsided_map_is_the_right_way_up_in_a_picture(island):
    from matplotlib.image import imread

    island.set("land.colours", ["#000000", "#0000ff"])
    island.set("goats.colour", "#ff0000")
    image = imread(io.BytesIO(island.picture("land").png))
    side = len(image) // 3
    centres = image[side // 2 :: side, side // 2 :: side]
    assert np.argwhere(centres[..., 0] == 1).tolist() == [[1, 3]]
    assert centres[0, 0, 2] < centres[0, 3, 2] < centres[1, 0, 2] < centres[2, 4, 2]


NUMBERS = np.arange(15).reshape(3, 5)
LONG = pd.DataFrame([{"x": x, "y": y, "z": z} for (y, x), z in np.ndenumerate(NUMBERS)])
FORMS = {
    "lists": NUMBERS.tolist(),
    "bytes": NUMBERS.astype(np.uint8),
    "big-endian": NUMBERS.astype(">f4"),
    "Fortran order": np.asfortranarray(NUMBERS, dtype=float),
    "a view": np.repeat(NUMBERS[::-1], 2, axis=1).astype(float)[::-1, ::2],
    "masked off the land": np.ma.masked_equal(NUMBERS, 4),
    "None off the land": np.where(NUMBERS == 4, None, NUMBERS),
    "a table": pd.DataFrame(NUMBERS, columns=list("edcba")),
    "a table with a gap": pd.DataFrame(NUMBERS, dtype="Int64").replace(4, pd.NA),
    "a pivot": LONG.pivot(index="y", columns="x", values="z")[::-1],
    "a pivot on its side": LONG.pivot(index="x", columns="y", values="z"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_layer_takes_every_form_of_array(island, form):
    island.set_layer("dung", FORMS[form])
    np.testing.assert_array_equal(island.layer("dung"), HEIGHTS - 1)


def test_a_layer_takes_truths_and_one_number_and_gives_a_copy(island):
    island.set_layer("dung", NUMBERS > 11)
    island.layer("dung")[:] = 9
    assert island.measure("sum(cells, dung)") == 3
    island.set_layer("dung", 0.5)
    assert island.measure("sum(cells, dung)") == 7


BAD_LAYERS = {
    "give its .T": NUMBERS.T,
    r"shape \(3, 5\), as \[y, x\], not \(15,\)": NUMBERS.ravel(),
    "the cell 2,1 of dung": np.ma.masked_equal(NUMBERS, 7),
    "the cell 0,2 of dung": np.where(NUMBERS == 10, np.inf, 1),
    "the cell 1,0 of dung": [np.ma.masked_equal(row, 1) for row in NUMBERS],
    "must be numbers, not ..0": NUMBERS.astype(str),
    "must be numbers, not .0j": NUMBERS * 1j,
    "dung must be": [[1, 2], [3]],
    "rows of dung are not labelled": pd.DataFrame(NUMBERS)[::-1],
    "columns of dung are not": LONG.assign(x=LONG.x * 10).pivot(index="y", columns="x", values="z"),
}


@pytest.mark.parametrize("message", BAD_LAYERS)
def test_a_bad_layer_changes_nothing(island, message):
    before = pickle.dumps(island)
    with pytest.raises(ValueError, match=message):
        island.set_layer("dung", BAD_LAYERS[message])
    assert pickle.dumps(island) == before


def test_arrays_stand_for_the_files_of_a_scenario():
    land = np.ma.masked_equal(np.where(NUMBERS == 0, -9999, NUMBERS / 7), 4 / 7)
    scenario = {
        "world": NUMBERS < 2,
        "globals": {"rain": {"data": pd.Series([3, 0.1, 4])}},
        "layers": {"land": {"map": land}},
        "zones": {"south": {"map": NUMBERS > 9}},
    }
    run = pasture.Run(scenario)
    np.testing.assert_array_equal(run.layer("land"), land.filled(np.nan))
    assert np.argwhere(run.grass).tolist() == [[0, 0], [0, 1]]
    assert run.measure("mean(cells, y, south)") == 2
    run.step(2)
    assert run.history().rain.tolist() == [3, 0.1, 4]


def test_attributes_are_read_and_written(deer):
    ids = deer.animals("deer").id
    deer.update(ids, mass=[1, 2, 3, 4.5], female=ids % 2 == 0)
    deer.update(ids[3], species="wolves", rank=-1)
    deer.step()
    assert list(deer.animals("deer"))[-3:] == ["hunger", "mass", "female"]
    np.testing.assert_array_equal(
        deer.animals()[["mass", "female", "rank"]].T,
        [[3, 4, 5, 4.5, 40, 40], [1, 0, 1, *[np.nan] * 3], [*[np.nan] * 3, -1, 3, 3]],
    )
    with pytest.raises(ValueError, match="did you mean `mass`"):
        deer.update(ids[0], mas=1)
    with pytest.raises(ValueError, match="`rank` is not an attribute of deer"):
        deer.update(deer.animals().id, rank=1)


def test_the_animals_are_those_of_a_trace(command, deer):
    Path("deer.toml").write_text(DEER)
    command("run deer.toml --seed 1 --ticks 0 --trace trace.csv")
    animals = deer.animals().astype({"species": str})
    assert_frame_equal(animals, pd.read_csv("trace.csv"), check_dtype=False)


def test_an_attribute_may_be_called_as_a_trait_is():
    run = pasture.Run({"species": {"owls": {"count": 2, "attributes": {"vision": 2}}}})
    run.update(0, vision=-5)
    assert run.animals().vision.tolist() == [-5, 2]


def test_globals_and_measures_are_columns(deer):
    deer.step()
    deer.set("growth", np.float32(0.5))
    deer.set("total.next", "total + 10 * growth")
    deer.step()
    deer.add_measure("giants", "mean(deer, mass, mass > 10)")
    expected = {"total": [-5, -3, 2], "biomass": [40, 48, 50], "giants": [np.nan, 12, 12.5]}
    counts = {"tick": [0, 1, 2], "deer": 4, "wolves": 2}
    assert_frame_equal(deer.history(), pd.DataFrame(counts | expected), check_dtype=False)
    assert deer.measures == {"total": 2, "biomass": 50, "giants": 12.5}
    assert (deer.setting("growth"), deer.measure("total * growth")) == ("0.5", 1)
    assert np.isnan(deer.measure("mean(deer, mass, false)"))


def test_a_start_takes_parameters_formulas_and_measures():
    settings = {"growth": 3, "deer.count": "min(growth, 7) * 2"}
    run = pasture.Run(DEER, settings=settings, measures={"half": "count(deer) / 2"})
    assert (run.counts, run.measures["half"]) == ({"deer": 6, "wolves": 2}, 3)


def test_a_world_may_have_no_grass(deer):
    assert deer.grass.shape == (4, 6) and not deer.grass.any()
    with pytest.raises(ValueError, match="neither grass nor zombies"):
        deer.grass = np.ones((4, 6))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda run: run.measure("mean(deer, mas)"), "did you mean `mass`"),
        (lambda run: run.measure("energy"), "energy"),
        (lambda run: run.layer("forge"), "did you mean `forage`"),
        (lambda run: run.picture("forge"), "did you mean `forage`"),
        (lambda run: run.add_measure("total", "1"), "clashes with the global"),
        (lambda run: run.set("deer.cost", "1 +"), "deer.cost"),
        (lambda run: run.set("growth", np.ma.masked), "masked or missing"),
    ],
)
def test_a_slip_is_a_value_error(deer, call, message):
    with pytest.raises(ValueError, match=message) as raised:
        call(deer)
    assert not isinstance(raised.value, pasture.FormulaError)


@pytest.mark.parametrize("method", ["step", "seek", "animate"])
def test_a_formula_that_gives_no_number_leaves_the_run_usable(deer, method):
    deer.set("deer.cost", "0 / (16 - mass)")
    with pytest.raises(pasture.FormulaError, match="before t=3: deer.cost") as raised:
        getattr(deer, method)(10)
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)
    assert (deer.tick, deer.history().biomass.tolist()) == (2, [40, 48, 56])
    for run in (pickle.loads(pickle.dumps(deer)), deer.fork(), deer):
        with pytest.raises(pasture.FormulaError):
            run.step()
        run.update(run.animals("deer").id, mass=20)
        run.step(2)
        assert run.measures["biomass"] == 96


def test_pickles_and_saves_keep_all_that_formulas_bring(command, deer):
    deer.step(2)
    deer.set_layer("forage", deer.layer("forage") / 3)
    deer.update(0, mass=0.1)
    deer.add_measure("food", "sum(cells, forage)")
    deer.step(2)
    twin = pickle.loads(pickle.dumps(deer))
    for tick in (4, 0, 4):
        twin.seek(tick)
    np.testing.assert_array_equal(twin.layer("forage"), deer.layer("forage"))
    assert_frame_equal(twin.animals(), deer.animals(), check_exact=True)
    deer.save("run.json")
    printed = pd.read_csv(io.StringIO(command("run run.json --replay").stdout))
    assert_frame_equal(printed, deer.history(), check_dtype=False)


def test_a_notebook_shows_layers_and_measures(deer):
    html = deer._repr_html_()
    assert "biomass</th><td>40<" in html and "forage</th><td>0 <span" in html
    fire = pasture.Run("fire", seed=1, size=(20, 20))
    fire.set(f"{fire.layers[0]}.classes", ["<b>", "tree"])
    assert "&lt;b&gt;" in fire._repr_html_()
    assert [it.get_label() for it in fire.plot().lines] == list(fire.measures)
    assert deer.plot("total").get_ylim()[0] < -5


def test_an_animation_shows_the_layer_of_the_command_line(command):
    command("run daisyworld --seed 1 --ticks 2 --layer temperature --gif run.gif")
    gif = pasture.Run("daisyworld", seed=1).animate(2, layer="temperature").gif
    assert gif == Path("run.gif").read_bytes()


def test_a_sweep_varies_parameters_and_formulas_until_a_formula_is_true():
    rules = ["min(total, 0) + growth", "total # stays\n + growth * 2"]
    runs = pasture.sweep(
        DEER,
        design={"growth": [1, 2.5]},
        vary={"total.next": rules},
        measures={"twice": "2 * total"},
        until="total >= 1",
        runs=1,
    )
    assert runs[["growth", "total.next", "ticks", "twice"]].to_numpy().tolist() == [
        [1, rules[0], 6, 2],
        [1, rules[1], 3, 2],
        [2.5, rules[0], 3, 5],
        [2.5, rules[1], 2, 10],
    ]


def test_a_run_of_a_sweep_may_end_in_an_error():
    with pytest.warns(UserWarning, match="no number|error"):
        runs = pasture.sweep(
            DEER, settings={"deer.cost": "0 / growth"}, vary={"growth": [0, 1]}, runs=1, ticks=3
        )
    assert (runs.ending[0], runs.ticks.tolist()) == ("error", [0, 3])
    assert "deer.cost" in runs.error_message[0] and pd.isna(runs.error_message[1])
