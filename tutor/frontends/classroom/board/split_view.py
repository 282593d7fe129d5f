"""A question and how its answers divide, drawn for a projector."""

from dataclasses import replace
from functools import lru_cache

from tutor.core.text import Line, padded
from tutor.course.course import Course
from tutor.course.questions import AnswerForm, Question, Remark
from tutor.frontends.classroom.board import large_digits
from tutor.frontends.classroom.board.split import AnswerBar, AnswerSplit
from tutor.progress import Progress
from tutor.progress.owner import Owner
from tutor.render.screen.writer import LineWriter, blank_lines
from tutor.study import Attempt, Study

_SMALL_NUMBER = 6  # columns for "100%" and a margin
_COUNT = 6  # columns after a bar
_THIN_BAR = 14  # columns, where a bar shares its row with its label
_THICKEST = 4  # rows
_LONGEST_LABEL = 200


class SplitPicture:
    """The right answer, and the replies that could give it away, are drawn only if `shows_answer`."""

    def __init__(
        self, course: Course, question: Question, split: AnswerSplit, *, writer: LineWriter, shows_answer: bool
    ) -> None:
        self._question = question
        self._split = split
        self._writer = writer
        self._shows_answer = shows_answer
        self._attempt = replace(_as_a_newcomer_meets(course, question), variant=split.variant)

    def lines(self, width: int, rows: int) -> list[Line]:
        """Draw as large as fits in so many rows. If even the smallest is too long, it is given whole."""
        heading = [*self._heading(width), ()]
        for thickness, gap in [*((thickness, 1) for thickness in range(_THICKEST, 0, -1)), (1, 0)]:
            blocks = [self._thick_bar(bar, width, thickness) for bar in self._split.bars]
            body = [line for block in blocks for line in (*blank_lines(gap), *block)][gap:]
            if len(heading) + len(body) <= rows:
                return [*heading, *body]
        return [*heading, *(line for bar in self._split.bars for line in self._thin_bar(bar, width))]

    def plain_lines(self, width: int) -> list[Line]:
        """Give the same in words alone."""
        lines = self._heading(width)
        for bar in self._split.bars:
            first, *rest = self._label(bar, width)
            lines += [((f"{bar.count} ({self._percent(bar)}%): ", ""), *first), *rest]
        return lines

    def _heading(self, width: int) -> list[Line]:
        writer = self._writer
        lines = writer.item((), self._attempt.prompt(), width, "strong")
        if self._split.variants_differ:
            lines += writer.literal("Students had different variants. This is the commonest.", width, "muted")
        if self._shows_answer and not any(bar.option for bar in self._split.bars):
            lines += writer.item((), self._solution(), width, "good")
        if not self._split.voters:
            lines += writer.literal("No one has answered yet.", width, "muted")
        return lines

    def _solution(self) -> str:
        question = self._question
        variant = self._split.variant
        if question.takes is AnswerForm.SENTENCE:
            return f"**A model answer:** {question.fill(question.explain, variant, is_closed=True)}"
        solution = Remark.headed("good", "Solution:", question.worded_solution(variant))
        return question.fill(solution.markdown, variant, is_closed=True)

    def _thick_bar(self, bar: AnswerBar, width: int, thickness: int) -> list[Line]:
        """Draw a label over its bar, beside the percentage."""
        is_large = thickness + 1 >= large_digits.ROWS and not self._writer.is_ascii
        margin = large_digits.WIDTH if is_large else _SMALL_NUMBER
        room = width - margin
        label = self._label(bar, room)
        stripe = self._stripe(bar, room - _COUNT)
        count = (f" {bar.count}", "strong")
        right = [*label, (*stripe, count), *(stripe for _ in range(thickness - 1))]
        if is_large:
            left = large_digits.large_percentage(self._percent(bar))
            top = min(len(label), len(right) - large_digits.ROWS)
        else:
            left = [f"{self._percent(bar):3}%"]
            top = len(label)
        beside = dict(enumerate(left, top))
        style = f"strong {self._colour(bar)}"
        return [((beside.get(row, "").ljust(margin), style), *line) for row, line in enumerate(right)]

    def _thin_bar(self, bar: AnswerBar, width: int) -> list[Line]:
        numbers = (f"{self._percent(bar):3}% {bar.count:3} ", "strong")
        indent = len(numbers[0]) + _THIN_BAR + 1
        first, *rest = self._label(bar, width - indent)
        lead = padded((numbers, *self._stripe(bar, _THIN_BAR)), indent)
        return [(*lead, *first), *(((" " * indent, ""), *line) for line in rest)]

    def _label(self, bar: AnswerBar, width: int) -> list[Line]:
        writer = self._writer
        is_marked = self._shows_answer and bar.is_right
        style = "strong good" if is_marked else "strong"
        lead: Line = (writer.span("(right) " if writer.is_ascii else "✓ ", style),) if is_marked else ()
        if bar.option:
            lines = writer.item((*lead, (f"{bar.option}) ", "")), self._attempt.options()[bar.option], width, style)
        else:
            lines = [padded((*lead, writer.span(bar.label[:_LONGEST_LABEL], style)), min(width, 2 * _LONGEST_LABEL))]
        if self._shows_answer and bar.reply:
            lines += writer.item((), self._question.fill(bar.reply, self._split.variant), width, "hint")
        return lines

    def _stripe(self, bar: AnswerBar, width: int) -> Line:
        filled = max(1, round(width * bar.count / self._split.voters)) if bar.count else 0
        block = "#" if self._writer.is_ascii else "█"
        return ((block * filled, self._colour(bar)),)

    def _colour(self, bar: AnswerBar) -> str:
        if self._shows_answer:
            return "good" if bar.is_right else "muted"
        return "muted" if bar.is_remainder else "accent"

    def _percent(self, bar: AnswerBar) -> int:
        """Round a share so that 0% means no one, and 100% everyone."""
        if not bar.count:
            return 0
        if bar.count == self._split.voters:
            return 100
        return min(99, max(1, round(100 * bar.count / self._split.voters)))


@lru_cache(maxsize=8)
def _as_a_newcomer_meets(course: Course, question: Question) -> Attempt:
    """Put a question up for someone with no progress, so that its texts mask whatever it hides."""
    study = Study(course, Progress(Owner(course.id, ""), None))
    study.open(question.step_id, remember=False)
    return study.quiz.ask(question)
