"""The Textual app itself, driven by keys and the mouse."""

import pytest
from textual import events

from tests.courses import study_at
from tutor.frontends.tui.app import TutorApp


def shown(app):
    return [app.surface.render_line(y).text for y in range(app.size.height)]


def place_of(app, words):
    return next((line.index(words), y) for y, line in enumerate(shown(app)) if words in line)


async def mouse(pilot, kind, place):
    """As a terminal sends it: to the app, which Pilot's own clicks pass by."""
    pilot.app.post_message(kind(None, *place, 0, 0, 1, False, False, False))
    await pilot.pause()


@pytest.mark.parametrize(
    ("keys", "knob", "value"),
    [
        ("n", "n", 40),
        ("N", "n", 29),
        ("s", "noise", 0.35),
        ("S", "noise", 0.25),
        ("d d", "degree", 5),
        ("D D D D D", "degree", 0),
        ("r", "seed", 2),
        ("d n 0", "degree", 3),
        ("down right", "noise", 0.35),
        ("up up right", "target", "line"),
        ("= 7 7 enter", "n", 77),
    ],
)
async def test_keys_turn_knobs(keys, knob, value, sample):
    app = TutorApp(study_at(sample, "lab"))
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press(*keys.split())
        assert app.ui.study.live.settings[knob] == value
        assert str(value) in "".join(shown(app)[20:22])


async def test_steps_themes_and_quitting(sample):
    app = TutorApp(study_at(sample, "sample"))
    async with app.run_test(size=(120, 40)) as pilot:
        await pilot.press("]", "]", "[")
        assert "Guess" in shown(app)[0]
        before = app.surface.render_line(0)
        await pilot.press("t")
        assert app.surface.render_line(0) != before
        await pilot.press("q")
        await pilot.pause()
    assert app.return_code == 0


async def test_a_slider_is_clicked_and_dragged(sample):
    app = TutorApp(study_at(sample, "lab"))
    async with app.run_test(size=(80, 24)) as pilot:
        x, y = place_of(app, "degree ━")
        await mouse(pilot, events.MouseDown, (x + len("degree "), y))
        assert app.ui.study.live.settings["degree"] == 0
        await mouse(pilot, events.MouseMove, (79, y - 3))
        assert app.ui.study.live.settings["degree"] == 30


async def test_a_question_and_an_option_are_clicked(sample):
    app = TutorApp(study_at(sample, "sample/ask"))
    async with app.run_test(size=(80, 24)) as pilot:
        await mouse(pilot, events.MouseDown, place_of(app, "Which is minimised?"))
        await mouse(pilot, events.MouseDown, place_of(app, "Train"))
        assert app.ui.study.progress.standing("sample/ask/which").status == "solved"


async def test_the_wheel_turns_a_page_and_the_footer_is_clicked(sample):
    app = TutorApp(study_at(sample, "lab"))
    async with app.run_test(size=(80, 24)) as pilot:
        assert "page 1/" in "".join(shown(app))
        await mouse(pilot, events.MouseScrollDown, (5, 3))
        assert "page 2/" in "".join(shown(app))
        await mouse(pilot, events.MouseDown, place_of(app, "? help"))
        assert app.screen.heading == "Help"


async def test_pasted_text_is_not_taken_for_keys(sample):
    app = TutorApp(study_at(sample, "lab"))
    async with app.run_test(size=(80, 24)) as pilot:
        app.post_message(events.Paste("dddq"))
        await pilot.press("=")
        app.post_message(events.Paste("250\n"))
        await pilot.press("enter")
        assert [app.ui.study.live.settings[name] for name in ("degree", "n")] == [3, 250]


async def test_the_layout_follows_a_resize(sample):
    app = TutorApp(study_at(sample, "sample"))
    async with app.run_test(size=(99, 30)) as pilot:
        assert place_of(app, "• data")[1] == place_of(app, "○ train")[1]
        await pilot.resize_terminal(100, 30)
        assert place_of(app, "• data")[1] < place_of(app, "○ train")[1]
