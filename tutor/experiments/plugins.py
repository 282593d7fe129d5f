"""Loading a plug-in: a Python file whose models and experiments join the bundled ones."""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from types import ModuleType
from typing import get_args

import numpy as np

from tutor.core.errors import TutorError, unknown
from tutor.core.experiment import Experiment
from tutor.core.knobs import Dial, Knob, Settings
from tutor.core.view import Chart, Grid, Role, Series, View
from tutor.experiments import add_experiment, experiment_names
from tutor.experiments.plugin_guard import LOADED, blaming
from tutor.ml.model import Model
from tutor.ml.models import add_model, model_names, models_in

MOST_SIZES = 200
# The general experiments' own knobs and metrics, which a model's knobs would clash with.
_RESERVED = """
    n noise seed model target x y split fold test_set epsilon experiment along train test gap excess approx estimation
    validation this_fold chosen bias2 variance retest change loss_change needed bayes astray rows held_out dropped
    points edited shift leverage residual point_x point_y
"""


def load_plugin(path: Path) -> None:
    """Run the file, and add what it defines. Raises TutorError, with the line, for anything wrong with it."""
    if str(path.resolve()) in LOADED:
        return
    file = str(path)
    try:
        source = path.read_bytes()
    except OSError as error:
        raise TutorError(f"can't read the plug-in ({error.strerror})", "name a Python file", file) from None
    module = ModuleType(f"tutor_plugin_{len(LOADED)}")
    module.__file__ = file
    sys.modules[module.__name__] = module  # where dataclasses and pickle look for it
    with blaming(file), redirect_stdout(sys.stderr):
        exec(compile(source, file, "exec"), vars(module))
        models = models_in(module)
        experiments = list(dict.fromkeys(value for value in vars(module).values() if isinstance(value, Experiment)))
        if not models and not experiments:
            remedy = "give it a subclass of tutor.api.Model with a name, or an Experiment"
            raise TutorError("the plug-in defines no model or experiment", remedy)
        for model in models:
            _check_model(model)
            add_model(model, file)
        for experiment in experiments:
            add_experiment(_guarded(experiment, file))
    LOADED[str(path.resolve())] = file


def _check_name(what: str, name: object, taken: Sequence[str]) -> None:
    if not isinstance(name, str) or not re.fullmatch(r"[a-zA-Z][\w-]{0,25}", name):
        raise TutorError(f"{name!r} can't be {what}'s name", "use up to 26 letters, digits and hyphens")
    if name.casefold() in map(str.casefold, taken):
        raise TutorError(f"'{name}' can't be {what}'s name, since it is taken", "choose another")


def _check_model(model: type[Model]) -> None:
    _check_name("a model", model.name, model_names())
    if model.fit is Model.fit and model.path is Model.path:
        raise TutorError(f"the model {model.name} can't be fitted", "give it a method fit(self, sample, size)")
    if not isinstance(getattr(model, "size", None), Dial):
        raise TutorError(f"the model {model.name} has no size knob", "add size = Dial(name, meaning, default, stops)")
    if len(model.size.stops) > MOST_SIZES:
        raise TutorError(f"the knob {model.size.name} has over {MOST_SIZES} stops", "give fewer, since each is fitted")
    _check_knobs((model.size, *model.knobs), taken=_RESERVED.split())


def _check_knobs(knobs: Sequence[Knob], taken: list[str]) -> None:
    for knob in knobs:
        _check_name("a knob", knob.name, taken)
        taken.append(knob.name)
        if isinstance(knob, Dial):
            if len(knob.stops) < 2 or any(low >= high for low, high in pairwise(knob.stops[:MOST_SIZES])):
                raise TutorError(f"the stops of {knob.name} don't rise", "give two or more, from low to high")
            if isinstance(knob.default, int) and any(stop != int(stop) for stop in knob.stops[:MOST_SIZES]):
                raise TutorError(f"{knob.name} has a whole default, but not whole stops", "write it as 1.0, not 1")
        knob.accept(knob.default)


def _guarded(experiment: Experiment, file: str) -> Experiment:
    """Check an experiment, and give one whose every fault is reported as the plug-in's."""
    _check_name("an experiment", experiment.name, experiment_names())
    names = [knob.name for knob in experiment.knobs]
    if names[:2] != ["n", "noise"] or "seed" not in names[3:]:
        raise TutorError(f"the knobs of {experiment.name} are out of order", "list n, noise and a size first, and SEED")
    _check_knobs(experiment.knobs, taken=[*experiment.metrics, "along"])
    for name in ("train", "test", *experiment.printed):
        if not hasattr(experiment.metrics.get(name), "meaning"):
            raise TutorError(f"{experiment.name} doesn't declare '{name}'", f'add "{name}": Metric("its meaning")')
    for name in experiment.featured:
        if name not in names:
            raise unknown("knob", name, names)

    def run(settings: Settings) -> Iterator[View]:
        with blaming(file):
            views = experiment.run(settings)
            view = None
            for view in [views] if isinstance(views, View) else views:
                yield _checked_view(view, experiment)
            if view is None or view.done < 1:
                raise TutorError(f"{experiment.name} gave no final View", "yield one with done=1")

    def recipe(settings: Settings) -> str:
        with blaming(file):
            return str(experiment.recipe(settings)) if experiment.recipe else ""

    return replace(experiment, run=run, recipe=recipe if experiment.recipe else None, run_for_risks=None)


def _checked_view(view: View, experiment: Experiment) -> View:
    """Copy a view into the types that drawing relies on."""
    if not isinstance(view, View):
        raise TutorError(f"{experiment.name} gave something other than a View", "yield View(metrics, picture, ...)")
    if missing := [name for name in experiment.metrics if name not in view.metrics]:
        raise TutorError(f"the View has no value for '{missing[0]}'", "give one for each declared metric")
    metrics = {name: value if type(value) is int else float(value) for name, value in view.metrics.items()}
    picture = view.picture if isinstance(view.picture, Grid) else _checked_chart(view.picture)
    x, y = np.asarray(view.x, dtype=float), np.asarray(view.y, dtype=float)
    return replace(
        view, metrics=metrics, picture=picture, risks=_checked_chart(view.risks), coach=str(view.coach), x=x, y=y
    )


def _checked_chart(chart: Chart) -> Chart:
    x, y = (
        replace(axis, label=str(axis.label), low=float(axis.low), high=float(axis.high)) for axis in (chart.x, chart.y)
    )
    return replace(chart, title=str(chart.title), x=x, y=y, series=tuple(map(_checked_series, chart.series)))


def _checked_series(series: Series) -> Series:
    if series.role not in get_args(Role):
        raise unknown("role", str(series.role), get_args(Role))
    x, y, top = (np.asarray(values, dtype=float).ravel() for values in (series.x, series.y, series.top))
    is_rule = series.role in ("floor", "level", "cursor")
    if not is_rule and (x.size != y.size or top.size != (x.size if series.role == "band" else top.size)):
        raise TutorError(f"the series '{series.label}' has {x.size} x and {y.size} y", "give as many of each")
    return replace(series, label=str(series.label), x=x, y=y, top=top)
