"""From a chart and a size to styled lines."""

from tutor.render.charts.chart import draw
from tutor.render.charts.styles import Glyphs, lettered

__all__ = ["Glyphs", "draw", "lettered"]
