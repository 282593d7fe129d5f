"""The bottom row: the keys that matter most just now."""

from functools import lru_cache
from typing import NamedTuple

from tutor.core.experiment import MAIN_KNOBS
from tutor.core.knobs import Dial
from tutor.core.points_knob import POINTS
from tutor.core.text import Line, flowed
from tutor.course.course import LAB
from tutor.course.questions import AnswerForm
from tutor.render.screen.panes.point_keys import point_mode_items
from tutor.render.screen.panes.reading import TextPane
from tutor.render.screen.state import UiState
from tutor.render.screen.writer import LineWriter
from tutor.study import Attempt
from tutor.study.commands import COMMANDS, as_key, label_of, main_knob
from tutor.study.onward import next_stop
from tutor.study.presenter.knobs import kept_knobs, knob_of
from tutor.study.presenter.points import has_something_to_take, is_done_by_hand


class FooterItem(NamedTuple):
    keys: str
    label: str
    clicked_as: str = ""  # the key that a click presses


# The keys of each main knob, such as n/N, by the name that the table of commands gives it.
_KNOB_LETTERS = {
    command.turns[0]: f"{command.key_label}/{command.key_label.upper()}"
    for command in COMMANDS.values()
    if command.turns and not command.is_opposite
}
_ARROWS = f"{as_key('lower')} {as_key('raise')}"
_MAIN_KNOBS = FooterItem(" ".join(_KNOB_LETTERS.values()), "knobs")
_OTHER_KNOBS = FooterItem(f"{as_key('previous-knob')} {as_key('next-knob')}", "other knobs")
_COARSE = FooterItem(f"{as_key('lower-more')} {as_key('raise-more')}", "faster")
_STOPS = {"question": "question", "solution": "solution", "text": "read on", "ending": "finish", "step": "next step"}
_ANY_KNOB = FooterItem(" ".join(map(as_key, ("previous-knob", "next-knob", "lower", "raise"))), "any knob")


def footer(ui: UiState, pane: TextPane, width: int) -> Line:
    """Draw the lesson's footer."""
    return footer_of(ui, _items(ui, pane), width)


def footer_of(ui: UiState, wanted: list[FooterItem], width: int) -> Line:
    """Draw as many items as fit, giving up those just before the last."""
    return _fitted(ui.writer, tuple(wanted), width)


@lru_cache(maxsize=4)
def _fitted(writer: LineWriter, wanted: tuple[FooterItem, ...], width: int) -> Line:
    items = [_drawn(writer, item) for item in wanted]
    while True:
        for gap in (3, 2):
            rows = flowed(items, width, gap)
            if len(rows) == 1:
                return rows[0]
        del items[-2]


def _drawn(writer: LineWriter, item: FooterItem) -> Line:
    target = f" @key:{item.clicked_as}" if item.clicked_as else ""
    is_ambiguous = item.keys == _ARROWS and writer.is_ascii  # they would be drawn as < and >, which are keys too
    keys = "left right" if is_ambiguous else item.keys
    return writer.span(keys, "key" + target), writer.span(" " + item.label, "muted" + target)


def key_item(key: str, label: str) -> FooterItem:
    """Make the item for one key, which a click presses."""
    return FooterItem(label_of(key), label, clicked_as="space" if key == " " else key)


@lru_cache(maxsize=64)
def _command(name: str, label: str = "") -> FooterItem:
    command = COMMANDS[name]
    return key_item(command.keys[0], label or command.label)


def _items(ui: UiState, pane: TextPane) -> list[FooterItem]:
    if ui.study.is_playing:
        return [FooterItem("any key", "stops playing")]
    if ui.input_line:
        return [key_item("enter", "accept"), key_item("escape", "cancel")]
    if ui.study.quiz.is_offering_solution:
        confirm = key_item("enter", "confirm") if ui.offer_reply.text else key_item("y", "yes, then enter")
        return [confirm, key_item("escape", "keep trying")]
    if ui.drag:
        return [FooterItem("mouse", ui.drag.label)]
    if ui.point_mode:
        return [FooterItem(*item) for item in point_mode_items(ui.point_mode)]
    attempt = ui.attempt
    if attempt is None:
        return _while_reading(ui, pane)
    leave = _command("text", f"end {ui.study.practice.name}" if ui.study.practice else "close")
    if ui.is_rereading:
        turning = [] if pane.ends_part else [_command("on")]
        return [_command("flip", "question"), *turning, *_back(ui, pane), _glossary(ui), leave]
    flip = [_command("flip")] if pane.hides_text else []
    if attempt.is_open:
        more = [] if pane.ends_part else [key_item("pagedown", "more")]
        doing = [*_ways_to_answer(ui, attempt), *more, *_hint(ui, attempt), *flip]
        return [*doing, *_extras(ui), _command("skip-question"), leave]
    turning = [_MAIN_KNOBS, *_own_knob(ui), *_unseal(ui), _command("resample")]
    if attempt.awaits_comparison:
        return [key_item("y", "I had it"), key_item("n", "I missed it"), _onward(ui, pane), *flip, leave]
    again = [_command("again")] if len(attempt.question.variants) > 1 or attempt.question.needs_commit else []
    return [_onward(ui, pane), *again, *turning, *flip, _command("play"), _command("along"), leave, _command("help")]


