"""The text pane: a step's prose and its questions, or the one question that is being asked."""

from tutor.core.text import Line, restyled
from tutor.course.questions import LETTERS, Choice, Goal, Question, Text
from tutor.course.questions.code import fenced
from tutor.render.screen.state import UiState
from tutor.study import Attempt
from tutor.study.attempt import NOT_AVAILABLE
from tutor.study.readings import goal_warning

_STANDINGS = {"solved": ("✓", "good"), "answered": ("✓", "good"), "missed": ("✗", "bad"), "revealed": ("◆", "hint")}
_TONES = {"good": "✓ ", "bad": "✗ ", "hint": "▸ ", "": "  "}


def reading(ui: UiState, width: int, rows: int) -> list[Line]:
    """All of its lines. `rows` is how many show at once; blank lines are given up to keep a question on one page."""
    if ui.attempt:
        parts = [part for part in _attempt(ui, ui.attempt, width) if part]
        is_roomy = sum(map(len, parts)) + len(parts) <= rows
        return [line for part in parts for line in (*part, *[()] * is_roomy)]
    lines = ui.writer.prose(ui.study.step.prose, width)
    for index, question in enumerate(ui.study.step.questions):
        lines += [()] * bool(lines and (index == 0 or rows > 12))
        heading = _heading(ui, question, question.fill(question.ask, ui.study.learner), width)
        lines += [restyled(line, f"@question:{index}") for line in heading] + _warning(ui, question, width)
    return lines


def _heading(ui: UiState, question: Question, ask: str, width: int) -> list[Line]:
    standing = ui.study.progress.standing(question.id)
    is_surprise = standing.status == "answered" and standing.right is False  # done, but no tick for a wrong guess
    mark, style = _STANDINGS.get("revealed" if is_surprise else standing.status or "", ("◇", "accent"))
    label = question.label + " (not available)" * (not ui.study.quiz.is_available(question))
    return ui.writer.item((ui.writer.span(f"{mark} ", style),), f"**{label}:** {ask}", width)


def _warning(ui: UiState, question: Question, width: int) -> list[Line]:
    if isinstance(question, Goal) and ui.study.quiz.is_open(question) and (words := goal_warning(ui.study, question)):
        return [(("  ", ""), *line) for line in ui.writer.literal(words, width - 2, "warn")]
    return []


def _attempt(ui: UiState, attempt: Attempt, width: int) -> list[list[Line]]:
    writer, question = ui.writer, attempt.question
    parts = [_heading(ui, question, attempt.prompt(), width) + _warning(ui, question, width)]
    if not ui.study.quiz.is_available(question):
        return [*parts, writer.literal(NOT_AVAILABLE, width, "muted")]
    remarks = [
        writer.item((writer.span(_TONES[tone], tone),), text, width, "reply" * (question.runs_code and tone == "bad"))
        for tone, text in attempt.remarks()
    ]
    if not attempt.is_open:
        written = attempt.verdict.given if attempt.verdict and isinstance(question, Text) else ""
        return [
            *parts,
            [(("  ", ""), *line) for line in writer.literal(written, width - 2, "emph") if written],
            *remarks,
        ]
    if isinstance(question, Choice):
        return [*parts, _options(ui, attempt, width), *remarks]
    if question.runs_code:
        source = fenced(ui.study.quiz.draft(question).expandtabs(4).splitlines())
        return [*parts, writer.item((("  ", ""),), source, width), *remarks]
    typing = [] if isinstance(question, Goal) else writer.writing(ui.answer, width - 2)
    return [*parts, *remarks, [(("  ", ""), *line) for line in typing]]


def _options(ui: UiState, attempt: Attempt, width: int) -> list[Line]:
    lines = []
    for letter, text in zip(LETTERS, attempt.options(), strict=False):
        is_picked = letter in ui.answer.text
        lead = (
            ui.writer.span("▸" if is_picked else " ", "accent"),
            (f" {letter} ", "key" + " selected" * is_picked),
            (" ", ""),
        )
        lines += ui.writer.item(lead, text, width, f"@option:{letter}" + " strong" * is_picked)
    return lines
