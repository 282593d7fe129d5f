"""The number game: which rule lies behind a few example numbers?"""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Dial, Settings, Switch
from tutor.core.numbers import rough_if_long
from tutor.core.plots import floor, risk_by_degree
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Axis, Chart, Grid, View
from tutor.experiments.occam.number_chances import WITHOUT_32, chances_chart
from tutor.experiments.occam.number_table import ROWS, describe, leaderboard
from tutor.ml.sample import Flags
from tutor.ml.streams import Purpose, stream
from tutor.ml.topics.number_game import (
    LARGEST,
    RULE_NAMES,
    RULES,
    BestHypotheses,
    chances,
    count_hypotheses,
    draw_examples,
    likeliest,
    log_loss,
    log_priors,
    ranked,
)

MOST_EXCEPTIONS = 8
LEAST_STRAY = 0.01  # the risks always allow for strays, or one unforeseen number would make them infinite
FAMOUS_SEED = 253  # its first examples of the powers of 2 are 16, 8, 2, 64

SECRETS: dict[str, Flags] = {
    "powers": RULES["powers of 2"],
    "quirky": WITHOUT_32,
    "even": RULES["even"],
    "squares": RULES["squares"],
}
SECRET = Switch("secret", "the true set; quirky is the powers of 2 without 32", "powers", (*SECRETS, "mystery"))
PENALTY = Dial("penalty", "what each exception divides the prior by", 1, (1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000))
SHOW = Switch(
    "show",
    "the table's columns, or the chance that two rules give to each number",
    "likelihood",
    ("likelihood", "posterior", "chances"),
)
KNOBS = (
    replace(N.within(1, 100), meaning="the number of examples", default=4),
    replace(NOISE.within(0, 0.9), meaning="the chance that an example is a stray, any of 1 to 100", default=0.0),
    replace(DEGREE.within(0, MOST_EXCEPTIONS), meaning="the most exceptions that a rule may have", default=0),
    PENALTY,
    SECRET,
    SHOW,
    SEED.starting_at(FAMOUS_SEED),
)

METRICS = {
    # With no strays, train is about ln(size), and so is test if the winner makes no mistakes.
    "train": Metric(
        "the winner's mean log loss on the examples, allowing for strays with chance max(noise, 0.01)",
        reveals=("size",),
    ),
    "test": Metric("its exact expected log loss on a fresh example", reveals=("size", "mistakes")),
    "size": Metric("how many numbers are in the winner: the hypothesis with the highest posterior", reveals=("train",)),
    # Where the winner has the secret's rule, each exception is a mistake.
    "exceptions": Metric("how many exceptions the winner makes to its rule", reveals=("mistakes",)),
    "mistakes": Metric(
        "the numbers on which the winner and the secret disagree", reveals=("test", "size", "exceptions")
    ),
    "ratio": Metric("the likelihood of the powers of 2 over that of the even numbers; none if both are 0"),
    "choices": Metric("the ways to choose a rule and at most `degree` exceptions"),
}


def run(settings: Settings) -> Iterator[View]:
    n = settings["n"]
    noise = settings["noise"]
    degree = settings["degree"]
    secret = _secret(settings["secret"], settings["seed"])
    examples = draw_examples(secret, noise, settings["seed"], n)
    counts = np.bincount(examples - 1, minlength=LARGEST)
    best = likeliest(counts, noise, MOST_EXCEPTIONS)
    log_prior = log_priors(MOST_EXCEPTIONS, settings["penalty"])
    log_posterior = best.log_likelihood + log_prior

    order = ranked(log_posterior)
    winners = [next(one for one in order if one.exceptions <= most) for most in range(MOST_EXCEPTIONS + 1)]
    members = np.array([best.members(winner) for winner in winners])
    predicted = chances(members, max(noise, LEAST_STRAY))
    population = chances(secret, noise)
    train = log_loss(counts / n, predicted)
    test = log_loss(population, predicted)
    entropy = float(log_loss(population, population))

    leaders = [one for one in order if one.exceptions <= degree][:ROWS]
    picture: Chart | Grid
    if settings["show"] == "chances":
        picture = chances_chart(examples, noise, is_quirky=settings["secret"] == "quirky")
    else:
        picture = leaderboard(examples, best, leaders, log_prior, settings["show"])
    yield View(
        metrics={
            "train": float(train[degree]),
            "test": float(test[degree]),
            "size": int(members[degree].sum()),
            "exceptions": winners[degree].exceptions,
            "mistakes": int(np.count_nonzero(members[degree] != secret)),
            "ratio": _likelihood_ratio(best, "powers of 2", "even"),
            "choices": rough_if_long(count_hypotheses(degree)),
        },
        picture=picture,
        risks=risk_by_degree(train, test, degree, floor(entropy, "floor"), axis=Axis("risk", 0, 8)),
        coach=describe(winners[degree].rule, members[degree]),
        x=examples.astype(float),
    )


def _secret(name: str, seed: int) -> Flags:
    """Find the true set. A mystery is one of the rules, chosen by the seed."""
    if name != "mystery":
        return SECRETS[name]
    rule = int(stream(seed, Purpose.GAME_SECRET).integers(len(RULES)))
    return RULES[RULE_NAMES[rule]]


def _likelihood_ratio(best: BestHypotheses, one: str, other: str) -> float:
    """Divide one plain rule's likelihood by another's. It is NaN if both are 0."""
    plain = dict(zip(RULE_NAMES, best.log_likelihood[:, 0].tolist(), strict=True))
    return math.exp(plain[one] - plain[other])


def experiment() -> Experiment:
    return Experiment(
        name="number-game",
        summary="Guess the rule behind a few numbers",
        knobs=KNOBS,
        metrics=METRICS,
        run=run,
        featured=("penalty",),
        printed=("size",),
    )
