"""Which settings decide how many wolves there are? A Sobol analysis of `wolf-sheep`.

pip install SALib && python sobol.py [SAMPLES]
"""

import sys

import pandas as pd
from SALib.analyze import sobol as analysis
from SALib.sample import sobol as sampling

import pasture

BOUNDS = {
    "sheep.eats.grass": (3, 6),
    "sheep.birth_chance": (0.02, 0.08),
    "wolves.eats.sheep": (15, 30),
    "wolves.birth_chance": (0.02, 0.08),
}
# Enough for a first look. Double it until the confidence intervals are narrow enough.
SAMPLES = int(sys.argv[1]) if len(sys.argv) > 1 else 64
RUNS = 2

problem = {"num_vars": len(BOUNDS), "names": list(BOUNDS), "bounds": list(BOUNDS.values())}
samples = sampling.sample(problem, SAMPLES, calc_second_order=False, seed=1)
design = pd.DataFrame(samples, columns=list(BOUNDS))

runs = pasture.sweep("wolf-sheep", design=design, runs=RUNS, ticks=400, measure_from=200)

# The rows are in the order of the design, with the runs of each combination together.
wolves = runs["mean_wolves"].to_numpy().reshape(-1, RUNS).mean(axis=1)
indices = analysis.analyze(problem, wolves, calc_second_order=False, seed=1)
print("The share of the variance in the number of wolves, alone (S1) and in all (ST):")
print(pd.DataFrame(dict(indices), index=list(BOUNDS)).round(2))
