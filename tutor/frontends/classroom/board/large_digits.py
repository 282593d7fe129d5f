"""Percentages three rows high, to be read from the back of a room."""

ROWS = 3
WIDTH = 17  # of "100%", with a margin

_GLYPHS = {
    "0": ("█▀█", "█ █", "▀▀▀"),
    "1": ("▀█ ", " █ ", "▀▀▀"),
    "2": ("▀▀█", "█▀▀", "▀▀▀"),
    "3": ("▀▀█", "▀▀█", "▀▀▀"),
    "4": ("█ █", "▀▀█", "  ▀"),
    "5": ("█▀▀", "▀▀█", "▀▀▀"),
    "6": ("█▀▀", "█▀█", "▀▀▀"),
    "7": ("▀▀█", "  █", "  ▀"),
    "8": ("█▀█", "█▀█", "▀▀▀"),
    "9": ("█▀█", "▀▀█", "▀▀▀"),
    "%": ("▀ █", "▄▀ ", "▀ ▀"),
}


def large_percentage(percent: int) -> list[str]:
    """Draw a percentage in ROWS rows of WIDTH columns."""
    glyphs = [_GLYPHS[character] for character in f"{percent}%"]
    return [f"{' '.join(row)}  ".rjust(WIDTH) for row in zip(*glyphs, strict=True)]
