"""What the app does for a code question: edit the draft here or in the learner's own editor, and run it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from threading import Thread

from textual.app import App

from tutor.core.errors import TutorError
from tutor.course.questions import Verdict
from tutor.frontends.tui.actions import quit_tutor
from tutor.frontends.tui.keyboard import reporting
from tutor.frontends.tui.outside_editor import edit_outside
from tutor.frontends.tui.workers import start_worker
from tutor.render.screen.state import CodeRequest, UiState
from tutor.study import Attempt
from tutor.study.quiz import Quiz

RUNNING = "Running your code..."


async def serve(app: App[None], ui: UiState, request: CodeRequest, redraw: Callable[[], None]) -> None:
    """Do what was asked of a code question. It returns once the keys that follow have somewhere to go."""
    with reporting(ui):
        attempt = ui.study.quiz.ask_for_code()
        if request == "run code":
            _run(app, ui, attempt, redraw, remedy="e opens the editor")
        elif request == "edit outside":
            edit_outside(app, ui, attempt.question)
        else:
            from tutor.frontends.tui.editor_screen import EditorScreen  # its text area is slow to import

            screen = EditorScreen(
                ui, run=partial(_run_from_editor, app, ui, redraw), after_leaving=partial(_after_editing, ui, redraw)
            )
            await app.push_screen(screen)
            screen.set_focus(screen.area)


def _run_from_editor(app: App[None], ui: UiState, redraw: Callable[[], None]) -> None:
    with reporting(ui):
        _run(app, ui, ui.study.quiz.ask_for_code(), redraw, remedy="write the function first")
    redraw()


def _after_editing(ui: UiState, redraw: Callable[[], None], key: str) -> None:
    if key == "ctrl+c":
        quit_tutor(ui)
    redraw()


def _run(app: App[None], ui: UiState, attempt: Attempt, redraw: Callable[[], None], remedy: str) -> None:
    """Start grading the draft, unless it is being graded already. `remedy` is for a draft that is still the starter."""
    quiz = ui.study.quiz
    source = quiz.draft(attempt.question)
    if source.strip() == attempt.question.starter.strip():
        raise TutorError("there is nothing of yours to run yet", remedy)
    ui.notice = RUNNING
    name = f"{attempt.question.id}\n{source}"
    if not any(worker.name == name and not worker.is_finished for worker in app.workers):
        start_worker(app, partial(_grade, ui, quiz, attempt, source, redraw), name, sole_in=attempt.question.id)


async def _grade(ui: UiState, quiz: Quiz, attempt: Attempt, source: str, redraw: Callable[[], None]) -> None:
    """Grade in the background, and show the verdict wherever the learner is by then."""
    graded = _in_background(partial(quiz.grade, attempt.question, source))
    with suppress(TutorError):  # reported below
        await graded
    if ui.attempt and ui.attempt.question is attempt.question:  # it may have been put away and up again
        quiz = ui.study.quiz
        attempt = ui.attempt
    with reporting(ui):
        verdict = graded.result()
        if attempt.is_open:  # and not given up on meanwhile
            quiz.record(attempt, source, verdict)
            if attempt is ui.attempt:
                ui.follow = "reply"
            else:
                ui.notice = f"Your code for '{quiz.step.title}' {'passed' if verdict.right else 'failed a test'}."
    redraw()


def _in_background(grade: Callable[[], Verdict]) -> asyncio.Future[Verdict]:
    """Grade on a daemon thread. With `asyncio.to_thread`, quitting would wait for an endless loop to time out."""
    future: Future[Verdict] = Future()
    future.set_running_or_notify_cancel()

    def work() -> None:
        try:
            future.set_result(grade())
        except Exception as error:
            future.set_exception(error)

    Thread(target=work, daemon=True).start()
    return asyncio.wrap_future(future)
