"""Printing that no one's text can turn into terminal commands."""

import sys
from typing import TextIO

from tutor.core.text import printable


def say(text: str, file: TextIO | None = None) -> None:
    """Print anyone's text, with its control codes spelt out."""
    print(printable(text), file=file or sys.stdout)
