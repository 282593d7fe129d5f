"""Lists and cells, as the messages about a table spell them."""

from collections.abc import Sequence

from tutor.core.text import printable


def listed(items: Sequence[object], most: int = 6) -> str:
    """List the first few items, and count the rest."""
    shown = ", ".join(map(str, items[:most]))
    return f"{shown} and {len(items) - most:,} more" if len(items) > most else shown


def on_lines(lines: Sequence[int]) -> str:
    """Name some of a file's lines: `line 3`, or `lines 3, 5`."""
    return f"lines {listed(lines)}" if len(lines) > 1 else f"line {lines[0]}"


def tidied(cell: str) -> str:
    """Put a cell's text on one line, with any control codes spelt out."""
    return printable(" ".join(cell.split()))


def quoted(cell: str) -> str:
    """Quote a cell's text, cut short enough for a one-line message."""
    text = tidied(cell)
    return f"'{text}'" if len(text) <= 40 else f"'{text[:37]}...'"
