"""Editing a draft in the learner's own editor."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from textual.app import App, SuspendNotSupported

from tutor.core.errors import TutorError
from tutor.course.block import read_file
from tutor.course.questions import Question
from tutor.course.questions.code import MAX_LENGTH
from tutor.render.screen.state import UiState


def edit_outside(app: App[None], ui: UiState, question: Question) -> None:
    """Lend the terminal to $VISUAL or $EDITOR, and save what it leaves as the draft."""
    command = _editor_command()
    before = ui.study.quiz.draft(question)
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
        if error_saving := ui.study.progress.save_error:
            raise TutorError(f"the draft was not saved ({error_saving.strerror})", "it stays in this file", str(path))
    shutil.rmtree(path.parent, ignore_errors=True)

    if trouble:
        raise TutorError(f"'{Path(command[0]).name}' {trouble}", "whatever it saved is kept, and e edits the code here")
    if after == before:
        ui.notice = "Nothing changed. An editor in a window may need --wait."
    else:
        ui.notice = "Saved; enter runs it."


def split_command(text: str, is_windows: bool) -> list[str]:
    """Split a command into words, as its system's shell would. On Windows a backslash is no escape."""
    if shutil.which(text.strip()):  # a path with spaces in it, and no quotes
        return [text.strip()]
    if not is_windows:
        return shlex.split(text)
    return [word[1:-1] if word[0] in "\"'" else word for word in shlex.split(text, posix=False)]


def _editor_command() -> list[str]:
    name = next((name for name in ("VISUAL", "EDITOR") if os.environ.get(name, "").strip()), None)
    if name is None:
        raise TutorError("neither $VISUAL nor $EDITOR is set", "set one, or press e to edit here")
    try:
        program, *options = split_command(os.environ[name], is_windows=sys.platform == "win32")
    except ValueError:
        raise TutorError(f"can't read ${name}", "close its quotes, or press e to edit here") from None
    found = shutil.which(program)  # Windows would not find code.cmd by the name code
    if not found:
        raise TutorError(f"can't find the editor '{program}'", f"mend ${name}, or press e to edit here")
    return [found, *options]


def _wait_for(command: list[str]) -> str:
    """Run a command, and say what went wrong, if anything. Raising would stop `suspend` taking the terminal back."""
    usual = signal.signal(signal.SIGINT, lambda *_: None)  # ctrl+c is for the editor
    try:
        status = subprocess.run(command, check=False).returncode
    except OSError as error:
        return f"could not start ({error.strerror})"
    finally:
        signal.signal(signal.SIGINT, usual)
    return f"ended with status {status}" if status else ""
