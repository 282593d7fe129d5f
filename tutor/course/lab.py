"""The lab: free play, as a step that shows every knob of an experiment."""

import re
from collections.abc import Sequence
from dataclasses import replace
from string import punctuation

from tutor.course.course import LAB
from tutor.course.lesson import Step
from tutor.course.panel import plain_panel
from tutor.experiments import Experiment


def lab_step(experiment: Experiment, notes: Sequence[str] = ()) -> Step:
    """`notes` are literal sentences to show first, such as what was left out of a table."""
    panel = plain_panel(experiment)
    prose = [
        re.sub(f"[{re.escape(punctuation)}]", r"\\\g<0>", " ".join(" ".join(notes).split())),
        f"**{experiment.summary}.** Choose a knob with `↑` `↓`, then turn it with `←` `→` or type its value after `=`."
        " `x` chooses another experiment, and `m` leads to the course.",
        "### Knobs",
        "\n".join(f"- `{knob.name}`: {knob.meaning}" for knob in experiment.knobs),
        "### Printed below the charts",
        "\n".join(f"- `{name}`: {experiment.metrics[name].meaning}" for name in ("train", "test", *panel.printed)),
    ]
    return Step(LAB, experiment.name, "\n\n".join(prose), replace(panel, shown=tuple(panel.knobs)))
