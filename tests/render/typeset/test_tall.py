import re
from pathlib import Path
from textwrap import dedent

import pytest

from tutor.core.text import text_of
from tutor.render.typeset import as_text, typeset
from tutor.render.typeset.tall import MAX_ROWS

RISK = r"R_n = \frac{1}{n} \sum_{i=1}^n \ell_i."


def shown(source, width=76, ascii_only=False):
    return dedent("\n".join(text_of(line) for line in typeset(f"$${source}$$", width, ascii_only)))


def picture(text):
    return dedent(text).strip("\n")


DRAWINGS = {
    RISK: """
              1   n
        Rₙ = ───  ∑  ℓᵢ.
              n  i=1
    """,
    r"\arg\min_{f \in F} R(f) + \operatorname*{ess\,sup}_x g + \underset{q}{E}\,h": """
        argmin R(f) + ess sup g + E h
         f∈F             x        q
    """,
    r"\left[ \frac{1}{k} \right]^n (a + b) - \sqrt{\frac{d}{n}}": """
                         ┌────
        ⎡ 1 ⎤ⁿ           │  d
        ⎢───⎥ (a + b) −  │ ───
        ⎣ k ⎦           ╲│  n
    """,
    r"\underbrace{a + b}_{\text{bias}} + \overbrace{c + d + e}^{\substack{\text{the} \\ \text{rest}}}": """
                  the
                  rest
                ╭───┴───╮
        a + b + c + d + e
        ╰─┬─╯
        bias
    """,
    r"\int_0^1 e^{-x^2/2} \, dx": """
        ⌠1  −x²/2
        ⎮  e      dx
        ⌡0
    """,
    r"\begin{aligned} \frac{a}{b} &= c \\ &= \max_j d_j \end{aligned}": """
         a
        ─── = c
         b

            = max dⱼ
               j
    """,
    r"\frac{1}{n} \begin{pmatrix} a \\ \frac{b}{c} \\ d \end{pmatrix}^\top": """
         1  ⎛  a⎞ᵀ
        ─── ⎜b/c⎟
         n  ⎝  d⎠
    """,
    r"\frac{\sum_i x_i}{1 + \frac{1}{n}} + \frac12": """
          Σᵢ xᵢ      1
        ───────── + ───
         1 + 1/n     2
    """,
}


@pytest.mark.parametrize("source", DRAWINGS)
def test_a_display_with_room_is_tall(source):
    assert shown(source) == picture(DRAWINGS[source])


def test_the_manual_shows_a_display_as_it_is_drawn():
    manual = (Path(__file__).parents[3] / "docs" / "math.md").read_text(encoding="utf-8")
    source, drawn = re.search(r"## Displays.*?\$\$(.*?)\$\$\n```\n\n```\n(.*?)```", manual, re.DOTALL).groups()
    assert shown(source) == picture(drawn)


def test_ascii_is_tall_too():
    assert shown(r"\underbrace{\left[ \frac{\sigma}{n} \right]^2}_{v} \sum_{i=1}^n x", ascii_only=True) == picture(r"""
        [ sigma ]^2  n
        [-------]   sum x
        [   n   ]   i=1
        \_________/
             v
    """)


@pytest.mark.parametrize(
    "source", [r"\frac12 x", r"\tfrac{a}{b}", r"\sqrt{2\pi} x_i^2 f_\theta", r"\int f", rf"\textstyle {RISK}"]
)
def test_nothing_is_stacked_that_reads_as_well_on_one_line(source):
    assert shown(source) == as_text(f"${source}$")


def test_a_formula_is_one_line_in_a_sentence_and_for_a_screen_reader():
    assert [text_of(line) for line in typeset(f"${RISK}$", 76)] == ["Rₙ = (1/n) Σᵢ₌₁ⁿ ℓᵢ."]
    assert as_text(f"$${RISK}$$").strip() == "Rₙ = (1/n) Σᵢ₌₁ⁿ ℓᵢ."


def test_a_drawing_that_is_too_wide_gives_way_to_one_line():
    source = r"\frac{a}{b} + \frac{c}{d} = \frac{x}{y}"
    assert shown(source, width=15).count("\n") == 2
    assert shown(source, width=14).split() == ["a/b", "+", "c/d", "=", "x/y"]


def test_a_drawing_that_is_too_tall_stacks_only_what_it_must():
    assert shown(r"a &= \frac{b}{c} \\ &= \min_d e").count("\n") + 1 == MAX_ROWS
    assert shown(r"a &= \frac{b}{c} \\ &= \frac{d}{e} \\ &= \min_{f \in F} \frac{f}{g}") == picture("""
        a = b/c
          = d/e
          = min f/g
            f∈F
    """)


def test_a_matrix_that_is_tall_by_itself_is_still_drawn():
    column = r" \\ ".join("x" * 9)
    assert shown(rf"\frac{{a}}{{b}} \begin{{bmatrix}} {column} \end{{bmatrix}}").split("\n")[4] == "─── ⎢x⎥"
