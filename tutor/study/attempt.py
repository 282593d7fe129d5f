"""A question being asked, and the words that go with it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tutor.core.knobs import Settings
from tutor.course.questions import LETTERS, AnswerForm, Question, Remark, Variant, Verdict

TextFiller = Callable[[Variant, str, Settings], str]  # fills in placeholders, at a change to the step's settings


@dataclass(kw_only=True)
class Attempt:
    question: Question
    round: int
    variant: Variant
    fill: TextFiller
    is_open: bool = True
    hints: int = 0  # how many are showing
    verdict: Verdict | None = None  # of the last answer; a question that was revealed has none
    is_offering_solution: bool = False  # the learner has been asked whether to show it
    withholds_solution: bool = False  # an exercise that can't be run here shows its task first
    is_unasked: bool = False  # a goal that was met while it was not up
    plays: tuple[bool, ...] = ()  # of a run: whether each commit so far was met
    is_spent: bool = False  # a commit has unsealed the sample, so the next needs another
    was_warned: bool = False  # that a commit would be to knobs that nobody has turned
    was_a_goal: bool = False  # it is solved, but has never been committed to
    had_it: bool | None = None  # what the learner says of their sentence, beside the model answer

    @property
    def has_hint_left(self) -> bool:
        return self.hints < len(self.question.hints)

    @property
    def saved_as(self) -> dict[str, Any]:
        """The fields that place an answer or a reveal in this round."""
        variant = self.question.spell_variant(self.variant)
        return {"round": self.round, "variant": variant, "committed": self.question.needs_commit}

    @property
    def awaits_commit(self) -> bool:
        """Whether the question is answered by committing to the knobs as they stand."""
        return self.is_open and self.question.needs_commit

    @property
    def awaits_comparison(self) -> bool:
        """Whether the learner has yet to say if their sentence had the model answer's point."""
        return bool(self.written_answer()) and self.had_it is None

    def take_sample(self, settings: Settings) -> None:
        """Make the panel's sample part of the variant, for a question that may be answered on any unseen one."""
        self.variant = {**self.variant, "seed": settings["seed"]}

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
        if self.withholds_solution:
            return []
        remarks = self._open_remarks() if self.is_open else self._closing_remarks()
        return [Remark(tone, text.strip()) for tone, text in remarks if text]

    def _open_remarks(self) -> list[Remark]:
        hints = self.question.hints
        remarks = [
            Remark("hint", f"**Hint {number} of {len(hints)}.** {self._as_asked(hint)}")
            for number, hint in enumerate(hints[: self.hints], 1)
        ]
        if verdict := self.verdict:
            reply = (
                self._as_asked(verdict.reply)
                if verdict.at is None
                else self.fill(self.variant, verdict.reply, verdict.at)
            )
            remarks.append(Remark("good", "**Met.**") if verdict.right else Remark.headed("bad", "Not quite.", reply))
        if self.plays:
            remarks.append(Remark("", self._state_of_run()))
        return remarks

    def _state_of_run(self) -> str:
        run = self.question.run
        so_far = f"{sum(self.plays)} of {len(self.plays)}"
        if run.outcome(self.plays) is False:
            return f"With {so_far} met, this run is lost. The next sample starts another."
        return f"Met so far: {so_far}. The run needs {run.needed} of {run.length}."

    def _closing_remarks(self) -> list[Remark]:
        change = self.question.shown_at(self.variant) or {}
        remarks = self.question.closing_remarks(self.verdict, self.variant)
        if self.was_a_goal:
            remarks.append(Remark("hint", "You met this as a goal. Try it again, and commit, to earn its mark."))
        if self.had_it is not None:
            remarks.append(Remark("", "You said that you had it." if self.had_it else "You said that you missed it."))
        return [Remark(tone, self.fill(self.variant, text, change)) for tone, text in remarks]

    def _as_asked(self, text: str) -> str:
        return self.fill(self.variant, text, self.question.asked_at(self.variant) or {})
