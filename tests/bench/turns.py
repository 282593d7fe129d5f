"""Every knob of every step at 80x24, in CPU time and with no terminal: the turns of `steps`, in two minutes."""

import gc
import random
from statistics import median
from time import process_time

from tests.bench.harness import p95
from tests.bench.steps import RIGHT, turns
from tests.courses import BUNDLED, Learner, study_at
from tutor.render.screen.frame import compose

WATCHED = 0.15  # seconds of a long simulation, after which it is left


def longest_slice(study):
    """Give the longest that a key could wait for a simulation."""
    began = process_time()
    longest = 0.0
    is_working = True
    while is_working and process_time() - began < WATCHED:
        start = process_time()
        is_working = study.refine()
        longest = max(longest, process_time() - start)
    return longest


def timed_turn(step, change, key, name):
    study = study_at(BUNDLED, step.id, **change, seed=random.randrange(100, 100_000))
    ui = Learner(study).ui
    compose(ui)
    start = process_time()
    study.turn(name, 1 if key == RIGHT else -1)
    compose(ui)
    frame = process_time() - start
    return frame * 1e3, longest_slice(study) * 1e3, f"{step.id} {name} {step.panel.spell(change)}"


def main():
    steps = BUNDLED.steps()
    gc.freeze()  # as the app does
    timings = [timed_turn(step, change, key, name) for step in steps for _, change, _, key, name in turns(step)]
    frames = [frame for frame, _, _ in timings]
    print(f"{len(frames)} turns: first frame median {median(frames):.1f}, p95 {p95(frames):.1f} ms")
    print("The slowest frames, and the longest slice of a simulation:")
    for frame, longest, what in [*sorted(timings)[:-6:-1], max(timings, key=lambda timing: timing[1])]:
        print(f"    {frame:6.1f} {longest:6.1f}  {what}")
