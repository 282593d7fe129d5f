"""A question on screen: its heading, and what opens under that while it is asked."""

from tutor.core.text import Line, restyled
from tutor.course.questions import AnswerForm, Question, Remark
from tutor.course.questions.replies import fenced
from tutor.render.screen.state import UiState
from tutor.render.screen.writer import indented
from tutor.render.typeset.text_block import BlockKind, TextBlock
from tutor.study import Attempt
from tutor.study.commands import as_key
from tutor.study.presenter.questions import COMPARISON, NOT_AVAILABLE, derivation, derived_line, goal_warning

_STANDINGS = {"solved": ("✓", "good"), "answered": ("✓", "good"), "missed": ("✗", "bad"), "revealed": ("◆", "hint")}
_UNTRIED = ("◇", "accent")
_TONES = {"good": "✓ ", "bad": "✗ ", "hint": "▸ ", "": "  "}


def status_mark(ui: UiState, question: Question) -> tuple[str, str]:
    """Give the sign of where the learner stands at a question, and its style."""
    standing = ui.study.quiz.standing(question)
    is_surprise = standing.status == "answered" and standing.right is False  # done, but no tick for a wrong guess
    return _STANDINGS.get("revealed" if is_surprise else standing.status or "", _UNTRIED)


def click_target(ui: UiState, question: Question) -> str:
    """Give the style that makes a click put a question up."""
    return f"@question:{ui.study.step.questions.index(question)}"


def listed_question(ui: UiState, question: Question, width: int) -> list[Line]:
    """Draw a question that is not up. A closed formula is drawn as its line of the derivation."""
    if line := derived_line(ui.study, question):
        heading = ui.writer.item((ui.writer.span(f"{status_mark(ui, question)[0]} ", "muted"),), line, width)
    else:
        heading = _heading(ui, question, ui.study.quiz.fill(question, question.ask), width)
    target = click_target(ui, question)
    return [restyled(line, target) for line in heading] + _warning(ui, question, width)


def attempt_blocks(ui: UiState, attempt: Attempt, width: int) -> list[TextBlock]:
    """Draw the question that is up. Blocks that are not tight may be set closer, where rows are short."""
    question = attempt.question
    blocks = [_block(_heading(ui, question, attempt.prompt(), width) + _warning(ui, question, width))]
    blocks.append(_derivation(ui, question, width))
    remarks = [_remark(ui, question, remark, width) for remark in attempt.remarks()]
    if attempt.withholds_solution:
        blocks += _while_open(ui, attempt, remarks, width)
        blocks.append(_block(ui.writer.literal(NOT_AVAILABLE, width, "muted")))
    elif attempt.is_open:
        blocks += _while_open(ui, attempt, remarks, width)
    else:
        if written := attempt.written_answer():
            blocks.append(_block(indented(ui.writer.literal(written, width - 2, "emph"))))
        blocks += remarks
        if attempt.awaits_comparison:
            blocks.append(_block(indented(ui.writer.literal(f"{COMPARISON} y/n", width - 2, "accent"))))
    return [block for block in blocks if block.lines]


def _while_open(ui: UiState, attempt: Attempt, remarks: list[TextBlock], width: int) -> list[TextBlock]:
    """Draw the place for the answer, with the hints and the last reply."""
    writer = ui.writer
    match attempt.question.takes:
        case AnswerForm.OPTIONS:
            return [*_options(ui, attempt, width), *remarks]
        case AnswerForm.CODE:
            source = fenced(ui.study.quiz.draft(attempt.question).expandtabs(4).splitlines())
            return [_block(writer.item((("  ", ""),), source, width), "rows"), *remarks]
        case AnswerForm.KNOBS:
            return remarks
        case _:
            typing = [*writer.writing(ui.answer, width - 2), *_preview(ui, attempt.question, width - 2)]
            return [*remarks, _block(indented(typing), "rows")]


def _derivation(ui: UiState, question: Question, width: int) -> TextBlock:
    lines = [ui.writer.item((("    ", ""),), line, width) for line in derivation(ui.study, question)]
    return _block([row for line in lines for row in line], "rows")


def _preview(ui: UiState, question: Question, width: int) -> list[Line]:
    """Draw how the answer that is being typed is read."""
    preview = question.preview(ui.answer.text)
    if preview is None:
        return []
    if not preview.markdown:  # most likely it is only unfinished
        return indented(ui.writer.literal(preview.problem, width - 2, "muted"))
    reading = ui.writer.item((("  read as ", "muted"),), preview.markdown, width)
    return reading + indented(ui.writer.literal(preview.problem, width - 2, "warn")) if preview.problem else reading


def _block(lines: list[Line], kind: BlockKind = "item") -> TextBlock:
    return TextBlock(kind, tuple(lines))


def _heading(ui: UiState, question: Question, ask: str, width: int) -> list[Line]:
    mark, style = status_mark(ui, question)
    label = question.label if ui.study.quiz.is_available(question) else f"{question.label} (not available)"
    return ui.writer.item((ui.writer.span(f"{mark} ", style),), f"**{label}:** {ask}", width)


def _warning(ui: UiState, question: Question, width: int) -> list[Line]:
    warning = goal_warning(ui.study, question, as_key)
    return indented(ui.writer.literal(warning, width - 2, "warn")) if warning else []


def _remark(ui: UiState, question: Question, remark: Remark, width: int) -> TextBlock:
    style = "reply" if question.runs_code and remark.tone == "bad" else ""  # which a failed run turns to
    lines = ui.writer.item((ui.writer.span(_TONES[remark.tone], remark.tone),), remark.markdown, width, style)
    return _block(lines, "rows" if "```" in remark.markdown else "item")


def _options(ui: UiState, attempt: Attempt, width: int) -> list[TextBlock]:
    blocks: list[TextBlock] = []
    for letter, text in attempt.options().items():
        is_picked = letter in ui.answer.text
        lead = (
            ui.writer.span("▸" if is_picked else " ", "accent"),
            (f" {letter} ", "key selected" if is_picked else "key"),
            (" ", ""),
        )
        target = f"@option:{letter}"
        lines = ui.writer.item(lead, text, width, f"{target} strong" if is_picked else target)
        blocks.append(TextBlock("item", tuple(lines), is_tight=bool(blocks)))
    return blocks
