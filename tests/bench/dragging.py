"""Frames of a drag at 120x40, beside the baseline's key."""

from statistics import median

from tests.bench.harness import PANEL, baseline, fresh, key_ms, p95, print_ratios
from tests.mouse import find, mouse_report
from tests.pty import TUTOR

LAB = [*TUTOR, "lab", "--set"]
CASES = {
    "a point, degree 3": (PANEL, "•"),
    "a point, degree 12": ([*LAB, "degree=12"], "•"),
    "a point, n = 1,000": ([*LAB, "n=1000"], "•·"),
    "a point, k-NN": ([*LAB, "model=knn"], "•"),
    "a point, tree": ([*LAB, "model=tree"], "•"),
    "a point in the plane": ([*LAB, "model=logistic", "--set", "target=circle"], "○"),
    "one-point": ([*LAB, "experiment=one-point"], "◈"),
    "an end of a line": ([*LAB, "experiment=salary"], "◈"),
}
ZIGZAG = [(columns, rows) for columns in range(1, 13) for rows in (2, -2)]
PICTURE = (slice(3, 18), slice(58, None))  # its rows and columns, less the legend


def drag_ms(command, glyphs):
    """Press on the first of these glyphs in the picture, and time each move."""
    with fresh(command) as terminal:
        terminal.start()
        column, row = find(terminal.lines(), glyphs, *PICTURE)
        row_in_frame = min(max(row, 6), 14)
        terminal.press(mouse_report("press", column, row), patience=0.5)
        moves = [mouse_report("drag", min(column, 100) + right, row_in_frame + down) for right, down in ZIGZAG]
        return [terminal.press(move).last for move in moves]


def main():
    theirs = key_ms(baseline())
    rows = {}
    for name, case in CASES.items():
        frames = drag_ms(*case)
        rows[f"{name} ms"] = median(frames), theirs
        rows[f"{name} p95 ms"] = p95(frames), theirs
    print_ratios(rows)
