import subprocess
import sys
from pathlib import Path

import pytest

import pasture


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "Agg")


@pytest.fixture
def command():
    """Runs the installed `pasture` command."""

    def run(words, status=0):
        program = Path(sys.executable).with_name("pasture")
        done = subprocess.run(
            [program, *words.split()],
            capture_output=True,
            check=False,
            text=True,
            stdin=subprocess.DEVNULL,
            timeout=60,
        )
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture
def run():
    run = pasture.Run("wolf-sheep", seed=1)
    run.step(20)
    return run
