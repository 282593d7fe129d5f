import pytest

from tests.app import running
from tests.courses import Learner, study_at, write_course
from tutor.core.errors import TutorError
from tutor.core.text import text_of
from tutor.course.course import open_course
from tutor.frontends.plain.wording import course_map
from tutor.progress import Progress
from tutor.render.screen import render
from tutor.study import Study
from tutor.study.presenter.outline import outline

BROKEN = "## Step\n```panel\nset = { degre = 3 }\n```"


def course_of(folder, *lessons):
    for name, text in zip("abcd", lessons, strict=False):
        write_course(folder, text, f"{name}.md")
    return open_course(folder)


@pytest.mark.parametrize(
    "change", [Study.resample, Study.restore, lambda study: study.turn("n", 1), lambda study: study.set({"n": 5})]
)
def test_the_knobs_rest_while_an_answer_is_typed(sample, change):
    study = study_at(sample, "sample/ask")
    study.quiz.ask()
    before = study.live.settings
    with pytest.raises(TutorError, match="hold still"):
        change(study)
    assert study.live.settings == before


@pytest.mark.parametrize(
    ("lessons", "landing"), [(("## Step", BROKEN, "## Step"), "c/step"), (("## Step", BROKEN, BROKEN), "a/step")]
)
def test_resuming_in_a_broken_lesson_is_one_notice_and_keeps_the_place(tmp_path, lessons, landing):
    progress = Progress.in_memory()
    progress.visit("b/step")
    study = Study(course_of(tmp_path, *lessons), progress)
    study.resume()
    study.remember()
    learner = Learner(study)
    assert (study.step.id, progress.place) == (landing, "b/step")
    assert "did you mean 'degree'?" in " ".join(learner.screen.split())
    assert "passed over" not in learner.press("d").screen


def test_a_course_with_no_sound_lesson_is_refused(tmp_path):
    with pytest.raises(TutorError, match="degre"):
        Study(course_of(tmp_path, BROKEN), Progress.in_memory()).resume()


def test_moving_on_passes_over_a_broken_lesson_and_says_so(tmp_path):
    learner = Learner(study_at(course_of(tmp_path, "## Step", BROKEN, "## Step"), "a"))
    for key, landing in (("]", "c/step"), ("[", "a/step")):
        assert "A lesson with a fault is passed over" in learner.press(key).screen
        assert learner.study.step.id == landing


async def test_lessons_in_no_unit_are_listed_apart_everywhere(tmp_path):
    write_course(tmp_path, '[[units]]\nname = "Week 1"\nlessons = ["b"]', "course.toml")
    study = study_at(course_of(tmp_path, *["## Step"] * 4), "a")
    units = [(unit.title, [lesson.id for lesson in unit.lessons]) for unit in outline(study)]
    assert units == [("Other lessons", ["a"]), ("Week 1", ["b"]), ("Other lessons", ["c", "d"])]
    async with running(study) as app:
        drawn = await app.press("m")
    for listing in (drawn, "\n".join(course_map(study, ""))):
        assert listing.index("Week 1") < listing.rindex("Other lessons") < listing.index(" C")


def test_a_course_without_units_has_no_heading(sample):
    assert [unit.title for unit in outline(study_at(sample, "sample"))] == [""]


@pytest.mark.parametrize("placeholder", ["{= noice}", "{= 1 / (n - n)}"])
def test_a_placeholder_that_has_no_value_is_drawn_as_it_was_written(placeholder, tmp_path):
    lesson = f'## One\n\n```question\nid = "q"\nkind = "text"\nask = "Why {placeholder}?"\nexplain = "So."\n```\n'
    study = study_at(open_course(write_course(tmp_path, lesson)), "sample")
    assert any(placeholder in text_of(line) for line in render(study, (80, 24)))
    assert study.quiz.ask().prompt() == f"Why {placeholder}?"
