"""One markdown file of steps."""

import re
import unicodedata
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from tutor.core.errors import TutorError, unknown
from tutor.course.block import Block, read_file
from tutor.course.panel import Panel
from tutor.course.panel_block import read_panel
from tutor.course.questions import Question, read_id, read_question
from tutor.render import typeset
from tutor.render.typeset import as_text, parser

BLOCK_KINDS = ("panel", "question", "glossary")
_FRONT_MATTER = re.compile(r"\A---\n[\w-]+:.*?\n---\n", re.DOTALL)  # for site generators, not for learners


@dataclass(frozen=True, eq=False)
class Step:
    id: str
    title: str
    prose: str  # markdown; blocks and headings are left as blank lines, so that line numbers hold
    panel: Panel
    questions: tuple[Question, ...] = ()
    file: str = ""
    line: int = 1  # of the first line of `prose`

    @property
    def lesson_id(self) -> str:
        return self.id.partition("/")[0]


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


@dataclass
class _Section:
    title: str
    heading: int  # lines count from 0 here
    blocks: list[tuple[str, Block | None]] = field(default_factory=list)

    def of_kind(self, kind: str) -> list[Block | None]:
        return [block for own, block in self.blocks if own == kind]


def slug(title: str) -> str:
    words = re.findall(r"\w+", re.sub("['’]", "", unicodedata.normalize("NFC", title).lower()))
    return "-".join(words)


def read_lesson(path: Path, lesson_id: str, faults: list[TutorError]) -> Lesson:
    """As much of the lesson as is sound. All that is not is added to `faults`."""
    # A no-break space is easily typed after a #, and would silently make the heading prose.
    source = unicodedata.normalize("NFC", read_file(path)).replace("#\u00a0", "# ")
    source = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), source)
    title, lines, sections = _split(source, str(path), faults)
    title = title or lesson_id.replace("-", " ").capitalize()
    if not any(line.strip() for line in lines) and not sections[0].title and not sections[0].blocks:
        faults.append(TutorError("the lesson has no steps", "start each with a `## heading`", f"{path}:1"))
    steps: list[Step] = []
    starts = [0, *(section.heading for section in sections[1:]), len(lines)]
    for number, section in enumerate(sections):
        section.title = section.title or title
        prose = "\n".join(lines[starts[number] : starts[number + 1]])
        panel, own_id = _read_panel(section, str(path), faults)
        step_id = f"{lesson_id}/{own_id or slug(section.title) or number + 1}"
        if any(step.id == step_id for step in steps):
            remedy = 'change the heading, or give the panel an id = "..."'
            faults.append(TutorError(f"repeated step id '{step_id}'", remedy, f"{path}:{section.heading + 1}"))
        if panel:
            questions = _read_questions(section, step_id, panel)
            steps.append(Step(step_id, section.title, prose, panel, questions, str(path), starts[number] + 1))
    glossaries = [block for section in sections for block in section.of_kind("glossary") if block]
    terms = [Term(name, block.text(name, True), block.place(name)) for block in glossaries for name in block.values]
    return Lesson(lesson_id, title, tuple(steps), tuple(terms))


def _split(source: str, file: str, faults: list[TutorError]) -> tuple[str, list[str], list[_Section]]:
    """The title, the lines of prose, and a section for each `##`. What precedes the first belongs to it."""
    lines, tokens = source.split("\n"), parser().parse(source)
    title, sections = "", [_Section("", 0)]
    for index, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        kind = token.info.strip().partition(" ")[0] if token.type == "fence" else ""
        if token.type == "heading_open" and token.level == 0 and token.tag in ("h2", "" if title else "h1"):
            heading = " ".join(as_text("### " + " ".join(tokens[index + 1].content.split())).split())
            faults += [fault.at(f"{file}:{start + 1}") for _, fault in typeset.faults(tokens[index + 1].content, 200)]
            if token.tag == "h1":
                title = heading
            elif sections[0].title:
                sections.append(_Section(heading, start))
            else:
                sections[0].title, sections[0].heading = heading, start
        elif kind in BLOCK_KINDS and _runs_on(token.content, lines[end - 1], token.markup):
            cause = f"the {kind} block is never closed"
            faults.append(TutorError(cause, f"end it with a line of {token.markup}", f"{file}:{start + 1}"))
        elif kind in BLOCK_KINDS:
            sections[-1].blocks.append((kind, Block.parse(token.content, file, start + 2, faults)))
        elif kind and get_close_matches(kind.lower(), BLOCK_KINDS, cutoff=0.75):
            faults.append(unknown("kind of block", kind, BLOCK_KINDS, f"{file}:{start + 1}"))
        else:
            continue
        lines[start:end] = [""] * len(lines[start:end])
    return title, lines, sections


def _runs_on(content: str, last_line: str, fence: str) -> bool:
    """Whether a block ends with the file, or has swallowed the start of the next."""
    return fence not in last_line or any(f"\n{fence}{kind}" in content for kind in BLOCK_KINDS)


def _read_panel(section: _Section, file: str, faults: list[TutorError]) -> tuple[Panel | None, str | None]:
    block, *extra = section.of_kind("panel") or [Block({}, file, section.heading + 1, "", faults)]
    for other in filter(None, extra):
        other.fault("", "the step has a second panel", "merge them, or start a new step with `##`")
    if block is None:
        return None, None
    own_id = block.parsed("id", read_id, required=False)
    return read_panel(block), own_id


def _read_questions(section: _Section, step_id: str, panel: Panel) -> tuple[Question, ...]:
    questions, seen = [], set()
    for block in filter(None, section.of_kind("question")):
        own_id = str(block.values.get("id", ""))
        if own_id and own_id in seen:
            block.fault("id", f"repeated question id '{own_id}'", "give each question of a step its own")
        seen.add(own_id)
        if question := read_question(block, step_id, panel):
            questions.append(question)
    return tuple(questions)
