"""What is sent to the runner, and what comes back."""

from dataclasses import dataclass, field
from typing import Any, Literal

JOB_FILE = "job.pickle"
WIDTH = 74  # of a line of code or of a reply, on a screen of 80 columns
FRESH_TESTS = 24


@dataclass(frozen=True)
class Limits:
    seconds: float = 3  # of processor time, so that a busy machine fails nobody
    patience: float = 10  # seconds on the clock, for code that only waits
    memory: int = 2**30
    printing: int = 500_000  # characters in one call
    file_size: int = 2**24


@dataclass(frozen=True)
class Exercise:
    """The author's part. docs/code.md describes each field."""

    function: str
    solution: str
    given: str = ""
    inputs: str = ""
    cases: tuple[dict[str, Any], ...] = ()
    tolerance: float = 1e-6
    curve: str = ""


@dataclass(frozen=True, eq=False)
class Job:
    exercise: Exercise
    source: str
    limits: Limits
    seed: int | None = None  # of the test inputs; None draws fresh ones
    scene: dict[str, Any] | None = None  # if given, the curve is drawn with these names, and nothing is tested


@dataclass(frozen=True)
class Outcome:
    status: Literal["passed", "failed", "broken"]  # broken: the author's code is at fault, not the learner's
    headline: str = ""  # a sentence of markdown, with none of the learner's text
    details: list[str] = field(default_factory=list)  # lines of plain text
    key: str = ""  # which part of the exercise is broken
    curve: list[float] = field(default_factory=list)
