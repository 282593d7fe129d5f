"""The kinds of question, one class each. Code outside this package asks a question what it `takes`, not its class."""

import re
from pkgutil import resolve_name
from typing import get_args

from tutor.core.errors import TutorError, unknown
from tutor.core.view import Role
from tutor.course.block import Block
from tutor.course.panel import Panel
from tutor.course.panel_block import read_names
from tutor.course.questions.base import LETTERS, AnswerForm, Question
from tutor.course.questions.replies import Remark, Verdict
from tutor.course.questions.variants import Variant

__all__ = ["LETTERS", "AnswerForm", "Question", "Remark", "Variant", "Verdict", "read_id", "read_question"]

# Each kind's module and class. A kind is imported when a lesson first has one, which spares the launch the rest.
KINDS = {
    "choice": "choice:ChoiceQuestion",
    "predict": "predict:PredictQuestion",
    "number": "number:NumberQuestion",
    "formula": "formula:FormulaQuestion",
    "goal": "goal:GoalQuestion",
    "decide": "decide:DecideQuestion",
    "text": "written:WrittenQuestion",
    "code": "code:CodeQuestion",
}


def read_id(text: str) -> str:
    """Give back the id of a step or question, or raise if the text can't be one."""
    if not re.fullmatch(r"\w[\w.-]*", text):
        raise TutorError(f"'{text}' can't be an id", "use letters, digits and hyphens")
    return text


def read_question(block: Block, step_id: str, panel: Panel) -> Question | None:
    """Read a question block. Gives None if the fields of its kind have faults, for then it can't be run."""
    kind = block.parsed("kind", _kind_named)
    own_id = block.parsed("id", read_id)
    ask = block.text("ask", required=True)
    explain = block.text("explain")
    hints = block.texts("hints")
    hidable = dict.fromkeys(["coach", "picture", *panel.experiment.metrics, *get_args(Role)])
    hide = frozenset(read_names(block, "hide", "thing to hide", hidable))
    if kind is None:
        return None
    known_faults = len(block.faults)
    own_fields = kind.read(block, panel)
    is_sound = len(block.faults) == known_faults
    block.close()
    if not is_sound:
        return None
    question = kind(
        id=f"{step_id}/{own_id}",
        ask=ask,
        explain=explain,
        hints=hints,
        hide=hide,
        panel=panel,
        block=block,
        **own_fields,
    )
    with block.noting("vary"):
        _require_suited_variants(question)
        return question
    return None


def _require_suited_variants(question: Question) -> None:
    """Raise if a variant chooses a model or a world that lacks a knob which the question sets."""
    selectors = set(question.panel.experiment.selectors)
    for variant in question.vary.written:
        if selectors.intersection(variant):
            try:
                question.require_suited(variant)
            except TutorError as error:
                raise TutorError(error.cause, "ask about each model or world in a question of its own") from None


def _kind_named(name: str) -> type[Question]:
    if name not in KINDS:
        raise unknown("kind", name, KINDS)
    kind: type[Question] = resolve_name(f"{__name__}.{KINDS[name]}")
    return kind
