import signal

import pytest

from tests.frontends.tui.terminal.test_decoder import NOT_KEYS
from tests.pty import QUESTION

ENDLESS_WAIT = "import tutor.frontends.tui.terminal.driver as driver; driver.SEQUENCE_SECONDS = 3600"


def test_a_knob_turns(tutor):
    screen = tutor()
    before = screen.lines()[-3]
    screen.send("d")
    screen.wait_for_knob("degree", 4)
    screen.wait_until(lambda: "train" in before and screen.lines()[-3] != before, "new risks")


def test_a_byte_that_is_not_utf8_does_no_harm(tutor):
    screen = tutor()
    screen.send(b"\xff\xe9d")
    screen.wait_for_knob("degree", 4)


def test_reports_and_unknown_sequences_are_not_keys(tutor):
    screen = tutor()
    before = screen.text()
    screen.send(b"".join(NOT_KEYS) + b"n")
    screen.wait_for_knob("n", 40)
    screen.send("N0")  # 0 puts back any axis that has moved
    screen.wait_until(lambda: screen.text() == before, "the first screen")


def test_an_old_style_click_past_column_95_moves_a_slider(tutor):
    screen = tutor(size=(160, 30))
    row, line = next((row, line) for row, line in enumerate(screen.lines()) if "degree ━" in line)
    assert line.rindex("─") > 95
    screen.send(b"\x1b[M" + bytes([32, 33 + line.rindex("─"), 33 + row]))
    screen.wait_for_knob("degree", 30)


def test_esc_does_not_wait_for_textuals_delay(tutor):
    screen = tutor(env={"ESCDELAY": 3_600_000})
    screen.send("?")
    screen.wait_for("To share")
    screen.send("\x1b")
    screen.wait_for("Only prose")


def hold_esc(screen):
    """Send Esc on a link that then stalls, until the tutor has asked whether anything follows."""
    screen.answers = False
    screen.send("\x1b")
    screen.wait_until(lambda: screen.raw.endswith(QUESTION) and screen.unanswered, "the question")
    screen.answers = True


def test_a_lone_esc_is_obeyed_once_the_terminal_has_answered(tutor):
    screen = tutor(prelude=ENDLESS_WAIT)
    screen.send("?")
    screen.wait_for("To share")
    screen.send("\x1b")
    screen.wait_for("Only prose")


def test_a_lone_esc_is_obeyed_on_a_terminal_that_never_answers(tutor):
    screen = tutor(prelude=ENDLESS_WAIT, answers=False)
    screen.send("?")
    screen.wait_for("To share")
    screen.send("\x1b")
    screen.wait_for("Only prose")


@pytest.mark.parametrize(("key", "sign"), [("d", r"degree \S+ 4 "), ("]", "step 3/"), ("[", "step 1/")])
def test_esc_and_a_later_key_are_both_obeyed_on_a_slow_link(tutor, key, sign):
    """Without the Esc, the key would be typed into the prompt that = opens."""
    screen = tutor(prelude=ENDLESS_WAIT)
    screen.send("]=77")
    screen.wait_for("▸ 77")
    hold_esc(screen)
    screen.send(key)
    screen.answer()
    screen.wait_for(sign)


def test_an_arrow_key_is_one_key_however_long_the_link_stalls_within_it(tutor):
    screen = tutor(prelude=ENDLESS_WAIT)
    screen.send("=15")
    screen.wait_for("▸ 15")
    hold_esc(screen)
    screen.send("[D")
    screen.answer()
    screen.send("2\r")
    screen.wait_for_knob("n", 125)


def test_alt_with_a_key_is_no_command(tutor):
    screen = tutor()
    screen.send("\x1bq\x1bn\x1bN\x1bN\x1b\r\x1b[1;3Bd")
    screen.wait_for_knob("degree", 4)
    screen.wait_for_knob("n", 30)
    assert "step 1/" in screen.text()


def test_stopping_and_flow_control_keys_do_no_harm(tutor):
    screen = tutor(env={"TEXTUAL_ALLOW_SIGNALS": 1})
    screen.send("\x1a\x1c\x13\x04d")
    screen.wait_for_knob("degree", 4)
    screen.process.send_signal(signal.SIGTSTP)
    screen.send("d")
    screen.wait_for_knob("degree", 5)


def test_nothing_makes_a_students_session_write_files(tutor, tmp_path):
    folder = tmp_path / "empty"
    folder.mkdir()
    variables = {
        "TEXTUAL": "debug",
        "TEXTUAL_DEBUG": 1,
        "TEXTUAL_LOG": folder / "log",
        "TEXTUAL_SCREENSHOT": 0,
        "TEXTUAL_SCREENSHOT_LOCATION": folder,
        "TEXTUAL_DRIVER": "no.such:Driver",
        "TEXTUAL_PRESS": "q",
        "HOME": folder,
        "TMPDIR": folder,
        "EDITOR": f"touch {folder}/edited",
    }
    screen = tutor("sample/plain", "--student", "ann", env=variables, cwd=folder)
    control_keys = bytes(byte for byte in range(32) if byte not in b"\x03\x1b")
    screen.send(control_keys + b"\x1b[24~\x1b[21~eEd")
    screen.wait_for_knob("degree", 4)
    screen.send("q")
    assert screen.wait_for_exit() == 0
    assert list(folder.iterdir()) == []


def test_idling_writes_nothing_and_wakes_nothing(tutor):
    screen = tutor()
    screen.send("d")
    screen.wait_for_knob("degree", 4)

    def is_still():
        """For long enough that a timer of ten ticks a second would show."""
        before = screen.status("voluntary_ctxt_switches")
        return not screen.read(0.5) and screen.status("voluntary_ctxt_switches") == before

    screen.wait_until(is_still, "stillness")
    assert b"\x1b[?1003h" not in screen.raw  # or a passing mouse would wake it
