import pytest

from tests.courses import BUNDLED, SAMPLE, Learner, study_at, write_course
from tutor.course.course import open_course
from tutor.frontends.tui import mouse
from tutor.progress import Progress
from tutor.render.screen import step_pages
from tutor.render.screen.frame import compose
from tutor.study.presenter.work import share_done

LONG = "\n\n".join(f"Paragraph {word}. " + "It goes on for a while. " * 11 for word in ("one", "two", "three"))
WITH_TEXT = SAMPLE.replace("## Guess\n", f"## Guess\n\n{LONG}\n").replace("## Ask\n", f"## Ask\n\n{LONG}\n")
IN_PARTS = SAMPLE.replace("## Guess\n", "## Guess\n\nBefore it.\n").replace(
    '```question\nid = "gap"', 'So it rose.\n\n```question\nid = "gap"'
)


@pytest.fixture
def at(tmp_path):
    def start(text, step, size=(80, 24)):
        return Learner(study_at(open_course(write_course(tmp_path / "course", text)), f"sample/{step}"), size)

    return start


def chart_top(learner):
    return next(row for row, line in enumerate(learner.screen.splitlines()) if "○ train" in line)


def test_space_leads_through_pages_questions_and_steps(at):
    learner = at(WITH_TEXT, "guess")
    assert "page 1/3" in learner.screen
    assert "Paragraph three" in learner.press(" ", " ").screen
    assert "a  It falls" in learner.press(" ").screen
    assert "Make the test risk exceed 1." in learner.type("b").press(" ").screen
    assert "space next step" in learner.press(*"ddddd").screen
    assert learner.press(" ").study.step.id == "sample/ask"


def test_enter_too_reaches_the_next_step_after_the_last_reply(at):
    learner = at(SAMPLE, "guess").press("enter").type("b").press("enter", *"ddddd", "enter")
    assert learner.study.step.id == "sample/ask"


def test_space_passes_every_kind_of_open_question_until_an_answer_is_begun(at):
    learner = at(SAMPLE, "ask")
    assert [learner.press(" ").ui.attempt.question.id[11:] for _ in range(4)] == ["floor", "which", "knobs", "words"]
    assert learner.press(*"a b").ui.answer.text == "a b"
    assert at(SAMPLE, "ask").press(" ", " ", " ").type("a c").status("sample/ask/knobs") == "solved"


@pytest.mark.parametrize(("forward", "back"), [("j", "k"), ("pagedown", "pageup")])
def test_pages_turn_both_ways_and_stop_at_the_steps_ends(at, forward, back):
    learner = at(WITH_TEXT, "guess")
    assert "page 3/3" in learner.press(*[forward] * 5).screen
    assert "Paragraph two" in learner.press(back).screen
    assert "page 1/3" in learner.press(*[back] * 5).screen


def test_the_wheel_and_a_click_turn_pages_and_put_questions_up(at):
    learner = at(WITH_TEXT, "guess")

    def click(words):
        row, line = next(found for found in enumerate(learner.screen.splitlines()) if words in found[1])
        mouse.click(learner.ui, mouse.target_at(compose(learner.ui)[row], line.index(words)), 0)
        return learner.screen

    mouse.wheel(learner.ui, 1)
    assert "page 3/3" in click("▾")
    assert "Make the test risk" in click("Goal")


def test_a_resize_keeps_the_place(at):
    learner = at(WITH_TEXT, "guess").press(" ", " ")
    for size in ((60, 18), (120, 40), (80, 24)):
        learner.ui.size = size
        assert "Paragraph three" in learner.screen


def test_a_short_page_gives_its_rows_to_the_charts_which_hold_still_through_an_answer(at):
    assert chart_top(at(SAMPLE, "plain")) == 3
    learner = at(WITH_TEXT, "guess")
    assert chart_top(learner.press("enter")) == chart_top(learner.type("b"))


def test_a_question_is_asked_before_the_text_that_follows_it(at):
    learner = at(IN_PARTS, "guess", (120, 40))
    assert "So it rose." not in learner.screen + learner.press(*"jjj").screen + learner.type("b").screen
    screen = learner.press(" ").screen
    assert screen.index("Before it.") < screen.index("Go to degree 10") < screen.index("So it rose.")
    assert learner.settings["degree"] == 10
    assert (learner.press(" ").settings["degree"], learner.status("sample/guess/gap")) == (3, None)


def test_a_comment_after_a_question_is_no_page(at):
    assert len(at(IN_PARTS.replace("So it rose.", "<!-- a note -->"), "guess").study.step.parts) == 1


def test_a_goal_met_in_passing_skips_nothing(at):
    learner = at(WITH_TEXT, "guess").press(*"ddddd")
    assert "Goal reached" in learner.screen
    assert "page 1/3" in learner.press(" ").screen
    assert "a  It falls" in at(SAMPLE, "guess").press(*"ddddd", " ").screen


