import csv
import io
import time

import pytest

from tests.progress.sample_course import EXPORT, FLOOR, GOAL, GUESS, PICK, WHY, contents, tutor
from tutor.course.questions import Goal
from tutor.progress import Progress, store
from tutor.progress.exports import write_export

COUNTS = ("questions", "answered", "graded", "right first time", "right in the end")


def table(*words, code=0):
    result = tutor("report", *words)
    assert result.code == code, result.err
    return list(csv.DictReader(io.StringIO(result.out)))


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
    ann, bo, cy = rows = table(home)
    assert [row["student"] for row in rows] == ["ann", "Bo", "cy"]
    assert [counts(row) for row in rows] == [[5, 5, 3, 2, 2], [5, 2, 3, 0, 1], [5, 2, 3, 0, 1]]
    assert (counts(ann, "risk: "), counts(ann, "more: ")) == ([4, 4, 2, 1, 1], [1, 1, 1, 1, 1])
    assert (ann["last activity"], ann["risk: last activity"]) == ("1970-01-03 00:00:00", "1970-01-02 00:00:00")
    assert bo["more: last activity"] == cy["more: last activity"] == ""


def test_one_unit(pupils, home):
    ann = table(home, "--unit", "week 1")[0]
    assert (counts(ann), ann["last activity"]) == ([4, 4, 2, 1, 1], "1970-01-02 00:00:00")
    assert "more: answered" not in ann
    code, _, err = tutor("report", home, "--unit", "Weak 2")
    assert code == 2 and "did you mean 'Week 2'" in err


def test_by_question(pupils, home):
    rows = [[cell for column, cell in row.items() if column != "ask"] for row in table(home, "--by-question")]
    assert rows == [
        [PICK, "choice", "3", "3", "1", "3", "1", "Neither", "1", "", ""],
        [FLOOR, "number", "3", "3", "0", "0", "0", "-1", "2", "", ""],
        [GUESS, "predict", "3", "1", "", "", "0", "", "", "", ""],
        [WHY, "text", "3", "1", "", "", "0", "", "", "", ""],
        [WHY, "text", "", "", "", "", "", "", "", "ann", 'It is "noise",\nI think.'],
        [GOAL, "goal", "3", "1", "1", "1", "0", "", "", "", ""],
    ]


def test_code_does_not_count_against_those_who_cannot_run_it(home, monkeypatch):
    monkeypatch.setattr(Goal, "runs_code", True)
    for student in ("ann", None):
        Progress.open("sample", student).answer(FLOOR, "0.25", True)
    assert {row["student"]: counts(row) for row in table(home)} == {"ann": [4, 1, 2, 1, 1], "learner": [5, 1, 3, 1, 1]}
    assert table(home, "--by-question")[-1]["students"] == "1"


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
    assert [row["student"] for row in table(tmp_path)] == ["ann", "user"]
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
    assert [counts(row)[1] for row in table(*sources, home, EXPORT, code=1)] == [5, 2, 2, 4]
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
    assert table(home)[0]["student"] == cell
    written = table(home, "--by-question")[4]
    assert (written["student"], written["written answer"]) == (cell, "'=SUM(A1)")
