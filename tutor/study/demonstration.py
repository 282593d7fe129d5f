"""The knobs that a question, not the learner, has turned."""

from collections.abc import Iterable

from tutor.core.knobs import Settings
from tutor.course.panel import Panel
from tutor.study.live_panel import LivePanel
from tutor.study.seal import Seal


class Demonstration:
    def __init__(self, panel: Panel, live: LivePanel, seal: Seal) -> None:
        self._panel = panel
        self._live = live
        self._seal = seal
        self._turned: Settings = {}

    def show(self, change: Settings | None) -> None:
        """Put the panel at a change to the step's own settings. None leaves it alone."""
        if change is None:
            return
        settings = self._panel.apply(self._panel.settings, change)
        self._seal.note(settings, is_chosen=False)
        self._live.set(settings)
        self._live.along.choose(self._panel.along)  # the chart that the question's words are about
        self._turned = self._panel.changed(change)

    def hand_over(self) -> None:
        """Treat the knobs as the learner's own from here on."""
        self._turned = {}

    def is_standing(self) -> bool:
        """Say whether every knob that was turned is still where it was put. Once one has moved, it is over."""
        if any(self._live.settings.get(name) != value for name, value in self._turned.items()):
            self._turned = {}
        return bool(self._turned)

    def has_turned(self, names: Iterable[str]) -> bool:
        """Say whether any of these knobs is where it is because of a question."""
        return self.is_standing() and any(name in self._turned for name in names)
