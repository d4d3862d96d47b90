"""Times the Python package against the command line.

    cargo build --release && pip install . && python benches/binding.py target/release/pasture

Each figure is the best of several tries.
"""

import argparse
import subprocess
import time
from collections.abc import Callable

import pasture

TRIES = 7
CALLS = 100_000
CROWD = {"sheep.count": 90_000, "wolves.count": 45_000}


def best(work: Callable[[pasture.Run], object], begin: Callable[[], pasture.Run]) -> float:
    times = []
    for _ in range(TRIES):
        run = begin()
        began = time.perf_counter()
        work(run)
        times.append(time.perf_counter() - began)
    return min(times)


def command_time(command: list[str], ticks: int) -> float:
    times = []
    for _ in range(TRIES):
        began = time.perf_counter()
        words = [*command, "--ticks", str(ticks), "--every", "1000"]
        subprocess.run(words, check=True, capture_output=True, stdin=subprocess.DEVNULL)
        times.append(time.perf_counter() - began)
    return min(times)


def compare_steps(binary: str, size: str, settings: dict[str, int]) -> None:
    """The command's time is less that of starting it and running no ticks."""
    command = [binary, "run", "wolf-sheep", "--seed", "1", "--size", size]
    command += [f"--set={key}={value}" for key, value in settings.items()]
    theirs = command_time(command, 1000) - command_time(command, 0)
    ours = best(
        lambda run: run.step(1000),
        lambda: pasture.Run("wolf-sheep", seed=1, size=size, settings=settings),
    )
    print(
        f"step(1000), wolf-sheep at {size}: {ours * 1e3:.1f} ms, and the command line"
        f" {theirs * 1e3:.1f} ms ({ours / theirs - 1:+.0%})"
    )


def step_singly(run: pasture.Run) -> None:
    for _ in range(CALLS):
        run.step(1)


def time_calls() -> None:
    def begin() -> pasture.Run:
        return pasture.Run("blank", size=(8, 8), seed=1)

    added = best(step_singly, begin) - best(lambda run: run.step(CALLS), begin)
    print(f"step(1) adds {added / CALLS * 1e6:.2f} µs")


def time_animals() -> None:
    """After some ticks, since births and deaths take the animals out of the order of their ids."""
    settings = {"sheep.count": 900_000, "wolves.count": 100_000}
    run = pasture.Run("wolf-sheep", seed=1, size=(4000, 4000), settings=settings)
    run.step(30)
    ids = run.animals()["id"]
    run.remove(ids.sample(max(0, len(ids) - 1_000_000), random_state=1))
    run.add("sheep", max(0, 1_000_000 - len(ids)))
    taken = best(pasture.Run.animals, lambda: run)
    print(f"animals() of {len(run.animals()):,}: {taken * 1e3:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="the pasture program, built with the package's profile")
    parser.add_argument("--large", action="store_true", help="also step a world that uses threads")
    args = parser.parse_args()
    compare_steps(args.binary, "51x51", {})
    compare_steps(args.binary, "200x200", {"sheep.count": 1600, "wolves.count": 800})
    if args.large:
        compare_steps(args.binary, "1500x1500", CROWD)
    time_calls()
    time_animals()


if __name__ == "__main__":
    main()
