"""One line of typing."""

from dataclasses import dataclass

from tutor.core.errors import TutorError
from tutor.core.text import printable

MAX_LENGTH = 2000


@dataclass
class Entry:
    """Text and a cursor. Words are what spaces separate, so that a number is one word."""

    text: str = ""
    cursor: int = 0

    def insert(self, text: str) -> None:
        """Insert text at the cursor, as one line. What would pass the limit is refused whole."""
        text = printable(" ".join(text.splitlines()))
        length = len(self.text) + len(text)
        if length > MAX_LENGTH:
            raise TutorError(f"that would make {length:,} characters, and the limit is {MAX_LENGTH:,}", "shorten it")
        self.text = self.text[: self.cursor] + text + self.text[self.cursor :]
        self.cursor += len(text)

    def press(self, key: str) -> None:
        """Type a character, or obey a key that moves or deletes. Other keys do nothing."""
        match key:
            case "left":
                self.cursor = max(0, self.cursor - 1)
            case "right":
                self.cursor = min(len(self.text), self.cursor + 1)
            case "ctrl+left":
                self.cursor = self._word_start()
            case "ctrl+right":
                self.cursor = self._word_end()
            case "home" | "ctrl+a":
                self.cursor = 0
            case "end" | "ctrl+e":
                self.cursor = len(self.text)
            case "backspace":
                self._delete(max(0, self.cursor - 1), self.cursor)
            case "delete":
                self._delete(self.cursor, self.cursor + 1)
            case "ctrl+w":
                self._delete(self._word_start(), self.cursor)
            case "alt+d":
                self._delete(self.cursor, self._word_end())
            case "ctrl+u":
                self._delete(0, self.cursor)
            case _ if len(key) == 1:
                self.insert(key)

    def _delete(self, start: int, end: int) -> None:
        self.text = self.text[:start] + self.text[end:]
        self.cursor = start

    def _word_start(self) -> int:
        return self.text[: self.cursor].rstrip(" ").rfind(" ") + 1

    def _word_end(self) -> int:
        space = self.text.find(" ", len(self.text) - len(self.text[self.cursor :].lstrip(" ")))
        return len(self.text) if space < 0 else space
