"""The fit from before a prediction or a new sample, which stays in the picture to be compared with."""

from dataclasses import dataclass, replace

from tutor.core.experiment import TEST_SET
from tutor.core.knobs import Settings
from tutor.core.view import Chart, Series, View
from tutor.study.hiding import Hiding

LABEL = "earlier"


@dataclass(frozen=True)
class EarlierFit:
    settings: Settings
    view: View  # with nothing hidden
    varied: frozenset[str]  # the knobs that the comparison is about

    def lasts_at(self, settings: Settings) -> bool:
        """Say whether these settings differ from its own, and only in the knobs that it is about."""
        turned = knobs_turned(self.settings, settings)
        return bool(turned) and turned <= self.varied

    def drawn_into(self, view: View, hiding: Hiding) -> View:
        """Add it to a view from which the hidden things have gone, unless the fit is hidden now or was there."""
        picture = view.picture
        before = hiding.conceal(self.view, self.settings).picture
        if not isinstance(picture, Chart) or not isinstance(before, Chart) or not _are_alike(picture, before):
            return view
        if picture.regions and before.regions:
            if _limits(picture) != _limits(before):  # votes tile their own axes, and would be drawn in the wrong place
                return view
            regions = replace(picture.regions, earlier_votes=before.regions.votes)
            return replace(view, picture=replace(picture, regions=regions))
        if not _fits(picture):
            return view
        faint = [Series("earlier", LABEL, fit.x, fit.y, shows=fit.shows) for fit in _fits(before) if fit.x.size]
        return replace(view, picture=replace(picture, series=(*picture.series, *faint)))


def knobs_turned(before: Settings, after: Settings) -> frozenset[str]:
    """Name the knobs that differ. Sealing and unsealing turn none."""
    names = {*before, *after} - {TEST_SET.name}
    return frozenset(name for name in names if before.get(name) != after.get(name))


def _are_alike(one: Chart, other: Chart) -> bool:
    return (one.title, one.x.label, one.y.label) == (other.title, other.x.label, other.y.label)


def _limits(chart: Chart) -> tuple[float, ...]:
    return chart.x.low, chart.x.high, chart.y.low, chart.y.high


def _fits(chart: Chart) -> list[Series]:
    return [series for series in chart.series if series.role == "fit"]
