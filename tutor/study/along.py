"""Which knob the risks are drawn along: the experiment's own choice, or one that the learner or the step names."""

from collections.abc import Mapping
from dataclasses import replace

from tutor.core.cache import Cache
from tutor.core.errors import TutorError
from tutor.core.gradual import Pause
from tutor.core.knobs import Settings
from tutor.core.view import View
from tutor.course.panel import Panel
from tutor.study.sweep import MOST_STOPS, RiskSweep

ALONG = "along"  # it is set and shared as if it were a knob
KEPT_SWEEPS = 8  # so that turning a knob back, or going round the charts again, costs nothing


def split_along(values: Mapping[str, object]) -> tuple[str | None, dict[str, object]]:
    """Take `along` out of a change to the settings. Gives None for it if it is not there."""
    knobs = {name: value for name, value in values.items() if name != ALONG}
    return str(values[ALONG]) if ALONG in values else None, knobs


class AlongChart:
    """Puts a chart along another knob in the place of a view's own."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._wanted = panel.along
        self._cache = Cache()  # not the panel's, whose work for the present settings it would push out
        self._cache_along_n = Cache(samples=MOST_STOPS + 1)  # so that turning the noise solves nothing again
        self._sweeps: dict[object, RiskSweep] = {}  # the latest last
        self._sweep: RiskSweep | None = None  # the one on screen
        self._own: View | None = None
        self._shown: View | None = None

    def choose(self, name: str) -> None:
        """Draw along a knob from now on. With no name, draw the experiment's own chart."""
        self._wanted = name
        self._own = None

    def knob(self, own: View, settings: Settings) -> str:
        """Name what the risks run along."""
        return self._resolved(self._wanted, own, settings)

    def starting_knob(self, own: View, settings: Settings) -> str:
        """Name what they run along when the step is opened."""
        return self._resolved(self._panel.along, own, settings)

    def choices(self, own: View, settings: Settings) -> list[str]:
        """List what they can run along, in the order in which the learner goes round."""
        main = [self._panel.under(settings).experiment.size, "n", "noise"]
        others = (own.risks.x.label, self.starting_knob(own, settings))
        return [*dict.fromkeys(name for name in others if name not in main), *main]

    def following_knob(self, own: View, settings: Settings) -> str:
        """Name the next of the choices."""
        choices = self.choices(own, settings)
        present = self.knob(own, settings)
        index = choices.index(present) + 1 if present in choices else 0
        return choices[index % len(choices)]

    def accept(self, typed: str, own: View, settings: Settings) -> str:
        """Read the name of something to draw along, as `choose` takes it. Raises TutorError."""
        if typed == own.risks.x.label and typed not in ("n", "noise"):
            return ""  # so that another model gets its own chart too
        try:
            return self._panel.under(settings).accept_along(typed)
        except TutorError as error:
            raise TutorError(error.cause, f"use {', '.join(self.choices(own, settings))}") from None

    def applied_to(self, own: View, settings: Settings) -> View:
        """Give a view with the chosen chart. A new chart gets a slice of work at once, so a quick one never blinks."""
        if own is not self._own:
            self._own = own
            self._shown = None
            self._sweep = self._sweep_for(own, settings)
            if own.done == 1:
                self.extend()
        if self._sweep is None:
            return own
        if self._shown is None:
            self._shown = replace(own, risks=self._sweep.chart(own, settings), own_risks=own.risks)
        return self._shown

    @property
    def is_unfinished(self) -> bool:
        return self._sweep is not None and not self._sweep.is_finished

    def extend(self) -> bool:
        """Do a slice of the chart's work. Gives False if there was none left."""
        if self._sweep is None or self._sweep.is_finished:
            return False
        pause = Pause()
        while not self._sweep.is_finished and not pause.is_due:
            self._sweep.advance()
        self._shown = None
        return True

    def _resolved(self, name: str, own: View, settings: Settings) -> str:
        if not name:
            return own.risks.x.label
        panel = self._panel.under(settings)
        return name if name in panel.knobs else panel.experiment.size  # it was another model's size

    def _sweep_for(self, own: View, settings: Settings) -> RiskSweep | None:
        name = self.knob(own, settings)
        if name == own.risks.x.label or own.refusal:
            return None
        key = (name, *((other, value) for other, value in settings.items() if other != name))
        cache = self._cache_along_n if name == "n" else self._cache
        sweep = self._sweeps.pop(key, None) or RiskSweep(self._panel.under(settings), name, settings, cache)
        self._sweeps[key] = sweep
        if len(self._sweeps) > KEPT_SWEEPS:
            del self._sweeps[next(iter(self._sweeps))]
        return sweep
