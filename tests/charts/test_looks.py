import pytest

from tutor.render.charts.looks import BOTH_RISKS, LOOKS
from tutor.render.typeset import as_text

# × and • are also a product and a bullet, so prose calls them crosses and dots.
MARKERS = [
    look for look in (*LOOKS.values(), BOTH_RISKS) if look.shape in ("dots", "trend") and look.unicode not in "×•"
]


@pytest.mark.parametrize("look", MARKERS, ids=lambda look: look.ascii)
def test_ascii_prose_names_a_marker_as_the_chart_draws_it(look):
    assert as_text(f"Head for {look.unicode} now.", ascii_only=True) == f"Head for {look.ascii} now."
