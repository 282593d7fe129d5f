"""Every random number comes from the seed and a purpose, so drawing more for one purpose leaves the others alone."""

from enum import IntEnum, unique

import numpy as np


@unique
class Purpose(IntEnum):
    """Lessons quote numbers that follow from these values, so never change one. A new purpose takes any free value."""

    INPUTS = 0
    ERRORS = 1
    BATCH_INPUTS = 2
    BATCH_ERRORS = 3
    MYSTERY_TARGET = 4
    DENSITY_JITTER = 30
    CLASS_FLIPS = 40
    COIN_LABELS = 50
    SMOOTH_LABELS = 51
    SEEN_INPUTS = 52
    SEEN_FLIPS = 53
    SKEWED_ERRORS = 60
    PLANE_INPUTS = 70
    PLANE_FLIPS = 71
    ROW_ORDER = 90
    ROW_ERRORS = 91
    PANEL_ROWS = 92
    GAME_EXAMPLES = 140
    GAME_SECRET = 141
    CELL_SAMPLES = 200
    DRAWN_RULES = 201
    RADEMACHER_LABELS = 210
    MANY_FEATURES = 250
    MANY_FEATURES_TEST = 251
    FIRST_WEIGHTS = 280
    BATCH_ROWS = 281
    BAGS = 260
    ERROR_STRETCHES = 220
    PRIOR_DRAWS = 221
    SPARSE_TARGET = 270
    CHALLENGE_TARGET = 428


def stream(seed: int, purpose: Purpose, batch: int = 0) -> np.random.Generator:
    """numpy pads a short seed with zeros, so batch 0 is also `default_rng([seed, purpose])`, as in a recipe."""
    return np.random.default_rng([seed, purpose, batch])
