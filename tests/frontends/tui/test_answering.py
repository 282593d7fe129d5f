import pytest

from tests.courses import BUNDLED, SAMPLE, Learner, study_at, write_course
from tutor.course.course import open_course
from tutor.progress import Progress
from tutor.study import Study


@pytest.fixture
def guessing(sample):
    return Learner(study_at(sample, "sample/guess"))


@pytest.fixture
def asked(sample):
    return Learner(study_at(sample, "sample/ask"))


def test_a_prediction_keeps_its_outcome_back_and_then_shows_it(guessing):
    assert "Hidden until you answer" in guessing.screen
    assert "test 0.11" in guessing.screen
    assert "▲" not in guessing.screen
    assert "test hidden" in guessing.press(*"dddd").screen
    guessing.press("enter")
    assert guessing.settings["degree"] == 3
    screen = guessing.type("a").screen
    assert guessing.settings["degree"] == 10
    assert all(
        words in screen
        for words in (
            "What happens: It rises",
            "You predicted: It falls. Look between the points.",
            "From 0.11 to 26.",
            "test 26",
        )
    )
    assert guessing.status("sample/guess/higher") == "answered"


def test_a_predictions_outcome_does_not_win_the_goal(guessing):
    guessing.press("enter").type("b").press("enter")
    assert (guessing.settings["degree"], guessing.status("sample/guess/gap")) == (3, None)


def test_a_goal_is_noticed_the_moment_it_is_reached(guessing):
    guessing.press("enter").type("b").press("escape", *"dddd")
    assert guessing.status("sample/guess/gap") is None
    assert "Goal reached" in guessing.press("d").screen
    assert guessing.study.progress.standing("sample/guess/gap").given == "degree=8"


def test_a_goal_says_which_kept_knob_is_off_and_how_to_get_back(guessing):
    guessing.press("enter", "tab", *"s" * 34)
    assert "This goal keeps noise=0.30: 0 goes back." in guessing.screen
    assert "0 brings it back" in guessing.press("r").screen
    assert guessing.status("sample/guess/gap") is None
    assert "This goal" not in guessing.press("0").screen


def test_hints_come_one_at_a_time_and_then_the_solution(guessing):
    screen = guessing.press("enter", "tab", "h").screen
    assert ("First hint." in screen, "Second hint." in screen) == (True, False)
    assert "Solution: degree=9" in guessing.press("h", "h", "y", "enter").screen
    assert (guessing.settings["degree"], guessing.status("sample/guess/gap")) == (9, "revealed")


def test_typing_an_answer_never_turns_a_knob_or_quits(asked):
    before = asked.press("enter", "tab", "tab", "tab").settings
    asked.type("no risks, and 0 questions]")
    assert (asked.settings, asked.ui.request) == (before, None)
    assert asked.study.progress.standing("sample/ask/words").given == "no risks, and 0 questions]"
    assert "A model answer: Because." in asked.screen


def test_a_number(asked):
    asked.press("enter")
    assert asked.settings["noise"] == 0.5
    assert "'nan' is not a number" in asked.type("nan").screen
    assert asked.study.progress.standing("sample/ask/floor").attempts == 0
    assert "Square it." in asked.press("ctrl+u").type("0,5").screen
    assert "too low" in asked.type("0.1").screen
    assert "Right: 0.25" in asked.type("1/4").screen
    assert asked.study.progress.standing("sample/ask/floor").attempts == 3


def test_a_choice_hides_until_it_is_answered(asked):
    assert "test hidden" in asked.press("enter", "tab").screen
    assert "●" not in "".join(line[40:] for line in asked.screen.splitlines()[10:20])
    assert "Never seen." in asked.type("a").screen
    assert "test hidden" not in asked.press("up", "enter").screen
    assert asked.status("sample/ask/which") == "solved"


def test_several_options(asked):
    assert "there is more" in asked.press("enter", "tab", "tab").type("a").screen
    assert "A metric." in asked.type("abc").screen
    assert asked.type("a,c").status("sample/ask/knobs") == "solved"


def test_enter_on_a_blank_leaves_and_nothing_blocks_moving_on(guessing):
    assert guessing.press("enter", "enter", "d").settings["degree"] == 4
    assert guessing.press("]").study.step.id == "sample/ask"


def test_a_practice_asks_the_missed_and_revealed_again(asked):
    asked.press("enter", "h", "h", "y", "enter", "enter").type("a").press("escape", "[", "v")
    assert "practice 1/2" in asked.screen
    assert "Solution" not in asked.screen
    asked.type(".25").press("enter").type("b").press("enter")
    assert [asked.status(f"sample/ask/{name}") for name in ("floor", "which")] == ["solved", "solved"]
    assert (asked.study.step.id, asked.ui.study.practice) == ("sample/guess", None)


