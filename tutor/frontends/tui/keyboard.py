"""Sending each key to whatever owns it. A key is its character if it has one, and otherwise its name."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from tutor.core.errors import TutorError
from tutor.course.questions import AnswerForm, Question
from tutor.frontends.tui import actions, points
from tutor.frontends.tui.player import stop_playing
from tutor.frontends.tui.turning_pages import turn_page
from tutor.render.screen.entry import Entry
from tutor.render.screen.layout import is_too_small
from tutor.render.screen.state import FREE_TEXT, InputLine, UiState
from tutor.study.answering import answer
from tutor.study.commands import BY_KEY, COMMANDS, as_key
from tutor.study.errors import CommandError, describe_error
from tutor.study.presenter.questions import is_no, is_yes

_HINT_KEYS = COMMANDS["hint"].keys


@contextmanager
def reporting(ui: UiState) -> Iterator[None]:
    """Wrap each thing that the learner does, so that a refusal becomes a notice on screen."""
    ui.notice = ""
    ui.catch_up()
    ui.study.progress.retry_save()
    try:
        yield
    except TutorError as error:
        words = describe_error(error, as_key)
        begins_with_word = not error.place and words[1:2].isalpha()  # and not with a path, or the knob n
        ui.notice = words[0].upper() + words[1:] if begins_with_word else words
    ui.catch_up()


def press(ui: UiState, key: str) -> None:
    """Handle one key on the main screen. While a knob plays, all that a key does is stop it."""
    if not stop_playing(ui):
        press_in(ui, key, partial(_press_on_main_screen, ui))


def press_in(ui: UiState, key: str, handler: Callable[[str], None]) -> None:
    """Pass a key to a screen's handler, unless it means the same on every screen."""
    if key.startswith("alt+") and key != "alt+d":
        return
    with reporting(ui):
        if key == "ctrl+c" or (key == "q" and is_too_small(ui.size)):
            actions.quit_tutor(ui)
        elif not is_too_small(ui.size):  # where nobody could see what a key did
            handler(key)


def paste(ui: UiState, text: str) -> None:
    """Type pasted text where typing goes. It is never taken for keys."""
    if is_too_small(ui.size):
        return
    with reporting(ui):
        ui.held_letters = ""
        _withdraw_offer(ui)
        if ui.input_line:
            entry = ui.input_line.entry
        elif ui.attempt and ui.attempt.is_open and ui.attempt.question.takes in FREE_TEXT:
            entry = ui.answer
            ui.return_to_question()
            ui.follow = "end"
        else:
            entry = None
        if entry is not None:
            entry.insert(text)


def _press_on_main_screen(ui: UiState, key: str) -> None:
    points.release_button(ui)
    if ui.input_line:
        _type_line(ui, ui.input_line, key)
    elif ui.study.quiz.is_offering_solution:
        _reply_to_offer(ui, key)
    elif ui.attempt and ui.attempt.awaits_comparison and not ui.is_rereading and (is_yes(key) or is_no(key)):
        ui.study.quiz.compare(had_it=is_yes(key))
        ui.follow = "end"
    elif not (ui.point_mode and points.press_in_point_mode(ui, ui.point_mode, key)):
        _press_in_lesson(ui, key)


def _type_line(ui: UiState, line: InputLine, key: str) -> None:
    if key == "enter" and line.entry.text.strip():
        line.accept(line.entry.text)
    if key in ("enter", "escape"):
        ui.input_line = None
    else:
        line.entry.press(key)


def _reply_to_offer(ui: UiState, key: str) -> None:
    """Take yes or no, and then enter. So no stray key shows the solution, and nor does a word such as "hypothesis"."""
    reply = ui.offer_reply.text
    if key == "enter" and is_yes(reply):
        ui.offer_reply = Entry()
        ui.study.quiz.reveal()
    elif key in ("enter", "escape"):
        ui.held_letters = ""
        _withdraw_offer(ui)
    elif key == "backspace" or any(word.startswith(reply.lower() + key.lower()) for word in ("yes", "no")):
        ui.offer_reply.press(key)
    elif reply or key not in _HINT_KEYS:
        ui.held_letters += reply
        _withdraw_offer(ui)
        _press_in_lesson(ui, key)


def _withdraw_offer(ui: UiState) -> None:
    ui.offer_reply = Entry()
    ui.study.quiz.withdraw_offer()


def _press_in_lesson(ui: UiState, key: str) -> None:
    held = ui.held_letters
    ui.held_letters = ""
    if key in BY_KEY and ui.is_command(key):
        _perform(ui, key)
    elif ui.attempt and ui.study.quiz.is_answering:
        _press_in_answer(ui, ui.attempt.question, key, held)


def _perform(ui: UiState, key: str) -> None:
    actions.perform(ui, BY_KEY[key])
    if key in _HINT_KEYS and key.isalpha():
        ui.held_letters = key


def _press_in_answer(ui: UiState, question: Question, key: str, held: str) -> None:
    was_rereading = ui.is_rereading
    if key in ("up", "down") and (was_rereading or question.takes is not AnswerForm.OPTIONS or question.several):
        turn_page(ui, 1 if key == "down" else -1)
        return
    ui.return_to_question()  # so that nothing is typed, or sent, unseen
    if key == "enter":
        if not was_rereading:
            _send(ui)
    elif question.takes is AnswerForm.OPTIONS:
        _pick(ui, question, key)
    else:
        ui.follow = "end"
        if len(key) == 1 and key.isalpha():
            ui.answer.insert(held)  # the h of "half" was no command after all
        ui.answer.press(key)


def _send(ui: UiState) -> None:
    typed = ui.answer.text.strip()
    if not typed and ui.study.practice:
        raise CommandError("there is no answer to send", "{on} skips the question")
    if not typed:
        ui.study.back_to_text()
        return
    answer(ui.study, typed)
    _set_text(ui.answer, "")
    ui.follow = "end"


def _pick(ui: UiState, question: Question, key: str) -> None:
    """Handle a key at a question with options. The entry holds the letters picked, or else one stray character."""
    letters = question.letters
    picked = "".join(letter for letter in ui.answer.text if letter in letters)
    if key == " ":  # only once something is picked, as in "a c"
        ui.notice = (
            f"{as_key('answer').capitalize()} sends your pick, and {as_key('skip-question')} skips the question."
        )
    elif key in ("up", "down"):
        by = 1 if key == "down" else -1
        start = -1 if by > 0 else 0
        here = letters.index(picked) if picked else start
        _select(ui, letters[(here + by) % len(letters)])
    elif key == "backspace":
        _set_text(ui.answer, picked[:-1])
    elif len(key) == 1 and key.lower() in letters:
        letter = key.lower()
        toggled = picked.replace(letter, "") if letter in picked else picked + letter
        _select(ui, letter, toggled if question.several else letter)
    elif len(key) == 1 and key.isalnum():
        _set_text(ui.answer, picked or key)  # so that enter is refused too, and doesn't close the question as blank
        ui.notice = f"Pick a letter from {letters[0]} to {letters[-1]}."


def _select(ui: UiState, letter: str, picked: str | None = None) -> None:
    """Bring an option into view, and make these letters the answer: by default, its own."""
    ui.follow = f"@option:{letter}"
    _set_text(ui.answer, letter if picked is None else picked)


def _set_text(entry: Entry, text: str) -> None:
    entry.text = text
    entry.cursor = len(text)
