"""Knobs. Sliders, stepping keys, `--set`, validation and help all derive from them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from tutor.core.errors import TutorError, unknown
from tutor.core.numbers import exact, read_number
from tutor.core.text import title_of

Settings = Mapping[str, Any]  # by knob: a Dial's int or float, a Switch's str, a Subset's tuple of str

COARSE_STEP = 5  # stops


@dataclass(frozen=True)
class Knob:
    name: str
    meaning: str
    default: Any
    stops: Sequence[Any]  # what the stepping keys visit, in order
    label: str = field(default="", kw_only=True)  # its mathematical name, such as θ, if it is not shown by `name`

    @property
    def title(self) -> str:
        """What the knob is called on screen."""
        return title_of(self.name, self.label)

    def __post_init__(self) -> None:
        if not isinstance(self.stops, tuple | range):  # a plug-in may give a list or an array
            stops = self.stops.tolist() if hasattr(self.stops, "tolist") else self.stops
            object.__setattr__(self, "stops", tuple(stops))

    def accept(self, value: object) -> Any:
        """Convert a value from a lesson, or typed text, to this knob's own type. Raises TutorError."""
        raise NotImplementedError

    def turned(self, value: Any, by: int) -> Any:
        """Give the value one stop up (by = 1) or down (by = -1)."""
        index = self.stops.index(value) if value in self.stops else 0
        return self.stops[(index + by) % len(self.stops)]

    def leapt(self, value: Any, by: int) -> Any:
        """Give the value one coarse step up (by = 1) or down (by = -1). Among names, that is one stop."""
        return self.turned(value, by)

    def reaches(self, value: Any) -> bool:
        """Say whether a learner can get to a value without typing."""
        return value in self.stops

    def spell(self, value: Any) -> str:
        """Write a value as text that `accept` reads back."""
        return str(value)

    def limits(self) -> dict[str, Any]:
        """Describe the values that it takes, as `show --json` prints them."""
        return {"choices": list(self.stops)}

    def nearest(self, value: Any) -> Any:
        """Give the value that stands in for one that another range of this knob allowed."""
        return value

    def for_a_step(self, value: Any) -> "Knob":
        """Give the knob with the stops that suit a lesson's step which starts at this value."""
        return self


@dataclass(frozen=True)
class Dial(Knob):
    """A number. Any value between the first and last stop can be typed; it is whole if the default is an int."""

    places: int = 0  # decimals always shown, so that a slider's label holds still

    def accept(self, value: object) -> float:
        is_whole = isinstance(self.default, int)
        low, high = self.stops[0], self.stops[-1]
        remedy = f"use {'a whole' if is_whole else 'a'} number from {exact(low)} to {exact(high)}"
        try:
            number = read_number(value, is_whole) if isinstance(value, str) else value
        except TutorError as error:
            raise TutorError(f"{self.name}: {error.cause}", remedy) from None
        if isinstance(number, bool) or not isinstance(number, int | float):
            raise TutorError(f"{self.name} can't be {value!r}", remedy)
        if not low <= number <= high:
            raise TutorError(f"{self.name} = {exact(number)} is out of range", remedy)
        if is_whole and number != int(number):
            raise TutorError(f"{self.name} = {exact(number)} is not a whole number", remedy)
        return int(number) if is_whole else number + 0.0

    def turned(self, value: float, by: int) -> Any:
        index = bisect_right(self.stops, value) if by > 0 else bisect_left(self.stops, value) - 1
        return self.stops[min(max(index, 0), len(self.stops) - 1)]

    def leapt(self, value: float, by: int) -> Any:
        for _ in range(COARSE_STEP):
            value = self.turned(value, by)
        return value

    def spell(self, value: float) -> str:
        fixed = f"{value:.{self.places}f}"
        return fixed if float(fixed) == value else exact(value)

    def limits(self) -> dict[str, Any]:
        return {"min": self.stops[0], "max": self.stops[-1]}

    @property
    def span(self) -> str:
        return f"{self.spell(self.stops[0])} to {self.spell(self.stops[-1])}"

    def nearest(self, value: float) -> Any:
        return min(max(value, self.stops[0]), self.stops[-1])

    def position(self, value: float) -> float:
        """Say how far along its stops a value is, from 0 to 1."""
        return bisect_left(self.stops, value) / max(1, len(self.stops) - 1)

    def at_position(self, share: float) -> Any:
        """Give the stop that is so far along, from 0 to 1."""
        return self.stops[round(min(max(share, 0), 1) * (len(self.stops) - 1))]

    def within(self, low: float, high: float) -> "Dial":
        """Give the same knob on a narrower range."""
        low, high = self.accept(low), self.accept(high)
        if low >= high:
            raise TutorError(f"the range of {self.name} leaves nothing to turn", "give [low, high] with low < high")
        stops = (low, *(stop for stop in self.stops if low < stop < high), high)
        return replace(self, stops=stops, default=min(max(self.default, low), high))

    def at_most_within(self, low: float, high: float) -> "Dial":
        """Narrow the range as far as `low` and `high` overlap it, if they do."""
        low, high = max(low, self.stops[0]), min(high, self.stops[-1])
        is_narrower = low < high and (low, high) != (self.stops[0], self.stops[-1])
        return self.within(low, high) if is_narrower else self

    def starting_at(self, default: float) -> "Dial":
        """Give the same knob with another default."""
        return replace(self, default=self.accept(default))


