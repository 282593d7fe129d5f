"""Sending each key to whatever owns it. A key is its character if it has one, and otherwise its name."""

from collections.abc import Iterator
from contextlib import contextmanager

from tutor.core.errors import TutorError
from tutor.course.questions import LETTERS, Choice, Text
from tutor.frontends.tui import actions
from tutor.render.screen.layout import is_too_small
from tutor.render.screen.state import Prompt, UiState


@contextmanager
def reporting(ui: UiState) -> Iterator[None]:
    """Around each thing that the learner does: a refusal becomes a notice on screen."""
    ui.catch_up()
    ui.notice = ""
    try:
        yield
    except TutorError as error:
        words = str(error)
        ui.notice = words if error.place else words[0].upper() + words[1:] if words[1:2].isalpha() else words
    ui.catch_up()


def press(ui: UiState, key: str) -> None:
    with reporting(ui):
        if key == "ctrl+c" or (key == "q" and is_too_small(ui.size)):
            actions.quit_tutor(ui)
        elif is_too_small(ui.size):
            pass  # nobody could see what a key did
        elif ui.sheet:
            if not ui.sheet.press(key):
                ui.sheet = None
        elif ui.prompt:
            _type_line(ui, ui.prompt, key)
        elif ui.study.quiz.is_answering:
            _answer(ui, key)
        elif key in actions.ACTIONS:
            actions.ACTIONS[key](ui)


def paste(ui: UiState, text: str) -> None:
    """Pasted text is typed where typing goes, and is never taken for keys."""
    if ui.sheet:
        entry = ui.sheet.search
    elif ui.prompt:
        entry = ui.prompt.entry
    else:
        entry = ui.answer if ui.study.quiz.is_answering and ui.attempt and not ui.attempt.options() else None
    if entry:
        entry.insert(text)


def _type_line(ui: UiState, prompt: Prompt, key: str) -> None:
    if key == "enter" and prompt.entry.text.strip():
        prompt.accept(prompt.entry.text)
    if key in ("enter", "escape"):
        ui.prompt = None
    else:
        prompt.entry.press(key)


def _answer(ui: UiState, key: str) -> None:
    question, typed = ui.attempt and ui.attempt.question, ui.answer.text.strip()
    if key == "enter" and typed:
        ui.study.quiz.answer(typed)
        ui.answer.text, ui.answer.cursor = "", 0
        ui.follow = "end" if ui.study.quiz.is_answering else ""
    elif key in ("enter", "escape"):
        actions.leave(ui)
    elif key in ("tab", "pageup", "pagedown") or (key == "h" and not isinstance(question, Text)):
        actions.ACTIONS[key](ui)
    elif isinstance(question, Choice):
        _pick(ui, question, key)
    elif key in ("up", "down"):
        actions.scroll(1 if key == "down" else -1, 0, ui)
    else:
        ui.answer.press(key)
        ui.follow = "end"


def _pick(ui: UiState, question: Choice, key: str) -> None:
    offered, picked = LETTERS[: len(question.options)], ui.answer.text
    if key in ("j", "k", " ") or (key in ("up", "down") and question.several):
        actions.scroll(-1 if key in ("k", "up") else 1, 0, ui)
        return
    if key in ("up", "down"):
        here = offered.index(picked) if picked else -1 if key == "down" else 0
        key = offered[(here + (1 if key == "down" else -1)) % len(offered)]
    if key == "backspace":
        ui.answer.text = picked[:-1]
    elif len(key) == 1 and (letter := key.lower()) in offered:
        toggled = picked.replace(letter, "") if letter in picked else picked + letter
        ui.answer.text, ui.follow = toggled if question.several else letter, f"@option:{letter}"
