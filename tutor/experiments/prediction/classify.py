"""Two classes on a line: the rule with the fewest mistakes, against the best guess there is."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings
from tutor.core.plots import floor, risk_by_degree
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Array, Axis, Chart, Series, View
from tutor.experiments import ranking
from tutor.experiments.regression import TOP_DEGREE
from tutor.ml.models.cuts import CLEAN, Rule, bayes_risk, disagreement, draw_labelled, error_rate, fewest_mistakes
from tutor.ml.worlds.line import X_AXIS

KNOBS = (
    N.within(1, 10_000),
    replace(NOISE.within(0, 1).starting_at(0.2), meaning="the chance that a label is flipped"),
    replace(DEGREE, meaning="the most cuts that the rule may make; its guess switches at each"),
    SEED,
)
METRICS = {
    "train": Metric("the training risk: the share of the sample that the rule gets wrong"),
    "test": Metric("the test risk: the exact chance that it gets a fresh point wrong"),
    "bayes": Metric("the Bayes risk: the lowest test risk that any rule can have"),
    "excess": Metric("test − bayes", reveals=("test",)),
    "astray": Metric("the share of x on which the rule differs from the unflipped label"),
    "cuts": Metric("the number of cuts that the rule makes"),
    **ranking.METRICS,
}
LABEL_AXIS = Axis("y", -0.05, 1.05, ticks=(0, 0.5, 1))
RISK_AXIS = Axis("risk", 0, 0.6)


@dataclass(frozen=True, eq=False)
class Classified:
    """One sample, and by degree its best rule."""

    x: Array
    y: Array
    rules: list[Rule]
    train: Array
    astray: Array


def run(settings: Settings) -> Iterator[View]:
    noise, degree = settings["noise"], settings["degree"]
    fitted = _classified(settings["n"], noise, settings["seed"])
    rule, test, bayes = fitted.rules[degree], error_rate(fitted.astray, noise), bayes_risk(noise)
    metrics = {
        "train": float(fitted.train[degree]),
        "test": float(test[degree]),
        "bayes": bayes,
        "excess": float(test[degree] - bayes),
        "astray": float(fitted.astray[degree]),
        "cuts": rule.cuts.size,
        **ranking.best_of(test),
    }
    yield View(
        metrics,
        _picture(fitted, rule, noise),
        risk_by_degree(fitted.train, test, degree, floor(bayes, "Bayes"), axis=RISK_AXIS),
        "The labels are coin tosses: every rule has a test risk of 0.5."
        if noise == 0.5
        else ranking.rank(test, degree),
        fitted.x,
        fitted.y,
    )


def _picture(fitted: Classified, rule: Rule, noise: float) -> Chart:
    (ends, guesses), (clean_ends, clean) = _stretches(rule), _stretches(CLEAN)
    chance = np.abs(clean - noise)  # 1 − noise where the clean label is 1, and elsewhere noise
    cuts = np.repeat(rule.cuts, 2)
    series = (
        Series("data", "data", fitted.x, fitted.y),
        Series("band", "fit says 1", ends, np.zeros(ends.size), guesses),
        # Cuts are drawn too, since a stretch may be too narrow to shade.
        Series("fit", "", _in_pairs(cuts), _in_pairs(np.arange(cuts.size, dtype=float) % 2)),
        Series("truth", "p(1|x)", _in_pairs(clean_ends), _in_pairs(chance)),
    )
    return Chart("", X_AXIS, LABEL_AXIS, series)


def _stretches(rule: Rule) -> tuple[Array, Array]:
    """Both ends of each stretch between cuts, and the rule's guess at each."""
    edges = np.concatenate([[-1.0], rule.cuts, [1.0]])
    return np.repeat(edges, 2)[1:-1], np.repeat(rule(edges[1:]), 2)


def _in_pairs(values: Array) -> Array:
    """A break after every second value, so that each pair is drawn as a segment of its own."""
    return np.insert(values, np.arange(2, values.size, 2), np.nan)


@cached()
def _classified(n: int, noise: float, seed: int) -> Classified:
    x, y = draw_labelled(seed, n, noise)
    rules, mistakes = fewest_mistakes(x, y, TOP_DEGREE)
    astray = {rule: disagreement(rule, CLEAN) for rule in set(rules)}  # neighbouring degrees often share a rule
    return Classified(x, y, rules, np.array(mistakes) / n, np.array([astray[rule] for rule in rules]))


def experiment() -> Experiment:
    return Experiment("classify", "Classify with the fewest mistakes", KNOBS, METRICS, run, printed=("bayes",))
