"""What the benchmarks share: the baseline, fresh terminals, and tables of ratios."""

import contextlib
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from statistics import median, quantiles

from platformdirs import user_cache_path

from tests.pty import TUTOR, Terminal

BASELINE_PACKAGES = ["textual==8.2.8", "textual-plotext==1.0.1", "plotext==5.3.2", "numpy"]
PANEL = [*TUTOR, "lab", "--set", "n=30", "--set", "noise=0.3", "--set", "degree=3"]  # the baseline's settings
KNOB_KEYS = "ddddddnnnsssDDDDDDSSSNNN"


@cache
def baseline():
    """Its command. It needs plotext 5, so it has an environment of its own."""
    venv = user_cache_path("erm-tutor") / "baseline"
    if not (venv / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", "--clear", venv], check=True)
        subprocess.run([venv / "bin/pip", "install", "-q", *BASELINE_PACKAGES], check=True, capture_output=True)
        (venv / "ready").touch()
    return [str(venv / "bin/python"), str(Path(__file__).with_name("baseline.py"))]


@contextlib.contextmanager
def fresh(command, size=(120, 40)):
    with tempfile.TemporaryDirectory() as home, Terminal(command, size, {"TUTOR_HOME": home}, cwd=home) as terminal:
        yield terminal


def launch_ms(command):
    def once():
        with fresh(command) as terminal:
            return terminal.start(quiet=0.4)

    return median(once() for _ in range(5))


def paints(command, keys, size=(120, 40), quiet=0.12):
    """What each key painted, and the memory in use afterwards."""
    with fresh(command, size) as terminal:
        terminal.start()
        painted = [terminal.press(key, quiet) for key in keys]
        if any(paint.last is None for paint in painted):
            raise RuntimeError(f"one of the keys {keys} changed nothing on screen")
        return painted, terminal.memory_mb()


def key_ms(command, keys=KNOB_KEYS, size=(120, 40), quiet=0.12):
    return median(paint.last for paint in paints(command, keys, size, quiet)[0])


def p95(values):
    return quantiles(values, n=20, method="inclusive")[-1]


def print_ratios(rows):
    print(f"{'':36}{'tutor':>10}{'baseline':>10}{'ratio':>8}")
    for name, (ours, theirs) in rows.items():
        print(f"{name:36}{ours:10.1f}{theirs:10.1f}{ours / theirs:8.2f}")
