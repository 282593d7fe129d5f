import re
import shlex
import signal
import subprocess
from functools import partial

import pytest

from tests.courses import write_course
from tests.pty import TUTOR
from tests.questions import NUMBER, lesson
from tutor.frontends.tui.terminal.driver import LEAVING_SECONDS

CODE = """\
# Code

## Double

```question
id = "it"
kind = "code"
ask = "Double x."
function = "double"
starter = "def double(x):\\n    return ..."
solution = "def double(x):\\n    return 2 * x"
cases = [{ args = [1], returns = 2 }]
```
"""
HANG_UPS = {
    "delivered": None,
    "ignored": partial(signal.signal, signal.SIGHUP, signal.SIG_IGN),
    "never arriving": partial(signal.pthread_sigmask, signal.SIG_BLOCK, [signal.SIGHUP]),
}
NO_DEADLINE = "import tutor.frontends.tui.terminal.driver as terminal; terminal.LEAVING_SECONDS = 3600"


def assert_restored(screen):
    assert screen.modes() == screen.first_modes
    last = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", screen.raw))
    assert {mode for mode, state in last.items() if state == b"h"} == {b"7", b"25"}  # wrapping, and the cursor


@pytest.mark.parametrize("key", ["q", "\x03"])
def test_quitting_restores_the_terminal(tutor, key):
    screen = tutor()
    screen.send(key)
    assert screen.wait_for_exit() == 0
    assert_restored(screen)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_signal_restores_the_terminal(tutor, number):
    screen = tutor(prelude=NO_DEADLINE)
    screen.process.send_signal(number)
    assert screen.wait_for_exit() == 128 + number
    assert_restored(screen)


def test_a_crash_exits_non_zero_and_restores_the_terminal(tutor):
    screen = tutor(prelude="from tutor.study import Study; Study.resample = lambda _: 1 / 0")
    screen.send("r")
    assert screen.wait_for_exit() == 1
    assert b"ZeroDivisionError" in screen.raw
    assert_restored(screen)


def test_a_late_cursor_report_does_not_spill_into_the_shell(terminal, sample_folder):
    patient = (
        "import tutor.frontends.tui.terminal.pacing as p; p.PATIENCE = p.FIRST_PATIENCE = 3600; import tutor.__main__"
    )
    command = shlex.join([TUTOR[0], "-c", patient, "--lessons", str(sample_folder)])
    screen = terminal(["sh", "-c", f'{command}; echo gone; read line; echo "read <$line>"'], answers=False)
    screen.wait_for(r"\? help")
    screen.send("d")
    screen.wait_for_knob("degree", 4)
    screen.send("q")
    screen.wait_until(lambda: b"\x1b[?1049l" in screen.raw)
    assert screen.modes() != screen.first_modes  # the tutor is still listening
    screen.answer()
    screen.wait_for("gone")
    screen.send("ls\r")
    screen.wait_for("read <ls>")


@pytest.mark.parametrize("is_blocked", [False, True], ids=["flowing", "blocked"])
@pytest.mark.parametrize("hang_up", HANG_UPS)
def test_a_dropped_connection_ends_the_process_and_loses_no_answer(tutor, saved, hang_up, is_blocked):
    screen = tutor("sample/ask", before_exec=HANG_UPS[hang_up], answers=False, prelude=NO_DEADLINE)
    if is_blocked:
        screen.block_output()
        screen.type("dD" * 40)  # more frames than Textual would queue
    screen.type(["\r0.25\r"])
    screen.hang_up()
    assert screen.wait_for_exit() == 129
    assert saved().standing("sample/ask/floor").status == "solved"


def test_a_process_that_cannot_write_its_last_bytes_ends_all_the_same(tutor):
    screen = tutor()
    screen.block_output()
    screen.process.send_signal(signal.SIGHUP)
    assert screen.wait_for_exit() == 129
    assert screen.modes() == screen.first_modes
    assert LEAVING_SECONDS < 2


def test_a_dropped_connection_saves_a_draft(tutor, saved, sample_folder):
    write_course(sample_folder, CODE, "02-code.md")
    screen = tutor(
        "code", prelude=f"{NO_DEADLINE}; import tutor.frontends.tui.editor_screen as editor; editor.SAVE_AFTER = 3600"
    )
    screen.send("e")
    screen.wait_for("undo")
    screen.type(["x + x"])
    screen.hang_up()
    assert screen.wait_for_exit() == 129
    assert "return x + x" in saved().draft("code/double/it")


def test_a_dropped_connection_saves_an_unsent_answer(tutor, saved):
    screen = tutor("sample/ask", prelude=NO_DEADLINE)
    screen.send("\t\t\t\tHalf a thought")
    screen.wait_for("Half a thought")
    screen.hang_up()
    assert screen.wait_for_exit() == 129
    assert saved().draft("sample/ask/words") == "Half a thought"


