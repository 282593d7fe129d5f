"""What is sent to the runner, and what comes back."""

from dataclasses import dataclass, field
from typing import Any, Literal

REQUEST_FILE = "request.pickle"
WIDTH = 74  # of a line of code or of a reply, on a screen of 80 columns


@dataclass(frozen=True)
class RunLimits:
    """What one run of a learner's code may use."""

    cpu_seconds: float = 3  # not time on the clock, so that a busy machine fails nobody
    wall_seconds: float = 10  # for code that only waits
    memory: int = 2**30
    printed_characters: int = 500_000  # in one call
    file_size: int = 2**24


@dataclass(frozen=True)
class Exercise:
    """The author's part of a code question. docs/code.md describes each field."""

    function: str
    solution: str
    given: str = ""
    inputs: str = ""
    cases: tuple[dict[str, Any], ...] = ()
    tolerance: float = 1e-6
    curve: str = ""


@dataclass(frozen=True, eq=False)
class RunRequest:
    """A learner's code, to be tested or to have its curve drawn."""

    exercise: Exercise
    source: str
    limits: RunLimits
    seed: int | None = None  # of the test inputs; None draws fresh ones
    curve_inputs: dict[str, Any] | None = None  # if given, the curve is drawn with these names, and nothing is tested


@dataclass(frozen=True)
class RunResult:
    """How a run went, in words for the learner."""

    status: Literal["passed", "failed", "broken"]  # broken: the author's code is at fault, not the learner's
    headline: str = ""  # a sentence of markdown, with none of the learner's text
    details: list[str] = field(default_factory=list)  # lines of plain text
    part: str = ""  # the field of the exercise that is broken
    curve: list[float] = field(default_factory=list)
