"""Each sentence of the coach, held against the risks that the degree knob really gives."""

from itertools import product

import pytest

from tutor.core.numbers import figure
from tutor.experiments import experiment_named


@pytest.mark.parametrize("name", ["density", "classify"])
def test_the_coach_tells_the_truth(name):
    experiment, heard = experiment_named(name), set()
    for n, noise in product([1, 15, 200], [0, 0.2, 0.4]):
        views = [experiment.final({**experiment.defaults(), "n": n, "noise": noise, "degree": d}) for d in range(31)]
        train, test = ([view.metrics[risk] for view in views] for risk in ("train", "test"))
        best = test.index(min(test))
        for degree, view in enumerate(views):
            verdict = view.coach.split()[0]
            heard.add(verdict)
            assert (verdict == "About") == (test[degree] <= test[best] + 0.02)
            if verdict != "About":
                assert view.coach.endswith(f"degree {best} would have a lower test risk, {figure(test[best])}.")
            if verdict == "Overfitting:":
                assert best < degree
                assert train[best] > train[degree]
    assert heard == {"About", "Overfitting:", "On"}
