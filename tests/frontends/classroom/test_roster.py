import openpyxl
import pytest

from tutor.core.errors import TutorError
from tutor.frontends.classroom.roster import read_roster

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (101)
,,,,,Manual Posting
    Points Possible,,,,,10.00
"Lee, Ann",5012,007,alee,A,9.00
"Lee, Ann",5013,0070,alee2,B,
"Müller, Zoë",5014,012,zmuller@example.edu,A,7.50
"Student, Test",5999,,8f14e45fceea167a5a36dedd4bea2543,A,
"""
MOODLE = """\
"First name","Last name","ID number",Institution,"Email address"
Ann,Lee,007,,ann.lee@example.edu
Zoë,Müller,012,,zoe@example.edu
"""


@pytest.fixture
def roster(tmp_path):
    """Saves a roster and reads it, as the server does."""

    def read(text, encoding="utf-8", name="roster.csv", remember=True):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return read_roster(path, remember=remember)

    return read


def users(roster):
    return [student.user for student in roster.students]


def names(roster):
    return [student.name for student in roster.students]


def test_canvas_keeps_its_rows_and_columns_but_only_people_are_students(roster):
    canvas = roster(CANVAS)
    assert canvas.header == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz 1 (101)"]
    assert [row.student and row.student.user for row in canvas.rows] == [None, None, "alee", "alee2", "zmuller", None]
    assert canvas.rows[2].cells == ["Lee, Ann", "5012", "007", "alee", "A", "9.00"]
    assert canvas.students[0].ids == ("alee", "007", "5012")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_moodle_as_any_spreadsheet_saves_it(roster, encoding, delimiter):
    text = "Students,,,,\n\n" + MOODLE + ",,,,\n"
    moodle = roster(text.replace(",", delimiter).replace("\n", "\r\n"), encoding)
    assert names(moodle) == ["Ann Lee", "Zoë Müller"]
    assert users(moodle) == ["ann.lee", "zoe"]
    assert [row.cells[2] for row in moodle.rows] == ["007", "012"]


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Vorname", "Name", "Matrikelnummer"], ["Ann", "Lee", "007"], ["Bo", "Li", 20261234]):
        book.active.append(row)
    book.create_sheet("Notes").append(["Room 4"])
    book.save(tmp_path / "roster.xlsx")
    read = read_roster(tmp_path / "roster.xlsx")
    assert names(read) == ["Ann Lee", "Bo Li"]
    assert users(read) == ["id007", "20261234"]


@pytest.mark.parametrize("header", ["", "Name\n"])
def test_a_list_of_names(roster, header):
    listed = roster(header + 'Ann Lee\n\nO\'Neil, Zoë\n"Li, Bo",,\nAnn Lee\n王伟\n=cmd()\n-----\n')
    assert names(listed) == ["Ann Lee", "O'Neil, Zoë", "Li, Bo", "Ann Lee", "王伟", "=cmd()"]
    assert users(listed) == ["ann-lee", "zoe-oneil", "bo-li", "ann-lee-2", "wangwei", "cmd"]


def test_ids_that_differ_only_by_zeros_are_two_students(roster):
    assert users(roster("name,id\nAnn,007\nAnn,7\n")) == ["id007", "7"]
    assert users(roster("name,id\nAnn,7\nAnn,007\n")) == ["7", "id007"]


def test_a_student_in_two_sections_is_one_student(roster):
    twice = roster("name,id,section\nAnn,a1,A\nBo,b2,A\nAnn,a1,B\n")
    assert users(twice) == ["a1", "b2"]
    assert [row.student.user for row in twice.rows] == ["a1", "b2", "a1"]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("Ann Lee\nBo Li", 'Student,SIS Login ID\n"Li, Bo",bl\n"Lee, Ann",al', ["bo-li", "ann-lee"]),
        ("name,id,email\nAnn Lee,007,al@x.edu", "name,id,email\nAnn Ray,007,ar@x.edu", ["al"]),
        ("name,id\nAnn,007\nBo,012", "name,id\nBo,12\nAnn,7", ["id012", "id007"]),
        ("name,id\nAnn,007", "name,id\nAnn,008", ["id008"]),
        ("name,id\nAnn,1\nBo,2", "name,id\nAl,1\nAnn,2\nBo,3", ["al", "ann", "bo"]),
        ("name,email\nAnn,al@x.edu", "name,email\nAl,al@b.edu\nAnn,al@x.edu", ["al-2", "al"]),
        ("name,room\nAnn,A", "name,room\nAnn,B\nAnn,A", ["ann-2", "ann"]),
        ("Zoë", "Zoe", ["zoe-2"]),
    ],
    ids=["exported", "renamed", "zeros lost", "replaced", "renumbered", "same stem", "namesake", "no one inherits"],
)
def test_a_user_stays_with_the_student(roster, before, after, expected):
    roster(before)
    assert users(roster(after)) == expected
    assert users(roster(after)) == expected


def test_a_namesake_keeps_their_user_when_the_other_leaves_and_returns(roster):
    first, second = users(roster("name,room\nAnn,A\nAnn,B\n"))
    assert users(roster("name,room\nAnn,B\n")) == [second]
    assert users(roster("name,room\nAnn,B\nAnn,A\n")) == [second, first]


def test_two_classes_with_the_same_numbers_share_no_user(roster):
    assert users(roster("name,id\nAnn,007\n", name="a/roster.csv")) == ["id007"]
    assert users(roster("name,id\nBo,007\n", name="b/roster.csv")) == ["id007-2"]


def test_reading_alone_writes_nothing(roster, home):
    assert users(roster(MOODLE, remember=False)) == ["ann.lee", "zoe"]
    assert not home.exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "roster.csv: the roster names no student"),
        ("name,id\n", "roster.csv: the roster names no student"),
        ("x,y\n1,2\n", "roster.csv:1: no heading says"),
        ("Ann Lee, 007\n", "roster.csv:1: no heading says"),
        ("name,id\nLee, Ann,007\n", "roster.csv:2: this row has more cells"),
        ("name,id\nAnn,007\nBo,007\n", "roster.csv:3: the id '007' is also that of 'Ann', on line 2"),
        ('name,id\n"Ann,007\n', "roster.csv:2: a quoted cell is not closed"),
        ("Ann\0\0\0\1", "a NUL byte"),
        ("a" * 300, "roster.csv:1: a name is over 200"),
        ("Ann\n" * 101, "over 100 students are called 'Ann'"),
        ("Ann\n" * 5001, "over 5,000 rows"),
    ],
    ids=range(11),
)
def test_a_bad_roster_is_refused_with_its_place(roster, text, message):
    with pytest.raises(TutorError, match=message):
        roster(text)
