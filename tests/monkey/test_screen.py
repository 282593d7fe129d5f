"""Random keys, clicks, drags, pastes and resizes, through the real driver and event loop, in every mode."""

import random
from contextlib import asynccontextmanager
from dataclasses import dataclass

import pytest

from tests.courses import BUNDLED, study_at
from tests.monkey.clock import run_simulated
from tests.monkey.course import RIGHT_CODE, small_course
from tests.monkey.inputs import every_seed, pasted, scaled
from tests.monkey.monkey import TutorMonkey
from tests.monkey.terminal import on_terminal
from tests.mouse import mouse_report
from tutor.course.questions import KINDS
from tutor.experiments import experiment_names
from tutor.frontends.tui.app import TutorApp
from tutor.frontends.tui.overlays import _MAKERS
from tutor.ml.models import model_names
from tutor.progress import Progress

BURSTS = 3
ANSWERS = ("a", "b", "c", "1\r", "0.25\r", "a**2\r", "enter", "enter", "ctrl+g", "yes\r", "R", "tab")
TURNS = ("d", "d", "D", "n", "s", "r", "u", "enter", "enter", "ctrl+g", "yes\r", "R", "p", "a")
POINTS = ("up", "down", "left", "right", "tab", "+", "-", "f", ".", "N", "r")
KNOBS = ("down", "down", "right", "left", ">", "<", "d", "n", "a", "p", ".", "=")
LISTS = ("up", "down", "down", "pagedown", "end", "left", "right", " ", "e", "backspace", "tab")
CODE = ("ctrl+r", "ctrl+z", "ctrl+o", "enter", "backspace", "x", "2 * x", "e")
PRACTISING = (*ANSWERS, "a\r", "b\r", " ", "ddd", "v")
SOLVE_CODE = ("e", "\x1b[18~", pasted(RIGHT_CODE), "ctrl+r")  # F7 selects all


@dataclass(frozen=True)
class Scene:
    """A way into a mode, and the keys that mean most there. The step is the lab, or is of the small course."""

    mode: str
    step: str
    keys: tuple[str, ...] = ()
    likely: tuple[str, ...] = ()
    settings: tuple[tuple[str, str], ...] = ()
    size: tuple[int, int] = (80, 24)
    student: str | None = None


