"""Question kinds, one class each."""

import re
from typing import get_args

from tutor.core.errors import TutorError, unknown
from tutor.core.view import Role
from tutor.course.block import Block
from tutor.course.panel import Panel, read_names
from tutor.course.questions.base import Question, Verdict
from tutor.course.questions.choice import LETTERS, Choice
from tutor.course.questions.code import Code
from tutor.course.questions.goal import Goal
from tutor.course.questions.number import Number
from tutor.course.questions.predict import Predict
from tutor.course.questions.text import Text

__all__ = [
    "LETTERS",
    "Choice",
    "Code",
    "Goal",
    "Number",
    "Predict",
    "Question",
    "Text",
    "Verdict",
    "read_id",
    "read_question",
]

KINDS: dict[str, type[Question]] = {kind.kind: kind for kind in (Choice, Predict, Number, Goal, Text, Code)}


def read_id(text: str) -> str:
    if not re.fullmatch(r"\w[\w.-]*", text):
        raise TutorError(f"'{text}' can't be an id", "use letters, digits and hyphens")
    return text


def _kind_named(name: str) -> type[Question]:
    if name not in KINDS:
        raise unknown("kind", name, KINDS)
    return KINDS[name]


def read_question(block: Block, step_id: str, panel: Panel) -> Question | None:
    """None if the fields of its kind have faults, for then it can't be run."""
    kind = block.parsed("kind", _kind_named)
    own_id, ask = block.parsed("id", read_id), block.text("ask", required=True)
    explain, hints = block.text("explain"), block.texts("hints")
    hidable = dict.fromkeys(["coach", "picture", *panel.experiment.metrics, *get_args(Role)])
    hide = frozenset(read_names(block, "hide", "thing to hide", hidable))
    if kind is None:
        return None
    known_faults = len(block.faults)
    own = kind.read(block, panel)
    is_sound = len(block.faults) == known_faults
    block.close()
    if not is_sound:
        return None
    return kind(
        id=f"{step_id}/{own_id}", ask=ask, explain=explain, hints=hints, hide=hide, panel=panel, block=block, **own
    )
