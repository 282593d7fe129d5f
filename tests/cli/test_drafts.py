"""No draft is lost to another, and each can be had back."""

import pytest

from tests.progress.sample_course import EXPORT, WHY, contents, edited_copy, tutor
from tutor.course.course import open_course
from tutor.progress import Progress, store

WRITE = "more/data/write"
GOOD = "def double(x):\n\treturn 2 * x\n"
EXERCISE = """
```question
id = "write"
kind = "code"
ask = "Double it."
function = "double"
starter = "def double(x): ..."
solution = "def double(x): return x + x"
cases = [{ args = [2] }]
```
"""


@pytest.fixture
def coding(tmp_path):
    return edited_copy(tmp_path / "coding", ("## Data\n", "## Data\n" + EXERCISE))


def opened(course):
    progress = Progress.open("sample")
    progress.use_course(open_course(course))
    return progress


def test_two_tutors_that_edit_one_draft_keep_one_version_each(monkeypatch):
    monkeypatch.setattr(store, "MOST_FILES", 0)
    one, other = Progress.open("sample"), Progress.open("sample")
    for length in range(1, 6):
        one.save_draft(WHY, "first"[:length])
        other.save_draft(WHY, "other"[:length])
    for _ in range(2):  # before a merge, and after
        assert Progress.open("sample").drafts(WHY) == ["other", "first"]


def test_typing_does_not_grow_the_log(home):
    progress = Progress.open("sample")
    for length in range(1000, 1300):
        progress.save_draft(WHY, "x" * length)
    assert sum(map(len, contents(home).values())) < 2 * store.SPARE_BYTES
    assert Progress.open("sample").drafts(WHY) == ["x" * 1299]


def test_going_back_to_a_version_keeps_the_one_just_typed():
    Progress.open("sample").save_draft(WHY, "old")
    progress = Progress.open("sample")
    for text in ("new", "old", "older still"):
        progress.save_draft(WHY, text)
    assert Progress.open("sample").drafts(WHY) == ["older still", "new", "old"]


def test_importing_a_later_draft_keeps_both(home, tmp_path, monkeypatch):
    Progress.open("sample").save_draft(WHY, "An hour's work")
    with monkeypatch.context() as laptop:
        laptop.setenv("TUTOR_HOME", str(tmp_path / "laptop"))
        Progress.open("sample").save_draft(WHY, "x")
        tutor("export", tmp_path / "file")
    assert "`drafts`" in tutor("import", tmp_path / "file").out
    assert Progress.open("sample").drafts(WHY) == ["x", "An hour's work"]


def test_drafts_of_format_1_from_two_machines_are_both_kept(tmp_path):
    folder = store.folder_for("sample", None)
    folder.mkdir(parents=True)
    (folder / "old.jsonl").write_bytes(EXPORT.read_bytes())
    later = EXPORT.read_bytes().replace(b'123, "id": "b70f', b'999, "id": "ffff').replace(b"return 0", b"return 1")
    (tmp_path / "later").write_bytes(later)
    tutor("import", tmp_path / "later")
    assert [text[-2] for text in Progress.open("sample").drafts("risk/loss/write")] == ["1", "0"]


def test_exporting_onto_a_file_keeps_its_draft(tmp_path, monkeypatch):
    Progress.open("sample").save_draft(WHY, "Only in the file")
    tutor("export", tmp_path / "file")
    monkeypatch.setenv("TUTOR_HOME", str(tmp_path / "empty"))
    assert "keeps 1 draft" in tutor("export", tmp_path / "file").out
    tutor("import", tmp_path / "file")
    assert Progress.open("sample").drafts(WHY) == ["Only in the file"]


def test_code_sent_from_a_file_is_the_draft_and_loses_none(coding, tmp_path):
    opened(coding).save_draft(WRITE, "half done")
    for code in (GOOD, "wrong"):
        (tmp_path / "mine.py").write_text(code)
        tutor("answer", WRITE, tmp_path / "mine.py", course=coding)
        assert opened(coding).draft(WRITE) == code
    assert opened(coding).drafts(WRITE) == ["wrong", GOOD, "half done"]
    assert tutor("drafts", WRITE, 2, course=coding).out == GOOD


def test_code_sent_in_format_1_is_the_draft_and_a_sentence_is_not(coding, tmp_path):
    (tmp_path / "old").write_bytes(EXPORT.read_bytes().replace(b"risk/loss/pick", WRITE.encode()))
    tutor("import", tmp_path / "old")
    assert (opened(coding).draft(WRITE), opened(coding).draft(WHY)) == ("The training risk", None)


def test_what_is_typed_while_the_code_runs_stays_the_draft(coding):
    progress = opened(coding)
    progress.save_draft(WRITE, "sent")
    progress.save_draft(WRITE, "sent, and more")
    progress.answer(WRITE, "sent", False)
    assert opened(coding).draft(WRITE) == "sent, and more"


def test_the_command_lists_prints_and_restores():
    assert tutor("drafts").out == "There are no drafts.\n"
    for text in ("σ² first", "second\x1b[2J"):
        Progress.open("sample").save_draft(WHY, text)
    assert tutor("drafts").out.endswith(f"UTC  {WHY}  2 versions\n")
    lines = tutor("drafts", WHY).out.splitlines()
    assert lines[0].startswith("# version 1, ") and lines[0].endswith(", current")
    assert (lines[1], lines[4]) == (r"second\x1b[2J", "σ² first")
    assert tutor("drafts", WHY, 2, "--restore").code == 0
    assert Progress.open("sample").drafts(WHY) == ["σ² first", "second\x1b[2J"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([WHY, 0], "no version 0"),
        ([WHY, 2], "has 1 version"),
        ([WHY, "--restore"], "needs a version"),
        (["risk/loss/wy"], f"did you mean '{WHY}'"),
        (["risk/loss/pick"], "no draft"),
    ],
)
def test_the_command_refuses_in_one_line(words, message):
    Progress.open("sample", "ann").save_draft(WHY, "mine")
    code, out, err = tutor("--student", "ann", "drafts", *words)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err
