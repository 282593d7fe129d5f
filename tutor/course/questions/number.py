"""Type a value, which an expression checks at pinned settings."""

import math
import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from tutor.core.errors import TutorError
from tutor.core.expression import Expression, parse_number
from tutor.core.knobs import Settings, accept_all, read_pairs
from tutor.core.numbers import exact, figure, read_number
from tutor.course.block import Block
from tutor.course.panel import Panel
from tutor.course.questions.base import Question, Verdict

MAX_VARIANTS = 200


@dataclass(frozen=True)
class Tolerance:
    size: float
    relative: bool

    def allows(self, typed: float, value: float) -> bool:
        margin = self.size * abs(value) if self.relative else self.size
        return abs(typed - value) <= margin + 1e-9 * abs(value) + 1e-20  # an answer on the edge is inside

    def __str__(self) -> str:
        return f"within {self.size * 100:g}%" if self.relative else f"within {exact(self.size)}"


@dataclass(frozen=True, eq=False)
class Slip:
    """A likely wrong value, and what to say to it."""

    value: Expression
    reply: str
    place: str


@dataclass(frozen=True, eq=False, kw_only=True)
class Number(Question):
    kind = "number"
    reads_panel = True

    value: Expression
    tolerance: Tolerance
    at: Settings
    vary: Mapping[str, tuple[Any, ...]]
    slips: tuple[Slip, ...]
    reply: str

    @classmethod
    def read(cls, block: Block, panel: Panel) -> dict[str, Any]:
        def formula(table: Block) -> Any:
            if type(plain := table.values.get("value")) in (int, float):
                table.values = {**table.values, "value": str(plain)}
            return panel.read_expression(table, "value", parse_number)

        slips = [Slip(formula(table), table.text("reply", True), table.place()) for table in block.tables("wrong")]
        return {
            "value": formula(block),
            "tolerance": _read_tolerance(block),
            "at": panel.read_settings(block, "at"),
            "vary": _read_variants(block, panel),
            "slips": tuple(slips),
            "reply": block.text("reply"),
        }

    def asked_at(self, learner: str) -> Settings:
        luck = random.Random(f"{learner}/{self.id}".encode(errors="replace"))
        # Only random() is promised to repeat in every version of Python.
        return {**self.at, **{name: among[int(luck.random() * len(among))] for name, among in self.vary.items()}}

    def grade(self, typed: str, learner: str) -> Verdict:
        number, values = read_number(typed), self.panel.values(self.asked_at(learner))
        value, variant = self.value.value(values), self.panel.spell({name: values[name] for name in self.vary})
        given = exact(number) + f" (for {variant})" * bool(variant)
        if self.tolerance.allows(number, value):
            return Verdict(True, given)
        replies = [slip.reply for slip in self.slips if self.tolerance.allows(number, slip.value.value(values))]
        fallback = self.reply or f"That is too {'high' if number > value else 'low'}."
        return Verdict(False, given, replies[0] if replies else fallback)

    def _judge_saved(self, given: str) -> bool | None:
        number, _, spelling = given.removesuffix(")").partition(" (for ")
        saved = read_pairs([spelling]) if spelling else {}
        settings = self.panel.apply(self.panel.apply(self.panel.settings, self.at), saved)
        if saved.keys() != self.vary.keys() or any(settings.get(name) not in self.vary[name] for name in saved):
            return None
        values = self.panel.values({**self.at, **{name: settings[name] for name in saved}})
        return self.tolerance.allows(read_number(number), self.value.value(values))

    def solution(self, learner: str) -> str:
        value = self.value.value(self.panel.values(self.asked_at(learner)))
        spellings = (exact(float(figure(value, digits))) for digits in range(3, 17))
        return next((text for text in spellings if self.tolerance.allows(float(text), value)), exact(value))

    def prose(self) -> list[tuple[str, str]]:
        return [*super().prose(), (self.block.place("reply"), self.reply), *((s.place, s.reply) for s in self.slips)]

    def faults(self) -> Iterator[TutorError]:
        for variant in product(*self.vary.values()):
            values = self.panel.values({**self.at, **dict(zip(self.vary, variant, strict=True))})
            value = self.value.value(values)
            if not math.isfinite(value):
                cause = f"'{self.value.source}' is not finite at {self.value.evidence(values)}"
                raise self._fault("value", cause, "change the value or the settings")
            for slip in self.slips:
                if self.tolerance.allows(slip.value.value(values), value):
                    cause = f"the wrong value '{slip.value.source}' is right at {slip.value.evidence(values)}"
                    yield TutorError(cause, "change the settings or the tolerance", slip.place)


def _read_tolerance(block: Block) -> Tolerance:
    spelling = str(block.get("tolerance", object, "1%")).strip()
    with block.noting("tolerance"):
        if (size := read_number(spelling)) < 0:
            raise TutorError("the tolerance is negative", 'write one like "2%" or 0.01')
        return Tolerance(size, relative=spelling.endswith("%"))
    return Tolerance(0, relative=False)


def _read_variants(block: Block, panel: Panel) -> dict[str, tuple[Any, ...]]:
    variants = {}
    for name, among in block.get("vary", dict, dict[str, Any]()).items():
        with block.noting("vary"):
            if not isinstance(among, list) or not among:
                raise TutorError(f"vary gives no list for {name}", f"write {name} = [one, another]")
            variants[name] = tuple(accept_all(panel.knobs, {name: value})[name] for value in among)
    if math.prod(map(len, variants.values())) > MAX_VARIANTS:
        block.fault("vary", f"vary makes more than {MAX_VARIANTS} variants", "list fewer values")
    return variants
