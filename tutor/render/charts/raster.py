"""plotext draws each series alone on a bare canvas, so that a series that a knob leaves alone is not drawn again."""

import sys
from functools import lru_cache
from types import SimpleNamespace

import numpy as np
from numpy.typing import NDArray

from tutor.render.charts.geometry import Path

# On import plotext builds its interactive manual and loads its own tests, which is most of its time and memory.
for _name in ("plotext._doc.doc", "plotext._tests.run"):
    sys.modules.setdefault(_name, SimpleNamespace(docs=None, test=None))  # type: ignore[arg-type]

import plotext  # noqa: E402

Codes = NDArray[np.uint32]  # a character for each cell; row 0 is the lowest
BLANK = ord(" ")

plotext.terminal.limit(False, False)


def rasterise(path: Path, marker: str, width: int, height: int) -> Codes:
    """The path must lie in the frame. plotext has one global figure, so only one thread may call this."""
    points, starts = path
    return _rasterise(points.tobytes(), starts.tobytes(), marker, width, height)


@lru_cache(maxsize=64)
def _rasterise(points: bytes, starts: bytes, marker: str, width: int, height: int) -> Codes:
    if not starts:
        return np.full((height, width), BLANK, dtype=np.uint32)
    _prepare(width, height)
    figure = plotext.figure
    figure.clear.data()
    signal = figure.signal(*np.frombuffer(points).reshape(2, -1).tolist(), marker=marker)
    for index, is_start in enumerate(starts):
        if not is_start:
            signal.line(index)
    figure.draw(signal)
    text = figure.build().string(colorless=True).replace("\n", "")
    return np.frombuffer(text.encode("utf-32-le"), dtype="<u4").reshape(height, width)[::-1]


@lru_cache(maxsize=1)
def _prepare(width: int, height: int) -> None:
    figure = plotext.figure
    figure.plot_size(width, height)
    figure.axes(False)
    for name, cells in (("x", width), ("y", height)):
        figure.ruler(name).frequency(0)
        figure.ruler(name).alignment(lim="edge")
        figure.ruler(name).lim(0, cells)
