"""Every knob of every step through a pty, at the step's settings and at the ends of its range, on a random seed."""

import random
import re
from statistics import median

from tests.bench.harness import baseline, fresh, key_ms, p95
from tests.courses import BUNDLED, study_at
from tests.pty import TUTOR, now
from tutor.core.knobs import Dial

DOWN, RIGHT, LEFT = "\x1b[B", "\x1b[C", "\x1b[D"


def turns(step):
    """Where to start, which knob to choose, and which way to turn it."""
    for index, knob in enumerate(study_at(BUNDLED, step.id).knobs):
        value = step.panel.settings[knob.name]
        yield "settings", {}, index, LEFT if value == knob.stops[-1] else RIGHT, knob.name
        if isinstance(knob, Dial) and knob.name != "seed":
            yield "ends", {knob.name: knob.stops[1]}, index, LEFT, knob.name
            yield "ends", {knob.name: knob.stops[-2]}, index, RIGHT, knob.name


def until_final(terminal, keys, quiet):
    """Milliseconds to the first frame, which has the new risks, and to the last."""
    start, stamps = len(terminal.raw), []
    sent = terminal.send(keys)
    while True:
        timeout = quiet if stamps else 1.5
        while terminal.read(timeout):
            stamps.append(now())
            timeout = quiet
        if not re.search("Working [━─]", terminal.text()):
            break
        quiet = 0.15
    if len(terminal.raw) == start:
        return None
    return (stamps[0] - sent) * 1e3, (stamps[-1] - sent) * 1e3


def sweep(size):
    timings = {"settings": [], "ends": []}
    with fresh(TUTOR, size) as terminal:
        terminal.start()
        for step in BUNDLED.steps():
            for where, change, index, key, name in turns(step):
                settings = step.panel.spell({**change, "seed": random.randrange(100, 100_000)}, " ")
                # N puts the selection on the first knob.
                until_final(terminal, f"No\x1b[200~{step.id} {settings}\x1b[201~\r{DOWN * index}", quiet=0.04)
                if timing := until_final(terminal, key, quiet=0.015):
                    timings[where].append((*timing, f"{step.id} {name} {step.panel.spell(change)}"))
    return timings


def main():
    for size in ((80, 24), (200, 60)):
        limit = key_ms(baseline(), size=size)
        print(f"{size[0]}x{size[1]}: the baseline's key to frame is {limit:.1f} ms")
        for where, timings in sweep(size).items():
            first, last = [timing[0] for timing in timings], [timing[1] for timing in timings]
            print(
                f"  at the {where}, {len(timings)} turns: first frame median {median(first):.1f}, p95 {p95(first):.1f},"
                f" worst {max(first):.1f} ms ({sum(ms > limit for ms in first)} over the baseline's);"
                f" final picture worst {max(last):.0f} ms"
            )
            for first_ms, last_ms, what in [*sorted(timings)[:-6:-1], max(timings, key=lambda timing: timing[1])]:
                print(f"    {first_ms:6.1f} {last_ms:6.0f}  {what}")
