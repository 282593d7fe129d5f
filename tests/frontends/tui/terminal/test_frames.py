import random
import signal

import pyte
import pytest

from tests.courses import Learner, study_at
from tests.pty import QUESTION
from tutor.frontends.tui.terminal import pacing
from tutor.render.screen import render
from tutor.render.screen.palette import style_of

PATIENT = "import tutor.frontends.tui.terminal.pacing as pacing; pacing.PATIENCE = 3600"


def turn_up(screen, first, last):
    """Raise the degree, waiting to see each value."""
    for degree in range(first, last + 1):
        screen.send("d")
        screen.wait_for_knob("degree", degree)


def looks(screen):
    cells = (screen.buffer[y][x] for y in range(screen.lines) for x in range(screen.columns))
    return [cell.reverse if cell.data == " " else cell for cell in cells]


def painted_afresh(study, size):
    screen = pyte.Screen(*size)
    rows = (
        "".join(style_of(style, "terminal").render(text) for text, style in line)
        for line in render(study, size, theme="terminal")
    )
    pyte.Stream(screen).feed("\r\n".join(rows))
    return looks(screen)


def test_a_terminal_that_never_answers_gets_every_frame(tutor):
    screen = tutor(answers=False, prelude=PATIENT)
    turn_up(screen, 4, 9)
    screen.send("q")
    assert screen.wait_for_exit() == 0


def test_a_terminal_that_stops_answering_is_given_up_on(tutor):
    screen = tutor(prelude="import tutor.frontends.tui.terminal.pacing as pacing; pacing.PATIENCE = 0.2")
    turn_up(screen, 4, 5)
    screen.answers = False
    turn_up(screen, 6, 12)
    screen.send("q")
    assert screen.wait_for_exit() == 0


def test_frames_are_dropped_while_answers_lag(tutor):
    screen = tutor(prelude=PATIENT)
    screen.answers, asked = False, screen.raw.count(QUESTION)
    turn_up(screen, 4, 5)
    screen.type("d" * 20)
    assert screen.raw.count(QUESTION) - asked <= pacing.IN_FLIGHT
    screen.answers = True
    screen.answer()
    screen.wait_for_knob("degree", 25)
    assert screen.raw.count(QUESTION) - asked <= pacing.IN_FLIGHT + 2


@pytest.mark.parametrize("lost", [1, 2, 9])
def test_lost_answers_cost_one_wait_and_pacing_then_resumes(monkeypatch, lost):
    clock, pacer = [0.0], pacing.Pacer()
    monkeypatch.setattr(pacing, "monotonic", lambda: clock[0])
    pacer.answered()
    waits = []
    for frame in range(20):
        waits.append(pacer.frame_delay())
        clock[0] += waits[-1] + 1
        assert pacer.frame_delay() == 0
        pacer.asked()
        if frame >= lost:
            pacer.answered()
    assert sum(waits) <= 2 * pacing.PATIENCE
    assert not any(waits[-5:])
    pacer.asked()
    pacer.asked()
    assert pacer.frame_delay() > 0


def test_the_patched_screen_equals_a_fresh_one_after_many_keys_and_resizes(tutor, sample):
    screen, twin, chance = tutor(), Learner(study_at(sample, "sample/plain")), random.Random(0)
    for size in [(80, 24), (121, 37), (64, 20), (100, 30), (100, 30), (80, 24)]:
        for part in range(2):
            # Axes depend on which frames of a burst were drawn, until 0 fits them afresh.
            keys = [*chance.choices("nNsSddDr0][", k=12), *"][n0"]
            screen.type(keys)
            twin.press(*keys)
            if part == 0:
                screen.resize((chance.randint(20, 130), chance.randint(5, 40)))
                screen.resize(size)
        expected = painted_afresh(twin.study, size)
        screen.wait_until(lambda: screen.lines() and looks(screen.screen) == expected, size)  # noqa: B023


def test_a_resize_that_is_undone_before_it_is_noticed_still_repaints(tutor):
    screen = tutor()
    before = screen.text()
    screen.process.send_signal(signal.SIGSTOP)
    screen.resize((40, 10))
    screen.resize((80, 24))
    assert screen.text() != before
    screen.process.send_signal(signal.SIGCONT)
    screen.wait_until(lambda: screen.text() == before, "the first screen")
