"""The metrics, risk chart and coach of one sample's fits, which several general experiments show."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from tutor.core.cache import cached
from tutor.core.coach import ROOM_AFTER_VERDICT, Ranking
from tutor.core.experiment import Metric
from tutor.core.plots import floor, risk_along
from tutor.core.text import naming
from tutor.core.view import Array, Chart, Series, View
from tutor.experiments.general.pairing import Pairing, Situation
from tutor.experiments.reveals import showing, with_risk_identities
from tutor.ml.evaluation.risk import SizeRisks
from tutor.ml.loss import ZERO_ONE
from tutor.ml.model import Model
from tutor.ml.path import SizePath, Sizes
from tutor.ml.world import World

CLOSE_ERROR_RATES = 0.02
GAP = Metric("test − train", reveals=("train", "test"))
CLASS_METRICS = {
    "approx": Metric("the excess risk of the best polynomial of this degree"),
    "estimation": Metric("excess − approx: the price of having only a sample", reveals=("test", "excess", "approx")),
}


def declared_metrics(pairing: Pairing) -> dict[str, Metric]:
    """Declare what `fit_metrics` reports for this pairing."""
    model = pairing.model
    world = pairing.example
    size = pairing.size_knob
    metrics = {"train": world.metrics["train"], "test": world.metrics["test"], "gap": GAP, **world.metrics}
    if model.approximation_errors(world, (size.stops[0],)) is not None:
        metrics |= CLASS_METRICS
    return with_risk_identities(metrics, floor="bayes") | dict(model.metrics_in(world)) | best_metrics(size.name)


def best_metrics(size: str) -> dict[str, Metric]:
    best = f"the {size} with the lowest test risk on this sample, of those that the sample determines"
    return {
        f"best_{size}": Metric(best, reveals=("test",)),
        "best_test": Metric(f"the test risk at best_{size}", reveals=("test", f"best_{size}")),
    }


def fit_metrics(situation: Situation, risks: SizeRisks, declared: Mapping[str, Metric]) -> dict[str, float]:
    """Work out the declared metrics of the present size. Those that are not ready are NaN."""
    here = situation.here
    test = risks.test
    path, index = risks.fit_of(situation.size)
    values = {
        "train": float(risks.train[here]),
        "test": float(test[here]),
        "gap": float(test[here]) - float(risks.train[here]),
        "excess": float(risks.excess[here]),
        **situation.world.measure(path, index),
        **path.metrics(index),
    }
    if risks.done == 1:
        best = risks.best()
        values[f"best_{situation.knob.name}"] = situation.sizes[best]
        values["best_test"] = float(test[best])
    if (approx := approximation_errors(situation.model, situation.world, situation.sizes)) is not None:
        values["approx"] = float(approx[here])
        values["estimation"] = max(0.0, float(risks.excess[here] - approx[here]))
    return {name: values.get(name, np.nan) for name in declared}


@cached()
def approximation_errors(model: Model, world: World, sizes: Sizes) -> Array | None:
    return model.approximation_errors(world, sizes)


def risk_chart(
    situation: Situation, risks: SizeRisks, declared: Collection[str], guides: Sequence[Series] | None = None
) -> Chart:
    """Chart both risks along the size, with the world's floor unless there are other guides."""
    world = situation.world
    sizes = np.array(situation.sizes, dtype=float)
    guides = floor_of(world, declared) if guides is None else guides
    chart = risk_along(situation.axis, sizes, risks.train, risks.test, situation.size, *guides, axis=world.risk_axis)
    return showing(chart, "test", "best_test" if "best_test" in declared else "")


def floor_of(world: World, declared: Collection[str] = ()) -> list[Series]:
    """Give the line for the world's lowest risk, if that is known."""
    if not world.floor_name:
        return []
    return [replace(floor(world.floor, world.floor_name), shows="bayes" if "bayes" in declared else "")]


def picture_of(world: World, path: SizePath, index: int) -> Chart:
    """Picture one size's fit, with no decision regions if it is missing."""
    picture = world.picture(path, index)
    if picture.regions and np.isnan(picture.regions.votes).any():
        return replace(picture, regions=None)
    return picture


def sample_view(situation: Situation, risks: SizeRisks, metrics: Mapping[str, float]) -> View:
    """Show the sample, the present fit and the risks, with nothing from the coach."""
    world = situation.world
    error = risks.error_at(situation.here)
    path, index = risks.fit_of(situation.size)
    return View(
        metrics,
        picture_of(world, path, index),
        risk_chart(situation, risks, metrics),
        coach="Fitting every size.",
        x=world.shown_inputs(risks.sample),
        y=risks.sample.y,
        test_note=world.test_note,
        done=risks.done,
        is_fit_rough=path.is_rough,
        errors=dict.fromkeys(("test", "gap", "excess", "best_test", "chosen_test"), error) if error else {},
    )


def coached(view: View, situation: Situation, risks: SizeRisks) -> View:
    """Add the coach's line: whatever is special about the sample or the fit, or else how the size ranks."""
    if risks.done < 1:
        return view
    path, index = risks.fit_of(situation.size)
    if remark := situation.world.remark(risks.sample) or path.remark(index):
        return replace(view, coach=remark)
    if risks.test[situation.here] == 0 and situation.world.curve:
        return replace(view, coach="Exact: with no noise, the fit matches the truth to within rounding.")
    return view.judged_by(_ranking(situation, risks))


def _ranking(situation: Situation, risks: SizeRisks) -> Ranking:
    world = situation.world
    here = situation.here
    path, index = risks.fit_of(situation.size)
    if left_out := path.left_out(index):
        footnote = naming("Dependent, so left out: ", left_out, ROOM_AFTER_VERDICT)
    else:
        footnote = world.footnote(risks.sample, situation.n, ROOM_AFTER_VERDICT)
    approx = approximation_errors(situation.model, world, situation.sizes)
    return Ranking(
        knob=situation.knob.name,
        sizes=situation.sizes,
        here=here,
        excess=risks.excess,
        floor=world.floor,
        is_held_out=not world.floor_name,
        is_determined=risks.is_determined,
        larger_is_simpler=situation.model.larger_is_simpler,
        margin=CLOSE_ERROR_RATES if world.loss is ZERO_ONE and world.floor_name else None,
        error=risks.error_at(here),
        blind=world.blind_risk,
        is_mostly_luck=approx is not None and bool(risks.excess[here] > 2 * approx[here]),
        footnote=footnote,
    )
