"""Training and test risks at every size of each model but the polynomial, beside scikit-learn."""

import warnings
from functools import partial
from itertools import accumulate
from statistics import median
from time import process_time

import numpy as np
from numpy.polynomial.legendre import legvander
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.linear_model import Lasso, LogisticRegression, lars_path, lasso_path
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from tests.ml.models.rival_network import by_scikit_learn
from tutor.ml.loss import SQUARED, TIE
from tutor.ml.models import model_named
from tutor.ml.models.boosting import RATE
from tutor.ml.models.logistic import PENALTY
from tutor.ml.worlds.curve import CurveWorld
from tutor.ml.worlds.plane import PlaneWorld
from tutor.ml.worlds.shapes import SHAPES
from tutor.ml.worlds.stripes import CLEAN, StripesWorld
from tutor.ml.worlds.targets import TARGETS

# In the plane the rivals get the tutor's lattice. On the line, this, though it is too coarse for 4 digits.
GRID = (np.arange(2000)[:, None] + 0.5) / 1000 - 1
SECONDS = 1.0  # of seeds for each row, though there are at least FEWEST_SEEDS
FEWEST_SEEDS = 3

WORLDS = {
    "sine": partial(CurveWorld, TARGETS["sine"], 0.3),
    "stripes": partial(StripesWorld, 0.1),
    "spiral": partial(PlaneWorld, "spiral", 0.1),
}
TRUTHS = {
    "sine": lambda x: TARGETS["sine"](x[:, 0]),
    "stripes": lambda x: CLEAN(x[:, 0]),
    "spiral": SHAPES["spiral"].clean,
}


class Job:
    """A sample, and the places where a rival must predict: the sample's own, and then the test points."""

    def __init__(self, world_name, n, luck):
        while True:  # scikit-learn's logistic regression refuses a sample of one class
            self.world = WORLDS[world_name](int(luck.integers(1_000_000)))
            self.sample = self.world.sample(n)
            if np.ptp(self.sample.y):
                break
        self.x, self.y = self.sample.x, self.sample.y
        self.is_regression = self.sample.loss is SQUARED
        test_points = GRID if self.world.is_on_line else self.sample.probes
        self.places = np.vstack([self.x, test_points])
        self.wanted = np.concatenate([self.y, TRUTHS[world_name](test_points)])

    def costs(self, predictions, wanted):
        return (predictions - wanted) ** 2 if self.is_regression else (predictions > TIE) != wanted

    def risks(self, predictions):
        """Give the training and test risks of predictions (sizes, places)."""
        costs = self.costs(np.asarray(predictions), self.wanted)
        return self.both(costs[:, : self.y.size].mean(axis=1), costs[:, self.y.size :].mean(axis=1))

    def both(self, train, from_truth):
        weight = 1 if self.is_regression else 1 - 2 * self.world.noise
        return np.array([train, self.world.floor + weight * from_truth])


def tutor(model, job, sizes):
    path = model.path(job.sample, sizes)
    return np.array([path.training_risks(), job.world.floor + job.world.above_floor(path).values])


def knn_loop(job, sizes):
    kind = KNeighborsRegressor if job.is_regression else KNeighborsClassifier
    return job.risks([kind(k).fit(job.x, job.y).predict(job.places) for k in sizes])


def knn_by_one_search(job, sizes, algorithm):
    search = NearestNeighbors(n_neighbors=sizes[-1], algorithm=algorithm).fit(job.x)
    nearest = search.kneighbors(job.places, return_distance=False)
    return job.risks((job.y[nearest].cumsum(axis=1) / sizes).T)


def grown_tree(job, leaves):
    kind = DecisionTreeRegressor if job.is_regression else DecisionTreeClassifier
    return kind(max_leaf_nodes=leaves).fit(job.x, job.y)


