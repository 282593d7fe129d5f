import pytest
from textual import events

from tests.app import key_event, mouse_event, running
from tests.courses import BUNDLED, study_at, write_course
from tutor.course.course import bundled_folder, open_course
from tutor.frontends.tui.overlays import course_map


async def test_it_shows_progress_and_searches(sample):
    async with running(study_at(sample, "sample/ask")) as app:
        assert "1/6" in await app.press("enter", *".25", "enter", "escape", "m")
        await app.press(*"only prose", "enter")
        assert app.study.step.id == "sample/plain"
        await app.press("m", "end", "enter")
        assert app.study.step.id == "lab"


@pytest.mark.parametrize("lesson_id", list(BUNDLED.files)[::6])
async def test_it_opens_with_the_present_step_and_those_after_it_in_view(lesson_id):
    lesson = BUNDLED.lesson(lesson_id)
    async with running(study_at(BUNDLED, lesson_id)) as app:
        screen = await app.press("m")
        assert lesson.steps[0].title in app.highlighted
        assert all(one.title in screen for one in (lesson, *lesson.steps))


async def test_moving_passes_over_headings_and_stops_at_the_ends():
    async with running(study_at(BUNDLED, "learning-from-data")) as app:
        await app.press("m", "left", *["down"] * 4)
        assert "5 Hypothesis classes" in app.highlighted
        await app.press(*["pagedown"] * 3, "down")
        assert "The lab" in app.highlighted
        assert "Data and prediction" in await app.press(*["pageup"] * 3, "up")
        assert "1 Learning from data" in app.highlighted


async def test_right_brings_a_lessons_steps_into_view_and_left_hides_them():
    lesson = BUNDLED.lessons()[-2]
    async with running(study_at(BUNDLED, "learning-from-data")) as app:
        screen = await app.press("m", "end", *["up"] * 5, "right")
        assert all(step.title in screen for step in lesson.steps)
        assert lesson.steps[1].title not in await app.press("down", "down", "left")
        assert lesson.title in app.highlighted


async def test_a_search_is_edited_and_emptying_it_goes_back_to_the_present_step(sample):
    async with running(study_at(sample, "sample/guess")) as app:
        assert "Nothing matches" in await app.press("m", *"plin", "enter")
        await app.press("left", "left", "a")
        assert "1.1 · Plain" in app.highlighted
        await app.press("ctrl+e", "ctrl+w")
        assert "Guess" in app.highlighted


async def test_the_mouse_folds_chooses_and_opens(sample):
    async with running(study_at(sample, "sample")) as app:
        await app.press("m")
        assert "Guess" not in await app.click("▾")
        await app.click("▸  1")
        await app.send(*(mouse_event(events.MouseScrollDown, 5, 5) for _ in range(2)))
        assert "Guess" in app.highlighted
        place = app.place_of("Ask")
        await app.send(mouse_event(events.MouseDown, *place), mouse_event(events.MouseUp, *place), key_event("d"))
        assert (app.study.step.id, app.settings["degree"]) == ("sample/ask", 4)


async def test_a_lesson_with_a_fault_says_what_it_is(sample_folder):
    course = open_course(write_course(sample_folder, "## B\n```panel\nnope = 1\n```", "02-broken.md"))
    async with running(study_at(course, "sample/ask")) as app:
        assert "this lesson has a fault" in await app.press("m", "down")
        for key in ("enter", "right"):
            assert "unknown key 'nope'" in " ".join((await app.press(key)).split())
            assert "unknown" not in await app.press("up", "down")


async def test_reloading_finds_a_new_lesson(sample, sample_folder):
    async with running(study_at(sample, "sample")) as app:
        write_course(sample_folder, "# Regularisation\n## Step", "02-new.md")
        await app.press("L", "m", *"regularization", "enter")
        assert app.study.step.id == "new/step"
        await app.press("m", "1", "enter")
        assert app.study.step.id == "sample/plain"


async def test_it_opens_and_works_before_the_other_lessons_are_read(monkeypatch):
    monkeypatch.setattr(course_map, "in_spare_time", lambda *_: None)
    course = open_course(bundled_folder())
    async with running(study_at(course, "learning-from-data")) as app:
        assert "Populations and samples" in await app.press("m")
        assert list(course.parsed) == ["learning-from-data"]
        await app.press("left", "down", "right", "down", "down", "enter")
        assert app.study.step is course.lesson(list(course.files)[1]).steps[1]


async def test_typing_waits_for_no_lesson_and_enter_still_takes_the_best_match(sample_folder, monkeypatch):
    monkeypatch.setattr(course_map, "in_spare_time", lambda *_: None)
    course = open_course(write_course(sample_folder, "# Later\n## Zebra", "02-later.md"))
    async with running(study_at(course, "sample")) as app:
        assert "Searching the lessons" in await app.press("m", *"zeb")
        assert list(course.parsed) == ["sample"]
        await app.press("enter")
        assert app.study.step.id == "later/zebra"


async def test_a_search_typed_early_is_answered_once_the_lessons_are_read(sample_folder, monkeypatch):
    waiting = []
    monkeypatch.setattr(course_map, "in_spare_time", lambda _, work: waiting.append(work))
    course = open_course(write_course(sample_folder, "# Later\n## Zebra", "02-later.md"))
    async with running(study_at(course, "sample")) as app:
        await app.press("m", *"zeb")
        list(waiting[0])
        assert "Zebra" in app.highlighted


async def test_the_other_lessons_are_then_filled_in_and_the_highlight_stays(sample_folder):
    course = open_course(write_course(sample_folder, "# A longer title\n## Step", "02-short.md"))
    async with running(study_at(course, "sample")) as app:
        assert "A longer title" in await app.press("m", "down")
        assert "Guess" in app.highlighted
