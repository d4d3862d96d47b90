"""Times pasture beside the yardsticks, bgolly, Mesa and itself, and prints Markdown tables.

Needs a release build, `rustc` and `bgolly` on the path, and the packages in requirements.txt.
"""

import argparse
import csv
import math
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import Any

import tomllib

from timing import Comparison, Measure, clock, execute, less, report, timed

HERE = Path(__file__).resolve().parent
BUNDLED = HERE.parent / "scenarios"
PASTURE = str(HERE.parent / "target" / "release" / "pasture")
YARDSTICKS = str(HERE.parent / "target" / "yardsticks")
QUIET = "--every 1000000000"
# wolf-sheep settles at about this many animals to a cell.
SETTLED_DENSITY = 240 / 51**2

Keys = dict[str, str]


def flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{key}.")
        elif key not in ("description", "about", "questions"):
            yield prefix + key, str(value).lower() if isinstance(value, bool) else str(value)


def keys_of(path: Path) -> Keys:
    return {"size": "80x25", **dict(flattened(tomllib.loads(path.read_text(encoding="utf-8"))))}


def enlarged(name: str, side: int, density: float | None = None) -> Keys:
    """The size and counts of a scenario on a square grid: at its own density, or at another."""
    keys = keys_of(BUNDLED / f"{name}.toml")
    counts = {key: int(value) for key, value in keys.items() if key.endswith(".count")}
    cells = math.prod(map(int, keys["size"].split("x")))
    scale = side**2 * (density / sum(counts.values()) if density else 1 / cells)
    scaled = {key.removeprefix("species."): str(round(n * scale)) for key, n in counts.items()}
    return {"size": f"{side}x{side}", **scaled}


def as_options(keys: Keys) -> str:
    return " ".join(f"--size {v}" if k == "size" else f"--set {k}={v}" for k, v in keys.items())


def as_arguments(keys: Keys) -> list[str]:
    return [f"{key}={value}" for key, value in keys.items()]


def run(start: str | Path, options: str, threads: int = 1, program: str = PASTURE) -> list[str]:
    return [program, "run", str(start), "--seed", "1", "--threads", str(threads), *options.split()]


def stepping(start: str | Path, options: str, ticks: int, threads: int = 1) -> Measure:
    """The time of a tick, start-up left out."""
    whole, none = (timed(run(start, f"{options} --ticks {n} {QUIET}", threads)) for n in (ticks, 0))
    return less(whole, none, ticks)


def per_animal_step(name: str, keys: Keys, ticks: int, threads: int = 1) -> Measure:
    """An animal step is one animal that is alive at the start of a tick. Start-up is left out."""

    def measure() -> float:
        seconds, table = clock(run(name, f"{as_options(keys)} --ticks {ticks}", threads))
        start_up, _ = clock(run(name, f"{as_options(keys)} --ticks 0", threads))
        header, *rows = csv.reader(table.splitlines())
        species = slice(2, header.index("zombies"))
        return (seconds - start_up) / sum(int(n) for row in rows[:-1] for n in row[species])

    return measure


def sweep(scenario: Path, runs: int, folder: Path, options: str = "") -> Measure:
    """The time of a run, with start-up and the writing of the tables shared among them."""
    options += f" --runs {runs} --seed 1 --threads 1"
    command = [PASTURE, "sweep", str(scenario), *options.split()]
    outs = (folder / f"{scenario.stem}-{runs}-{number}" for number in count())
    return lambda: clock([*command, "--out", str(next(outs))])[0] / runs


def self_timed(command: list[str], shared_by: int | None) -> Measure:
    """The seconds that a peer reports, shared by so many or else by its animal steps."""

    def measure() -> float:
        figures = dict(pair.split("=") for pair in execute(command).stdout.split())
        return float(figures["seconds"]) / (shared_by or int(figures["steps"]))

    return measure


def yardstick(model: str, keys: Keys, shared_by: int | None = None) -> Measure:
    return self_timed([YARDSTICKS, model, *as_arguments(keys)], shared_by)


def bgolly(world: Path, ticks: int) -> Measure:
    return timed(["bgolly", "-q", "-q", "-m", str(ticks), str(world)])


