import re

import pytest

from tests.pty import TUTOR

BRAILLE = "[\u2801-\u28ff]"


def attributes(screen):
    """Every graphic rendition that was selected, after a patch as well as a whole frame."""
    screen.send("d")
    screen.wait_for_knob("degree", 4)
    return {int(code or 0) for codes in re.findall(rb"\x1b\[([\d;]*)m", screen.raw) for code in codes.split(b";")}


@pytest.mark.parametrize(
    "env",
    [
        {"LANG": "en_GB.ISO-8859-1"},
        {"LC_ALL": "de_DE.ISO-8859-1", "PYTHONIOENCODING": "latin-1"},
        {"PYTHONIOENCODING": "latin-1"},
        {"LANG": "C"},
        {"LC_ALL": "POSIX"},
        {"TERM": "linux"},
        {"TERM": "vt100"},
    ],
    ids=str,
)
def test_ascii_is_chosen_where_no_more_can_be_shown(tutor, env):
    screen = tutor(env=env)
    screen.send("d")
    screen.wait_for_knob("degree", 4)
    assert screen.raw.isascii()
    assert b"\\u2" not in screen.raw
    assert screen.text().count("?") == 1  # the key for help, and no character that was lost


@pytest.mark.parametrize(
    "env", [{"LANG": "xx_XX.UTF-8"}, {"LANG": None}, {"LANG": "C", "LC_CTYPE": "C.UTF-8"}], ids=str
)
def test_braille_is_kept_in_a_utf8_locale_that_is_missing_or_unnamed(tutor, env):
    assert re.search(BRAILLE, tutor(env=env).text())


def test_a_terminal_of_16_colours_gets_no_others(tutor):
    used = attributes(tutor(env={"TERM": "xterm"}))
    assert used & {*range(30, 38)}
    assert not used & {38, 48}


def test_no_color_gets_no_colour_codes(tutor):
    assert attributes(tutor(env={"NO_COLOR": 1})) <= {0, 1, 3, 4, 7}


def test_a_dumb_terminal_is_pointed_to_plain(terminal):
    screen = terminal(TUTOR, env={"TERM": "dumb"})
    assert screen.wait_for_exit() == 2
    assert b"--plain" in screen.raw
    assert b"\x1b" not in screen.raw


def test_a_stale_size_in_the_environment_is_ignored(tutor):
    screen = tutor(size=(110, 30), env={"COLUMNS": 80, "LINES": 24})
    assert "help" in screen.lines()[29]
    screen.resize((90, 35))
    screen.wait_until(lambda: "help" in screen.lines()[34] and screen.lines()[0][88] == "%")


def test_shrinking_below_the_minimum_says_so_and_recovers(tutor):
    screen = tutor()
    before = screen.text()
    screen.resize((40, 10))
    screen.wait_for("too small: 40x10")
    screen.resize((1, 1))
    screen.resize((80, 24))
    screen.wait_until(lambda: screen.text() == before, "the first screen")