@dataclass(frozen=True)
class Switch(Knob):
    """One of several names."""

    def accept(self, value: object) -> str:
        return choice_named(self.name, str(value), self.stops)


@dataclass(frozen=True)
class Subset(Knob):
    """One or more of `names`, typed as `a+b`. Its stops are a few useful subsets."""

    names: tuple[str, ...] = ()
    groups: tuple[tuple[str, tuple[str, ...]], ...] = ()  # further names, each of which stands for several

    def accept(self, value: object) -> tuple[str, ...]:
        members = {name: (name,) for name in self.names} | dict(self.groups)
        if isinstance(value, list | tuple):
            parts = [str(part) for part in value]
        elif value == "all" and "all" not in members:
            parts = list(self.names)
        else:
            # A name may itself hold a separator, so whole names are tried first.
            whole = "|".join(re.escape(name) for name in sorted(members, key=len, reverse=True))
            parts = re.findall(rf"\s*((?:{whole})(?=\s*(?:[+,]|$))|[^+,]+)", str(value), re.IGNORECASE)
        named = [choice_named(self.name, part, list(members)) for part in parts if part.strip()]
        chosen = {name for each in named for name in members[each] if name in self.names}
        if not chosen:
            raise TutorError(f"{self.name} is empty", "choose at least one")
        return tuple(name for name in self.names if name in chosen)

    def reaches(self, value: tuple[str, ...]) -> bool:
        return True  # each name can be ticked in a menu

    def spell(self, value: tuple[str, ...]) -> str:
        return "+".join(value)

    def limits(self) -> dict[str, Any]:
        return {"choices": list(self.names)}


def choice_named(knob: str, typed: str, names: Sequence[str]) -> str:
    """Find a knob's choice in any letter case, or raise TutorError."""
    if typed in names:
        return typed
    matches = [name for name in names if name.casefold() == typed.strip().casefold()]
    if len(matches) != 1:
        raise unknown(knob, typed, names)
    return matches[0]


def evenly(name: str, meaning: str, default: float, low: float, high: float, step: float, *, label: str = "") -> Dial:
    """Make a real-valued knob with evenly spaced stops."""
    places = len(exact(step).partition(".")[2])
    stops = tuple(round(low + i * step, places) + 0.0 for i in range(round((high - low) / step) + 1))
    return Dial(name, meaning, float(default), stops, places, label=label)


def accept_all(knobs: Mapping[str, Knob], values: Mapping[str, object]) -> dict[str, Any]:
    """Have each value read by the knob of its name. Raises TutorError."""
    for name in values:
        if name not in knobs:
            raise unknown("knob", name, knobs)
    return {name: knobs[name].accept(value) for name, value in values.items()}


def read_pairs(pairs: Iterable[str]) -> dict[str, str]:
    """Split texts such as `n=12` or `n=12, noise=0,5` into names and values."""
    values = {}
    for pair in (part for text in pairs for part in re.split(r"[,;\s]\s*(?=[\w-]+\s*=(?!=))", text.strip())):
        name, equals, value = pair.partition("=")
        if not equals:
            raise TutorError(f"'{pair[:40]}' is not a setting", "write KNOB=VALUE, such as degree=5")
        values[name.strip()] = value.strip(" ,;")
    return values
