"""The knobs that choose a table's target and features."""

from collections.abc import Mapping, Sequence

from tutor.core.cache import cached
from tutor.core.errors import TutorError
from tutor.core.knobs import Knob, Settings, Subset, Switch
from tutor.core.text import counted
from tutor.experiments.general.worlds import WorldChoice
from tutor.ml.loss import SQUARED
from tutor.ml.models import model_named
from tutor.ml.numerics.term_path import MAX_BASIS, MAX_TERMS
from tutor.ml.world import World
from tutor.tables.class_world import ClassTableWorld
from tutor.tables.columns import Columns
from tutor.tables.split import MAX_TEST, PanelRows, most_to_train
from tutor.tables.table import Table
from tutor.tables.world import TableWorld, usable_rows


class TableChoice(WorldChoice):
    """The worlds of one table. They start at the given columns, or else at the table's own choice."""

    def __init__(self, table: Table, y: str | None = None, x: Sequence[str] = ()) -> None:
        target, features = table.choose(y, x)
        self._rows = PanelRows.of(table)
        usable = usable_rows(self._rows)
        most = most_to_train(usable)
        if most < 2:
            cause = f"only {counted(usable, 'row')} can be used, and the panel needs some to train on and to test"
            raise TutorError(cause, "give it at least 3", table.place)
        room = min(MAX_TERMS, MAX_BASIS // (most + min(usable - most, MAX_TEST))) - 1  # for a linear fit
        names = tuple(name for name in table.columns if name in (*table.names, target, *features))
        chosen = tuple(name for name in names if name in features)[:room]
        others = tuple(name for name in names if name != target)
        subsets = tuple(dict.fromkeys([chosen, *((name,) for name in others), others]))
        groups = tuple((name, category.indicators) for name, category in table.categories.items())
        self._knobs = (
            Switch("y", "the target: the column to predict", target, names),
            Subset("x", "the features: the columns to predict it from", chosen, subsets, names, groups),
        )

    @classmethod
    def named_in(cls, table: Table, values: Mapping[str, object]) -> "TableChoice":
        """Start at the `y` and `x` that a user gave, which may be columns that are otherwise left out."""
        y = str(values["y"]) if "y" in values else None
        if values.get("x", "all") == "all":
            return cls(table, y)
        known = tuple(dict.fromkeys([*table.columns, *table.categories, *table.doubts, *table.skipped]))
        x = Subset("x", "", (), (), known).accept(values["x"])
        return cls(table, y, tuple(name for name in x if name != y))

    def knobs(self, kind: Settings) -> tuple[Knob, ...]:
        return self._knobs

    def world(self, settings: Settings) -> World:
        features = tuple(name for name in settings["x"] if name != settings["y"])
        kind = TableWorld if SQUARED in model_named(settings["model"]).losses else ClassTableWorld
        return kind(_columns(self._rows, settings["y"], features), settings["noise"], settings["seed"])


@cached(4)
def _columns(rows: PanelRows, target: str, features: tuple[str, ...]) -> Columns:
    return Columns(rows, target, features)
