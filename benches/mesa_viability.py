"""The bundled `viability`, simulated with Mesa.

Usage: mesa_viability.py RUNS

Prints the seconds that the runs took, starting Python aside, and how many are left on average.
"""

from __future__ import annotations

import math
import sys
import time

from mesa import Model
from mesa.discrete_space import Cell, CellAgent, OrthogonalMooreGrid


class Lynx(CellAgent):
    def __init__(self, model: Viability, cell: Cell, age: int) -> None:
        super().__init__(model)
        self.cell = cell
        self.age = age
        self.is_female = self.random.random() < 0.5

    def roam_and_age(self) -> None:
        for _ in range(3):
            self.cell = self.cell.neighborhood.select_random_cell()
        self.age += 1
        odds = (0.2 if self.age == 1 else 1.6) + self.model.weather
        if self.age >= 14 or self.random.random() >= self.model.mercy / (1 + math.exp(-odds)):
            self.remove()

    def breed(self, chance: float) -> None:
        if not self.is_female or self.age < 2 or self.random.random() >= chance:
            return
        near = self.cell.get_neighborhood(radius=5, include_center=True).agents
        if any(not other.is_female and other.age >= 2 for other in near):
            for _ in range(1 + self.model.rng.poisson(0.9)):
                Lynx(self.model, self.cell, 0)


class Viability(Model):
    def __init__(self, seed: int) -> None:
        super().__init__(seed=seed)
        grid = OrthogonalMooreGrid((20, 20), torus=True, random=self.random)
        for _ in range(24):
            Lynx(self, grid.all_cells.select_random_cell(), self.random.randrange(14))

    def step(self) -> None:
        self.weather = self.random.gauss(0, 0.5)
        self.mercy = 0.4 if self.random.random() < 0.03 else 1
        self.agents.do("roam_and_age")
        self.agents.do("breed", 1 - 0.6 * len(self.agents) / 60)


def main() -> None:
    runs, left, began = int(sys.argv[1]), 0, time.perf_counter()
    for seed in range(runs):
        model = Viability(seed)
        for _ in range(100):
            model.step()
        left += len(model.agents)
    print(f"seconds={time.perf_counter() - began} lynxes={left / runs}")


if __name__ == "__main__":
    main()
