"""What a finite test set says, beside the exact risk that it estimates."""

from collections.abc import Iterator

from tutor.core.experiment import Experiment
from tutor.core.knobs import Settings
from tutor.core.view import Series, View
from tutor.experiments.charts import fit_chart
from tutor.experiments.generalisation.held_out import KNOBS, METRICS, with_test_set


def coach(score: float, test: float, size: int) -> str:
    if test == 0:
        return "With no noise the fit is exact, so every test set scores 0."
    if score > 2 * test:
        return f"These {size} test points put the risk more than twice as high as it is."
    if score < test / 2:
        return f"These {size} test points put the risk at less than half of what it is."
    if abs(miss := score / test - 1) < 0.01:
        return f"These {size} test points put the risk within 1% of what it is."
    return f"These {size} test points put the risk {abs(miss):.0%} too {'high' if miss > 0 else 'low'}."


def run(settings: Settings) -> Iterator[View]:
    tested, degree = with_test_set(settings), settings["degree"]
    fitted, metrics = tested.fitted, tested.metrics(degree)
    picture = fit_chart(fitted, degree, Series("fresh", "fresh", tested.x, tested.y))
    sentence = coach(metrics["score"], metrics["test"], tested.x.size)
    yield View(metrics, picture, tested.risks(degree), sentence, fitted.x, fitted.y)


def experiment() -> Experiment:
    summary = "Estimate the risk from a finite test set"
    return Experiment("finite-test", summary, KNOBS, METRICS, run, featured=("fresh",), printed=("score",))
