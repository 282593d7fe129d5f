"""The text pane: a step's prose and its questions, or the one question that is being asked."""

from tutor.core.text import Line, restyled
from tutor.course.questions import AnswerForm, Question, Remark
from tutor.course.questions.code import fenced
from tutor.render.screen.state import UiState
from tutor.render.screen.writer import indented
from tutor.study import Attempt
from tutor.study.commands import as_key
from tutor.study.presenter.questions import NOT_AVAILABLE, goal_warning

_STANDINGS = {"solved": ("✓", "good"), "answered": ("✓", "good"), "missed": ("✗", "bad"), "revealed": ("◆", "hint")}
_UNTRIED = ("◇", "accent")
_TONES = {"good": "✓ ", "bad": "✗ ", "hint": "▸ ", "": "  "}
_ROOMY = 13  # from this many rows, the questions under the prose are set apart from each other


def reading(ui: UiState, width: int, rows: int) -> list[Line]:
    """Draw all of the pane's lines. Blank ones are given up to keep a question within the `rows` that show at once."""
    if ui.attempt is None:
        return _step(ui, width, rows)
    parts = [part for part in _attempt(ui, ui.attempt, width) if part]
    if sum(map(len, parts)) + len(parts) <= rows:
        parts = [[*part, ()] for part in parts]
    return [line for part in parts for line in part]


def _step(ui: UiState, width: int, rows: int) -> list[Line]:
    lines = ui.writer.prose(ui.study.prose, width)
    for index, question in enumerate(ui.study.step.questions):
        if lines and (index == 0 or rows >= _ROOMY):
            lines.append(())
        heading = _heading(ui, question, ui.study.quiz.fill(question, question.ask), width)
        lines += [restyled(line, f"@question:{index}") for line in heading]
        lines += _warning(ui, question, width)
    return lines


def _heading(ui: UiState, question: Question, ask: str, width: int) -> list[Line]:
    standing = ui.study.progress.standing(question.id)
    is_surprise = standing.status == "answered" and standing.right is False  # done, but no tick for a wrong guess
    mark, style = _STANDINGS.get("revealed" if is_surprise else standing.status or "", _UNTRIED)
    label = question.label if ui.study.quiz.is_available(question) else f"{question.label} (not available)"
    return ui.writer.item((ui.writer.span(f"{mark} ", style),), f"**{label}:** {ask}", width)


def _warning(ui: UiState, question: Question, width: int) -> list[Line]:
    warning = goal_warning(ui.study, question, as_key)
    return indented(ui.writer.literal(warning, width - 2, "warn")) if warning else []


def _attempt(ui: UiState, attempt: Attempt, width: int) -> list[list[Line]]:
    """Draw a question in parts, which may have a blank line between them."""
    writer = ui.writer
    question = attempt.question
    heading = _heading(ui, question, attempt.prompt(), width) + _warning(ui, question, width)
    if not ui.study.quiz.is_available(question):
        return [heading, writer.literal(NOT_AVAILABLE, width, "muted")]
    remarks = [_remark(ui, question, remark, width) for remark in attempt.remarks()]
    if not attempt.is_open:
        written = attempt.written_answer()
        return [heading, indented(writer.literal(written, width - 2, "emph")) if written else [], *remarks]
    match question.takes:
        case AnswerForm.OPTIONS:
            return [heading, _options(ui, attempt, width), *remarks]
        case AnswerForm.CODE:
            source = fenced(ui.study.quiz.draft(question).expandtabs(4).splitlines())
            return [heading, writer.item((("  ", ""),), source, width), *remarks]
        case AnswerForm.KNOBS:
            return [heading, *remarks]
        case _:
            return [heading, *remarks, indented(writer.writing(ui.answer, width - 2))]


def _remark(ui: UiState, question: Question, remark: Remark, width: int) -> list[Line]:
    style = "reply" if question.runs_code and remark.tone == "bad" else ""  # which a failed run scrolls to
    return ui.writer.item((ui.writer.span(_TONES[remark.tone], remark.tone),), remark.markdown, width, style)


def _options(ui: UiState, attempt: Attempt, width: int) -> list[Line]:
    lines = []
    for letter, text in attempt.options().items():
        is_picked = letter in ui.answer.text
        lead = (
            ui.writer.span("▸" if is_picked else " ", "accent"),
            (f" {letter} ", "key selected" if is_picked else "key"),
            (" ", ""),
        )
        target = f"@option:{letter}"
        lines += ui.writer.item(lead, text, width, f"{target} strong" if is_picked else target)
    return lines
