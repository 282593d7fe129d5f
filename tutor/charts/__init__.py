"""From a chart and a size to styled lines."""

from tutor.charts.chart import draw
from tutor.charts.looks import Glyphs, lettered

__all__ = ["Glyphs", "draw", "lettered"]
