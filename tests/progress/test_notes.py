import pytest

from tests.courses import BUNDLED, write_course
from tests.lessons.test_github import spoilt
from tests.practising import FLOOR, play, varied_course
from tests.progress.sample_course import tutor
from tutor.progress import Progress
from tutor.progress.notes import growing_notes, notes_of
from tutor.render.typeset.excerpts import portable

LESSON = r"""# Risk *1*

## Loss

Small talk.

The risk[^1] is, as [the book][b] has it,
\[ R = \operatorname{E}\, \ell \]

where \(\ell^*\) is the loss.

More small talk.

```question
id = "least"
kind = "number"
ask = "What is its least value?"
value = "0.125"
explain = "It is an eighth."
```

So we have found

$$R \ge 1/8.$$

```glossary
"risk" = "The expected loss, $R$."
```

[^1]: A footnote.

[b]: https://example.org/book

## Recap

- Risk is expected loss.

The panel shows it, and `r` draws again.
"""
FORMULAS = [
    "### Formulas",
    "#### Loss",
    "The risk is, as [the book][b] has it,",
    "[b]: <https://example.org/book>",
    "```math\nR = \\mathop{\\mathrm{E}}\\, \\ell\n```",
    r"where $`\ell^*`$ is the loss.",
]
AFTER_THE_QUESTION = ["So we have found", "```math\nR \\ge 1/8.\n```"]


@pytest.fixture
def notes(tmp_path):
    folder = write_course(tmp_path / "course", LESSON)
    return lambda *words: tutor(*words, course=folder).out.strip().split("\n\n")


def test_the_hand_out_has_points_formulas_and_terms_and_no_answers(notes):
    notes("answer", "sample/loss/least", "0.125")
    assert notes("notes", "--all")[1:] == [
        *("## Risk 1", "### Points", "- Risk is expected loss."),
        *FORMULAS,
        *AFTER_THE_QUESTION,
        *("### Terms", "- **risk**: The expected loss, $R$."),
    ]


def test_what_follows_a_question_waits_until_it_is_solved(notes):
    notes("answer", "sample/loss/least", "3")
    sheet = notes("notes")
    assert sheet[4 : 5 + len(FORMULAS)] == [*FORMULAS, "### Terms"]
    assert sheet[-1] == "Still to solve."
    notes("answer", "sample/loss/least", "0.125")
    assert {*AFTER_THE_QUESTION, "It is an eighth."} <= set(notes("notes"))


def test_a_later_round_that_is_open_is_not_given_away(tmp_path):
    course = varied_course(tmp_path / "course")
    progress = Progress.in_memory()
    solved = play(course, progress, FLOOR, True).quiz.attempt.variant
    play(course, progress, FLOOR, False)
    assert notes_of(course, progress).paragraphs[-1] == f"Square {solved['noise']:.2f}."


@pytest.mark.parametrize(
    "markdown",
    [
        r"The \(i\)th of $\{ x \}$, $f^*$ and $g^*$, $\mathbb{E}_x$ and $f_{\theta}$.",
        "> Quoted:\n> $$\n> a \\, b\n> $$",
        "- An item:\n\n  \\begin{align}\n  a &= b \\\\\n  c &= d\n  \\end{align}",
        "- $$a \\, b$$",
        "| A | B |\n|---|---|\n| \\(\\|x\\|\\) | $y^*$ |",
    ],
)
def test_formulas_are_rewritten_for_github(markdown):
    rewritten = portable(markdown)
    assert not spoilt(rewritten)
    assert "```math" in rewritten or "$`" in rewritten


def test_the_bundled_hand_out_reads_on_github_and_has_every_lesson_s_points():
    sheet = notes_of(BUNDLED, None)
    assert not sheet.faults
    assert sheet.paragraphs.count("### Points") == len(BUNDLED.files)
    assert spoilt("\n\n".join(sheet.paragraphs)) == []


def test_growing_notes_pause_often_and_hold_only_whole_lessons():
    whole = notes_of(BUNDLED, None).paragraphs
    lengths = [len(notes.paragraphs) for notes in growing_notes(BUNDLED, None)]
    assert len(lengths) >= len(whole) - 1
    assert {whole[length][:3] for length in lengths if length < len(whole)} == {"## "}