def classic_in_mesa(keys: Keys) -> Measure:
    command = [sys.executable, str(HERE / "mesa_peer.py"), *as_arguments(keys), "ticks=200"]
    return lambda: float(execute(command).stderr.split()[-3]) * 1e-9


def animals(folder: Path) -> Iterator[Comparison]:
    for name, runs in [("benchmark-large", 100), ("benchmark-small", 2000)]:
        path = HERE / f"{name}.toml"
        work, ours = f"`{name}`, a run in a sweep of {runs:,}", sweep(path, runs, folder)
        theirs = yardstick("wolf-sheep", {**keys_of(path), "runs": str(runs)}, runs)
        yield Comparison(work, ours, "Its yardstick", theirs)
        mesa = self_timed([sys.executable, str(HERE / "mesa_wolf_sheep.py"), str(path)], 1)
        yield Comparison(work, ours, "Mesa", mesa)
    for name in ["classic", "meadow"]:
        keys = keys_of(BUNDLED / f"{name}.toml")
        for changes, ticks in [({}, 30_000), (enlarged(name, 1024), 100)]:
            work = f"`{name}` on {(keys | changes)['size'].replace('x', '×')}, an animal step"
            ours = per_animal_step(name, changes, ticks)
            theirs = yardstick("classic", keys | changes | {"ticks": str(ticks)})
            yield Comparison(work, ours, "Its yardstick", theirs)
            if not changes:
                yield Comparison(work, ours, "Mesa", classic_in_mesa(keys))
    chase, plain = (per_animal_step(it, enlarged(it, 1024), 100) for it in ["chase", "wolf-sheep"])
    yield Comparison("`chase` on 1024×1024, an animal step", chase, "`wolf-sheep` there", plain)


def life(folder: Path) -> Iterator[Comparison]:
    soup, world = "--size 4096x4096 --set grass.density=0.5", folder / "soup.rle"
    execute([*run("soup", f"{soup} --ticks 0"), "--save", str(world)])
    work, short = "A random 4096×4096 torus, a tick of the first", stepping("soup", soup, 1000)
    theirs = yardstick("life", {"ticks": "5000"}, 5000)
    yield Comparison(f"{work} 5,000", stepping("soup", soup, 5000), "Its yardstick", theirs)
    theirs = less(bgolly(world, 100), bgolly(world, 0), 100)
    yield Comparison(f"{work} 1,000", short, "`bgolly`, the first 100", theirs)
    blob = stepping("soup", f"{soup} --rules blob", 1000)
    yield Comparison("The same under `blob`, B357/S135", blob, "Under B3/S23", short)
    ours = timed(run(world, "--ticks 0"))
    yield Comparison("Reading that torus as RLE", ours, "`bgolly`", bgolly(world, 0))

    ours = timed(run("acorn", f"--size 4096x4096 --ticks 5206 {QUIET}"))
    theirs = bgolly(HERE.parent / "worlds" / "acorn.rle", 5206)
    yield Comparison("An acorn on 4096×4096, 5,206 ticks", ours, "`bgolly`, open plane", theirs)


def scale(_: Path) -> Iterator[Comparison]:
    large, small = (stepping("acorn", f"--size {n}x{n}", 5206) for n in (16384, 4096))
    yield Comparison("An acorn on 16384×16384, a tick", large, "On 4096×4096", small)
    large, small = (stepping(HERE / "grazers.toml", f"--size {n}x{n}", 50_000) for n in (8192, 512))
    yield Comparison("100 grazers on 8192×8192, a tick", large, "On 512×512", small)
    two, one = (stepping("soup", "--size 8192x8192", 500, threads) for threads in (2, 1))
    yield Comparison("Random Life on 8192×8192, a tick on two threads", two, "On one", one)

    def crowd(animals: int, threads: int) -> Measure:
        keys = enlarged("wolf-sheep", round(math.sqrt(animals / SETTLED_DENSITY)), SETTLED_DENSITY)
        return per_animal_step("wolf-sheep", keys, 40, threads)

    work = "`wolf-sheep` with ten million animals, an animal step"
    yield Comparison(work, crowd(10**7, 1), "With a million", crowd(10**6, 1))
    yield Comparison("The same on two threads", crowd(10**7, 2), "On one", crowd(10**7, 1))


