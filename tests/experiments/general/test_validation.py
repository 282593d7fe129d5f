from functools import partial

import numpy as np
import pytest
from numpy.polynomial import Polynomial

from tests.experiments.views import final

FOLDS = {
    "hold-out": [range(2, 23, 3)],
    "5-fold": [range(start, 23, 5) for start in range(5)],
    "10-fold": [range(start, 23, 10) for start in range(10)],
    "one-out": [[point] for point in range(23)],
}


view_at = partial(final, "validation")


@pytest.mark.parametrize("split", FOLDS)
def test_the_estimate_and_the_choice_are_those_of_real_refits(split):
    seen = view_at(n=23, split=split, degree=4)

    def squares(fold, degree):
        fit = Polynomial.fit(np.delete(seen.x, fold), np.delete(seen.y, fold), degree)
        return (fit(seen.x[fold]) - seen.y[fold]) ** 2

    risks = [np.concatenate([squares(list(fold), degree) for fold in FOLDS[split]]).mean() for degree in range(13)]
    drawn = np.flatnonzero(np.isin(seen.x, seen.picture.series[1].x))
    assert seen.metrics["validation"] == pytest.approx(risks[4])
    assert seen.metrics["this_fold"] == pytest.approx(squares(drawn, 4).mean())
    assert seen.metrics["chosen"] == np.argmin(risks)


def test_the_coach_counts_the_fits_and_says_when_there_is_no_estimate():
    assert "fits 20 points, and scores that fit on the other 10" in view_at(split="hold-out").coach
    assert "makes 30 fits" in view_at(split="one-out").coach
    assert np.isfinite(view_at(n=11, degree=7).metrics["validation"])
    assert np.isnan(view_at(n=11, degree=8).metrics["validation"])
    assert "needs 9 points, and a split leaves only 8" in view_at(n=11, degree=8).coach


@pytest.mark.parametrize("seed", range(1, 9))
def test_the_verdict_is_true(seed):
    seen = view_at(seed=seed, test_set="open")
    tests = [view_at(seed=seed, degree=degree).metrics["test"] for degree in range(13)]
    regret = tests[seen.metrics["chosen"]] / min(tests)
    assert ("also has the lowest" in seen.coach_line()) == (regret == 1)
    assert ("within 10%" in seen.coach_line()) == (1 < regret <= 1.1)
