"""Styled lines: what prose, charts and screens are made of. A style names a role; the UI gives it colours."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rich.cells import cell_len, set_cell_size

Span = tuple[str, str]  # text, and its style: role names separated by spaces, or ""
Line = tuple[Span, ...]

CUT_MARK = (">", "warn")

_NOT_SIMPLE = re.compile(
    "[^ -~\u00ae-\u02ff\u0370-\u0482\u2010-\u2027\u2039\u203a\u2070-\u20bf\u2100-\u22ff\u2500-\u25fc\u2800-\u28ff]"
)
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Spell out control codes, so that no one's text can drive a terminal. Newlines stay; a tab is a space."""
    return _UNPRINTABLE.sub(lambda found: " " if found[0] == "\t" else ascii(found[0])[1:-1], text)


def text_of(line: Iterable[Span]) -> str:
    return "".join([text for text, _ in line])


def width_of(line: Iterable[Span]) -> int:
    text = text_of(line)
    return len(text) if is_simple(text) else cell_len(text)


def is_simple(text: str) -> bool:
    """Say quickly whether every character surely fills one cell. It knows those that frames are made of."""
    return not _NOT_SIMPLE.search(text)


@lru_cache(maxsize=256)  # most lines of a frame are those of the frame before
def padded(line: Line, width: int) -> Line:
    """Bring a line to exactly this width. One that is too long is cut, and ends in `>` to say so."""
    spare = width - width_of(line)
    if spare >= 0:
        return (*line, (" " * spare, "")) if spare else line
    kept: list[Span] = []
    room = width - 1
    for text, style in line:
        if room > 0:
            kept.append((set_cell_size(text, min(room, cell_len(text))), style))
        room -= cell_len(text)
    return (*kept, CUT_MARK) if width > 0 else ()


def spread(left: Line, right: Line, width: int) -> Line:
    """Put one part at each end of a row."""
    return (*left, (" " * max(1, width - width_of(left) - width_of(right)), ""), *right)


def restyled(line: Line, style: str) -> Line:
    """Lay a style beneath a line's own."""
    return tuple((text, f"{style} {own}".strip()) for text, own in line)


def flowed(items: Iterable[Line], width: int, gap: int) -> list[Line]:
    """Set whole items from left to right, starting a new line where one would not fit."""
    lines: list[Line] = []
    used = 0
    for item in items:
        needed = width_of(item)
        if lines and used + gap + needed <= width:
            lines[-1] = (*lines[-1], (" " * gap, ""), *item)
            used += gap + needed
        else:
            lines.append(item)
            used = needed
    return lines


def counted(count: int, thing: str) -> str:
    """Spell a count with its noun: 1 row, 1,200 rows."""
    return f"1 {thing}" if count == 1 else f"{count:,} {thing}s"


def title_of(name: str, label: str = "") -> str:
    """Give what a knob or a metric is called on screen: its label, or else its name in words."""
    return label or name.replace("_", " ")


def naming(opening: str, names: Sequence[str], width: int) -> str:
    """Finish a sentence with as many of the names as fit, and a count of the rest."""
    for shown in range(min(len(names), 12), 0, -1):
        ending = f" and {len(names) - shown} more." if shown < len(names) else "."
        if cell_len(sentence := opening + ", ".join(names[:shown]) + ending) <= width:
            return sentence
    return set_cell_size(opening + names[0], width - len(ending) - 3) + "..." + ending
