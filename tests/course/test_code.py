"""Grading code: what passes, what is said of what doesn't, and what `check` finds."""

from pathlib import Path

import pytest

from tests.courses import BUNDLED, Learner, study_at, write_course
from tests.exercises import FIT, LESSON, RIGHT, RISK, send_code
from tutor.authoring.check import check_course
from tutor.core.errors import TutorError
from tutor.course.course import open_course
from tutor.course.questions import code
from tutor.render.typeset import as_text
from tutor.runner import client
from tutor.runner.messages import RunLimits

DEF = "def risk(guesses, y):\n    "
EXERCISES = [question for step in BUNDLED.steps() for question in step.questions if question.runs_code]


@pytest.fixture
def folder(tmp_path):
    return write_course(tmp_path / "course", LESSON, "code.md")


@pytest.fixture
def course(folder):
    return open_course(folder)


def said(course, source, question=RISK):
    """The words of a failing reply, as the learner sees them."""
    study = study_at(course, question.rpartition("/")[0])
    assert send_code(study, source).right is False
    return as_text(study.quiz.attempt.remarks()[-1][1])


def test_every_solution_passes_and_every_starter_fails(course):
    for question in [*EXERCISES, course.question(RISK), course.question(FIT)]:
        assert question.grade(question.solution({}), {}).right, question.id
        assert question.grade(question.starter, {}).right is False, question.id


@pytest.mark.parametrize(
    "source",
    [
        DEF + "return sum((a - b) ** 2 for a, b in zip(guesses, y)) / len(y)",
        DEF + "return np.linalg.norm(guesses - y) ** 2 / y.size",
        DEF + "print('thinking'); return np.array(np.var(y - guesses) + np.mean(y - guesses) ** 2)",
        "from fractions import Fraction\n" + DEF + "return Fraction(np.mean((guesses - y) ** 2))",
        "import numpy\nrisk = lambda a, b, unused=0: numpy.square(a - b).mean()",
        RIGHT + "if __name__ == '__main__':\n    input()",
        RIGHT.replace("\n", "\r\n").replace("    ", "\t"),
    ],
)
def test_any_sound_method_passes(course, source):
    assert course.question(RISK).grade(source, {}).right


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (DEF + "return np.sum((guesses - y) ** 2)", ["guesses = [1, 2]   y = [0, 5]", "expected 5", "got      10"]),
        (DEF + "return 5", ["wrong for this input", "got      5"]),
        (DEF + "return 1.0001 * np.mean((guesses - y) ** 2)", ["got      5.0005"]),
        (DEF + "return np.nan", ["got      nan"]),
        (DEF + "print(np.mean((guesses - y) ** 2))", ["returned None", "printed  5.0"]),
        (DEF + "return (guesses - y) ** 2", ["one number, not of shape (2,)"]),
        (DEF + "return '5'", ["a real number", "got      '5'"]),
        (DEF + "return 5 + 0j", ["a real number"]),
        (DEF + "return [1, [2]]", ["a real number"]),
        (DEF + "return type('A', (), {'__eq__': lambda *_: True})()", ["a real number"]),
        (DEF + "guesses -= y\n    return np.mean(guesses**2)", ["changed its input guesses", "after    [1, -3]"]),
        (RIGHT.replace("risk", "mse"), ["no function named risk"]),
        ("def risk(y): pass", ["risk(guesses, y)"]),
        (DEF + "a = 1\n    return np.dot(y, [a])", ["line 3   return np.dot(y, [a])", "ValueError", "y = [0, 5]"]),
        (DEF + "return (y", ["can't read", "line 2   return (y", "never closed"]),
        (DEF + "return risk(guesses, y)", ["RecursionError", "line 2"]),
        ("\0", ["null bytes"]),
        ("import sys\n" + DEF + "sys.exit(0)", ["ended the program", "line 3"]),
        ("import os\nos._exit(0)", ["ended the program"]),
        ("import os\nos.abort()", ["was stopped"]),
        (DEF + "return float(input())", ["Nobody can type", "line 2"]),
        (DEF + "while True: print('again ' * 99)", ["printed too much", "line 2", "again", "more lines"]),
        (DEF + "return np.ones((10**5, 10**5))", ["1024 MB", "line 2"]),
        (DEF + "open('big', 'wb').write(bytes(2**25))", ["too large"]),
    ],
)
def test_each_slip_gets_its_own_reply(course, source, words):
    reply = said(course, source)
    assert [word for word in words if word not in reply] == [], reply
    assert all(len(line) <= 76 for line in reply.splitlines()), reply


@pytest.mark.parametrize(
    ("body", "limits", "line"),
    [
        ("while True: pass", RunLimits(cpu_seconds=0.1), "line 2"),
        (
            "while True:\n        try: [0 for _ in range(9999)]\n        except: pass",
            RunLimits(cpu_seconds=0.1),
            "line",
        ),
        ("import time; time.sleep(600)", RunLimits(wall_seconds=0.3), "line 2"),
        ("sum(range(10**15))", RunLimits(cpu_seconds=0.1), ""),
    ],
)
def test_code_that_never_ends_is_stopped(course, monkeypatch, body, limits, line):
    monkeypatch.setattr(code, "LIMITS", limits)
    reply = said(course, DEF + body)
    assert "took too long" in reply
    assert line in reply


