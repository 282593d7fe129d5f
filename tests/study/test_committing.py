import pytest

from tests.courses import Learner, study_at
from tests.questions import DECIDE, DECIDE_PANEL, STEP, Q, course_of, faults_of, solve
from tutor.progress import Progress

SEEDS = DECIDE + "vary = { seed = [0, 2, 3] }\n"
SEALED = 'experiment = "challenge"\nset = { seed = 1 }'
ONE_LOOK = """
kind = "decide"
ask = "Choose."
reach = "score >= 80"
keep = ["n", "noise"]
solution = { degree = 5, penalty = 1e-8 }
reply = "That scored {score}."
"""
RUN = ONE_LOOK + 'run = "2/3"\n'


@pytest.fixture
def launch(tmp_path):
    def launch(body=DECIDE, panel=DECIDE_PANEL):
        course = course_of(tmp_path / "course", body, panel=panel)
        return Learner(study_at(course, STEP, Progress.open(course.id)))

    return launch


def outcomes(learner):
    return [result.right_first_time for result in learner.study.progress.rounds(Q) if result.tries]


def attempts(learner):
    return learner.study.progress.standing(Q).attempts


def test_nothing_counts_or_shows_until_a_right_commit(launch):
    learner = launch().press("enter", *"ddddd")
    assert (learner.status(Q), "enter commit" in learner.screen) == (None, True)
    assert "Degree 2 is too stiff." in learner.press(*"DDD", "enter").screen
    for view in (learner.study.view, learner.press("escape").study.view, launch().study.view):
        assert view.metrics.keys() & {"train", "test", "excess", "gap", "estimation", "best_degree"} == {"train"}
        assert (view.coach, [series.role for series in view.risks.series if series.role == "test"]) == ("", [])
    assert learner.press("enter").settings["degree"] == 2
    assert "Right." in learner.press(*"ddd", "enter").screen
    assert (learner.status(Q), attempts(learner), outcomes(learner)) == ("solved", 2, [False])
    assert "test" in learner.study.view.metrics


def test_a_slip_of_the_finger_is_no_miss(launch):
    learner = launch()
    assert "No knob has been turned" in " ".join(learner.press("enter", "enter").screen.split())
    assert "keeps n=60" in learner.press("n", "enter").screen
    assert attempts(learner) == 0
    assert attempts(learner.press("0", "enter")) == 1


def test_each_round_starts_at_its_own_variant_and_keeps_it(launch):
    learner = launch(SEEDS).press("enter")
    solve(learner.study)
    start = learner.press("R").settings
    assert (start["degree"], start["seed"] != 0, "test" in learner.study.view.metrics) == (0, True, False)
    assert learner.press("d", "r", "0").settings == start
    solve(learner.study)
    assert outcomes(learner) == [True, True]


def test_answer_tells_nothing_that_is_hidden(launch, tutor_says):
    folder = launch().study.course.folder
    replies = {tutor_says("--lessons", folder, "answer", Q, f"degree={degree}") for degree in (24, 25)}
    assert replies == {(1, "Not quite. Those settings don't do it.\n", "")}


@pytest.mark.parametrize(("goal_answers", "status"), [(["degree=1", "degree=5"], "solved"), (["degree=1"], "missed")])
def test_a_goal_that_becomes_a_decide_keeps_its_status_and_has_its_mark_to_earn(
    launch, tutor_says, goal_answers, status
):
    goal = "\n".join(line for line in DECIDE.split("\n") if not line.startswith("wrong")).replace("decide", "goal")
    folder = launch(goal).study.course.folder
    for settings in goal_answers:
        tutor_says("--lessons", folder, "answer", Q, settings)
    learner = launch(DECIDE.replace("excess < 0.02", "degree == 1"))
    assert (learner.status(Q), attempts(learner), outcomes(learner)) == (status, len(goal_answers), [])
    learner = launch().press("enter")
    if status == "solved":
        assert "earn its mark" in learner.screen
        learner.press("R")
    assert outcomes(learner.press(*"ddddd", "enter")) == [True]
    assert outcomes(launch(DECIDE.replace("excess < 0.02", "degree == 1"))) == [False]  # a commit follows the key


@pytest.mark.parametrize("key", ["enter", "u"])
def test_a_commit_is_the_one_look_and_a_miss_ends_the_round(launch, key):
    learner = launch(ONE_LOOK, SEALED).press("enter", "d", key)
    assert f"That scored {learner.study.view.metrics['score']}." in learner.screen
    assert learner.press(*"dddd", "enter").settings["seed"] == 2  # tuning after the look commits nothing
    assert (attempts(learner), "score" in learner.study.view.metrics) == (1, False)
    learner = launch(ONE_LOOK, SEALED).press("enter")
    assert (learner.settings["seed"], learner.ui.attempt.round) == (2, 1)
    solve(learner.study)
    assert outcomes(learner) == [False, True]
    assert launch(ONE_LOOK, SEALED).press("enter").settings["seed"] == 2


