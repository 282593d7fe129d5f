"""What we assume of Textual's private parts. These fail when an upgrade removes one, or stops calling it."""

import pytest
from textual.app import App
from textual.drivers.headless_driver import HeadlessDriver
from textual.widgets import Static

from tutor.frontends.tui.terminal.paced_screen import PacedScreen
from tutor.frontends.tui.terminal.terminal_app import TerminalApp

POINTER_SHAPE = "\x1b]22;"


@pytest.fixture
def written(monkeypatch):
    """Collects all that an app under test sends to its terminal."""
    chunks = []
    monkeypatch.setattr(HeadlessDriver, "write", lambda _, data: chunks.append(data))
    monkeypatch.setattr(HeadlessDriver, "is_headless", False)
    return chunks


@pytest.mark.parametrize(("kind", "is_set"), [(App, True), (TerminalApp, False)])
async def test_textual_would_set_the_pointers_shape_and_we_stop_it(written, kind, is_set):
    async with kind().run_test() as pilot:
        pilot.app.screen.styles.pointer = "text"
        await pilot.hover(offset=(3, 3))
        await pilot.pause()
    assert (POINTER_SHAPE in "".join(written)) == is_set


async def test_a_patch_reaches_the_terminal_as_it_is(written):
    async with TerminalApp().run_test() as pilot:
        written.clear()
        pilot.app.send_patch("\x1b[3;4H[b]x")
        assert "".join(written).startswith("\x1b[3;4H[b]x")


async def test_a_paced_screen_waits_to_be_painted_and_then_sends_only_the_rows_that_change(written):
    screen = PacedScreen()
    text = Static("first\nsecond")
    async with TerminalApp().run_test() as pilot:
        await pilot.app.push_screen(screen)
        await screen.mount(text)
        await pilot.pause()
        assert "first" not in "".join(written)
        screen.paint()
        assert "first" in "".join(written)
        written.clear()
        text.update("first\nthird")
        await pilot.pause()
        await pilot.pause()
        assert "third" in "".join(written)
        assert "first" not in "".join(written)


async def test_a_crash_gives_exit_code_1_even_if_an_ordinary_exit_follows():
    app = TerminalApp()
    with pytest.raises(ZeroDivisionError):
        async with app.run_test() as pilot:
            app.call_later(lambda: 1 / 0)
            await pilot.pause()
    app.exit()
    assert (app.return_code, app.exit_code) == (0, 1)
