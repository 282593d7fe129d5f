"""Input that comes at an odd moment does nothing that the learner didn't mean."""

import asyncio
import gc
import warnings

import pytest

from tests.courses import study_at
from tests.monkey.clock import run_simulated
from tests.monkey.course import small_course
from tests.monkey.inputs import pasted, typed
from tests.monkey.terminal import on_terminal
from tests.mouse import mouse_report
from tutor.frontends.tui.app import TutorApp

KNOB_ROW = 20  # of the lab, at 80x24


def after(study, *bursts, glyphs="braille"):
    """Send some bursts, where a pair of numbers is a resize, and give the app and its last screen."""
    app = TutorApp(study, glyphs)

    async def send():
        async with on_terminal(app) as terminal:
            for burst in bursts:
                if isinstance(burst, tuple):
                    terminal.resize(burst)
                else:
                    terminal.type(burst)
                await asyncio.sleep(0.2)
            return terminal.text

    return app, run_simulated(send())


def test_a_click_that_closes_a_menu_does_not_drag_the_slider_that_was_last_used(sample):
    click = mouse_report("press", 3, KNOB_ROW) + mouse_report("release", 3, KNOB_ROW)
    shaky_click = "".join(mouse_report(action, 70, 0) for action in ("press", "drag", "release"))
    clicked, _ = after(study_at(sample, "lab"), click)
    app, screen = after(study_at(sample, "lab"), click, typed("down", "down", "down", "down", "="), shaky_click)
    assert "search" not in screen
    assert app.ui.study.live.settings["n"] == clicked.ui.study.live.settings["n"] != 30


@pytest.mark.parametrize(
    ("step", "opening", "rest"),
    [("number", "\t", "0.25\r"), ("number", "", "V"), ("number", "m", "test\r"), ("code", "e", "h")],
)
def test_keys_that_follow_the_quitting_one_are_not_obeyed(tmp_path, step, opening, rest):
    study = study_at(small_course(tmp_path / "course"), f"small/{step}")
    app, _ = after(study, opening, typed("ctrl+c", rest))
    assert (app.return_code, study.progress.standings(), study.practice) == (0, {}, None)


@pytest.mark.parametrize("opening", ["\t", "m", "o"])
def test_a_paste_is_ignored_as_keys_are_while_the_terminal_is_too_small(sample, opening):
    _, screen = after(study_at(sample, "sample/ask"), opening, (20, 5), pasted("12345"), (80, 24))
    assert "12345" not in screen


@pytest.mark.parametrize("keys", [("a",), ("p", "n")])
def test_quitting_as_background_work_begins_prints_no_warning(tmp_path, keys):
    with warnings.catch_warnings(record=True, action="always", category=RuntimeWarning) as caught:
        after(study_at(small_course(tmp_path / "course"), "lab"), typed(*keys, "ctrl+c"))
        gc.collect()
    assert [str(warning.message) for warning in caught if warning.category is RuntimeWarning] == []


def test_in_ascii_the_editor_masks_other_letters_and_keeps_them(tmp_path):
    study = study_at(small_course(tmp_path / "course"), "small/code")
    _, screen = after(study, "e", "x # σ漢e\u0301.", glyphs="ascii")
    assert screen.isascii()
    assert "return x # ???e." in screen
    assert study.progress.draft("small/code/q").endswith("x # σ漢e\u0301.\n")
