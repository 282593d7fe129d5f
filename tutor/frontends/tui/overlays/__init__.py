"""What is laid over the lesson: the course map, the menus, the glossary, help, the listing, notes and results."""

from collections.abc import Callable
from importlib import import_module

from textual.app import App

from tutor.frontends.tui.keyboard import reporting
from tutor.frontends.tui.overlays.overlay import Overlay
from tutor.render.screen.state import OverlayName, UiState

# The module of each, which is imported when it is first opened, and what in it makes the overlay from the ui.
_MAKERS: dict[OverlayName, tuple[str, str]] = {
    "map": ("course_map", "CourseMap"),
    "glossary": ("glossary", "GlossaryPage"),
    "help": ("help", "HelpPage"),
    "numpy": ("listing", "ListingPage"),
    "experiments": ("menus", "ExperimentMenu"),
    "choices": ("menus", "knob_menu"),
    "notes": ("documents", "NotesPage"),
    "results": ("documents", "ResultsPage"),
}


async def open_overlay(app: App[None], ui: UiState, name: OverlayName) -> None:
    """Open an overlay, or say why not. It returns once that is laid out, and so ready for the next key."""
    module, maker = _MAKERS[name]
    make: Callable[[UiState], Overlay] = getattr(import_module(f"{__name__}.{module}"), maker)
    with reporting(ui), app.batch_update():  # in which the wait is for the layout alone, and not for a frame's timer
        overlay = make(ui)
        await app.push_screen(overlay)
        await overlay.wait_for_refresh()
        overlay.begin()
