"""Markdown as people type it: which characters are a formula, and GitHub's additions."""

import pytest

from tutor.render.typeset import as_text, code_and_math_spans, faults, typeset
from tutor.render.typeset.source.text import IndexedText, Replacement


def sound(markdown):
    """The lines that a text shows, which must have no fault."""
    assert faults(markdown, 78) == []
    return as_text(markdown).split("\n")


@pytest.mark.parametrize(
    "form",
    [
        "$%s$",
        "$ %s $",
        "$%s $",
        "$ %s$",
        "$$%s$$",
        "$`%s`$",
        r"\(%s\)",
        r"\\( %s \\)",
        "{math}`%s`",
        "{%%m%%}%s{%%em%%}",
    ],
)
@pytest.mark.parametrize(
    ("source", "shown"), [("n", "n"), ("a*b*c", "a ∗ b ∗ c"), (r"\hat\theta_1 - x_2", "θ̂₁ − x₂"), ("2 x", "2x")]
)
def test_every_way_to_write_a_formula_in_a_sentence(form, source, shown):
    formula = form % source
    assert sound(f"So {formula} is *one*, as is {formula}.") == [f"So {shown} is one, as is {shown}."]
    assert sound(f"- {formula} exceeds {formula}") == [f"• {shown} exceeds {shown}"]
    assert sound(f"{formula} exceeds {formula}") == [f"{shown} exceeds {shown}"]


@pytest.mark.parametrize(
    "form",
    [
        *(
            "$$\n%s\n$$",
            "$$%s$$",
            "$$\n\n%s\n\n$$",
            "\\[\n%s\n\\]",
            "\\\\[ %s \\\\]",
            "{%% math %%}\n%s\n{%% endmath %%}",
        ),
        *("```math\n%s\n```", "```{math}\n:label: a\n\n%s\n```", "~~~math\n%s\n~~~", "$$\n%s %% a note\n$$"),
        *("\\begin{equation}\n%s\n\\end{equation}", "\\begin{align*}%s\\end{align*}"),
        "\\begin{equation}\n\\begin{split}\n%s\n\\end{split}\n\\end{equation}",
    ],
)
def test_every_way_to_write_a_display(form):
    display = form % "x\n=\na*b*c\n- y"  # lines that markdown would take for a heading and a list
    assert sound(f"a\n{display}\nb") == ["a", "", "    x = a ∗ b ∗ c − y", "", "b"]
    quoted = "> a\n> " + display.replace("\n", "\n> ")
    assert sound(quoted) == ["│ a", "│", "│     x = a ∗ b ∗ c − y"]
    listed = "1. a\n\n   " + display.replace("\n", "\n   ") + "\n2. b"
    assert sound(listed) == ["1. a", "", "       x = a ∗ b ∗ c − y", "", "2. b"]


def test_a_display_takes_its_label_or_full_stop_with_it():
    assert sound("$$x$$ (2)\n\n$$y$$.") == ["    x  (2)", "", "    y."]


@pytest.mark.parametrize(
    "text",
    [
        *("It costs $5 and $10.", "From $5-$10, or $1,000/$2,000.", "Pay $ 5 or $ 6.", "Pay 5$ or 6$.", "5 $ ou 6 $"),
        *("US$5 and A$6", "In US$, then.", "Price ($) and cost ($)", "In $/kg or $/lb.", "Just $5.", "$5k, $10k, $2M"),
        *("When x = $5 and y = $10.", "Is $5 < $10?", "At ${noise} or ${n}.", r"C:\data\top", "http://a.b/$x$"),
    ],
)
def test_money_stays_money(text):
    assert sound(text) == [text]


@pytest.mark.parametrize(
    ("markdown", "shown"),
    [
        (r"It is $5 for $n$ and \$6 for $\alpha$.", "It is $5 for n and $6 for α."),
        (r"A 3$\times$3 grid, 10$^{-3}$, $a$$b$, $2$ and $3$.", "A 3×3 grid, 10⁻³, ab, 2 and 3."),
        (r"See \[1\], \[see below\], x\[i\] and \[0, 1\].", "See [1], [see below], x[i] and [0, 1]."),
        ("For $5, run `a$b` or `$x^2$`.", "For $5, run a$b or $x^2$."),
        ("After $$k >\n  2\n$$ steps, $\\text{by \\eqref{a}}$.", "After k > 2 steps, by (a)."),
        ("设$x$为$ y $。", "设x为y。"),
        ("- $5 each\n- then 6$", "• $5 each\n• then 6$"),
        ("[$x$](a$b$c) <!-- $ --> d", "x (a$b$c) d"),
    ],
)
def test_formulas_among_other_uses_of_their_delimiters(markdown, shown):
    assert sound(markdown) == shown.split("\n")


@pytest.mark.parametrize(
    ("markdown", "cause"),
    [
        ("Pay $5 or 6$.", "could be money"),
        ("The $ sign and the $ sign.", "could be money"),
        ("Plot df$x and df$y.", "could be money"),
        ("Let $x be small.", "don't pair up"),
        ("Let x^2$ be small.", "don't pair up"),
        ("Let $x^2 be small and $y$ large.", "don't pair up"),
        ("$x\n\ny$", "don't pair up"),
        (r"Let \(x^2 be small.", "never closed"),
        ("$$\nx\n\n## Next\n\n$$y$$", "never closed"),
        ("\\begin{align}\nx", "never closed"),
        (r"A \(short note\).", "could be a bracket"),
        (r"The set \[n\].", "could be a bracket"),
        (r"Let \alpha be small.", "outside any formula"),
        ("Text\n\n    So $$x$$", "indented so far"),
        ("Text\n##Title", "no heading"),
        ("A claim[^1].", "no footnote '1'"),
    ],
)
def test_what_cannot_be_told_apart_is_a_fault(markdown, cause):
    assert cause in faults(markdown, 78)[0][1].cause


