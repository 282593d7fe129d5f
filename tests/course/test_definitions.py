"""What a lesson defines once holds in all its steps, questions and terms."""

import pytest

from tests.courses import write_course
from tutor.authoring.check import check_course
from tutor.core.errors import TutorError
from tutor.course.course import open_course
from tutor.render.typeset import as_text


@pytest.fixture
def lesson_of(tmp_path):
    return lambda text: open_course(write_course(tmp_path, text)).lesson("sample")


def faults_in(folder):
    return [str(fault).removeprefix(f"{folder}/01-sample.md:") for fault in check_course(folder).faults]


LESSON = r"""# A

$$\newcommand{\E}{\mathbb{E}} \DeclareMathOperator*{\Var}{Var}$$

## First

Text.

## On $\E$

So $\E[x]$ and

> $$\Var(x)$$

```question
id = "q"
kind = "choice"
ask = 'With n = {n}, what is \(\E_{n}\)?'
hints = ['$\Var x$']
explain = 'See [the book][b][^1].'
options = [{ text = '$\E y$', right = true }, { text = "No", reply = '$\Var y$' }]
```

```glossary
'$\E$' = 'Not $\Var$.'
```

[b]: http://a.b/c
[^1]: On $\E$.
"""


def test_a_macro_holds_for_the_rest_of_its_lesson(lesson_of, tmp_path):
    lesson = lesson_of(LESSON)
    first, second = lesson.steps
    [question] = second.questions
    [term] = lesson.terms
    assert (as_text(first.prose), second.title) == ("Text.", "On 𝔼")
    assert as_text(second.prose) == "So 𝔼[x] and\n\n│     Var(x)"
    assert as_text(question.fill(question.ask, {})) == "With n = 30, what is 𝔼ₙ?"
    texts = [question.hints[0], question.options[0].text, question.options[1].reply, term.name, term.meaning]
    assert list(map(as_text, texts)) == ["Var x", "𝔼y", "Var y", "𝔼", "Not Var."]
    assert as_text(question.explain) == "See the book (http://a.b/c)[1].\n\n[1] On 𝔼."
    assert faults_in(tmp_path) == []


def test_a_macro_holds_neither_before_it_is_defined_nor_in_another_lesson(tmp_path):
    write_course(tmp_path, "## A\n$\\E$\n## B\n$\\def\\E{e}$ $\\E$")
    write_course(tmp_path, "## A\n$\\E$", "02-other.md")
    assert [fault.place.rpartition("/")[2] for fault in check_course(tmp_path).faults] == [
        *("01-sample.md:2", "02-other.md:2")
    ]


@pytest.mark.parametrize(
    ("definition", "use", "shown"),
    [
        (r"$\newcommand\norm[1]{\left\|#1\right\|}$", r"$\norm{x}^2$", "‖x‖²"),
        (r"$\newcommand{\d}[2][x]{#2 - #1}$", r"$\d{a}, \d[y]b$", "a − x, b − y"),
        (r"$\def\p#1#2{#1 \mid #2}$", r"$p(\p ab)$", "p(a | b)"),
        (r"$\def\a{x+1} \def\b{2n}$", r"$\frac\a\b + e^\b$", "(x + 1)/(2n) + e²ⁿ"),
        (r"$\def\T{^\top} \def\mb{\mathbb} \def\t{\theta}$", r"$X\T \mb R \t x$", "Xᵀℝθx"),
        (r"$\let\old\hat \renewcommand{\hat}[1]{\old{#1}_n}$", r"$\hat y$", "ŷₙ"),
        (r"$\providecommand{\pi}{3} \providecommand{\q}{4}$", r"$\pi \q$", "π4"),
        (r"$\DeclarePairedDelimiter\ceil{\lceil}{\rceil}$", r"$\ceil{x}$", "⌈x⌉"),
        ("\\newcommand{\\a}{%\n  x}\n\\newcommand{\\b}{y}", r"$\a\b$, `$\a$` and $5", r"xy, $\a$ and $5"),
        ("```math\n\\def\\n#1{\\|#1\\|} \\def\\a#1{|#1|}\n```", "|$\\n x$|$\\a y$|\n|-|-|", "‖x‖  |y|\n───  ───"),
    ],
)
def test_every_way_to_define_one(definition, use, shown, lesson_of):
    first, second = lesson_of(f"## A\n\n{definition}\n\n## B\n\n{use}").steps
    assert (as_text(first.prose), as_text(second.prose)) == ("", shown)


def test_a_new_definition_holds_from_where_it_stands(lesson_of):
    steps = lesson_of("## A\n$\\def\\a{1}$ $\\a$ $\\def\\a{2}$ $\\a$\n## B\n$\\a$").steps
    assert [as_text(step.prose) for step in steps] == ["1 2", "2"]


def test_equations_are_numbered_across_steps(lesson_of):
    text = (
        "## A\nSee \\eqref{b}.\n\n$$x \\tag{1} \\label{own}$$\n\n\\begin{equation}\\label{a} y\\end{equation}\n"
        "## B\n```{math}\n:label: b\nz\n```\nBy $\\eqref{a}$, \\ref{own}, {eq}`b` and \\eqref{elsewhere}."
    )
    first, second = lesson_of(text).steps
    assert as_text(first.prose) == "See (3).\n\n    x  (1)\n\n    y  (2)"
    assert as_text(second.prose) == "    z  (3)\n\nBy (2), 1, (3) and (elsewhere)."


def test_a_footnote_goes_to_each_step_that_cites_it(lesson_of):
    text = "## A\nOne[^x].\n## B\nTwo[^x] `[^y]`.\n## C\nEnd.\n\n[^x]: Ex[^z]\n[^y]: Why\n[^z]: Zed"
    assert [as_text(step.prose) for step in lesson_of(text).steps] == [
        "One[1].\n\n[1] Ex[2]\n[2] Zed",
        "Two[1] [^y].\n\n[1] Ex[2]\n[2] Zed",
        "End.\n\n[1] Why",
    ]


def test_faults_keep_their_lines_and_do_not_stop_the_lesson(lesson_of, tmp_path):
    text = (
        "## A\n$$\n\\def\\a{\\a}\n\\def\\b#1{#1}\n$$\n$\\nope$ See[^1].\n"
        "## B $x\n$\\a$\n\n$\\b$\n\n[^1]: One\n    $\\nix$"
    )
    assert len(lesson_of(text).steps) == 2
    expected = {6: "nope", 7: "don't pair up", 8: "never stops expanding", 10: "lacks an argument", 13: "nix"}
    for fault, (line, cause) in zip(faults_in(tmp_path), expected.items(), strict=True):
        assert fault.startswith(f"{line}: ")
        assert cause in fault


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("".join(f"## S{number}\n" for number in range(1001)), r"md:1001: the lesson has over 1,000 steps"),
        ("```glossary\n```\n" * 201, "over 200 blocks"),
        ("$\\def\\a{" + "x" * 10_000 + "}$" + " $\\a$" * 101, "macros expand to over"),
        ("".join(f"## S{number}\nA[^1]\n" for number in range(30)) + "\n[^1]: " + "x" * 40_000, "footnotes and links"),
    ],
    ids=["steps", "blocks", "macros", "footnotes"],
)
def test_a_lesson_past_a_limit_is_refused(text, limit, lesson_of):
    with pytest.raises(TutorError, match=limit):
        lesson_of(text)
