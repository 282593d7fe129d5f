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
LABEL_AXIS = Axis("y", -1.4, 1.4, ticks=(-1, 1))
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
class LabellingScores:
    """Risks by degree over all the worlds, and the first world for the picture."""

    train: Array
    test: Array
    seen_x: Array
    seen_y: Array  # as observed, so perhaps flipped
    unseen_x: Array
    unseen_y: Array
    at_unseen: Array  # (degrees, unseen): the fits there
    curves: Array  # (degrees, BETWEEN)


def run(settings: Settings) -> Iterator[View]:
    degree = settings["degree"]
    scores = _score_worlds(
        n=settings["n"],
        noise=settings["noise"],
        labels=settings["labels"],
        is_twin=settings["twin"] == "on",
        worlds=settings["worlds"],
        seed=settings["seed"],
    )
    test = float(scores.test[degree])
    yield View(
        metrics={"train": float(scores.train[degree]), "test": test},
        picture=_picture(scores, degree),
        risks=risk_by_degree(scores.train, scores.test, degree, level(0.5, "guessing"), axis=RATE_AXIS),
        coach=_coach(settings, test),
        x=scores.seen_x,
        y=scores.seen_y,
        test_note="unseen" if settings["worlds"] == 1 else "unseen, mean",
    )


@cached(2)
def _score_worlds(n: int, noise: float, labels: str, is_twin: bool, worlds: int, seed: int) -> LabellingScores:
    order = stream(seed, Purpose.SEEN_INPUTS).permutation(INPUTS.size)  # the first n are seen
    x = INPUTS[order]
    truth = LABELS[labels](seed, worlds)[:, order]
    is_flipped = stream(seed, Purpose.SEEN_FLIPS).random(truth.shape)[:, :n] < noise
    seen = np.where(is_flipped, -truth[:, :n], truth[:, :n])
    unseen = -truth[:, n:] if is_twin else truth[:, n:].copy()  # as a view it is slow to compare with

    by_degree = influence(x[:n], TOP_DEGREE, np.concatenate([x, BETWEEN]))
    on_seen = by_degree[..., :n]
    on_unseen = by_degree[..., n : x.size]
    train = np.array([error_rate(seen @ matrix, seen) for matrix in on_seen])
    wrong = np.array([error_rate(seen @ matrix, unseen) for matrix in on_unseen])
    first_fits = seen[0] @ by_degree
    return LabellingScores(
        train=train,
        test=wrong * (1 - noise) + (1 - wrong) * noise,  # a fresh label may be flipped too
        seen_x=x[:n],
        seen_y=seen[0].copy(),  # as a view it would keep every world alive
        unseen_x=x[n:],
        unseen_y=unseen[0].copy(),
        at_unseen=first_fits[:, n : x.size],
        curves=first_fits[:, x.size :],
    )


def _picture(scores: LabellingScores, degree: int) -> Chart:
    """Draw the first world. Its test risk can be counted off the unseen labels."""
    is_missed = signs(scores.at_unseen[degree]) != scores.unseen_y
    series = (
        Series("data", "seen", scores.seen_x, scores.seen_y),
        Series("fresh", "unseen", scores.unseen_x, scores.unseen_y, shows="test"),
        Series("mark", "missed", scores.unseen_x[is_missed], scores.unseen_y[is_missed], shows="test"),
        Series("fit", "fit", BETWEEN, scores.curves[degree]),
    )
    return Chart("", X_AXIS, LABEL_AXIS, series)


def _coach(settings: Settings, test: float) -> str:
    if settings["noise"] == 0.5:
        return "Noise 0.5 makes every observed label a coin flip, in any world."
    if settings["labels"] == "coins":
        if settings["worlds"] == 1:
            return "The unseen labels are coin flips, so any lead over guessing is luck."
        return f"Over {settings['worlds']} coin-flip worlds the mean is {test:.3f}; over all of them it is 0.5."
    lead = abs(test - 0.5)
    if lead < 0.05:
        return "On these unseen inputs the fit is about as good as guessing."
    verdict = "better" if test < 0.5 else "worse"
    return f"On these unseen inputs the fit is {verdict} than guessing, by {figure(lead)}."


def experiment() -> Experiment:
    return Experiment(
        name="free-lunch",
        summary="No Free Lunch: guess unseen labels, world after world",
        knobs=KNOBS,
        metrics=METRICS,
        run=run,
        featured=("labels", "twin", "worlds"),
    )
