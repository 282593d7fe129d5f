"""One line of typing."""

from dataclasses import dataclass

from tutor.core.text import printable

MAX_LENGTH = 2000


@dataclass
class Entry:
    text: str = ""
    cursor: int = 0

    def insert(self, text: str) -> None:
        text = printable(" ".join(text[:MAX_LENGTH].splitlines()))[: MAX_LENGTH - len(self.text)]
        self.text = self.text[: self.cursor] + text + self.text[self.cursor :]
        self.cursor += len(text)

    def press(self, key: str) -> None:
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        match key:
            case "backspace":
                before = before[:-1]
            case "delete":
                after = after[1:]
            case "left":
                before, after = before[:-1], before[-1:] + after
            case "right":
                before, after = before + after[:1], after[1:]
            case "home" | "ctrl+a":
                before, after = "", self.text
            case "end" | "ctrl+e":
                before, after = self.text, ""
            case "ctrl+u":
                before = ""
            case "ctrl+w":
                before = before[: before.rstrip().rfind(" ") + 1]
            case _ if len(key) == 1:
                self.insert(key)
                return
        self.text, self.cursor = before + after, len(before)
