"""One network, step by step: its hidden units as they train, or frozen where they start."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.gradual import paced
from tutor.core.knobs import Dial, Settings, Switch
from tutor.core.plots import floor, risk_along
from tutor.core.standard_knobs import NOISE, SEED, N
from tutor.core.text import counted
from tutor.core.view import Axis, Chart, Series, View
from tutor.experiments.networks.curves import ANY_CURVE, curve_world
from tutor.ml.models.network import ACTIVATION, START, STEPS, WIDTH, Network, NetworkPath, PartlyTrained
from tutor.ml.numerics.backpropagation import with_ones
from tutor.ml.numerics.rounding import rounded_to_zero
from tutor.ml.numerics.steps import Steps
from tutor.ml.worlds.curve import CurveWorld
from tutor.ml.worlds.line import GRID, overlaid

STOPS = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, STEPS)
STEPS_TAKEN = Dial("steps", f"how many of the training's {STEPS} steps have been taken", STEPS, STOPS)
UNITS = Switch("units", "whether each unit's w and b are trained, or only v and c", "learnt", ("learnt", "frozen"))
SHOW = Switch("show", "the picture: the fit, or what each unit adds to it", "fit", ("fit", "units"))
STEPS_AXIS = Axis("steps", 1, STEPS, log=True)
KEPT_TRAININGS = 32

METRICS = {
    "train": Metric("the training risk after these steps"),
    "test": Metric("the test risk after these steps"),
    "dead": Metric("how many units are 0 at every training point"),
}


@dataclass(frozen=True, eq=False)
class Stage:
    """The network after some steps, and its risks."""

    fit: PartlyTrained
    train: float
    test: float


class Training:
    """A network's training, which keeps a stage after each of some counts of steps."""

    def __init__(self, world: CurveWorld, path: NetworkPath, counts: frozenset[int]) -> None:
        self.stages: dict[int, Stage] = {}
        self.work = Steps(self._train(world, path, counts))

    def _train(self, world: CurveWorld, path: NetworkPath, counts: frozenset[int]) -> Iterator[float]:
        for count, done in enumerate(path.work(), start=1):
            if count in counts:
                fit = path.so_far()
                train = rounded_to_zero(fit.training_risks())
                test = world.above_floor(fit).values + world.floor
                self.stages[count] = Stage(fit, float(train[0]), float(test[0]))
            yield done


def run(settings: Settings) -> Iterator[View]:
    world = curve_world(settings)
    training = _training(
        world,
        n=settings["n"],
        width=settings["width"],
        activation=settings["activation"],
        start=settings["start"],
        is_frozen=settings["units"] == "frozen",
        counts=frozenset((*STOPS, settings["steps"])),
    )
    for done in paced(training.work):
        yield replace(_view(world, training, settings), done=done)
    yield _view(world, training, settings)


@cached(KEPT_TRAININGS)
def _training(
    world: CurveWorld, *, n: int, width: int, activation: str, start: int, is_frozen: bool, counts: frozenset[int]
) -> Training:
    return Training(world, NetworkPath(world.sample(n), (width,), activation, start, is_frozen), counts)


def _view(world: CurveWorld, training: Training, settings: Settings) -> View:
    """Show the wanted stage or, until the training gets there, its latest."""
    stage = training.stages[min(settings["steps"], max(training.stages))]
    counts = np.array(list(training.stages), dtype=float)
    train = np.array([each.train for each in training.stages.values()])
    test = np.array([each.test for each in training.stages.values()])
    sample = stage.fit.sample
    dead = int(np.count_nonzero(~stage.fit.networks.features(with_ones(sample.x)).any(axis=1)))
    return View(
        {"train": stage.train, "test": stage.test, "dead": dead},
        _picture(world, stage.fit, settings["show"]),
        risk_along(STEPS_AXIS, counts, train, test, settings["steps"], floor(world.floor), axis=world.risk_axis),
        _coach(dead, is_frozen=settings["units"] == "frozen"),
        x=sample.x[:, 0],
        y=sample.y,
    )


def _picture(world: CurveWorld, fit: PartlyTrained, show: str) -> Chart:
    """Draw the fit with a mark where each unit bends, and either the sample or the units' terms."""
    chart = world.picture(fit, 0)
    data, curve, truth = chart.series
    bends = fit.kinks()
    marks = Series("mark", "bends", bends, fit.predict_one(0, bends[:, None]), shows="fit")
    if show == "fit":
        return replace(chart, series=(data, curve, truth, marks))
    terms = fit.scale * fit.networks.output.T * fit.networks.features(with_ones(GRID[:, None]))
    return replace(chart, series=(replace(overlaid("units", terms, GRID), shows="fit"), curve, truth, marks))


def _coach(dead: int, is_frozen: bool) -> str:
    if is_frozen:
        return "Frozen: the bends stay where chance put them, and only v and c are fitted."
    if dead:
        return f"{counted(dead, 'dead unit')}: one that is 0 at every point gets no gradient."
    return "Learnt: descent fits w and b as well as v and c, so the bends can move."


def experiment() -> Experiment:
    n = N.within(1, Network.most_points)
    return Experiment(
        name="hidden-units",
        summary="Watch a network's hidden units as they train, or freeze them",
        knobs=(n, NOISE, WIDTH.starting_at(4), STEPS_TAKEN, UNITS, ACTIVATION, START, SHOW, ANY_CURVE, SEED),
        metrics=METRICS,
        run=run,
        featured=("steps", "units", "start"),
    )
