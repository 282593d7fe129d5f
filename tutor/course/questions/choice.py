"""Questions answered by picking options."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from tutor.core.errors import TutorError
from tutor.core.expression import parse_condition
from tutor.course.block import Block
from tutor.course.panel import Panel
from tutor.course.questions.base import LETTERS, AnswerForm, AnswerOption, Question
from tutor.course.questions.replies import Verdict
from tutor.course.questions.variants import Variant, read_variants

_SAYS_PICK_ALL = re.compile(r"\b(pick|select|choose|tick|check|mark)\W+(all|every)\b|\ball\W+that\W+apply\b", re.I)


@dataclass(frozen=True, eq=False, kw_only=True)
class ChoiceQuestion(Question):
    kind = "choice"
    takes = AnswerForm.OPTIONS

    @classmethod
    def read(cls, block: Block, panel: Panel) -> dict[str, Any]:
        known_faults = len(block.faults)
        options = cls._read_options(block, panel)
        if len(block.faults) == known_faults and not any(option.right or option.holds for option in options):
            block.fault("options", "no option is right", "mark one with right = true, or give each a `holds`")
        at = panel.read_settings(block, "at")
        vary = read_variants(block, panel, panel.apply(panel.settings, at), prefer_own=True)
        return {"options": options, "at": at, "vary": vary}

    @classmethod
    def _read_options(cls, block: Block, panel: Panel) -> tuple[AnswerOption, ...]:
        known_faults = len(block.faults)
        options = tuple(cls._read_option(table, panel) for table in block.tables("options"))
        if len(block.faults) == known_faults and not 2 <= len(options) <= len(LETTERS):
            block.fault("options", f"the question has {len(options)} options", f"give 2 to {len(LETTERS)}")
        return options

    @classmethod
    def _read_option(cls, table: Block, panel: Panel) -> AnswerOption:
        text = table.text("text", required=True)
        right = table.get("right", bool, False)
        holds = panel.read_expression(table, "holds", parse_condition, required=False)
        if holds and "right" in table.values:
            table.fault("holds", "the option has both `right` and `holds`", "keep one")
        return AnswerOption(text, table.text("reply"), table.place(), right=right, holds=holds)

    @property
    def instruction(self) -> str:
        return "Pick all that apply." if self.several and not _SAYS_PICK_ALL.search(self.ask) else ""

    @property
    def judged_by(self) -> frozenset[str]:
        return frozenset(name for option in self.options if option.holds for name in option.holds.names)

    @property
    def concealed(self) -> frozenset[str]:
        """Where the panel decides which option is right, the coach would often say so."""
        is_a_diagnosis = self.judged_by and not self.is_prediction
        return self.hide | {"coach"} if is_a_diagnosis else self.hide

    def right_options(self, variant: Variant) -> list[int]:
        values = self.values(variant) if self.judged_by else {}
        return [
            index
            for index, option in enumerate(self.options)
            if option.right or (option.holds and option.holds.holds(values))
        ]

    def grade(self, typed: str, variant: Variant) -> Verdict:
        picked = self._picked(typed)
        right = self.right_options(variant)
        given = self._worded(picked)
        if wrong := [index for index in picked if index not in right]:
            return Verdict(False, given, self.options[wrong[0]].reply)
        if picked != right:
            return Verdict(False, given, "What you picked is right, but there is more.")
        option = self.options[picked[0]]
        is_reply_to_a_miss = option.holds and len(self.variants) > 1  # in other variants this option is wrong
        return Verdict(True, given, "" if is_reply_to_a_miss else option.reply)

    def picked_options(self, given: str) -> tuple[int, ...]:
        return next(self._readings(given, ()), ())

    def solution(self, variant: Variant) -> str:
        return ",".join(LETTERS[index] for index in self.right_options(variant))

    def worded_solution(self, variant: Variant) -> str:
        return self._worded(self.right_options(variant))

    def prose(self) -> list[tuple[str, str]]:
        closing = [option for option in self.options if option.right or not self.needs_solving]
        return [*super().prose(), *((option.place, option.reply) for option in closing)]

    def open_prose(self) -> list[tuple[str, str]]:
        missed = [option for option in self.options if self.needs_solving and not option.right]
        return [*super().open_prose(), *((option.place, option.reply) for option in missed)]

    def faults(self) -> Iterator[TutorError]:
        if not any(option.holds for option in self.options):
            return
        for variant in self.variants:
            true = self.right_options(variant)
            if len(true) != 1:
                yield self._not_one_true(true, variant)

    def _not_one_true(self, true: list[int], variant: Variant) -> TutorError:
        which = f"options {', '.join(LETTERS[index] for index in true)} hold" if true else "no option holds"
        values = self.values(variant)
        metrics = self.panel.under(self.shown_settings(variant)).experiment.metrics
        evidence = ", ".join(f"{name} = {values[name]:.4g}" for name in sorted(self.judged_by.intersection(metrics)))
        cause = which + self.where(variant) + (f" ({evidence})" if evidence else "")
        asker = "a prediction" if self.is_prediction else "a choice with `holds`"
        return self._fault("options", cause, f"{asker} needs exactly one true option")

    def _worded(self, picked: list[int]) -> str:
        return "; ".join(self.options[index].text for index in picked)

    def _picked(self, typed: str) -> list[int]:
        offered = self.letters
        letters = set(re.sub(r"[\s,;.()]", "", typed.lower()))
        if not letters or not letters <= set(offered):
            raise TutorError(f"'{typed[:40]}' is not an option", f"pick a letter from a to {offered[-1]}")
        if len(letters) > 1 and not self.several:
            raise TutorError("this question takes one option", "give a single letter")
        return sorted(map(offered.index, letters))

    def _judge_saved(self, given: str, variant: Variant) -> bool | None:
        right = self.right_options(variant)
        verdicts = {sorted(picked) == right for picked in self._readings(given, ())}
        return verdicts.pop() if len(verdicts) == 1 else None

    def _readings(self, given: str, picked: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        """Yield each way to read a saved answer as options. They may have been reordered, or hold a semicolon."""
        for index, option in enumerate(self.options):
            if index in picked:
                continue
            if given == option.text:
                yield (*picked, index)
            elif given.startswith(f"{option.text}; "):
                yield from self._readings(given.removeprefix(f"{option.text}; "), (*picked, index))
