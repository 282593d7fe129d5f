"""How much of the course is done, for the header. It must not slow a launch, so it parses no lesson."""

import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from tutor.core.errors import TutorError
from tutor.course.block import read_file
from tutor.course.lesson import Lesson
from tutor.study.quiz import Quiz
from tutor.study.study import Study

# A pattern that starts with a newline is found six times as fast as one that starts with ^.
_QUESTION_BLOCK = re.compile(r"\n[ >]*(?:```+|~~~+) *question\b")
_CODE_KIND = re.compile(r"""\n[ >]*kind *= *["']code["']""")


def share_done(study: Study) -> float | None:
    """Give the share of the course's questions that are done, from 0 to 1, or None if it has none."""
    done, asked = study.quiz.tally(study.course.lesson(study.step.lesson_id).steps)
    done_elsewhere, asked_elsewhere = _tally_elsewhere(study, study.quiz)
    total = asked + asked_elsewhere
    return (done + done_elsewhere) / total if total else None


@lru_cache(maxsize=1)
def _tally_elsewhere(study: Study, quiz: Quiz) -> tuple[int, int]:
    """Tally the other lessons, once for each visit to a step, which has a quiz of its own."""
    saved = study.progress.done_by_lesson()
    all_done = 0
    all_asked = 0
    for lesson_id, path in study.course.files.items():
        lesson = study.course.parsed.get(lesson_id)
        if lesson_id == study.step.lesson_id or isinstance(lesson, TutorError):
            continue
        if isinstance(lesson, Lesson):
            done, asked = quiz.tally(lesson.steps)
        else:
            asked = _count_questions(path, with_code=study.progress.owner.can_run_code)
            done = min(saved[lesson_id], asked)
        all_done += done
        all_asked += asked
    return all_done, all_asked


@lru_cache(maxsize=1024)
def _count_questions(path: Path, with_code: bool) -> int:
    """Count the questions of a lesson by their opening lines."""
    with suppress(TutorError):  # the lesson's fault is told to whoever opens it
        source = "\n" + read_file(path)
        left_out = 0 if with_code else len(_CODE_KIND.findall(source))
        return max(0, len(_QUESTION_BLOCK.findall(source)) - left_out)
    return 0
