import pytest

from tests.courses import write_course
from tutor.core.errors import TutorError
from tutor.course.course import open_course

PERCENT = "What percentage of such intervals hold the mean?"
SHARE = "What share of 95% intervals hold the mean?"


@pytest.fixture
def number(tmp_path):
    def make(value, ask="What is it?"):
        text = f'## S\n```question\nid = "q"\nkind = "number"\nask = "{ask}"\nvalue = "{value}"\n```'
        return open_course(write_course(tmp_path, text)).question("sample/s/q")

    return make


@pytest.mark.parametrize(
    ("ask", "value", "typed", "reply"),
    [
        (PERCENT, "95", "95%", ""),
        (PERCENT, "95", "95", ""),
        (PERCENT, "95", "99 %", "That is too high."),
        (PERCENT, "0.95", "95%", ""),
        (PERCENT, "-0.4", "-0.4%", ""),
        (SHARE, "0.95", "95%", ""),
        (SHARE, "0.95", "50%", "That is too low."),
        (SHARE, "0.95", "95", "That is too high."),
    ],
)
def test_percentages(number, ask, value, typed, reply):
    question = number(value, ask)
    verdict = question.grade(typed, {})
    assert (verdict.right, verdict.reply) == (not reply, reply)
    assert question.regrade(verdict.given) is verdict.right


@pytest.mark.parametrize(
    ("ask", "value", "typed"),
    [
        (SHARE, "95", "95%"),
        (SHARE, "95", "80%"),
        (SHARE, "0.5", "0.5%"),
        (PERCENT, "95", "0.95"),
        (PERCENT, "0.95", "95"),
    ],
)
def test_a_doubtful_percentage_is_asked_again(number, ask, value, typed):
    with pytest.raises(TutorError, match="could be"):
        number(value, ask).grade(typed, {})


@pytest.mark.parametrize(
    "value",
    [
        "0.1 + 0.2 - 0.3",
        "1e6 * (0.1 + 0.2 - 0.3)",
        "sqrt(abs(0.3 - 0.1 - 0.2))",
        "sqrt(2)**2 - 2",
        "sin(pi)",
        "cos(pi / 2)",
        "1000000.1 - 1000000 - 0.1",
        "3 * noise - 0.9",
    ],
)
def test_what_cancels_on_paper_is_zero(number, value):
    question = number(value)
    assert (question.grade("0", {}).right, question.solution({})) == (True, "0")
    assert not question.grade("0.001", {}).right


@pytest.mark.parametrize("value", ["1e-15 * (1 + 2)", "exp(-40)", "3e-18 - 1e-18", "sin(1e-15)", "1 - 0.999999999"])
def test_what_is_merely_small_is_not_zero(number, value):
    assert not number(value).grade("0", {}).right


def test_a_tolerance_that_the_question_states_is_not_repeated(number):
    assert number("1", "Give it to within 1%.").instruction == ""
    assert number("1", "Give it to within 10%.").instruction == "within 1%"


@pytest.mark.parametrize(
    ("typed", "given"),
    [
        ("(0.8 - 0.45)^2", "0.1225"),
        ("(0,8 − 0,45)²", "0.1225"),
        ("sqrt(2)/4", "0.353553390593"),
        ("√2/4", "0.353553390593"),
        ("1 - 5%", "0.95"),
        ("2(3 + 4) × 10^-2", "0.14"),
        ("0.1 + 0.2 - 0.3", "0"),
        ("1/2", "0.5"),
        ("1,000,000", "1000000"),
    ],
)
def test_arithmetic(number, typed, given):
    verdict = number(given).grade(typed, {})
    assert (verdict.right, verdict.given) == (True, given)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("noise^2", "is not a number"),
        ("1/2pi", "two ways"),
        ("1 1/2", "lacks a sign"),
        ("1½", "side by side"),
        ("2 * 1,000", "could mean"),
        ("9^9^9^9", "not a finite number"),
        ("sqrt(-1)", "not a finite number"),
        ("(1 + 2", "never closed"),
    ],
)
def test_doubtful_arithmetic_costs_no_attempt(number, typed, cause):
    with pytest.raises(TutorError, match=cause):
        number("1").grade(typed, {})