def _while_reading(ui: UiState, pane: TextPane) -> list[FooterItem]:
    if ui.study.step.id == LAB:
        doing = [_MAIN_KNOBS, _ANY_KNOB, _command("experiments"), *_points(ui)]
    else:
        doing = [_onward(ui, pane), *_back(ui, pane), _MAIN_KNOBS, *_own_knob(ui)]
    common = map(_command, ("resample", "quit", "map", "play", "along"))
    points = [] if ui.study.step.id == LAB else _points(ui)
    rare = map(_command, ("zoom", "glossary", "help"))
    return [*doing, *_unseal(ui), *common, *points, *rare]


def _onward(ui: UiState, pane: TextPane) -> FooterItem:
    """Name what `space` leads to. After a goal that was met in passing, that may be the page that it broke into."""
    is_break = ui.attempt is not None and ui.attempt.is_unasked and pane.hides_text
    if is_break:
        return _command("on", "go on")
    return _command("on", _STOPS[next_stop(ui.study)] if pane.ends_part else "")


def _back(ui: UiState, pane: TextPane) -> list[FooterItem]:
    if not pane.page:
        return []
    return [_letter_or_chord(ui, "previous-page")]


def _ways_to_answer(ui: UiState, attempt: Attempt) -> list[FooterItem]:
    match attempt.question.takes:
        case AnswerForm.KNOBS if attempt.is_spent:
            return [_command("answer", "next sample")]
        case AnswerForm.KNOBS if attempt.awaits_commit:
            selected, *others = _free_knobs(ui, attempt)
            return [selected, _command("answer", "commit"), *others]
        case AnswerForm.KNOBS:
            return [*_ways_to_turn(ui, attempt), *_unseal(ui)]
        case AnswerForm.CODE:
            return [_command("code"), _command("answer", "run"), _command("editor")]
        case AnswerForm.OPTIONS:
            letters = attempt.question.letters
            return [FooterItem(f"{letters[0]}-{letters[-1]}", "pick"), _command("answer")]
        case _:
            return [_command("answer")]


def _extras(ui: UiState) -> list[FooterItem]:
    """List what is worth a place beside an open question, if there is room."""
    return [_glossary(ui)] if ui.study.quiz.is_answering else [_command("reset")]


def _ways_to_turn(ui: UiState, attempt: Attempt) -> list[FooterItem]:
    """Put the point mode first where it does the job, and alone unless the question is about a knob too."""
    if not is_done_by_hand(ui.study, attempt):
        return _free_knobs(ui, attempt)
    has_knob = knob_of(ui.study, attempt) not in (None, POINTS)
    return [_command("point-mode", "move by keys"), *(_free_knobs(ui, attempt) if has_knob else [])]


def _free_knobs(ui: UiState, attempt: Attempt) -> list[FooterItem]:
    """Name the keys of the selected knob, and then those of the others that the question lets one turn."""
    study = ui.study
    knobs = {knob.name: knob for knob in study.knobs}
    letters = {main_knob(study, name): keys for name, keys in _KNOB_LETTERS.items()}
    free = knobs.keys() - kept_knobs(attempt) - {ui.knob, "seed"}
    items = [FooterItem(letters.get(ui.knob, _ARROWS), knobs[ui.knob].title)]
    if isinstance(knobs[ui.knob], Dial):
        items.append(_COARSE)
    if free - letters.keys():
        items.append(_OTHER_KNOBS)
    elif free:
        items.append(FooterItem(" ".join(keys for name, keys in letters.items() if name in free), "others"))
    return items


def _own_knob(ui: UiState) -> list[FooterItem]:
    """Name the keys for the step's own knobs, which have no letters."""
    own = ui.study.knobs[MAIN_KNOBS:-1]
    selected = [FooterItem(_ARROWS, knob.title) for knob in own if knob.name == ui.knob]
    return selected or ([_OTHER_KNOBS] if own else [])


def _hint(ui: UiState, attempt: Attempt) -> list[FooterItem]:
    if not ui.study.quiz.gives_hints or (not attempt.has_hint_left and not attempt.question.needs_solving):
        return []
    return [_letter_or_chord(ui, "hint", "hint" if attempt.has_hint_left else "solution")]


def _glossary(ui: UiState) -> FooterItem:
    return _letter_or_chord(ui, "glossary")


def _letter_or_chord(ui: UiState, name: str, label: str = "") -> FooterItem:
    """Name a command by its letter or, where that would be typed into the answer, by its other key."""
    command = COMMANDS[name]
    letter, chord = command.keys
    return key_item(letter if ui.is_command(letter) else chord, label or command.label)


def _points(ui: UiState) -> list[FooterItem]:
    return [_command("point-mode")] if has_something_to_take(ui.study) else []


def _unseal(ui: UiState) -> list[FooterItem]:
    return [_command("unseal")] if ui.study.is_sealed else []
