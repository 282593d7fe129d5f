"""Type a value, which an expression checks at pinned settings."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from tutor.core.errors import TutorError
from tutor.core.expression import Expression, parse_number
from tutor.core.knobs import Settings
from tutor.core.numbers import ZERO, exact, figure, read_number
from tutor.course.block import Block
from tutor.course.panel import Panel
from tutor.course.questions.arithmetic import preview_arithmetic, read_arithmetic
from tutor.course.questions.base import AnswerForm, Question
from tutor.course.questions.replies import Preview, Verdict
from tutor.course.questions.rounding import paper_value
from tutor.course.questions.variants import Variant, read_variants

_ASKS_FOR_PERCENT = re.compile(r"\bper ?cent(age)?s?\b|\b(in|what|as a) \\?%|\(\\?%\)", re.IGNORECASE)


@dataclass(frozen=True)
class Tolerance:
    size: float
    relative: bool

    def allows(self, typed: float, value: float) -> bool:
        """Say whether a typed number is near enough to a value. One on the very edge is."""
        margin = self.size * abs(value) if self.relative else self.size
        return abs(typed - value) <= margin + 1e-9 * abs(value) + ZERO

    def __str__(self) -> str:
        return f"within {self.size * 100:g}%" if self.relative else f"within {exact(self.size)}"


@dataclass(frozen=True, eq=False)
class WrongValue:
    """A likely wrong value, and what to say to it."""

    value: Expression
    reply: str
    place: str


@dataclass(frozen=True, eq=False, kw_only=True)
class NumberQuestion(Question):
    kind = "number"
    takes = AnswerForm.VALUE

    value: Expression
    tolerance: Tolerance
    wrong: tuple[WrongValue, ...]
    reply: str

    @classmethod
    def read(cls, block: Block, panel: Panel) -> dict[str, Any]:
        wrong = tuple(
            WrongValue(_read_value(table, panel), table.text("reply", required=True), table.place())
            for table in block.tables("wrong")
        )
        at = panel.read_settings(block, "at")
        return {
            "value": _read_value(block, panel),
            "tolerance": _read_tolerance(block),
            "at": at,
            "vary": read_variants(block, panel, panel.apply(panel.settings, at), prefer_own=False),
            "wrong": wrong,
            "reply": block.text("reply"),
        }

    @property
    def instruction(self) -> str:
        words = str(self.tolerance)
        is_said = re.search(rf"{re.escape(words)}(?![.,]?\d|%)", self.ask, re.IGNORECASE)
        return words if self.tolerance.size and not is_said else ""

    @property
    def judged_by(self) -> frozenset[str]:
        return self.value.names

    def asked_at(self, variant: Variant) -> Settings:
        return {**self.at, **variant}

    def preview(self, typed: str) -> Preview | None:
        return preview_arithmetic(typed)

    def grade(self, typed: str, variant: Variant) -> Verdict:
        values = self.values(variant)
        value = paper_value(self.value, values)
        number = self._read_answer(typed, value)
        given = exact(number)
        if variant:
            given += f" (for {self.spell_variant(variant)})"
        if self.tolerance.allows(number, value):
            return Verdict(True, given)
        reply = self._slip_reply(number, values) or self.reply
        return Verdict(False, given, reply or f"That is too {'high' if number > value else 'low'}.")

    def regrade(self, given: str, spelt_variant: str = "") -> bool | None:
        return super().regrade(*self.read_saved(given, spelt_variant))

    def read_saved(self, given: str, spelt_variant: str) -> tuple[str, str]:
        number, _, named_variant = given.partition(" (for ")  # format 1 names it only here
        return number, spelt_variant or named_variant.removesuffix(")")

    def slip_reply(self, given: str, variant: Variant) -> str:
        return self._slip_reply(read_number(given), self.values(variant))

    def solution(self, variant: Variant) -> str:
        value = paper_value(self.value, self.values(variant))
        if not math.isfinite(value):
            raise self._not_finite(variant)
        spellings = (exact(float(figure(value, digits))) for digits in range(3, 17))
        return next((text for text in spellings if self.tolerance.allows(float(text), value)), exact(value))

    def open_prose(self) -> list[tuple[str, str]]:
        replies = [(wrong.place, wrong.reply) for wrong in self.wrong]
        return [*super().open_prose(), (self.block.place("reply"), self.reply), *replies]

    def faults(self) -> Iterator[TutorError]:
        for variant in self.variants:
            values = self.values(variant)
            value = paper_value(self.value, values)
            if not math.isfinite(value):
                raise self._not_finite(variant)
            for wrong in self.wrong:
                if self.tolerance.allows(paper_value(wrong.value, values), value):
                    cause = f"the wrong value '{wrong.value.source}' is right at {wrong.value.evidence(values)}"
                    yield TutorError(cause, "change the settings or the tolerance", wrong.place)

    def _slip_reply(self, number: float, values: dict[str, Any]) -> str:
        slips = (wrong for wrong in self.wrong if self.tolerance.allows(number, paper_value(wrong.value, values)))
        return next((wrong.reply for wrong in slips), "")

    def _read_answer(self, typed: str, value: float) -> float:
        """Read a typed number. Taking a percentage for a share, or the reverse, costs no attempt."""
        if not math.isfinite(value):
            raise self._fault("value", "the question has no answer at these settings", "its author must mend it")
        typed = typed.strip()
        number = read_arithmetic(typed)
        if self.tolerance.allows(number, value):
            return number
        asks_for_percent = _ASKS_FOR_PERCENT.search(self.ask)
        if typed.endswith("%"):
            bare = read_arithmetic(typed.removesuffix("%"))
            is_all_in_percent = math.isclose(bare, 100 * number)  # unlike 1 - 5%
            # Any answer on that scale is treated alike, so that the reply doesn't say whether it is right.
            if number and is_all_in_percent and abs(value) > math.sqrt(abs(bare)) * math.sqrt(abs(number)):
                if asks_for_percent:
                    return bare
                remedy = f"type {exact(number)} or {exact(bare)}, whichever you mean"
                raise TutorError(f"'{typed[:40]}' could be read in two ways here", remedy)
        elif asks_for_percent and any(self.tolerance.allows(other, value) for other in (number * 100, number / 100)):
            raise TutorError(f"'{typed[:40]}' could be a share or a percentage", "give the percentage, with its % sign")
        return number

    def _judge_saved(self, given: str, variant: Variant) -> bool | None:
        value = paper_value(self.value, self.values(variant))
        return self.tolerance.allows(read_number(given), value) if math.isfinite(value) else None

    def _not_finite(self, variant: Variant) -> TutorError:
        cause = f"'{self.value.source}' is not finite at {self.value.evidence(self.values(variant))}"
        return self._fault("value", cause, "change the value or the settings")


def _read_value(block: Block, panel: Panel) -> Any:
    """Read `value`, which is an expression or a bare number. Gives None if it is at fault."""
    written = block.values.get("value")
    if type(written) in (int, float):
        block.values = {**block.values, "value": str(written)}
    return panel.read_expression(block, "value", parse_number)


def _read_tolerance(block: Block) -> Tolerance:
    spelling = str(block.get("tolerance", object, "1%")).strip()
    with block.noting("tolerance"):
        size = read_number(spelling)
        if size < 0:
            raise TutorError("the tolerance is negative", 'write one like "2%" or 0.01')
        return Tolerance(size, relative=spelling.endswith("%"))
    return Tolerance(0, relative=False)
