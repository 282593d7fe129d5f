"""Screens that take their input in the order in which it was typed."""

from textual import events
from textual.screen import Screen


class TypingScreen(Screen[None], inherit_bindings=False):
    """A screen that the app hands input to directly, where Textual would queue it behind later keys."""

    def take(self, event: events.Event) -> bool:
        """Act on a key, a paste or the mouse at once. Gives False to leave the event to Textual."""
        raise NotImplementedError

    def redraw(self) -> None:
        """Show whatever has changed in the ui's state."""

    def note_resize(self) -> None:
        """Note that the terminal may have lost any cell."""
        self.refresh()


def typed_text(event: events.Event) -> str | None:
    """Give the text that a key or a paste stands for, if it stands for any."""
    if isinstance(event, events.Paste):
        return event.text
    if isinstance(event, events.Key) and event.is_printable:
        return event.character
    return None
