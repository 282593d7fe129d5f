import os
import re
import subprocess
import sys

import pytest

from tests.progress.sample_course import FLOOR, FOLDER, PICK, edited_copy, tutor
from tutor.course.course import open_course

VARY = ("at = { noise = 0.5 }", "vary = { noise = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6] }")


def test_the_bytes_do_not_depend_on_who_asks_or_when(tmp_path, monkeypatch, clock, home):
    course = edited_copy(tmp_path / "course", VARY)
    first = tutor("show", "--all", course=course)
    assert (first.code, first.err, home.exists()) == (0, "", False)
    tutor("answer", PICK, "a", course=course)
    clock.pass_by(days=400)
    for name, value in {"LOGNAME": "zed", "LC_ALL": "C", "TERM": "dumb", "NO_COLOR": "1", "COLUMNS": "50"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.delattr(os, "fork")
    assert tutor("show", "--all", course=course) == first


@pytest.mark.parametrize("options", [[], ["--plain"], ["--ascii", "--size", "60x20"]])
def test_every_page_and_question_is_there(tmp_path, options):
    paragraphs = [f"Paragraph number {number}." for number in range(20)]
    after = ('explain = "The sample is all it has."\n```', 'explain = "The sample is all it has."\n```\n\nAfterwards.')
    course = edited_copy(tmp_path / "course", ("A first look.", "\n\n".join(paragraphs)), after)
    out = tutor("show", "--all", *options, course=course).out
    texts = [*paragraphs, "Afterwards.", "Which risk does ERM", "It never sees that.", "Solution: 0.25", "fresh noise"]
    assert [text for text in texts if text not in out] == []
    questions = [question.id for lesson in open_course(course).lessons() for question in lesson.questions]
    assert re.findall(r"^=== (\S+), solution$", out, re.MULTILINE) == questions
    assert "--ascii" not in options or out.isascii()


def test_a_student_gets_no_solutions():
    out = tutor("show", "--all", "--student", "ann").out
    assert f"=== {FLOOR}\n" in out
    assert not any(text in out for text in ("Solution", "It never sees that.", "fresh noise"))


def test_a_faulty_lesson_fails_it_and_the_rest_is_printed(tmp_path):
    code, out, err = tutor("show", "--all", course=edited_copy(tmp_path / "course", ("noise**2", "nois**2")))
    assert code == 1 and "risk is left out" in err and "=== more/data/goal" in out


@pytest.mark.parametrize("words", [[], ["--all", "risk"], ["--all", "--json"], ["--all", "--round", "0"]])
def test_it_is_all_or_one(words):
    code, out, err = tutor("show", *words, course=FOLDER)
    assert (code, out, err.count("\n")) == (2, "", 1)


def test_a_new_course_has_its_snapshot_and_the_line_that_updates_it(tmp_path):
    folder = tmp_path / "mine"
    tutor("new", folder)
    snapshot = folder / "snapshot.txt"
    assert snapshot.read_bytes().decode() == tutor("show", "--all", course=folder).out
    lesson = folder / "01-first-lesson.md"
    lesson.write_text(lesson.read_text(encoding="utf-8").replace("starts a step", "opens a step"), encoding="utf-8")
    [line] = re.findall(".*snapshot.new.*", (folder / "README.md").read_text(encoding="utf-8"))
    command = line.replace("erm-tutor", '"$0" -m tutor')
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    run = subprocess.run(["sh", "-c", command, sys.executable], cwd=folder, env=environment, capture_output=True)
    changed = re.findall(rb"^[-+] .*?(\w+) a step", run.stdout, re.MULTILINE)
    assert (changed, run.stderr) == ([b"starts", b"opens"], b"")
    assert snapshot.read_bytes().decode() == tutor("show", "--all", course=folder).out
