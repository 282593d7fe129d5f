import time

import numpy as np
import pytest

from tutor.progress import Progress, Standing

QUESTION = "fit/first/why"
MOVES = {
    "right": lambda progress: progress.answer(QUESTION, "yes", True),
    "wrong": lambda progress: progress.answer(QUESTION, "no", False),
    "guess": lambda progress: progress.answer(QUESTION, "up", True, graded=False),
    "write": lambda progress: progress.answer(QUESTION, "Because.", None, graded=False),
    "hint": lambda progress: progress.hint(QUESTION),
    "reveal": lambda progress: progress.reveal(QUESTION),
    "reset": lambda progress: progress.reset("fit"),
}


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("", Standing()),
        ("hint hint", Standing(None, 0, 2)),
        ("wrong wrong", Standing("missed", 2, 0, "no", False)),
        ("wrong hint right", Standing("solved", 2, 1, "yes", True)),
        ("right wrong reveal", Standing("solved", 2, 0, "no", False)),
        ("reveal wrong", Standing("revealed", 1, 0, "no", False)),
        ("wrong reveal right", Standing("solved", 2, 0, "yes", True)),
        ("guess", Standing("answered", 1, 0, "up", True)),
        ("write reveal", Standing("answered", 1, 0, "Because.", None)),
        ("reveal write", Standing("answered", 1, 0, "Because.", None)),
        ("hint right reset wrong", Standing("missed", 1, 0, "no", False)),
    ],
)
def test_standing_now_and_at_the_next_launch(moves, expected):
    progress = Progress.open("course")
    for move in moves.split():
        MOVES[move](progress)
    assert progress.standing(QUESTION) == expected
    assert Progress.open("course").standing(QUESTION) == expected


def test_place_drafts_and_preferences_come_back():
    progress = Progress.open("course")
    for step in ("a/one", "a/two", "a/one"):
        progress.visit(step)
    for text in ("x = 1", "x = 2\n"):
        progress.save_draft(QUESTION, text)
    progress.prefer("theme", "light")
    again = Progress.open("course")
    assert (again.place, again.visited("a/two"), again.visited("a/three")) == ("a/one", True, False)
    assert (again.draft(QUESTION), again.draft("other")) == ("x = 2\n", None)
    assert (again.preference("theme"), again.preference("other")) == ("light", None)


def test_reset_clears_one_lesson_or_all_but_keeps_the_record_and_preferences():
    progress = Progress.open("course")
    progress.prefer("theme", "light")
    for lesson in ("fit", "fitting"):
        progress.visit(f"{lesson}/step")
        progress.answer(f"{lesson}/step/q", "1", True)
        progress.save_draft(f"{lesson}/step/q", "draft")
    progress.reset("fit")
    again = Progress.open("course")
    assert list(again.standings()) == ["fitting/step/q"]
    assert (again.place, again.visited("fit/step"), again.draft("fit/step/q")) == ("fitting/step", False, None)
    again.reset(None)
    last = Progress.open("course")
    assert (last.place, dict(last.standings()), last.preference("theme")) == (None, {}, "light")
    assert sum(event.kind == "answer" for event in last.events()) == 2


def test_a_clock_that_is_behind_does_not_reorder_or_misdate(monkeypatch):
    first = Progress.open("course")
    first.visit("a/one")
    first.reset(None)
    monkeypatch.setattr(time, "time", lambda: 86400.0)
    second = Progress.open("course")
    second.answer(QUESTION, "1", True)
    second.visit("a/two")
    third = Progress.open("course")
    assert (third.place, third.standing(QUESTION).status) == ("a/two", "solved")
    assert third.events()[-1].time == "1970-01-02T00:00:00Z"


def test_a_numpy_verdict_is_saved():
    Progress.open("course").answer(QUESTION, "1", np.float64(1) > 0)
    assert Progress.open("course").standing(QUESTION).right is True


def test_looking_and_working_in_memory_write_nothing(home):
    Progress.open("course")
    progress = Progress.in_memory()
    progress.answer(QUESTION, "1", True)
    assert progress.standing(QUESTION).status == "solved"
    assert not home.exists()


def test_names_are_never_paths_and_never_collide(home, tmp_path):
    names = ["ann", "Ann", "ann ", "own", "learner", "../..", str(tmp_path / "out"), ".", "", "CON", "a\0b", "\udcff"]
    names += ["Zoë", "Zoe\u0308", "李", "王", "x" * 999 + "a", "x" * 999 + "b"]
    owners = [("course", None), *(("course", name) for name in names), *((name, None) for name in names)]
    for number, owner in enumerate(owners):
        Progress.open(*owner).answer(QUESTION, str(number), False)
    for number, owner in enumerate(owners):
        assert Progress.open(*owner).standing(QUESTION) == Standing("missed", 1, 0, str(number), False)
    folders = [path.parent.relative_to(home / "progress") for path in tmp_path.rglob("*.jsonl")]
    assert len({str(folder).casefold() for folder in folders}) == len(owners)
    assert all(len(folder.parts) == 2 and str(folder).isascii() for folder in folders)


def test_the_first_look_at_each_sample_is_kept_in_order_and_outlasts_a_reset():
    one, other = Progress.open("course"), Progress.open("course")
    one.look("fit/first", 7, "degree=3")
    one.look("fit/first", 7, "degree=4")
    other.look("fit/first", 7, "degree=5")
    one.look("fit/first", 0, "")
    one.reset(None)
    again = Progress.open("course")
    assert list(again.looks("fit/first").items()) == [(7, "degree=3"), (0, "")]
    assert again.looks("fit/second") == {}
