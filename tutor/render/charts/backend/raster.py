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
from plotext._signal.signal import signal_class  # noqa: E402

for _name in _UNWANTED:
    del sys.modules[_name]

CodePoints = NDArray[np.uint32]  # a character for each cell; row 0 is the lowest
BLANK = ord(" ")

plotext.terminal.limit(False, False)


def rasterise(line: Polyline, marker: str, width: int, height: int) -> CodePoints:
    """Draw a line that lies inside the frame. plotext has one global figure, so only one thread may call this."""
    return _rasterise(line.points.tobytes(), line.starts.tobytes(), marker, width, height)


@lru_cache(maxsize=64)
def _rasterise(points: bytes, starts: bytes, marker_name: str, width: int, height: int) -> CodePoints:
    if not starts:
        return np.full((height, width), BLANK, dtype=np.uint32)
    _set_size(width, height)
    figure = plotext.figure
    figure.clear.data()

    # The public route, `figure.draw(figure.signal(x, y))`, copies the marker for each point and then reads every
    # colour back, which is six sevenths of its time.
    marker = plotext.marker(marker_name)
    signal = signal_class(len(starts))  # its capacity: one point more would abort the process
    signal._set_marker(marker)
    for x, y in zip(*np.frombuffer(points).reshape(2, -1).tolist(), strict=True):
        signal._append_point(x, y, marker)
    for index, is_start in enumerate(starts):
        if not is_start:
            signal._set_connected(index)
    figure._signals._add(signal)

    text = figure.build().string(colorless=True).replace("\n", "")
    return np.frombuffer(text.encode("utf-32-le"), dtype="<u4").reshape(height, width)[::-1]


@lru_cache(maxsize=1)
def _set_size(width: int, height: int) -> None:
    """Make the figure a bare canvas whose coordinates are cells."""
    figure = plotext.figure
    figure.plot_size(width, height)
    figure.axes(False)
    for name, cells in (("x", width), ("y", height)):
        figure.ruler(name).frequency(0)
        figure.ruler(name).alignment(lim="edge")
        figure.ruler(name).lim(0, cells)
