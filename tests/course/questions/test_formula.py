import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.courses import Learner, study_at
from tests.questions import FORMULA, STEP, Q, course_of, faults_of
from tutor.core.errors import TutorError

VALUE = '"sigma**2 * (1 - k / n)"'
SECOND = FORMULA.replace(VALUE, '"2 * k * sigma**2 / n"').replace("'R_n'", "'G'")
TERMS = st.lists(st.tuples(st.integers(1, 9), *[st.integers(-2, 2)] * 3), min_size=1, max_size=4)


@pytest.fixture(scope="module")
def question(tmp_path_factory):
    return course_of(tmp_path_factory.mktemp("course"), FORMULA).question(Q)


def spelt(terms, times=" * "):
    return " + ".join(times.join([str(c), f"sigma^({a})", f"k^({b})", f"n^({d})"]) for c, a, b, d in terms)


@given(TERMS, st.randoms(use_true_random=False), st.sampled_from([" ", "×", ""]), st.integers(0, 3))
def test_rearrangements_are_accepted_and_near_misses_refused(tmp_path_factory, terms, luck, times, changed):
    folder = tmp_path_factory.getbasetemp() / "rearranged"
    body = FORMULA.replace(VALUE, f'"{spelt(terms)}"').replace("[20, 200]", "[2, 9]").replace("[0.1, 2]", "[0.5, 2]")
    question = course_of(folder, body).question(Q)
    over_n = [(c, a, b, d + 1) for c, a, b, d in luck.sample(terms, len(terms))]
    assert question.grade(f"({spelt(over_n, times)} + k)/n − k/n".replace("sigma", "σ"), {}).right
    missed = list(terms[0])
    missed[changed] += 1
    assert not question.grade(spelt([missed, *terms[1:]]), {}).right


@pytest.mark.parametrize("typed", ["σ²(n − k)/n", "sigma^2 - k sigma^2/n", "(1-k/n)sigma**2", "σ^2(1-kn^-1)"])
def test_the_usual_spellings_are_right(question, typed):
    assert question.grade(typed, {}).right


@pytest.mark.parametrize("typed", ["sigma(1-k/n)", "σ²(n-k)/(n+1)", "σ²(n-k-1)/n", "1.0001σ²(1-k/n)", "sqrt(-n)", "0"])
def test_near_misses_are_wrong(question, typed):
    assert question.grade(typed, {}).right is False


def test_a_likely_slip_gets_its_reply_however_it_is_arranged(question):
    assert question.grade("σ²(n+k)/n", {}).reply.endswith("That is the test risk.")


def test_a_joined_exponent_is_in_doubt_only_where_the_answer_has_a_symbol_in_one(tmp_path, question):
    assert question.grade("sigma^2k", {}).right is False
    with pytest.raises(TutorError, match=r"sigma\^\(2k\)"):
        course_of(tmp_path, FORMULA.replace(VALUE, '"sigma**(2 * k)"')).question(Q).grade("sigma^2k", {})


def test_a_knob_stands_for_its_number_in_each_variant(tmp_path):
    body = FORMULA.replace(VALUE, '"sigma**2 * (degree + 1) / n"') + "vary = { degree = [1, 3] }\n"
    question = course_of(tmp_path, body).question(Q)
    assert [question.grade("2σ²/n", variant).right for variant in question.variants] == [True, False]
    assert question.solution({"degree": 3}) == "sigma^2 * ((3) + 1) / n"
    with pytest.raises(TutorError, match="unknown symbol 'degree'"):
        question.grade("sigma^2 (degree + 1)/n", {"degree": 3})


@pytest.mark.parametrize(("typed", "code"), [("σ²(n−k)/n", 0), ("-k", 1), ("k + z", 2), ("(k", 2), ("1/2n", 2)])
def test_only_a_formula_that_is_read_for_sure_costs_an_attempt(tmp_path, tutor_says, typed, code):
    folder = course_of(tmp_path / "course", FORMULA).folder
    assert tutor_says("--lessons", folder, "answer", Q, typed)[0] == code
    assert (Q in tutor_says("--lessons", folder, "progress", "--json")[1]) == (code != 2)


def test_the_screen_shows_the_reading_and_then_keeps_the_line(tmp_path):
    learner = Learner(study_at(course_of(tmp_path, FORMULA, SECOND), STEP)).press("enter")
    assert "read as Rₙ = (1/2) n" in learner.press(*"1/2n").screen
    assert "or else 1/(2n)" in " ".join(learner.screen.split())
    assert learner.press("enter").status(Q) is None
    learner.press("ctrl+u").type("sigma^2 - k sigma^2/n").press(" ")
    assert learner.ui.attempt.question.id == f"{Q}2"
    assert "Rₙ = σ² (1 − k/n)" in learner.screen
    assert "Rₙ = σ² (1 − k/n)" in learner.press("escape").screen


@pytest.mark.parametrize(
    ("bodies", "fault"),
    [
        ([FORMULA, SECOND], ""),
        ([FORMULA, FORMULA.replace(VALUE, '"sigma**2 * (n - k) / n"')], "the earlier line 'q' satisfies"),
        (
            [FORMULA.replace('"Give the expected training risk."', r"'Expand $R = \sigma^2 \frac{n - k}{n}$.'")],
            "own `ask`",
        ),
        ([FORMULA.replace("Give the expected training risk.", "Expand sigma^2 (n - k)/n, please.")], "own `ask`"),
        ([FORMULA.replace("1 + k / n", "n - k) * (1 / n")], "the wrong value"),
        ([FORMULA.replace(VALUE, '"sqrt(k - 5)"')], "has no value at some points"),
        ([FORMULA.replace(VALUE, '"k * train"')], "needs train exactly"),
        ([FORMULA.replace(VALUE, '"1/2k"')], "two ways"),
        ([FORMULA.replace(VALUE, '"k * z"')], "unknown symbol 'z'"),
        ([FORMULA.replace("[1, 9]", "[9, 1]")], "the symbol k has no range"),
        ([FORMULA.replace("'R_n'", r"'\nope'")], "nope"),
    ],
    ids=range(11),
)
def test_check(tmp_path, bodies, fault):
    found = faults_of(tmp_path, *bodies)
    assert fault in found
    assert bool(found) == bool(fault)
