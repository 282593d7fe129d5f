from argparse import Namespace

import pytest

from tests.courses import SAMPLE, Learner, study_at, write_course
from tutor.cli.learn import go_to
from tutor.course.course import open_course
from tutor.study.sharing import share_line


@pytest.fixture
def learner(sample):
    return Learner(study_at(sample, "sample"))


def test_long_text_says_that_there_is_more_and_space_shows_every_line(tmp_path):
    text = "## Long\n" + "\n".join(f"- item {number}." for number in range(30)) + "\n\n## Next\n"
    learner, seen = Learner(study_at(open_course(write_course(tmp_path, text)), "sample")), ""
    assert "page 1/4" in learner.screen
    while learner.study.step.id == "sample/long":
        seen += learner.screen
        learner.press(" ")
    assert all(f"item {number}." in seen for number in range(30))


def test_markup_and_escape_codes_in_a_lesson_stay_text(tmp_path):
    text = "# [red]T[/red]\x1b[2J\n## S\x07\n[bold]x[/] [@click=app.quit]y[/] \x1b]0;z\x07 \x9b31m costs $30 to $50\n"
    screen = Learner(study_at(open_course(write_course(tmp_path, text)), "sample")).screen
    assert all(words in screen for words in ("[red]T[/red]", "[bold]x[/]", "[@click=app.quit]", "$30 to $50"))
    assert screen.replace("\n", "").isprintable()


def test_a_typed_value(learner):
    assert "n = 0 is out of range; use a whole number from 1 to 100000" in learner.press("=").type("0").screen
    assert learner.press("backspace").type("100,000").settings["n"] == 100_000
    assert " 100000 " in learner.screen


def test_minimum_norm_is_said_on_screen(sample):
    assert "minimum norm" in Learner(study_at(sample, "lab", n=5, degree=9)).screen


def test_a_shared_line_reopens_the_same_screen(learner, sample):
    learner.press("]", "]", *"rnsd")
    line = share_line(learner.study)
    assert line.startswith(
        "erm-tutor open sample/ask --set n=40 --set noise=0.35 --set degree=4 --set seed=2 --lessons "
    )
    assert Learner(study_at(sample, "lab")).press("o").type(line).screen == learner.screen


def test_a_shared_line_names_no_file(learner):
    assert "Only a step and its settings" in learner.press("o").type("erm-tutor open lab --data x.csv").screen


def test_zoom_keeps_the_knobs(learner):
    panel, text, both = (learner.press("z").screen for _ in range(3))
    assert ("Only prose." in panel, "○ train" in panel) == (False, True)
    assert ("Only prose." in text, "○ train" in text) == (True, False)
    assert all("degree ━" in screen and "test 0.10" in screen for screen in (panel, text, both))


def test_reloading_shows_a_change_or_a_fault_and_goes_on(learner, sample_folder):
    write_course(sample_folder, SAMPLE.replace("Only prose.", "Edited."))
    assert "Edited." in learner.press("L").screen
    write_course(sample_folder, SAMPLE.replace("Only prose.", "$\\alpah$"))
    assert "did you mean" in " ".join(learner.press("L").screen.split())
    write_course(sample_folder, SAMPLE.replace("n = 12", "n = "))
    assert "bad TOML" in " ".join(learner.press("L").screen.split())
    assert learner.press("]").study.step.id == "sample/guess"


def test_a_broken_lesson_further_on_is_a_notice(sample_folder):
    course = open_course(write_course(sample_folder, "## B\n```panel\nnope = 1\n```", "02-broken.md"))
    learner = Learner(study_at(course, "sample/ask"))
    assert "unknown key 'nope'" in " ".join(learner.press("]").screen.split())


def test_a_terminal_too_small_says_so_and_recovers(learner):
    before, learner.ui.size = learner.screen, (40, 10)
    assert "too small" in learner.screen
    learner.ui.size = (80, 24)
    assert learner.screen == before


def test_ones_own_table_stays_in_the_lab(learner, tmp_path):
    (file := tmp_path / "my table.csv").write_text("x,y\n" + "".join(f"{k},{k * k % 7}\n" for k in range(20)))
    go_to(learner.study, "lab", Namespace(set=["degree=2"], data=file, missing=[]))
    line, screen = share_line(learner.study), learner.screen
    assert line.startswith(f"erm-tutor lab --data '{file}' --set degree=2")
    learner.study.open("lab", {"experiment": "guess"})
    assert learner.press("o").type(line).screen == screen
