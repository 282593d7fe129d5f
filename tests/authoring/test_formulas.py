import pytest

from tests.courses import BUNDLED, write_course
from tutor.authoring import check, lesson_check
from tutor.authoring.formulas import PANE_WIDTH
from tutor.core.text import text_of
from tutor.course.faults import TEXT_WIDTH
from tutor.render.typeset import bracketed_scripts, typeset

WIDE = r"$$\min_{f \in F} R(f) = " + " + ".join(["R(g)"] * 7) + "$$"
LESSON = r"""## On $x_{id}$

Here $\min_{f \in F} R(f)$, and $$\min_{f \in F} R(f)$$

```question
id = "q"
kind = "choice"
ask = 'Is it $e^{-x^2}$?'
options = [
  { text = '$n^{-1/2}$', right = true },
  { text = 'No', reply = '$x_{ab}$' },
]
explain = "So."
```

```glossary
rate = '$n^{-4/5}$'
```
"""


@pytest.mark.parametrize("lesson", BUNDLED.lessons(), ids=lambda lesson: lesson.id)
def test_no_bundled_formula_shows_a_script_in_brackets(lesson):
    texts = [f"- **{term.name}**: {term.meaning}" for term in lesson.terms]
    for step in lesson.steps:
        texts += [step.title, step.prose, *(text for question in step.questions for _, text in question.prose())]
    for width in (TEXT_WIDTH, PANE_WIDTH):
        lines = [line for text in texts for line in typeset(text, width)]
        shown = [text_of(span for span in line if "code" not in span[1]) for line in lines]
        assert [text for text in shown if "_(" in text or "^(" in text] == []


@pytest.mark.parametrize(
    ("markdown", "remedy"),
    [
        (r"$\arg\min_{f \in F} R(f)$", "say its range in words"),
        (r"$2e^{-x^2}$", r"\exp"),
        (r"$n^{-1/2}$", r"1/\sqrt"),
        (r"$x_{id}$", "there is no small d)"),
        (WIDE, "split it"),
    ],
)
def test_the_fault_says_what_to_write_instead(markdown, remedy):
    [(_, fault)] = bracketed_scripts(markdown, PANE_WIDTH)
    assert remedy in fault.remedy


def test_a_display_with_room_and_code_are_no_fault():
    assert bracketed_scripts(f"`x_(1)` and $f_\\theta(x)$\n\n{WIDE}", TEXT_WIDTH) == []


def test_it_is_advice_for_others_and_a_fault_of_the_bundled_course(tmp_path, monkeypatch):
    findings = check.check_course(write_course(tmp_path, LESSON))
    assert findings.faults == []
    assert [int(advice.place.rpartition(":")[2]) for advice in findings.advice] == [1, 3, 8, 10, 11, 17]
    monkeypatch.setattr(lesson_check, "bundled_folder", lambda: tmp_path)
    assert list(map(str, check.check_course(tmp_path).faults)) == list(map(str, findings.advice))
