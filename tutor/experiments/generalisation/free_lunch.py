"""No Free Lunch: guess the labels of the inputs that were not seen, in one world or in thousands."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Dial, Settings, Switch, evenly
from tutor.core.numbers import figure
from tutor.core.plots import level, risk_by_degree
from tutor.core.standard_knobs import DEGREE, SEED, N
from tutor.core.view import Array, Axis, Chart, Series, View
from tutor.ml.streams import Purpose, stream
from tutor.ml.topics.labellings import INPUTS, coin_labels, error_rate, influence, signs, smooth_labels
from tutor.ml.worlds.line import X_AXIS

TOP_DEGREE = 10
BETWEEN = np.linspace(-1, 1, 94)  # where the curve is drawn
RATE_AXIS = Axis("risk", 0, 7 / 6, ticks=(0, 0.5, 1))  # on 8 rows, this puts 0.5 in the middle of one
LABELS = {"coins": coin_labels, "smooth": smooth_labels}
KNOBS = (
    replace(N.within(1, INPUTS.size - 1).starting_at(16), meaning="how many of the 32 inputs are seen"),
    evenly("noise", "the chance that a label is flipped when it is observed", 0, 0, 0.5, 0.05),
    replace(DEGREE.within(0, TOP_DEGREE), meaning="the degree of the polynomial whose sign is the guess"),
    Switch("labels", "how a world is labelled: by coin flips, or in two or three runs", "coins", tuple(LABELS)),
    Switch("twin", "whether every unseen label is reversed", "off", ("off", "on")),
    Dial("worlds", "how many labellings are averaged; the picture shows the first", 1, (1, 3, 10, 30, 100, 300, 2000)),
    SEED,
)
METRICS = {
    "train": Metric("the share of seen labels that the fit gets wrong, averaged over the worlds"),
    "test": Metric("the chance of a wrong guess at an input that was not seen, averaged over the worlds"),
}


@dataclass(frozen=True, eq=False)
class Trial:
    """Risks by degree over all the worlds, and the first world for the picture."""

    train: Array
    test: Array
    x: Array  # the inputs, seen ones first
    y: Array  # their labels: as observed if seen, and otherwise true
    fits: Array  # (degrees, 32 + BETWEEN)


@cached(2)
def _trial(n: int, noise: float, labels: str, twin: str, worlds: int, seed: int) -> Trial:
    order = stream(seed, Purpose.SEEN_INPUTS).permutation(INPUTS.size)
    x, truth = INPUTS[order], LABELS[labels](seed, worlds)[:, order]
    is_flipped = stream(seed, Purpose.SEEN_FLIPS).random(truth.shape)[:, :n] < noise
    seen = np.where(is_flipped, -truth[:, :n], truth[:, :n])
    unseen = -truth[:, n:] if twin == "on" else truth[:, n:].copy()
    by_degree = influence(x[:n], TOP_DEGREE, np.concatenate([x, BETWEEN]))
    train = np.array([error_rate(seen @ one[:, :n], seen) for one in by_degree])
    wrong = np.array([error_rate(seen @ one[:, n : x.size], unseen) for one in by_degree])
    test = wrong * (1 - noise) + (1 - wrong) * noise
    return Trial(train, test, x, np.concatenate([seen[0], unseen[0]]), seen[0] @ by_degree)


def _picture(trial: Trial, n: int, degree: int) -> Chart:
    x, y = trial.x[n:], trial.y[n:]
    is_missed = signs(trial.fits[degree, n : INPUTS.size]) != y
    series = (
        Series("data", "seen", trial.x[:n], trial.y[:n]),
        Series("fresh", "unseen", x, y),
        Series("mark", "missed", x[is_missed], y[is_missed]),
        Series("fit", "fit", BETWEEN, trial.fits[degree, INPUTS.size :]),
    )
    return Chart("", X_AXIS, Axis("y", -1.4, 1.4, ticks=(-1, 1)), series)


def _coach(settings: Settings, test: float) -> str:
    if settings["noise"] == 0.5:
        return "Noise 0.5 makes every observed label a coin flip, in any world."
    if settings["labels"] == "coins":
        if settings["worlds"] == 1:
            return "The unseen labels are coin flips, so any lead over guessing is luck."
        return f"Over {settings['worlds']} coin-flip worlds the mean is {test:.3f}; over all of them it is 0.5."
    if abs(test - 0.5) < 0.05:
        return "On these unseen inputs the fit is about as good as guessing."
    verdict = "better" if test < 0.5 else "worse"
    return f"On these unseen inputs the fit is {verdict} than guessing, by {figure(abs(test - 0.5))}."


def run(settings: Settings) -> Iterator[View]:
    n, degree = settings["n"], settings["degree"]
    trial = _trial(*(settings[name] for name in ("n", "noise", "labels", "twin", "worlds", "seed")))
    guessing = level(0.5, "guessing")
    yield View(
        {"train": float(trial.train[degree]), "test": float(trial.test[degree])},
        _picture(trial, n, degree),
        risk_by_degree(trial.train, trial.test, degree, guessing, axis=RATE_AXIS),
        _coach(settings, float(trial.test[degree])),
        trial.x[:n],
        trial.y[:n],
        test_note="unseen" if settings["worlds"] == 1 else "unseen, mean",
    )


def experiment() -> Experiment:
    summary = "No Free Lunch: guess unseen labels, world after world"
    return Experiment("free-lunch", summary, KNOBS, METRICS, run, featured=("labels", "twin", "worlds"))
