"""The watch command: a class, live."""

import gc
import os
import sys
from argparse import Namespace

from tutor.cli.context import glyphs, open_course, say_notice
from tutor.core.errors import TutorError
from tutor.core.folders import state_folder
from tutor.core.output import say
from tutor.frontends.classroom.board.frame import plain_board
from tutor.frontends.classroom.board.state import BoardState
from tutor.frontends.classroom.board.survey import ClassSurvey
from tutor.progress.handins import no_progress, other_courses
from tutor.render.screen.writer import LineWriter


def watch(arguments: Namespace) -> int:
    """Show the board until it is left or, with --plain or no terminal, print it once and exit as `report` does."""
    if arguments.reveal and arguments.question is None:
        raise TutorError("--reveal belongs to a question", "name one with --question")
    for path in arguments.files:
        if not path.exists():
            raise TutorError("there is no such file or folder", "name exports, or a state folder", str(path))
    course = open_course(arguments)
    question = None if arguments.question is None else course.question(arguments.question)
    survey = ClassSurvey(course, arguments.files)
    board = BoardState(survey, LineWriter(glyphs(arguments)))
    if question:
        board.show_split(question)
        board.shows_answer = arguments.reveal
    say_notice(course.fault_notice())
    if not arguments.files and not survey.students and other_courses(course.id, state_folder()):
        say_notice(str(no_progress(course.id, state_folder())))
    if not arguments.plain and _has_screen():
        from tutor.frontends.classroom.board.app import BoardApp

        app = BoardApp(board)
        gc.freeze()  # the class's events are here to stay, and scanning them would stall a key now and then
        gc.set_threshold(2000)
        app.run()
        return app.exit_code
    for fault in survey.faults:
        say_notice(str(fault))
    for line in plain_board(board):
        say(line)
    if not survey.faults:
        return 0
    return 1 if survey.students else 2


def _has_screen() -> bool:
    streams = (sys.stdin, sys.stdout, sys.stderr)
    return all(stream.isatty() for stream in streams) and os.environ.get("TERM") not in ("dumb", "unknown")
