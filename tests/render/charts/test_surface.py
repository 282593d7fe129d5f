import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from tests.courses import BUNDLED, study_at
from tests.planes import ACROSS, UP
from tests.render.charts.test_regions import cells, places_of
from tutor.core.text import text_of, width_of
from tutor.core.view import Chart, Surface
from tutor.experiments.bowl_map import SPACING, bowl_map
from tutor.frontends.plain.chart_tables import read_out
from tutor.render.charts import draw
from tutor.render.charts.styles import SHADES
from tutor.study.redact import chart_without


def bowl(flatness, tilt=0.0):
    surface, contours = bowl_map(ACROSS, UP, np.array([0.2, 0]), tilt=tilt, flatness=flatness, shows="secret")
    return Chart("", ACROSS, UP, (contours,), surface=surface)


def test_each_cell_is_shaded_by_the_height_at_its_centre():
    for _, roles, x, y in cells(bowl(1.5, tilt=0.4)):
        height = np.sqrt(1.5 * (x - 0.2) ** 2 + (y + 0.4 * (x - 0.2)) ** 2) / SPACING
        if abs(height - round(height)) > 0.15:
            assert roles[-1] == SHADES[min(int(height), 4)]


@pytest.mark.parametrize("glyphs", ["braille", "blocks", "ascii"])
def test_with_no_colour_a_valley_and_a_bowl_still_differ(glyphs):
    widths = []
    for flatness in (1, 0.01):
        drawn = cells(bowl(flatness), glyphs=glyphs, has_tints=False)
        x, y = np.array([(x, y) for character, _, x, y in drawn if character in "·:"]).T
        assert np.abs(y).max() < SPACING
        widths.append(np.ptp(x))
    assert widths == pytest.approx([2 * SPACING, 2], abs=0.15)
    assert (places_of("ghost", bowl(1), glyphs=glyphs).size > 0) == (glyphs == "braille")  # contours


def test_a_surface_is_hidden_with_its_metric_and_is_read_out_as_a_map():
    assert chart_without(bowl(1), frozenset({"secret"})).surface is None
    assert chart_without(bowl(1), frozenset({"fit"})).surface is not None
    rows = [line.split(": ")[1].split() for line in read_out(bowl(0.001)) if line.startswith("  y")]
    heights = [2 * abs(y) / SPACING for y in np.linspace(0.875, -0.875, 8)]
    assert pytest.approx(np.tile(heights, (16, 1)), abs=0.7) == np.array(rows, dtype=int).T + 0.5


@pytest.mark.parametrize(("features", "is_valley"), [("powers", True), ("orthonormal", False)])
def test_the_long_narrow_valley_shows_one_whose_ends_close(features, is_valley):
    picture = study_at(BUNDLED, "gradient-descent/a-long-narrow-valley", features=features).view.picture
    low = picture.surface.heights < 1
    length = low.any(axis=0).mean() * (picture.x.high - picture.x.low)
    width = low.any(axis=1).mean() * (picture.y.high - picture.y.low)
    assert (length > 3 * width) == is_valley
    assert not low[:, [0, -1]].any()


@given(
    arrays(float, array_shapes(min_dims=2, max_dims=2, min_side=0, max_side=9)),
    st.integers(1, 130),
    st.integers(1, 40),
    st.sampled_from(["braille", "blocks", "ascii"]),
    st.booleans(),
)
def test_no_heights_or_size_break_a_chart(heights, width, height, glyphs, has_tints):
    lines = draw(Chart("", ACROSS, UP, (), surface=Surface(heights)), width, height, glyphs, has_tints)
    assert [width_of(line) for line in lines] == [width] * height
    assert glyphs != "ascii" or all(text_of(line).isascii() for line in lines)
