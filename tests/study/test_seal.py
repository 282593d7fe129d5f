import pytest

from tests.courses import BUNDLED, Learner, study_at
from tests.questions import Q, course_of
from tutor.progress import Progress
from tutor.study.presenter.panel import rounds_line

STEP = BUNDLED.step("the-challenge")
QUESTION = STEP.questions[0]
CHOICE = QUESTION.answer
WINNING = QUESTION.solution({})


def launch(step=STEP.id, **settings):
    """Opens a step with the progress that is on disk, as a new process would."""
    return study_at(BUNDLED, step, Progress.open(BUNDLED.id), **settings)


def play(study):
    """Make the winning choice for the step's own sample, and say whether it counts."""
    study.set(CHOICE)
    study.unseal()
    return any(any(result.plays) for result in study.progress.rounds(QUESTION.id))


def test_an_honest_choice_wins():
    assert play(launch())


@pytest.mark.parametrize(
    "peek",
    [
        lambda says: launch().unseal(),
        lambda says: launch(test_set="open"),
        lambda says: says("answer", QUESTION.id, "degree=0,test_set=open"),
        lambda says: launch("lab", experiment="challenge", seed=STEP.panel.settings["seed"]).unseal(),
        lambda says: launch(f"{STEP.lesson_id}/recap", seed=STEP.panel.settings["seed"]).unseal(),
        lambda says: (launch().unseal(), Progress.open(BUNDLED.id).reset(None)),
    ],
    ids=["key", "set", "answer", "lab", "another step", "reset"],
)
def test_a_look_by_any_route_outlasts_a_relaunch(peek, tutor_says):
    peek(tutor_says)
    study = launch()
    assert not play(study)
    assert "your one look" in " ".join(Learner(study, (120, 40)).screen.split())
    code, said, errors = tutor_says("answer", QUESTION.id, WINNING)
    assert (code, said) == (2, "")
    assert "your one look" in errors


def test_a_goal_on_the_score_allows_one_look_and_tells_nothing_before_it(tmp_path, tutor_says):
    goal = '\nkind = "goal"\nask = "Win."\nreach = "test_set == \'open\' and score >= 80"\nsolution = { degree = 5 }\n'
    folder = course_of(tmp_path / "course", goal, panel='experiment = "challenge"\nset = { seed = 1 }').folder

    def answer(settings):
        return tutor_says("--lessons", folder, "answer", Q, settings)

    assert [code for code, _, _ in {answer(f"degree={degree}") for degree in (0, 5, 12)}] == [1]
    assert answer("degree=5,test_set=open")[0] == 0
    assert answer("degree=6,test_set=open")[0] == 2


def test_a_revealed_solution_spends_its_round_unplayed():
    learner = Learner(launch()).press("enter", *"h" * (len(QUESTION.hints) + 1), "y", "enter")
    assert (learner.status(QUESTION.id), rounds_line(learner.study)) == ("revealed", "")
    assert not play(launch())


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
