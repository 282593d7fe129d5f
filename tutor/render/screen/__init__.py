"""The screen. A UiState turns keys into changes and state into lines; the Textual app carries both to a terminal."""

from tutor.render.screen.frame import render

__all__ = ["render"]
