"""Type algebra, which is right if it agrees with the author's at random points."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tutor.core.algebra import Vocabulary, as_latex, read_algebra
from tutor.core.algebra.tokens import with_names_replaced
from tutor.core.algebra.tree import Operation, Term, evaluate, names_in, parts_of
from tutor.core.errors import TutorError
from tutor.core.numbers import exact, figure
from tutor.course.block import Block
from tutor.course.panel import Panel
from tutor.course.questions.base import AnswerForm, Question
from tutor.course.questions.replies import Preview, Verdict
from tutor.course.questions.symbols import Symbols, agree, read_symbols
from tutor.course.questions.variants import Variant, read_variants


@dataclass(frozen=True, eq=False)
class KeyFormula:
    """An author's formula: the right one, or a likely wrong one with what to say to it."""

    source: str
    term: Term
    place: str
    reply: str = ""


@dataclass(frozen=True, eq=False, kw_only=True)
class FormulaQuestion(Question):
    """Besides its symbols, an author's formula may name knobs and metrics, which stand for their numbers."""

    kind = "formula"
    takes = AnswerForm.VALUE
    label = "Derive"
    is_derived = True
    takes_letters = True

    value: KeyFormula
    symbols: Symbols
    left: str  # LaTeX: what the value is equal to
    wrong: tuple[KeyFormula, ...]
    reply: str

    @classmethod
    def read(cls, block: Block, panel: Panel) -> dict[str, Any]:
        known_faults = len(block.faults)
        symbols = read_symbols(block)
        if len(block.faults) > known_faults:  # each formula would seem to have unknown symbols
            block.pass_over_the_rest()
            return {}
        vocabulary = Vocabulary(symbols.ranges, unlisted=panel.names)
        at = panel.read_settings(block, "at")
        return {
            "value": _read_formula(block, vocabulary),
            "symbols": symbols,
            "left": block.text("left").strip("$ ").removesuffix("=").strip(),
            "wrong": tuple(
                _read_formula(table, vocabulary, reply=table.text("reply", required=True))
                for table in block.tables("wrong")
            ),
            "reply": block.text("reply"),
            "at": at,
            "vary": read_variants(block, panel, panel.apply(panel.settings, at), prefer_own=True),
        }

    @property
    def instruction(self) -> str:
        return "in terms of " + ", ".join(f"`{name}`" for name in self.symbols.ranges)

    @cached_property
    def judged_by(self) -> frozenset[str]:
        return self._panel_names(self.value)

    def preview(self, typed: str) -> Preview | None:
        if not typed.strip():
            return None
        try:
            algebra = read_algebra(typed, self.symbols.vocabulary)
        except TutorError as error:
            return Preview("", str(error))
        doubt = algebra.doubt(even_slight=self._has_symbolic_power)
        return Preview(self._equation(as_latex(algebra.term, self.symbols.latex)), str(doubt or ""))

    def grade(self, typed: str, variant: Variant) -> Verdict:
        algebra = read_algebra(typed, self.symbols.vocabulary)
        if doubt := algebra.doubt(even_slight=self._has_symbolic_power):
            raise doubt
        given = " ".join(typed.split())
        if self.is_satisfied_by(algebra.term, variant):
            return Verdict(True, given)
        reading = as_latex(algebra.term, self.symbols.latex)
        return Verdict(False, given, f"You gave ${reading}$. {self.slip_reply(typed, variant) or self.reply}")

    def slip_reply(self, given: str, variant: Variant) -> str:
        values = self._at_points(read_algebra(given, self.symbols.vocabulary).term, {})
        return next((wrong.reply for wrong in self.wrong if agree(values, self._key_values(wrong, variant))), "")

    def is_satisfied_by(self, term: Term, variant: Variant) -> bool:
        """Say whether a term in this question's symbols is a right answer."""
        wanted = self._key_values(self.value, variant)
        if all(map(math.isnan, wanted)):
            raise self._fault("value", "the question's own formula has no value", "its author must mend it")
        return agree(self._at_points(term, {}), wanted)

    def solution(self, variant: Variant) -> str:
        numbers = {name: f"({exact(number)})" for name, number in self._numbers(self.value, variant).items()}
        return with_names_replaced(self.value.source, Vocabulary(self.symbols.ranges, numbers), numbers)

    def worded_solution(self, variant: Variant) -> str:
        term = read_algebra(self.solution(variant), self.symbols.vocabulary).term
        return self._equation(as_latex(term, self.symbols.latex))

    def derivation_line(self, variant: Variant) -> str:
        return self.worded_solution(variant)

    def open_prose(self) -> list[tuple[str, str]]:
        replies = [(self.block.place("reply"), self.reply), *((wrong.place, wrong.reply) for wrong in self.wrong)]
        left = [(self.block.place("left"), f"${self.left}$")] if self.left else []
        symbols = [(self.block.place("symbols"), f"${latex}$") for latex in self.symbols.latex.values()]
        return [*super().open_prose(), *replies, *left, *symbols]

    def faults(self) -> Iterator[TutorError]:
        for variant in self.variants:
            wanted = self._key_values(self.value, variant)
            if any(map(math.isnan, wanted)):
                cause = f"'{self.value.source}' has no value at some points of the ranges{self.where(variant)}"
                raise self._fault("value", cause, "narrow them in `symbols`")
            for name, number in self._numbers(self.value, variant).items():
                if name not in self.panel.under(variant).knobs and float(figure(number, 3)) != number:
                    cause = f"the formula needs {name} exactly, and the screen rounds it{self.where(variant)}"
                    yield self._fault("value", cause, "make it one of the `symbols`")
            for wrong in self.wrong:
                if agree(self._key_values(wrong, variant), wanted):
                    cause = f"the wrong value '{wrong.source}' is right{self.where(variant)}"
                    yield TutorError(cause, "change it, or the ranges in `symbols`", wrong.place)

    @cached_property
    def _has_symbolic_power(self) -> bool:
        powers = (part for part in parts_of(self.value.term) if isinstance(part, Operation) and part.operator == "^")
        return any(names_in(power.operands[1]).intersection(self.symbols.ranges) for power in powers)

    def _judge_saved(self, given: str, variant: Variant) -> bool | None:
        return self.is_satisfied_by(read_algebra(given, self.symbols.vocabulary).term, variant)

    def _equation(self, latex: str) -> str:
        return f"${self.left} = {latex}$" if self.left else f"${latex}$"

    def _panel_names(self, formula: KeyFormula) -> frozenset[str]:
        return names_in(formula.term).difference(self.symbols.ranges).intersection(self.panel.names)

    def _numbers(self, formula: KeyFormula, variant: Variant) -> dict[str, float]:
        """Give the value of each knob and metric that a formula names."""
        numbers = {name: self.values(variant)[name] for name in self._panel_names(formula)}
        for name, number in numbers.items():
            if not isinstance(number, int | float):
                raise TutorError(f"{name} is not a number", "leave it out of the formula", formula.place)
        return {name: float(number) for name, number in numbers.items()}

    def _key_values(self, formula: KeyFormula, variant: Variant) -> list[float]:
        return self._at_points(formula.term, self._numbers(formula, variant))

    def _at_points(self, term: Term, numbers: Mapping[str, float]) -> list[float]:
        return [evaluate(term, {**numbers, **point}) for point in self.symbols.points]


def _read_formula(block: Block, vocabulary: Vocabulary, reply: str = "") -> KeyFormula | None:
    """Read `value`. Gives None if it is at fault."""

    def read(source: str) -> KeyFormula:
        algebra = read_algebra(source, vocabulary)
        if doubt := algebra.doubt(even_slight=True):
            raise doubt
        return KeyFormula(source, algebra.term, block.place("value"), reply)

    return block.parsed("value", read)
