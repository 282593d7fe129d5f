"""Frames of the screen as one looping SVG. It has no script, so GitHub plays it, and its first frame is its still."""

from itertools import accumulate, groupby

from rich.cells import split_graphemes

from tutor.render.screen.svg import BORDER, CELL_HEIGHT, CELL_WIDTH, colours_of, svg_of, svg_parts

BLANK = (" ", "")
BRAILLE = range(0x2800, 0x2900)
DOT_PLACES = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))  # by bit: across, and down
DOT_WIDTH = 2.8


def as_animation(frames, seconds):
    """Show each frame for its number of seconds. What all the frames share is drawn once."""
    grids = [[cells_of(line) for line in frame] for frame in frames]
    shared = [
        [cells[0] if len(set(cells)) == 1 else BLANK for cells in zip(*rows, strict=True)]
        for rows in zip(*grids, strict=True)
    ]
    parts = [style(seconds), *drawn(shared)]
    for number, grid in enumerate(grids):
        hidden = ' visibility="hidden"' if number else ""
        parts += [f'<g id="frame{number}"{hidden}>', *drawn(without(grid, shared)), "</g>"]
    return svg_of(frames[0], parts)


def cells_of(line):
    """Split a line into a span for each cell. The second cell of a wide character is empty."""
    cells = []
    for text, roles in line:
        for start, end, width in split_graphemes(text)[0]:
            cells += [(text[start:end], roles), *[("", roles)] * (width - 1)]
    return cells


def without(grid, shared):
    return [
        [BLANK if cell == common else cell for cell, common in zip(row, common_row, strict=True)]
        for row, common_row in zip(grid, shared, strict=True)
    ]


def style(seconds):
    """Give each frame its share of the loop, unless the reader has asked for less motion."""
    total = sum(seconds)
    edges = [f"{100 * time / total:.2f}%" for time in accumulate(seconds, initial=0)]
    rules = []
    for number in range(len(seconds)):
        # The first frame's two entries for 0% merge, and the later one wins.
        turns = {"0.00%": "hidden"} | {edges[number]: "visible", edges[number + 1]: "hidden"}
        steps = "".join(f"{edge}{{visibility:{state}}}" for edge, state in turns.items())
        rules.append(f"@keyframes show{number}{{{steps}}}")
        rules.append(f"#frame{number}{{animation:show{number} {total:g}s step-end infinite}}")
    return "<style>@media (prefers-reduced-motion:no-preference){\n" + "\n".join(rules) + "\n}</style>"


def drawn(grid):
    """Draw braille as dots, since few fonts have it and none joins it up, and all else as text."""
    lines = [as_line(BLANK if is_braille(text) else (text, roles) for text, roles in row) for row in grid]
    return [*svg_parts(lines), *dots(grid)]


def as_line(cells):
    runs = groupby(cells, key=lambda cell: cell[1])
    return tuple(("".join(text for text, _ in run), roles) for roles, run in runs)


def is_braille(text):
    return len(text) == 1 and ord(text) in BRAILLE


def dots(grid):
    """Yield a path of round dots for each colour."""
    by_ink = {}
    for row, cells in enumerate(grid):
        for column, (text, roles) in enumerate(cells):
            if is_braille(text):
                by_ink.setdefault(colours_of(roles)[0], []).extend(dots_in_cell(text, row, column))
    for ink, moves in by_ink.items():
        yield f'<path d="{"".join(moves)}" stroke="{ink}" stroke-width="{DOT_WIDTH}" stroke-linecap="round"/>'


def dots_in_cell(text, row, column):
    for bit, (across, down) in enumerate(DOT_PLACES):
        if ord(text) >> bit & 1:
            x = BORDER + (column + (across + 0.5) / 2) * CELL_WIDTH
            y = BORDER + (row + (down + 0.5) / 4) * CELL_HEIGHT
            yield f"M{x:.0f} {y:.0f}h.1"
