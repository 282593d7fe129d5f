"""The polynomial panel as a few lines of plain numpy, to be copied and run."""

import math
from typing import Any

from tutor.core.knobs import Settings
from tutor.core.numbers import ZERO
from tutor.experiments.regression import regression

AGREEMENT = 1e-6  # a listing whose risks are further than this from the panel's says so
AMPLE = 2000  # so many points keep every degree well conditioned

_TRUTHS = {
    "sine": "np.sin(np.pi * x)",
    "line": "0.8 * x + 0.2",
    "cubic": "4 * x**3 - 3 * x",
    "step": "np.where(x < 0, -1.0, 1.0)",
    "abs": "np.abs(x)",
    "runge": "1 / (1 + 25 * x**2)",
    "mystery": "0.8 * np.sin(a * x + c) + 0.6 * np.sin(b * x + d)",
}
_MYSTERY = "a, b, c, d = rng(4).uniform([1, 3, 0, 0], [3, 7, 2 * np.pi, 2 * np.pi])\n"
_PLAIN = "Legendre columns span the same curves as 1, x, x**2, ... with less rounding."
_SHORTEST = "Many fits pass through every point: lstsq takes the one of least norm."
_LISTING = """\
import numpy as np
from numpy.polynomial.legendre import leggauss, legvander
n, noise, degree, seed = {n}, {noise}, {degree}, {seed}
rng = lambda purpose: np.random.default_rng([seed, purpose])
{constants}truth = lambda x: {truth}
x = rng(0).uniform(-1, 1, n)
y = truth(x) + noise * rng(1).standard_normal(n)
# {remark}
theta = np.linalg.lstsq(legvander(x, degree), y)[0]
fit = lambda x: legvander(x, degree) @ theta
train = np.mean((fit(x) - y) ** 2)
t, w = leggauss(48)  # a rule for integrals, used on each half of [-1, 1]
t, w = np.r_[t - 1, t + 1] / 2, np.r_[w, w] / 4
test = w @ (fit(t) - truth(t)) ** 2 + noise**2
"""
_PRINT = 'print("train", train, "test", test)  # the panel shows 0 for less than 1e-20\n'
_CAUTION = 'print("Caution: here lstsq loses digits, so these differ from the panel\'s.")\n'


def recipe(settings: Settings) -> str:
    """Lines that draw the same sample, fit it, and print both risks."""
    target = settings["target"]
    listing = _LISTING.format(
        **settings,
        constants=_MYSTERY * (target == "mystery"),
        truth=_TRUTHS[target],
        remark=_PLAIN if settings["degree"] < settings["n"] else _SHORTEST,
    )
    return listing + _PRINT + _CAUTION * (settings["n"] < AMPLE and not _agrees(listing, settings))


def _agrees(listing: str, settings: Settings) -> bool:
    """Running it is the one sure way to know. It holds nothing but the text above and the knobs' numbers."""
    names: dict[str, Any] = {}
    exec(listing, names)
    metrics = regression(settings).metrics(settings["degree"])
    return all(math.isclose(names[risk], metrics[risk], rel_tol=AGREEMENT, abs_tol=ZERO) for risk in ("train", "test"))
