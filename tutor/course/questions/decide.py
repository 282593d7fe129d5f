"""Set the knobs with the outcome hidden, then commit."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from tutor.core.errors import TutorError
from tutor.core.experiment import TEST_SET, is_sealed
from tutor.core.expression import BEFORE, Expression, parse_condition
from tutor.core.knobs import Settings, read_pairs
from tutor.core.points_knob import POINTS
from tutor.course.block import Block
from tutor.course.panel import Panel
from tutor.course.questions.goal import GoalQuestion
from tutor.course.questions.nearby import one_stop_further, settings_near
from tutor.course.questions.placeholders import placeholders_in
from tutor.course.questions.replies import Remark, Verdict
from tutor.course.questions.run import Run, read_run
from tutor.course.questions.variants import Variant, read_variants

MOST_SEARCHED = 600  # settings, for one variant's solution

_UNSEALED = {TEST_SET.name: "open"}


@dataclass(frozen=True, eq=False)
class WrongSettings:
    """A likely wrong commit, and what to say to it."""

    holds: Expression
    reply: str
    place: str


@dataclass(frozen=True, eq=False, kw_only=True)
class DecideQuestion(GoalQuestion):
    """A variant is where the knobs start. Those that it sets are kept, unless the solution turns them."""

    kind = "decide"
    label = "Decide"
    graded = True
    needs_commit = True

    wrong: tuple[WrongSettings, ...]
    reply: str

    @classmethod
    def read(cls, block: Block, panel: Panel) -> dict[str, Any]:
        fields = super().read(block, panel)
        run = block.parsed("run", read_run, required=False)
        if run and not is_sealed(panel.settings):
            block.fault("run", "a run needs a sealed test set", 'add test_set = "sealed" to the panel\'s `set`')
        return fields | {
            "answer": {name: value for name, value in fields["answer"].items() if name != TEST_SET.name},
            "wrong": tuple(_read_wrong(table, panel) for table in block.tables("wrong")),
            "reply": block.text("reply"),
            "vary": read_variants(block, panel, panel.settings, prefer_own=True),
            "run": run or Run(),
        }

    @property
    def has_one_look(self) -> bool:
        return is_sealed(self.panel.settings)

    @property
    def instruction(self) -> str:
        return f"on {self.run.needed} of {self.run.length} samples" if self.run.length > 1 else ""

    @cached_property
    def concealed(self) -> frozenset[str]:
        """The author's `hide`, the coach, the metrics that `reach` reads, and those that they are worked out from."""
        metrics = {name: one for panel in self._panels() for name, one in panel.experiment.metrics.items()}
        read = {name.removeprefix(BEFORE) for name in self.reach.names}.intersection(metrics)
        sources = {source for name in read for source in metrics[name].reveals}
        return self.hide.union(read, sources - self.givens) or frozenset({"coach"})

    def asked_at(self, variant: Variant) -> Settings:
        return variant

    def shown_at(self, variant: Variant) -> Settings:
        return {**super().shown_at(variant), **(_UNSEALED if self.has_one_look else {})}

    def solution(self, variant: Variant) -> str:
        if self._search(variant) is None:
            raise TutorError("no setting meets this question in this sample", "draw another")
        return super().solution(variant)

    def strayed(self, settings: Settings, variant: Variant) -> Settings:
        """Also keep each knob that is off screen, or else a shared line could change the world and win."""
        start = self.settings_at(variant)
        shown = self.panel.under(start).shown
        chosen = {
            name: settings[name] for name in self.panel.experiment.selectors if name in shown and name in settings
        }
        usual = self.panel.apply(start, chosen)
        free = {*self.panel.under(usual).shown, "seed", TEST_SET.name, POINTS}
        off_screen = {name: value for name, value in usual.items() if name not in free and name not in self.answer}
        turned = {name: value for name, value in off_screen.items() if settings.get(name, value) != value}
        return {**super().strayed(settings, variant), **turned}

    def is_asked_at(self, settings: Settings, apart_from: str = "") -> bool:
        return any(
            all(settings.get(name) == value for name, value in kept.items() if name != apart_from)
            for kept in self._kept_settings
        )

    def closing_remarks(self, verdict: Verdict | None, variant: Variant) -> list[Remark]:
        remarks = super().closing_remarks(verdict, variant)
        if verdict and self.run.length == 1 and placeholders_in(self.explain) and self._is_other_way(verdict, variant):
            remarks[-1] = Remark("", f"The working is for {self.solution(variant)}, which is right too. {self.explain}")
        return remarks

    def is_fair(self, variant: Variant) -> bool:
        if self.run.length > 1:  # to pass over samples would bias the run
            return True
        return self._search(variant) is not None and not self.is_met_by({}, variant)

    def prose(self) -> list[tuple[str, str]]:
        return [*super().prose(), *(self._replies() if self.has_one_look else ())]

    def open_prose(self) -> list[tuple[str, str]]:
        return [*super().open_prose(), *(() if self.has_one_look else self._replies())]

    def require_suited(self, variant: Variant) -> None:
        self.panel.apply(self.settings_at(variant), self.answer)

    def faults(self) -> Iterator[TutorError]:
        for variant in self.variants:
            if self._grade_change({}, variant).right:
                cause = f"the question is met before a knob is turned{self.where(variant)}"
                raise self._fault("reach", cause, "change `reach`, or where the knobs start")
            if self._search(variant) is None:
                cause = f"no setting of {', '.join(self.answer)} near the solution meets `reach`{self.where(variant)}"
                raise self._fault("solution", cause, "leave that variant out, or ask for less")
            yield from self._solution_faults(variant)
            yield from self._wrong_faults(variant)

    @property
    def _noun(self) -> str:
        return "question"

    def kept(self, variant: Variant) -> tuple[str, ...]:
        varied = [name for name in variant if name not in self.answer and (name != "seed" or self._varies_seed)]
        return tuple(name for name in dict.fromkeys([*self.keep, *varied]) if name != TEST_SET.name)

    @cached_property
    def _kept_settings(self) -> list[Settings]:
        """The kept knobs' values, for each variant."""
        starts = [(variant, self.settings_at(variant)) for variant in self.variants]
        return [{name: start[name] for name in self.kept(variant) if name in start} for variant, start in starts]

    @cached_property
    def _varies_seed(self) -> bool:
        return any("seed" in variant for variant in self.variants)

    def _has_variant(self, variant: Variant) -> bool:
        if self.has_one_look:  # once a variant's own sample has been seen, it is asked on another
            return any({**own, "seed": 0} == {**variant, "seed": 0} for own in self.variants)
        return super()._has_variant(variant)

    def _is_other_way(self, verdict: Verdict, variant: Variant) -> bool:
        """Say whether a right commit differs from the solution, at which `explain` is read."""
        committed = self.settings_at(read_pairs([verdict.given]) if verdict.given else {})
        return any(committed.get(name) != value for name, value in self._solving_change(variant).items())

    def _solving_change(self, variant: Variant) -> Settings:
        return self._search(variant) or self.answer

    def _search(self, variant: Variant) -> Settings | None:
        """Find the nearest settings to the author's solution that meet `reach`. With no variant, it stands as it is."""
        if not variant:
            return self.answer
        key = frozenset(variant.items())
        if key not in self._solutions:
            self._solutions[key] = self._found_solution(variant)
        return self._solutions[key]

    def _found_solution(self, variant: Variant) -> Settings | None:
        knobs = self.panel.under(self.panel.apply(self.settings_at(variant), self.answer)).knobs
        nearby = islice(settings_near(self.answer, knobs), MOST_SEARCHED)
        nearest = next((change for change in nearby if self.is_met_by(change, variant)), None)
        if nearest is None or nearest == self.answer:
            return nearest
        # The nearest only just passes, so it is a poor example wherever the right range is wider.
        inner = one_stop_further(self.answer, nearest, knobs)
        beyond = one_stop_further(self.answer, inner, knobs)
        return inner if self.is_met_by(inner, variant) and self.is_met_by(beyond, variant) else nearest

    @cached_property
    def _solutions(self) -> dict[object, Settings | None]:
        return {}

    def _grade_settings(self, settings: Settings, variant: Variant) -> Verdict:
        return super()._grade_settings({**settings, **_UNSEALED} if self.has_one_look else settings, variant)

    def _reply_to_miss(self, values: Mapping[str, Any], variant: Variant) -> str:
        replies = (wrong.reply for wrong in self.wrong if self._holds(wrong.holds, values, variant))
        return next(replies, self.reply or "Those settings don't do it.")

    def _judge_saved(self, given: str, variant: Variant) -> bool | None:
        return super()._judge_saved(given, variant) if self.run.length == 1 else None

    def _praise(self, variant: Variant) -> Remark:
        return Remark("good", "**The run is won.**" if self.run.length > 1 else "**Right.**")

    def _panels(self) -> list[Panel]:
        changes = (self.answer, *self.variants)
        return [*self.panel.reachable(), *map(self.panel.under, changes)]

    def _replies(self) -> list[tuple[str, str]]:
        return [(self.block.place("reply"), self.reply), *((wrong.place, wrong.reply) for wrong in self.wrong)]

    def _wrong_faults(self, variant: Variant) -> Iterator[TutorError]:
        for wrong in self.wrong:
            if self._holds(wrong.holds, self.values(variant), variant):
                cause = f"the wrong condition '{wrong.holds.source}' holds at the solution{self.where(variant)}"
                yield TutorError(cause, "narrow it to settings that miss", wrong.place)


def _read_wrong(table: Block, panel: Panel) -> WrongSettings:
    holds: Any = panel.read_expression(table, "holds", parse_condition)  # None only with a fault, and then unused
    return WrongSettings(holds, table.text("reply", required=True), table.place())
