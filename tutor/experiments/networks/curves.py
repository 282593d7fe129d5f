"""The knob `target` for experiments that take any curve, an author's own among them, but no classes."""

from dataclasses import replace

from tutor.core.errors import TutorError
from tutor.core.knobs import Settings
from tutor.experiments.general.worlds import ANY_TARGET, SIMULATED
from tutor.ml.worlds.curve import CurveWorld
from tutor.ml.worlds.targets import TARGET

ANY_CURVE = replace(ANY_TARGET, meaning=TARGET.meaning, stops=TARGET.stops)


def curve_world(settings: Settings) -> CurveWorld:
    """Build the world that the settings name. Raises TutorError if it has classes."""
    world = SIMULATED.world(settings)
    if not isinstance(world, CurveWorld):
        raise TutorError("this experiment fits numbers, and here y is two classes", "use a curve as the target")
    return world