def test_the_terminal_is_lent_to_an_editor_and_taken_back(tutor, sample_folder):
    write_course(sample_folder, CODE, "02-code.md")
    screen = tutor("code", env={"EDITOR": """sh -c 'echo editing; read line; echo "$line" > "$0"'"""})
    screen.send("dE")
    screen.wait_for("editing")
    assert_restored(screen)
    screen.resize((100, 30))
    screen.send("double = lambda x: x + x\r")
    screen.wait_until(lambda: "Code · Double" in screen.lines()[0] and "edit" in screen.lines()[29])
    screen.wait_for(r"double = lambda x: x \+ x")
    screen.send("d")
    screen.wait_for_knob("degree", 5)
    screen.send("q")
    assert screen.wait_for_exit() == 0
    assert_restored(screen)


def test_a_dropped_connection_does_not_wait_for_an_editor(tutor, sample_folder, tmp_path):
    write_course(sample_folder, CODE, "02-code.md")
    screen = tutor("code", env={"EDITOR": "sh -c 'echo editing; exec sleep 100'", "TMPDIR": tmp_path})
    screen.send("E")
    screen.wait_for("editing")
    screen.hang_up()
    assert screen.wait_for_exit() == 129


def test_input_at_its_end_is_refused(terminal):
    screen = terminal(TUTOR, stdin=subprocess.DEVNULL)
    assert screen.wait_for_exit() == 2
    assert b"needs a terminal" in screen.raw


def before_the_app(gate, statement="pass"):
    """Give a prelude that runs a statement between the first frame and the app, once a file exists."""
    return f"""
import os, time, tutor.frontends.tui.launch as launch
run_app = launch._run_app
def late(*arguments):
    while not os.path.exists({str(gate)!r}):
        time.sleep(0.01)
    {NO_DEADLINE}
    {statement}
    return run_app(*arguments)
launch._run_app = late
"""


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_signal_between_the_first_frame_and_the_app_restores_the_terminal(tutor, tmp_path, number):
    screen = tutor(prelude=before_the_app(tmp_path / "gate"))
    screen.process.send_signal(number)
    (tmp_path / "gate").touch()
    assert screen.wait_for_exit() == 128 + number
    assert_restored(screen)


def test_a_crash_between_the_first_frame_and_the_app_restores_the_terminal(tutor, tmp_path):
    screen = tutor(prelude=before_the_app(tmp_path / "gate", "1 / 0"))
    (tmp_path / "gate").touch()
    assert screen.wait_for_exit() == 1
    assert b"ZeroDivisionError" in screen.raw
    assert_restored(screen)


def test_a_hang_up_between_the_first_frame_and_the_app_ends_the_process(tutor, tmp_path):
    screen = tutor(prelude=before_the_app(tmp_path / "gate"))
    screen.hang_up()
    (tmp_path / "gate").touch()
    assert screen.wait_for_exit() == 129


def test_keys_and_a_resize_between_the_first_frame_and_the_app_are_obeyed(tutor, tmp_path):
    screen = tutor(prelude=before_the_app(tmp_path / "gate"))
    screen.send("dd")
    screen.resize((100, 30))
    (tmp_path / "gate").touch()
    screen.wait_for_knob("degree", 5)
    screen.wait_until(lambda: "? help" in screen.lines()[29], "the footer on the new last row")
    assert screen.raw.count(b"\x1b[?1049h") == 1  # a second would blank the screen


@pytest.fixture
def in_mid_test(terminal, tmp_path):
    """A test whose first question has had a wrong answer."""
    folder = write_course(tmp_path / "course", lesson(NUMBER, NUMBER))
    screen = terminal([*TUTOR, "--lessons", folder, "practice", "--exam"])
    screen.wait_for("test 1/2")
    screen.send("77\r")
    screen.wait_for("test 2/2")
    return screen


def test_quitting_in_mid_test_prints_the_results_once_the_screen_has_closed(in_mid_test):
    in_mid_test.send("\x03")
    assert in_mid_test.wait_for_exit() == 0
    printed = in_mid_test.raw.rpartition(b"\x1b[?1049l")[2].decode()
    for words in ("Score: 0%, with 0 of 2 right first time.", "Missed", "77", "It is"):
        assert words in printed


def test_a_hang_up_in_mid_test_reveals_no_solution(in_mid_test, saved):
    in_mid_test.hang_up()
    assert in_mid_test.wait_for_exit() == 128 + signal.SIGHUP
    assert [standing.status for standing in saved().standings().values()] == ["missed"]
