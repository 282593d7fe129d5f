"""Values and messages as short lines of plain text."""

import textwrap
from collections.abc import Iterable

import numpy as np

from tutor.runner.messages import WIDTH

LABEL_WIDTH = 9  # columns for "expected" and the like
VALUE_WIDTH = WIDTH - LABEL_WIDTH
_GAP = "   "
_MOST_DEPTH = 3


def clipped(line: str, width: int = WIDTH) -> str:
    """Cut a line to a width, ending it in dots if anything is lost."""
    return line if len(line) <= width else line[: width - 3] + "..."


def wrapped(message: str) -> list[str]:
    """Wrap a message to three lines at most."""
    return textwrap.wrap(message[: 4 * WIDTH], WIDTH, max_lines=3, placeholder=" ...")


def format_value(value: object, width: int = VALUE_WIDTH) -> str:
    """Spell a value on one line. An array that is cut short says what shape it has."""
    text = _format_nested(value)
    if len(text) <= width or not isinstance(value, np.ndarray):
        return clipped(text, width)
    end = f" ... shape {value.shape}"
    return text[: max(0, width - len(end))].rpartition(" ")[0] + end


def format_arguments(arguments: Iterable[tuple[str, object]]) -> list[str]:
    """Spell `name = value` for each argument, on as few lines as hold them."""
    lines: list[str] = []
    for name, value in arguments:
        start = f"{name} = "
        item = start + format_value(value, VALUE_WIDTH - len(start))
        if lines and len(lines[-1] + _GAP + item) <= WIDTH:
            lines[-1] += _GAP + item
        else:
            lines.append(labelled("" if lines else "input", item))
    return lines


def labelled(label: str, text: str) -> str:
    """Put a label in the column before some text."""
    return f"{label:{LABEL_WIDTH - 1}} {text}"


def _format_nested(value: object, depth: int = 0) -> str:
    if isinstance(value, np.generic | np.ndarray) and not value.ndim:
        value = value.item()
    if isinstance(value, float):
        return f"{value + 0.0:.6g}"  # the sum turns -0 into 0
    if isinstance(value, list | tuple | np.ndarray) and depth < _MOST_DEPTH:
        items = np.asarray(value) if isinstance(value, np.ndarray) else value  # a row of np.matrix is a matrix
        inside = ", ".join(_format_nested(item, depth + 1) for item in items[: VALUE_WIDTH // 2])
        return f"({inside})" if isinstance(value, tuple) else f"[{inside}]"
    if callable(value) and hasattr(value, "__name__"):
        return str(value.__name__)
    return " ".join(repr(value)[: 2 * WIDTH].split())
