"""Questions answered by picking options."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from tutor.core.errors import TutorError
from tutor.course.block import Block
from tutor.course.panel import Panel
from tutor.course.questions.base import LETTERS, AnswerForm, AnswerOption, Question, Verdict

_SAYS_PICK_ALL = re.compile(r"\b(pick|select|choose|tick|check|mark)\W+(all|every)\b|\ball\W+that\W+apply\b", re.I)


@dataclass(frozen=True, eq=False, kw_only=True)
class ChoiceQuestion(Question):
    kind = "choice"
    takes = AnswerForm.OPTIONS

    @classmethod
    def read(cls, block: Block, panel: Panel) -> dict[str, Any]:
        options = tuple(cls._read_option(table, panel) for table in block.tables("options"))
        if not 2 <= len(options) <= len(LETTERS):
            block.fault("options", f"the question has {len(options)} options", f"give 2 to {len(LETTERS)}")
        elif cls.graded and not any(option.right for option in options):
            block.fault("options", "no option is right", "mark one with right = true")
        return {"options": options}

    @classmethod
    def _read_option(cls, table: Block, panel: Panel) -> AnswerOption:
        text = table.text("text", required=True)
        return AnswerOption(text, table.text("reply"), table.place(), right=table.get("right", bool, False))

    @property
    def instruction(self) -> str:
        return "Pick all that apply." if self.several and not _SAYS_PICK_ALL.search(self.ask) else ""

    def grade(self, typed: str, learner: str) -> Verdict:
        picked = self._picked(typed)
        right = self.right_options()
        given = self._worded(picked)
        if wrong := [index for index in picked if index not in right]:
            return Verdict(False, given, self.options[wrong[0]].reply)
        if picked != right:
            return Verdict(False, given, "What you picked is right, but there is more.")
        return Verdict(True, given, self.options[picked[0]].reply)

    def solution(self, learner: str) -> str:
        return ",".join(LETTERS[index] for index in self.right_options())

    def worded_solution(self, learner: str) -> str:
        return self._worded(self.right_options())

    def prose(self) -> list[tuple[str, str]]:
        closing = [(option.place, option.reply) for option in self.options if option.right or not self.graded]
        return [*super().prose(), *closing]

    def open_prose(self) -> list[tuple[str, str]]:
        replies = [(option.place, option.reply) for option in self.options if self.graded and not option.right]
        return [*super().open_prose(), *replies]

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

    def _judge_saved(self, given: str) -> bool | None:
        verdicts = {sorted(picked) == self.right_options() for picked in self._readings(given, ())}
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
