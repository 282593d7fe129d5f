import numpy as np

from tests.courses import write_course
from tutor.core.plots import with_breaks
from tutor.core.view import Axis, Chart, Series
from tutor.course.course import open_course
from tutor.study.live_panel import _framed_chart


def test_narrowing_a_chart_keeps_the_breaks_between_its_lines(tmp_path):
    panel = open_course(write_course(tmp_path)).lesson("sample").steps[1].panel  # it allows degrees up to 11
    x = np.array([[1.0, 10, 20], [1, 10, 20]])
    lines = Series("fit", "lines", with_breaks(x), with_breaks(x * [[1], [2]]))
    chart = Chart("", Axis("degree", 1, 20, log=True), Axis("y", 1, 40, log=True), (lines,))
    (narrowed,) = _framed_chart(chart, "picture", panel).series
    np.testing.assert_array_equal(narrowed.y, [1, 10, np.nan, 2, 20, np.nan])
