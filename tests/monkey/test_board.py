"""Random input to the instructor's board, while a class works."""

import random

import pytest

from tests.courses import Learner, study_at
from tests.monkey.clock import run_simulated
from tests.monkey.course import QUESTIONS, small_course
from tests.monkey.inputs import every_seed, scaled
from tests.monkey.monkey import Monkey
from tests.monkey.terminal import on_terminal
from tutor.frontends.classroom.board.app import BoardApp
from tutor.frontends.classroom.board.state import BoardState
from tutor.frontends.classroom.board.survey import ClassSurvey
from tutor.progress import Progress
from tutor.render.screen.writer import LineWriter

NAMES = ("Zoë", "[b]Bartholomew\x1b[2J", "漢" * 40, "Cyrus")
ANSWERS = ("a", "b", "1", "0.25", "a**2", "ddd", "é漢 " * 30)
LIKELY = ("up", "down", "left", "right", "right", "enter", "tab", "r", "f", "end", "pagedown")
WAYS_IN = {"students": (), "questions": ("tab",), "split": ("tab", "enter")}


def answer_one(course, luck):
    """Have some student answer some question."""
    step = luck.choice([name for name in QUESTIONS if name not in ("code", "sealed", "run")])
    study = study_at(course, f"small/{step}", Progress.open(course.id, luck.choice(NAMES)))
    Learner(study).press("tab").type(luck.choice(ANSWERS))


@every_seed
@pytest.mark.parametrize("view", WAYS_IN)
def test_each_view(view, seed, tmp_path, clock):
    luck = random.Random(f"{view} {seed}")
    course = small_course(tmp_path / "course")
    glyphs = luck.choice(["braille", "ascii"])
    app = BoardApp(BoardState(ClassSurvey(course, []), LineWriter(glyphs)))

    async def play():
        async with on_terminal(app) as terminal:
            monkey = Monkey(app, terminal, luck, is_ascii=glyphs == "ascii")
            await monkey.press(*WAYS_IN[view])
            assert app.board.view == view
            for _ in range(scaled(3, seed)):
                await monkey.play(3, LIKELY)
                assert app.board.view == "students" or "Cyrus" not in terminal.text
                answer_one(course, luck)
                clock.pass_by(minutes=2)

    run_simulated(play())
