import io

import pytest

from tests.courses import Learner, study_at
from tests.questions import DECIDE, DECIDE_PANEL, FORMULA, STEP, Q, course_of
from tutor.frontends.plain import converse

TEXT = '\nkind = "text"\nask = "Why?"\nexplain = "Because."\n'


@pytest.fixture
def talk(tmp_path, monkeypatch, capsys):
    def talk(bodies, *lines):
        study = study_at(course_of(tmp_path, *bodies, panel=DECIDE_PANEL), STEP)
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        converse(study, ascii_only=False)
        return study.progress, *capsys.readouterr()

    return talk


def test_a_decide_is_committed_by_the_word_answer(talk):
    progress, said, errors = talk([DECIDE], "", "answer degree=1", "degree=5", "charts", "answer", "again")
    assert (progress.standing(Q).status, progress.standing(Q).attempts, errors) == ("solved", 2, "")
    assert "Degree 1 is too stiff." in said
    assert said.count("type answer to commit") == 2
    assert "test 0." not in said.partition("Right.")[0]


def test_a_formula_may_begin_with_a_knobs_name_and_a_doubtful_one_is_refused(talk):
    second = FORMULA.replace("1 - k / n", "k / n")
    progress, said, errors = talk([FORMULA, second], "", "1/2n", "n + z", "n", "n sigma^2 (1 - k/n)/n", "")
    assert (progress.standing(Q).status, progress.standing(Q).attempts) == ("solved", 2)
    assert "type (1/2)n, as it is read here, or else 1/(2n)" in errors
    assert "unknown symbol 'z'" in errors
    assert "So far: Rₙ = σ² (1 − k/n)" in said


@pytest.mark.parametrize(("reply", "had_it"), [("y", True), ("n", False), (" ", None)])
def test_the_learner_says_whether_they_had_the_model_answer(talk, tmp_path, reply, had_it):
    progress, said, _ = talk([TEXT], "", "It is the noise, I think.", reply)
    assert said.count("Did your answer have the main point?") == 1
    learner = Learner(study_at(course_of(tmp_path, TEXT), STEP)).press("enter").type("The noise.")
    assert "Did your answer have the main point?" in learner.screen
    for saved in (progress, learner.press(reply).study.progress):
        assert [result.had_it for result in saved.rounds(Q)] == [had_it]
        assert (saved.standing(Q).status, saved.standing(Q).attempts) == ("answered", 1)
