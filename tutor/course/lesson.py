"""One markdown file of steps."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

from tutor.core.errors import TutorError
from tutor.course.block import Block, read_file
from tutor.course.panel import Panel
from tutor.course.panel_block import read_panel
from tutor.course.questions import Question, read_id, read_question
from tutor.course.sections import Heading, Section, split_lesson
from tutor.render.typeset import Definitions, as_text

MARKDOWN_KEYS = ("ask", "explain", "hints", "text", "reply")  # of a question, at any depth

# For site generators, but for its macros. A lesson may also begin with a rule, which no key follows.
_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+)[ \t]*\n(?:#.*\n)*(?:[\w-]+[ \t]*[:=]|\[macros\])(?s:.*?)\n(?:\1|\.\.\.)[ \t]*$", re.M
)
# A no-break space is easily typed or pasted, and would silently make prose of a heading, a list or a blank line.
_MARGIN = re.compile(r"^[ \u00a0]*(?:#+|[-*+>]|\d+[.)]|$)[ \u00a0]*", re.MULTILINE)


@dataclass(frozen=True, eq=False)
class StepPart:
    """A stretch of a step's text, and the questions that are asked once it has been read."""

    prose: str  # markdown that stands alone: it has its footnotes, and its macros are expanded
    questions: tuple[Question, ...] = ()


@dataclass(frozen=True, eq=False)
class Step:
    id: str
    title: str
    parts: tuple[StepPart, ...]  # one, unless some text follows a question
    panel: Panel
    file: str = ""
    line: int = 1  # where the step begins
    prose_lines: Sequence[int] = ()  # for each line of `prose`, the line of the file that it came from, from 0
    headings: tuple[Heading, ...] = ()  # its own, and for a first step the lesson's too

    @cached_property
    def prose(self) -> str:
        """The whole text, as markdown."""
        return "\n\n".join(part.prose for part in self.parts)

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        return tuple(question for part in self.parts for question in part.questions)

    def questions_before(self, question: Question) -> tuple[Question, ...]:
        """Give the questions that come before one of the step's."""
        return self.questions[: self.questions.index(question)]

    def part_of(self, question: Question) -> int:
        """Give the index of the part that asks a question."""
        return next(index for index, part in enumerate(self.parts) if question in part.questions)

    @property
    def lesson_id(self) -> str:
        return self.id.partition("/")[0]

    def file_line(self, offset: int) -> int:
        """Give the line of the file, counted from 1, that a line of the prose came from."""
        return self.prose_lines[min(offset, len(self.prose_lines) - 1)] + 1 if self.prose_lines else self.line


@dataclass(frozen=True)
class Term:
    name: str
    meaning: str
    place: str


@dataclass(frozen=True, eq=False)
class Lesson:
    id: str
    title: str
    steps: tuple[Step, ...]
    terms: tuple[Term, ...] = ()

    @property
    def questions(self) -> list[Question]:
        """Every question, in order."""
        return [question for step in self.steps for question in step.questions]


def slug(title: str) -> str:
    """Make an id of a title: its words in lower case, joined by hyphens."""
    lower_case = unicodedata.normalize("NFC", title).lower()
    return "-".join(re.findall(r"\w+", re.sub("['’]", "", lower_case)))


def read_lesson(path: Path, lesson_id: str, faults: list[TutorError], macros: Sequence[str] = ()) -> Lesson:
    """Read as much of a lesson as is sound, and add the rest to `faults`. Raises if the file can't be read at all."""
    source = unicodedata.normalize("NFC", read_file(path)).replace("\ufeff", "")  # joined files have one each
    source = _MARGIN.sub(lambda margin: margin[0].replace("\u00a0", " "), source)
    if matter := _FRONT_MATTER.match(source):
        from tutor.course.macros import front_matter_macros

        macros = [*macros, *front_matter_macros(matter[0], str(path), faults)]
        source = "\n" * matter[0].count("\n") + source[matter.end() :]
    try:
        return _LessonReader(source, str(path), lesson_id, faults, macros).read()
    except TutorError as error:
        raise error.at(str(path)) from None


def _shows_anything(markdown: str) -> bool:
    """Say whether a text is more than blank lines, comments and definitions."""
    start = markdown.lstrip()[:1]
    return start.isalpha() or bool(start and as_text(markdown).strip())


