"""A step's panel: its experiment, its settings, and the claims that the prose makes about it."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from tutor.core.errors import TutorError, unknown
from tutor.core.expression import BEFORE, Expression, parse_condition
from tutor.core.knobs import Dial, Knob, Settings, accept_all
from tutor.course.block import Block
from tutor.experiments import DEFAULT, Experiment, experiment_named

ALWAYS_SHOWN = ("n", "noise", "degree")
MAX_SEEDS = 1000


@dataclass(frozen=True, eq=False)
class Claim:
    """Something that the prose says the learner will see."""

    holds: Expression
    before: Settings
    at: Settings
    needed: int  # it must hold for this many seeds
    tried: int  # out of this many


@dataclass(frozen=True, eq=False)
class Panel:
    experiment: Experiment
    knobs: Mapping[str, Knob]  # all of the experiment's, on this step's ranges
    settings: Settings
    shown: tuple[str, ...]  # the knobs on screen
    printed: tuple[str, ...]  # the metrics printed beside the risks
    axes: Mapping[str, tuple[float, float]] = field(default_factory=dict)  # the y range of "picture" or "risks"
    claims: tuple[Claim, ...] = ()

    @property
    def names(self) -> list[str]:
        """What an expression may read."""
        return [*self.knobs, *self.experiment.metrics]

    def under(self, settings: Settings) -> "Panel":
        """Give this panel as it is for the model and world that the settings name, which decide its knobs."""
        return self

    def apply(self, settings: Settings, values: Mapping[str, object]) -> Settings:
        """Give the whole settings after a change, whose values may be typed text. Raises TutorError."""
        return {**settings, **accept_all(self.knobs, values)}

    def values(self, change: Settings, before: Settings | None = None) -> dict[str, Any]:
        """Final knobs and metrics after a change, and as `before.NAME` without it."""
        start = {**self.settings, **(before or {})}
        earlier = {BEFORE + name: value for name, value in _measured(self.experiment, tuple(start.items())).items()}
        return earlier | _measured(self.experiment, tuple({**start, **change}.items()))

    def changed(self, settings: Settings) -> Settings:
        """Those that differ from the step's own."""
        return {name: value for name, value in settings.items() if value != self.settings[name]}

    def spell(self, settings: Settings, between: str = ", ") -> str:
        return between.join(f"{name}={self.knobs[name].spell(value)}" for name, value in settings.items())

    def read_settings(self, block: Block, key: str) -> dict[str, Any]:
        """A table of knob values, less those at fault."""
        settings: dict[str, Any] = {}
        for name, value in block.get(key, dict, dict[str, Any]()).items():
            with block.noting(key):
                settings |= accept_all(self.knobs, {name: value})
        return settings

    def read_expression(
        self, block: Block, key: str, parse: Callable[[str, list[str]], Expression]
    ) -> Expression | None:
        def read(source: str) -> Expression:
            expression = parse(source, self.names)
            for name, text in expression.comparisons_with_text():
                choices = self.knobs[name].limits().get("choices", []) if name in self.knobs else []
                if text not in choices:
                    raise unknown(f"choice of {name}", text, choices)
            return replace(expression, place=block.place(key))

        return block.parsed(key, read)

    def false_claims(self) -> Iterator[TutorError]:
        for claim in self.claims:
            try:
                self._verify(claim)
            except TutorError as error:
                yield error.at(claim.holds.place)

    def _verify(self, claim: Claim) -> None:
        first = claim.before.get("seed", self.settings["seed"])
        trials = [self.values(claim.at, {**claim.before, "seed": first + i}) for i in range(claim.tried)]
        held = [claim.holds.holds(values) for values in trials]
        if sum(held) < claim.needed:
            how = f"holds for {sum(held)} of {claim.tried} seeds, not {claim.needed}" if claim.tried > 1 else "is false"
            cause = f"the claim '{claim.holds.source}' {how} ({claim.holds.evidence(trials[held.index(False)])})"
            raise TutorError(cause, "change the settings, or the claim and the prose")


@lru_cache(maxsize=256)
def _measured(experiment: Experiment, settings: tuple[tuple[str, Any], ...]) -> dict[str, Any]:
    return {**dict(settings), **experiment.final(dict(settings)).metrics}


def plain_panel(experiment: Experiment) -> Panel:
    knobs = {knob.name: knob for knob in experiment.knobs}
    return Panel(experiment, knobs, experiment.defaults(), ALWAYS_SHOWN + experiment.featured, experiment.printed)


def read_panel(block: Block) -> Panel | None:
    """None if the experiment is unknown, for then nothing else in the step can be judged."""
    experiment = block.parsed("experiment", experiment_named, required="experiment" in block.values)
    if experiment is None and "experiment" in block.values:
        return None
    panel = plain_panel(experiment or experiment_named(DEFAULT))
    knobs = {**panel.knobs, **_read_ranges(block, panel.knobs)}
    panel = replace(panel, knobs=knobs, settings={name: knob.default for name, knob in knobs.items()})
    added = read_names(block, "knobs", "knob", knobs, panel.experiment.featured)
    panel = replace(
        panel,
        settings={**panel.settings, **panel.read_settings(block, "set")},
        shown=tuple(dict.fromkeys(ALWAYS_SHOWN + added)),
        printed=read_names(block, "print", "metric", panel.experiment.metrics, panel.printed),
        axes=dict(_read_limits(block, "axes", "chart", ("picture", "risks"))),
    )
    claims = [claim for table in block.tables("claims") if (claim := _read_claim(table, panel))]
    block.close()
    return replace(panel, claims=tuple(claims))


def read_names(
    block: Block, key: str, what: str, known: Mapping[str, Any], default: tuple[str, ...] = ()
) -> tuple[str, ...]:
    names = block.texts(key)
    block.faults += [unknown(what, name, known, block.place(key)) for name in names if name not in known]
    return tuple(name for name in names if name in known) if key in block.values else default


def _read_limits(
    block: Block, key: str, what: str, known: tuple[str, ...]
) -> Iterator[tuple[str, tuple[float, float]]]:
    for name, limits in block.get(key, dict, dict[str, Any]()).items():
        match limits:
            case _ if name not in known:
                block.faults.append(unknown(what, name, known, block.place(key)))
            case [int() | float() as low, int() | float() as high] if -1e300 < low < high < 1e300:
                yield name, (low, high)
            case _:
                block.fault(key, f"the range of {name} is not a pair of rising numbers", "write [low, high]")


def _read_ranges(block: Block, knobs: Mapping[str, Knob]) -> dict[str, Knob]:
    dials = {name: knob for name, knob in knobs.items() if isinstance(knob, Dial) and name != "seed"}
    narrowed: dict[str, Knob] = {}
    for name, limits in _read_limits(block, "ranges", "numeric knob", tuple(dials)):
        with block.noting("ranges"):
            narrowed[name] = dials[name].within(*limits)
    return narrowed


def _read_claim(block: Block, panel: Panel) -> Claim | None:
    known_faults = len(block.faults)
    holds = panel.read_expression(block, "holds", parse_condition)
    before, at = panel.read_settings(block, "before"), panel.read_settings(block, "at")
    needed, tried = block.parsed("seeds", _read_share, required=False) or (1, 1)
    if holds is None or len(block.faults) > known_faults:
        return None
    return Claim(holds, before, at, needed, tried)


def _read_share(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,9}) */ *(\d{1,9})", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]) <= MAX_SEEDS:
        raise TutorError(f"seeds = '{text}' is not a share", f'write one like "9/10", of at most {MAX_SEEDS} seeds')
    return int(found[1]), int(found[2])
