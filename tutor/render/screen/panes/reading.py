"""The text pane: a page of the step, with the question that is up under it, or in its place where rows are short."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from tutor.core.text import Line
from tutor.course.questions import Question
from tutor.render.screen.layout import TextRoom
from tutor.render.screen.paging import Page, ending_of, paginate
from tutor.render.screen.panes.question import attempt_blocks, listed_question
from tutor.render.screen.state import UiState
from tutor.render.screen.step_pages import (
    StepPage,
    present_page,
    questions_after,
    rows_while_asked,
    steady_rows,
    step_pages,
)
from tutor.render.typeset.text_block import stacked_lines
from tutor.study import Attempt
from tutor.study.presenter.questions import derived_line

_FEWEST_TO_QUOTE = 4  # spare rows, from which the end of a paragraph is worth showing above a question
_WORTH_A_JUMP = 3  # rows


@dataclass(frozen=True, kw_only=True)
class TextPane:
    lines: list[Line]
    rows: int  # that it takes, blank ones included
    page: int = 0  # from 0, among the question's pages if it shows a question, and otherwise among the step's
    pages: int = 1
    shows_question: bool = False
    hides_text: bool = False  # some of the text that leads to the question is out of view
    ends_part: bool = True  # no page follows before the next question, part or step


def text_pane(ui: UiState, room: TextRoom) -> TextPane:
    """Draw the page or the question that the learner has come to."""
    pages = step_pages(ui, room)
    index = present_page(ui, pages)
    rows = steady_rows(ui, room, pages)
    if ui.attempt and not ui.is_rereading:
        needed = rows_while_asked(ui, room, ui.attempt.question, pages[index])
        return _question_pane(ui, ui.attempt, pages[: index + 1], room, _settled(needed, rows, room))
    here = pages[index]
    lines = _with_earlier(ui, pages[:index], _page_and_questions(ui, here, room.width, rows), room.width, rows)
    rows = _settled(len(lines), rows, room)
    return TextPane(lines=lines, rows=rows, page=index, pages=len(pages), ends_part=here.ends_part)


def _settled(needed: int, steady: int, room: TextRoom) -> int:
    """Give the step's steady rows, unless so few are needed that the charts gain enough to be worth their moving."""
    return max(needed, room.fewest_rows) if steady - needed >= _WORTH_A_JUMP else steady


def _page_and_questions(ui: UiState, here: StepPage, width: int, rows: int) -> list[Line]:
    """Draw a page, and under it as many of its questions as fit."""
    lines = here.page.lines
    for question in questions_after(ui, here):
        if len(lines) + 2 > rows:
            break
        longer = _spaced([lines, listed_question(ui, question, width)])
        if len(longer) > rows:
            break
        lines = longer
    return lines


def _with_earlier(ui: UiState, earlier: Sequence[StepPage], lines: list[Line], width: int, rows: int) -> list[Line]:
    """Put the earlier parts above a page, if they all fit, so that a tall screen's text grows as it is read."""
    if not earlier or len(lines) + sum(len(one.page.lines) + 1 for one in earlier) > rows:
        return lines
    whole = _spaced([*_pieces(ui, earlier, width), lines])
    return whole if len(whole) <= rows else lines


def _pieces(ui: UiState, pages: Sequence[StepPage], width: int) -> Iterator[list[Line]]:
    for one in pages:
        yield one.page.lines
        yield from (listed_question(ui, question, width) for question in questions_after(ui, one))


def _question_pane(ui: UiState, attempt: Attempt, read: list[StepPage], room: TextRoom, rows: int) -> TextPane:
    """Draw the question that is up, under as much as fits of the pages that have been read."""
    *earlier, here = read
    blocks = attempt_blocks(ui, attempt, room.width)
    airy = stacked_lines(blocks)
    if len(_spaced([here.page.lines, airy])) <= rows:
        lines = _in_place(ui, attempt.question, here, airy, room.width, rows)
        whole = _with_earlier(ui, earlier, lines, room.width, rows)
        hides_text = not here.ends_part or (bool(earlier) and whole is lines)
        return TextPane(lines=whole, rows=rows, shows_question=True, hides_text=hides_text)
    blocks = [replace(block, is_tight=True) for block in blocks]
    close = stacked_lines(blocks)
    most_rows = room.question_rows if attempt.is_open else room.page_rows
    if len(close) > most_rows and ui.is_just_answered and len(stacked_lines(blocks[1:])) <= most_rows:
        close = stacked_lines(blocks[1:])  # the reply is whole without the question, which has only just been read
    if len(close) > most_rows:
        return _paged_question(ui, paginate(blocks, room.width, most_rows), rows)
    spare = rows - len(close) - 1
    prose = ending_of(here.page, room.width, spare, may_cut=spare >= _FEWEST_TO_QUOTE)
    lines = airy if not prose and len(airy) <= rows else _spaced([prose, close])
    hides_text = bool(earlier) or not here.ends_part or prose != here.page.lines
    return TextPane(lines=lines, rows=max(rows, len(lines)), shows_question=True, hides_text=hides_text)


def _in_place(ui: UiState, asked: Question, here: StepPage, opened: list[Line], width: int, rows: int) -> list[Line]:
    """Open a question among the others under a page or, if they don't all fit, alone there."""
    questions = questions_after(ui, here)
    if asked in questions:
        # The open question draws the derivation that leads to it.
        earlier = questions[: questions.index(asked)]
        questions = [one for one in questions if one not in earlier or not derived_line(ui.study, one)]
        listed = [opened if question is asked else listed_question(ui, question, width) for question in questions]
        for shown in (listed, listed[: questions.index(asked) + 1]):
            if len(lines := _spaced([here.page.lines, *shown])) <= rows:
                return lines
    return _spaced([here.page.lines, opened])


def _paged_question(ui: UiState, pages: list[Page], rows: int) -> TextPane:
    index = _wanted_page(ui, pages)
    return TextPane(
        lines=pages[index].lines,
        rows=max(rows, *(len(page.lines) for page in pages)),
        page=index,
        pages=len(pages),
        shows_question=True,
        hides_text=True,
        ends_part=index == len(pages) - 1,
    )


def _wanted_page(ui: UiState, pages: list[Page]) -> int:
    """Give the page of a question that has what `ui.follow` names, or else the one that the learner turned to."""
    if ui.follow == "end":
        return len(pages) - 1
    for index, page in enumerate(pages):
        if any(line and ui.follow in line[0][1].split() for line in page.lines):
            return index
    return min(ui.question_page, len(pages) - 1)


def _spaced(pieces: Iterable[list[Line]]) -> list[Line]:
    """Join pieces with a blank line between each two."""
    lines: list[Line] = []
    for piece in pieces:
        lines += [(), *piece] if lines and piece else piece
    return lines
