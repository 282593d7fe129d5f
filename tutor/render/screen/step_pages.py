"""A step's text as pages. They are cut once for each size of screen, so a knob's key pays nothing for them."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tutor.course.questions import AnswerForm, Question
from tutor.render.screen.layout import TextRoom
from tutor.render.screen.paging import Page, paginate
from tutor.render.screen.state import UiState
from tutor.render.typeset import typeset, typeset_blocks
from tutor.study.presenter.ending import lesson_ending

_WIDEST_LEAD = "**Question:** "
_OPTION_INDENT = 5


class StepPage(NamedTuple):
    part: int
    page: Page
    ends_part: bool


def step_pages(ui: UiState, room: TextRoom) -> list[StepPage]:
    """Give the pages of all the step's parts, and then those of the lesson's ending once that is reached."""
    study = ui.study
    texts = (*study.texts, lesson_ending(study)) if study.is_at_ending else study.texts
    return _pages(texts, room.width, room.page_rows, ui.writer.is_ascii)


def present_page(ui: UiState, pages: list[StepPage]) -> int:
    """Give the index of the page that the learner has come to."""
    return bisect_right(pages, (ui.study.part, ui.offset), key=lambda one: (one.part, one.page.start)) - 1


def steady_rows(ui: UiState, room: TextRoom, pages: list[StepPage]) -> int:
    """Give the rows that serve the whole step, so that the charts hold still through its pages and questions."""
    if room.fewest_rows >= room.page_rows:
        return room.page_rows
    needs = [room.fewest_rows]
    for one in pages:
        needs.append(len(one.page.lines))
        needs += [rows_while_asked(ui, room, question, one) for question in questions_after(ui, one)]
    return min(max(needs), room.page_rows)


def rows_while_asked(ui: UiState, room: TextRoom, question: Question, above: StepPage) -> int:
    """Give the rows for a question and its reply, and for the page above it too where that can stay in view."""
    questions = ui.study.step.questions
    derived = sum(earlier.is_derived for earlier in questions[: questions.index(question)])
    alone = _usual_rows(question, room.width, ui.writer.is_ascii) + derived
    together = len(above.page.lines) + 1 + alone
    if together <= room.page_rows:
        return together
    return room.page_rows if room.page_rows >= 2 * alone + 2 else alone  # then there is room for the page's end


def questions_after(ui: UiState, page: StepPage) -> Sequence[Question]:
    """List the questions that are asked straight after a page."""
    parts = ui.study.step.parts
    return parts[page.part].questions if page.ends_part and page.part < len(parts) else ()


@lru_cache(maxsize=16)
def _pages(texts: tuple[str, ...], width: int, rows: int, ascii_only: bool) -> list[StepPage]:
    pages = []
    for part, text in enumerate(texts):
        own = paginate(typeset_blocks(text, width, ascii_only), width, rows)
        pages += [StepPage(part, page, ends_part=page is own[-1]) for page in own]
    return pages


@lru_cache(maxsize=256)
def _usual_rows(question: Question, width: int, ascii_only: bool) -> int:
    """Estimate the rows that a question takes, open or rightly answered, without running anything to fill it in."""

    def rows(markdown: str, indent: int = 2) -> int:
        return len(typeset(markdown, width - indent, ascii_only))

    if question.takes is AnswerForm.CODE:
        answer = question.starter.count("\n")
    else:
        answer = sum(rows(option.text, _OPTION_INDENT) for option in question.options)
    verdict = 2 if question.is_prediction else 1  # a surprise is no rarity, and takes a row more
    return rows(_WIDEST_LEAD + question.ask) + max(answer, verdict + rows(question.explain))
