"""Placeholders in a question's texts: `{noise}`, `{before.test}`, and arithmetic such as `{= noise**2}`."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from tutor.core.expression import BEFORE, FUNCTIONS, parse_number
from tutor.core.knobs import Settings
from tutor.core.numbers import exact, figure
from tutor.course.panel import Panel
from tutor.course.questions.rounding import paper_value
from tutor.render.typeset import code_and_math_spans

MASK = "(hidden)"
WORKING_DIGITS = 3

_NAME = r"(?:before\.)?[a-z]\w*"
_PLACEHOLDER = re.compile(rf"\{{(?:(?P<name>{_NAME})|= (?P<arithmetic>[^{{}}\n]+))\}}")


def placeholders_in(text: str) -> list[str]:
    """List the names that a text's placeholders read, some of them as `before.NAME`."""
    return [name for found in _placeholders(text) for name in _names(found)]


def filled(
    text: str, panel: Panel, change: Settings, before: Settings, is_hidden: Callable[[str], bool] | None = None
) -> str:
    """Put in each knob and metric as it is after a change to the step's settings, or with `before.` after another."""

    def spelling(found: re.Match[str]) -> str:
        if not _is_placeholder(found):
            return found[0]
        if found["name"]:
            return named(found["name"]) or found[0]
        value = worked_out(found)
        return rf"\text{{{value}}}" if _enclosing_span(found) else value

    def named(placeholder: str) -> str | None:
        name = placeholder.removeprefix(BEFORE)
        own_change = change if name == placeholder else before
        settings = panel.apply(panel.settings, own_change)
        present = panel.under(settings)
        if name in present.knobs:
            return present.knobs[name].spell(settings[name])
        if name not in present.experiment.metrics:
            return None
        if is_hidden and is_hidden(placeholder):
            return MASK
        return panel.printed_value(own_change, name)

    def worked_out(found: re.Match[str]) -> str:
        values = values_at(panel, change, before)
        expression = parse_number(found["arithmetic"], [name for name in values if not name.startswith(BEFORE)])
        if is_hidden and any(map(is_hidden, expression.names)):
            return MASK
        digits = figure(paper_value(expression, values), WORKING_DIGITS)
        return digits if digits == "none" else exact(float(digits))  # without trailing zeros

    return _PLACEHOLDER.sub(spelling, text)


def values_at(panel: Panel, change: Settings, before: Settings) -> dict[str, Any]:
    """Give the knobs and metrics after a change to the step's settings, and as `before.NAME` after another."""
    earlier = {BEFORE + name: value for name, value in panel.values(before).items() if not name.startswith(BEFORE)}
    return panel.values(change) | earlier


def _placeholders(text: str) -> Iterator[re.Match[str]]:
    return filter(_is_placeholder, _PLACEHOLDER.finditer(text))


def _names(found: re.Match[str]) -> list[str]:
    if found["name"]:
        return [found["name"]]
    words = re.findall(rf"(?<![\w.]){_NAME}", found["arithmetic"])
    return [word for word in words if word not in (*FUNCTIONS, "pi")]


def _is_placeholder(found: re.Match[str]) -> bool:
    """Say whether a match counts. Code and formulas have braces of their own, but a formula may hold arithmetic."""
    span = _enclosing_span(found)
    if not span:
        return True
    is_formula = span.lstrip().startswith(("$", "\\", "```math"))
    return is_formula and not found["name"]


def _enclosing_span(found: re.Match[str]) -> str:
    """Give the code or formula that a match lies in, or "" if it is in prose."""
    spans = code_and_math_spans(found.string)
    return next((found.string[start:end] for start, end in spans if start <= found.start() < end), "")
