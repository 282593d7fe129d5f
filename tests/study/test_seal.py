import pytest

from tests.courses import BUNDLED, Learner, study_at
from tutor.progress import Progress
from tutor.study.presenter.panel import rounds_line

STEP = BUNDLED.step("the-challenge")
GOAL = STEP.questions[0]
CHOICE = {name: value for name, value in GOAL.answer.items() if name != "test_set"}
WINNING = GOAL.solution({})


def launch(step=STEP.id, **settings):
    """Opens a step with the progress that is on disk, as a new process would."""
    return study_at(BUNDLED, step, Progress.open(BUNDLED.id), **settings)


def play(study):
    study.set(CHOICE)
    study.unseal()
    return study.progress.standing(GOAL.id).status


def test_an_honest_choice_wins():
    assert play(launch()) == "solved"


@pytest.mark.parametrize(
    "peek",
    [
        lambda says: launch().unseal(),
        lambda says: launch(test_set="open"),
        lambda says: says("answer", GOAL.id, "degree=0,test_set=open"),
        lambda says: launch("lab", experiment="challenge", seed=STEP.panel.settings["seed"]).unseal(),
        lambda says: launch(f"{STEP.lesson_id}/recap", seed=STEP.panel.settings["seed"]).unseal(),
        lambda says: (launch().unseal(), Progress.open(BUNDLED.id).reset(None)),
    ],
    ids=["key", "set", "answer", "lab", "another step", "reset"],
)
def test_a_look_by_any_route_outlasts_a_relaunch(peek, tutor_says):
    peek(tutor_says)
    study = launch()
    assert play(study) != "solved"
    assert "your one look" in Learner(study).press("enter").screen
    code, said, errors = tutor_says("answer", GOAL.id, WINNING)
    assert (code, said) == (2, "")
    assert "your one look" in errors


def test_answer_tells_no_score_while_the_seal_holds_and_spends_no_look(tutor_says):
    replies = {tutor_says("answer", GOAL.id, f"degree={degree}") for degree in (0, 5, 12)}
    assert [code for code, _, _ in replies] == [1]
    assert tutor_says("answer", GOAL.id, WINNING)[0] == 0


def test_a_revealed_solution_spends_its_round_unplayed():
    learner = Learner(launch()).press("enter", *"h" * (len(GOAL.hints) + 1), "y", "enter")
    assert (learner.status(GOAL.id), rounds_line(learner.study)) == ("revealed", "")
    assert play(learner.press("v").study) == "revealed"


def test_the_tally_counts_each_rounds_first_look():
    study = launch(**CHOICE)
    scores = []
    for _ in range(6):
        study.unseal()
        scores.append(study.view.metrics["score"])
        study.turn("degree", 1)  # tuning after the look changes nothing
        study.resample()
    chosen = study.view.metrics
    study.set({"degree": chosen["cv_degree"], "penalty": chosen["cv_penalty"]})
    study.unseal()
    won, drawn = sum(score > 100 for score in scores), scores.count(100) + 1
    assert f"Over 7 honest rounds: {won} won, {drawn} drawn, {7 - won - drawn} lost." in Learner(launch()).screen
