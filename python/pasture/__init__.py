"""Ecosystems from a few lines of TOML: run them, change them between ticks, and sweep them.

>>> import pasture
>>> run = pasture.Run("wolf-sheep", seed=1, settings={"wolves.count": 40})
>>> run.counts["wolves"]
40
>>> run.step(300)
>>> len(run.history())
301

Bad input raises `ValueError`, and a file that cannot be found, read or written raises `OSError`.
A formula that gives no number raises `FormulaError`, which is a `ValueError`.
"""

import importlib
from typing import TYPE_CHECKING

from ._native import FormulaError, __version__

__all__ = [
    "Animation",
    "FormulaError",
    "Picture",
    "Run",
    "Tables",
    "__version__",
    "sweep",
    "tables",
]

if TYPE_CHECKING:
    from ._display import Animation, Picture
    from ._run import Run
    from ._sweep import sweep
    from ._tables import Tables, tables
else:
    _MODULES = {
        "Animation": "._display",
        "Picture": "._display",
        "Run": "._run",
        "Tables": "._tables",
        "sweep": "._sweep",
        "tables": "._tables",
    }

    # Imported on first use, so that the `pasture` command does not wait for pandas.
    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'pasture' has no attribute {name!r}")
        return getattr(importlib.import_module(_MODULES[name], __name__), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
