import random
import re
import unicodedata
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tutor.core.text import printable, text_of, width_of
from tutor.render.typeset import faults, typeset, wrap
from tutor.render.typeset.latex.conversion import convert
from tutor.render.typeset.latex.names import KNOWN_MACROS
from tutor.render.typeset.tall import drawings

ROLES = {"strong", "emph", "code", "math", "heading", "muted", "link", "struck"}
MARKDOWN = [
    *["\n", "\n\n", "  \n", " ", "    ", "\t", "- ", "1. ", "> ", "### ", "---", "```", "```math\n", "<!--", "-->"],
    *["\n|a|b|\n|-|:-:|\n", "![", "](u)", "$$", "**", "&#27;", "&#10;", "word", "漢", "👩‍🔬", "❤️", "\u0302", "\x1b"],
    *[r"\(", r"\)", r"\[", r"\]", r"\\(", "$`", "`$", r"\begin{align}", r"\end{align}", r"\def\a{b}", r"\a", "5"],
    *["[^1]", "\n[^1]: ", "> [!NOTE]\n", "- [x] ", "~~", "```{note}\n", "```{math}\n", "<br>", "<img src=a>", "\ufdd0"],
    *"*`[]|$\\θ²\r\0\u200d",
]
LATEX = [*"xy2.,;+-=/|()[]^^__' &~!*漢\u0302", "{x}", "{}", "{a+b}", r"\\", r"\,", r"\{", r"\}", r"\text{a b}"]
MACROS = [f"\\{name} " for name in sorted(KNOWN_MACROS)]
AROUND = [
    *["{%s}", r"\frac{%s}{n}", r"\frac{1}{%s}", r"\left(%s\right.", r"\sqrt[%s]{x}", "x^{%s}", r"\hat{%s}", "[%s]_q^2"],
    *[r"\sum_{%s}^n", r"\int_0^{%s}", r"\underbrace{%s}_{q}", r"\overbrace{y}^{%s}", r"\underset{q}{%s}", r"\sqrt{%s}"],
    *[r"\binom{%s}{k}", r"\min_{\substack{%s\\ j}}", r"\left|%s\right|", r"\xrightarrow{%s}"],
    *[rf"\begin{{{name}}}%s\\ a & b\end{{{name}}}" for name in ("cases", "pmatrix", "aligned")],
]


def check(markdown, width):
    for ascii_only in (False, True):
        lines = typeset(markdown, width, ascii_only)
        texts = [text_of(line) for line in lines]
        assert all(width_of(line) <= width for line in lines), (markdown, width)
        assert all(printable(text) == text and "\n" not in text for text in texts), markdown
        assert all(text.strip() for text in texts[:1] + texts[-1:]), markdown
        assert {role for line in lines for _, style in line for role in style.split()} <= ROLES
        assert not ascii_only or "".join(texts).isascii(), markdown
    for line, error in faults(markdown, width):
        assert 0 <= line <= markdown.count("\n") + markdown.count("\r")
        assert printable(str(error)) == str(error)


def latex(rng, depth=2):
    parts = [rng.choice(MACROS if rng.random() < 0.25 else LATEX) for _ in range(rng.randint(0, 4))]
    if depth and rng.random() < 0.7:
        parts.insert(rng.randint(0, len(parts)), rng.choice(AROUND) % latex(rng, depth - 1))
    return "".join(parts)


@pytest.mark.parametrize("seed", [0, 1])
def test_jumbled_markdown(seed):
    rng = random.Random(seed)
    for _ in range(600):
        check("".join(rng.choices(MARKDOWN, k=rng.randint(1, 25))), rng.choice([1, 2, 3, 5, 8, 13, 38]))


@pytest.mark.parametrize("seed", [0, 3, 12])
def test_jumbled_latex(seed):
    rng = random.Random(seed)
    for _ in range(600):
        check(rng.choice(["$%s$", "$$%s$$"]) % latex(rng), rng.choice([1, 2, 3, 5, 8, 13, 38]))


def symbols_in(text):
    """Count all that a formula shows but its brackets, its punctuation and the strokes that draw it."""
    text = unicodedata.normalize("NFKD", text).translate(str.maketrans("∑⌠⊤⋆∗∘", "Σ∫T**°"))
    return Counter(re.sub(r"[\s()\[\]{}|‖⌊⌋⌈⌉/_^,;√C⌡⎮⎛-⎭─-╿]", "", text))


def test_no_symbol_is_lost_or_gained_by_drawing_a_formula_tall():
    rng = random.Random(5)
    tall = 0
    for _ in range(700):
        source = latex(rng, depth=3)
        conversion = convert(source, True, False)
        if conversion.faults:
            continue
        flat = "".join(text for row in conversion.rows for text, _, _ in row)
        for drawing in set(drawings(source, False)):
            tall += len(drawing) > 1
            assert symbols_in("".join(map(text_of, drawing))) == symbols_in(flat), source
    assert tall > 200


@given(st.text(), st.integers(0, 40))
def test_any_text(text, width):
    check(text, width)


@given(st.text("ab 漢\u0302\n"), st.integers(2, 12))
def test_wrap_loses_only_spaces(text, width):
    lines = wrap(((text, "muted"),), width)
    assert all(width_of(line) <= width for line in lines)
    assert "".join(map(text_of, lines)).replace(" ", "") == "".join(text.split())


HUGE = {
    "quotes": "> " * 300 + "end",
    "lists": "".join("  " * depth + "- end\n" for depth in range(60)),
    "braces": "$" + "{" * 900 + "end" + "}" * 900 + "$",
    "accents": "$" + r"\hat" * 480 + " end$",
    "long formula": "$" + "x+" * 5000 + "end$",
    "long text": "word " * 11_000 + "end",
}


@pytest.mark.parametrize("name", HUGE)
def test_what_is_past_a_limit_is_a_fault_and_shows_as_it_was_written(name):
    check(HUGE[name], 38)
    assert faults(HUGE[name], 38)
    assert "".join(map(text_of, typeset(HUGE[name], 38))).replace(" ", "") == "".join(HUGE[name].split())


@pytest.mark.parametrize(
    "markdown",
    [
        "$" + "(a+" * 450 + "b" + ")" * 450 + "$",
        "![" * 200 + "a" + "](b)" * 200,
        "*a " * 500 + "b* " * 500,
        "$$a\n" * 300,
        "$$" + r"\frac{1}{x_{q" * 40 + "}}" * 40 + "$$",
    ],
    ids=["brackets", "images", "emphasis", "dollars", "fractions"],
)
def test_deep_nesting(markdown):
    check(markdown, 38)
