"""The handles that a picture offers: drawn points that set knobs as they are moved."""

from dataclasses import dataclass

from tutor.core.knobs import Dial, Settings
from tutor.core.view import Chart, Handle, View
from tutor.study.study import Study


@dataclass(frozen=True)
class PlacedHandle:
    handle: Handle
    x: float
    y: float

    @property
    def name(self) -> str:
        return self.handle.name

    def knobs_at(self, study: Study, x: float, y: float) -> Settings:
        """Give the stops of its knobs that bring it nearest to a place."""
        values = {}
        for link in self.handle.links:
            knob = study.panel.knobs[link.knob]
            assert isinstance(knob, Dial)
            values[link.knob] = _nearest_stop(knob, link.per_x * x + link.per_y * y + link.plus)
        return values


def handles_in(view: View) -> list[PlacedHandle]:
    """List the handles in a view's picture. A hidden series has taken its own with it."""
    if not isinstance(view.picture, Chart):
        return []
    return [
        PlacedHandle(handle, float(x), float(y))
        for series in view.picture.series
        for handle, x, y in zip(series.handles, series.x, series.y, strict=False)
    ]


def _nearest_stop(knob: Dial, value: float) -> float:
    nearest: float = min(knob.stops, key=lambda stop: abs(stop - value))
    return nearest
