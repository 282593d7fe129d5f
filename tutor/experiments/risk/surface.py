"""The risk of every line at once: a contour map over slope and intercept."""

from collections.abc import Iterator

import numpy as np

from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings, Switch, evenly
from tutor.core.plots import level, risk_by_degree
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Array, Axis, Chart, Series, View
from tutor.experiments.charts import fit_chart
from tutor.experiments.prediction.own_line import LINE_METRICS, compare_lines, line_risks, parameters_of
from tutor.experiments.regression import Regression, regression, standard_metrics
from tutor.ml.numerics.quadrature import NODES, best_in_class
from tutor.ml.topics.contours import line_contours
from tutor.ml.worlds.line import GRID
from tutor.ml.worlds.targets import TARGET

TOP_DEGREE = 10
RISES = np.array([0.35, 0.7, 1.05]) ** 2  # of the contours above the lowest risk; this spaces them evenly
KNOBS = (
    N.within(1, 10_000),
    NOISE,
    DEGREE.within(0, TOP_DEGREE).starting_at(1),
    evenly("slope", "the slope of your line", 0, -1, 3, 0.1),
    evenly("intercept", "the height of your line at x = 0", 0.5, -1, 1, 0.1),
    Switch("map", "which risk is mapped; off shows the data and your line", "train", ("train", "test", "off")),
    TARGET,
    SEED,
)
OWN_METRICS = {"apart": Metric("the distance, in (slope, intercept), from the least-squares line to the best line")}


def _picture(settings: Settings, fitted: Regression, lowest_train: Array, lowest_test: Array) -> Chart:
    yours = np.array([settings["slope"], settings["intercept"]])
    if settings["map"] == "off":
        return fit_chart(fitted, settings["degree"], Series("rival", "yours", GRID, yours[0] * GRID + yours[1]))
    if settings["map"] == "train":
        contours = line_contours(lowest_train, float(fitted.x.mean()), float(fitted.x.var()), RISES)
        own: tuple[Series, ...] = (Series("train", "ERM", *lowest_train[:, None]),)
    else:
        contours, own = line_contours(lowest_test, 0, 1 / 3, RISES), ()
    best, you = Series("test", "best", *lowest_test[:, None]), Series("mark", "you", *yours[:, None])
    across, up = Axis("slope", -1, 3), Axis("intercept", -1, 1, ticks=(-1, 1))
    return Chart("intercept ↑", across, up, (Series("ghost", "", *contours), *own, best, you))


def run(settings: Settings) -> Iterator[View]:
    fitted, degree = regression(settings), settings["degree"]
    your_train, your_test = line_risks(fitted, settings["slope"], settings["intercept"])
    lowest_train = parameters_of(fitted.curves[1])
    lowest_test = parameters_of(best_in_class(fitted.target(NODES), 1, GRID)[1])
    metrics = {
        "train": float(fitted.train[degree]),
        "test": float(fitted.test[degree]),
        "your_train": your_train,
        "your_test": your_test,
        "fit_slope": float(lowest_train[0]),
        "fit_intercept": float(lowest_train[1]),
        "apart": float(np.linalg.norm(lowest_train - lowest_test)),
    }
    if settings["map"] == "test":
        scored, coach = "your_test", compare_lines(your_test, float(fitted.approx[1]) + fitted.noise**2, "test")
    else:
        scored, coach = "your_train", compare_lines(your_train, float(fitted.train[1]), "training")
    shown = slice(TOP_DEGREE + 1)
    risks = risk_by_degree(fitted.train[shown], fitted.test[shown], degree, level(metrics[scored], scored))
    yield View(metrics, _picture(settings, fitted, lowest_train, lowest_test), risks, coach, fitted.x, fitted.y)


def experiment() -> Experiment:
    metrics = standard_metrics("train", "test") | LINE_METRICS | OWN_METRICS
    summary, featured = "Walk the risk surface over slope and intercept", ("slope", "intercept", "map")
    return Experiment("surface", summary, KNOBS, metrics, run, featured, printed=("your_train", "your_test"))
