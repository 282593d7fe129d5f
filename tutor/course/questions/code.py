"""Write a function, which is tested against the author's on fresh inputs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from keyword import iskeyword
from typing import Any

from rich.cells import cell_len

from tutor.core.errors import TutorError
from tutor.core.knobs import Settings
from tutor.core.numbers import read_number
from tutor.core.view import View
from tutor.course.block import Block
from tutor.course.panel import Panel
from tutor.course.questions.base import AnswerForm, Question
from tutor.course.questions.replies import Remark, Verdict, fenced
from tutor.course.questions.variants import Variant
from tutor.runner.messages import WIDTH, Exercise, RunLimits, RunRequest, RunResult

MAX_LENGTH = 20_000
LIMITS = RunLimits()


@dataclass(frozen=True, eq=False, kw_only=True)
class CodeQuestion(Question):
    """An exercise in code. Only `grade`, `overlay` and `faults` run anything, and only they load the runner."""

    kind = "code"
    takes = AnswerForm.CODE
    label = "Code"

    exercise: Exercise

    @classmethod
    def read(cls, block: Block, panel: Panel) -> dict[str, Any]:
        exercise = Exercise(
            function=block.parsed("function", _read_name) or "",
            solution=block.text("solution", required=True) + "\n",
            given=block.text("given"),
            inputs=block.text("inputs", required=not block.values.get("cases")),
            cases=tuple(map(_read_case, block.tables("cases"))),
            curve=block.text("curve"),
        )
        if "tolerance" in block.values:
            with block.noting("tolerance"):
                exercise = replace(exercise, tolerance=_read_tolerance(block.get("tolerance", object, None)))
        return {"starter": block.text("starter", required=True) + "\n", "exercise": exercise}

    def grade(self, typed: str, variant: Variant) -> Verdict:
        if not typed.strip():
            raise TutorError("the code is blank", f"write the function {self.exercise.function}")
        if len(typed) > MAX_LENGTH:
            raise TutorError(f"the code is longer than {MAX_LENGTH:,} characters", "shorten it")
        result = self._tested(typed)
        details = f"\n\n{fenced(result.details)}" if result.details else ""
        return Verdict(result.status == "passed", typed, result.headline + details)

    def solution(self, variant: Variant) -> str:
        return self.exercise.solution

    def worded_solution(self, variant: Variant) -> str:
        return fenced(self.exercise.solution.expandtabs(4).splitlines())

    def overlay(self, view: View, settings: Settings, typed: str) -> Iterator[View]:
        from tutor.runner.overlay import curve_request, with_curve

        request = curve_request(self.exercise, typed, view, settings) if self.exercise.curve else None
        return with_curve(request, view) if request else iter([view])

    def faults(self) -> Iterator[TutorError]:
        for key, source in (("starter", self.starter), ("solution", self.exercise.solution)):
            width = max(map(cell_len, source.expandtabs(4).splitlines()))
            if width > WIDTH:
                yield self._fault(key, f"a line of the {key} is {width} columns wide", f"keep to {WIDTH}")
        result = self._tested(self.exercise.solution, seed=0)  # a fixed seed makes a fault repeatable
        if result.status != "passed":
            raise self._fault("solution", f"the solution fails its tests ({_gist(result)})", "mend one or the other")
        if self._tested(self.starter, seed=0).status == "passed":
            yield self._fault("starter", "the starter already passes the tests", "leave the learner something to do")
        if not re.search(rf"\b{self.exercise.function}\b", self.starter):
            yield self._fault("starter", f"the starter never names {self.exercise.function}", "give its `def` line")
        if self.exercise.curve:
            yield from self._curve_faults()

    def _praise(self, variant: Variant) -> Remark:
        return Remark("good", "**Right.**")

    def _curve_faults(self) -> Iterator[TutorError]:
        from tutor.runner.client import run
        from tutor.runner.overlay import curve_request

        settings = self.panel.settings
        request = curve_request(self.exercise, self.exercise.solution, self.panel.experiment.final(settings), settings)
        if request is None:
            yield self._fault("curve", "the panel has no picture of a sample to draw on", "use another experiment")
        elif (result := run(request)).status != "passed":
            yield self._fault("curve", f"the solution draws no curve ({_gist(result)})", "give a value at each `at`")

    def _tested(self, source: str, seed: int | None = None) -> RunResult:
        from tutor.runner.client import run

        result = run(RunRequest(self.exercise, re.sub(r"\r\n?", "\n", source), LIMITS, seed))
        if result.status == "broken":
            cause = f"the exercise's own '{result.part}' fails ({_gist(result)})"
            raise self._fault(result.part, cause, "its author must mend it")
        return result


def _read_name(text: str) -> str:
    if not text.isidentifier() or iskeyword(text):
        raise TutorError(f"'{text}' can't be a function's name", "give the name alone, such as empirical_risk")
    return text


def _read_case(block: Block) -> dict[str, Any]:
    if "args" not in block.values:
        block.fault("", "the case has no 'args'", "write { args = [...], returns = ... }")
    return {"args": block.get("args", list, list[Any]()), "returns": block.get("returns", object, None)}


def _read_tolerance(value: object) -> float:
    share = read_number(str(value))
    if not 0 <= share < 1:
        raise TutorError(f"a tolerance of {value} is not a small share", 'write one such as 1e-6 or "1%"')
    return share


def _gist(result: RunResult) -> str:
    return " ".join("; ".join(result.details).split()) or result.headline.removesuffix(".")
