"""Reading the course again, for an author who is editing the lesson on screen."""

from itertools import chain

from tutor.course.course import LAB, open_course
from tutor.study.errors import CommandError
from tutor.study.study import Study


def reload(study: Study) -> None:
    """Read the course again, stay on this step or on the one now in its place, and tell of its first fault."""
    # Only authors need the checks, so launching doesn't import them.
    from tutor.course.faults import step_faults
    from tutor.study.hiding_faults import hiding_faults

    present = study.step
    if present.id == LAB:
        raise CommandError("the lab has no lesson to reload", "{map} leads to the course")
    study.require_no_practice()
    index = study.course.lesson(present.lesson_id).steps.index(present)
    course = open_course(study.course.folder)
    steps = course.lesson(present.lesson_id).steps
    in_its_place = steps[min(index, len(steps) - 1)]
    study.course = course
    study.progress.use_course(course)
    study.enter(next((step for step in steps if step.id == present.id), in_its_place))
    faults = chain(step_faults(study.step, run_code=False), hiding_faults(study.step))
    study.tell(str(next(faults, "Reloaded.")))
