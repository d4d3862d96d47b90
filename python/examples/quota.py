"""A rule that no setting can say: a hunting quota that follows the count.

Every ten ticks, hunters take half of the wolves above a target, the weakest first.
"""

import tempfile
from pathlib import Path

import pandas as pd

import pasture

SEASON = 10
TARGET = 40


def hunt(run: pasture.Run) -> None:
    quota = max(0, run.counts["wolves"] - TARGET) // 2
    run.remove(run.animals("wolves").nsmallest(quota, "energy")["id"])


hunted = pasture.Run("wolf-sheep", seed=1)
hunted.step(200)
left_alone = hunted.fork()

left_alone.seek(1000)
while hunted.tick < 1000:
    hunt(hunted)
    hunted.step(SEASON)

runs = {"left alone": left_alone, "hunted": hunted}
means = {name: run.history()[["sheep", "wolves"]][200:].mean() for name, run in runs.items()}
print("The mean numbers from tick 200 on:")
print(pd.DataFrame(means).round())

# The hunts are edits, so a saved run repeats them without this script.
with tempfile.TemporaryDirectory() as folder:
    hunted.save(Path(folder, "hunted.json"))
    again = pasture.Run(Path(folder, "hunted.json"))
again.seek(0)
again.seek(1000)
assert again.counts == hunted.counts
