"""One run."""

import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _checks, _display, _grids, _native, _values
from ._checks import File, Size, Start, Whole, whole

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_T = TypeVar("_T")
_USUAL_FRAMES = 200


class Run:
    """A simulation that can be stepped, read, edited, rewound, forked and saved.

    It is the run that `pasture run` makes with the same options. Every change is an edit, which
    rewinding and saved runs repeat. An edit that is refused changes nothing, and one that is made
    after a rewind takes the place of all later ones. Use a run from one thread at a time.

    Args:
        start: A bundled name; the path of a scenario, a world or a saved run; or a scenario, as a
            dict or as TOML of several lines. The default is `meadow`. In a dict, an array may stand
            for a `map`, the `world` or a global's `data`.
        seed: The default is the scenario's, or else a new one.
        settings: Values by their keys, as in `{"wolves.count": 40}`. A parameter's key is its name.
        measures: More measures, as in `{"fat": "count(sheep, energy > 20)"}`.
        size: The grid, as `(width, height)` or `"80x25"`.
        edges: `"wrap"` or `"wall"`.
        world: The grass, as a file or a bundled name.
        alive: The values or symbols of the world that are grass, as in `[3, 12]` or `"*"`.
        rules: A file, a bundled name, or a rule such as `"B36/S23"`.
        agents: Animals and zombies to place, as a file or a bundled name.
    """

    __module__ = "pasture"

    def __init__(
        self,
        start: Start | None = None,
        *,
        seed: Whole | None = None,
        settings: Mapping[str, object] | None = None,
        measures: Mapping[str, str] | None = None,
        size: Size | None = None,
        edges: str | None = None,
        world: File | None = None,
        alive: object = None,
        rules: File | None = None,
        agents: File | None = None,
    ) -> None:
        options = _values.start_options(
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
        self._run = _native.Run.open(options)
        self._warn()

    def _warn(self) -> None:
        for note in self._run.take_warnings():
            warnings.warn(note, stacklevel=3)

    def step(self, ticks: Whole = 1) -> None:
        """Run so many ticks. Ctrl-C stops it between two of them.

        If a formula gives no number, this raises `FormulaError`, and the run stays before that tick.
        """
        self._run.step(whole("ticks", ticks))
        self._warn()

    def seek(self, tick: Whole) -> None:
        """Go to any tick, later or earlier. Going back runs again from the start."""
        self._run.seek(whole("tick", tick))
        self._warn()

    def fork(self, seed: Whole | None = None) -> "Run":
        """A copy with the same past. It has the same future too, unless it is given a seed."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _run=self._run.fork())
        if seed is not None:
            twin._run.reseed(whole("seed", seed))
            twin._warn()
        return twin

    def save(self, path: File) -> None:
        """Write the whole run as `.json`, or its grass as `.rle`, `.cells` or `.txt`."""
        self._run.save(_checks.path("path", path))

    def save_layer(self, name: str, path: File) -> None:
        """Write a layer as a GeoTIFF (`.tif`), an ESRI grid (`.asc`) or a table (`.csv`, `.txt`)."""
        self._run.save_layer(_checks.name("name", name), _checks.path("path", path))

    @property
    def tick(self) -> int:
        """How many ticks have run."""
        return self._run.tick()

    @property
    def seed(self) -> int:
        """The seed of the coming ticks."""
        return self._run.seed()

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height of the grid."""
        return self._run.size()

    @property
    def species(self) -> list[str]:
        """The names of the species, in the order in which they take their turns."""
        return self._run.species()

    @property
    def layers(self) -> list[str]:
        """The names of the layers."""
        return self._run.layers()

    @property
    def measures(self) -> dict[str, float]:
        """The present value of each global and measure. One that gives no number is NaN."""
        return dict(self._run.measures())

    @property
    def counts(self) -> dict[str, int]:
        """How many there are now of the grass, each species, zombies and what zones count."""
        return dict(self._run.census())

    @property
    def grass(self) -> NDArray[np.bool_]:
        """Where there is grass, as `[y, x]`.

        The array is a read-only copy. To change the grass, assign a whole array. Cells that are
        masked, closed to grass or hold a zombie are left without.
        """
        grass = self._run.grass().reshape(self.size[::-1])
        grass.flags.writeable = False
        return grass

    @grass.setter
    def grass(self, cells: ArrayLike) -> None:
        xs, ys = _grids.true_cells(cells, self.size)
        self._run.set_grass((xs, ys))

    def layer(self, name: str) -> NDArray[np.float64]:
        """A copy of a layer's numbers, as `[y, x]` with y = 0 at the top, and NaN off the land."""
        return self._run.layer(_checks.name("name", name)).reshape(self.size[::-1])

    def set_layer(self, name: str, values: ArrayLike) -> None:
        """Give a layer new numbers: an array or a DataFrame as `[y, x]`, or one number for all.

        Those off the land are ignored. None on the land may be masked, NaN or infinite.
        """
        name = _checks.name("name", name)
        self._run.set_layer(name, _grids.numbers(name, values, self.size).ravel())

    def measure(self, formula: str) -> float:
        """Work out a formula for the world now, as `"mean(deer, energy)"`. NaN if it gives none."""
        return self._run.measure(_checks.name("formula", formula))

    def add_measure(self, name: str, formula: str) -> None:
        """Add a measure to the whole run, so that `history()` has it from tick 0."""
        self._run.add_measure(_checks.name("name", name), _checks.name("formula", formula))

    def setting(self, key: str) -> str:
        """A setting's present value, written as for `--set`."""
        return self._run.setting(_checks.name("key", key))

    def event_count(self, event: str) -> int:
        """How often something has happened since tick 0, such as `"sheep_eaten"`.

        The names are the columns of `pasture run --events`. What edits did is not counted.
        """
        return self._run.event_count(_checks.name("event", event))

    def history(self) -> pd.DataFrame:
        """The columns of `pasture run` for every tick from 0 to now, each after its edits.

        This goes through the run again, so call it at the end rather than at every tick.
        """
        return _frame(self._run.history())

    def animals(self, species: str | None = None) -> pd.DataFrame:
        """The animals of one species or of all, by id, in the columns of `pasture run --trace`.

        Each attribute of theirs has a column, which is NaN for a species that lacks it.
        """
        table = _frame(
            self._run.animals(None if species is None else _checks.name("species", species))
        )
        places = table["species"].to_numpy(np.int8)
        table["species"] = pd.Categorical.from_codes(places, pd.Index(self.species))
        return table

    def set(self, key: str, value: object) -> None:
        """Give a setting or a parameter a value or a formula, as in `run.set("sheep.cost", 2)`."""
        self._run.set(_checks.name("key", key), _values.text(value))

    def add(
        self,
        species: str,
        count: Whole | None = None,
        *,
        x: ArrayLike | None = None,
        y: ArrayLike | None = None,
    ) -> NDArray[np.int64]:
        """Add `count` animals on random cells, or one on each of the cells `x`, `y`.

        With a count and a single cell, all go there. Returns their ids, for `update`.
        """
        species, first = _checks.name("species", species), self._run.next_id()
        if x is None and y is None:
            self._run.scatter(species, 1 if count is None else whole("count", count))
        elif x is None or y is None:
            raise ValueError("give both x and y, or neither")
        else:
            self._run.place(species, _arrays.cells(x, y, _checks.whole_or_none("count", count)))
        return np.arange(first, self._run.next_id(), dtype=np.int64)

    def remove(self, ids: ArrayLike) -> None:
        """Remove the animals with these ids. Masked ids are left out."""
        self._run.remove(_arrays.Chosen(ids).ids)

    def update(
        self,
        /,
        ids: ArrayLike,
        *,
        x: ArrayLike | None = None,
        y: ArrayLike | None = None,
        species: str | Iterable[str] | None = None,
        energy: ArrayLike | None = None,
        **numbers: ArrayLike | None,
    ) -> None:
        """Change the animals with these ids. Masked ids are left out, and what is not given stays.

        Each value is one for all, or one for each id in the order of the ids. A Series goes by its
        index, which is that of the ids or is called `id`.

        Args:
            energy: Below 0 an animal starves in its next turn, unless its meal makes up for that.
            numbers: Attributes by their names, and the traits that its species evolves: `speed`,
                `vision`, `birth_chance` and `breed_energy`.
        """
        chosen, given = _arrays.Chosen(ids), {"energy": energy, **numbers}

        def each(convert: Callable[[str, object, int], _T], what: str, values: object) -> _T:
            return convert(what, chosen.values(what, values), len(chosen.ids))

        self._run.update(
            chosen.ids,
            None if species is None else each(_arrays.names, "species", species),
            [None if it is None else each(_arrays.wholes, k, it) for k, it in (("x", x), ("y", y))],
            {k: each(_arrays.reals, k, it) for k, it in given.items() if it is not None},
        )

    def plot(
        self, columns: str | Iterable[str] | None = None, *, ax: "Axes | None" = None
    ) -> "Axes":
        """Draw columns of `history()` over time, on `ax` or on new axes. Needs matplotlib.

        The default is every population that has been there, or else the globals and measures.
        """
        history = self.history()
        names = None if columns is None else _arrays.names("columns", columns)
        for unknown in (it for it in names or [] if it not in history):
            raise _checks.refusal("a column", f"one of {', '.join(history.columns)}", unknown)
        axes = _display.new_axes() if ax is None else ax
        _display.plot(axes, self._run, history, names)
        return axes

    def picture(self, layer: str | Iterable[str] = ()) -> _display.Picture:
        """The field as it is now, which a notebook shows beside its legend and the counts.

        It has this layer under the animals, or these layers each over the one before. The default
        is the scenario's own look.
        """
        return _display.picture(self._run, _arrays.names("layer", layer))

    def animate(
        self, ticks: Whole = 100, *, every: Whole | None = None, layer: str | Iterable[str] = ()
    ) -> _display.Animation:
        """Run so many ticks as `step` does, and return them as a GIF that plays in a notebook.

        Frames are `every` ticks apart. The default keeps them to about 200. `layer` is as for
        `picture`.
        """
        ticks = whole("ticks", ticks)
        every = max(1, -(-ticks // _USUAL_FRAMES)) if every is None else whole("every", every, 1)
        gif = self._run.record_gif(ticks, every, _arrays.names("layer", layer))
        self._warn()
        return _display.Animation(gif)

    def __copy__(self) -> "Run":
        return self.fork()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_run": self._run.to_json()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _run=_native.Run.from_json(state["_run"]))

    def __repr__(self) -> str:
        return f"<pasture.Run at tick {self.tick}: {self.counts or self.measures}>"

    def _repr_html_(self) -> str:
        return self.picture()._repr_html_()


def _frame(arrays: dict[str, NDArray[Any]]) -> pd.DataFrame:
    # Differences of unsigned numbers would wrap round.
    signed = {key: it.view(np.int64) if it.dtype == np.uint64 else it for key, it in arrays.items()}
    return pd.DataFrame(signed, copy=False)
