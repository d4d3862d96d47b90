"""What a notebook shows."""

import base64
import html
import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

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


@dataclass(frozen=True)
class Picture:
    """The field at one tick, which a notebook shows."""

    png: bytes = field(repr=False)
    """The contents of a PNG file."""
    _beside: str = field(repr=False)

    def _repr_html_(self) -> str:
        style = "display:flex;flex-wrap:wrap;gap:1em;align-items:flex-start"
        return f'<div style="{style}">{_image("png", self.png, "The field")}{self._beside}</div>'


def _image(kind: str, contents: bytes, description: str) -> str:
    source = f"data:image/{kind};base64,{base64.b64encode(contents).decode()}"
    style = "max-width:min(100%,640px);max-height:480px"
    return f'<img alt="{description}" style="{style}" src="{source}">'


def picture(run: _native.Run, layers: list[str]) -> Picture:
    png, scales = run.picture(layers)
    swatches = {name: _swatch(colour) for name, colour, _ in run.legend()}
    rows = [
        *(
            _row(swatches.get(name, "") + html.escape(name), f"{count:,}")
            for name, count in run.census()
            if name != "zombies" or count > 0
        ),
        *(_row(html.escape(name), _number(value)) for name, value in run.measures()),
        *map(_legend, scales),
    ]
    return Picture(png, f"<table><caption>Tick {run.tick():,}</caption>{''.join(rows)}</table>")


def _row(heading: str, value: str) -> str:
    return f'<tr><th style="text-align:left">{heading}</th><td>{value}</td></tr>'


def _swatch(colour: str) -> str:
    return f'<span style="color:{colour};background:#262626;padding:0 .3em">&#9679;</span> '


def _number(value: float) -> str:
    if math.isnan(value):
        return ""
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e15 else f"{value:.4g}"


def _legend(scale: dict[str, Any]) -> str:
    title = html.escape(" by ".join(filter(None, [scale["species"], scale["name"]])))
    if scale["classes"]:
        classes = zip(scale["colours"], scale["classes"], strict=False)
        return _row(title, " ".join(_swatch(colour) + html.escape(it) for colour, it in classes))
    shades = f"linear-gradient(to right,{','.join(scale['colours'])})"
    bar = f'<span style="display:inline-block;width:6em;height:.8em;background:{shades}"></span>'
    return _row(title, f" {bar} ".join(map(_number, scale["range"])))


def new_axes() -> "Axes":
    try:
        from matplotlib import pyplot
    except ImportError as missing:
        raise ImportError("plot() needs matplotlib: pip install matplotlib") from missing
    return pyplot.subplots()[1]


def plot(axes: "Axes", run: _native.Run, history: pd.DataFrame, columns: list[str] | None) -> None:
    colours = {name: colour for name, _, colour in run.legend()}
    if columns is None:
        columns = [it for it in colours if history[it].any()] or list(dict(run.measures()))
    for column in columns:
        axes.plot(history["tick"], history[column], label=column, color=colours.get(column))
    axes.set_xlabel("tick")
    axes.set_ylim(bottom=0 if axes.dataLim.y0 >= 0 else None, auto=None)
    if axes.lines:
        axes.legend()
