"""The bottom row: the keys that matter most just now."""

from typing import NamedTuple

from tutor.core.text import Line, flowed
from tutor.course.course import LAB
from tutor.course.questions import AnswerForm
from tutor.render.screen.state import UiState
from tutor.study import Attempt
from tutor.study.commands import COMMANDS, GROUPS, as_key, label_of


class FooterItem(NamedTuple):
    keys: str
    label: str
    clicked_as: str = ""  # the key that a click presses


_MAIN_KNOBS = FooterItem(
    " ".join("/".join(command.key_label for command in group) for group in GROUPS if group[0].turns), "knobs"
)
_ANY_KNOB = FooterItem(" ".join(map(as_key, ("previous-knob", "next-knob", "lower", "raise"))), "any knob")


def footer(ui: UiState, width: int) -> Line:
    """Draw the lesson's footer."""
    return footer_of(ui, _items(ui), width)


def footer_of(ui: UiState, wanted: list[FooterItem], width: int) -> Line:
    """Draw as many items as fit, giving up those just before the last."""
    items = [_drawn(ui, item) for item in wanted]
    while True:
        for gap in (3, 2):
            rows = flowed(items, width, gap)
            if len(rows) == 1:
                return rows[0]
        del items[-2]


def _drawn(ui: UiState, item: FooterItem) -> Line:
    target = f" @key:{item.clicked_as}" if item.clicked_as else ""
    return ui.writer.span(item.keys, "key" + target), (" " + item.label, "muted" + target)


def key_item(key: str, label: str) -> FooterItem:
    """Make the item for one key, which a click presses."""
    return FooterItem(label_of(key), label, clicked_as="space" if key == " " else key)


def _command(name: str, label: str = "") -> FooterItem:
    command = COMMANDS[name]
    return key_item(command.keys[0], label or command.label)


def _items(ui: UiState) -> list[FooterItem]:
    if ui.input_line:
        return [key_item("enter", "accept"), key_item("escape", "cancel")]
    if ui.study.quiz.is_offering_solution:
        confirm = key_item("enter", "confirm") if ui.offer_reply.text else key_item("y", "yes, then enter")
        return [confirm, key_item("escape", "keep trying")]
    if ui.attempt is None:
        return _while_reading(ui)
    back = _command("text", "end review" if ui.study.review else "")
    if ui.attempt.is_open:
        return [*_while_asked(ui, ui.attempt), _command("skip-question"), back]
    return [_command("answer", "go on"), _MAIN_KNOBS, *_unseal(ui), _command("resample"), back, _command("help")]


def _while_reading(ui: UiState) -> list[FooterItem]:
    if ui.study.step.id == LAB:
        doing = [_ANY_KNOB, _command("experiments")]
    elif ui.study.quiz.open_questions():
        doing = [_command("on"), _command("answer")]
    else:
        doing = [_command("on")]
    rest = map(_command, ("resample", "quit", "map", "zoom", "glossary", "help"))
    return [_MAIN_KNOBS, *doing, *_unseal(ui), *rest]


def _while_asked(ui: UiState, attempt: Attempt) -> list[FooterItem]:
    hint = _hint(ui, attempt)
    match attempt.question.takes:
        case AnswerForm.KNOBS:
            return [_MAIN_KNOBS, *_unseal(ui), *hint, _command("reset")]
        case AnswerForm.CODE:
            return [_command("code"), _command("answer", "run"), *hint, _command("editor")]
        case AnswerForm.OPTIONS:
            letters = attempt.question.letters
            return [FooterItem(f"{letters[0]}-{letters[-1]}", "pick"), _command("answer"), *hint]
        case _:
            return [_command("answer"), *hint]


def _hint(ui: UiState, attempt: Attempt) -> list[FooterItem]:
    if not attempt.has_hint_left and not attempt.question.needs_solving:
        return []
    letter, chord = COMMANDS["hint"].keys
    return [key_item(letter if ui.takes_letter_commands else chord, "hint" if attempt.has_hint_left else "solution")]


def _unseal(ui: UiState) -> list[FooterItem]:
    return [_command("unseal")] if ui.study.is_sealed else []
