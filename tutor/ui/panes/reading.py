"""The text pane: a step's prose and its questions, or the one question that is being asked."""

from tutor.course.questions import LETTERS, Choice, Goal, Question, Text
from tutor.course.questions.code import fenced
from tutor.study import Card
from tutor.study.card import NOT_AVAILABLE
from tutor.study.readings import goal_warning
from tutor.text import Line, restyled
from tutor.ui.desk import Desk

_STANDINGS = {"solved": ("✓", "good"), "answered": ("✓", "good"), "missed": ("✗", "bad"), "revealed": ("◆", "hint")}
_TONES = {"good": "✓ ", "bad": "✗ ", "hint": "▸ ", "": "  "}


def reading(desk: Desk, width: int, rows: int) -> list[Line]:
    """All of its lines. `rows` is how many show at once; blank lines are given up to keep a question on one page."""
    if desk.card:
        parts = [part for part in _card(desk, desk.card, width) if part]
        is_roomy = sum(map(len, parts)) + len(parts) <= rows
        return [line for part in parts for line in (*part, *[()] * is_roomy)]
    lines = desk.pen.prose(desk.study.step.prose, width)
    for index, question in enumerate(desk.study.step.questions):
        lines += [()] * bool(lines and (index == 0 or rows > 12))
        heading = _heading(desk, question, question.fill(question.ask, desk.study.learner), width)
        lines += [restyled(line, f"@question:{index}") for line in heading] + _warning(desk, question, width)
    return lines


def _heading(desk: Desk, question: Question, ask: str, width: int) -> list[Line]:
    standing = desk.study.progress.standing(question.id)
    is_surprise = standing.status == "answered" and standing.right is False  # done, but no tick for a wrong guess
    mark, style = _STANDINGS.get("revealed" if is_surprise else standing.status or "", ("◇", "accent"))
    label = question.label + " (not available)" * (not desk.study.quiz.is_available(question))
    return desk.pen.item((desk.pen.span(f"{mark} ", style),), f"**{label}:** {ask}", width)


def _warning(desk: Desk, question: Question, width: int) -> list[Line]:
    if (
        isinstance(question, Goal)
        and desk.study.quiz.is_open(question)
        and (words := goal_warning(desk.study, question))
    ):
        return [(("  ", ""), *line) for line in desk.pen.literal(words, width - 2, "warn")]
    return []


def _card(desk: Desk, card: Card, width: int) -> list[list[Line]]:
    pen, question = desk.pen, card.question
    parts = [_heading(desk, question, card.prompt(), width) + _warning(desk, question, width)]
    if not desk.study.quiz.is_available(question):
        return [*parts, pen.literal(NOT_AVAILABLE, width, "muted")]
    remarks = [
        pen.item((pen.span(_TONES[tone], tone),), text, width, "reply" * (question.runs_code and tone == "bad"))
        for tone, text in card.remarks()
    ]
    if not card.is_open:
        written = card.verdict.given if card.verdict and isinstance(question, Text) else ""
        return [*parts, [(("  ", ""), *line) for line in pen.literal(written, width - 2, "emph") if written], *remarks]
    if isinstance(question, Choice):
        return [*parts, _options(desk, card, width), *remarks]
    if question.runs_code:
        source = fenced(desk.study.quiz.draft(question).expandtabs(4).splitlines())
        return [*parts, pen.item((("  ", ""),), source, width), *remarks]
    typing = [] if isinstance(question, Goal) else pen.writing(desk.answer, width - 2)
    return [*parts, *remarks, [(("  ", ""), *line) for line in typing]]


def _options(desk: Desk, card: Card, width: int) -> list[Line]:
    lines = []
    for letter, text in zip(LETTERS, card.options(), strict=False):
        is_picked = letter in desk.answer.text
        lead = (
            desk.pen.span("▸" if is_picked else " ", "accent"),
            (f" {letter} ", "key" + " selected" * is_picked),
            (" ", ""),
        )
        lines += desk.pen.item(lead, text, width, f"@option:{letter}" + " strong" * is_picked)
    return lines