def tree_loop(job, sizes):
    stump = np.full(len(job.places), job.y.mean())  # scikit-learn has no tree of one leaf
    return job.risks([stump, *(grown_tree(job, leaves).predict(job.places) for leaves in sizes[1:])])


def tree_by_one_fit(job, sizes):
    """No call gives the smaller trees, but they can be read off the largest, whose nodes come in the order made."""
    fitted = grown_tree(job, sizes[-1])
    nodes = fitted.tree_
    values = nodes.value[:, 0, -1]
    means = np.full((len(sizes), nodes.node_count), values[0])
    for parent in np.flatnonzero(nodes.children_left > 0):
        for child in nodes.children_left[parent], nodes.children_right[parent]:
            means[:, child] = means[:, parent]
            means[(child + 1) // 2 :, child] = values[child]
    leaves = fitted.apply(job.places)

    def risk(some):
        own, wanted = leaves[some], job.wanted[some]
        counts, sums = (np.bincount(own, weights, nodes.node_count) for weights in (None, wanted))
        says = means if job.is_regression else 1.0 * (means > TIE)
        return (says**2 @ counts - 2 * says @ sums + wanted @ wanted) / own.size

    return job.both(risk(np.s_[: job.y.size]), risk(np.s_[job.y.size :]))


def forest_loop(job, sizes):
    return job.risks([RandomForestRegressor(trees).fit(job.x, job.y).predict(job.places) for trees in sizes])


def forest_by_one_fit(job, sizes):
    trees = RandomForestRegressor(sizes[-1]).fit(job.x, job.y).estimators_
    places = job.places.astype(np.float32)
    totals = accumulate(tree.predict(places, check_input=False) for tree in trees)
    return job.risks([total / count for count, total in enumerate(totals, start=1) if count in sizes])


def boosted(job, rounds):
    return GradientBoostingRegressor(n_estimators=rounds, learning_rate=RATE.default, max_depth=1).fit(job.x, job.y)


def boosting_loop(job, sizes):
    return job.risks([boosted(job, rounds).predict(job.places) for rounds in sizes])


def boosting_by_stages(job, sizes):
    stages = boosted(job, sizes[-1]).staged_predict(job.places)
    return job.risks([stage for count, stage in enumerate(stages, start=1) if count in sizes])


def features(x, degree):
    """Give products of Legendre polynomials, lower degrees first."""
    first, last = legvander(x[:, 0], degree), legvander(x[:, -1], degree)
    if x.shape[1] == 1:
        return first
    return np.array([first[:, i] * last[:, own - i] for own in range(degree + 1) for i in range(own + 1)]).T


def logistic(**options):
    """Its default solver and tolerance stop far short of the minimum, and this one gets there soonest."""
    return LogisticRegression(C=1 / PENALTY, fit_intercept=False, solver="newton-cholesky", tol=1e-10, **options)


def logistic_loop(job, sizes):
    all_terms = (features(job.places, degree) for degree in sizes)
    return job.risks([logistic().fit(terms[: job.y.size], job.y).predict(terms) for terms in all_terms])


def logistic_by_warm_starts(job, sizes):
    terms = features(job.places, sizes[-1])
    coefficients = np.zeros((len(sizes), terms.shape[1]))
    for degree in sizes:
        count = features(job.x[:1], degree).size
        fit = logistic(warm_start=True)
        fit.coef_, fit.intercept_ = coefficients[degree - 1, None, :count], np.zeros(1)
        coefficients[degree, :count] = fit.fit(terms[: job.y.size, :count], job.y).coef_
    return job.risks(coefficients @ terms.T > 0)


def lasso_features(job):
    """Give the lasso's features at its default degree, centred on the sample."""
    terms = legvander(job.places[:, 0], 12)[:, 1:] * np.sqrt(2 * np.arange(1, 13) + 1)
    return terms - terms[: job.y.size].mean(axis=0)


def lasso_loop(job, sizes):
    terms = lasso_features(job)
    fits = (Lasso(size / 2, tol=1e-8, max_iter=100_000).fit(terms[: job.y.size], job.y) for size in sizes)
    return job.risks([fit.predict(terms) for fit in fits])


def lasso_by_descent(job, sizes):
    terms = lasso_features(job)
    alphas = np.array(sizes) / 2
    _, theta, _ = lasso_path(terms[: job.y.size], job.y - job.y.mean(), alphas=alphas, tol=1e-8, max_iter=100_000)
    return job.risks(job.y.mean() + theta.T[::-1] @ terms.T)


def lasso_by_lars(job, sizes):
    terms = lasso_features(job)
    alphas = np.array(sizes) / 2
    knots, _, theta = lars_path(terms[: job.y.size], job.y - job.y.mean(), method="lasso", alpha_min=alphas[0])
    theta = np.array([np.interp(alphas, knots[::-1], row[::-1]) for row in theta])
    return job.risks(job.y.mean() + theta.T @ terms.T)


def network_loop(job, sizes):
    """Its network has no call for several widths, so the loop is also its best."""
    return job.risks([by_scikit_learn(job.sample, width, "relu", start=1)(job.places) for width in sizes])


RIVALS = {  # the worlds, the loop, and the calls of which the quickest counts as the best
    "knn": (("sine", "spiral"), knn_loop, [partial(knn_by_one_search, algorithm=way) for way in ("kd_tree", "brute")]),
    "lasso": (("sine",), lasso_loop, [lasso_by_descent, lasso_by_lars]),
    "tree": (("sine", "spiral"), tree_loop, [tree_by_one_fit]),
    "forest": (("sine", "spiral"), forest_loop, [forest_by_one_fit]),
    "boosting": (("sine", "spiral"), boosting_loop, [boosting_by_stages]),
    "logistic": (("stripes", "spiral"), logistic_loop, [logistic_by_warm_starts]),
    "network": (("sine", "spiral"), network_loop, []),
}


def median_ms(calls, world_name, n, sizes, luck, is_random=False):
    """Time the calls side by side on fresh seeds, and check that they agree with the first."""
    times, gaps = [], []
    began = process_time()
    while len(times) <= FEWEST_SEEDS or process_time() - began < SECONDS:
        job = Job(world_name, n, luck)
        results = [timed(partial(call, job, sizes)) for call in calls]
        times.append([seconds for seconds, _ in results])
        gaps.append([np.median(np.abs(risks - results[0][1])) for _, risks in results])
    allowed = 0.15 if is_random else 0.03  # other bags do the first, and ties that are broken at random the second
    if np.median(gaps, axis=0).max() > allowed:
        raise SystemExit(f"the risks differ by {np.median(gaps, axis=0)} on {world_name} at n = {n}")
    return [median(column) * 1e3 for column in zip(*times[1:], strict=True)]  # the first seed only warms up


def timed(call):
    start = process_time()
    result = call()
    return process_time() - start, result


def main(names=tuple(RIVALS)):
    warnings.simplefilter("ignore")  # of slow convergence
    luck = np.random.default_rng()
    print(f"{'model':10}{'target':9}{'n':>5}{'tutor ms':>10}{'loop':>9}{'best call':>11}")
    for name in names:
        model = model_named(name)()
        worlds, loop, best_calls = RIVALS[name]
        for world_name in worlds:
            for n in (10, 30, 200, model.most_points_in(WORLDS[world_name](1))):
                sizes = tuple(size for size in model.size.stops if name != "knn" or size <= n)  # it refuses k > n
                calls = [partial(tutor, model), loop, *best_calls]
                ours, looped, *others = median_ms(calls, world_name, n, sizes, luck, model.is_random)
                best = min(others, default=looped)
                print(f"{name:10}{world_name:9}{n:5}{ours:10.2f}{looped / ours:8.0f}x{best / ours:10.1f}x")
