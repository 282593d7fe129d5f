import errno
import json
import os

import pytest

from tests.progress.sample_course import EXPORT, FLOOR, GOAL, GUESS, PICK, WHY, contents, edited_copy, statuses, tutor
from tutor.progress import Progress, disk


@pytest.fixture
def worked():
    progress = Progress.open("sample")
    progress.visit("more/data")
    progress.answer(GOAL, "n=12", False)
    progress.visit("risk/loss")
    progress.answer(PICK, "The test risk", False)
    progress.answer(PICK, "The training risk", True)
    return progress


@pytest.fixture
def file(tmp_path):
    return tmp_path / "mine.jsonl"


def test_progress_as_json_keeps_lessons_that_are_gone(worked):
    worked.hint(FLOOR)
    worked.reveal("gone/step/question")
    assert statuses() == {PICK: ("solved", 2), GOAL: ("missed", 1), "gone/step/question": ("revealed", 0)}


def test_progress_by_lesson_and_unit(worked):
    assert tutor("progress").out.splitlines() == [
        "  steps solved answered missed revealed to do mastery due  lesson",
        "    1/2      1        0      0        0     3      0%   1  risk",
        "    1/1      0        0      1        0     0       -   1  more",
        "",
        "    1/2      1        0      0        0     3      0%   1  unit: Week 1",
        "    1/1      0        0      1        0     0       -   1  unit: Week 2",
        "    2/3      1        0      1        0     3      0%   2  the whole course",
        "",
        "You left off at risk/loss.",
    ]


def test_carrying_progress_merges_once(worked, file, tmp_path, monkeypatch):
    assert tutor("export", file) == (0, f"Exported 3 answers by learner to {file}.\n", "")
    assert tutor("export", "-").out == file.read_text()
    monkeypatch.setenv("TUTOR_HOME", str(tmp_path / "laptop"))
    Progress.open("sample").answer(GOAL, "n=1000", True)
    assert tutor("import", file) == (0, "Imported 3 answers by learner.\n", "")
    before = contents(tmp_path)
    assert tutor("import", file) == (0, "There is nothing new to import.\n", "")
    assert contents(tmp_path) == before
    assert statuses() == {PICK: ("solved", 2), GOAL: ("solved", 2)}
    assert Progress.open("sample").place == "risk/loss"


def test_an_imported_reset_clears_only_what_it_had_seen(worked, file, tmp_path, monkeypatch, home):
    monkeypatch.setenv("TUTOR_HOME", str(tmp_path / "laptop"))
    Progress.open("sample").reveal(FLOOR)
    tutor("reset", "--yes")
    tutor("export", file)
    monkeypatch.setenv("TUTOR_HOME", str(home))
    tutor("import", file)
    assert statuses() == {PICK: ("solved", 2), GOAL: ("missed", 1)}


def test_import_says_that_it_does_not_undo_a_reset(worked, file):
    tutor("export", file)
    tutor("reset", "risk", "--yes")
    assert "A reset here cleared 2 answers" in tutor("import", file).out


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (None, "can't read it"),
        (b"", "not exported progress"),
        (b"\xff\xfe\x00\x01\x02", "not exported progress"),
        (EXPORT.read_bytes()[:-40], "only 11 of its 12 events"),
        (EXPORT.read_bytes().replace(b'"hint"', b"hint"), "line 8"),
        (EXPORT.read_bytes().replace(b'"sample"', b'"other"'), "the course 'other'"),
        (EXPORT.read_bytes().replace(b'"version": 1', b'"version": 3'), "newer"),
    ],
    ids=["missing", "empty", "binary", "cut", "edited", "course", "newer"],
)
def test_import_refuses_in_one_line_and_changes_nothing(file, home, data, cause):
    if data is not None:
        file.write_bytes(data)
    code, out, err = tutor("import", file)
    assert (code, out, err.count("\n"), home.exists()) == (2, "", 1, False)
    assert err.startswith(f"{file}: ") and cause in err


def test_import_refuses_a_huge_or_endless_file(file, tmp_path):
    with file.open("wb") as huge:
        huge.truncate(disk.MOST_BYTES + 1)
    os.mkfifo(tmp_path / "pipe")
    assert "larger than 50 MB" in tutor("import", file).err
    assert "not an ordinary file" in tutor("import", tmp_path / "pipe").err


@pytest.mark.parametrize("words", [("import", EXPORT), ("reset", "--yes")])
def test_a_change_that_cannot_be_saved_is_an_error(worked, monkeypatch, words):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(disk, "_write", full)
    code, out, err = tutor(*words)
    assert (code, out) == (2, "") and "No space left" in err


