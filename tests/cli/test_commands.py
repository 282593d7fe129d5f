import json
import shlex
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

from tests.courses import BUNDLED, SAMPLE, write_course
from tutor import __version__
from tutor.course.course import open_course


@pytest.fixture
def says(tutor_says, sample_folder):
    return lambda *words: tutor_says("--lessons", sample_folder, *words)


def test_list_as_json(says):
    (lesson,) = json.loads(says("list", "--json")[1])["lessons"]
    assert (lesson["id"], lesson["title"]) == ("sample", "Sample")
    assert lesson["steps"][1] == {
        "id": "sample/guess",
        "title": "Guess",
        "experiment": "fit",
        "questions": [
            {"id": "sample/guess/higher", "kind": "predict", "variants": 1},
            {"id": "sample/guess/gap", "kind": "goal", "variants": 1},
        ],
    }


def test_show_as_json_hides_nothing(says):
    shown = json.loads(says("show", "sample/guess", "--set", "degree=9", "--json")[1])
    x, y = (np.array(shown["sample"][side]) for side in "xy")
    assert shown["metrics"]["train"] == pytest.approx(np.mean((np.polyval(np.polyfit(x, y, 9), x) - y) ** 2))
    assert shown["metrics"]["test"] > 1
    assert shown["knobs"]["degree"] == {"min": 0, "max": 11}
    assert "runge" in shown["knobs"]["target"]["choices"]


def test_show_is_the_same_whatever_the_progress_and_saves_nothing(says, home):
    before = says("show", "sample/ask")
    assert not home.exists()
    says("answer", "sample/ask/floor", "0.25")
    assert says("show", "sample/ask") == before
    assert len(before[1].splitlines()) == 24


def test_show_as_svg(says):
    picture = ElementTree.fromstring(says("show", "lab", "--svg", "--size", "100x30")[1])
    assert "degree" in "".join(picture.itertext())


@pytest.mark.parametrize(
    ("question", "value", "code", "words"),
    [
        ("ask/floor", "1/4", 0, "Right"),
        ("ask/floor", "-1e-3", 1, "too low"),
        ("ask/floor", "nan", 2, "not a number"),
        ("ask/knobs", "a,c", 0, "Right"),
        ("ask/which", "z", 2, "a letter from a to b"),
        ("ask/words", "So.", 0, "Because."),
        ("guess/higher", "a", 1, "It rises"),
        ("guess/gap", "degree=9", 0, "Goal reached"),
        ("guess/gap", "n=2,degree=9", 1, "keeps n=12"),
        ("guess/gap", "degree=4", 1, "test is 0.11"),
    ],
)
def test_answer(question, value, code, words, says):
    result = says("answer", f"sample/{question}", value)
    assert (result[0], words in result[1] + result[2]) == (code, True)
    attempts = [one["attempts"] for one in json.loads(says("progress", "--json")[1])["questions"].values()]
    assert sum(attempts) == (code != 2)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["show", "sample/gues"], "unknown step 'sample/gues'; did you mean 'sample/guess'?"),
        (["open", "nowhere"], "unknown step 'nowhere'"),
        (["lab", "--set", "degre=2"], "unknown knob 'degre'; did you mean 'degree'?"),
        (["lab", "--set", "degree"], "write KNOB=VALUE"),
        (["show", "lab", "--set", "noise=3"], "from 0 to 2"),
        (["show", "lab", "--size", "big"], "such as 80x24"),
        (["answer", "sample/ask/flor", "1"], "did you mean 'sample/ask/floor'?"),
        (["lst"], "unknown command 'lst'; did you mean 'list'?"),
        (["show", "a\x1b[2J\nb"], "unknown step"),
        ([], "needs a terminal"),
        (["--student", "s1", "export", "x"], "--student"),
        (["--student", "s1", "lab", "--data", "x.csv"], "--student"),
    ],
)
def test_bad_input_gets_one_line(words, message, says):
    code, out, errors = says(*words)
    assert (code, out) == (2, "")
    assert message in errors
    assert errors.rstrip("\n").isprintable()


def test_a_course_that_is_missing_empty_or_broken(tmp_path, tutor_says):
    broken = write_course(tmp_path / "broken", "## A\n\n```panel\nset = 3\n```")
    for folder, words in ((tmp_path / "no", "can't open"), (tmp_path, "no lessons"), (broken, "01-sample.md:4: ")):
        code, _, errors = tutor_says("list", "--lessons", folder)
        assert (code, errors.count("\n"), words in errors) == (2, 1, True)


def test_version():
    result = subprocess.run([sys.executable, "-m", "tutor", "--version"], capture_output=True, text=True, check=True)
    assert result.stdout == f"erm-tutor {__version__}\n"


def test_the_lab_says_what_it_left_out_of_a_table(tmp_path, tutor_says):
    rows = "".join(f"w{k},{k},{'' if k == 3 else k * k % 7}\n" for k in range(12))
    (tmp_path / "t.csv").write_text("*$a$* <b>,x,y\n" + rows)
    screen = " ".join(tutor_says("show", "lab", "--data", tmp_path / "t.csv")[1].split())
    assert "Skipped 1 column: *$a$* <b>" in screen
    assert "Dropped 1 row with no y: line 5." in screen


def test_report_says_when_a_renamed_step_has_orphaned_answers(says, sample_folder, home):
    says("answer", "sample/ask/floor", "0.25")
    write_course(sample_folder, SAMPLE.replace("## Ask", "## Renamed"))
    assert "such as 'sample/ask/floor', and are not counted" in says("report", home)[2]


def test_new_makes_a_course_of_some_bundled_units(tutor_says, tmp_path):
    assert tutor_says("new", tmp_path / "mine", "--unit", "classification", "--unit", "1-2")[0] == 0
    course = open_course(tmp_path / "mine")
    units = [BUNDLED.units[index] for index in (0, 1, 7)]
    assert [(unit.name, unit.minutes) for unit in course.units] == [(unit.name, unit.minutes) for unit in units]
    assert list(course.files) == [lesson_id for unit in units for lesson_id in unit.lessons]
    assert course.id == BUNDLED.id


def test_new_writes_nothing_for_an_unknown_unit(tutor_says, tmp_path):
    assert tutor_says("new", tmp_path / "mine", "--unit", "1-99")[0] == 2
    assert not (tmp_path / "mine").exists()


def test_check_takes_the_present_folder_if_it_is_a_course(tutor_says, tmp_path, monkeypatch):
    tutor_says("new", tmp_path / "mine")
    monkeypatch.chdir(tmp_path / "mine")
    assert tutor_says("check")[1].startswith("No faults in 1 lesson,")


@pytest.mark.parametrize(
    ("words", "code"),
    [("list >&-", 0), ("<&-", 2), ("list >/dev/full", 2), ("show nope 2>&-", 2), ("check " + "x" * 300, 2)],
)
def test_closed_or_full_streams_and_impossible_paths(words, code, sample_folder):
    command = f"{shlex.join([sys.executable, '-m', 'tutor', '--lessons', str(sample_folder)])} {words}"
    result = subprocess.run(command, shell=True, capture_output=True, text=True, check=False)
    assert result.returncode == code
    assert result.stderr.count("\n") <= 1
