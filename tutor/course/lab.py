"""The lab: free play, as a step that shows every knob of an experiment."""

from collections.abc import Sequence
from functools import lru_cache

from tutor.core.literal import as_literal
from tutor.course.course import LAB
from tutor.course.lesson import Step, StepPart
from tutor.course.panel import Panel, plain_panel
from tutor.experiments import Experiment


def lab_step(experiment: Experiment, notes: Sequence[str] = ()) -> Step:
    """Make the lab for an experiment. `notes` are literal sentences to show first, such as what a table left out."""
    return Step(LAB, experiment.name, (StepPart(as_literal(" ".join(notes))),), plain_panel(experiment, is_lab=True))


@lru_cache(maxsize=1)
def lab_guide(panel: Panel) -> str:
    """Write the lab's text, which follows the model and the world."""
    experiment = panel.experiment
    printed = {name: experiment.metrics[name] for name in ("train", "test", *panel.printed)}
    paragraphs = [
        f"**{as_literal(experiment.summary)}.** Choose a knob with `↑` `↓`, then turn it with `←` `→` or type its value"
        " after `=`; `p` plays it. `a` changes the risks' x-axis, `x` chooses another experiment, and `m` leads to the"
        " course.",
        "### Knobs",
        "\n".join(_entry(knob.name, knob.label, knob.meaning) for knob in experiment.knobs),
        "### Printed below the charts",
        "\n".join(_entry(name, metric.label, metric.meaning) for name, metric in printed.items()),
    ]
    return "\n\n".join(paragraphs)


def _entry(name: str, label: str, meaning: str) -> str:
    shown_as = f" ({as_literal(label)})" if label else ""
    return f"- `{name}`{shown_as}: {as_literal(meaning)}"
