"""The experiment `fit`, with nearest neighbours as its only model."""

from dataclasses import replace

from tutor.core.experiment import Experiment
from tutor.experiments.general import fit
from tutor.experiments.general.pairing import Pairing
from tutor.experiments.general.worlds import WorldChoice
from tutor.ml.models.knn import NearestNeighbours


def neighbours_in(worlds: WorldChoice, name: str, summary: str) -> Experiment:
    """Build an experiment that fits k nearest neighbours in these worlds."""
    built = fit.describe(Pairing(NearestNeighbours(), worlds, kind={}))
    knobs = tuple(knob for knob in built.knobs if knob.name != "model")
    recipe = built.recipe if worlds.world(built.defaults()).listing() else None
    return replace(built, name=name, summary=summary, knobs=knobs, recipe=recipe)
