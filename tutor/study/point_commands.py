"""The keys of the point mode. Any other key does what it always does."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from tutor.core.knobs import COARSE_STEP
from tutor.study.point_mode import PointMode

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}


@dataclass(frozen=True)
class PointCommand:
    keys: tuple[str, ...]
    run: Callable[[PointMode], None]
    meaning: str = ""


NEXT = PointCommand(("tab", "."), partial(PointMode.choose, by=1), "take the next")
PREVIOUS = PointCommand(("shift+tab", ","), partial(PointMode.choose, by=-1), "take the one before")
LATER = PointCommand((">",), partial(PointMode.choose, by=COARSE_STEP), f"go on by {COARSE_STEP}")
EARLIER = PointCommand(("<",), partial(PointMode.choose, by=-COARSE_STEP), f"go back by {COARSE_STEP}")
ADD = PointCommand(("+",), PointMode.add, "add one beside it")
REMOVE = PointCommand(("-", "delete", "backspace"), PointMode.remove, "remove it")
FLIP = PointCommand(("f",), PointMode.flip, "flip its class")
POINT_COMMANDS = (NEXT, PREVIOUS, LATER, EARLIER, ADD, REMOVE, FLIP)
_MOVES = [
    PointCommand((modifier + arrow,), partial(PointMode.move, right=right, up=up, is_fine=bool(modifier)))
    for arrow, (right, up) in _ARROWS.items()
    for modifier in ("", "shift+")
]
POINT_KEYS = {key: command for command in (*POINT_COMMANDS, *_MOVES) for key in command.keys}