SCENES = [
    Scene("reading", "choice", likely=(" ", " ", "j", "k", "]", "[", "z", "t", "L")),
    Scene("ChoiceQuestion", "choice", ("tab",), ANSWERS),
    Scene("several", "several", ("tab",), ANSWERS),
    Scene("PredictQuestion", "predict", ("tab",), ANSWERS),
    Scene("NumberQuestion", "number", ("tab",), ANSWERS),
    Scene("FormulaQuestion", "formula", ("tab",), ANSWERS),
    Scene("GoalQuestion", "goal", ("tab",), TURNS),
    Scene("DecideQuestion", "decide", ("tab",), TURNS),
    Scene("WrittenQuestion", "text", ("tab",), ANSWERS),
    Scene("CodeQuestion", "code", ("tab",), CODE),
    Scene("comparison", "text", ("tab", "So it is.", "enter"), ("y", "n", "k", "R")),
    Scene("hint", "number", ("tab", "ctrl+g"), ANSWERS),
    Scene("offer", "number", ("tab", "ctrl+g", "ctrl+g"), ("y", "e", "n", "enter", "backspace")),
    Scene("revealed", "decide", ("tab", "ctrl+g", "ctrl+g", "yes", "enter"), TURNS),
    Scene("sealed", "sealed", ("tab",), TURNS),
    Scene("run", "run", ("tab", "d", "enter"), TURNS),
    Scene("points", "goal", (".",), POINTS),
    Scene("points", "lab", (".",), POINTS, settings=(("model", "knn"), ("target", "circle"))),
    Scene("drag", "lab", (mouse_report("press", 20, 12),), tuple(mouse_report("drag", x, x // 2) for x in (5, 25, 70))),
    Scene("playing", "goal", ("p",), ("p", "down", "a")),
    Scene("along n", "lab", ("a",), KNOBS),
    Scene("prompt", "lab", ("=",), ("1", "e9", "enter", "=", "o", "home")),
    Scene("zoomed panel", "predict", ("z",), ("z", "tab", ".", " ")),
    Scene("CourseMap", "choice", ("m",), LISTS),
    Scene("NotesPage", "number", ("tab", "1", "enter", "escape", "m", "notes", "enter"), LISTS),
    Scene("GlossaryPage", "lab", ("g",), LISTS),
    Scene("HelpPage", "number", ("tab", "?"), LISTS),
    Scene("ListingPage", "lab", ("c",), LISTS),
    Scene("ExperimentMenu", "lab", ("x",), LISTS),
    Scene("ChoiceMenu", "lab", ("down", "down", "down", "="), LISTS),
    Scene("ExpressionMenu", "lab", ("up", "up", "="), (*LISTS, "x", "**", "(")),
    Scene("SubsetMenu", "lab", ("x", "peng", "enter", "up", "up", "="), LISTS),
    Scene("EditorScreen", "code", ("e",), CODE),
    Scene("grading", "code", SOLVE_CODE, (*CODE, "escape", "m", "v", "]")),
    Scene("worked exercise", "code", ("tab",), ("e", "E", "enter", "h", " "), student="ada"),
    Scene("practice", "choice", ("v",), PRACTISING),
    Scene("test", "choice", ("V",), PRACTISING),
    Scene("test", "choice", ("V",), PRACTISING, student="ada"),
    Scene("ResultsPage", "choice", ("V", *["a", "enter", "1", "enter"] * 3, "escape", "escape"), (*LISTS, "v")),
    Scene("ending", "code", (" ",) * 4, (" ", "k", "j", "enter", "tab", "v")),
    Scene("too small", "number", size=(20, 5)),
    Scene("reading", "lab", likely=KNOBS, size=(240, 60)),
    *(Scene(f"model {name}", "lab", likely=KNOBS, settings=(("model", name),)) for name in model_names()),
]


@asynccontextmanager
async def monkey_at(study, luck, size=(80, 24), student=None):
    """Run the tutor with any kind of dots, on a quick link or a slow one. Then quit, and check what it saved."""
    glyphs = luck.choice(["braille", "ascii"])
    app = TutorApp(study, glyphs)
    async with on_terminal(app, size, lag=luck.choice([0, 0, 0.05])) as terminal:
        monkey = TutorMonkey(app, terminal, luck, is_ascii=glyphs == "ascii")
        yield monkey
        await monkey.quit()
    reopened = Progress.open(study.course.id, student)
    reopened.use_course(study.course)
    assert (reopened.standings(), reopened.place) == (study.progress.standings(), study.progress.place)


def test_there_is_a_scene_for_each_kind_of_question_and_each_overlay():
    kinds = {place.partition(":")[2] for place in KINDS.values()}
    overlays = {maker for _, maker in _MAKERS.values()} - {"knob_menu"}
    assert kinds | overlays <= {scene.mode for scene in SCENES}


@every_seed
@pytest.mark.parametrize("scene", SCENES, ids=lambda scene: scene.mode)
def test_each_mode(scene, seed, tmp_path, clock):
    course = small_course(tmp_path / "course")
    step = scene.step if scene.step == "lab" else f"small/{scene.step}"
    study = study_at(course, step, Progress.open(course.id, scene.student), **dict(scene.settings))

    async def play():
        async with monkey_at(study, random.Random(f"{scene} {seed}"), scene.size, scene.student) as monkey:
            await monkey.press(*scene.keys)
            assert scene.mode in monkey.modes(), monkey.terminal.text
            await monkey.play(scaled(BURSTS, seed), scene.likely)

    run_simulated(play())


def play_in_bundled_course(luck, step, likely, **settings):
    study = study_at(BUNDLED, step, Progress.open(BUNDLED.id), **settings)

    async def play():
        async with monkey_at(study, luck) as monkey:
            monkey.history.append((step, settings))
            await monkey.play(2 * BURSTS, likely)

    run_simulated(play())


@every_seed
def test_steps_of_the_bundled_course(seed, clock):
    luck = random.Random(seed)
    for lesson in luck.sample(list(BUNDLED.files), scaled(3, seed)):
        step = luck.choice(BUNDLED.lesson(lesson).steps)
        play_in_bundled_course(luck, step.id, (*ANSWERS, *KNOBS, " ", " ", "tab"))


@every_seed
def test_experiments_in_the_lab(seed, clock):
    luck = random.Random(seed)
    for name in luck.sample(list(experiment_names()), scaled(2, seed)):
        play_in_bundled_course(luck, "lab", KNOBS, experiment=name)
