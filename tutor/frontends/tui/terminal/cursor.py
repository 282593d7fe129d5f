"""Moving the cursor in few bytes, with only what a VT100 knows. Rows and columns count from 0."""

from functools import lru_cache


def jump_to(y: int, x: int) -> str:
    """Give the sequence that moves the cursor to a cell from anywhere."""
    return f"\x1b[{y + 1};{x + 1}H"


def shortest_move(cursor: tuple[int, int] | None, y: int, x: int) -> str:
    """Give the shortest sequence that moves it there from a row and column, or from an unknown place."""
    if cursor is None:
        return jump_to(y, x)
    step = _down(y - cursor[0]) + _right(x - cursor[1])
    if len(step) <= len("\x1b[1;1H"):
        return step
    return min(jump_to(y, x), step, key=len)


@lru_cache(maxsize=256)
def _down(rows: int) -> str:
    if rows < 0:
        return min("\x1bM" * -rows, f"\x1b[{-rows}A", key=len)
    return min("\x1bD" * rows, f"\x1b[{rows}B", key=len)  # a line feed might also return the carriage


@lru_cache(maxsize=1024)
def _right(columns: int) -> str:
    if columns < 0:
        return min("\b" * -columns, f"\x1b[{-columns}D", key=len)
    return min("\x1b[C" * columns, f"\x1b[{columns}C", key=len)
