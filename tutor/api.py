"""All that a plug-in needs. docs/plugins.md describes it, and these names are kept from release to release."""

from tutor.core.errors import TutorError
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Dial, Switch
from tutor.core.plots import risk_by_degree
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Axis, Chart, Series, View
from tutor.ml.loss import SQUARED, ZERO_ONE
from tutor.ml.model import Model
from tutor.ml.path import SizePath
from tutor.ml.sample import Sample

__all__ = [
    "DEGREE",
    "NOISE",
    "SEED",
    "SQUARED",
    "ZERO_ONE",
    "Axis",
    "Chart",
    "Dial",
    "Experiment",
    "Metric",
    "Model",
    "N",
    "Sample",
    "Series",
    "SizePath",
    "Switch",
    "TutorError",
    "View",
    "risk_by_degree",
]
