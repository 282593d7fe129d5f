import pytest

from tutor.render.charts.styles import STYLES
from tutor.render.typeset import as_text

# Their glyphs are also a bullet and products, so prose calls them dots and crosses. The hand is "the point in hand".
NAMED_IN_WORDS = ("data", "fresh", "stipple", "hand", "hand0")
MARKED = [role for role, style in STYLES.items() if style.shape in ("dots", "trend") and role not in NAMED_IN_WORDS]


@pytest.mark.parametrize("role", MARKED)
def test_ascii_prose_names_a_marker_as_the_chart_draws_it(role):
    style = STYLES[role]
    assert as_text(f"Head for {style.unicode} now.", ascii_only=True) == f"Head for {style.ascii} now."
