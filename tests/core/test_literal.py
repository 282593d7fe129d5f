import pytest

from tutor.core.literal import as_literal
from tutor.render.typeset import as_text


@pytest.mark.parametrize(
    "text",
    [
        "Temp (°C), and Day (text such as '01.01.2026')",
        "mass [kg] and [n^2]",
        "$5 and $x$",
        r"a_b*c* <b> &amp; `x` \(y\) \[z\] \alpha",
        "1. x",
        "2) x",
        "- x",
        "---",
        "# a",
        "{% m %}x{% em %}",
        "{math}`x`",
        "a|b ~~c~~ [^1] ![a](b)",
        r"\begin{align}x\end{align}",
    ],
)
def test_text_shows_as_it_is(text):
    assert as_text(as_literal(text)) == text


def test_ordinary_text_is_left_readable():
    assert as_literal("-0.5 (about), or\n1.5") == "-0.5 (about), or 1.5"
