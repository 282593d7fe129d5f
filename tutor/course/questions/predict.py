"""Commit to what a knob will do, then watch it happen."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from tutor.core.errors import TutorError
from tutor.core.expression import parse_condition
from tutor.core.knobs import Dial, Settings
from tutor.core.view import View
from tutor.course.block import Block
from tutor.course.panel import Panel
from tutor.course.questions.choice import LETTERS, Choice, Option


@dataclass(frozen=True, eq=False, kw_only=True)
class Predict(Choice):
    kind = "predict"
    label = "Predict"
    graded = False

    at: Settings

    @classmethod
    def read(cls, block: Block, panel: Panel) -> dict[str, Any]:
        return super().read(block, panel) | {"at": panel.read_settings(block, "at")}

    @classmethod
    def _read_option(cls, table: Block, panel: Panel) -> Option:
        holds = panel.read_expression(table, "holds", parse_condition)
        return Option(table.text("text", required=True), table.text("reply"), table.place(), holds=holds)

    def right_options(self) -> list[int]:
        values = self.panel.values(self.at)
        return [index for index, option in enumerate(self.options) if option.holds and option.holds.holds(values)]

    def asked_at(self, learner: str) -> Settings:
        return {}

    def shown_at(self, learner: str) -> Settings:
        return self.at

    def conceal(self, view: View, settings: Settings) -> View:
        """Besides `hide`, keep back the outcome: on the risk chart, and once the knobs are halfway to it."""
        view = view.without(self.hide)
        changed = self.panel.changed(self.at)
        if changed and all(self._halfway(name, settings[name]) for name in changed):
            view = view.without(self._metrics())
        if (swept := view.risks.x.label) in changed:
            view = view.short_of(self.panel.settings[swept], changed[swept])
        return view

    def faults(self) -> Iterator[TutorError]:
        start = self.panel.settings
        is_still = not self.panel.changed(self.at)
        if is_still and self._metrics() <= self.panel.experiment.final(start).without(self.hide).metrics.keys():
            yield self._fault("at", "the panel shows the outcome already", "change a knob with `at`, or use `hide`")
        true = self.right_options()
        if len(true) != 1:
            which = "options " + ", ".join(LETTERS[index] for index in true) + " hold" if true else "no option holds"
            values = self.panel.values(self.at)
            evidence = ", ".join(f"{name} = {values[name]:.4g}" for name in sorted(self._metrics()))
            yield self._fault("options", f"{which} ({evidence})", "a prediction needs exactly one true option")

    def _metrics(self) -> frozenset[str]:
        read = {name for option in self.options if option.holds for name in option.holds.names}
        return frozenset(read.intersection(self.panel.experiment.metrics))

    def _halfway(self, name: str, value: Any) -> bool:
        knob, start, end = self.panel.knobs[name], self.panel.settings[name], self.at[name]
        if not isinstance(knob, Dial) or name == "seed":
            return bool(value == end)
        whole_way = knob.position(end) - knob.position(start)
        return value != start and (knob.position(value) - knob.position(start)) * whole_way >= whole_way**2 / 2
