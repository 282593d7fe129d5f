"""Type a value, which an expression checks at pinned settings."""

import math
import random
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from tutor.core.errors import TutorError
from tutor.core.expression import Expression, parse_number
from tutor.core.knobs import Settings, read_pairs
from tutor.core.numbers import ZERO, exact, figure, read_number
from tutor.course.block import Block
from tutor.course.panel import Panel
from tutor.course.questions.base import AnswerForm, Question, Verdict
from tutor.course.questions.rounding import paper_value

MAX_VARIANTS = 200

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
    at: Settings
    vary: Mapping[str, tuple[Any, ...]]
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
            "vary": _read_variants(block, panel, at),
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

    def asked_at(self, learner: str) -> Settings:
        luck = random.Random(f"{learner}/{self.id}".encode(errors="replace"))
        # Only random() is promised to repeat in every version of Python.
        variant = {name: among[int(luck.random() * len(among))] for name, among in self.vary.items()}
        return {**self.at, **variant}

    def changes(self) -> list[Settings]:
        return [{**self.at, **dict(zip(self.vary, variant, strict=True))} for variant in product(*self.vary.values())]

    def grade(self, typed: str, learner: str) -> Verdict:
        change = self.asked_at(learner)
        values = self.panel.values(change)
        value = paper_value(self.value, values)
        number = self._read_answer(typed, value)
        given = exact(number)
        if self.vary:
            variant = {name: change[name] for name in self.vary}
            given += f" (for {self.panel.under(self.settings_at(change)).spell(variant)})"
        if self.tolerance.allows(number, value):
            return Verdict(True, given)
        for wrong in self.wrong:
            if self.tolerance.allows(number, paper_value(wrong.value, values)):
                return Verdict(False, given, wrong.reply)
        return Verdict(False, given, self.reply or f"That is too {'high' if number > value else 'low'}.")

    def solution(self, learner: str) -> str:
        value = paper_value(self.value, self.panel.values(self.asked_at(learner)))
        if not math.isfinite(value):
            raise self._not_finite(self.asked_at(learner))
        spellings = (exact(float(figure(value, digits))) for digits in range(3, 17))
        return next((text for text in spellings if self.tolerance.allows(float(text), value)), exact(value))

    def open_prose(self) -> list[tuple[str, str]]:
        replies = [(wrong.place, wrong.reply) for wrong in self.wrong]
        return [*super().open_prose(), (self.block.place("reply"), self.reply), *replies]

    def faults(self) -> Iterator[TutorError]:
        for change in self.changes():
            values = self.panel.values(change)
            value = paper_value(self.value, values)
            if not math.isfinite(value):
                raise self._not_finite(change)
            for wrong in self.wrong:
                if self.tolerance.allows(paper_value(wrong.value, values), value):
                    cause = f"the wrong value '{wrong.value.source}' is right at {wrong.value.evidence(values)}"
                    yield TutorError(cause, "change the settings or the tolerance", wrong.place)

    def _read_answer(self, typed: str, value: float) -> float:
        """Read a typed number. Taking a percentage for a share, or the reverse, costs no attempt."""
        if not math.isfinite(value):
            raise self._fault("value", "the question has no answer at these settings", "its author must mend it")
        typed = typed.strip()
        number = read_number(typed)
        if self.tolerance.allows(number, value):
            return number
        asks_for_percent = _ASKS_FOR_PERCENT.search(self.ask)
        if typed.endswith("%"):
            bare = read_number(typed.removesuffix("%"))
            # Any answer on that scale is treated alike, so that the reply doesn't say whether it is right.
            if number and abs(value) > math.sqrt(abs(bare)) * math.sqrt(abs(number)):
                if asks_for_percent:
                    return bare
                remedy = f"type {exact(number)} or {exact(bare)}, whichever you mean"
                raise TutorError(f"'{typed[:40]}' could be read in two ways here", remedy)
        elif asks_for_percent and any(self.tolerance.allows(other, value) for other in (number * 100, number / 100)):
            raise TutorError(f"'{typed[:40]}' could be a share or a percentage", "give the percentage, with its % sign")
        return number

    def _judge_saved(self, given: str) -> bool | None:
        number, _, spelling = given.removesuffix(")").partition(" (for ")
        saved = read_pairs([spelling]) if spelling else {}
        if saved.keys() != self.vary.keys():
            return None
        settings = self.settings_at({**self.at, **saved})
        variant = {name: settings[name] for name in saved}
        if any(value not in self.vary[name] for name, value in variant.items()):
            return None
        value = paper_value(self.value, self.panel.values({**self.at, **variant}))
        return self.tolerance.allows(read_number(number), value) if math.isfinite(value) else None

    def _not_finite(self, change: Settings) -> TutorError:
        cause = f"'{self.value.source}' is not finite at {self.value.evidence(self.panel.values(change))}"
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


def _read_variants(block: Block, panel: Panel, at: Settings) -> dict[str, tuple[Any, ...]]:
    settings = panel.apply(panel.settings, at)
    variants = {}
    for name, among in block.get("vary", dict, dict[str, Any]()).items():
        with block.noting("vary"):
            if not isinstance(among, list) or not among:
                raise TutorError(f"vary gives no list for {name}", f"write {name} = [one, another]")
            variants[name] = tuple(panel.apply(settings, {name: value})[name] for value in among)
    if math.prod(map(len, variants.values())) > MAX_VARIANTS:
        block.fault("vary", f"vary makes more than {MAX_VARIANTS} variants", "list fewer values")
    return variants
