"""What we assume of plotext's private parts. These fail when an upgrade changes them."""

import subprocess
import sys

import numpy as np
import pytest

from tutor.render.charts.backend import raster
from tutor.render.charts.geometry import Polyline


def drawn_by_the_public_route(line, marker, width, height):
    raster.plotext.terminal.limit(False, False)
    figure = raster.plotext.figure
    figure.clear.data()
    figure.plot_size(width, height)
    figure.axes(False)
    for name, cells in (("x", width), ("y", height)):
        figure.ruler(name).frequency(0)
        figure.ruler(name).alignment(lim="edge")
        figure.ruler(name).lim(0, cells)
    signal = figure.signal(*line.points.tolist(), marker=marker)
    for index in np.flatnonzero(~line.starts).tolist():
        signal.line(index)
    figure.draw(signal)
    return figure.build().string(colorless=True).splitlines()


@pytest.mark.parametrize("marker", ["braille", "hd", "*", "●"])
@pytest.mark.parametrize(("width", "height"), [(30, 9), (71, 16), (4, 2)])
def test_the_short_cut_draws_what_the_public_route_does(marker, width, height):
    rng = np.random.default_rng(0)
    points = rng.uniform(-0.1, 1.1, (2, 40)).clip(0, 1) * [[width], [height]]  # some are on the frame
    line = Polyline(points, starts=np.append(True, rng.random(39) < 0.5))
    codes = raster.rasterise(line, marker, width, height)

    assert ["".join(map(chr, row)) for row in codes[::-1]] == drawn_by_the_public_route(line, marker, width, height)
    assert (codes != raster.BLANK).mean() > 0.15


def modules_loaded_by(statement):
    listing = "import sys; print(*(name for name, module in sys.modules.items() if hasattr(module, '__file__')))"
    command = [sys.executable, "-c", f"{statement}; {listing}"]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


def test_the_skipped_modules_are_ones_that_plotext_would_load():
    assert set(raster.SKIPPED_MODULES) <= modules_loaded_by("import plotext")
    assert not set(raster.SKIPPED_MODULES) & modules_loaded_by(f"import {raster.__name__}")


def test_plotext_loads_no_picture_library_and_others_still_can(tmp_path):
    (tmp_path / "yt_dlp.py").touch()
    installing = f"import sys; sys.path.append({str(tmp_path)!r})"
    assert "yt_dlp" in modules_loaded_by(f"{installing}; import plotext")
    assert "yt_dlp" not in modules_loaded_by(f"{installing}; import {raster.__name__}")
    assert "yt_dlp" in modules_loaded_by(f"{installing}; import {raster.__name__}, yt_dlp")
