"""What a finite test set says, beside the exact risk that it estimates."""

from collections.abc import Iterator

from tutor.core.experiment import Experiment
from tutor.core.knobs import Settings
from tutor.core.view import View
from tutor.experiments.editable import editable
from tutor.experiments.generalisation.held_out import KNOBS, METRICS, held_out_scores
from tutor.experiments.regression import situation_of


def run(settings: Settings) -> Iterator[View]:
    degree = settings["degree"]
    held_out = held_out_scores(settings)
    metrics = held_out.metrics(degree)
    yield View(
        metrics=metrics,
        picture=held_out.picture(degree),
        risks=held_out.risk_chart(degree),
        coach=_coach(metrics["score"], metrics["test"], size=held_out.x.size),
        x=held_out.fitted.x,
        y=held_out.fitted.y,
    )


def _coach(score: float, test: float, size: int) -> str:
    if test == 0:
        return "With no noise the fit is exact, so every test set scores 0."
    opening = f"These {size} test points put the risk"
    if score > 2 * test:
        return f"{opening} more than twice as high as it is."
    if score < test / 2:
        return f"{opening} at less than half of what it is."
    miss = abs(score / test - 1)
    if miss < 0.01:
        return f"{opening} within 1% of what it is."
    side = "high" if score > test else "low"
    return f"{opening} {miss:.0%} too {side}."


def experiment() -> Experiment:
    built = Experiment(
        name="finite-test",
        summary="Estimate the risk from a finite test set",
        knobs=KNOBS,
        metrics=METRICS,
        run=run,
        featured=("fresh",),
        printed=("score",),
    )
    return editable(built, situation_of)
