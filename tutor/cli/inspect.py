"""Commands that print a course without touching progress."""

import sys
from argparse import Namespace
from dataclasses import asdict
from typing import Any

from tutor.cli.context import glyphs, open_course, say_json
from tutor.cli.learn import go_to, put_up
from tutor.core.errors import TutorError
from tutor.core.knobs import read_pairs
from tutor.core.output import say
from tutor.core.text import text_of
from tutor.course.lesson import Lesson, Step
from tutor.progress import Progress
from tutor.study import Study


def list_steps(arguments: Namespace) -> int:
    """Print every lesson, step and question, with its id."""
    course = open_course(arguments)
    lessons = course.lessons()
    if not lessons:
        raise next(iter(course.faults().values()))
    if notice := course.fault_notice():
        say(notice, sys.stderr)
    if arguments.json:
        say_json({"lessons": [_lesson_as_json(lesson) for lesson in lessons]})
        return 0
    from tutor.render.charts import lettered

    width = max(len(step.id) for lesson in lessons for step in lesson.steps)
    for lesson in lessons:
        number = list(course.files).index(lesson.id) + 1
        for line in (f"{number}. {lesson.title}", *(_step_as_line(step, width) for step in lesson.steps)):
            say(lettered(line, glyphs(arguments)))
    return 0


def _step_as_line(step: Step, id_width: int) -> str:
    line = f"   {step.id:{id_width}}  {step.title}"
    asked = ", ".join(f"{question.own_id} ({question.kind})" for question in step.questions)
    return f"{line}: {asked}" if asked else line


def _lesson_as_json(lesson: Lesson) -> dict[str, Any]:
    return {"id": lesson.id, "title": lesson.title, "steps": [_step_as_json(step) for step in lesson.steps]}


def _step_as_json(step: Step) -> dict[str, Any]:
    questions = [{"id": one.id, "kind": one.kind, "variants": len(one.variants)} for one in step.questions]
    return {"id": step.id, "title": step.title, "experiment": step.panel.experiment.name, "questions": questions}


def show(arguments: Namespace) -> int:
    """Print a step or a question as a newcomer sees it, or with --json its numbers with nothing hidden."""
    if arguments.all:
        from tutor.cli.snapshot import show_all

        return show_all(arguments)
    if arguments.step is None:
        raise TutorError("show needs a step or a question", "name one, or give --all; `list` shows them")
    if arguments.json and arguments.svg:
        raise TutorError("--json and --svg can't both be printed", "choose one")
    study = Study(open_course(arguments), Progress.in_memory(arguments.student))
    _go_to_what_is_named(study, arguments)
    study.finish()
    if study.live.view.refusal:
        raise study.live.view.refusal
    if arguments.json:
        say_json(_authors_view(study))
    elif arguments.plain:
        from tutor.frontends.plain import describe_step

        describe_step(study, glyphs(arguments) == "ascii")
    else:
        from tutor.render.screen import render
        from tutor.render.screen.svg import SVG_THEME, as_svg

        lines = render(study, arguments.size, glyphs(arguments), SVG_THEME if arguments.svg else "no colour")
        say(as_svg(lines) if arguments.svg else "\n".join(text_of(line).rstrip() for line in lines))
    return 0


def _go_to_what_is_named(study: Study, arguments: Namespace) -> None:
    name = arguments.step.rstrip("/")
    if name.count("/") < 2:
        if arguments.round is not None:
            raise TutorError("--round belongs to a question", "name one as lesson/step/question; `list` shows them")
        go_to(study, arguments.step, arguments)
        return
    if arguments.data or arguments.missing:
        raise TutorError("--data and --missing belong to the lab", "name lab as the step")
    put_up(study, name, arguments.round)
    if arguments.set:
        study.set(read_pairs(arguments.set), notice_goals=False)


def _authors_view(study: Study) -> dict[str, Any]:
    view = study.live.view
    attempt = study.quiz.attempt
    asked = {"question": attempt.question.id, "round": attempt.round, "variant": attempt.variant} if attempt else {}
    return {
        **asked,
        "settings": dict(study.live.settings),
        "knobs": {name: knob.limits() for name, knob in study.panel.knobs.items()},
        "metrics": dict(view.metrics),
        "sample": {"x": view.x, "y": view.y},
        "charts": [asdict(view.picture), asdict(view.risks)],
        "coach": view.coach_line(),
    }
