"""Which knobs a question is about."""

from tutor.core.experiment import MAIN_KNOBS, TEST_SET
from tutor.study.attempt import Attempt
from tutor.study.journey import journey_of
from tutor.study.study import Study


def knob_of(study: Study, attempt: Attempt) -> str | None:
    """Give the knob on screen that a question turns. Of several, one that has no letter of its own comes first."""
    turned = journey_of(attempt.question, attempt.variant).turned
    names = [knob.name for knob in study.knobs if knob.name not in ("seed", TEST_SET.name)]
    return next((name for name in (*names[MAIN_KNOBS:], *names[:MAIN_KNOBS]) if name in turned), None)


def kept_knobs(attempt: Attempt) -> frozenset[str]:
    """Give the knobs that a question wants left as they are."""
    return frozenset(attempt.question.strayed({}, attempt.variant))  # with no settings, each of them is off
