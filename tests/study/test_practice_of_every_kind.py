import pytest

from tests.courses import Learner, study_at, write_course
from tutor.core.errors import TutorError
from tutor.course.course import open_course
from tutor.progress import Progress
from tutor.progress.notes import notes_of
from tutor.study import Study
from tutor.study.practice.plan import PracticeRequest
from tutor.study.presenter.results import results

LESSON = """\
## Choose

```question
id = "gather"
kind = "decide"
ask = "Gather enough points."
reach = "n > 30 and test < 1"
solution = { n = 100 }
reply = "Too few."
explain = "More is better."
```

## Derive

```question
id = "square"
kind = "formula"
ask = "Square it."
left = "f"
value = "a**2"
symbols = { a = [1, 3] }
```

```question
id = "slope"
kind = "formula"
ask = "Now its slope."
value = "2 * a"
symbols = { a = [1, 3] }
```

```question
id = "why"
kind = "text"
ask = "Why?"
explain = "Because."
```
"""
GATHER = "sample/choose/gather"


@pytest.fixture
def course(tmp_path, clock):
    return open_course(write_course(tmp_path / "course", LESSON))


def begin(course, progress, is_exam=False):
    study = study_at(course, "sample", progress)
    study.start_practice(PracticeRequest(["sample"], is_exam))
    return Learner(study)


def planned(learner):
    return [item.question.id.rpartition("/")[2] for item in learner.study.practice.items]


def test_a_commit_in_a_test_shows_nothing_until_the_end(course):
    def sit(n):
        learner = begin(course, Progress.in_memory(), is_exam=True)
        assert "test hidden" in learner.press("=").type(n).screen
        return learner, learner.press("enter").screen

    learner, after_a_miss = sit("10")
    assert after_a_miss == sit("100")[1]
    page = "\n".join(results(learner.type("a^2").study, learner.ui.last_practice))
    assert all(words in page for words in ("1 of 2 right", "> n=10", "Too few.", "n=100", "More is better."))


def test_a_line_of_a_derivation_waits_for_the_one_above_and_is_asked_under_it(course):
    progress = Progress.in_memory()
    learner = begin(course, progress)
    assert planned(learner) == ["gather", "square"]
    assert "f = " not in "".join(notes_of(course, progress).paragraphs)
    learner.press("tab").type("a a")
    sheet = notes_of(course, progress).paragraphs
    assert sheet[sheet.index("### Formulas") + 2].startswith("$f = ")
    learner = begin(course, progress).press("tab", "tab")
    assert "Now its slope." in learner.screen and "f = a²" in learner.screen
    assert "f = " not in "".join(notes_of(course, None).paragraphs)


@pytest.mark.parametrize(("key", "due"), [("n", 1), ("y", 0), ("k", 0)])
def test_a_sentence_comes_back_if_the_learner_says_that_it_missed(course, key, due):
    study = study_at(course, "sample/derive")
    study.quiz.ask(course.question("sample/derive/why"))
    Learner(study).type("Just so.").press(key)
    assert study.mastery.summary(course.lesson("sample").questions).due == due


def test_a_goal_that_has_become_a_decide_earns_its_mark_once_it_is_committed(course):
    progress = Progress.in_memory()
    progress.answer(GATHER, "n=10", False)
    progress.answer(GATHER, "n=100", True)
    assert Study(course, progress).mastery.recall(course.question(GATHER)).mark == 0
    learner = begin(course, progress).press("=").type("100").press("enter")
    assert learner.study.mastery.recall(course.question(GATHER)).mark == 1


def test_a_course_with_nothing_to_ask_says_so_and_stays_where_it_was(tmp_path):
    study = study_at(open_course(write_course(tmp_path, "## A\n\nOnly prose.")), "sample")
    with pytest.raises(TutorError, match="no question to practise"):
        study.start_practice()
    assert (study.practice, study.step.id) == (None, "sample/a")