class _LessonReader:
    def __init__(self, source: str, file: str, lesson_id: str, faults: list[TutorError], macros: Sequence[str]) -> None:
        self.file = file
        self.lesson_id = lesson_id
        self.faults = faults
        self.definitions = Definitions(source, fences_with_prose=("question", "glossary"), macros=macros)
        self.title_heading, self.lines, self.sections = split_lesson(source, self.definitions.blocks, file, faults)
        for line in self.definitions.footnote_lines:
            self.lines[line] = ""
        self.title = lesson_id.replace("-", " ").capitalize()
        self.step_ids: set[str] = set()

    def read(self) -> Lesson:
        first = self.sections[0]
        if not (first.heading or first.blocks or any(line.strip() for line in self.lines)):
            self._fault(0, "the lesson has no steps", "start each with a `## heading`")
        steps = []
        terms = []
        for number, section in enumerate(self.sections, 1):
            if step := self._read_step(section, number):
                steps.append(step)
            for block in filter(None, section.blocks_of("glossary")):
                terms += self._read_terms(block)
        return Lesson(self.lesson_id, self.title, tuple(steps), tuple(terms))

    def _read_step(self, section: Section, number: int) -> Step | None:
        own_headings = [section.heading, self.title_heading] if number == 1 else [section.heading]
        headings = [heading for heading in own_headings if heading]
        cuts = self._cuts(section)
        texts, prose_lines = self._read_texts([section.start, *cuts, section.end], headings)
        if number == 1:
            self.title = self._plain_title(self.title_heading) or self.title
        title = self._plain_title(section.heading) or self.title
        panel, own_id = self._read_panel(section)
        step_id = f"{self.lesson_id}/{own_id or slug(title) or number}"
        if step_id in self.step_ids:
            remedy = 'change the heading, or give the panel an id = "..."'
            self._fault(section.heading_line, f"repeated step id '{step_id}'", remedy)
        self.step_ids.add(step_id)
        if panel is None:
            return None
        asked: list[list[Question]] = [[] for _ in texts]
        for question in self._read_questions(section, step_id, panel):
            asked[bisect_left(cuts, question.block.line)].append(question)
        return Step(
            id=step_id,
            title=title,
            parts=tuple(StepPart(text, tuple(questions)) for text, questions in zip(texts, asked, strict=True)),
            panel=panel,
            file=self.file,
            line=section.start + 1,
            prose_lines=prose_lines,
            headings=tuple(Heading(self._standing_alone(markdown), line) for markdown, line in headings),
        )

    def _cuts(self, section: Section) -> list[int]:
        """List the lines at which a step's text goes on after a question."""
        stretches = pairwise([*section.question_ends, section.end])
        return [start for start, end in stretches if _shows_anything("\n".join(self.lines[start:end]))]

    def _read_texts(self, bounds: list[int], headings: list[Heading]) -> tuple[list[str], list[int]]:
        """Give the text of each part of a step, and the step's `prose_lines`."""
        texts: list[str] = []
        prose_lines: list[int] = []
        for start, end in pairwise(bounds):
            text, lines = self.definitions.applied(
                "\n".join(self.lines[start:end]),
                first_line=start,
                headings="" if texts else " ".join(heading.markdown for heading in headings),
            )
            prose_lines += [start, *lines] if texts else lines  # a blank line joins two parts
            texts.append(text)
        return texts, prose_lines

    def _plain_title(self, heading: Heading | None) -> str:
        if heading is None:
            return ""
        return " ".join(as_text(self.definitions.expanded(f"### {heading.markdown}")).split())

    def _read_panel(self, section: Section) -> tuple[Panel | None, str | None]:
        """Read a step's panel, and the id that it gives the step."""
        default = Block({}, self.file, section.heading_line + 1, "", self.faults)
        block, *extra = section.blocks_of("panel") or [default]
        for other in filter(None, extra):
            other.fault("", "the step has a second panel", "merge them, or start a new step with `##`")
        if block is None:
            return None, None
        own_id = block.parsed("id", read_id, required=False)
        return read_panel(block), own_id

    def _read_questions(self, section: Section, step_id: str, panel: Panel) -> tuple[Question, ...]:
        questions = []
        own_ids = set()
        for block in filter(None, section.blocks_of("question")):
            own_id = str(block.values.get("id", ""))
            if own_id and own_id in own_ids:
                block.fault("id", f"repeated question id '{own_id}'", "give each question of a step its own")
            own_ids.add(own_id)
            block.values = self._with_texts_standing_alone(block.values)
            if question := read_question(block, step_id, panel):
                questions.append(question)
        return tuple(questions)

    def _read_terms(self, block: Block) -> list[Term]:
        terms = []
        for name in block.values:
            meaning = self._standing_alone(block.text(name, required=True))
            terms.append(Term(self.definitions.expanded(name), meaning, block.place(name)))
        return terms

    def _with_texts_standing_alone(self, value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {name: self._with_texts_standing_alone(item, name) for name, item in value.items()}
        if isinstance(value, list):
            return [self._with_texts_standing_alone(item, key) for item in value]
        return self._standing_alone(value) if isinstance(value, str) and key in MARKDOWN_KEYS else value

    def _standing_alone(self, markdown: str) -> str:
        return self.definitions.applied(markdown).text

    def _fault(self, line: int, cause: str, remedy: str) -> None:
        self.faults.append(TutorError(cause, remedy, f"{self.file}:{line + 1}"))
