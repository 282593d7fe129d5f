"""What the app does for a code question: edit the draft here or in the learner's own editor, and run it."""

import asyncio
import os
import shlex
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Thread

from textual.app import App, SuspendNotSupported
from textual.events import Key

from tutor.core.errors import TutorError
from tutor.course.block import read_file
from tutor.course.questions import Question, Verdict
from tutor.course.questions.code import MAX_LENGTH
from tutor.frontends.tui.keyboard import reporting
from tutor.render.screen.state import Request, UiState
from tutor.study import Attempt
from tutor.study.quiz import Quiz

RUNNING = "Running your code..."


async def serve(app: App[None], ui: UiState, request: Request, redraw: Callable[[], None]) -> None:
    """It returns once the keys that follow have somewhere to go."""
    with reporting(ui):
        attempt = ui.study.quiz.ask_for_code()
        if request == "run code":
            _run(app, ui, attempt, redraw)
        elif request == "edit outside":
            _edit_outside(app, ui, attempt.question)
        else:
            from tutor.frontends.tui.editor_screen import EditorScreen  # its text area is slow to import

            screen = EditorScreen(ui, attempt, partial(_after_editing, app, ui, attempt, redraw))
            await app.push_screen(screen)
            screen.set_focus(screen.area)


def _after_editing(app: App[None], ui: UiState, attempt: Attempt, redraw: Callable[[], None], key: str) -> None:
    if key == "ctrl+c":
        app.post_message(Key(key, None))  # the main screen knows how to quit
    elif key == "ctrl+r":
        with reporting(ui):
            _run(app, ui, attempt, redraw)
    redraw()


def _run(app: App[None], ui: UiState, attempt: Attempt, redraw: Callable[[], None]) -> None:
    quiz, source = ui.study.quiz, ui.study.quiz.draft(attempt.question)
    if source.strip() == attempt.question.starter.strip():
        raise TutorError("there is nothing of yours to run yet", "e opens the editor")
    ui.notice, name = RUNNING, f"{attempt.question.id}\n{source}"
    if not any(worker.name == name and not worker.is_finished for worker in app.workers):
        app.run_worker(_grade(ui, quiz, attempt, source, redraw), name, group=attempt.question.id, exclusive=True)


async def _grade(ui: UiState, quiz: Quiz, attempt: Attempt, source: str, redraw: Callable[[], None]) -> None:
    graded = _in_background(partial(quiz.grade, attempt.question, source))
    with suppress(TutorError):  # reported below
        await graded
    if ui.attempt and ui.attempt.question is attempt.question:  # it may have been put away and up again
        quiz, attempt = ui.study.quiz, ui.attempt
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
    """Not `asyncio.to_thread`, whose threads would make quitting wait for an endless loop to run out of time."""
    future: Future[Verdict] = Future()
    future.set_running_or_notify_cancel()

    def work() -> None:
        try:
            future.set_result(grade())
        except Exception as error:
            future.set_exception(error)

    Thread(target=work, daemon=True).start()
    return asyncio.wrap_future(future)


def _edit_outside(app: App[None], ui: UiState, question: Question) -> None:
    command, before = _editor_command(), ui.study.quiz.draft(question)
    try:
        path = Path(tempfile.mkdtemp(prefix="erm-tutor-draft-"), "draft.py")
        path.write_text(before, encoding="utf-8")
        with app.suspend():
            trouble = _wait_for([*command, str(path)])
    except OSError as error:
        raise TutorError(f"can't write the draft to a file ({error.strerror})", "e edits it here") from None
    except SuspendNotSupported:
        shutil.rmtree(path.parent, ignore_errors=True)
        raise TutorError("this terminal can't be lent to an editor", "e edits the code here") from None
    # A file that can't be taken in stays where it is, and the error names it.
    after = read_file(path) if path.exists() else before
    if len(after) > MAX_LENGTH:
        raise TutorError(f"the code is longer than {MAX_LENGTH:,} characters", "it stays in this file", str(path))
    if after != before:
        ui.study.progress.save_draft(question.id, after)
    shutil.rmtree(path.parent, ignore_errors=True)
    if trouble:
        raise TutorError(f"'{command[0]}' {trouble}", "whatever it saved is kept, and e edits the code here")
    is_same = after == before
    ui.notice = "Nothing changed. An editor in a window may need --wait." if is_same else "Saved; enter runs it."


def _editor_command() -> list[str]:
    name = next((name for name in ("VISUAL", "EDITOR") if os.environ.get(name, "").strip()), None)
    if name is None:
        raise TutorError("neither $VISUAL nor $EDITOR is set", "set one, or press e to edit here")
    try:
        command = shlex.split(os.environ[name])
    except ValueError:
        raise TutorError(f"can't read ${name}", "close its quotes, or press e to edit here") from None
    if not shutil.which(command[0]):
        raise TutorError(f"can't find the editor '{command[0]}'", f"mend ${name}, or press e to edit here")
    return command


def _wait_for(command: list[str]) -> str:
    """What went wrong, if anything. It never raises, for `suspend` would then not give the terminal back."""
    usual = signal.signal(signal.SIGINT, lambda *_: None)  # ctrl+c is for the editor
    try:
        status = subprocess.run(command, check=False).returncode
    except OSError as error:
        return f"could not start ({error.strerror})"
    finally:
        signal.signal(signal.SIGINT, usual)
    return f"ended with status {status}" if status else ""
