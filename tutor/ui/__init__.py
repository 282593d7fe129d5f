"""The screen. A Desk turns keys into changes and state into lines; the Textual app carries both to a terminal."""

from tutor.ui.frame import render

__all__ = ["render"]
