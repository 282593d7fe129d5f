"""A forest of full trees, with its newest tree and the points that this tree's bag holds."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings
from tutor.core.standard_knobs import NOISE, SEED
from tutor.core.view import Array, Chart, Series, View
from tutor.experiments.ensembles.on_a_curve import FEW_POINTS, OnACurve
from tutor.ml.evaluation.risk import sample_of
from tutor.ml.models.forest import Forest, bags
from tutor.ml.sample import Sample
from tutor.ml.worlds.line import GRID
from tutor.ml.worlds.targets import TARGET

FOREST = Forest()
FITS = OnACurve(FOREST)
METRICS = {
    "in_bag": Metric("the share of the points that the newest tree's bag holds"),
    "mean_in_bag": Metric("that share, averaged over all the trees"),
}


def run(settings: Settings) -> Iterator[View]:
    now = FITS.situation(settings)
    sample = sample_of(now.world, now.n)
    trees = int(now.size)
    is_in_bag = bags(sample, trees) > 0
    is_held = is_in_bag[-1]
    shares = {"in_bag": float(is_held.mean()), "mean_in_bag": float(is_in_bag.mean())}
    points = (
        Series("data", "in bag", sample.x[is_held, 0], sample.y[is_held]),
        Series("fresh", "out", sample.x[~is_held, 0], sample.y[~is_held]),
    )
    newest = Series("ghost", f"tree {trees}", GRID, newest_tree(sample, trees), shows="fit")
    held = np.count_nonzero(is_held)
    coach = f"The bag of tree {trees} holds {held} of the points, and leaves out {sample.n - held}."
    for view in FITS.views(now):
        assert isinstance(view.picture, Chart)
        _, fit, _ = view.picture.series
        picture = replace(view.picture, series=(*points, newest, replace(fit, label="mean")))
        yield replace(view, metrics={**view.metrics, **shares}, picture=picture, coach=coach)


def newest_tree(sample: Sample, trees: int) -> Array:
    """Give the last tree of a forest at GRID, as what it adds to the sum of the others."""
    sizes = (1,) if trees == 1 else (trees - 1, trees)
    sums = FOREST.path(sample, sizes).at_probes * np.array(sizes)[:, None]
    return np.asarray(np.diff(sums, axis=0, prepend=0)[-1])


def experiment() -> Experiment:
    return Experiment(
        name="bagging",
        summary="Grow each tree on a resample, and average them",
        knobs=(FEW_POINTS, NOISE, FOREST.size, TARGET, SEED),
        metrics=FITS.metrics | METRICS,
        run=run,
        printed=("in_bag",),
    )
