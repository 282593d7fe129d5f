import os
import time

import pytest

from tests.progress.sample_course import EXPORT, FLOOR, GOAL, GUESS, PICK, WHY, contents, report_rows, tutor
from tutor.course.questions.goal import GoalQuestion
from tutor.progress import Progress, store
from tutor.progress.exports import write_export

COUNTS = ("questions", "answered", "graded", "right first time", "right in the end")


def counts(row, prefix=""):
    return [int(row[prefix + column]) for column in COUNTS]


@pytest.fixture
def pupils(monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 86400.0)
    ann, bo, cy = (Progress.open("sample", name) for name in ("ann", "Bo", "cy"))
    ann.hint(PICK)
    ann.answer(PICK, "The training risk", True)
    ann.answer(GUESS, "It levels off", True, graded=False)
    ann.answer(WHY, 'It is "noise",\nI think.', None, graded=False)
    for _ in range(3):
        ann.answer(FLOOR, "0.5", False)
    bo.answer(PICK, "Neither", False)
    bo.answer(FLOOR, "-1", False)
    bo.reset(None)
    bo.answer(PICK, "The training risk", True)
    cy.answer(FLOOR, "-1", False)
    cy.reveal(PICK)
    cy.answer(PICK, "The training risk", True)
    monkeypatch.setattr(time, "time", lambda: 2 * 86400.0)
    ann.answer(GOAL, "n=1000", True)
    ann.answer("gone/step/question", "1", True)
    Progress.open("another course", "di").answer(PICK, "The training risk", True)
    return ann, bo, cy


def test_a_row_for_each_student_of_a_shared_account(pupils, home):
    ann, bo, cy = rows = report_rows(home)
    assert [row["student"] for row in rows] == ["ann", "Bo", "cy"]
    assert [counts(row) for row in rows] == [[5, 5, 2, 1, 1], [5, 2, 2, 0, 1], [5, 2, 2, 0, 1]]
    assert (counts(ann, "risk: "), counts(ann, "more: ")) == ([4, 4, 2, 1, 1], [1, 1, 0, 0, 0])
    assert (ann["last activity"], ann["risk: last activity"]) == ("1970-01-03 00:00:00", "1970-01-02 00:00:00")
    assert bo["more: last activity"] == cy["more: last activity"] == ""


@pytest.mark.parametrize("units", [["Week 2", "week 1"], ["1-2"], ["1", "2"], ["1 – 2", "Week 1"]])
def test_several_units_count_together(pupils, home, units):
    words = [word for unit in units for word in ("--unit", unit)]
    assert report_rows(home, *words) == report_rows(home)
    assert report_rows(home, "--unit", "2") == report_rows(home, "--unit", "Week 2") != report_rows(home)


@pytest.mark.parametrize("units", ["0", "1-3", "2-1"])
def test_units_out_of_range_are_refused(pupils, home, units):
    code, out, err = tutor("report", home, "--unit", units)
    assert (code, out) == (2, "") and "numbered from 1 to 2" in err


def test_one_unit(pupils, home):
    ann = report_rows(home, "--unit", "week 1")[0]
    assert (counts(ann), ann["last activity"]) == ([4, 4, 2, 1, 1], "1970-01-02 00:00:00")
    assert "more: answered" not in ann
    code, _, err = tutor("report", home, "--unit", "Weak 2")
    assert code == 2 and "did you mean 'Week 2'" in err


def test_by_question(pupils, home):
    rows = [[cell for column, cell in row.items() if column != "ask"] for row in report_rows(home, "--by-question")]
    assert rows == [
        [PICK, "choice", "3", "3", "1", "3", "1", "Neither", "1", "", ""],
        [FLOOR, "number", "3", "3", "0", "0", "0", "-1", "2", "", ""],
        [GUESS, "predict", "3", "1", "", "", "0", "", "", "", ""],
        [WHY, "text", "3", "1", "", "", "0", "", "", "", ""],
        [WHY, "text", "", "", "", "", "", "", "", "ann", 'It is "noise",\nI think.'],
        [GOAL, "goal", "3", "1", "", "", "0", "", "", "", ""],
    ]


def test_code_does_not_count_against_those_who_cannot_run_it(home, monkeypatch):
    monkeypatch.setattr(GoalQuestion, "runs_code", True)
    monkeypatch.setattr(GoalQuestion, "graded", True)
    for student in ("ann", None):
        Progress.open("sample", student).answer(FLOOR, "0.25", True)
    assert {row["student"]: counts(row) for row in report_rows(home)} == {
        "ann": [4, 1, 2, 1, 1],
        "learner": [5, 1, 3, 1, 1],
    }
    assert report_rows(home, "--by-question")[-1]["students"] == "1"


