import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from tests.planes import ACROSS, UP, disc, labelled, plane
from tutor.core.text import text_of, width_of
from tutor.core.view import Chart, Regions, Series
from tutor.frontends.plain.chart_tables import read_out
from tutor.render.charts import draw
from tutor.render.charts.styles import TINTS
from tutor.study.redact import chart_without

every_glyphs = pytest.mark.parametrize("glyphs", ["braille", "blocks", "ascii"])


def cells(chart, size=(69, 20), glyphs="braille", has_tints=True):
    """List each cell inside the axes as its character, its roles, and the x and y of its centre."""
    lines = draw(chart, *size, glyphs, has_tints)
    rows = [line[1:] for line in lines if re.fullmatch(r"[-\d. ]*[│┤|+]", line[0][0])]
    return [
        (character, roles, x, y)
        for y, row in zip(np.linspace(1, -1, len(rows)), rows, strict=True)
        for x, (character, roles) in zip(np.linspace(-1, 1, width_of(row)), spelt_out(row), strict=True)
    ]


def spelt_out(line):
    return [(character, roles.split()) for text, roles in line for character in text]


def places_of(role, chart, **options):
    found = [(x, y) for character, roles, x, y in cells(chart, **options) if character != " " and role in roles]
    return np.array(found).reshape(-1, 2).T


def point(role, x, y):
    return Series(role, role, np.array([x]), np.array([y]))


@pytest.mark.parametrize("size", [(38, 10), (69, 20), (120, 30)])
def test_each_cell_is_tinted_by_the_vote_at_its_centre(size):
    def vote(x, y):
        return 0.5 + 0.3 * x + 0.2 * y

    for _, roles, x, y in cells(plane(vote), size):
        quarters = 4 * vote(x, y)
        if abs(quarters - round(quarters)) > 0.04:
            assert roles[-1] == TINTS[int(quarters)]


@every_glyphs
def test_the_boundary_goes_right_round_where_the_vote_is_a_half(glyphs):
    x, y = places_of("boundary", plane(disc), glyphs=glyphs)
    assert np.abs(np.hypot(x, y) - np.sqrt(0.5)).max() < 2 / 16  # a row
    assert np.diff(np.sort(np.arctan2(y, x))).max() < 0.25


@pytest.mark.parametrize(("vote", "tint"), [(0, "sure0"), (0.5, "lean0"), (0.51, "lean1"), (1, "sure1")])
def test_one_vote_everywhere_has_no_boundary_and_a_tie_goes_to_class_0(vote, tint):
    drawn = cells(plane(lambda x, _: np.full_like(x, vote)))
    assert {(character, roles[-1]) for character, roles, *_ in drawn} == {(" ", tint)}


@pytest.mark.parametrize(("glyphs", "has_tints"), [("braille", False), ("blocks", False), ("ascii", True)])
def test_with_no_colour_class_1s_side_is_stippled(glyphs, has_tints):
    chart = plane(lambda x, y: (x > 0.25) & (y > 0))
    x, y = places_of("stipple", chart, glyphs=glyphs, has_tints=has_tints)
    assert x.size > 50
    assert x.min() > 0.25
    assert y.min() > 0
    assert not any(set(roles) & set(TINTS) for _, roles, *_ in cells(chart, glyphs=glyphs, has_tints=has_tints))


@every_glyphs
def test_the_classes_differ_by_glyph_and_a_cell_with_both_says_so(glyphs):
    dots = point("class0", -0.5, 0), point("class1", 0.5, 0), point("class1", 0, 0), point("class0", 0, 0)
    chart = Chart("", ACROSS, UP, (*dots, point("class0", 0, 0), point("class1", 0, 0)))
    shown = "".join(character for character, *_ in cells(chart, glyphs=glyphs)).split()
    assert shown == list("o@#" if glyphs == "ascii" else "○◉●")
    assert "both" in text_of(draw(chart, 69, 20, glyphs)[0])


@pytest.mark.parametrize("size", [(38, 10), (69, 20)])
def test_a_crowd_leaves_the_regions_in_view_and_says_that_it_is_thinned(size):
    chart = plane(disc, *labelled(2000))
    drawn = cells(chart, size)
    assert 0.1 < np.mean([character in "○●◉" for character, *_ in drawn]) < 0.35
    assert places_of("boundary", chart, size=size).size > 0.6 * places_of("boundary", plane(disc), size=size).size
    assert "of 2,000 shown" in "".join(map(text_of, draw(chart, *size, "braille")))


def test_a_crowd_keeps_its_rare_class():
    crowd, _ = labelled(2000)
    chart = plane(disc, crowd, point("class1", 0, 0))
    assert any(character in "●◉" for character, *_ in cells(chart))


@every_glyphs
def test_a_fit_that_matches_the_truth_leaves_both_in_view(glyphs):
    angles = np.linspace(0, 2 * np.pi, 100)
    chart = plane(disc, Series("truth", "truth", np.sqrt(0.5) * np.cos(angles), np.sqrt(0.5) * np.sin(angles)))
    for role in ("truth", "boundary"):
        x, y = places_of(role, chart, glyphs=glyphs)
        assert np.diff(np.sort(np.arctan2(y, x))).max() < 0.8


def test_hiding_the_fit_hides_its_regions():
    chart = plane(disc)
    assert chart_without(chart, frozenset({"fit"})).regions is None
    assert chart_without(chart, frozenset({"truth"})).regions is chart.regions


def test_regions_are_read_out_as_shares_and_a_map():
    _, shares, _, *rows = read_out(plane(lambda x, y: (x > 0.5) & (y > 0)))
    assert shares == "fit: class 0 on 88% of the chart, and class 1 on 12%."
    assert rows[0] == "  y  0.875: 0 0 0 0 0 0 0 0 0 0 0 0 1 1 1 1"
    assert [row.split(":")[1].count("1") for row in rows] == [4, 4, 4, 4, 0, 0, 0, 0]


@every_glyphs
@given(
    arrays(float, array_shapes(min_dims=2, max_dims=2, min_side=0, max_side=9)),
    st.integers(1, 130),
    st.integers(1, 40),
    st.booleans(),
)
def test_no_votes_or_size_break_a_chart(glyphs, votes, width, height, has_tints):
    lines = draw(Chart("", ACROSS, UP, labelled(50), Regions(votes)), width, height, glyphs, has_tints)
    assert [width_of(line) for line in lines] == [width] * height
    assert glyphs != "ascii" or all(text_of(line).isascii() for line in lines)