def test_the_tutor_resumes_with_its_answers(sample):
    Learner(study_at(sample, "sample", Progress.open("c"))).press("]", "]", "enter").type("25%")
    study = Study(sample, Progress.open("c"))
    study.resume()
    assert "✓ Question: With noise 0.50" in Learner(study).screen


def test_each_learner_keeps_their_own_variant(tmp_path):
    text = SAMPLE.replace("at = { noise = 0.5 }", "vary = { noise = [0.2, 0.4, 0.5] }")
    question = open_course(write_course(tmp_path, text)).question("sample/ask/floor")
    variants = [question.variant_for(f"student{number}") for number in range(20)]
    assert {question.solution(variant) for variant in variants} == {"0.04", "0.16", "0.25"}
    assert all(question.grade(question.solution(variant), variant).right for variant in variants)


def test_the_challenge_cannot_be_won_by_tuning_after_the_seal_is_broken():
    def plays(learner):
        return [result.plays for result in learner.study.progress.rounds("the-challenge/trust-your-eye/hold-your-own")]

    cheat, honest = (Learner(study_at(BUNDLED, "the-challenge")) for _ in range(2))
    assert "not honest" in cheat.press("u", *"ddddd").screen
    assert plays(cheat.press("]", "[", *"ddddd", "u")) == [[False]]
    assert "test hidden" in cheat.press("r").screen
    shared = Learner(study_at(BUNDLED, "the-challenge", test_set="open"))
    assert plays(shared.press("0", *"ddddd", "u")) == []
    assert plays(honest.press(*"ddddd", "u")) == [[True]]


def test_h_gives_no_prediction_away(guessing):
    assert "no hint left" in guessing.press("h", "h", "h").screen
    assert guessing.status("sample/guess/higher") is None


def test_skipping_a_prediction_or_reaching_a_goal_does_not_show_its_outcome(guessing):
    assert "▲" not in guessing.press("enter", "tab").screen
    screen = guessing.press(*"ddddd").screen
    assert ("Goal reached" in screen, "test hidden" in screen) == (True, True)


def test_a_knob_that_a_question_turned_wins_no_goal(guessing):
    guessing.press("enter").type("b").press("n", "N")
    assert guessing.status("sample/guess/gap") is None
    assert guessing.press("D").status("sample/guess/gap") == "solved"


def test_placeholders_leave_formulas_and_code_alone_and_give_no_solution_away(tmp_path):
    ask = """'At {degree}: $\\sqrt {n}$ `f"{n}"`'"""
    text = SAMPLE.replace('"Make the test risk exceed 1."', ask).replace("It swings.", "At {degree}.")
    learner = Learner(study_at(open_course(write_course(tmp_path, text)), "sample/guess"))
    assert 'At 3: √n f"{n}"' in learner.screen
    assert "At 9." in learner.press("tab", "tab", "h", "h", "h", "y", "enter").screen


def test_a_solution_that_has_no_value_is_a_notice(tmp_path):
    course = open_course(write_course(tmp_path, SAMPLE.replace('"noise**2"', '"1 / (n - 30)"')))
    learner = Learner(study_at(course, "sample/ask")).press("enter", "h", "h", "y", "enter")
    assert "has no value at n = 30" in " ".join(learner.screen.split())
    assert learner.status("sample/ask/floor") is None


def test_a_practice_gives_the_lab_back_as_it_was(asked):
    asked.press("enter").type("7").press("escape").study.open("lab", {"n": 500})
    assert asked.press("v", "escape").settings["n"] == 500


def test_a_screen_too_small_takes_no_answer_and_quits(asked):
    asked.press("enter").ui.size = (40, 10)
    assert asked.type("7").status("sample/ask/floor") is None
    assert asked.press("q").ui.request == "quit"


def test_a_long_answer_wraps_and_survives_a_look_at_the_text(asked):
    sentence = "first " + "and then " * 12 + "last"
    asked.press(*["tab"] * 4, *sentence, "escape", *["tab"] * 4)
    assert sentence in " ".join(asked.screen.split())


def test_the_first_prediction_stands(tutor_says, sample_folder):
    for letter in "ab":
        tutor_says("--lessons", sample_folder, "answer", "sample/guess/higher", letter)
    assert Progress.open("course").standing("sample/guess/higher").given == "It falls"
