from tests.mouse import find, mouse_report
from tests.pty import QUESTION
from tutor.frontends.tui.terminal import pacing

PATIENT = "import tutor.frontends.tui.terminal.pacing as pacing; pacing.PATIENCE = 3600"
PICTURE = (slice(None, 20), slice(None, 38))


def pressed_on_a_point(screen):
    """Press on the leftmost point, and give its cell. The legend's own dot is in the second column."""
    column, row = find(screen.lines(), "•", PICTURE[0], slice(3, 38))
    screen.send(mouse_report("press", column, row))
    screen.wait_for("◆", "drag out of the frame")
    return column, row


def test_a_burst_of_drags_on_a_slow_link_drops_frames_and_ends_in_silence(tutor):
    screen = tutor("sample/plain", "--set", "n=8", prelude=PATIENT)
    column, row = pressed_on_a_point(screen)
    screen.answers = False
    asked = screen.raw.count(QUESTION) - screen.unanswered
    screen.type(mouse_report("drag", column + step % 20, row - step % 2) for step in range(1, 60))
    screen.type(["".join(mouse_report("drag", column + step % 20, row) for step in range(100))])
    screen.type([mouse_report("drag", 30, row - 1)])
    assert screen.raw.count(QUESTION) - asked <= pacing.IN_FLIGHT
    screen.answers = True
    screen.answer()
    screen.wait_until(lambda: screen.lines()[row - 1][30] == "◆", "the point under the pointer")
    assert screen.raw.count(QUESTION) - asked <= pacing.IN_FLIGHT + 2

    screen.send(mouse_report("release", 30, row - 1))
    screen.wait_for("points 1 edited", r"\? help")
    screen.settle(quiet=0.3, patience=0.3)
    assert screen.read(0.5) == 0


def test_the_right_button_removes_and_the_keys_move(tutor):
    screen = tutor("sample/plain", "--set", "n=8")
    cell = pressed_on_a_point(screen)
    screen.send(mouse_report("release", *cell) + mouse_report("right", *cell))
    screen.wait_for("points 1 edited")
    screen.send(".\x1b[1;2A")
    screen.wait_for("points 2 edited", "esc done")
