"""Trying an experiment at the corners of its knobs and between them, against a plain calculation."""

import random
import re
from decimal import Decimal

import numpy as np
import pytest
from numpy.polynomial.legendre import Legendre, leggauss, legvander

from tutor.experiments import experiment_named
from tutor.ml.worlds.targets import target_named

COUNT = 60

_nodes, _weights = leggauss(80)
POPULATION = np.concatenate([_nodes - 1, _nodes + 1]) / 2  # a rule on each side of 0, where a target may jump
WEIGHTS = np.concatenate([_weights, _weights]) / 4


def sweep(name, count=COUNT, **narrowed):
    """Yield settings with their final View: both extremes, then a seeded mixture. A keyword replaces a knob's stops."""
    experiment = experiment_named(name)
    stops = {knob.name: narrowed.get(knob.name, knob.stops) for knob in experiment.knobs}
    stops["n"] = [n for n in stops["n"] if n <= 2000]
    luck = random.Random(name)
    tried = [{knob: values[end] for knob, values in stops.items()} for end in (0, -1)]
    for _ in range(count):
        tried.append({knob: _end_or_any(values, luck) for knob, values in stops.items()})
        tried[-1]["seed"] = luck.choice(stops["seed"])
    for settings in tried:
        yield settings, experiment.final(settings)


def _end_or_any(values, luck):
    return luck.choice([values[0], values[-1], *luck.choices(values, k=3)])


def truth_of(settings):
    return target_named(settings.get("target", "sine"), settings["seed"])


def least_squares(x, y, degree):
    """Fit by a dense solver. Where many fits tie, it gives the shortest in Legendre polynomials."""
    return Legendre(np.linalg.lstsq(legvander(x, degree), y, rcond=1e-15)[0])


def train_risk(predictor, x, y):
    return float(np.mean((predictor(x) - y) ** 2))


def squared_distance(one, other):
    return float((one(POPULATION) - other(POPULATION)) ** 2 @ WEIGHTS)


def best_polynomial(truth, degree):
    return Legendre.fit(POPULATION, truth(POPULATION), degree, domain=[-1, 1], w=np.sqrt(WEIGHTS))


def about(expected):
    """Allow for the digits that a dense solver loses on a clustered sample."""
    return pytest.approx(expected, rel=1e-3, abs=1e-12, nan_ok=True)


def numbers_in(sentence):
    """List the numbers of a sentence as they are printed."""
    return [Decimal(text) for text in re.findall(r"(?<![\w.])-?\d+(?:\.\d+)?(?:e-?\d+)?", sentence)]


def rounds_to(value, printed):
    """Say whether a printed number is the value, to its last digit."""
    half_a_digit = 0.5 * 10.0 ** printed.as_tuple().exponent
    return abs(value - float(printed)) <= half_a_digit + 1e-3 * abs(value) + 1e-12
