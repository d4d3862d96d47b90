"""What a notebook shows."""

import base64
import html
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import pandas as pd

from . import _native

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True)
class Animation:
    """Some ticks of a run, which play in a notebook."""

    gif: bytes = field(repr=False)
    """The contents of a GIF file."""

    def _repr_html_(self) -> str:
        return _image("gif", self.gif, "The field, tick after tick")


def _image(kind: str, contents: bytes, description: str) -> str:
    source = f"data:image/{kind};base64,{base64.b64encode(contents).decode()}"
    style = "max-width:min(100%,640px);max-height:480px"
    return f'<img alt="{description}" style="{style}" src="{source}">'


def page(run: _native.Run) -> str:
    """The field beside the counts."""
    swatches = {
        name: f'<span style="color:{colour};background:#262626;padding:0 .3em">&#9679;</span> '
        for name, colour, _ in run.legend()
    }
    rows = "".join(
        f'<tr><th style="text-align:left">{swatches.get(name, "")}{html.escape(name)}</th>'
        f"<td>{count:,}</td></tr>"
        for name, count in run.census()
        if name != "zombies" or count > 0
    )
    return (
        '<div style="display:flex;flex-wrap:wrap;gap:1em;align-items:flex-start">'
        f"{_image('png', run.to_png(), 'The field')}"
        f"<table><caption>Tick {run.tick():,}</caption>{rows}</table></div>"
    )


def new_axes() -> "Axes":
    try:
        from matplotlib import pyplot
    except ImportError as missing:
        raise ImportError("plot() needs matplotlib: pip install matplotlib") from missing
    return pyplot.subplots()[1]


def plot(axes: "Axes", run: _native.Run, history: pd.DataFrame, columns: list[str] | None) -> None:
    colours = {name: colour for name, _, colour in run.legend()}
    for column in [it for it in colours if history[it].any()] if columns is None else columns:
        axes.plot(history["tick"], history[column], label=column, color=colours.get(column))
    axes.set_xlabel("tick")
    axes.set_ylim(bottom=0)
    if axes.lines:
        axes.legend()
