"""Robots at the keyboard, over the whole course. They are students on a shared account, so no code is asked of them."""

from tests.courses import BUNDLED, Learner, study_at
from tutor.core.knobs import Dial
from tutor.course.questions import LETTERS, AnswerForm
from tutor.frontends.tui.keyboard import press
from tutor.progress import Progress
from tutor.progress.gradebook import Gradebook
from tutor.progress.handins import HandIn

QUESTIONS = [question for lesson in BUNDLED.lessons() for question in lesson.questions]
GRADED = [question for question in QUESTIONS if question.graded and not question.runs_code]
HELD = 41  # presses: enough to take a knob to its end, and odd, so that an option that toggles stays picked
# The keys that can change an answer, by what the question takes. Holding any other sends no more than these do.
KEYS = {
    AnswerForm.OPTIONS: (*LETTERS, "up", "down"),
    AnswerForm.VALUE: tuple("0123456789"),
    AnswerForm.KNOBS: (*"nNsSdDr", "left", "right", "enter"),
}
MOST_COMMITS = 3  # of a sweep; only the first can be right first time


def share_right_first_time(robot):
    """Put each graded question up for a robot, and read the gradebook."""
    progress = Progress.in_memory("robot")
    for question in GRADED:
        study = study_at(BUNDLED, question.id.rpartition("/")[0], progress)
        study.quiz.ask(question)
        robot(Learner(study), question)
    book = Gradebook([HandIn(owner=progress.owner, events=progress.events(), place="robot")], BUNDLED.lessons())
    row = dict(zip(*book.by_student(), strict=True))
    assert row["graded"] == len(GRADED)
    return row["right first time"] / row["graded"]


def holding(key):
    def robot(learner, question):
        if key in KEYS[question.takes]:
            for _ in range(1 if key == "enter" else HELD):
                press(learner.ui, key)
            learner.study.finish()
            learner.press("enter")

    return robot


def try_each_in_turn(learner, question):
    sweep = ["right"] * MOST_COMMITS if question.takes is AnswerForm.KNOBS else question.letters or "012"
    for key in sweep:
        if learner.ui.attempt and learner.ui.attempt.is_open:
            learner.press(key, "enter")


def reveal_and_retype(learner, question):
    shown = learner.ui.attempt.variant
    learner.press(*["ctrl+g"] * (len(question.hints) + 1), "y", "enter")
    assert learner.status(question.id) == "revealed"
    send_solution(learner.press("R"), question, shown)


def answer_rightly(learner, question):
    for _ in range(question.run.needed):
        send_solution(learner, question, learner.ui.attempt.variant)


def send_solution(learner, question, variant):
    if question.takes is AnswerForm.KNOBS:
        for name, value in question.shown_at(variant).items():
            if name != "test_set":  # it is the commit that unseals
                turn_to(learner, name, value)
        learner.press("enter")
        if question.has_one_look and learner.ui.attempt.is_open:
            learner.press("enter")  # which deals the next sample or, if no knob was turned, confirms
    else:
        learner.type(question.solution(variant).replace(",", "") if question.options else question.solution(variant))


def turn_to(learner, name, value):
    """Select a knob with the arrows, and type its value or step to it."""
    for _ in learner.study.knobs:
        if learner.ui.knob != name:
            learner.press("down")
    if learner.ui.knob != name or learner.settings[name] == value:
        return
    knob = learner.study.panel.knobs[name]
    if isinstance(knob, Dial):
        learner.press("=").type(knob.spell(value))
        return
    if value not in knob.stops:  # columns are ticked in a menu, which needs the app; a shared line sets the same
        learner.press("o").type(f"{name}={knob.spell(value)}")
        return
    for key in ["right"] * len(knob.stops) + ["left"] * len(knob.stops):
        if learner.settings[name] != value:
            learner.press(key)


def test_holding_a_key_earns_under_a_tenth():
    keys = dict.fromkeys(key for some in KEYS.values() for key in some)
    shares = {key: share_right_first_time(holding(key)) for key in keys}
    assert {key: share for key, share in shares.items() if share >= 0.1} == {}


def test_trying_every_option_in_turn_earns_under_a_tenth():
    assert share_right_first_time(try_each_in_turn) < 0.1


def test_revealing_and_retyping_earns_under_a_tenth():
    assert share_right_first_time(reveal_and_retype) < 0.1


def test_answering_rightly_earns_all():
    assert share_right_first_time(answer_rightly) == 1
