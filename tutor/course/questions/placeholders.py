"""Placeholders such as `{noise}` and `{before.test}` in a question's texts."""

import re
from collections.abc import Callable

from tutor.core.expression import BEFORE
from tutor.core.knobs import Settings
from tutor.core.numbers import figure
from tutor.course.panel import Panel

MASK = "(hidden)"

# Code and formulas have braces of their own, so they are matched first, with no name, and left alone.
_PLACEHOLDER = re.compile(
    r"(`+).*?\1|\$\$.*?\$\$|\$(?!\s)[^$]*(?<!\s)\$(?!\d)|\{(?P<name>(?:before\.)?[a-z]\w*)\}", re.DOTALL
)


def placeholders_in(text: str) -> list[str]:
    """List the names of a text's placeholders, some of them as `before.NAME`."""
    return [found["name"] for found in _PLACEHOLDER.finditer(text) if found["name"]]


def filled(text: str, panel: Panel, change: Settings, is_hidden: Callable[[str], bool] | None = None) -> str:
    """Put in each knob and metric as it is after a change to the step's settings, or with `before.` without it."""

    def spelling(found: re.Match[str]) -> str:
        placeholder = found["name"]
        if placeholder is None:
            return found[0]
        name = placeholder.removeprefix(BEFORE)
        settings = panel.apply(panel.settings, change) if name == placeholder else panel.settings
        present = panel.under(settings)
        if name in present.knobs:
            return present.knobs[name].spell(settings[name])
        if name not in present.experiment.metrics:
            return found[0]
        if is_hidden and is_hidden(placeholder):
            return MASK
        return figure(panel.values(change)[placeholder])

    return _PLACEHOLDER.sub(spelling, text)