def formulas(folder: Path) -> Iterator[Comparison]:
    layer = HERE / "benchmark-layer.toml"
    one, theirs = stepping(layer, "", 500), yardstick("layer", {"ticks": "500"}, 500)
    yield Comparison("`benchmark-layer`, a tick", one, "Its yardstick", theirs)
    yield Comparison("The same on two threads", stepping(layer, "", 500, 2), "On one", one)
    summing = "--set v.diffuse=0 --set v.next=around(v,{})/2000+1"
    far, near = (stepping(layer, summing.format(reach), 100) for reach in (16, 1))
    yield Comparison("`around(v, 16)` there, a tick", far, "`around(v, 1)`", near)

    ours = sweep(BUNDLED / "sugarscape.toml", 100, folder, "--ticks 200")
    theirs = yardstick("sugarscape", {"runs": "100", "ticks": "200"}, 100)
    yield Comparison("`sugarscape`, a run in a sweep of 100", ours, "Its yardstick", theirs)
    ours = sweep(BUNDLED / "viability.toml", 1000, folder)
    mesa = self_timed([sys.executable, str(HERE / "mesa_viability.py"), "100"], 100)
    yield Comparison("`viability`, a run in a sweep of 1,000", ours, "Mesa", mesa)

    keys, plain = keys_of(BUNDLED / "wolf-sheep.toml"), enlarged("wolf-sheep", 1024)
    rates = {key: it for key, it in keys.items() if re.search(r"\.(cost|eats|birth_chance)", key)}
    varied = {key.removeprefix("species."): f"{it}+energy*1e-9" for key, it in rates.items()}
    ours, theirs = (per_animal_step("wolf-sheep", it, 100) for it in (plain | varied, plain))
    work = "`wolf-sheep` on 1024×1024 with its rates as formulas, an animal step"
    yield Comparison(work, ours, "With numbers", theirs)

    for name in ["migration", "ants", "boldness"]:
        area = math.prod(map(int, keys_of(BUNDLED / f"{name}.toml")["size"].split("x")))
        larger = as_options(enlarged(name, round(math.sqrt(10 * area))))
        ours, usual = stepping(name, larger, 200), stepping(name, "", 200)
        yield Comparison(f"`{name}` at ten times the area, a tick", ours, "As bundled", usual)


def release(program: str) -> Iterator[Comparison]:
    for work, start, options in [
        ("`classic` on 80×25", "classic", "--ticks 30000"),
        ("`meadow` on 80×25", "meadow", "--ticks 30000"),
        ("Life on 80×25", "soup", "--ticks 500000"),
        (
            "`classic` on 1024×1024",
            "classic",
            f"{as_options(enlarged('classic', 1024))} --ticks 99",
        ),
        ("`meadow` on 1024×1024", "meadow", f"{as_options(enlarged('meadow', 1024))} --ticks 99"),
        ("Life on 4096×4096", "soup", "--size 4096x4096 --ticks 1000"),
    ]:
        ours, theirs = (timed(run(start, f"{options} {QUIET}", 1, it)) for it in (PASTURE, program))
        yield Comparison(work, ours, "The other build", theirs)


def main() -> None:
    groups: dict[str, Callable[[Path], Iterator[Comparison]]]
    groups = {"animals": animals, "life": life, "scale": scale, "formulas": formulas}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=groups, help="print just this table")
    parser.add_argument("--beside", metavar="PASTURE", help="compare with another build instead")
    parser.add_argument("--rounds", type=int, default=3, help="the least for each row")
    arguments = parser.parse_args()
    if arguments.beside:
        groups = {"release": lambda _: release(arguments.beside)}
    elif arguments.only:
        groups = {arguments.only: groups[arguments.only]}

    flags = ["--edition=2024", "-O", "-Ctarget-cpu=native", "-Ccodegen-units=1"]
    execute(["rustc", *flags, str(HERE / "yardsticks" / "main.rs"), "-o", YARDSTICKS])
    with tempfile.TemporaryDirectory() as folder:
        for group in groups.values():
            print("\n| Work | Time | Beside | Its time | Ratio |\n|---|---|---|---|---|")
            for comparison in group(Path(folder)):
                report(comparison, arguments.rounds)


if __name__ == "__main__":
    main()
