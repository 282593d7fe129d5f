"""The number game: which rule lies behind a few example numbers?"""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Dial, Settings, Switch
from tutor.core.plots import floor, risk_by_degree
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Axis, View
from tutor.experiments.occam.number_table import describe, leaderboard
from tutor.ml.streams import Purpose, stream
from tutor.ml.topics.number_game import (
    LARGEST,
    NUMBERS,
    RULES,
    Mask,
    chances,
    count_hypotheses,
    draw_examples,
    likeliest,
    log_loss,
    ranked,
)

MOST_EXCEPTIONS = 8
LEAST_STRAY = 0.01  # the risks always allow for strays, or one unforeseen number would make them infinite
FAMOUS_SEED = 253  # its first examples of the powers of 2 are 16, 8, 2, 64

SECRETS = {
    "powers": RULES["powers of 2"],
    "quirky": RULES["powers of 2"] & (NUMBERS != 32),
    "even": RULES["even"],
    "squares": RULES["squares"],
}
SECRET = Switch("secret", "the true set; quirky is the powers of 2 without 32", "powers", (*SECRETS, "mystery"))
PENALTY = Dial("penalty", "what each exception divides the prior by", 1, (1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000))
SHOW = Switch("show", "the table's columns", "likelihood", ("likelihood", "posterior"))

METRICS = {
    "train": Metric("the winner's mean log loss on the examples, allowing for strays with chance max(noise, 0.01)"),
    "test": Metric("its exact expected log loss on a fresh example"),
    "size": Metric("how many numbers are in the winner: the hypothesis with the highest posterior"),
    "exceptions": Metric("how many exceptions the winner makes to its rule"),
    "mistakes": Metric("the numbers on which the winner and the secret disagree"),
    "ratio": Metric("the likelihood of the powers of 2 over that of the even numbers; none if both are 0"),
    "choices": Metric("the ways to choose a rule and at most `degree` exceptions"),
}


def run(settings: Settings) -> Iterator[View]:
    n, noise, degree, penalty = (settings[name] for name in ("n", "noise", "degree", "penalty"))
    secret = _secret(settings["secret"], settings["seed"])
    examples = draw_examples(secret, noise, settings["seed"], n)
    counts = np.bincount(examples - 1, minlength=LARGEST)
    best = likeliest(counts, noise, MOST_EXCEPTIONS)
    order = ranked(best.log_likelihood, penalty)
    winners = [next(one for one in order if one[1] <= most) for most in range(MOST_EXCEPTIONS + 1)]
    members = np.array([best.members(*winner) for winner in winners])
    predicted, population = chances(members, max(noise, LEAST_STRAY)), chances(secret, noise)
    train, test = log_loss(counts / n, predicted), log_loss(population, predicted)
    powers, even = (float(best.log_likelihood[list(RULES).index(name), 0]) for name in ("powers of 2", "even"))
    rule, exceptions = winners[degree]
    metrics = {
        "train": float(train[degree]),
        "test": float(test[degree]),
        "size": int(members[degree].sum()),
        "exceptions": exceptions,
        "mistakes": int((members[degree] != secret).sum()),
        "ratio": math.exp(powers - even),
        "choices": float(count_hypotheses(degree)) if degree > 2 else count_hypotheses(degree),
    }
    entropy = floor(float(log_loss(population, population)), "floor")
    yield View(
        metrics,
        leaderboard(examples, best, [one for one in order if one[1] <= degree], penalty, settings["show"]),
        risk_by_degree(train, test, degree, entropy, axis=Axis("risk", 0, 8)),
        describe(rule, members[degree]),
        examples.astype(float),
    )


def _secret(name: str, seed: int) -> Mask:
    return (
        list(RULES.values())[stream(seed, Purpose.GAME_SECRET).integers(len(RULES))]
        if name == "mystery"
        else SECRETS[name]
    )


def experiment() -> Experiment:
    knobs = (
        replace(N.within(1, 100), meaning="the number of examples", default=4),
        replace(NOISE.within(0, 0.9), meaning="the chance that an example is a stray, any of 1 to 100", default=0.0),
        replace(DEGREE.within(0, MOST_EXCEPTIONS), meaning="the most exceptions that a rule may have", default=0),
        PENALTY,
        SECRET,
        SHOW,
        SEED.starting_at(FAMOUS_SEED),
    )
    summary = "Guess the rule behind a few numbers"
    return Experiment("number-game", summary, knobs, METRICS, run, ("penalty",), ("size",))
