"""What a question says to an answer."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from tutor.core.knobs import Settings
from tutor.core.text import printable


@dataclass(frozen=True)
class Verdict:
    right: bool | None  # None where nobody checks
    given: str  # the answer as it is recorded
    reply: str = ""  # markdown
    at: Settings | None = None  # the change at which the reply's placeholders are read, if it is not the question's


class Remark(NamedTuple):
    """Something that the tutor says about an answer."""

    tone: Literal["good", "bad", "hint", ""]  # "" carries on from the remark before
    markdown: str

    @classmethod
    def headed(cls, tone: Literal["good", "bad", "hint"], heading: str, markdown: str) -> "Remark":
        """Make a remark that opens with a few bold words."""
        gap = "\n\n" if markdown.startswith("```") else " "
        return cls(tone, f"**{heading}**{gap}{markdown}")


class Preview(NamedTuple):
    """How an answer that is still being typed would be read."""

    markdown: str  # "" if it can't be read
    problem: str = ""  # plain text: why it would not be taken as it is


def fenced(lines: list[str]) -> str:
    """Put lines in a fence longer than any run of backticks within, so that nothing in it is read as markdown."""
    text = printable("\n".join(lines))
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", text))])
    return f"{fence}\n{text}\n{fence}"
