import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor

from tests.ml.models.cases import places_in, table, whole_path, world_named
from tutor.ml.evaluation.bias_variance import EvenDesign, simulated_parts
from tutor.ml.models.boosting import Boosting
from tutor.ml.sample import Sample
from tutor.ml.worlds.targets import TARGETS


@pytest.mark.parametrize(
    ("sample", "rate"),
    [
        (world_named("sine").sample(2), 0.1),
        (world_named("sine").sample(30), 0.5),
        (world_named("runge").sample(500), 1.0),
        (world_named("stripes").sample(300), 0.3),
        (world_named("circle").sample(300), 0.5),
        (table(300, 1, levels=9), 0.1),
        (table(300, 5), 0.2),
        (table(300, 4, levels=3), 0.1),
    ],
    ids=["two points", "sine", "runge", "stripes", "circle", "repeats", "table", "tied values"],
)
def test_it_agrees_with_scikit_learn(sample, rate):
    places = places_in(sample)
    rival = GradientBoostingRegressor(n_estimators=50, learning_rate=rate, max_depth=1).fit(sample.x, sample.y)
    stages = np.array(list(rival.staged_predict(places)))
    path = Boosting({"rate": rate}).path(sample, (1, 2, 7, 50))
    np.testing.assert_allclose(path.predict(places), stages[[0, 1, 6, 49]], atol=1e-10)
    np.testing.assert_allclose(path.predict_one(2, places), stages[6], atol=1e-10)


def test_of_equal_gains_the_first_input_wins_and_then_the_lowest_threshold():
    x = np.array([[0.0, 3], [1, 2], [2, 1], [3, 0]])
    fit = Boosting({"rate": 1.0}).fit(Sample(x, np.array([0.0, 3, 3, 0])), 1)
    np.testing.assert_allclose(fit(np.array([[0.4, 0], [0.6, 0], [3, 3]])), [0, 2, 2], atol=1e-12)


@pytest.mark.parametrize("rate", [0.1, 0.5, 1.0])
def test_a_round_gains_its_share_of_what_the_whole_stump_would(rate):
    sample = world_named("sine").sample(40)
    whole, share = (Boosting({"rate": own}).path(sample, (1,)).training_risks()[0] for own in (1.0, rate))
    assert sample.y.var() - share == pytest.approx(rate * (2 - rate) * (sample.y.var() - whole))


def test_it_stops_when_nothing_is_left_and_says_so():
    x = np.linspace(-1, 1, 50)[:, None]
    path = whole_path(Boosting({"rate": 1.0}), Sample(x, np.where(x[:, 0] > 0.3, 0.1, 0.7), is_on_line=True))
    assert path.training_risks().max() < 1e-25
    assert path.remark(0) == ""
    assert "stops after 1 round:" in path.remark(1)


def test_stumps_learn_the_circle_but_not_xor():
    circle, xor = world_named("circle", 0), world_named("xor", 0)
    assert circle.above_floor(whole_path(Boosting(), circle.sample(1000))).values[-1] < 0.1
    assert xor.above_floor(whole_path(Boosting(), xor.sample(1000))).values.min() > 0.4


def test_more_rounds_trade_bias_for_variance():
    sizes = (1, 4, 15, 50)
    *_, parts = simulated_parts(Boosting(), EvenDesign(TARGETS["sine"], 30, 0.5, seed=1), sizes, shown=1)
    assert (np.diff(parts.bias2) < 0).all()
    assert (np.diff(parts.variance) > 0).all()
    assert (parts.bias2 + parts.variance).argmin() == sizes.index(15)
