import pytest

from tests.app import running
from tests.courses import Learner, study_at, write_course
from tests.practising import FLOOR, GUESS, PICK, play, reply, varied_course
from tests.progress.sample_course import statuses, tutor
from tutor.course.course import open_course
from tutor.progress import Progress
from tutor.study.practice.plan import PracticeRequest
from tutor.study.presenter.results import results


@pytest.fixture
def course(tmp_path, clock):
    return varied_course(tmp_path / "course")


@pytest.fixture
def progress(course):
    return Progress.open(course.id)


def begin(course, progress, lesson_ids=None, is_exam=False, size=(80, 24)):
    study = study_at(course, "first/floor", progress)
    study.start_practice(PracticeRequest(lesson_ids, is_exam))
    return Learner(study, size)


def planned(learner):
    return [item.question.id for item in learner.study.practice.items]


def results_of(learner):
    assert learner.ui.request == "results"
    return "\n\n".join(results(learner.study, learner.ui.last_practice))


def test_practice_asks_only_what_is_due_or_weak_and_mixes_lessons(course, progress):
    for question_id in (FLOOR, GUESS, "second/pick/pick"):
        play(course, progress, question_id, False)
    play(course, progress, PICK, True)
    assert planned(begin(course, progress)) == [FLOOR, "second/pick/pick", GUESS]


def test_practice_ends_with_a_score_and_goes_back(course, progress):
    learner = begin(course, progress, ["second"])
    assert "practice 1/3" in learner.screen
    reply(learner, True).press("enter")
    assert "Never seen." in reply(learner, False).screen
    reply(learner, True).press("enter", "tab")
    assert results_of(learner).split("\n") == [
        "**Score: 50%, with 1 of 2 right first time.**",
        "",
        "1. **Right:** Floor *(back in 2 days)*",
        "2. **Missed:** Pick *(back at your next practice)*",
        "3. **Skipped:** Pick",
    ]
    assert (learner.study.step.id, progress.place) == ("first/floor", "first/floor")


def test_practice_never_runs_out_and_keeps_to_what_was_reached(course, progress):
    variants = []
    for _ in range(8):
        learner = begin(course, progress)
        assert planned(learner) == [FLOOR]
        assert "✓" not in learner.screen
        assert learner.settings["noise"] == learner.ui.attempt.variant["noise"]
        variants.append(learner.settings["noise"])
        reply(learner, True)
    assert len(set(variants)) == 8


def test_a_question_that_is_still_open_keeps_its_secret_during_practice(course, progress):
    play(course, progress, PICK, False)
    learner = reply(begin(course, progress), True)
    learner.study.set({"n": 1000})
    assert "test" not in learner.study.view.metrics


def test_a_blank_answer_does_not_end_a_practice(course, progress):
    assert "space skips" in begin(course, progress).press("enter").screen


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_a_test_looks_the_same_whatever_is_answered(course, size):
    def screens(rightly):
        learner = begin(course, Progress.in_memory(), ["first", "second"], is_exam=True, size=size)
        seen = []
        while learner.ui.attempt:
            seen += [learner.screen, learner.press("ctrl+g").screen, learner.press("ctrl+f").screen]
            reply(learner.press("ctrl+f"), rightly)
        return seen

    seen = screens(rightly=True)
    assert seen == screens(rightly=False)
    assert len(seen) == 4 * 3
    assert "hint" not in seen[0] and "Tests have no hints" in seen[1]


def test_a_test_ends_with_the_replies_and_the_working(course, progress):
    learner = begin(course, progress, ["first"], is_exam=True)
    noise = learner.settings["noise"]
    reply(reply(learner, False), True)
    page = results_of(learner)
    assert "Score: 50%" in page and "The sample is all there is." in page
    for words in (
        "> 7",
        "Seven is no square.",
        f"**Solution:** {noise**2:.2g}",
        f"Square {noise:.2f}.",
        "all there is",
    ):
        assert words in page
    assert statuses(course.folder) == {FLOOR: ("revealed", 1), PICK: ("solved", 1)}


def test_a_question_that_is_skipped_in_a_test_returns_once(course, progress):
    learner = begin(course, progress, ["first"], is_exam=True).press(" ")
    assert "test 1/2" in reply(learner, True).screen
    assert "1 of 2 right" in results_of(learner.press(" "))


def test_leaving_a_test_takes_two_keys_and_spends_no_question_that_was_not_reached(course, progress):
    learner = reply(begin(course, progress, ["first", "second"], is_exam=True), True)
    assert "Leaving ends the test" in learner.press("escape").screen
    page = results_of(learner.press("escape"))
    assert (page.count("Not reached"), page.count("Solution"), len(statuses(course.folder))) == (2, 1, 2)


def test_a_solution_with_a_fault_costs_no_results(tmp_path):
    question = '```question\nid = "{}"\nkind = "number"\nask = "{}"\nvalue = "{}"\n```\n'
    course = open_course(
        write_course(tmp_path, "## A\n" + question.format("a", "A?", "1/0") + question.format("b", "B?", 1))
    )
    study = study_at(course, "sample")
    study.start_practice(PracticeRequest(is_exam=True))
    learner = Learner(study).press("tab", "tab").type("1")
    assert "The solution can't be shown" in results_of(learner)


def test_plain_mode_for_a_student(course):
    words = ("--student", "ann", "--plain", "practice")
    code, out, err = tutor(*words, "--exam", "third", typed="text\nhint\nmap\nnotes\n7\nb\n", course=course.folder)
    before, after = out.split("That is the end of the test.")
    assert (code, len(err.splitlines())) == (0, 3)
    assert "The floor is the noise's variance." in before and "Seven" not in before and "Right" not in before
    assert "Score: 50%" in after and "Seven is no square." in after
    assert "1 question is due" in tutor(*words[:-1], course=course.folder).out
    assert "Practice, 1 of 1." in tutor(*words, course=course.folder).out
    assert "Score: 0%" in tutor(*words, "--unit", "week 1", typed="7\nquit\n", course=course.folder).out


@pytest.mark.parametrize(
    ("words", "remedy"),
    [(["frist"], "'first'"), (["--unit", "Weak 1"], "'Week 1'"), (["first", "--unit", "x"], "leave one")],
)
def test_a_wrong_name_gets_one_line(course, words, remedy):
    code, out, err = tutor("--plain", "practice", *words, course=course.folder)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert remedy in err


async def test_the_launch_the_map_the_notes_and_the_results_on_screen(course, progress):
    play(course, progress, PICK, True)
    play(course, progress, FLOOR, False)
    async with running(study_at(course, "first/floor", progress)) as app:
        assert "1 question is due: v starts a practice." in await app.send()
        screen = await app.press("m")
        assert "1 due  mastery  50%" in screen and "Practice: 1 question due" in screen
        assert "Your answer (not right):" in await app.click("Your notes")
        assert "practice 1/1" in await app.press("escape", "m", *"practice", "enter")
        assert "Score: 0%" in await app.press("7", "enter", "tab", "enter", "x")
        assert "practice 1/1" in await app.press("v")


def test_a_practice_reads_only_the_lessons_begun(course, progress):
    fresh = open_course(course.folder)
    assert planned(begin(fresh, progress))
    assert list(fresh.parsed) == ["first"]
