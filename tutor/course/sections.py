"""A lesson's markdown, cut at its `##` headings into prose and blocks of TOML."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from markdown_it.token import Token

from tutor.core.errors import TutorError, unknown
from tutor.course.block import Block

BLOCK_KINDS = ("panel", "question", "glossary")
MAX_STEPS = 1000
MAX_BLOCKS = 200  # in one step


class Heading(NamedTuple):
    markdown: str
    line: int  # lines count from 0 here


@dataclass
class Section:
    """What becomes one step. Whatever precedes a lesson's first `##` belongs to the first section."""

    start: int
    end: int
    heading: Heading | None = None
    blocks: list[tuple[str, Block | None]] = field(default_factory=list)  # by kind; None for one that isn't TOML
    question_ends: list[int] = field(default_factory=list)  # the line after each question outside a list or quotation

    @property
    def heading_line(self) -> int:
        return self.heading.line if self.heading else 0

    def blocks_of(self, kind: str) -> list[Block | None]:
        return [block for own_kind, block in self.blocks if own_kind == kind]


class SplitLesson(NamedTuple):
    title: Heading | None
    prose_lines: list[str]  # every line of the file, with those of headings and blocks left blank
    sections: list[Section]


def split_lesson(source: str, tokens: Sequence[Token], file: str, faults: list[TutorError]) -> SplitLesson:
    """Cut a lesson by its block tokens. Raises TutorError past a limit; lesser faults are added to `faults`."""
    lines = source.split("\n")
    title = None
    sections = [Section(0, len(lines))]
    for index, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        place = f"{file}:{start + 1}"
        is_heading = token.type == "heading_open" and token.level == 0
        kind = token.info.strip().partition(" ")[0] if token.type == "fence" else ""
        if is_heading and token.tag == "h1" and title is None:
            title = _heading(tokens[index + 1], start)
        elif is_heading and token.tag == "h2":
            _begin_section(sections, _heading(tokens[index + 1], start), place)
        elif kind in BLOCK_KINDS and _is_unclosed(token, last_line=lines[end - 1]):
            faults.append(
                TutorError(f"the {kind} block is never closed", f"end it with a line of {token.markup}", place)
            )
        elif kind in BLOCK_KINDS:
            if len(sections[-1].blocks) == MAX_BLOCKS:
                raise TutorError(f"the step has over {MAX_BLOCKS} blocks", "start a new one with `##`", place)
            sections[-1].blocks.append((kind, Block.parse(token.content, file, start + 2, faults)))
            if kind == "question" and token.level == 0:
                sections[-1].question_ends.append(end)
        elif kind and _is_misspelt(kind):
            faults.append(unknown("kind of block", kind, BLOCK_KINDS, place))
        else:
            continue
        lines[start:end] = [""] * len(lines[start:end])
    return SplitLesson(title, lines, sections)


def _heading(inline: Token, line: int) -> Heading:
    return Heading(" ".join(inline.content.split()), line)


def _begin_section(sections: list[Section], heading: Heading, place: str) -> None:
    last = sections[-1]
    if last.heading is None or not last.heading.markdown:
        last.heading = heading
        return
    if len(sections) == MAX_STEPS:
        raise TutorError(f"the lesson has over {MAX_STEPS:,} steps", "split it into several files", place)
    sections.append(Section(heading.line, last.end, heading))
    last.end = heading.line


def _is_misspelt(kind: str) -> bool:
    from difflib import get_close_matches

    return bool(get_close_matches(kind.lower(), BLOCK_KINDS, cutoff=0.75))


def _is_unclosed(fence: Token, last_line: str) -> bool:
    """Say whether a block ends with the file, or has swallowed the start of the next."""
    return fence.markup not in last_line or any(f"\n{fence.markup}{kind}" in fence.content for kind in BLOCK_KINDS)