def test_every_way_of_handing_in_gives_the_same_table(pupils, home, tmp_path):
    inbox = tmp_path / "inbox"
    (inbox / "late").mkdir(parents=True)
    (inbox / "late" / "up").symlink_to(inbox)
    (inbox / ".DS_Store").write_bytes(b"\0")
    files = [inbox / "ann.jsonl", inbox / "bo.txt", inbox / "late" / "cy"]
    for pupil, file in zip(pupils, files, strict=True):
        write_export(pupil, file)
    files[1].write_bytes(b"\xef\xbb\xbf" + files[1].read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    course_folder = store.folder_for("sample", None).parent
    expected = tutor("report", home)
    for sources in (files, [inbox], [tmp_path], [home / "progress"], [course_folder], [*files, home, inbox, *files]):
        assert tutor("report", *sources) == expected


def test_accounts_are_named_by_login_and_strangers_with_one_name_are_pointed_out(tmp_path, monkeypatch):
    for account, login in enumerate(["ann", "user", "user"]):
        monkeypatch.setenv("TUTOR_HOME", str(tmp_path / f"account-{account}"))
        monkeypatch.setenv("LOGNAME", login)
        Progress.open("sample").answer(FLOOR, "0.25", True)
    assert [row["student"] for row in report_rows(tmp_path)] == ["ann", "user"]
    [doubt] = tutor("report", tmp_path).err.splitlines()
    assert all(part in doubt for part in ("account-1", "account-2", "'user'", "no answer in common"))


def test_bad_files_are_named_and_the_rest_is_reported_and_nothing_is_changed(pupils, home, tmp_path, monkeypatch):
    good = EXPORT.read_bytes()
    bad = {
        "essay": b"%PDF\xff",
        "cut": good[:-40],
        "other": good.replace(b'"sample"', b'"\\u001b[2J\\n"'),
        "newer": good.replace(b'"version": 1', b'"version": 3'),
    }
    for name, data in bad.items():
        (tmp_path / name).write_bytes(data)
    (tmp_path / "empty").mkdir()
    [damaged] = store.folder_for("sample", "ann").iterdir()
    damaged.write_bytes(damaged.read_bytes() + b"junk\n")
    monkeypatch.setattr(store, "MOST_FILES", 0)
    before, sources = contents(tmp_path), [tmp_path / name for name in (*bad, "empty", "missing")]
    assert [counts(row)[1] for row in report_rows(*sources, home, EXPORT, code=1)] == [5, 2, 2, 4]
    err = tutor("report", *sources, home).err
    assert [line.split(": ")[0] for line in err.splitlines()[:-1]] == [*map(str, sources), str(damaged)]
    assert "gone/step/question" in err.splitlines()[-1]
    assert "\x1b" not in err
    assert contents(tmp_path) == before
    assert tutor("report", *sources)[:2] == (2, "")


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, "'" + name) for name in ("=1+1", "+x", "-x", "@x", " =x", "＝x", '"=x', "-1")),
        *((name, "'" + name) for name in ("007", "1e5", "3/4", "mar1", "TRUE", "1234567890123456")),
        *((name, name) for name in ("Zoë", 'O"Neil, Jo', "Anne-Marie", "a@b.org", "20271234", "s123", "May")),
        ("a;=1", "a;'=1"),
        ("a\n=1", "a\n'=1"),
        ("\t=1", "' =1"),
        ("\r\x1b[2J", r"\r\x1b[2J"),
    ],
)
def test_names_stay_text(home, name, cell):
    Progress.open("sample", name).answer(WHY, "=SUM(A1)", None, graded=False)
    assert report_rows(home)[0]["student"] == cell
    written = report_rows(home, "--by-question")[4]
    assert (written["student"], written["written answer"]) == (cell, "'=SUM(A1)")


def test_excel_is_told_that_it_is_utf8():
    assert tutor("report", EXPORT).out.startswith("\ufeffstudent,")


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        *((text, "'" + text) for text in ("1/2", "1-2", "0.50", "1.5", "50%", "1e-3", "3:30 pm", "March 3", "$5")),
        *((text, "'" + text) for text in ("€5", "(2)", "1 1/2", "2027-01-02T09:30", "false", "#N/A", "007", "-3")),
        *((text, text) for text in ("1/n", "12", "about 1/2", "3 points", "It may")),
    ],
)
def test_answers_in_words_stay_as_written(home, text, cell):
    progress = Progress.open("sample")
    progress.answer(PICK, text, False)
    progress.answer(WHY, text, None, graded=False)
    rows = report_rows(home, "--by-question")
    assert (rows[0]["commonest wrong answer"], rows[4]["written answer"]) == (cell, cell)


@pytest.mark.parametrize(
    ("work", "risk", "more", "total"),
    [
        ([(PICK, 1), (FLOOR, 3650), (PICK, 2)], "03", "", "03"),
        ([(GOAL, 3650), (PICK, 2), (FLOOR, 3)], "04", "03", "04"),
        ([(PICK, 1), (FLOOR, 3650)], "02", "", "02"),
        ([(PICK, 3), (FLOOR, 0)], "04", "", "04"),
    ],
    ids=["then put right", "alone in its lesson", "last of all", "behind"],
)
def test_a_wrong_clock_does_not_hold_the_last_activity(home, monkeypatch, work, risk, more, total):
    for question, day in work:
        monkeypatch.setattr(time, "time", lambda day=day: day * 86400.0)
        Progress.open("sample").answer(question, "1", False)
    monkeypatch.setattr(time, "time", lambda: 10 * 86400.0)
    [row] = report_rows(home)
    times = [row[f"{prefix}last activity"] for prefix in ("risk: ", "more: ", "")]
    assert times == [day and f"1970-01-{day} 00:00:00" for day in (risk, more, total)]


def test_code_does_not_count_against_a_system_that_cannot_run_it(tmp_path, monkeypatch):
    monkeypatch.setattr(GoalQuestion, "runs_code", True)
    monkeypatch.setattr(GoalQuestion, "graded", True)
    with monkeypatch.context() as windows:
        windows.delattr(os, "fork")
        tutor("answer", FLOOR, "0.25")
        assert tutor("progress").out.splitlines()[2].split() == ["0/1", "0", "0", "0", "0", "0", "-", "0", "more"]
        tutor("export", tmp_path / "handed-in")
    assert counts(report_rows(tmp_path / "handed-in")[0]) == [4, 1, 2, 1, 1]
