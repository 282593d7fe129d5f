"""Screens that take typed text in order with other keys."""

from textual.screen import Screen


class TypingScreen(Screen[None], inherit_bindings=False):
    """A screen that the app hands text to directly, where Textual would queue it behind later keys."""

    def type_text(self, text: str) -> None:
        """Take a typed character, or a paste."""
        raise NotImplementedError
