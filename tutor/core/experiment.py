"""What an experiment is: knobs, metrics, and a function from settings to views."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from tutor.core.knobs import Knob, Settings, Switch
from tutor.core.view import View

# While it is sealed the test risk is hidden. `u` opens it, and `r` seals it again.
TEST_SET = Switch("test_set", "whether the test risk may be seen", "sealed", ("sealed", "open"))


@dataclass(frozen=True)
class Metric:
    """A number that an experiment reports."""

    meaning: str
    # The metrics and series that a learner could work out from this one. Hiding any of them hides this too.
    reveals: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Experiment:
    """`run` is pure. It yields one View or, for a long simulation, rough ones and then the final one."""

    name: str
    summary: str  # one short line, for the lab's menu and the manual
    knobs: tuple[Knob, ...]  # n, noise and degree first; seed among the rest
    metrics: Mapping[str, Metric]
    run: Callable[[Settings], Iterator[View]]
    featured: tuple[str, ...] = ()  # further knobs on screen, unless a step names its own
    printed: tuple[str, ...] = ()  # metrics printed beside the risks, unless a step names its own
    recipe: Callable[[Settings], str] | None = None  # plain numpy that gives the same risks

    @property
    def size(self) -> str:
        """The name of the knob that `d` and `D` turn: the degree, or else the model's size."""
        return self.knobs[2].name

    def defaults(self) -> Settings:
        return {knob.name: knob.default for knob in self.knobs}

    def final(self, settings: Settings) -> View:
        return deque(self.run(settings), maxlen=1)[0]