def test_a_run_is_one_answer_and_outlasts_a_relaunch(launch):
    learner = launch(RUN, SEALED).press("enter", "d", "enter")
    assert "Met so far: 0 of 1." in learner.screen
    learner = launch(RUN, SEALED).press("enter")
    assert (learner.ui.attempt.plays, attempts(learner)) == ((False,), 0)
    learner.study.set({"penalty": 100})
    assert "this run is lost" in learner.press("enter").screen
    assert learner.press("r").ui.attempt.plays == ()
    solve(learner.study)
    assert (attempts(learner), outcomes(learner)) == (2, [False, True])
    assert learner.study.progress.standing(Q).given == "met on 2 of 2 samples"


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        (SEEDS, ""),
        (DECIDE.replace("excess < 0.02", "train < 0.1"), "holding a key until degree=25 is right (1 of 1"),
        (DECIDE.replace("excess < 0.02", "excess < 0.02 or n > 999").replace('"n", ', ""), "until n=100000"),
        (DECIDE.replace("0.02", "0.02 and degree < 9 or n > 999 and degree > 9").replace('"n", ', ""), "two keys"),
        (DECIDE + "vary = { degree = [0, 5] }\n", "met before a knob is turned with degree=5"),
        (DECIDE + "vary = { noise = [0.3, 2] }\n", "near the solution meets `reach` with noise=2"),
        (DECIDE.replace("degree = 5", "degree = 1"), "the solution fails"),
        (DECIDE.replace("degree < 3", "degree < 9"), "holds at the solution"),
        (DECIDE.replace("{degree} is", "{test} is"), "{test} is hidden"),
        (DECIDE + 'run = "2/3"\n', "a run needs a sealed test set"),
        (DECIDE + 'run = "4/3"\n', "is not a run"),
    ],
    ids=range(11),
)
def test_check(tmp_path, body, fault):
    found = faults_of(tmp_path, body, panel=DECIDE_PANEL)
    assert fault in found
    assert bool(found) == bool(fault)


def test_check_says_how_often_a_blind_commit_is_right(tmp_path, tutor_says):
    folder = course_of(tmp_path, RUN.replace("2/3", "1/9"), panel=SEALED).folder
    code, said, errors = tutor_says("check", folder)
    assert (code, "of 90 tries" in said, "% of runs" in errors) == (1, True, True)


@pytest.mark.parametrize("change", ["target=0", "target=cubic, degree=3", "model=knn, k=5"])
def test_a_knob_that_is_off_screen_cannot_win(launch, change):
    learner = launch().press("enter", "o").type(change.replace(",", " ")).press("enter")
    assert (learner.status(Q), attempts(learner)) == (None, 0)
    assert "This question keeps" in learner.screen
    verdict = learner.study.course.question(Q).grade(change, {})
    assert (verdict.right, "This question keeps" in verdict.reply) == (False, True)


def test_a_model_that_is_on_screen_may_be_changed(launch):
    learner = launch(DECIDE.replace("0.02", "0.05"), DECIDE_PANEL + '\nknobs = ["model"]')
    assert learner.study.course.question(Q).grade("model=knn, k=5", {}).right


def test_working_for_other_settings_says_so(launch):
    learner = launch().press("enter", *"dddd", "enter")
    assert "Right. The working is for degree=5, which is right too." in " ".join(learner.screen.split())
    assert "The working is for" not in learner.press("R", *"ddddd", "enter").screen


@pytest.mark.parametrize(("highest", "shown"), [(8, 8), (9, 8), (10, 9), (20, 9)])
def test_a_solution_that_is_searched_for_is_off_the_edge_where_there_is_room(tmp_path, highest, shown):
    body = DECIDE.replace("excess < 0.02", f"8 <= degree <= {highest}") + "vary = { seed = [2, 3] }\n"
    question = course_of(tmp_path, body, panel=DECIDE_PANEL).question(Q)
    assert question.solution(question.variants[0]) == f"degree={shown}"


def test_a_commit_at_the_steps_own_settings_is_saved_by_its_knob(launch):
    learner = launch().press("enter", "enter", "enter")
    [answer] = [event for event in learner.study.progress.marked(Q).events if event.kind == "answer"]
    assert answer.text == f"degree={learner.settings['degree']}"
    assert learner.study.course.question(Q).regrade(answer.text) is False
