"""What the experiments on ensembles share: one model's fits to a curve, shown as `fit` shows them."""

from collections.abc import Iterator

from tutor.core.knobs import Settings
from tutor.core.standard_knobs import N
from tutor.core.view import View
from tutor.experiments.general.pairing import Pairing, Situation
from tutor.experiments.general.panel_parts import coached, declared_metrics, fit_metrics, sample_view
from tutor.experiments.general.worlds import SIMULATED
from tutor.ml.evaluation.risk import size_risks
from tutor.ml.model import Model

FEW_POINTS = N.within(1, 500)  # the pictures are about single points


class OnACurve:
    """A model paired with the worlds whose truth is a curve."""

    def __init__(self, model: Model) -> None:
        self._pairing = Pairing(model, SIMULATED, SIMULATED.kind({}))
        self.metrics = declared_metrics(self._pairing)

    def situation(self, settings: Settings) -> Situation:
        return self._pairing.situation(settings)

    def views(self, now: Situation) -> Iterator[View]:
        """Show the sample, the present fit and the risks at every size."""
        for risks in size_risks(now.model, now.world, now.n, now.sizes, first=now.size):
            yield coached(sample_view(now, risks, fit_metrics(now, risks, self.metrics)), now, risks)
