"""Each frame of `p` at 120x40, beside one key of the baseline. The target is a ratio of 0.5 or less."""

import sys
import tempfile
from pathlib import Path
from statistics import median

from tests.bench.harness import baseline, fresh, key_ms, p95, print_ratios
from tests.pty import QUESTION, now

# A frame begins when the player moves the knob, which only the tutor's own process can stamp. Linux's monotonic clock
# is the same in every process.
STAMPED = """\
import os, time
from tutor.cli.main import run
from tutor.study.playback import Playback
log, show = os.open({log!r}, os.O_WRONLY | os.O_APPEND), Playback.show
def stamped(playback, index):
    os.write(log, b"%f\\n" % time.perf_counter())
    show(playback, index)
Playback.show = stamped
run()
"""
DOWN = "\x1b[B"
CASES = {  # the lab's settings, and the keys that select the knob
    "degree": ([], DOWN * 2),
    "noise": ([], DOWN),
    "n, along n": (["along=n"], ""),
    "degree, along n": (["along=n"], DOWN * 2),
    "steps of descent": (["experiment=descent"], DOWN * 3),
}


def frame_ms(settings, keys):
    """Time each frame, from the knob's move until the last byte of the frame has arrived."""
    words = [word for setting in settings for word in ("--set", setting)]
    with tempfile.NamedTemporaryFile() as log:
        with fresh([sys.executable, "-c", STAMPED.format(log=log.name), "lab", *words]) as terminal:
            terminal.start()
            terminal.send(keys)
            terminal.settle(patience=0.3)
            terminal.send("p")
            ends = []
            while data := terminal.receive(1.0):
                ends += [now()] * data.count(QUESTION)
                terminal.display(data)
        starts = [float(stamp) for stamp in Path(log.name).read_text().split()]
    return [1e3 * (min(end for end in ends if end > start) - start) for start in starts]


def main():
    theirs = key_ms(baseline())
    rows = {}
    for name, (settings, keys) in CASES.items():
        frames = frame_ms(settings, keys)
        rows[f"{name}: median ms"] = median(frames), theirs
        rows[f"{name}: p95 ms"] = p95(frames), theirs
    print_ratios(rows)
