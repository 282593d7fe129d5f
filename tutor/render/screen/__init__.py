"""The screen: a function from a UiState to lines. The Textual app carries them to a terminal."""

from tutor.render.screen.frame import render

__all__ = ["render"]
