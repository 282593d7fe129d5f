"""One learner at 120x40, beside the baseline."""

from pathlib import Path
from statistics import median

from tests.bench.harness import KNOB_KEYS, PANEL, baseline, fresh, key_ms, launch_ms, p95, paints, print_ratios
from tests.pty import TUTOR, now


def first_key_ms(panel):
    """From the launch until a key that is pressed at the first sight of a frame has turned its knob."""
    with fresh(panel) as terminal:
        terminal.wait_for("noise", "train")
        terminal.send("d")
        terminal.wait_for(r"degree\W+4\b")
        return (now() - terminal.launched) * 1e3


def figures(course, panel):
    keys, memory = paints(panel, KNOB_KEYS * 2)
    return {
        "launch ms": launch_ms(course),
        "launch and a first key ms": median(first_key_ms(panel) for _ in range(5)),
        "key to frame ms": median(paint.last for paint in keys),
        "key to frame p95 ms": p95([paint.last for paint in keys]),
        "bytes per key": median(paint.size for paint in keys),
        "next step ms": key_ms(course, "]" * 12, quiet=0.4),  # the baseline pauses in mid-step
        "memory MB": memory,
    }


def idle(seconds=5):
    with fresh(PANEL) as terminal:
        terminal.start()

        def cpu_ms():
            threads = Path(f"/proc/{terminal.process.pid}/task").glob("*/schedstat")
            return sum(int(file.read_text().split()[0]) for file in threads) / 1e6

        before, written = cpu_ms(), terminal.read(seconds)
        print(f"idle for {seconds} s: {written} bytes, {cpu_ms() - before:.1f} ms of CPU")


def main():
    ours, theirs = figures(TUTOR, PANEL), figures(baseline(), baseline())
    rows = {name: (ours[name], theirs[name]) for name in ours}
    largest = [*TUTOR, "lab", "--set", "n=100000"]
    for name, keys in (("degree and noise", "ddssDDSS" * 2), ("n", "Nn" * 8), ("r", "r" * 16)):
        rows[f"n = 100,000: {name} ms"] = key_ms(largest, keys), theirs["key to frame ms"]
    print_ratios(rows)
    idle()
