"""The lasso beside ridge, on the same orthonormal features: which coefficients each one sets to 0."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Dial, Settings, Switch
from tutor.core.points_knob import changes_of
from tutor.core.standard_knobs import NOISE, SEED, N
from tutor.core.view import Array, View
from tutor.experiments.editable import editable
from tutor.experiments.general.pairing import Situation
from tutor.experiments.general.panel_parts import best_metrics, coached, fit_metrics, sample_view
from tutor.experiments.regression import standard_metrics
from tutor.experiments.regularisation.sparsity_pictures import coefficient_table, paths_chart, total_chart
from tutor.ml.evaluation.risk import final_risks
from tutor.ml.model import Model
from tutor.ml.models import lasso
from tutor.ml.models.lasso import PENALTY, Lasso, LassoPath
from tutor.ml.numerics.orthonormal import coefficients_of
from tutor.ml.numerics.quadrature import NODES
from tutor.ml.numerics.rounding import zeroed_within
from tutor.ml.path import Sizes
from tutor.ml.sample import Sample
from tutor.ml.topics.series import SeriesPath
from tutor.ml.topics.sparsity import FEATURES, SeriesRidge, sparse_curve
from tutor.ml.worlds.curve import CurveWorld
from tutor.ml.worlds.targets import TARGET, target_named

METHODS: dict[str, type[Model]] = {"lasso": Lasso, "ridge": SeriesRidge}
ROUNDING = 1e-12  # a true coefficient that is smaller is 0
KNOBS = (
    N.within(5, 2000).starting_at(50),
    NOISE,
    replace(Lasso().knobs[0].within(1, FEATURES), meaning="the number of features, besides the constant"),
    replace(PENALTY, meaning="λ, the price of the coefficients; the constant is free"),
    Switch("method", "whether absolute values or squares are charged for", "lasso", tuple(METHODS)),
    Switch("show", "what the picture is of", "fit", ("fit", "coefficients", "paths", "total")),
    replace(
        TARGET, meaning="the true function; `drawn` uses features picked at random", stops=(*TARGET.stops, "drawn")
    ),
    Dial("used", f"how many of the first {FEATURES} features the target `drawn` uses", 3, range(1, FEATURES + 1)),
    SEED,
)
OF_THE_FIT = standard_metrics("train", "test", "excess") | best_metrics("penalty") | {"kept": lasso.METRICS["kept"]}
METRICS = OF_THE_FIT | {
    "idle": Metric("how many of those kept have a true coefficient of 0", reveals=("kept",)),
    "missed": Metric("how many of those dropped have a true coefficient that is not 0", reveals=("kept",)),
    "theta_1": Metric("the coefficient of the first feature", label="θ₁"),
}


def situation(settings: Settings) -> Situation:
    seed = settings["seed"]
    is_drawn = settings["target"] == "drawn"
    truth = sparse_curve(settings["used"], seed) if is_drawn else target_named(settings["target"], seed)
    world = CurveWorld(truth, settings["noise"], seed, edits=changes_of(settings))
    penalty = settings["penalty"]
    sizes = tuple(sorted({*PENALTY.stops, penalty}))
    model = METHODS[settings["method"]](settings)
    return Situation(model=model, world=world, n=settings["n"], knob=PENALTY, size=penalty, sizes=sizes)


def run(settings: Settings) -> Iterator[View]:
    now = situation(settings)
    risks = final_risks(now.model, now.world, now.n, now.sizes)
    coefficients = _coefficients(now.model, risks.sample, now.sizes)
    fitted = coefficients[now.here, 1:]
    assert now.world.curve
    true = zeroed_within(coefficients_of(now.world.curve(NODES), settings["degree"])[1:], ROUNDING)
    metrics = fit_metrics(now, risks, OF_THE_FIT) | {
        "idle": int(np.count_nonzero((fitted != 0) & (true == 0))),
        "missed": int(np.count_nonzero((fitted == 0) & (true != 0))),
        "theta_1": float(fitted[0]),
    }

    view = coached(sample_view(now, risks, metrics), now, risks)
    method = settings["method"]
    if settings["show"] == "coefficients":
        view = replace(view, picture=coefficient_table(true, fitted, method))
    elif settings["show"] == "paths":
        both = {name: _coefficients(model(settings), risks.sample, now.sizes) for name, model in METHODS.items()}
        view = replace(view, picture=paths_chart(now, both))
    elif settings["show"] == "total":
        view = replace(view, picture=total_chart(risks.sample, coefficients[now.here], now.size, method))
    yield view


@cached(len(METHODS))
def _coefficients(model: Model, sample: Sample, penalties: Sizes) -> Array:
    """Give the constant and each feature's coefficient: (penalties, degree + 1)."""
    path = model.path(sample, penalties)
    assert isinstance(path, LassoPath | SeriesPath)
    return path.coefficients


def experiment() -> Experiment:
    built = Experiment(
        name="sparsity",
        summary="The lasso beside ridge: which features each one drops",
        knobs=KNOBS,
        metrics=METRICS,
        run=run,
        featured=("penalty", "method", "show"),
        printed=("kept",),
    )
    return editable(built, situation)
