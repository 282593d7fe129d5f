import re

import pytest

from tests.courses import study_at
from tests.pty import QUESTION
from tutor.core.text import text_of
from tutor.frontends.tui.terminal import pacing
from tutor.render.screen import render

PATIENT = "import tutor.frontends.tui.terminal.pacing as pacing; pacing.PATIENCE = 3600"
QUICK = "import tutor.study.playback as playback; playback.SECONDS = 1.0"
# A clock that moves only when it is read, so that a busy machine skips no frames.
STEADY = "import itertools, tutor.frontends.tui.player as player; player.monotonic = itertools.count(0, 0.015).__next__"
ENDLESS = "import tutor.study.playback as playback; playback.SECONDS = playback.LONGEST_FRAME_SECONDS = 1e5"
PLAYING = "stops playing"


def degree_on(screen):
    return int(re.search(r"degree \S*●\S* (\d+)", screen.text())[1])


def play_degree(screen):
    screen.send("d")
    screen.wait_for_knob("degree", 4)
    screen.send("p")


def assert_silent(screen):
    """Wait for a spell in which the process neither writes nor wakes, which a timer left running would never give."""

    def is_still():
        wakes = screen.status("voluntary_ctxt_switches")
        return not screen.read(0.4) and screen.status("voluntary_ctxt_switches") - wakes <= 4

    screen.wait_until(is_still, "silence")


def test_frames_arrive_in_order_and_then_all_is_silent(tutor):
    screen, seen = tutor(prelude=f"{QUICK}\n{STEADY}"), []
    play_degree(screen)
    screen.wait_for(PLAYING)
    screen.wait_until(lambda: seen.append(degree_on(screen)) or PLAYING not in screen.text(), "the end")
    assert seen == sorted(seen)
    assert len(set(seen)) > 3
    assert degree_on(screen) == 30
    assert_silent(screen)


@pytest.mark.parametrize(
    "typed",
    [
        "d",
        "\x03",
        "\x1b[<0;60;21M\x1b[<32;70;21M\x1b[<0;70;21m",
        "\x1b[<2;9;9M",
        "\x1b[<65;9;3M",
        "\x1b[200~d\x1b[201~",
    ],
    ids=["key", "ctrl+c", "drag", "right click", "wheel", "paste"],
)
def test_any_input_stops_it_without_waiting_for_a_frame_and_does_nothing_else(tutor, typed):
    screen = tutor(prelude=ENDLESS)
    play_degree(screen)
    screen.wait_for(PLAYING)
    screen.send(typed)
    screen.wait_for(r"\? help")
    screen.send("s")
    screen.wait_for_knob("noise", "0.35")
    assert degree_on(screen) == 0


def test_a_slow_link_skips_frames_and_has_no_backlog(tutor):
    screen = tutor(prelude=f"{PATIENT}\n{QUICK}")
    screen.send("d")
    screen.wait_for_knob("degree", 4)
    screen.answers, asked = False, screen.raw.count(QUESTION)
    screen.send("p")
    screen.wait_for(PLAYING)
    screen.settle(quiet=1.2, patience=1.2)  # longer than the whole playback would take
    assert screen.raw.count(QUESTION) - asked <= pacing.IN_FLIGHT
    screen.answers = True
    screen.answer()
    screen.wait_for(r"\? help")
    assert degree_on(screen) == 30
    assert screen.raw.count(QUESTION) - asked <= pacing.IN_FLIGHT + 3
    assert_silent(screen)


def test_a_chart_along_n_is_finished_with_no_further_key(tutor, sample):
    screen = tutor("lab", "--set", "experiment=luck")
    screen.send("a")
    finished = render(study_at(sample, "lab", experiment="luck", along="n"), (80, 24), theme="terminal")
    screen.wait_until(lambda: screen.lines() == [text_of(line) for line in finished], "the whole chart")
    assert_silent(screen)
