import base64
import re
import sys
from pathlib import Path

import pytest

import pasture


def image_in(html):
    return base64.b64decode(re.search('base64,([^"]*)"', html)[1])


def test_a_run_shows_its_field_and_counts(run):
    html = run._repr_html_()
    assert image_in(html).startswith(b"\x89PNG")
    assert f"wolves</th><td>{run.counts['wolves']}</td>" in html
    assert "tick 20" in repr(run)


def test_plot_draws_the_history(run):
    axes = run.plot()
    assert [line.get_label() for line in axes.lines] == ["grass", "sheep", "wolves"]
    assert list(axes.lines[2].get_ydata()) == list(run.history().wolves)
    assert run.plot("sheep", ax=axes) is axes and len(axes.lines) == 4
    with pytest.raises(ValueError, match="one of tick, grass"):
        run.plot(["goats"])


def test_only_plot_needs_matplotlib(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert run._repr_html_() and run.animate(1).gif
    with pytest.raises(ImportError, match="pip install matplotlib"):
        run.plot()


def test_animate_plays_the_gif_of_the_command_line(command):
    command("run wolf-sheep --seed 1 --ticks 6 --every 2 --gif run.gif")
    run = pasture.Run("wolf-sheep", seed=1)
    assert image_in(run.animate(6, every=2)._repr_html_()) == Path("run.gif").read_bytes()
    assert run.tick == 6
