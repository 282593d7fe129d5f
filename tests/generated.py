"""The parts of the manual that are made from the code. `python -m tests.generated` writes them."""

from pathlib import Path

from tests.animation import as_animation
from tests.courses import BUNDLED, Learner, study_at, without_wine
from tests.experiments.views import settled
from tutor.core.errors import TutorError
from tutor.core.knobs import Dial, Subset
from tutor.core.points_knob import PointsKnob
from tutor.experiments import experiment_named, experiment_names
from tutor.ml.models import model_named, model_names
from tutor.render.screen.frame import compose
from tutor.render.screen.svg import SVG_THEME

DOCS = Path(__file__).parents[1] / "docs"
FRAME_SECONDS = 0.6
PAUSE_SECONDS = 1.8
INTRODUCTION = """\
# Experiments

<!-- Written by `python -m tests.generated`. -->

A panel's `experiment` is one of these, and `x` opens any of them in the lab. Expressions can read each knob and metric.
Each has the knobs and metrics of `fit` that its entry names, with the same meanings. Those with a knob `model`
are listed as they are for a polynomial on a curve: [Models and worlds](models.md) says how they change.
"""


def values_of(knob):
    if isinstance(knob, Dial):
        return knob.span
    if isinstance(knob, PointsKnob):
        return "[edits](points.md)"
    choices = ", ".join(knob.limits()["choices"])
    return f"any of {choices}" if isinstance(knob, Subset) else choices


def entry(experiment, common):
    shared = [knob.name for knob in experiment.knobs if common and knob in common.knobs]
    meanings = {name: metric.meaning for name, metric in common.metrics.items()} if common else {}
    shared += [name for name, metric in experiment.metrics.items() if meanings.get(name) == metric.meaning]
    rows = [(knob.name, values_of(knob), knob.spell(knob.default), knob.meaning) for knob in experiment.knobs]
    rows += [(name, "metric", "", metric.meaning) for name, metric in experiment.metrics.items()]
    table = [
        f"| `{name}` | " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
        for name, *cells in rows
        if name not in shared
    ]
    as_in_fit = f" As in `fit`: {', '.join(f'`{name}`' for name in shared)}." if shared else ""
    head = [f"## `{experiment.name}`", "", f"{experiment.summary}.{as_in_fit}", ""]
    return "\n".join([*head, "| Name | Values | Default | Meaning |", "|---|---|---|---|", *table, ""])


def models():
    """Each model's knobs and further metrics in `fit`, in each kind of world that suits it."""
    worlds = {"a curve": ("fit", "sine"), "stripes": ("fit", "stripes"), "the plane": ("fit", "circle")}
    rows, meanings = [], {}
    for model in model_names():
        model_knobs = [knob.name for knob in (model_named(model).size, *model_named(model).knobs)]
        variants = {where: settled(name, model=model, target=target) for where, (name, target) in worlds.items()}
        for where, (variant, settings) in {**variants, "a table": settled("penguins", model=model)}.items():
            try:
                variant.final(settings)
            except TutorError:
                continue
            own = [knob for knob in variant.knobs[2:] if knob.name in model_knobs]
            top = "" if where == "a table" else f"{variant.knobs[0].stops[-1]:,}"
            rows.append(f"| `{model}` | {where} | {top} | {'; '.join(f'`{k.name}` {values_of(k)}' for k in own)} |")
            meanings |= {name: metric.meaning for name, metric in variant.metrics.items() if name not in meanings}
    known = {*experiment_named("fit").metrics, *experiment_named("penguins").metrics}
    further = [f"| `{name}` | {meaning} |" for name, meaning in meanings.items() if name not in known]
    head = ["## Models", "", "These are their ranges in `fit`; other experiments may allow less.", ""]
    ranges = ["| Model | In | Most n | Knobs |", "|---|---|---|---|", *rows]
    return "\n".join([*head, *ranges, "", "| Metric of some models or worlds | Meaning |", "|---|---|", *further, ""])


@without_wine
def experiments():
    first, *others = map(experiment_named, experiment_names())
    return "\n".join([INTRODUCTION, entry(first, None), *(entry(other, first) for other in others), models()])


def overfitting():
    """Raise the degree of a lesson's own screen until the fit hits every point, starting from a good fit."""
    learner = Learner(study_at(BUNDLED, "overfitting"), (80, 24)).press("enter", "a", "enter", "escape", "0")
    learner.ui.theme = SVG_THEME
    start = learner.settings["degree"]
    stops = learner.study.panel.knobs["degree"].stops
    for degree in stops:  # a rehearsal, after which the axes hold still
        learner.study.set({"degree": degree}, notice_goals=False)
        compose(learner.ui)
    frames, seconds = [], []
    for degree in (*stops[stops.index(start) :], *stops[: stops.index(start)]):
        learner.study.set({"degree": degree}, notice_goals=False)
        frames.append(compose(learner.ui))
        seconds.append(PAUSE_SECONDS if degree in (start, stops[-1]) else FRAME_SECONDS)
    return as_animation(frames, seconds) + "\n"


GENERATED = {"experiments.md": experiments, "overfitting.svg": overfitting}

if __name__ == "__main__":
    for name, make in GENERATED.items():
        (DOCS / name).write_text(make(), encoding="utf-8")
