import csv
import io
import time

import pytest

from tests.progress.sample_course import FLOOR, PICK, WHY, contents, edited_copy, report_rows, tutor
from tutor.frontends.classroom.roster import read_roster
from tutor.progress import Progress
from tutor.progress.exports import write_export

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (12)
Points Possible,,,,,10.00
"Lee, Ann",11,007,alee,1-2,-1.5
"Lee, Ann",12,008,alee2,1-2,-
"Müller, Zoë",13,1e5,zm,=1+1,0.50
"""


@pytest.fixture
def roster(tmp_path):
    path = tmp_path / "roster.csv"
    path.write_text(CANVAS, encoding="utf-8")
    return path


def solve(name, *questions):
    progress = Progress.open("sample", name)
    for question in questions:
        progress.answer(question, {PICK: "The training risk", FLOOR: "0.25"}[question], True)
    return progress


def scores(*words):
    return [row["score"] for row in report_rows(*words)]


def test_with_no_file_the_state_folder_is_read(home):
    code, out, err = tutor("report")
    assert (code, out) == (2, "") and f"{home}: there is no progress" in err
    solve("ann", PICK)
    assert tutor("report") == tutor("report", home)


def test_the_roster_comes_back_as_it_came_with_the_score_next(roster, tmp_path):
    solve("alee2", PICK, FLOOR)
    solve("zm", PICK)
    before = contents(tmp_path)
    code, out, err = tutor("report", "--roster", roster)
    rows = list(csv.reader(io.StringIO(out.removeprefix("\ufeff"))))
    assert (code, err) == (0, "")
    assert [row[:6] for row in rows] == list(csv.reader(io.StringIO(CANVAS.replace("=1+1", "'=1+1"))))
    assert [row[6] for row in rows] == ["score", "", "0", "100", "50"]
    assert [row[-1] for row in rows] == ["handed in as", "", "", "alee2", "zm"]
    assert contents(tmp_path) == before


def test_a_class_of_another_course_is_named_and_gets_no_zeros(roster):
    Progress.open("bikes", "alee2").answer(PICK, "The training risk", True)
    code, out, err = tutor("report", "--roster", roster)
    assert (code, out) == (2, "") and "only in 'bikes'; give the same --lessons" in err
    assert "only in 'bikes'" in tutor("watch", "--plain").err


def test_a_class_that_never_came_still_has_its_rows(roster):
    assert scores("--roster", roster) == ["", "0", "0", "0"]
    assert "there is no progress" in tutor("report", "--roster", roster).err
    assert tutor("report", roster.with_name("missing"), "--roster", roster)[:2] == (2, "")


@pytest.mark.parametrize("name", ["ZM", "1e5", "Zoë Müller", "zoe.muller", "Müller, Zoe"])
def test_work_is_matched_by_any_id_or_by_the_name(roster, name):
    solve(name, PICK)
    assert scores("--roster", roster) == ["", "0", "0", "50"]


def test_work_that_fits_no_row_or_two_is_named(roster):
    for name in ("Ann Lee", "stranger", "7"):
        solve(name, PICK)
    assert scores("--roster", roster) == ["", "0", "0", "0"]
    twins, strangers = tutor("report", "--roster", roster).err.splitlines()
    assert "'Ann Lee' could be the student on line 3 or 4" in twins
    assert "'7', 'stranger'" in strangers


def test_one_students_two_names_are_merged(roster):
    solve("007", PICK)
    solve("alee", FLOOR)
    assert scores("--roster", roster) == ["", "100", "0", "0"]
    assert "'007' and 'alee' is merged" in tutor("report", "--roster", roster).err


def test_a_served_user_stays_with_its_student(roster, home, tmp_path, monkeypatch):
    roster.write_text("name,email\nAnn Lee,ann@a.org\n")
    read_roster(roster, remember=True)
    solve("ann", PICK)
    monkeypatch.setenv("TUTOR_HOME", str(tmp_path / "elsewhere"))
    roster.write_text("name,email\nAnn Abel,ann@0.org\nAnn Lee,ann@a.org\n")
    assert scores(home, "--roster", roster) == scores(home / "progress", "--roster", roster) == ["0", "50"]
    roster.write_text("name,email\nAnn Abel,ann@0.org\n")
    assert scores(home, "--roster", roster) == ["0"]


def test_hand_ins_that_share_events_are_remarked_on(tmp_path):
    write_export(solve("ann", PICK, FLOOR), tmp_path / "ann")
    solve("cy", PICK, FLOOR)
    assert tutor("report").err == ""
    Progress.open("sample", "bo").merge(Progress.open("sample", "ann").events())
    [remark] = tutor("report").err.splitlines()
    assert remark.startswith("'ann' and 'bo' share 2 events, with 2 answers")


@pytest.mark.parametrize(
    ("zone", "until", "score"),
    [
        ("UTC", "2027-01-04 08:59:59", "0"),
        ("UTC", "2027-01-04 09:00", "50"),
        ("UTC", "2027-01-04", "100"),
        ("UTC", "2027-1-3", "0"),
        ("UTC", "2027/01/04 11pm", "100"),
        ("UTC", "2027-01-04T10:00+01:00", "50"),
        ("UTC", "2027-01-04T09:59:59.5+0100", "0"),
        ("UTC", "2027-01-04 Asia/Tokyo", "50"),
        ("JST-9", "2027-01-04", "50"),
        ("JST-9", "2027-01-04 17:59", "0"),
        ("JST-9", "2027-01-04 23:00Z", "100"),
    ],
)
def test_a_cut_off(clock, monkeypatch, roster, zone, until, score):
    solve("zm", PICK)  # at 09:00 UTC
    clock.pass_by(hours=14)
    solve("zm", FLOOR)
    with monkeypatch.context() as patch:
        patch.setenv("TZ", zone)
        time.tzset()
        assert scores("--until", until) == scores("--until", until, "--roster", roster)[-1:] == [score]


def test_the_cut_off_is_said_back(clock):
    solve("ann", PICK)
    assert tutor("report", "--until", "2027-01-04 9:30 Europe/Paris").err == (
        "Work counts up to 2027-01-04 09:30:00 CET (2027-01-04 08:30:00 UTC), which leaves out 1 answer.\n"
    )


@pytest.mark.parametrize(
    ("until", "words"),
    [
        *((text, "one meaning") for text in ("01/02/2027", "17:00", "", "2027-01-04 17:00 IST", "2027-01-04-17")),
        *((text, "no calendar") for text in ("2027-02-30", "2027-01-04 25:00", "0001-01-01", "2027-01-04 9:00+99")),
        ("2027-10-31 02:30 Europe/Paris", "twice or never"),
        ("2027-03-28 02:30 Europe/Paris", "twice or never"),
        ("2027-01-04 12am", "noon or midnight"),
        ("2027-01-04 Mars/Olympus", "unknown time zone"),
    ],
)
def test_an_unclear_cut_off_is_refused(until, words):
    solve("ann", PICK)
    code, out, err = tutor("report", "--until", until)
    assert (code, out, err.count("\n")) == (2, "", 1) and words in err


def test_a_clock_put_back_makes_no_second_try_the_first(clock):
    Progress.open("sample", "ann").answer(FLOOR, "1", False)
    clock.pass_by(days=-2)
    solve("ann", FLOOR)
    assert scores("--until", "2027-01-03") == ["0"]


def test_every_attempt_is_listed_under_the_present_key(clock, tmp_path, roster):
    ann = Progress.open("sample", "zm")
    ann.answer(FLOOR, "0.5", False)
    ann.reset(None)
    ann.hint(FLOOR)
    ann.answer(FLOOR, "-1", False)
    ann.reveal(FLOOR)
    clock.pass_by(minutes=1)
    ann.answer(FLOOR, "0.04 (for noise=0.2)", True, round=1)
    ann.answer(WHY, "=noise,\nI think", None, graded=False)
    ann.compare(WHY, had_it=True)
    ann.answer("gone/step/code", "def f(x):\n    return x", True)
    corrected = edited_copy(tmp_path / "course", ("noise**2", "noise"))
    rows = report_rows("--attempts", course=corrected)
    assert [list(row.values())[1:] for row in rows] == [
        [FLOOR, "number", "0", "", "1", "2027-01-04 09:00:00", "0", "right", "yes", "0.5"],
        [FLOOR, "number", "0", "", "1", "2027-01-04 09:00:00", "1", "wrong", "", "-1"],
        [FLOOR, "number", "0", "", "2", "2027-01-04 09:00:00", "1", "revealed", "", ""],
        [FLOOR, "number", "1", "noise=0.2", "1", "2027-01-04 09:01:00", "0", "right", "", "0.04"],
        [WHY, "text", "0", "", "1", "2027-01-04 09:01:00", "0", "had it", "", "'=noise,\nI think"],
        ["gone/step/code", "", "0", "", "1", "2027-01-04 09:01:00", "0", "right", "", "def f(x):\n    return x"],
    ]
    assert len(report_rows("--attempts", "--unit", "Week 1")) == 5
    assert len(report_rows("--attempts", "--until", "2027-01-04 09:00")) == 3
    assert {row["name"] for row in report_rows("--attempts", "--roster", roster)} == {"Müller, Zoë"}
