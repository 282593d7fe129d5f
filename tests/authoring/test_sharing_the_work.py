"""Checking one lesson, and checking a course on several cores."""

import os

import pytest

from tests.courses import SAMPLE, write_course
from tutor.authoring import check

FALSE_CLAIM = (
    '# Other\n\n## S\n\n```panel\nclaims = [{ holds = "train > 5" }]\n```\n\n```glossary\nfloor = "Again."\n```\n'
)


@pytest.fixture
def folder(sample_folder):
    return write_course(sample_folder, FALSE_CLAIM, "02-other.md")


def test_a_file_is_checked_alone(folder, tutor_says):
    code, out, err = tutor_says("check", folder / "01-sample.md")
    assert (code, err) == (0, "")
    assert "No faults in 1 lesson, 3 steps" in out
    code, _, err = tutor_says("check", folder / "02-other.md")
    assert (code, err.count("\n")) == (1, 1)
    assert err.startswith(f"{folder / '02-other.md'}:6: the claim")


def test_a_file_that_is_no_lesson_is_refused(folder, tutor_says):
    code, _, err = tutor_says("check", write_course(folder, SAMPLE, "notes.txt") / "notes.txt")
    assert (code, "not a lesson" in err) == (2, True)


def test_other_processes_find_the_same(folder, tutor_says, monkeypatch):
    alone = tutor_says("check", folder)
    monkeypatch.setattr(check, "WORTH_SHARING", 0)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1}, raising=False)
    monkeypatch.setattr(check, "check_lesson", None)  # so that this process can't do the work
    assert tutor_says("check", folder) == alone
    assert "repeated term 'floor'" in alone[2]
