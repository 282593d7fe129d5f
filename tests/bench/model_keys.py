"""Keys with the other models at 120x40, decision regions included, beside the baseline's key."""

from statistics import median

from tests.bench.harness import KNOB_KEYS, baseline, paints, print_ratios
from tests.pty import TUTOR

CASES = (
    ("knn", "sine"),
    ("tree", "sine"),
    ("forest", "sine"),
    ("boosting", "sine"),
    ("forest", "circle"),
    ("boosting", "circle"),
    ("knn", "circle"),
    ("tree", "circle"),
    ("logistic", "circle"),
    ("lasso", "sine"),
    ("network", "sine"),
    ("network", "circle"),
)
KEYS = "ddnnssrDDSSNNr"


def medians(command, keys):
    """Milliseconds to the first frame and to the last, and bytes."""
    painted, _ = paints(command, keys)
    return [median(getattr(paint, name) for paint in painted) for name in ("first", "last", "size")]


def main():
    _, their_ms, their_bytes = medians(baseline(), KNOB_KEYS)
    rows = {}
    for model, target in CASES:
        settings = ["--set", f"model={model}", "--set", f"target={target}", "--set", "n=200"]
        first_ms, ms, size = medians([*TUTOR, "lab", *settings], KEYS)
        rows[f"{model}, {target}: first ms"] = first_ms, their_ms
        rows[f"{model}, {target}: ms"] = ms, their_ms
        rows[f"{model}, {target}: bytes"] = size, their_bytes
    print_ratios(rows)