def test_export_replaces_an_empty_file_or_its_own_earlier_export(worked, file):
    file.touch()
    assert tutor("export", file).code == 0
    worked.visit("risk/loss")
    worked.answer(FLOOR, "0.25", True)
    assert tutor("export", file).code == 0
    assert FLOOR in file.read_text()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"my thesis", "not your export"),
        (EXPORT.read_bytes(), "not your export"),
        (EXPORT.read_bytes().replace('"Zoë", "student": true'.encode(), b'"learner"'), "import it first"),
    ],
    ids=["other file", "other learner", "other machine"],
)
def test_export_overwrites_nothing_else(worked, file, data, cause):
    file.write_bytes(data)
    code, _, err = tutor("export", file)
    assert (code, file.read_bytes()) == (2, data) and cause in err


def test_a_failed_export_leaves_the_old_one_whole(worked, file, tmp_path, monkeypatch):
    def broken(_):
        raise OSError(errno.EIO, "Input/output error")

    tutor("export", file)
    worked.answer(FLOOR, "0.25", True)
    before = contents(tmp_path)
    monkeypatch.setattr(os, "fsync", broken)
    assert [tutor("export", place).code for place in (file, tmp_path, tmp_path / "no" / "folder")] == [2, 2, 2]
    assert contents(tmp_path) == before


@pytest.mark.parametrize("typed", ["", "\n", "n\n", "yesterday\n"])
def test_reset_needs_a_yes(worked, typed):
    _, out, err = tutor("reset", typed=typed)
    assert (out, len(statuses())) == ("Nothing was reset.\n", 2) and "[y/N]" in err


def test_reset_of_a_lesson_goes_back_to_its_start_and_stays_in_the_export(worked):
    assert tutor("reset", "risk", typed="Y\n").code == 0
    assert (statuses(), Progress.open("sample").place) == ({GOAL: ("missed", 1)}, "risk/start")
    assert tutor("reset", "--yes").code == 0
    assert (statuses(), Progress.open("sample").place) == ({}, None)
    assert "The test risk" in tutor("export", "-").out


def test_reset_of_an_unknown_lesson(worked):
    code, _, err = tutor("reset", "risc", "--yes")
    assert (code, len(statuses())) == (2, 2) and "did you mean 'risk'" in err


def test_a_student_has_progress_of_their_own(worked):
    Progress.open("sample", "ann").reveal(FLOOR)
    assert list(json.loads(tutor("--student", "ann", "progress", "--json").out)["questions"]) == [FLOOR]
    tutor("--student", "ann", "reset", "--yes")
    assert (len(statuses()), Progress.open("sample", "ann").standings()) == (2, {})


def test_notes_explain_what_is_done_and_give_nothing_else_away(worked):
    worked.reveal(FLOOR)
    worked.answer(GUESS, "It falls to zero", False, graded=False)
    worked.answer(WHY, "<b>\x1b[2J", None, graded=False)
    assert tutor("notes").out.strip().split("\n\n") == [
        *("# Notes on A sample", "## Risk", "### Your answers", "#### Loss"),
        "**Question.** Which risk does ERM minimise?",
        *("Your answer (right):", "> The training risk", "The sample is all it has."),
        "**Question.** With noise 0.50, what is the lowest test risk?",
        *("Solution:", "> 0.25", "Noise can't be predicted."),
        "**Predict.** Take n to 1,000. What does the test risk do?",
        *("Your answer (not right):", "> It falls to zero", "Solution:", "> It levels off"),
        *("**Explain.** Why?", "Your answer:", r"> \<b\>\x1b&#91;2J", "A fresh point brings fresh noise."),
        *("## More", "### Your answers", "#### Data", "**Goal.** Gather 1,000 points."),
        *("Your answer (not right):", "> n=12", "Still to solve."),
    ]


def test_notes_before_any_work():
    assert tutor("notes") == (0, "# Notes on A sample\n\nNo lesson has been started yet.\n", "")


@pytest.mark.parametrize("target", ["file", "-"])
def test_an_export_too_large_to_read_is_refused(worked, file, monkeypatch, target):
    for _ in range(3):
        Progress.open("sample").answer(WHY, "x" * 1000, None, graded=False)
    monkeypatch.setattr(disk, "MOST_BYTES", 3000)
    code, out, err = tutor("export", file if target == "file" else target)
    assert (code, out, file.exists()) == (2, "", False)
    assert "could not be read back" in err


@pytest.mark.parametrize(
    ("words", "printed"),
    [
        (["progress"], "1  more"),
        (["progress", "--json"], PICK),
        (["notes"], "## More"),
        (["report", EXPORT], "more: answered"),
        (["report", EXPORT, "--unit", "Week 1"], "Zoë"),
        (["report", EXPORT, "--by-question"], GOAL),
        (["reset", "risk", "--yes"], "Reset the lesson"),
    ],
)
def test_a_broken_lesson_gets_one_notice_and_stops_nothing(worked, tmp_path, words, printed):
    course = edited_copy(tmp_path / "broken", ("at = { n = 1000 }", "at = { m = 1000 }"))
    code, out, err = tutor(*words, course=course)
    assert (code, err.count("\n")) == (0, 1)
    assert printed in out
    assert "1-risk.md:" in err
