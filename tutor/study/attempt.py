"""A question being asked, and the words that go with it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tutor.core.knobs import Settings
from tutor.course.questions import LETTERS, AnswerForm, Question, Remark, Variant, Verdict


@dataclass(kw_only=True)
class Attempt:
    question: Question
    round: int
    variant: Variant
    fill: Callable[[str, Settings], str]  # fills in a text's placeholders, at a change to the step's settings
    is_open: bool = True
    hints: int = 0  # how many are showing
    verdict: Verdict | None = None  # of the last answer; a question that was revealed has none
    is_offering_solution: bool = False  # the learner has been asked whether to show it
    is_unasked: bool = False  # a goal that was met while it was not up

    @property
    def has_hint_left(self) -> bool:
        return self.hints < len(self.question.hints)

    @property
    def saved_as(self) -> dict[str, Any]:
        """The fields that place an answer or a reveal in this round."""
        variant = self.question.spell_variant(self.variant)
        return {"round": self.round, "variant": variant, "committed": self.question.needs_commit}

    def prompt(self) -> str:
        """Give the question as markdown, with how to answer it."""
        ask = self._as_asked(self.question.ask)
        instruction = self.question.instruction
        return f"{ask} *({instruction})*" if instruction else ask

    def options(self) -> dict[str, str]:
        """Give each option as markdown, by its letter."""
        return {LETTERS[index]: self._as_asked(option.text) for index, option in enumerate(self.question.options)}

    def written_answer(self) -> str:
        """Give the learner's own sentence, to be set beside the model answer, or "" for any other kind of answer."""
        return self.verdict.given if self.verdict and self.question.takes is AnswerForm.SENTENCE else ""

    def remarks(self) -> list[Remark]:
        """List what the tutor has to say so far."""
        remarks = self._open_remarks() if self.is_open else self._closing_remarks()
        return [Remark(tone, text.strip()) for tone, text in remarks if text]

    def _open_remarks(self) -> list[Remark]:
        hints = self.question.hints
        remarks = [
            Remark("hint", f"**Hint {number} of {len(hints)}.** {self._as_asked(hint)}")
            for number, hint in enumerate(hints[: self.hints], 1)
        ]
        if verdict := self.verdict:
            reply = self._as_asked(verdict.reply) if verdict.at is None else self.fill(verdict.reply, verdict.at)
            remarks.append(Remark.headed("bad", "Not quite.", reply))
        return remarks

    def _closing_remarks(self) -> list[Remark]:
        change = self.question.shown_at(self.variant) or {}
        remarks = self.question.closing_remarks(self.verdict, self.variant)
        return [Remark(tone, self.fill(text, change)) for tone, text in remarks]

    def _as_asked(self, text: str) -> str:
        return self.fill(text, self.question.asked_at(self.variant) or {})
