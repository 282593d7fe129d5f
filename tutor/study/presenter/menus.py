"""The small menus: the lab's experiments, and the choices of a knob."""

from typing import NamedTuple

from tutor.core.knobs import Knob, Subset
from tutor.experiments import experiment_named, experiment_names
from tutor.experiments.general.pairing import ModelKnob
from tutor.experiments.general.worlds import AnyTarget
from tutor.ml.models import model_named
from tutor.study.study import Study


class MenuRow(NamedTuple):
    value: str
    meaning: str
    is_chosen: bool


def experiment_rows(study: Study) -> list[MenuRow]:
    """List the lab's experiments. `study.open(LAB, {"experiment": value})` opens one."""
    present = study.panel.experiment.name
    own = study.table.panel.experiment if study.table else None
    offered = [own] if own else []
    offered += map(experiment_named, experiment_names())
    return [
        MenuRow(one.name, "Fit your table" if one is own else one.summary, is_chosen=one.name == present)
        for one in offered
    ]


def choice_rows(study: Study, knob: Knob) -> list[MenuRow]:
    """List the values of a knob that is no dial. Of a subset's, several may be chosen."""
    value = study.live.settings[knob.name]
    if isinstance(knob, Subset):
        return [MenuRow(name, "", is_chosen=name in value) for name in knob.names]
    names = dict.fromkeys([*knob.stops, value])  # a typed value is no stop
    return [MenuRow(name, _meaning(knob, name), is_chosen=name == value) for name in names]


def takes_expression(knob: Knob) -> bool:
    """Say whether a knob takes an expression in x as well as its named choices."""
    return isinstance(knob, AnyTarget)


def _meaning(knob: Knob, choice: str) -> str:
    return str(model_named(choice).summary) if isinstance(knob, ModelKnob) else ""
