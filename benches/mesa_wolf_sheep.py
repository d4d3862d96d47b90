"""Sheep and wolves with energy between walls, simulated with Mesa.

Usage: mesa_wolf_sheep.py benchmark-large.toml

Prints the seconds that one run took, starting Python aside, and what is left.
"""

from __future__ import annotations

import sys
import time
from pathlib import Path
from typing import Any

import tomllib
from mesa import Model
from mesa.discrete_space import Cell, CellAgent, OrthogonalMooreGrid


class Animal(CellAgent):
    """Steps, eats, pays for its tick, and then dies or may split in two."""

    name: str

    def __init__(self, model: WolfSheep, cell: Cell, energy: float) -> None:
        super().__init__(model)
        self.cell = cell
        self.energy = energy
        self.settings = model.scenario["species"][self.name]

    def step(self) -> None:
        self.cell = self.cell.neighborhood.select_random_cell()
        self.energy += self.feed() - self.settings["cost"]
        if self.energy < 0:
            self.remove()
        elif self.random.random() < self.settings["birth_chance"]:
            self.energy /= 2
            type(self)(self.model, self.cell, self.energy)

    def feed(self) -> float:
        """The energy that it gains on its cell."""
        raise NotImplementedError


class Sheep(Animal):
    name = "sheep"

    def feed(self) -> float:
        if self.model.green_from[self.cell] > self.model.steps:
            return 0
        self.model.green_from[self.cell] = self.model.steps + self.model.delay
        return self.settings["eats"]["grass"]


class Wolf(Animal):
    name = "wolves"

    def feed(self) -> float:
        prey = [animal for animal in self.cell.agents if isinstance(animal, Sheep)]
        if not prey:
            return 0
        self.random.choice(prey).remove()
        return self.settings["eats"]["sheep"]


class WolfSheep(Model):
    """Grass is kept as the tick at which each cell has it again, which is quicker than agents."""

    def __init__(self, scenario: dict[str, Any]) -> None:
        super().__init__(seed=1)
        self.scenario = scenario
        self.delay = scenario["grass"]["regrow_after"]
        size = tuple(int(side) for side in scenario["size"].split("x"))
        cells = OrthogonalMooreGrid(size, torus=False, random=self.random).all_cells
        self.green_from = {cell: self.first_wait() for cell in cells}
        for species in (Sheep, Wolf):
            settings = scenario["species"][species.name]
            low, high = map(float, settings["energy"].split(".."))
            for _ in range(settings["count"]):
                species(self, cells.select_random_cell(), self.random.uniform(low, high))

    def first_wait(self) -> int:
        has_grass = self.random.random() < self.scenario["grass"]["density"]
        return 0 if has_grass else self.random.randint(1, self.delay)

    def step(self) -> None:
        for species in (Sheep, Wolf):
            self.agents_by_type[species].shuffle_do("step")


def main(path: Path) -> None:
    scenario = tomllib.loads(path.read_text(encoding="utf-8"))
    began = time.perf_counter()
    model = WolfSheep(scenario)
    for _ in range(scenario["ticks"]):
        model.step()
    sheep, wolves = (len(model.agents_by_type[species]) for species in (Sheep, Wolf))
    print(f"seconds={time.perf_counter() - began} sheep={sheep} wolves={wolves}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
