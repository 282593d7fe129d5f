"""A panel as a few lines of plain numpy, to be copied and run."""

import math
from pathlib import Path
from typing import Any

from tutor.core.errors import TutorError
from tutor.core.knobs import Settings
from tutor.core.numbers import ZERO
from tutor.core.points_knob import edits_of
from tutor.experiments.general.pairing import Situation
from tutor.ml.editing import editing_lines
from tutor.ml.evaluation.risk import final_risks, sample_of
from tutor.ml.loss import SQUARED
from tutor.ml.models import DEFAULT_MODEL, plugin_file_of

AGREEMENT = 1e-6  # a polynomial's listing whose risks are further than this from the panel's says so
AGREEMENT_ON_AN_OWN_CURVE = 1e-2  # whose jumps the listing's grid doesn't know
AMPLE = 2000  # so many points keep every degree well conditioned

_RANDOM = "rng = lambda purpose: np.random.default_rng([seed, purpose])\n"
_SQUARED_TRAIN = "train = np.mean((fit(x) - y) ** 2)\n"
_CLASS_TRAIN = "train = np.mean((fit(x) > 0.5 + 1e-9) != y)  # a tie goes to class 0\n"
_PRINT = 'print("train", train, "test", test)  # the panel shows 0 for less than 1e-20\n'
_CAUTION = 'print("Caution: here lstsq loses digits, so these differ from the panel\'s.")\n'
_CALLING_A_PLUGIN = """\
import runpy, tutor.api
model = runpy.run_path({file!r})[{name!r}]({settings!r})
sample = tutor.api.Sample(x.reshape(n, -1), y, tutor.api.{loss})
predictor = model.fit(sample, {size})
fit = lambda x: np.ravel(predictor(x.reshape(len(x), -1)))
"""


def listing(situation: Situation, settings: Settings) -> str:
    """Write lines that draw the same sample, fit it, and print both risks."""
    model, world = situation.model, situation.world
    if (world_lines := world.listing()) is None:
        raise TutorError("a listing can't draw this table's rows", "open the lab without a table to see the model's")
    drawing, scoring = world_lines
    names = list(dict.fromkeys(["n", "noise", *model.settings, situation.knob.name, "seed"]))
    lines = [
        "import numpy as np\n",
        f"{', '.join(names)} = {', '.join(repr(settings[name]) for name in names)}\n",
        _RANDOM,
        drawing,
        editing_lines(situation.n, edits_of(settings), sample_of(world, situation.n)),
        model.listing(world) or _calling_a_plugin(situation),
        _SQUARED_TRAIN if world.loss is SQUARED else _CLASS_TRAIN,
        scoring,
    ]
    text = "".join(lines)
    is_delicate = model.name == DEFAULT_MODEL and world.curve and situation.n < AMPLE
    return text + _PRINT + (_CAUTION if is_delicate and not _agrees(text, situation) else "")


def _calling_a_plugin(situation: Situation) -> str:
    model = situation.model
    return _CALLING_A_PLUGIN.format(
        file=str(Path(plugin_file_of(type(model)))),
        name=type(model).__name__,
        settings=model.settings,
        loss="SQUARED" if situation.world.loss is SQUARED else "ZERO_ONE",
        size=situation.knob.name,
    )


def _agrees(text: str, situation: Situation) -> bool:
    """Run the listing, which is the one sure way to know. It holds only our own lines, numbers and a vetted target."""
    names: dict[str, Any] = {}
    exec(text, names)
    risks, curve = final_risks(situation.model, situation.world, situation.n, situation.sizes), situation.world.curve
    tolerance = AGREEMENT if curve and curve.own_knots is None else AGREEMENT_ON_AN_OWN_CURVE
    pairs = (names["train"], risks.train[situation.here]), (names["test"], risks.test[situation.here])
    return all(math.isclose(listed, shown, rel_tol=tolerance, abs_tol=ZERO) for listed, shown in pairs)
