"""When a question comes back. Nothing is saved for it: its rounds are replayed through FSRS."""

from collections.abc import Sequence
from datetime import UTC, datetime, time

from fsrs import Card, Rating, Scheduler

from tutor.progress.marks import REST, PlayedRound, was_known

LONGEST_INTERVAL = 30  # days, so that nothing drops out of sight for the rest of a term

_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), maximum_interval=LONGEST_INTERVAL, enable_fuzzing=False)


def due_time(rounds: Sequence[PlayedRound]) -> datetime | None:
    """Give when a question is next due: at the start of a local day, once it has rested. None if no round is rated."""
    card = Card(card_id=0)  # left to make up an id, it sleeps for a millisecond
    for played in rounds:
        if rating := _rating(played):
            # FSRS counts whole days of UTC. Each local date is given as one, so that last night is a day ago.
            day = datetime.combine(played.began.astimezone().date(), time.min, UTC)
            card, _ = _SCHEDULER.review_card(card, rating, max(day, card.last_review or day))
    if card.last_review is None:
        return None
    start_of_day = card.due.replace(tzinfo=None).astimezone()
    return max(start_of_day, rounds[-1].ended + REST)


def _rating(played: PlayedRound) -> Rating | None:
    """Rate a round. One that repeats an answer just seen shows nothing, and nor does a sentence that nobody marked."""
    is_known = was_known(played.result)
    if is_known is None:
        return None
    if not is_known:
        return Rating.Again
    if not played.is_fresh:
        return None
    return Rating.Hard if played.result.hints else Rating.Good
