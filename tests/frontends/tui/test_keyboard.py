import copy
import errno
from dataclasses import fields

import pytest

from tests.courses import SAMPLE, Learner, study_at, write_course
from tutor.course.course import open_course
from tutor.frontends.tui.keyboard import paste
from tutor.progress import Progress
from tutor.progress.store import Store
from tutor.render.screen.frame import compose

FLOOR, WHICH, WORDS = (f"sample/ask/{name}" for name in ("floor", "which", "words"))
TO_WORDS = ["tab"] * 4


@pytest.fixture
def launch(sample):
    """Opens the sample's questions with the progress that is on disk, as a new process would."""
    return lambda: Learner(study_at(sample, "sample/ask", Progress.open("sample")))


def test_once_an_answer_is_begun_no_letter_is_a_command(launch):
    learner = launch().press("enter").type("roughly 0.41 I think")
    standing = learner.study.progress.standing(FLOOR)
    assert (standing.status, standing.hints, learner.ui.answer.text) == (None, 0, "roughly 0.41 I think")
    assert "ctrl+g hint" in learner.screen
    assert "It is a variance." in learner.press("ctrl+g").screen


@pytest.mark.parametrize("hints_taken", [0, 1])
@pytest.mark.parametrize("typed", ["half", "hypothetically 1", "hmm, 0.4"])
def test_an_answer_may_begin_with_h(launch, typed, hints_taken):
    learner = launch().press("enter", *["ctrl+g"] * hints_taken).type(typed)
    assert (learner.status(FLOOR), learner.ui.answer.text) == (None, typed)


def test_a_number_after_a_hint_is_just_that_number(launch):
    assert launch().press("enter", "h", "h").type("0.25").status(FLOOR) == "solved"


@pytest.mark.parametrize("reply", [["h"] * 9, ["enter"], ["escape"], ["n", "enter"], ["y", "escape"], ["y", "tab"]])
def test_the_solution_is_shown_only_on_a_clear_yes(launch, reply):
    learner = launch().press("enter", "h", "h")
    assert "Show the solution" in learner.screen
    assert "0.25" not in learner.press(*reply).screen
    assert (learner.status(FLOOR), learner.ui.attempt.is_open) == (None, True)


def test_yes_shows_the_solution(launch):
    assert "Solution: 0.25" in launch().press("enter", "h", "h").type("yes").screen


def test_a_digit_at_a_choice_asks_for_a_letter(launch):
    learner = launch().press("enter", "tab")
    assert "Pick a letter from a to b." in learner.press("2").screen
    assert "pick a letter" in learner.press("enter").screen
    assert learner.study.progress.standing(WHICH).attempts == 0
    assert learner.type("b").status(WHICH) == "solved"


@pytest.mark.parametrize("ask", ["Which?", "Which? Pick all that apply.", "Select **all** that are knobs."])
def test_pick_all_is_said_once(tmp_path, ask):
    study = study_at(open_course(write_course(tmp_path, SAMPLE.replace("Which are knobs?", ask))), "sample/ask")
    assert study.quiz.ask(study.step.questions[2]).prompt().count("all") == 1


@pytest.mark.parametrize("leaving", [["ctrl+c"], ["escape", "["], ["tab"]])
def test_unsent_text_is_kept_until_it_is_sent(launch, leaving):
    launch().press(*TO_WORDS, *"Half a tho", *leaving)
    learner = launch().press(*TO_WORDS).type("ught")
    assert learner.study.progress.standing(WORDS).given == "Half a thought"
    learner.press("ctrl+c")
    assert not launch().study.progress.draft(WORDS)


@pytest.mark.parametrize("text", ["x" * 2500, "word\r\n" * 450, "\x1b" * 600])
def test_a_paste_over_the_limit_is_said(launch, text):
    learner = launch().press(*TO_WORDS)
    paste(learner.ui, text)
    assert "the limit is 2,000" in learner.screen
    assert learner.ui.answer.text == ""


def test_a_paste_that_just_fits_is_not(launch):
    learner = launch().press(*TO_WORDS)
    paste(learner.ui, "x" * 2000 + "\n")
    assert "limit" not in learner.screen


def test_unsaved_work_shows_for_as_long_as_it_is_unsaved(launch, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    learner = launch()
    with monkeypatch.context() as full_disk:
        full_disk.setattr(Store, "add", fail)
        learner.press("enter").type("0.25")
        for key in ("escape", "d", "[", "]"):
            assert "Your work is not saved (No space left on device)." in learner.press(key).screen


def test_the_warning_goes_once_saving_works_again(launch, home):
    home.write_text("in the way")
    learner = launch().press("enter").type("0.25")
    assert "not saved" in learner.screen
    home.unlink()
    assert "not saved" not in learner.press("d").screen
    assert launch().status(FLOOR) == "solved"


@pytest.mark.parametrize("keys", [[], ["enter"], ["enter", "tab"]])
def test_other_alt_keys_do_nothing(launch, keys):
    learner = launch().press(*keys)
    before = learner.screen
    assert learner.press("alt+q", "alt+h", "alt+d", "ctrl+left").screen == before


@pytest.mark.parametrize("keys", [["pagedown"] * 3, ["enter", "h", "1"], ["enter", "tab", "b"]])
def test_drawing_changes_no_state(launch, keys):
    ui = launch().press(*keys).ui
    ui.size = (60, 18)

    def state():
        return [
            copy.deepcopy(getattr(ui, field.name)) for field in fields(ui) if field.name not in ("study", "_contents")
        ]

    before = state()
    assert compose(ui) == compose(ui)
    assert state() == before


def test_a_saved_draft_over_the_limit_still_opens(launch):
    launch().study.progress.save_draft(WORDS, "x = 1\n" * 1000)
    assert launch().press(*TO_WORDS).ui.answer.text.startswith("x = 1 x = 1")


@pytest.mark.parametrize("relaunches", [False, True])
def test_what_was_typed_before_a_reveal_is_not_there_at_the_next_try(launch, relaunches):
    learner = launch().press("enter", *"0.4 or so", "escape", "enter")
    while not learner.ui.attempt.is_offering_solution:
        learner.press("ctrl+g")
    learner.press("y", "enter")
    if relaunches:
        learner = launch()
    learner.study.quiz.ask(learner.study.course.question(FLOOR))
    learner.press("R")
    assert (learner.ui.attempt.question.id, learner.ui.attempt.is_open, learner.ui.answer.text) == (FLOOR, True, "")
    assert learner.study.progress.drafts(FLOOR) == ["0.4 or so"]
