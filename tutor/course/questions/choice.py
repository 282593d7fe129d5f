"""Questions answered by picking options."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from tutor.core.errors import TutorError
from tutor.core.expression import Expression
from tutor.course.block import Block
from tutor.course.panel import Panel
from tutor.course.questions.base import Question, Verdict

LETTERS = "abcdefg"  # h asks for a hint


@dataclass(frozen=True, eq=False)
class Option:
    text: str
    reply: str
    place: str
    right: bool = False
    holds: Expression | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Choice(Question):
    kind = "choice"

    options: tuple[Option, ...]

    @classmethod
    def read(cls, block: Block, panel: Panel) -> dict[str, Any]:
        options = tuple(cls._read_option(table, panel) for table in block.tables("options"))
        if not 2 <= len(options) <= len(LETTERS):
            block.fault("options", f"the question has {len(options)} options", f"give 2 to {len(LETTERS)}")
        elif cls.graded and not any(option.right for option in options):
            block.fault("options", "no option is right", "mark one with right = true")
        return {"options": options}

    @classmethod
    def _read_option(cls, table: Block, panel: Panel) -> Option:
        text = table.text("text", required=True)
        return Option(text, table.text("reply"), table.place(), right=table.get("right", bool, False))

    @property
    def several(self) -> bool:
        return sum(option.right for option in self.options) > 1

    def right_options(self) -> list[int]:
        return [index for index, option in enumerate(self.options) if option.right]

    def grade(self, typed: str, learner: str) -> Verdict:
        picked, right = self._picked(typed), self.right_options()
        given = "; ".join(self.options[index].text for index in picked)
        wrong = [index for index in picked if index not in right]
        if picked != right and not wrong:
            return Verdict(False, given, "What you picked is right, but there is more.")
        return Verdict(picked == right, given, self.options[(wrong or picked)[0]].reply)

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

    def solution(self, learner: str) -> str:
        return ",".join(LETTERS[index] for index in self.right_options())

    def worded_solution(self, learner: str) -> str:
        return "; ".join(self.options[index].text for index in self.right_options())

    def prose(self) -> list[tuple[str, str]]:
        return super().prose() + [
            (option.place, text) for option in self.options for text in (option.text, option.reply)
        ]

    def _picked(self, typed: str) -> list[int]:
        offered = LETTERS[: len(self.options)]
        letters = set(re.sub(r"[\s,;.()]", "", typed.lower()))
        if not letters or not letters <= set(offered):
            raise TutorError(f"'{typed[:40]}' is not an option", f"give a letter from a to {offered[-1]}")
        if len(letters) > 1 and not self.several:
            raise TutorError("this question takes one option", "give a single letter")
        return sorted(map(offered.index, letters))
