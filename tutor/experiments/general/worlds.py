"""The knobs that choose a world."""

import re
from dataclasses import dataclass, replace

from tutor.core.errors import TutorError
from tutor.core.knobs import Knob, Settings, Switch, choice_named
from tutor.ml.world import World
from tutor.ml.worlds.curve import CurveWorld
from tutor.ml.worlds.targets import TARGET, target_named

STRIPES = "stripes"
# The same names as in ml/worlds/shapes.py, which a launch should not have to import.
IN_THE_PLANE = ("blobs", "circle", "xor", "spiral")


@dataclass(frozen=True)
class AnyTarget(Switch):
    """A target's name, or an author's own curve as an expression in x."""

    def accept(self, value: object) -> str:
        typed = " ".join(str(value).split())
        if re.fullmatch(r"[^\W\d]\w*|", typed) and typed not in ("x", "pi"):
            try:
                return choice_named(self.name, typed, TARGETS_OF_ANY_KIND)
            except TutorError as error:
                raise error.adding("or write an expression in x") from None
        from tutor.ml.worlds.own_curve import own_curve

        own_curve(typed)
        return typed

    def for_a_step(self, value: str) -> Knob:
        """Keep to the step's own kind of world, where its text and questions make sense."""
        alike = next((kind for kind in (IN_THE_PLANE, (STRIPES,)) if value in kind), TARGET.stops)
        return replace(self, stops=tuple(alike) if value in alike else (value, *alike))


TARGETS_OF_ANY_KIND = (*TARGET.stops, STRIPES, *IN_THE_PLANE)
ANY_TARGET = AnyTarget(
    "target", "the true function, or two classes; a mystery changes with the seed", "sine", TARGETS_OF_ANY_KIND
)


class WorldChoice:
    """A family of worlds, and the knobs that pick one."""

    def kind(self, settings: Settings) -> Settings:
        """Give values of the selectors that stand for all the worlds with the same knobs and metrics as this one."""
        return {}

    def knobs(self, kind: Settings) -> tuple[Knob, ...]:
        return ()

    def world(self, settings: Settings) -> World:
        raise NotImplementedError


class Simulated(WorldChoice):
    """The worlds that `target` names."""

    def kind(self, settings: Settings) -> Settings:
        target = settings.get("target")
        return {"target": IN_THE_PLANE[0] if target in IN_THE_PLANE else STRIPES if target == STRIPES else "sine"}

    def knobs(self, kind: Settings) -> tuple[Knob, ...]:
        return (replace(ANY_TARGET, default=kind["target"]),)

    def world(self, settings: Settings) -> World:
        # Each kind is imported when it is first used, so that launching doesn't pay for them all.
        target, noise, seed = settings["target"], settings["noise"], settings["seed"]
        if target in TARGET.stops:
            return CurveWorld(target_named(target, seed), noise, seed)
        if target in IN_THE_PLANE:
            from tutor.ml.worlds.plane import PlaneWorld

            return PlaneWorld(target, noise, seed)
        if target == STRIPES:
            from tutor.ml.worlds.stripes import StripesWorld

            return StripesWorld(noise, seed)
        from tutor.ml.worlds.own_curve import own_curve

        return CurveWorld(own_curve(target), noise, seed)


SIMULATED = Simulated()
