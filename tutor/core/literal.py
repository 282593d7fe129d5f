"""Putting anyone's text into markdown, so that it shows as it is in the tutor and on GitHub."""

import re

_MARKUP = re.compile(r"[`*_<>#$&|~]")
# With a backslash in front, these could open a formula. So they are written as character references.
_NEAR_FORMULA = re.compile(r"[\\\[\]]|\{(?=%)")
_BLOCK_MARK = re.compile(r"^([ \t]*)([-+=])(?=[-= \t]|$)", re.MULTILINE)
_LIST_NUMBER = re.compile(r"^([ \t]*\d+)([.)])(?=\s|$)", re.MULTILINE)
_EITHER = re.compile(f"({_MARKUP.pattern})|{_NEAR_FORMULA.pattern}")


def escaped(text: str) -> str:
    """Give literal text as markdown, line for line."""
    text = _EITHER.sub(lambda found: f"\\{found[0]}" if found[1] else f"&#{ord(found[0])};", text)
    text = _BLOCK_MARK.sub(r"\1\\\2", text)
    return _LIST_NUMBER.sub(lambda found: f"{found[1]}&#{ord(found[2])};", text)


def as_literal(text: str) -> str:
    """Give literal text as one line of markdown."""
    return escaped(" ".join(text.split()))
