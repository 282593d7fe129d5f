"""Thousands of random keys, clicks and resizes, across every step."""

import random
from functools import partial

import pyte
import pytest

from tests.courses import BUNDLED, study_at
from tutor.text import text_of, width_of
from tutor.ui import keyboard, mouse
from tutor.ui.actions import ACTIONS
from tutor.ui.desk import Desk
from tutor.ui.frame import compose
from tutor.ui.patch import patch
from tutor.ui.pen import Pen
from tutor.ui.surface import _codes

KEYS = [*ACTIONS, *"nNsSdD" * 3, *["enter", "escape", "right", "down"] * 4, *"abc1.,/é漢", "backspace", "home", "f5"]
SIZES = [(80, 24)] * 4 + [(1, 1), (59, 30), (60, 18), (99, 24), (100, 18), (120, 40), (200, 60)]


def act(desk, luck):
    roll = luck.random()
    if roll < 0.05:
        desk.size = luck.choice(SIZES)
    elif roll < 0.2:
        line, x = luck.choice(compose(desk)[-6:] + compose(desk)[:6]), luck.randrange(desk.size[0])
        if target := mouse.target_at(line, x):
            mouse.click(desk, target, x)
            mouse.drag(desk, target, luck.randrange(-5, 250))
    elif roll < 0.23:
        mouse.wheel(desk, luck.choice([-1, 1]))
    elif roll < 0.25:
        keyboard.paste(desk, luck.choice(["1e999", "\x1b[2J\n", "lab n=3", "x" * 5000]))
    else:
        keyboard.press(desk, luck.choice(KEYS))
    desk.study.refine()


@pytest.mark.parametrize("lesson", BUNDLED.files)
def test_nothing_crashes_and_every_frame_fills_the_screen(lesson):
    luck = random.Random(lesson)
    study = study_at(BUNDLED, lesson)
    for step in BUNDLED.lesson(lesson).steps:
        study.open(step.id)
        desk = Desk(study, (80, 24), Pen(luck.choice(["braille", "ascii"])))
        for _ in range(50):
            act(desk, luck)
            lines = compose(desk)
            assert [width_of(line) for line in lines] == [desk.size[0]] * desk.size[1]
            assert desk.pen.glyphs != "ascii" or all(text_of(line).isascii() for line in lines)


def test_patches_leave_a_terminal_as_a_whole_repaint_would():
    luck, codes = random.Random(1), partial(_codes, "dark", "256")
    desk = Desk(study_at(BUNDLED, "overfitting"), (100, 24), Pen("braille"))
    nothing = [(("\0" * 100, ""),)] * 24

    def looks(screen):
        cells = (screen.buffer[y][x] for y in range(24) for x in range(100))
        return [cell if cell.data != " " or cell.reverse else cell.bg for cell in cells]

    patched, old = pyte.Screen(100, 24), nothing
    for _ in range(60):
        keyboard.press(desk, luck.choice([*"nsdDr] z", "enter", "escape", "down"]))
        new, whole = compose(desk), pyte.Screen(100, 24)
        pyte.Stream(patched).feed(patch(old, new, codes))
        pyte.Stream(whole).feed(patch(nothing, new, codes))
        assert looks(patched) == looks(whole)
        old = new
