"""Random keys, clicks and resizes on every bundled step. It leaves out the event loop, so as to be quick enough."""

import random

import pytest

from tests.courses import BUNDLED, study_at
from tutor.core.text import text_of, width_of
from tutor.frontends.tui import keyboard, mouse
from tutor.render.screen.frame import compose
from tutor.render.screen.state import UiState
from tutor.render.screen.writer import LineWriter
from tutor.study.commands import BY_KEY

KEYS = [
    *BY_KEY,
    *"nNsSdD" * 3,
    *["enter", "escape", "right", "down"] * 4,
    *"abcy1.,/é漢",
    "backspace",
    "home",
    "f5",
]
SIZES = [(80, 24)] * 4 + [(1, 1), (59, 30), (60, 18), (99, 24), (100, 18), (120, 40), (200, 60)]


def act(ui, luck):
    roll = luck.random()
    if roll < 0.05:
        ui.size = luck.choice(SIZES)
    elif roll < 0.2:
        line, x = luck.choice(compose(ui)[-6:] + compose(ui)[:6]), luck.randrange(ui.size[0])
        if target := mouse.target_at(line, x):
            mouse.click(ui, target, x)
            mouse.drag(ui, target, luck.randrange(-5, 250))
    elif roll < 0.23:
        mouse.wheel(ui, luck.choice([-1, 1]))
    elif roll < 0.25:
        keyboard.paste(ui, luck.choice(["1e999", "\x1b[2J\n", "lab n=3", "x" * 5000]))
    else:
        keyboard.press(ui, luck.choice(KEYS))
    ui.study.refine()
    ui.catch_up()


@pytest.mark.parametrize("lesson", BUNDLED.files)
def test_nothing_crashes_and_every_frame_fills_the_screen(lesson):
    luck = random.Random(lesson)
    study = study_at(BUNDLED, lesson)
    for step in BUNDLED.lesson(lesson).steps:
        if study.practice:  # a key may have begun a test, which holds the learner to it
            study.practice.end()
        study.open(step.id)
        ui = UiState(study, (80, 24), LineWriter(luck.choice(["braille", "ascii"])))
        for _ in range(50):
            act(ui, luck)
            lines = compose(ui)
            assert [width_of(line) for line in lines] == [ui.size[0]] * ui.size[1]
            assert ui.writer.glyphs != "ascii" or all(text_of(line).isascii() for line in lines)
