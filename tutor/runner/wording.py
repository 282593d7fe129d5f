"""Values and messages as short lines of plain text."""

import textwrap
from collections.abc import Iterable

import numpy as np

from tutor.runner.job import WIDTH

LABEL = 9  # columns for "expected" and the like
ROOM = WIDTH - LABEL


def clipped(line: str, width: int = WIDTH) -> str:
    return line if len(line) <= width else line[: width - 3] + "..."


def folded(message: str) -> list[str]:
    return textwrap.wrap(message[: 4 * WIDTH], WIDTH, max_lines=3, placeholder=" ...")


def spelt(value: object, room: int = ROOM) -> str:
    """One line. An array that is cut short says what shape it has."""
    text = _spelt(value)
    if len(text) <= room or not isinstance(value, np.ndarray):
        return clipped(text, room)
    end = f" ... shape {value.shape}"
    return text[: max(0, room - len(end))].rpartition(" ")[0] + end


def _spelt(value: object, depth: int = 0) -> str:
    if isinstance(value, np.generic | np.ndarray) and not value.ndim:
        value = value.item()
    if isinstance(value, float):
        return f"{value + 0.0:.6g}"
    if isinstance(value, list | tuple | np.ndarray) and depth < 3:
        items = np.asarray(value) if isinstance(value, np.ndarray) else value  # a row of np.matrix is a matrix
        inside = ", ".join(_spelt(item, depth + 1) for item in items[: ROOM // 2])
        return f"({inside})" if isinstance(value, tuple) else f"[{inside}]"
    if callable(value) and hasattr(value, "__name__"):
        return str(value.__name__)
    return " ".join(repr(value)[: 2 * WIDTH].split())


def described(arguments: Iterable[tuple[str, object]]) -> list[str]:
    """`name = value` for each argument, on as few lines as hold them."""
    lines: list[str] = []
    for name, value in arguments:
        item = f"{name} = {spelt(value, ROOM - len(name) - 3)}"
        if lines and len(lines[-1]) + 3 + len(item) <= WIDTH:
            lines[-1] += "   " + item
        else:
            lines.append(f"{'' if lines else 'input':{LABEL}}{item}")
    return lines


def labelled(label: str, value: object) -> str:
    return f"{label:{LABEL}}{spelt(value)}"
