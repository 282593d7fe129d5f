"""A step's panel: its experiment, its settings, and the claims that the prose makes about it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from math import nan
from typing import Any

from tutor.core.cache import Cache
from tutor.core.errors import TutorError, unknown
from tutor.core.experiment import MAIN_KNOBS, Experiment
from tutor.core.expression import BEFORE, Expression
from tutor.core.knobs import Dial, Knob, Settings, accept_all, choice_named
from tutor.core.numbers import figure
from tutor.core.points_knob import PointsKnob
from tutor.core.view import panel_digits
from tutor.course.block import Block


@dataclass(frozen=True, eq=False)
class Claim:
    """Something that the prose says the learner will see."""

    holds: Expression
    before: Settings
    at: Settings
    needed: int  # it must hold for this many seeds
    tried: int  # out of this many


@dataclass(frozen=True, eq=False, kw_only=True)
class Panel:
    """What an author asked for. A model or world may lack a name in it, which is then passed over."""

    experiment: Experiment
    settings: Settings  # the step's own
    ranges: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    wanted_knobs: tuple[str, ...] | None = None  # None means the experiment's own choice
    wanted_metrics: tuple[str, ...] | None = None
    is_lab: bool = False  # every knob but the edits is on screen, with all its choices
    axes: Mapping[str, tuple[float, float]] = field(default_factory=dict)  # the y range of "picture" or "risks"
    along: str = ""  # the knob that the risks are first drawn along, if it is not the experiment's own choice
    selected: str = ""  # the knob that is selected when the step opens, if the step names one
    claims: tuple[Claim, ...] = ()
    origin: "Panel | None" = None  # the step's own panel, if this one is for another model or world

    @cached_property
    def knobs(self) -> Mapping[str, Knob]:
        """All of the experiment's knobs, on this step's ranges."""
        return {knob.name: self._on_this_step(knob) for knob in self.experiment.knobs}

    @cached_property
    def shown(self) -> tuple[str, ...]:
        """The knobs on screen: n, the noise and the size come first."""
        if self.is_lab:
            return tuple(name for name, knob in self.knobs.items() if not isinstance(knob, PointsKnob))
        wanted = self.experiment.featured if self.wanted_knobs is None else self.wanted_knobs
        names = (*list(self.knobs)[:MAIN_KNOBS], *self.experiment.always_shown, *wanted)
        return tuple(name for name in dict.fromkeys(names) if name in self.knobs)

    @cached_property
    def printed(self) -> tuple[str, ...]:
        """The metrics printed beside the risks."""
        wanted = self.experiment.printed if self.wanted_metrics is None else self.wanted_metrics
        return tuple(name for name in wanted if name in self.experiment.metrics)

    @cached_property
    def names(self) -> list[str]:
        """What an expression may read."""
        return list(
            dict.fromkeys(name for each in self.reachable() for name in (*each.knobs, *each.experiment.metrics))
        )

    def reachable(self) -> list["Panel"]:
        """List this panel and, if the knob `model` is on screen, the panel for each model."""
        if "model" not in self.shown or "model" not in self.experiment.selectors:
            return [self]
        return [self, *(self.under({**self.settings, "model": name}) for name in self.knobs["model"].stops)]

    def under(self, settings: Settings) -> "Panel":
        """Give this panel as it is for the model and world that the settings name, which decide its knobs."""
        origin = self.origin or self
        experiment = origin.experiment.variant({**self.settings, **settings})
        if experiment is origin.experiment:
            return origin
        if experiment not in origin._others:
            origin._others[experiment] = replace(origin, experiment=experiment, origin=origin)
        return origin._others[experiment]

    def accept(self, settings: Settings, values: Mapping[str, object]) -> dict[str, Any]:
        """Read a change, whose values may be typed text, for the model and world that it leads to."""
        selectors = {name: values[name] for name in self.experiment.selectors if name in values}
        panel = self.under({**settings, **accept_all(self.knobs, selectors)})
        for name in values:
            if name not in panel.knobs:
                raise panel._no_such_knob(name)
        return accept_all(panel.knobs, values)

    def accept_along(self, typed: str) -> str:
        """Read the name of a knob to draw the risks along. `size` stands for the model's own."""
        dials = [name for name, knob in self.knobs.items() if isinstance(knob, Dial) and name != "seed"]
        name = choice_named("knob to draw along", typed, list(dict.fromkeys([*dials, "size"])))
        return name if name in dials else self.experiment.size

    def apply(self, settings: Settings, values: Mapping[str, object]) -> Settings:
        """Give the whole settings after a change. Raises TutorError.

        In another model or world, a knob keeps its value if it means the same. Any other starts where the step has
        it, or else at its default.
        """
        change = self.accept(settings, values)
        before = self.under(settings)
        after = self.under({**settings, **change})
        if after is before:
            return {**settings, **change}
        carried = {}
        for name, knob in after.knobs.items():
            sources = ((before, settings), (self.origin or self, self.settings))
            alike = [own[name] for panel, own in sources if _means_the_same(panel.knobs.get(name), knob)]
            carried[name] = knob.nearest(alike[0]) if alike else knob.default
        return carried | change

    def changed(self, settings: Settings) -> Settings:
        """Pick the settings that must be given to get here from the step's own."""
        selected = {name: settings[name] for name in self.experiment.selectors if name in settings}
        start = self.settings if self.under(settings).origin is None else self.apply(self.settings, selected)
        usual = {**start, **{name: self.settings[name] for name in selected}}
        return {name: value for name, value in settings.items() if value != usual.get(name)}

    def seeds_from(self, first: int, count: int) -> list[int]:
        """List so many seeds in a row. After the highest comes 0."""
        return [(first + number) % len(self.knobs["seed"].stops) for number in range(count)]

    def spell(self, settings: Settings, between: str = ", ") -> str:
        """Write settings as text that `apply` reads back."""
        knobs = {**self.under(settings).knobs, **self.knobs}
        spelt = {name: knobs[name].spell(value) if name in knobs else value for name, value in settings.items()}
        return between.join(f"{name}={value}" for name, value in spelt.items())

    def values(self, change: Settings, before: Settings | None = None) -> dict[str, Any]:
        """Run the panel, and give its knobs and metrics after a change, and as `before.NAME` without it."""
        start = self.apply(self.settings, before or {})
        earlier = {BEFORE + name: value for name, value in self._readings(start).items()}
        return earlier | self._readings(self.apply(start, change))

    def printed_value(self, change: Settings, metric: str) -> str:
        """Run the panel, and spell a metric after a change just as the screen would."""
        settings = self.apply(self.settings, change)
        values, errors = _measured(self.under(settings).experiment, tuple(settings.items()))
        return figure(values.get(metric, nan), panel_digits(metric), errors.get(metric, 0.0))

    def read_settings(self, block: Block, key: str, start: Settings | None = None) -> dict[str, Any]:
        """Read a table of knob values, less those at fault, as a change to `start` or to the step's settings."""
        values = block.get(key, dict, dict[str, Any]())
        accepted: dict[str, Any] = {}
        for name in sorted(values, key=lambda name: name not in self.experiment.selectors):
            with block.noting(key):
                accepted |= self.accept({**(start or self.settings), **accepted}, {name: values[name]})
        return {name: accepted[name] for name in values if name in accepted}

    def read_expression(
        self, block: Block, key: str, parse: Callable[[str, list[str]], Expression], required: bool = True
    ) -> Expression | None:
        """Read an expression on this panel's knobs and metrics; None if it is at fault."""

        def read(source: str) -> Expression:
            expression = parse(source, self.names)
            for name, text in expression.comparisons_with_text():
                knob = next((knob for knob in self.experiment.knobs if knob.name == name), None)
                choices = knob.limits().get("choices", []) if knob else []
                if text not in choices and text != self.settings.get(name):
                    raise unknown(f"choice of {name}", text, choices)
            return replace(expression, place=block.place(key))

        return block.parsed(key, read, required)

    def false_claims(self) -> Iterator[TutorError]:
        """Run the claims, and report each that fails."""
        for claim in self.claims:
            try:
                self._verify(claim)
            except TutorError as error:
                yield error.at(claim.holds.place)

    def _verify(self, claim: Claim) -> None:
        first = claim.before.get("seed", self.settings["seed"])
        seeds = self.seeds_from(first, claim.tried)
        trials = [self.values(claim.at, {**claim.before, "seed": seed}) for seed in seeds]
        held = [claim.holds.holds(values) for values in trials]
        if sum(held) < claim.needed:
            how = f"holds for {sum(held)} of {claim.tried} seeds, not {claim.needed}" if claim.tried > 1 else "is false"
            cause = f"the claim '{claim.holds.source}' {how} ({claim.holds.evidence(trials[held.index(False)])})"
            raise TutorError(cause, "change the settings, or the claim and the prose")

    @cached_property
    def _others(self) -> dict[Experiment, "Panel"]:
        return {}

    def _on_this_step(self, knob: Knob) -> Knob:
        if isinstance(knob, Dial) and knob.name in self.ranges:
            return knob.at_most_within(*self.ranges[knob.name])
        return knob if self.is_lab else knob.for_a_step(self.settings.get(knob.name, knob.default))

    def _no_such_knob(self, name: str) -> TutorError:
        if "model" in self.experiment.selectors:
            others = [model for model in self.knobs["model"].stops if name in self.under({"model": model}).knobs]
            if others and self.knobs["model"].default not in others:
                cause = f"the model {self.knobs['model'].default} has no knob '{name}'"
                return TutorError(cause, f"turn {self.experiment.size}, or set model={others[0]}")
        return unknown("knob", name, self.knobs)

    def _readings(self, settings: Settings) -> dict[str, Any]:
        absent = dict.fromkeys(self.names, nan)  # those of other models
        values, _ = _measured(self.under(settings).experiment, tuple(settings.items()))
        return absent | values


def plain_panel(experiment: Experiment, is_lab: bool = False) -> Panel:
    """Make the panel that has the experiment's own defaults."""
    return Panel(experiment=experiment, settings=experiment.defaults(), is_lab=is_lab)


def _means_the_same(one: Knob | None, other: Knob) -> bool:
    return one is not None and one.meaning == other.meaning


@lru_cache(maxsize=256)
def _measured(
    experiment: Experiment, settings: tuple[tuple[str, Any], ...]
) -> tuple[dict[str, Any], Mapping[str, float]]:
    """Run an experiment, and give its knobs and metrics, and how far each inexact metric may be off."""
    with measuring_cache(experiment.name).in_use():
        view = experiment.final(dict(settings))
    return {**dict(settings), **view.metrics}, view.errors


@lru_cache(maxsize=1)
def measuring_cache(experiment: str) -> Cache:
    """Keep work from one measurement to the next, until another experiment is measured."""
    return Cache()