def test_a_fault_keeps_its_line_after_formulas_of_several_lines():
    markdown = "$$\na\nb\n$$\nso $c\nd$ and\n\\pi\n\n| a |\n|-|\n| $\\nope$ |\n\n```{note}\n$$\nx\n$$\n$\\nope$\n```"
    assert [line for line, _ in faults(markdown, 78)] == [6, 10, 16]


def table(*rows):
    return "\n".join(["| a | b |", "|---|---|", *rows])


@pytest.mark.parametrize(
    ("row", "cells"),
    [
        ("| $P(A|B)$ | given |", "P(A | B) given"),
        (r"$|x|$ | \(|y|\)", "|x| |y|"),
        ("| `a|b` | or |", "a|b or"),
        (r"| a \| b | $$x$$ |", "a | b x"),
        ("| $5 | $6 |", "$5 $6"),
        ("| $ | $ |", "$ $"),
        ("| Price ($) | Cost ($) |", "Price ($) Cost ($)"),
    ],
)
def test_a_bar_in_a_cell(row, cells):
    assert " ".join(sound(table(row))[2].split()) == cells


def test_a_bar_in_a_header_does_not_undo_the_table():
    assert sound("| $P(A|B)$ | b |\n|-|-|\n| 1 | 2 |") == ["P(A | B)  b", "────────  ─", "1         2"]


@pytest.mark.parametrize(
    ("row", "cause", "cells"),
    [
        (r"| $\|w\|^2$ | norm |", "single bar to GitHub", r"$\|w\|^2$ norm"),
        ("| P(A|B) | given |", "has 3 cells", "P(A B) | given"),
        ("| $P(A|B)$ |", "don't pair up", "$P(A B)$"),
    ],
)
def test_a_bar_that_could_mean_two_things_is_a_fault_and_loses_nothing(row, cause, cells):
    line, error = faults(table(row), 78)[0]
    assert line == 2
    assert cause in error.cause
    assert " ".join(as_text(table(row)).split("\n")[2].split()) == cells


@pytest.mark.parametrize(
    ("markdown", "lines"),
    [
        (
            "[^b]: Two $x$\n\nA[^a] b[^b].\n\n[^a]: One\n[^c]: Never",
            ["A[1] b[2].", "", "[1] One", "[2] Two x", "[3] Never"],
        ),
        ("A[^1]\n\n[^1]: One\n\n    More $x$", ["A[1]", "", "[1] One", "", "    More x"]),
        ("> [!WARNING]\n> Mind $x$.", ["│ Warning", "│ Mind x."]),
        ("```{prf:theorem} Bayes\n:label: t\n\nMind $x^2$.\n```", ["│ Theorem: Bayes", "│ Mind x²."]),
        ("```{r}\nx$y + $z$\n```", ["x$y + $z$"]),
        ("It is ~~false~~ true, ~5 to ~6.", ["It is [struck out: false] true, ~5 to ~6."]),
        ("- [x] done\n- [ ] not\n- plain", ["[x] done", "[ ] not", "• plain"]),
        ('![The $x^2$ fit](a%20b.png "A title")', ["[Figure: The x² fit, A title (a b.png)]"]),
        ("![](a.png)", ["[Figure (a.png)]"]),
        ('<center><img width=3 src="a.png" alt="Of $x^2$"></center>', ["[Figure: Of x² (a.png)]"]),
        ("```{figure} a.png\n:width: 3\n\nA fit.\n```", ["│ Figure: a.png", "│ A fit."]),
        ("So\n\n     $= x^2$\n\n       $$\n       y\n       $$", ["So", "", "= x²", "", "    y"]),
        ("So\n\n    $ echo $HOME\n\n    $a = $b", ["So", "", "$ echo $HOME", "", "$a = $b"]),
        ("So $x$[^1].\n\n[^1]: One", ["So x [1].", "", "[1] One"]),
        ("a<br>b", ["a", "b"]),
    ],
)
def test_what_github_and_myst_add(markdown, lines):
    assert sound(markdown) == lines


def test_struck_text_has_its_own_style():
    assert ("x", "struck") in typeset("~~x~~", 40)[0]


def test_the_spans_of_code_and_formulas():
    text = "{a} `{b}` \\({c}\\) $5 {d} $ {e}^2 $\r\n\n```\n{f}\n```\n{g}"
    assert [text[start:end] for start, end in code_and_math_spans(text)] == [
        *("`{b}`", "\\({c}\\)", "$ {e}^2 $", "```\n{f}\n```")
    ]


def test_each_line_is_traced_through_edits():
    edits = [Replacement(2, 5, ""), Replacement(8, 11, "x\ny\nz")]
    assert IndexedText("0\n1\n2\n3\n4\n5\n6").edited(edits) == ("0\n\n3\nx\ny\nz\n6", [0, 1, 3, 4, 5, 5, 6])