@pytest.mark.parametrize("size", [(100, 24), (120, 40), (80, 45)])
def test_the_prose_stays_in_view_where_there_is_room(at, size):
    screen = at(WITH_TEXT, "guess", size).press(*"jjj", "enter").screen
    assert screen.index("Paragraph three") < screen.index("a  It falls")


def test_one_key_flips_to_the_text_and_back_and_nothing_typed_is_lost(at):
    learner = at(WITH_TEXT, "ask").press("enter", *"0.2")
    asked = learner.screen
    assert "ctrl+f text" in asked
    assert "Paragraph one" in learner.press("ctrl+f").screen
    assert "Paragraph two" in learner.press("pagedown").screen
    assert learner.press("pageup", "ctrl+f").screen == asked
    assert "▸ 0.25" in learner.press("ctrl+f", "5").screen
    assert learner.press("ctrl+f", "enter").status("sample/ask/floor") is None
    assert learner.press("enter").status("sample/ask/floor") == "solved"


def test_flipping_does_not_end_a_practice(at):
    learner = at(WITH_TEXT, "ask").press("enter").type("7").press("escape", "v")
    assert "Paragraph three" in learner.press("ctrl+f").screen
    assert "practice 1/1" in learner.press("ctrl+f").screen


@pytest.mark.parametrize(
    ("keys", "request_made"),
    [(["g"], "glossary"), (["1", "g"], None), (["1", "ctrl+k"], "glossary"), (["tab", "tab", "tab", "g"], None)],
)
def test_the_glossary_is_reachable_while_answering(at, keys, request_made):
    assert at(SAMPLE, "ask").press("enter", *keys).ui.request == request_made


def test_a_long_reply_has_pages(at):
    learner = at(SAMPLE.replace('"From {before.test} to {test}."', f"'''{LONG}'''"), "guess").press("enter").type("b")
    assert "Right:" in learner.screen
    seen = learner.screen
    while "space read on" in learner.screen:
        seen += learner.press(" ").screen
    assert all(f"Paragraph {word}" in seen for word in ("one", "two", "three"))
    assert "Make the test risk" in learner.press(" ").screen


def test_a_knobs_key_cuts_no_page(at, monkeypatch):
    learner = at(WITH_TEXT, "guess")
    assert "page 1/3" in learner.screen
    monkeypatch.setattr(step_pages, "paginate", None)
    assert "page 1/3" in learner.press("n", "u").screen  # nor does a notice


def test_a_question_selects_its_knob_and_the_footer_names_its_keys(at):
    learner = at(SAMPLE, "guess").press("tab", "tab")
    assert "d/D degree" in learner.screen
    assert learner.press(">").settings["degree"] == 8
    assert learner.press("shift+left", "right").settings["degree"] == 4


def test_the_ending_tells_of_the_lesson(at):
    learner = at(SAMPLE, "guess").press("enter").type("a").press(" ", *"ddddd", " ", " ")
    screen = " ".join(learner.type("0.25").press(" ").type("a").type("b").press(" ", " ", " ").screen.split())
    assert "Went well: 1 answer right first time, 1 answer put right, 1 task done." in screen
    assert "Will come back: 2 questions, in “Guess” and “Ask”, at your next practice;" in screen
    assert "Still open: 2 questions, in “Ask”." in screen
    assert "end of the course" in learner.press(" ").screen


def test_a_goal_met_on_the_ending_flips_back_through_the_step(at):
    learner = at(SAMPLE.partition("## Ask")[0], "guess").press(" ", " ", " ", *"ddddd", "ctrl+f")
    assert "End of the lesson" in learner.screen
    assert "Goal reached" in learner.press("k", "j").screen


def test_enter_does_not_leave_the_lab(sample):
    assert Learner(study_at(sample, "lab")).press(*["enter"] * 9).study.step.id == "lab"


def test_the_percentage_is_work_done_and_reads_no_other_lesson(tmp_path):
    folder = write_course(write_course(tmp_path / "course"), name="02-more.md")
    learner = Learner(study_at(open_course(folder), "more/ask", Progress.open("c")))
    assert learner.screen.splitlines()[0].endswith(" 0%")
    assert learner.press("enter").type("0.25").screen.splitlines()[0].endswith(" 8%")
    later = Learner(study_at(open_course(folder), "sample", Progress.open("c")))
    assert later.screen.splitlines()[0].endswith(" 8%")
    assert list(later.study.course.parsed) == ["sample"]


def test_the_quick_count_of_questions_is_that_of_the_bundled_course():
    study = study_at(open_course(BUNDLED.folder), "overfitting")
    for question in study.step.questions:
        study.progress.answer(question.id, "", right=True)
    assert share_done(study) == len(study.step.questions) / study.quiz.tally(BUNDLED.steps())[1]
