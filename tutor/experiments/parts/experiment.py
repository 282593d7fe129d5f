"""What an experiment is, and the knobs that most have."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from tutor.knobs import Dial, Knob, Settings, Switch, evenly
from tutor.ml.world import TARGETS
from tutor.view import View

_QUARTERS = (100, 125, 160, 200, 250, 320, 400, 500, 640, 800)
_SIZES = (*range(1, 31), 40, 50, 64, 80, *(size * scale for scale in (1, 10, 100) for size in _QUARTERS), 100_000)

N = Dial("n", "the number of training points", 30, _SIZES)
NOISE = evenly("noise", "the standard deviation of the errors in y", 0.3, 0, 2, 0.05)
DEGREE = Dial("degree", "the degree of the fitted polynomial", 3, range(31))
SEED = Dial("seed", "which random sample is drawn", 1, range(1_000_000))
TARGET = Switch("target", "the true function; a mystery changes with the seed", "sine", (*TARGETS, "mystery"))
WHERE = evenly("x", "the input to make a prediction for", 0.5, -1, 1, 0.05)
# While it is sealed the test risk is hidden. `u` opens it, and `r` seals it again.
TEST_SET = Switch("test_set", "whether the test risk may be seen", "sealed", ("sealed", "open"))


@dataclass(frozen=True, eq=False)
class Experiment:
    """`run` is pure. It yields one View or, for a long simulation, rough ones and then the final one."""

    name: str
    summary: str  # one short line, for the lab's menu and the manual
    knobs: tuple[Knob, ...]  # n, noise and degree first; seed among the rest
    metrics: Mapping[str, str]  # the meaning of each
    run: Callable[[Settings], Iterator[View]]
    featured: tuple[str, ...] = ()  # further knobs on screen, unless a step names its own
    printed: tuple[str, ...] = ()  # metrics printed beside the risks, unless a step names its own
    recipe: Callable[[Settings], str] | None = None  # plain numpy that gives the same risks

    def defaults(self) -> Settings:
        return {knob.name: knob.default for knob in self.knobs}

    def final(self, settings: Settings) -> View:
        return deque(self.run(settings), maxlen=1)[0]


def one_two_five(first: int, last: int) -> tuple[float, ...]:
    """Stops at 1, 2 and 5 times each power of ten, from 10^first to 10^last."""
    return (*(float(f"{lead}e{power}") for power in range(first, last) for lead in (1, 2, 5)), float(f"1e{last}"))