def test_memory_that_is_used_up_bit_by_bit_still_gets_a_reply(course):
    assert "line 3" in said(course, "kept = []\n" + DEF + "while True: kept.append(np.empty(2**17))")


def test_inputs_are_fresh_each_time(course):
    assert len({said(course, DEF + "return 5") for _ in range(3)}) > 1


def test_one_run_leaves_nothing_for_the_next(course):
    said(course, "np.mean = lambda _: 0\n" + RIGHT)
    assert course.question(RISK).grade(RIGHT, {}).right


def test_a_learners_text_stays_text(course):
    text = "``` **{n}** $x^2$ [a](b)"
    reply = said(course, DEF + f"print('````\\n' {text!r}, '\\x1b[2J')")
    assert text + " \\x1b[2J" in reply
    assert "{degree}" in said(course, DEF + "raise ValueError('{degree}')")


def test_a_difference_past_the_end_of_the_line_is_pointed_out(tmp_path):
    lesson = LESSON.replace("int(rng.integers(1, 4))", "20")
    course = open_course(write_course(tmp_path, lesson, "code.md"))
    wrong = course.question(FIT).solution({}).rstrip() + " + np.eye(21)[20]"
    assert "at index [20]" in said(course, wrong, FIT)


@pytest.mark.parametrize(
    ("body", "words"), [("y, guesses", "Value 1 of 2"), ("guesses, None", "Value 2 of 2"), ("5", "a tuple of 2")]
)
def test_a_tuple_is_compared_part_by_part(tmp_path, body, words):
    lesson = LESSON.replace(RIGHT, DEF + "return guesses, y\n").replace(", returns = 5", "")
    course = open_course(write_course(tmp_path, lesson, "code.md"))
    assert course.question(RISK).grade(DEF + "return [list(guesses), y]", {}).right
    assert words in said(course, DEF + "return " + body)


@pytest.mark.parametrize("source", [" \n", "#" * 20_001])
def test_what_is_no_answer_costs_no_attempt(course, source):
    with pytest.raises(TutorError):
        course.question(RISK).grade(source, {})


def test_answer_takes_a_file(folder, tmp_path, tutor_says):
    for source, expected in ((DEF + "return 0", 1), (RIGHT, 0)):
        (tmp_path / "mine.py").write_text(source)
        assert tutor_says("--lessons", folder, "answer", RISK, tmp_path / "mine.py")[0] == expected


def test_only_check_and_answering_run_a_courses_code(tmp_path, tutor_says):
    mark = tmp_path / "ran"
    folder = write_course(tmp_path / "c", LESSON.replace("def ", f"open({str(mark)!r}, 'w')\ndef "), "code.md")
    for words in (["list"], ["show", "code/fit"], ["show", "code/fit", "--json"], ["progress"], ["notes"]):
        assert tutor_says("--lessons", folder, *words)[0] == 0
    learner = Learner(study_at(open_course(folder), "code/fit"))
    assert "Solution" in learner.press("enter", "d", "h", "y", "enter").screen
    (tmp_path / "mine.py").write_text(RIGHT)
    assert tutor_says("--lessons", folder, "--student", "ann", "answer", RISK, tmp_path / "mine.py")[0] == 2
    assert not mark.exists()
    tutor_says("check", folder)
    assert mark.exists()


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("y):\n    return ...", "y):\n    return np.mean((y - guesses) ** 2)", "the starter already passes"),
        ("y):\n    return ...", "y):\n    return ...  # " + "long " * 12, "columns wide"),
        ("starter = '''\ndef risk", "starter = '''\ndef mse", "never names risk"),
        ("returns = 5", "returns = 6", "the solution fails its tests"),
        ("return np.mean((guesses - y) ** 2)", "return np.nan", "'solution' fails"),
        ("return tuple(rng", "return list(rng", "'inputs' fails"),
        ("def powers(x, degree):", "def powers(x, degree)", "'given' fails"),
        ('function = "risk"', 'function = "risk()"', "can't be a function's name"),
        ('function = "risk"', 'function = "risk"\ntolerance = 2', "not a small share"),
        ("args = [[1.0, 2.0], [0.0, 5.0]], ", "", "no 'args'"),
        ("powers(at, degree) @", "powers(x, degree) @", "draws no curve"),
    ],
)
def test_check_finds_each_fault(tmp_path, old, new, fault):
    (found,) = check_course(write_course(tmp_path / "c", LESSON.replace(old, new), "code.md")).faults
    assert fault in str(found)
    assert "code.md:" in found.place


def test_a_host_that_has_died_is_replaced(course):
    assert course.question(RISK).grade(RIGHT, {}).right
    for host in client._idle:
        host.process.kill()
        host.process.wait()
    assert course.question(RISK).grade(RIGHT, {}).right


def test_the_manuals_example_is_sound(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "code.md").read_text(encoding="utf-8")
    findings = check_course(write_course(tmp_path, "## Step\n" + manual.split("````")[1].removeprefix("markdown")))
    assert (findings.faults, findings.counts["question"]) == ([], 1)
