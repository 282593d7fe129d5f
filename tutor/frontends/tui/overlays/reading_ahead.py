"""Reading a course's lessons while an overlay is already up. All of them together take too long to wait for."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import suppress

from textual.widget import Widget

from tutor.core.errors import TutorError
from tutor.course.course import Course
from tutor.course.lesson import Lesson

PAUSE_SECONDS = 0.001  # long enough for a waiting key to be read


def is_all_read(course: Course) -> bool:
    """Say whether every lesson has been read already."""
    return course.files.keys() <= course.parsed.keys()


def sound_lessons(course: Course) -> Iterator[Lesson]:
    """Give each lesson that has no fault, reading it only when it is asked for."""
    for lesson_id in course.files:
        with suppress(TutorError):
            yield course.lesson(lesson_id)


def read_ahead(overlay: Widget, course: Course, then: Callable[[], None]) -> None:
    """Once the overlay is painted, read any lessons that are left, between keys. Closing the overlay stops it."""

    async def read() -> None:
        await overlay.wait_for_refresh()
        for _ in sound_lessons(course):
            await asyncio.sleep(PAUSE_SECONDS)
        then()

    if not is_all_read(course):
        overlay.run_worker(read())
