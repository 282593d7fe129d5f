"""Turning points and lines into characters, with plotext.

Each series is drawn alone on a bare canvas, so that one which a knob leaves alone is not drawn again.
"""

import sys
from functools import lru_cache
from types import SimpleNamespace

import numpy as np
from numpy.typing import NDArray

from tutor.render.charts.geometry import Polyline

# On import plotext builds its interactive manual and loads its own tests, which is most of its time and memory.
SKIPPED_MODULES = ("plotext._doc.doc", "plotext._tests.run")
for _name in SKIPPED_MODULES:
    sys.modules.setdefault(_name, SimpleNamespace(docs=None, test=None))  # type: ignore[arg-type]

# It also loads whichever of these are installed, for pictures and videos. None in `sys.modules` makes it do without.
_UNWANTED = [name for name in ("PIL", "ffpyplayer", "yt_dlp") if name not in sys.modules]
sys.modules.update(dict.fromkeys(_UNWANTED))  # type: ignore[arg-type]

import plotext  # noqa: E402
from plotext._constants.numerical import limit_delta  # noqa: E402
from plotext._primitives.matrix import matrix  # noqa: E402
from plotext._signal.grid import grid  # noqa: E402
from plotext._signal.signal import signal_class  # noqa: E402

for _name in _UNWANTED:
    del sys.modules[_name]

CodePoints = NDArray[np.uint32]  # a character for each cell; row 0 is the lowest
BLANK = ord(" ")


_marker = lru_cache(maxsize=None)(plotext.marker)


def rasterise(line: Polyline, marker: str, width: int, height: int) -> CodePoints:
    """Draw a line that lies inside the frame, and whose coordinates are cells."""
    return _rasterise(line.points.tobytes(), line.starts.tobytes(), marker, width, height)


@lru_cache(maxsize=64)
def _rasterise(points: bytes, starts: bytes, marker: str, width: int, height: int) -> CodePoints:
    """Do just the part of `figure.build()` that draws a signal. The rest lays out rulers that a bare canvas lacks."""
    if not starts:
        return np.full((height, width), BLANK, dtype=np.uint32)
    signal = _signal(points, starts, marker)
    signal._rescale_x((0, width), width, limit_delta)
    signal._rescale_y((height, 0), height, limit_delta)
    signal._plot()
    dots = signal._get_points()
    dots.select_in_matrix(width, height)
    dots.squash(grid(width, height))

    text = matrix(width, height)._insert_points(dots).string(colorless=True).replace("\n", "")
    return np.frombuffer(text.encode("utf-32-le"), dtype="<u4").reshape(height, width)[::-1]


def _signal(points: bytes, starts: bytes, marker_name: str) -> signal_class:
    """Hand points to plotext. The public `figure.signal(x, y)` would copy the marker for each of them."""
    marker = _marker(marker_name)
    signal = signal_class(len(starts))  # its capacity: one point more would abort the process
    signal._set_marker(marker)
    for x, y in zip(*np.frombuffer(points).reshape(2, -1).tolist(), strict=True):
        signal._append_point(x, y, marker)
    for index, is_start in enumerate(starts):
        if not is_start:
            signal._set_connected(index)
    return signal
