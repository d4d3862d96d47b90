"""Times pasture beside bgolly, Mesa and itself, and prints the ratios as a Markdown table.

Usage: compare.py [ROUNDS]

Needs a release build, `bgolly` on the path and the packages in requirements.txt. The two sides of
a comparison take turns, for ROUNDS rounds (3 by default) or 15 seconds, whichever is longer, and
the round with the median ratio is reported.
"""

import csv
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
PASTURE = str(HERE.parent / "target" / "release" / "pasture")
LEAST_SECONDS = 15
QUIET = "--every 1000000000"
MEADOW = (
    "grass.rule=B3/S12345 sheep.fed_parents=true wolves.birth_chance=0.5 wolves.starve_after=14"
)

Measure = Callable[[], float]
Comparison = tuple[str, Measure, str, Measure]


def execute(command: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=True
    )


def timed(command: list[str]) -> Measure:
    """The wall time of the whole process."""

    def measure() -> float:
        began = time.perf_counter()
        execute(command)
        return time.perf_counter() - began

    return measure


def pasture(start: str | Path, options: str, threads: int = 1) -> list[str]:
    return [PASTURE, "run", str(start), "--seed", "1", "--threads", str(threads), *options.split()]


def bgolly(world: Path, ticks: int) -> Measure:
    return timed(["bgolly", "-q", "-q", "-m", str(ticks), str(world)])


def random_world(folder: Path, size: str) -> Path:
    path = folder / f"{size}.rle"
    options = f"--size {size} --set grass.density=0.5 --ticks 0"
    execute([*pasture("soup", options), "--save", str(path)])
    return path


def stocked(side: int) -> str:
    """Options for a square grid with the usual density of animals."""
    sheep, wolves = side * side // 10, side * side // 100
    return f"--size {side}x{side} --set sheep.count={sheep} --set wolves.count={wolves}"


def per_animal_step(scenario: str, options: str) -> Measure:
    """An animal step is one sheep or wolf that is alive at the start of a tick."""
    rows = list(csv.DictReader(execute(pasture(scenario, options)).stdout.splitlines()))
    steps = sum(int(row["sheep"]) + int(row["wolves"]) for row in rows[:-1])
    whole = timed(pasture(scenario, f"{options} {QUIET}"))
    return lambda: whole() / steps


def mesa_per_animal_step(settings: str) -> Measure:
    """The peer times its own stepping, so starting Python is not held against it."""
    arguments = f"sheep.count=200 wolves.count=20 ticks=500 {settings}".split()
    command = [sys.executable, str(HERE / "mesa_peer.py"), *arguments]
    return lambda: float(execute(command).stderr.split()[-3]) * 1e-9


def life(folder: Path) -> Iterator[Comparison]:
    large, small = random_world(folder, "4096x4096"), random_world(folder, "80x25")
    plain = timed(pasture(large, QUIET))
    few_rows = timed(pasture(small, f"--ticks 300000 {QUIET}"))
    yield "Life, 4096×4096, 1,000 ticks", plain, "`bgolly`", bgolly(large, 1000)
    yield "Life, 80×25, 300,000 ticks", few_rows, "`bgolly`", bgolly(small, 300_000)
    yield "Reading that RLE", timed(pasture(large, "--ticks 0")), "`bgolly`", bgolly(large, 0)
    for name, command in [
        ("`blob`", pasture(large, f"--rules blob {QUIET}")),
        ("`labyrinth`", pasture(large, f"--rules labyrinth {QUIET}")),
        ("Walls", pasture(large, f"--edges wall {QUIET}")),
        ("4093×4099", pasture(random_world(folder, "4093x4099"), QUIET)),
    ]:
        yield name, timed(command), "Life on the 4096×4096 torus", plain
    every_row = timed(pasture(small, "--ticks 300000"))
    yield "Life, 80×25, a row every tick", every_row, "two rows in all", few_rows


def animals() -> Iterator[Comparison]:
    for name, settings in [("classic", ""), ("meadow", MEADOW)]:
        ours = per_animal_step(name, "--ticks 20000")
        yield f"`{name}`, 80×25, an animal step", ours, "Mesa", mesa_per_animal_step(settings)
    for name in ["classic", "meadow"]:
        large, small = (per_animal_step(name, f"{stocked(n)} --ticks 100") for n in (3240, 1024))
        yield f"`{name}`, 3240×3240, an animal step", large, "1024×1024", small


def threads() -> Iterator[Comparison]:
    for name, start, options in [
        ("Life, 8192×8192, 1,000 ticks", "soup", "--size 8192x8192"),
        ("`classic`, 2048×2048, 300 ticks", "classic", f"{stocked(2048)} --ticks 300"),
    ]:
        two, one = (timed(pasture(start, f"{options} {QUIET}", n)) for n in (2, 1))
        yield f"{name}, two threads", two, "one thread", one


def written(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds > 1e-3 else f"{seconds * 1e9:,.1f} ns"


def report(comparison: Comparison, rounds: int) -> None:
    work, ours, peer, theirs = comparison
    pairs: list[tuple[float, float]] = []
    deadline = time.monotonic() + LEAST_SECONDS
    while len(pairs) < rounds or time.monotonic() < deadline:
        pairs.append((ours(), theirs()))
    mine, other = sorted(pairs, key=lambda pair: pair[0] / pair[1])[len(pairs) // 2]
    ratio = f"{other / mine:.3g}× as fast" if mine < other else f"{mine / other:.3g}× the time"
    print(f"| {work} | {written(mine)} | {peer} | {written(other)} | {ratio} |", flush=True)


def main(rounds: int) -> None:
    print("| Work | Time | Beside | Its time | Ratio |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for comparisons in (life(Path(folder)), animals(), threads()):
            for comparison in comparisons:
                report(comparison, rounds)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 3)
