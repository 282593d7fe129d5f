"""Fits and training risks of degrees 0 to 15, beside loops over np.polyfit and scikit-learn."""

import warnings
from functools import partial
from timeit import Timer

import numpy as np
from sklearn.linear_model import LinearRegression

from tutor.ml.numerics.arnoldi import fit_all_degrees

DEGREES = range(16)


def engine(x, y):
    return fit_all_degrees(x, y, DEGREES[-1], np.empty(0)).training_risks()


def polyfit(x, y, degree):
    return np.polyval(np.polyfit(x, y, degree), x)


def scikit_learn(x, y, degree):
    powers = np.vander(x, degree + 1)
    return LinearRegression(fit_intercept=False).fit(powers, y).predict(powers)


def loop(fit, x, y):
    samples = zip(np.atleast_2d(x), np.atleast_2d(y), strict=True)
    return [[np.mean((fit(x, y, degree) - y) ** 2) for degree in DEGREES] for x, y in samples]


def best_ms(call):
    timer = Timer(call)
    count = max(1, int(0.05 / timer.timeit(1)))
    return min(timer.repeat(7, count)) / count * 1e3


def main():
    warnings.simplefilter("ignore", np.exceptions.RankWarning)
    luck = np.random.default_rng()
    print(f"{'samples x n':14}{'engine ms':>10}{'np.polyfit':>12}{'scikit-learn':>14}")
    for shape in ((30,), (1000,), (100_000,), (200, 30)):
        x = luck.uniform(-1, 1, shape)
        y = np.sin(np.pi * x) + 0.3 * luck.standard_normal(shape)
        np.testing.assert_allclose(np.atleast_2d(engine(x, y)), loop(polyfit, x, y), rtol=1e-3)
        ours = best_ms(partial(engine, x, y))
        numpy, scikit = (best_ms(partial(loop, fit, x, y)) / ours for fit in (polyfit, scikit_learn))
        print(f"{' x '.join(map(str, shape)):14}{ours:10.3f}{numpy:11.1f}x{scikit:13.0f}x")
