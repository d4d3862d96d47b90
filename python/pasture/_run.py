"""One run."""

import warnings
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _display, _native, _values
from ._values import File, Size, Start, Whole, name, whole

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_USUAL_FRAMES = 200


class Run:
    """A simulation that can be stepped, read, edited, rewound, forked and saved.

    It is the run that `pasture run` makes with the same options. Every change is an edit, which
    rewinding and saved runs repeat. An edit that is refused changes nothing, and one that is made
    after a rewind takes the place of all later ones. Use a run from one thread at a time.

    Args:
        start: A bundled name; the path of a scenario, a world or a saved run; or a scenario, as a
            dict or as TOML of several lines. The default is `meadow`.
        seed: The default is the scenario's, or else a new one.
        settings: Values by their keys, as in `{"wolves.count": 40}`.
        size: The grid, as `(width, height)` or `"80x25"`.
        edges: `"wrap"` or `"wall"`.
        world: The grass, as a file or a bundled name.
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
        size: Size | None = None,
        edges: str | None = None,
        world: File | None = None,
        rules: File | None = None,
        agents: File | None = None,
    ) -> None:
        options = _values.start_options(
            start, seed, settings, size, edges, world=world, rules=rules, agents=agents
        )
        self._run = _native.Run.open(options)
        self._warn()

    def _warn(self) -> None:
        for note in self._run.take_warnings():
            warnings.warn(note, stacklevel=3)

    def step(self, ticks: Whole = 1) -> None:
        """Run so many ticks. Ctrl-C stops it between two of them."""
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
        return twin

    def save(self, path: File) -> None:
        """Write the whole run as `.json`, or its grass as `.rle`, `.cells` or `.txt`."""
        self._run.save(_values.path("path", path))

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
    def counts(self) -> dict[str, int]:
        """How many there are now of the grass, each species, zombies and what zones count."""
        return dict(self._run.census())

    @property
    def grass(self) -> NDArray[np.bool_]:
        """Where there is grass, as `[y, x]`.

        The array is a read-only copy. To change the grass, assign a whole array. Cells that are
        closed to grass or hold a zombie stay without.
        """
        grass = self._run.grass().reshape(self.size[::-1])
        grass.flags.writeable = False
        return grass

    @grass.setter
    def grass(self, cells: ArrayLike) -> None:
        xs, ys = _arrays.true_cells(cells, self.size)
        self._run.set_grass((xs, ys))

    def setting(self, key: str) -> str:
        """A setting's present value, written as for `--set`."""
        return self._run.setting(name("key", key))

    def event_count(self, event: str) -> int:
        """How often something has happened since tick 0, such as `"sheep_eaten"`.

        The names are the columns of `pasture run --events`. What edits did is not counted.
        """
        return self._run.event_count(name("event", event))

    def history(self) -> pd.DataFrame:
        """The columns of `pasture run` for every tick from 0 to now, each after its edits.

        This goes through the run again, so call it at the end rather than at every tick.
        """
        return _frame(self._run.history())

    def animals(self, species: str | None = None) -> pd.DataFrame:
        """The animals of one species or of all, by id, in the columns of `pasture run --trace`."""
        table = _frame(self._run.animals(None if species is None else name("species", species)))
        places = table["species"].to_numpy(np.int8)
        table["species"] = pd.Categorical.from_codes(places, pd.Index(self.species))
        return table

    def set(self, key: str, value: object) -> None:
        """Give a setting a value from now on, as in `run.set("sheep.cost", 2)`."""
        self._run.set(name("key", key), _values.text(value))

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
        species, first = name("species", species), self._run.next_id()
        if x is None and y is None:
            self._run.scatter(species, 1 if count is None else whole("count", count))
        elif x is None or y is None:
            raise ValueError("give both x and y, or neither")
        else:
            usual = np.size(x if np.ndim(x) > 0 else y)
            length = usual if count is None else _arrays.within_limit(whole("count", count))
            cells = _arrays.wholes("x", x, length), _arrays.wholes("y", y, length)
            self._run.place(species, cells)
        return np.arange(first, self._run.next_id(), dtype=np.int64)

    def remove(self, ids: ArrayLike) -> None:
        """Remove the animals with these ids."""
        self._run.remove(_arrays.ids(ids))

    def update(
        self,
        ids: ArrayLike,
        *,
        energy: ArrayLike | None = None,
        x: ArrayLike | None = None,
        y: ArrayLike | None = None,
        species: str | Iterable[str] | None = None,
        speed: ArrayLike | None = None,
        vision: ArrayLike | None = None,
        birth_chance: ArrayLike | None = None,
        breed_energy: ArrayLike | None = None,
    ) -> None:
        """Change the animals with these ids. All that is not given stays.

        Each argument is one value for all, or one for each id in the order of the ids. The last
        four are traits, which an animal has of its own only if its species evolves them.
        """
        known = _arrays.ids(ids)
        given = {
            "energy": energy,
            "speed": speed,
            "vision": vision,
            "birth_chance": birth_chance,
            "breed_energy": breed_energy,
        }
        self._run.update(
            known,
            None if species is None else _arrays.names("species", species, len(known)),
            None if x is None and y is None else (self._at("x", x, known), self._at("y", y, known)),
            {k: _arrays.reals(k, it, len(known)) for k, it in given.items() if it is not None},
        )

    def _at(self, axis: str, values: object, ids: NDArray[np.uint64]) -> NDArray[np.int64]:
        if values is None:
            # The update itself refuses an id that is not found here.
            present = self.animals().set_index("id")[axis]
            values = present.reindex(ids.view(np.int64), fill_value=0)
        return _arrays.wholes(axis, values, len(ids))

    def plot(
        self, columns: str | Iterable[str] | None = None, *, ax: "Axes | None" = None
    ) -> "Axes":
        """Draw columns of `history()` over time, on `ax` or on new axes. Needs matplotlib.

        The default is every population that has been there.
        """
        history = self.history()
        names = None if columns is None else _arrays.names("columns", columns)
        for unknown in (it for it in names or [] if it not in history):
            raise _values.refusal("a column", f"one of {', '.join(history.columns)}", unknown)
        axes = _display.new_axes() if ax is None else ax
        _display.plot(axes, self._run, history, names)
        return axes

    def animate(self, ticks: Whole = 100, *, every: Whole | None = None) -> _display.Animation:
        """Run so many ticks as `step` does, and return them as a GIF that plays in a notebook.

        Frames are `every` ticks apart. The default keeps them to about 200.
        """
        ticks = whole("ticks", ticks)
        every = max(1, -(-ticks // _USUAL_FRAMES)) if every is None else whole("every", every, 1)
        gif = self._run.record_gif(ticks, every)
        self._warn()
        return _display.Animation(gif)

    def __copy__(self) -> "Run":
        return self.fork()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_run": self._run.to_json()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _run=_native.Run.from_json(state["_run"]))

    def __repr__(self) -> str:
        return f"<pasture.Run at tick {self.tick}: {self.counts}>"

    def _repr_html_(self) -> str:
        return _display.page(self._run)


def _frame(arrays: dict[str, NDArray[Any]]) -> pd.DataFrame:
    # Differences of unsigned numbers would wrap round.
    signed = {key: it.view(np.int64) if it.dtype == np.uint64 else it for key, it in arrays.items()}
    return pd.DataFrame(signed, copy=False)
