"""The lab: free play, as a step that shows every knob of an experiment."""

from dataclasses import replace

from tutor.course.course import LAB
from tutor.course.lesson import Step
from tutor.course.panel import plain_panel
from tutor.experiments import Experiment


def lab_step(experiment: Experiment) -> Step:
    panel = plain_panel(experiment)
    prose = [
        f"**{experiment.summary}.** Choose a knob with `↑` `↓`, then turn it with `←` `→` or type its value after `=`."
        " `x` chooses another experiment, and `m` leads to the course.",
        "### Knobs",
        "\n".join(f"- `{knob.name}`: {knob.meaning}" for knob in experiment.knobs),
        "### Printed below the charts",
        "\n".join(f"- `{name}`: {experiment.metrics[name]}" for name in ("train", "test", *panel.printed)),
    ]
    return Step(LAB, experiment.name, "\n\n".join(prose), replace(panel, shown=tuple(panel.knobs)))
