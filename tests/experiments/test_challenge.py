from functools import partial
from itertools import product

import pytest

from tests.experiments.views import final
from tutor.experiments.regularisation.penalised import PENALTY

view_at = partial(final, "challenge", test_set="open")


def ridge(seed, degree, penalty):
    settings = {"n": 30, "target": "mystery", "seed": seed, "degree": degree, "penalty": penalty}
    return final("ridge", **settings).metrics


@pytest.mark.parametrize("seed", [1, 2, 102])
def test_the_rival_takes_the_lowest_validation_risk_and_copying_it_draws(seed):
    degree, penalty = min(product(range(13), PENALTY.stops), key=lambda pair: ridge(seed, *pair)["validation"])
    copied = view_at(seed=seed, degree=degree, penalty=penalty)
    assert (copied.metrics["cv_degree"], copied.metrics["cv_penalty"]) == (degree, penalty)
    assert copied.coach.startswith("A draw, score 100.")
    for own in [(0, 1e-8), (6, 1e-4), (5, 3.3e-5)]:
        seen = view_at(seed=seed, degree=own[0], penalty=own[1])
        score = round(100 * ridge(seed, degree, penalty)["excess"] / ridge(seed, *own)["excess"])
        assert seen.metrics["score"] == score
        assert seen.coach.startswith("A win") == (score > 100)
        assert seen.coach.startswith("A loss") == (score < 100)
