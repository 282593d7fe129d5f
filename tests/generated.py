"""The parts of the manual that are made from the code. `python -m tests.generated` writes them."""

from pathlib import Path

from tests.courses import BUNDLED, Learner, study_at, without_wine
from tutor.core.knobs import Dial, Subset
from tutor.experiments import experiment_named, experiment_names
from tutor.render.screen.frame import compose
from tutor.render.screen.svg import as_svg

DOCS = Path(__file__).parents[1] / "docs"
INTRODUCTION = """\
# Experiments

<!-- Written by `python -m tests.generated`. -->

A panel's `experiment` is one of these, and `x` opens any of them in the lab. Expressions can read each knob and metric.
Each has the knobs and metrics of `fit` that its entry names, with the same meanings.
"""


def values_of(knob):
    if isinstance(knob, Dial):
        return knob.span
    return "any of " * isinstance(knob, Subset) + ", ".join(knob.limits()["choices"])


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


@without_wine
def experiments():
    first, *others = map(experiment_named, experiment_names())
    return "\n".join([INTRODUCTION, entry(first, None), *(entry(other, first) for other in others)])


def screenshot():
    learner = Learner(study_at(BUNDLED, "overfitting"), (112, 32)).press("enter", "a", "enter")
    return as_svg(compose(learner.ui)) + "\n"


GENERATED = {"experiments.md": experiments, "screen.svg": screenshot}

if __name__ == "__main__":
    for name, make in GENERATED.items():
        (DOCS / name).write_text(make(), encoding="utf-8")
