"""The small menus: the lab's experiments, and the choices of a knob."""

from typing import NamedTuple

from tutor.core.knobs import Knob, Subset
from tutor.study.study import Study


class MenuRow(NamedTuple):
    value: str
    meaning: str
    is_chosen: bool


def experiment_rows(study: Study) -> list[MenuRow]:
    """List the lab's experiments. `study.open(LAB, {"experiment": value})` opens one."""
    present = study.panel.experiment.name
    return [MenuRow(one.name, one.summary, is_chosen=one.name == present) for one in study.experiments()]


def choice_rows(study: Study, knob: Knob) -> list[MenuRow]:
    """List the values of a knob that is no dial. Of a subset's, several may be chosen."""
    value = study.live.settings[knob.name]
    if isinstance(knob, Subset):
        return [MenuRow(name, "", is_chosen=name in value) for name in knob.names]
    return [MenuRow(name, "", is_chosen=name == value) for name in knob.stops]
