"""Overlays in a real pty."""

import re
import signal
import subprocess
import sys

import pytest

from tests.courses import study_at
from tests.frontends.tui.terminal.test_frames import PATIENT
from tests.pty import QUESTION, TUTOR
from tutor.core.text import text_of
from tutor.frontends.tui.terminal import pacing
from tutor.render.screen import render

UP, DOWN, PAGE_DOWN, ESC = "\x1b[A", "\x1b[B", "\x1b[6~", "\x1b\x1b[0n"  # the report shows that Esc is no Alt
OPENING = ["m", "g", "?", "c", "x", f"{UP}{UP}="]


def cells(screen):
    """Give how each cell looks. A blank's ink doesn't show."""
    screen.lines()
    grid = screen.screen
    found = (grid.buffer[y][x] for y in range(grid.lines) for x in range(grid.columns))
    return [(cell.bg, cell.reverse) if cell.data == " " else cell for cell in found]


def visit_each(screen):
    for keys in OPENING:
        screen.send(keys)
        screen.wait_for("esc back")
        yield
        screen.send(ESC + DOWN * keys.count(UP))
        screen.wait_for(r"\? help")


@pytest.mark.parametrize(
    ("burst", "signs"),
    [
        pytest.param("mguess\rdd", ["Sample · Guess", r"degree \S+ 5 "], id="map"),
        pytest.param(f"m{PAGE_DOWN}{UP * 6}\rdd", ["Sample · Plain", r"degree \S+ 5 "], id="map by keys"),
        pytest.param("gdd\rdd", [r"degree \S+ 5 "], id="glossary"),
        pytest.param(f"?jk{ESC}dd", [r"degree \S+ 5 "], id="help"),
        pytest.param("cjddd", [r"degree \S+ 5 "], id="listing"),
        pytest.param("xguessd\x7f\rdd", ["Lab · guess", r"degree \S+ 5 "], id="experiments"),
        pytest.param(f"{UP}{UP}=abs(x)\rdd", [r"‹abs\(x\)›", r"degree \S+ 5 "], id="target"),
        pytest.param(f"{DOWN * 3}=tree\rdd", [r"leaves \S+ 6 "], id="model"),
        pytest.param(f"xpeng\r{UP}{UP}=depth \rrr", ["depth", "seed 3"], id="ticks"),
    ],
)
def test_a_burst_is_obeyed_in_order(tutor, burst, signs):
    screen = tutor("lab")
    screen.send(burst)
    screen.wait_for(*signs, r"\? help")


def test_the_bundled_map_is_searched_in_the_burst_that_opens_it(terminal):
    screen = terminal([*TUTOR, "lab"])
    screen.wait_for(r"\? help")
    screen.send("moverf\rrr")
    screen.wait_for("Overfitting and underfitting ·", r"\? help")


def test_closing_gives_back_the_very_screen_with_its_colour_fields(tutor, sample):
    screen = tutor("lab", "--set", "target=circle", "--set", "model=knn")
    finished = render(study_at(sample, "lab", target="circle", model="knn"), (80, 24), theme="terminal")
    screen.wait_until(lambda: screen.lines() == [text_of(line) for line in finished], "the finished frame")
    before = cells(screen)
    assert len({cell[0] for cell in before if len(cell) == 2}) > 2
    for _ in visit_each(screen):
        pass
    screen.wait_until(lambda: cells(screen) == before, "the first screen")


def test_resizing_repaints_an_overlay_and_then_the_lesson(tutor):
    screen = tutor("lab")
    lesson = screen.text()
    screen.send("x")
    screen.wait_for("esc back")
    menu = screen.text()
    screen.process.send_signal(signal.SIGSTOP)  # so that this resize is undone before it is noticed
    screen.resize((40, 10))
    screen.resize((80, 24))
    screen.process.send_signal(signal.SIGCONT)
    screen.wait_until(lambda: screen.text() == menu, "the menu")
    screen.resize((120, 40))
    screen.wait_until(lambda: "esc back" in screen.lines()[39], "the larger menu")
    screen.send(ESC)
    screen.wait_until(lambda: "? help" in screen.lines()[39] and "search" not in screen.text(), "the larger lesson")
    screen.resize((80, 24))
    screen.wait_until(lambda: screen.text() == lesson, "the first screen")


def test_ascii_without_colour(tutor):
    screen = tutor("lab", "--ascii", env={"NO_COLOR": 1})
    for _ in visit_each(screen):
        screen.send(PAGE_DOWN)
    screen.send("mé漢")
    screen.wait_for("search > eHan")
    assert screen.raw.isascii()
    codes = {int(code or 0) for codes in re.findall(rb"\x1b\[([\d;]*)m", screen.raw) for code in codes.split(b";")}
    assert codes <= {0, 1, 3, 4, 7, 39, 49}  # the last two are the terminal's own colours


def test_idling_in_an_overlay_writes_nothing_and_wakes_nothing(tutor):
    screen = tutor("lab")

    def is_still():
        """For long enough that a blinking cursor would show."""
        before = screen.status("voluntary_ctxt_switches")
        return not screen.read(0.6) and screen.status("voluntary_ctxt_switches") == before

    for _ in visit_each(screen):
        screen.wait_until(is_still, "stillness")
    screen.wait_until(is_still, "stillness")


def test_paints_are_dropped_while_answers_lag(tutor):
    screen = tutor("lab", prelude=PATIENT)
    screen.send("x")
    screen.wait_for("esc back")
    screen.answers = False
    asked = screen.raw.count(QUESTION)
    for letter in "double-desc":
        screen.send(letter)
        screen.read(0.05)
    assert "search ▸ double-desc" not in screen.text()
    assert screen.raw.count(QUESTION) - asked <= pacing.IN_FLIGHT
    screen.answers = True
    screen.answer()
    screen.wait_for("search ▸ double-desc ")


def test_launching_imports_no_overlay():
    code = "import sys, tutor.frontends.tui.launch, tutor.frontends.tui.app; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "tui.app" in modules
    assert "tui.overlays" not in modules
