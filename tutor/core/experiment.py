"""What an experiment is: knobs, metrics, and a function from settings to views."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache

from tutor.core.knobs import Knob, Settings, Switch
from tutor.core.view import View

# While it is sealed the test risk is hidden. Unsealing opens it, and a new sample seals it again.
TEST_SET = Switch("test_set", "whether the test risk may be seen", "sealed", ("sealed", "open"))
# An experiment with this metric is a game, in which each sample is a round.
SCORE = "score"
DRAW = 100

MAIN_KNOBS = 3  # n, the noise and the size, with which every experiment's knobs begin


def is_sealed(settings: Settings) -> bool:
    """Say whether the test risk is sealed at these settings."""
    return settings.get(TEST_SET.name) == "sealed"


@dataclass(frozen=True)
class Metric:
    """A number that an experiment reports."""

    meaning: str
    # The metrics and series that a learner could work out from this one. Hiding any of them hides this too.
    reveals: tuple[str, ...] = ()
    label: str = ""  # its mathematical name, such as bias², if it is not shown by the name that is typed
    # Pairs (revealed, needed): it gives the first away only while the second is on screen too.
    reveals_with: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, eq=False)
class Experiment:
    """`run` is pure. It yields one View or, for a long simulation, rough ones and then the final one.

    Where the settings make no sense together, it raises TutorError to say why.
    """

    name: str
    summary: str  # one short line, for the lab's menu and the manual
    knobs: tuple[Knob, ...]  # n, noise and a size first; seed among the rest
    metrics: Mapping[str, Metric]
    run: Callable[[Settings], Iterator[View]]
    featured: tuple[str, ...] = ()  # further knobs on screen, unless a step names its own
    printed: tuple[str, ...] = ()  # metrics printed beside the risks, unless a step names its own
    recipe: Callable[[Settings], str] | None = None  # plain numpy that gives the same risks
    always_shown: tuple[str, ...] = ()  # further knobs on screen, whatever a step names
    # Knobs such as `model` decide what the others are. `rebuild` gives the experiment for their values.
    selectors: tuple[str, ...] = ()
    rebuild: Callable[[Settings], "Experiment"] | None = None
    # A quicker `run`, for charts along other knobs. Only the two risks, and the risk chart at its cursor, are read.
    run_for_risks: Callable[[Settings], Iterator[View]] | None = None

    @property
    def size(self) -> str:
        """The name of the knob that sits beside n and the noise: the degree, or else the model's size."""
        return self.knobs[2].name

    def defaults(self) -> Settings:
        return {knob.name: knob.default for knob in self.knobs}

    def variant(self, settings: Settings) -> "Experiment":
        """Give the experiment for the selectors' values in the settings. Equal values give the same object."""
        return self.rebuild(settings) if self.rebuild else self

    def altered(
        self, name: str, summary: str = "", each_view: Callable[[View], View] = lambda view: view
    ) -> "Experiment":
        """Give the same experiment and all its variants another name, and perhaps a change to each View."""

        @cache
        def alter(variant: Experiment) -> Experiment:
            return replace(
                variant,
                name=name,
                summary=summary or variant.summary,
                run=lambda settings: map(each_view, variant.run(settings)),
                rebuild=lambda settings: alter(self.variant(settings)),
            )

        return alter(self)

    def final(self, settings: Settings) -> View:
        """Run to the end, and give the last View."""
        return deque(self.run(settings), maxlen=1)[0]
