"""The header, the coach's row and the footer."""

from tutor.course.course import LAB
from tutor.course.questions import LETTERS, Choice, Goal, Text
from tutor.study.readings import coach_line
from tutor.text import Line, flowed, padded, spread, width_of
from tutor.ui.desk import Desk
from tutor.view import View

Hint = tuple[str, str]  # keys, and what they do
_CLICKED_AS = {"space": "space", "esc": "escape", "enter": "enter", "tab": "tab"}


def header(desk: Desk, width: int) -> Line:
    pen, step, course = desk.pen, desk.study.step, desk.study.course
    if desk.sheet:
        return (pen.span(desk.sheet.title, "heading"),)
    if step.id == LAB:
        return pen.span("Lab", "heading"), pen.span(" · ", "muted"), pen.span(step.title, "strong")
    lesson = course.lesson(step.lesson_id)
    number = next((index for index, other in enumerate(lesson.steps, 1) if other is step), 1)
    share = (list(course.files).index(lesson.id) + number / len(lesson.steps)) / len(course.files)
    place: Line = ((f"step {number}/{len(lesson.steps)}", "muted"),)
    if review := desk.study.review:
        place, share = (
            ((f"review {review.number}/{len(review.questions)}", "hint"),),
            review.number / len(review.questions),
        )
    titles: Line = pen.span(lesson.title, "heading"), pen.span(" · ", "muted"), pen.span(step.title, "strong")
    progress = (*place, ("  ", ""), *pen.bar(share, 10), (f" {int(share * 100):2}%", "muted"))
    for left, right in ((titles, progress), (titles, place), (titles[2:], progress)):
        if width_of(left) + 2 + width_of(right) <= width:
            return spread(left, right, width)
    return spread(padded(titles[2:], width - width_of(place) - 1), place, width)


def coach(desk: Desk, view: View, width: int) -> list[Line]:
    pen = desk.pen
    notice = pen.literal(desk.notice, width, "warn")[:4] if desk.notice else []
    if desk.prompt:
        return [*notice, pen.typing(desk.prompt.label, desk.prompt.entry, width)]
    if notice or desk.sheet:
        return notice
    if view.done < 1:
        return [(("Working ", "muted"), *pen.bar(view.done, 20), (f" {int(view.done * 100)}%", "muted"))]
    return pen.literal(coach_line(desk.study, view), width, "hint" if view.hidden else "emph")[:3] or [()]


def footer(desk: Desk, width: int) -> Line:
    """As many hints as fit, giving up those just before the last."""
    hints = _hints(desk)
    while True:
        items = [_hint(desk, *hint) for hint in hints]
        for gap in (3, 2):
            if len(rows := flowed(items, width, gap)) == 1:
                return rows[0]
        del hints[-2]


def _hint(desk: Desk, keys: str, action: str) -> Line:
    target = f" @key:{_CLICKED_AS.get(keys, keys)}" if len(keys) == 1 or keys in _CLICKED_AS else ""
    return desk.pen.span(keys, "key" + target), (" " + action, "muted" + target)


def _hints(desk: Desk) -> list[Hint]:
    card, quiz, knobs = desk.card, desk.study.quiz, ("n/N s/S d/D", "knobs")
    if sheet := desk.sheet:
        moving = (
            [("↑ ↓", "choose"), ("enter", "done" if " " in sheet.extra_keys else "go")]
            if sheet.pick
            else [("↑ ↓", "scroll")]
        )
        return [*moving, *sheet.extra_help, ("esc", "back")]
    if desk.prompt:
        return [("enter", "accept"), ("esc", "cancel")]
    sealed = [("u", "unseal")] * desk.study.is_sealed
    if card is None:
        if desk.study.step.id == LAB:
            doing = [("↑ ↓ ← →", "any knob"), ("x", "experiments")]
        else:
            doing = [("space", "read on"), *[("enter", "answer")] * bool(quiz.open_questions())]
        rest = [("r", "resample"), ("q", "quit"), ("m", "map"), ("z", "zoom"), ("g", "glossary")]
        return [knobs, *doing, *sealed, *rest, ("?", "help")]
    back = ("esc", "end review" if desk.study.review else "back to text")
    if not card.is_open:
        return [("enter", "go on"), knobs, *sealed, ("r", "resample"), back, ("?", "help")]
    hint = ("h", "hint" if card.hints < len(card.question.hints) else "solution")
    if isinstance(card.question, Goal):
        return [knobs, *sealed, hint, ("0", "start over"), ("tab", "skip"), back]
    if card.question.runs_code:
        return [("e", "edit"), ("enter", "run"), hint, ("E", "your editor"), ("tab", "skip"), back]
    if isinstance(card.question, Text):  # where h is a letter
        return [("enter", "answer"), ("tab", "skip"), back]
    picking = [(f"a-{LETTERS[len(card.question.options) - 1]}", "pick")] if isinstance(card.question, Choice) else []
    return [*picking, ("enter", "answer"), *[hint] * (hint[1] == "hint" or card.question.graded), ("tab", "skip"), back]
