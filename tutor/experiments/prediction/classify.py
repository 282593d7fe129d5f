"""Two classes on a line: the rule with the fewest mistakes, against the best guess there is."""

from dataclasses import replace
from functools import cache

from tutor.core.experiment import Experiment
from tutor.core.knobs import Settings
from tutor.experiments.general import fit
from tutor.experiments.general.pairing import Pairing
from tutor.experiments.general.worlds import WorldChoice
from tutor.ml.models.cuts import Cuts
from tutor.ml.world import World
from tutor.ml.worlds.stripes import StripesWorld


class OnlyStripes(WorldChoice):
    def world(self, settings: Settings) -> World:
        return StripesWorld(settings["noise"], settings["seed"])


@cache
def experiment() -> Experiment:
    """Give `fit` with its model and world fixed."""
    built = fit.describe(Pairing(Cuts(), OnlyStripes(), kind={}))
    knobs = tuple(knob for knob in built.knobs if knob.name != "model")
    return replace(built, name="classify", knobs=knobs, printed=("bayes",))
