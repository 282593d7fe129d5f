"""The header, the coach's row and the footer."""

from tutor.core.text import Line, flowed, padded, spread, width_of
from tutor.core.view import View
from tutor.course.course import LAB
from tutor.course.questions import LETTERS, Choice, Goal, Text
from tutor.render.screen.state import UiState
from tutor.study.readings import coach_line

Hint = tuple[str, str]  # keys, and what they do
_CLICKED_AS = {"space": "space", "esc": "escape", "enter": "enter", "tab": "tab"}


def header(ui: UiState, width: int) -> Line:
    writer, step, course = ui.writer, ui.study.step, ui.study.course
    if ui.sheet:
        return (writer.span(ui.sheet.title, "heading"),)
    if step.id == LAB:
        return writer.span("Lab", "heading"), writer.span(" · ", "muted"), writer.span(step.title, "strong")
    lesson = course.lesson(step.lesson_id)
    number = next((index for index, other in enumerate(lesson.steps, 1) if other is step), 1)
    share = (list(course.files).index(lesson.id) + number / len(lesson.steps)) / len(course.files)
    place: Line = ((f"step {number}/{len(lesson.steps)}", "muted"),)
    if review := ui.study.review:
        place, share = (
            ((f"review {review.number}/{len(review.questions)}", "hint"),),
            review.number / len(review.questions),
        )
    titles: Line = writer.span(lesson.title, "heading"), writer.span(" · ", "muted"), writer.span(step.title, "strong")
    progress = (*place, ("  ", ""), *writer.bar(share, 10), (f" {int(share * 100):2}%", "muted"))
    for left, right in ((titles, progress), (titles, place), (titles[2:], progress)):
        if width_of(left) + 2 + width_of(right) <= width:
            return spread(left, right, width)
    return spread(padded(titles[2:], width - width_of(place) - 1), place, width)


def coach(ui: UiState, view: View, width: int) -> list[Line]:
    writer = ui.writer
    notice = writer.literal(ui.notice, width, "warn")[:4] if ui.notice else []
    if ui.prompt:
        return [*notice, writer.typing(ui.prompt.label, ui.prompt.entry, width)]
    if notice or ui.sheet:
        return notice
    if view.done < 1:
        return [(("Working ", "muted"), *writer.bar(view.done, 20), (f" {int(view.done * 100)}%", "muted"))]
    return writer.literal(coach_line(ui.study, view), width, "hint" if view.hidden else "emph")[:3] or [()]


def footer(ui: UiState, width: int) -> Line:
    """As many hints as fit, giving up those just before the last."""
    hints = _hints(ui)
    while True:
        items = [_hint(ui, *hint) for hint in hints]
        for gap in (3, 2):
            if len(rows := flowed(items, width, gap)) == 1:
                return rows[0]
        del hints[-2]


def _hint(ui: UiState, keys: str, action: str) -> Line:
    target = f" @key:{_CLICKED_AS.get(keys, keys)}" if len(keys) == 1 or keys in _CLICKED_AS else ""
    return ui.writer.span(keys, "key" + target), (" " + action, "muted" + target)


def _hints(ui: UiState) -> list[Hint]:
    attempt, quiz, knobs = ui.attempt, ui.study.quiz, ("n/N s/S d/D", "knobs")
    if sheet := ui.sheet:
        moving = (
            [("↑ ↓", "choose"), ("enter", "done" if " " in sheet.extra_keys else "go")]
            if sheet.pick
            else [("↑ ↓", "scroll")]
        )
        return [*moving, *sheet.extra_help, ("esc", "back")]
    if ui.prompt:
        return [("enter", "accept"), ("esc", "cancel")]
    sealed = [("u", "unseal")] * ui.study.is_sealed
    if attempt is None:
        if ui.study.step.id == LAB:
            doing = [("↑ ↓ ← →", "any knob"), ("x", "experiments")]
        else:
            doing = [("space", "read on"), *[("enter", "answer")] * bool(quiz.open_questions())]
        rest = [("r", "resample"), ("q", "quit"), ("m", "map"), ("z", "zoom"), ("g", "glossary")]
        return [knobs, *doing, *sealed, *rest, ("?", "help")]
    back = ("esc", "end review" if ui.study.review else "back to text")
    if not attempt.is_open:
        return [("enter", "go on"), knobs, *sealed, ("r", "resample"), back, ("?", "help")]
    hint = ("h", "hint" if attempt.hints < len(attempt.question.hints) else "solution")
    if isinstance(attempt.question, Goal):
        return [knobs, *sealed, hint, ("0", "start over"), ("tab", "skip"), back]
    if attempt.question.runs_code:
        return [("e", "edit"), ("enter", "run"), hint, ("E", "your editor"), ("tab", "skip"), back]
    if isinstance(attempt.question, Text):  # where h is a letter
        return [("enter", "answer"), ("tab", "skip"), back]
    picking = (
        [(f"a-{LETTERS[len(attempt.question.options) - 1]}", "pick")] if isinstance(attempt.question, Choice) else []
    )
    return [
        *picking,
        ("enter", "answer"),
        *[hint] * (hint[1] == "hint" or attempt.question.graded),
        ("tab", "skip"),
        back,
    ]
