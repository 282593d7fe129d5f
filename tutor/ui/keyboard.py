"""Sending each key to whatever owns it. A key is its character if it has one, and otherwise its name."""

from collections.abc import Iterator
from contextlib import contextmanager

from tutor.course.questions import LETTERS, Choice, Text
from tutor.errors import TutorError
from tutor.ui import actions
from tutor.ui.desk import Desk, Prompt
from tutor.ui.layout import is_too_small


@contextmanager
def reporting(desk: Desk) -> Iterator[None]:
    """Around each thing that the learner does: a refusal becomes a notice on screen."""
    desk.catch_up()
    desk.notice = ""
    try:
        yield
    except TutorError as error:
        words = str(error)
        desk.notice = words if error.place else words[0].upper() + words[1:] if words[1:2].isalpha() else words
    desk.catch_up()


def press(desk: Desk, key: str) -> None:
    with reporting(desk):
        if key == "ctrl+c" or (key == "q" and is_too_small(desk.size)):
            actions.quit_tutor(desk)
        elif is_too_small(desk.size):
            pass  # nobody could see what a key did
        elif desk.sheet:
            if not desk.sheet.press(key):
                desk.sheet = None
        elif desk.prompt:
            _type_line(desk, desk.prompt, key)
        elif desk.study.quiz.is_answering:
            _answer(desk, key)
        elif key in actions.ACTIONS:
            actions.ACTIONS[key](desk)


def paste(desk: Desk, text: str) -> None:
    """Pasted text is typed where typing goes, and is never taken for keys."""
    if desk.sheet:
        entry = desk.sheet.search
    elif desk.prompt:
        entry = desk.prompt.entry
    else:
        entry = desk.answer if desk.study.quiz.is_answering and desk.card and not desk.card.options() else None
    if entry:
        entry.insert(text)


def _type_line(desk: Desk, prompt: Prompt, key: str) -> None:
    if key == "enter" and prompt.entry.text.strip():
        prompt.accept(prompt.entry.text)
    if key in ("enter", "escape"):
        desk.prompt = None
    else:
        prompt.entry.press(key)


def _answer(desk: Desk, key: str) -> None:
    question, typed = desk.card and desk.card.question, desk.answer.text.strip()
    if key == "enter" and typed:
        desk.study.quiz.answer(typed)
        desk.answer.text, desk.answer.cursor = "", 0
        desk.follow = "end" if desk.study.quiz.is_answering else ""
    elif key in ("enter", "escape"):
        actions.leave(desk)
    elif key in ("tab", "pageup", "pagedown") or (key == "h" and not isinstance(question, Text)):
        actions.ACTIONS[key](desk)
    elif isinstance(question, Choice):
        _pick(desk, question, key)
    elif key in ("up", "down"):
        actions.scroll(1 if key == "down" else -1, 0, desk)
    else:
        desk.answer.press(key)
        desk.follow = "end"


def _pick(desk: Desk, question: Choice, key: str) -> None:
    offered, picked = LETTERS[: len(question.options)], desk.answer.text
    if key in ("j", "k", " ") or (key in ("up", "down") and question.several):
        actions.scroll(-1 if key in ("k", "up") else 1, 0, desk)
        return
    if key in ("up", "down"):
        here = offered.index(picked) if picked else -1 if key == "down" else 0
        key = offered[(here + (1 if key == "down" else -1)) % len(offered)]
    if key == "backspace":
        desk.answer.text = picked[:-1]
    elif len(key) == 1 and (letter := key.lower()) in offered:
        toggled = picked.replace(letter, "") if letter in picked else picked + letter
        desk.answer.text, desk.follow = toggled if question.several else letter, f"@option:{letter}"
