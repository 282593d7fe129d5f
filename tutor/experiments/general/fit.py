"""The default experiment: one model fitted to one sample, at every size."""

from collections.abc import Iterator

from tutor.core.experiment import Experiment
from tutor.core.knobs import Settings
from tutor.core.view import View
from tutor.experiments.editable import editable
from tutor.experiments.general.listing import listing
from tutor.experiments.general.one_size import risks_of_one_size
from tutor.experiments.general.pairing import Pairing, general_experiment
from tutor.experiments.general.panel_parts import coached, declared_metrics, fit_metrics, sample_view
from tutor.experiments.general.worlds import SIMULATED, WorldChoice
from tutor.ml.evaluation.risk import size_risks


def describe(pairing: Pairing) -> Experiment:
    declared = declared_metrics(pairing)

    def run(settings: Settings) -> Iterator[View]:
        now = pairing.situation(settings)
        for risks in size_risks(now.model, now.world, now.n, now.sizes, first=now.size):
            yield coached(sample_view(now, risks, fit_metrics(now, risks, declared)), now, risks)

    def run_for_risks(settings: Settings) -> Iterator[View]:
        return risks_of_one_size(pairing.situation(settings))

    built = Experiment(
        name="fit",
        summary=pairing.model.summary or f"Fit the model {pairing.model.name}",
        knobs=pairing.knobs(pairing.n_knob),
        metrics=declared,
        run=run,
        run_for_risks=run_for_risks,
        featured=pairing.featured,
        printed=tuple(name for name in pairing.example.printed if name in declared),
        recipe=lambda settings: listing(pairing.situation(settings), settings),
    )
    return editable(built, pairing.situation, pairing.example.points_knob)


def experiment(worlds: WorldChoice = SIMULATED) -> Experiment:
    return general_experiment(describe, worlds)
