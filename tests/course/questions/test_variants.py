from itertools import pairwise

import pytest

from tests.courses import write_course
from tests.questions import CHOICE, NUMBER, PREDICT, Q, course_of, faults_of
from tutor.course.course import open_course

VARY = "vary = { noise = [0.2, 0.4, 0.5], n = [10, 20] }"


@pytest.mark.parametrize("body", [NUMBER, CHOICE, PREDICT, NUMBER.replace("[10, 20]", "[10, 10, 20]")], ids=range(4))
@pytest.mark.parametrize("learner", ["ann", "bob"])
def test_no_variant_repeats_until_all_are_used_or_comes_twice_running(tmp_path, body, learner):
    question = course_of(tmp_path, body).question(Q)
    count = len(question.variants)
    met = [question.spell_variant(question.variant_for(learner, number)) for number in range(3 * count)]
    assert all(len(set(met[start : start + count])) == count for start in range(2 * count))
    assert all(one != following for one, following in pairwise(met))


def test_round_0_is_the_variant_of_the_first_release(tmp_path):
    question = course_of(tmp_path, NUMBER).question(Q)
    first = {name: tuple(question.variant_for(name).values()) for name in ("ann", "bob", "Zoë", "learner")}
    assert first == {"ann": (0.4, 20), "bob": (0.4, 10), "Zoë": (0.2, 10), "learner": (0.4, 10)}


def test_a_choice_starts_with_the_steps_own_settings_if_they_are_a_variant(tmp_path):
    question = course_of(tmp_path, CHOICE.replace("}]\n", "}, { n = 12 }]\n")).question(Q)
    assert all(question.variant_for(f"student{number}") == {"n": 12} for number in range(10))


@pytest.mark.parametrize(("body", "solutions"), [(CHOICE, "aabb"), (PREDICT, "ab")], ids=["choice", "predict"])
def test_the_right_option_changes_with_the_variant(tmp_path, body, solutions):
    question = course_of(tmp_path, body).question(Q)
    assert "".join(map(question.solution, question.variants)) == solutions
    assert faults_of(tmp_path, body) == ""


def test_a_reply_to_a_wrong_pick_is_not_given_where_that_option_is_right(tmp_path):
    question = course_of(tmp_path, CHOICE).question(Q)
    replies = [question.grade("a", variant).reply for variant in question.variants]
    assert replies == ["", "", "It bends a lot.", "It bends a lot."]


def test_a_prediction_is_told_from_where_its_variant_starts(tmp_path):
    question = course_of(tmp_path, PREDICT).question(Q)
    assert question.fill(question.explain, question.variants[1], is_closed=True) == "From degree 5 to 3."


def test_working_is_filled_in_prose_and_in_formulas_but_not_in_code(tmp_path):
    question = course_of(tmp_path, NUMBER).question(Q)
    text = "{= noise**2 / 3}, $x = {= 2 * n}$, `{= n}`, $a{=}b$"
    assert question.fill(text, {"noise": 0.5, "n": 10}) == r"0.0833, $x = \text{20}$, `{= n}`, $a{=}b$"


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        (NUMBER.replace(VARY, "vary = 3"), "neither a table of lists nor"),
        (NUMBER.replace(VARY, "vary = []"), "neither a table of lists nor"),
        (NUMBER.replace(VARY, "vary = { seed = 8 }"), "no list for seed"),
        (NUMBER.replace(VARY, "vary = [{ nois = 1 }]"), "did you mean 'noise'"),
        (NUMBER.replace(VARY, f"vary = {{ seed = {list(range(201))} }}"), "more than 200 variants"),
        (NUMBER.replace("{= noise**2}", "{= 1 / (n - 20)}"), "has no value at n = 20"),
        (NUMBER.replace("{= noise**2}", "{= nois}"), "did you mean 'noise'"),
        (NUMBER.replace("Square it.", 'It is {= 2 * test}."]\nhide = ["test'), "{test} is hidden"),
        (CHOICE.replace("approx < estimation", "n > 0"), "options a, b hold with n=200, degree=0"),
        (
            CHOICE.replace("approx < estimation", "seed == 1 and n == 12"),
            "no option holds with n=12, degree=10, seed=2",
        ),
        (CHOICE.replace('"Too free",', '"Too free", right = true,'), "both `right` and `holds`"),
        (PREDICT.replace("degree = 5", "degree = 3"), "shows the outcome already with n=200, degree=3"),
    ],
    ids=range(12),
)
def test_check_proves_every_variant(tmp_path, body, fault):
    assert fault in faults_of(tmp_path, body)


@pytest.mark.parametrize(
    "fields",
    [
        'kind = "number"\nvalue = "test"\nat = { degree = 5 }',
        'kind = "decide"\nreach = "test < 0.1"\nsolution = { degree = 5 }',
        'kind = "predict"\nat = { degree = 5 }\n'
        'options = [{ text = "Up", holds = "test > before.test" }, { text = "Down", holds = "test < before.test" }]',
    ],
    ids=["number", "decide", "predict"],
)
def test_a_variant_whose_model_lacks_a_knob_of_the_question_is_a_fault_of_the_lesson(fields, tmp_path):
    vary = 'vary = { model = ["polynomial", "knn"] }'
    course = open_course(write_course(tmp_path, f'## One\n```question\n{vary}\nid = "q"\nask = "?"\n{fields}\n```\n'))
    assert "01-sample.md:3: the model knn has no knob 'degree'" in str(course.faults()["sample"])
