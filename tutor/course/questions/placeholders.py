"""Placeholders such as `{noise}` and `{before.test}` in a question's texts."""

import re
from collections.abc import Callable

from tutor.core.expression import BEFORE
from tutor.core.knobs import Settings
from tutor.core.numbers import figure
from tutor.course.panel import Panel
from tutor.render.typeset import code_and_math_spans

MASK = "(hidden)"

_PLACEHOLDER = re.compile(r"\{(?P<name>(?:before\.)?[a-z]\w*)\}")


def placeholders_in(text: str) -> list[str]:
    """List the names of a text's placeholders, some of them as `before.NAME`."""
    return [found["name"] for found in _PLACEHOLDER.finditer(text) if _is_in_prose(found)]


def filled(text: str, panel: Panel, change: Settings, is_hidden: Callable[[str], bool] | None = None) -> str:
    """Put in each knob and metric as it is after a change to the step's settings, or with `before.` without it."""

    def spelling(found: re.Match[str]) -> str:
        placeholder = found["name"]
        if not _is_in_prose(found):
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


def _is_in_prose(found: re.Match[str]) -> bool:
    """Say whether a match lies outside code and formulas, which have braces of their own."""
    return not any(start <= found.start() < end for start, end in code_and_math_spans(found.string))
