"""What is laid over the lesson: the course map, the menus, the glossary, help and the numpy listing."""

from collections.abc import Callable

from textual.app import App

from tutor.frontends.tui.keyboard import reporting
from tutor.frontends.tui.overlays.course_map import CourseMap
from tutor.frontends.tui.overlays.glossary import GlossaryPage
from tutor.frontends.tui.overlays.help import HelpPage
from tutor.frontends.tui.overlays.listing import ListingPage
from tutor.frontends.tui.overlays.menus import ExperimentMenu, knob_menu
from tutor.frontends.tui.overlays.overlay import Overlay
from tutor.render.screen.state import OverlayName, UiState

_OVERLAYS: dict[OverlayName, Callable[[UiState], Overlay]] = {
    "map": CourseMap,
    "glossary": GlossaryPage,
    "help": HelpPage,
    "numpy": ListingPage,
    "experiments": ExperimentMenu,
    "choices": knob_menu,
}


async def open_overlay(app: App[None], ui: UiState, name: OverlayName) -> None:
    """Open an overlay, or say why not. It returns once that is laid out, and so ready for the next key."""
    with reporting(ui), app.batch_update():  # painted once, when all is in place
        overlay = _OVERLAYS[name](ui)
        await app.push_screen(overlay)
        await overlay.wait_for_refresh()
        overlay.begin()
