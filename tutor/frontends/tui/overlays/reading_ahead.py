"""Reading a course's lessons while an overlay is already up. All of them together take too long to wait for."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress

from textual.screen import Screen

from tutor.core.errors import TutorError
from tutor.course.course import Course
from tutor.course.lesson import Lesson
from tutor.frontends.tui.workers import start_worker

PAUSE_SECONDS = 0.001  # long enough for a waiting key to be read
_DONE = object()


def is_all_read(course: Course) -> bool:
    """Say whether every lesson has been read already."""
    return course.files.keys() <= course.parsed.keys()


def sound_lessons(course: Course) -> Iterator[Lesson]:
    """Give each lesson that has no fault, reading it only when it is asked for."""
    for lesson_id in course.files:
        with suppress(TutorError):
            yield course.lesson(lesson_id)


def in_spare_time(overlay: Screen[None], work: Iterator[object]) -> None:
    """Once the overlay is painted, do some work between keys, a step at a time. Closing the overlay stops it."""

    async def run() -> None:
        await overlay.wait_for_refresh()
        while overlay.is_active and next(work, _DONE) is not _DONE:
            await asyncio.sleep(PAUSE_SECONDS)

    start_worker(overlay, run)
