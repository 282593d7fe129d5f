import pytest

from tutor.core.errors import TutorError
from tutor.core.expression import parse_condition, parse_number

VALUES = {"n": 12, "test": 0.5, "before.test": 0.25, "target": "sine"}
NAMES = ["n", "test", "target"]


@pytest.mark.parametrize(
    ("source", "value"), [("n**2 / 2", 72), ("-test + before.test", -0.25), ("max(sqrt(n + 4), 1)", 4), ("cos(pi)", -1)]
)
def test_arithmetic(source, value):
    assert parse_number(source, NAMES).value(VALUES) == value


def test_conditions():
    assert parse_condition("0 < test < 1 and not (n > 20 or target != 'sine')", NAMES).holds(VALUES)
    assert not parse_condition("test < before.test", NAMES).holds(VALUES)


@pytest.mark.parametrize(
    "source",
    [
        "__import__('os').getcwd()",
        "open('notes.txt')",
        "n.__class__",
        "().__class__",
        "'a' * 10",
        "[0] * 10",
        "[x for x in (1, 2)]",
        "(lambda: 1)()",
        "f'{n}'",
        "n if n else n",
        "(n := 3)",
        "1 << 99",
        "n ^ 2",
        "max(*n)",
        "max(n, key=abs)",
        "target * (n > 1)",
        "-" * 400 + "1",
        "(" * 240 + "1" + ")" * 240,
        "1+" * 5000 + "1",
        "9" * 400,
        "n\0",
        "1j",
    ],
)
def test_anything_else_is_refused_before_it_runs(source):
    with pytest.raises(TutorError):
        parse_number(source, NAMES)


@pytest.mark.parametrize(
    "source", ["9**9**9**9", "n**n**n", "1 / (n - 12)", "sqrt(-n)", "(-8)**0.5", "target * 1000000000"]
)
def test_what_has_no_value_is_an_error_at_once(source):
    with pytest.raises(TutorError, match="has no value"):
        parse_number(source, NAMES).value(VALUES)


def test_a_number_is_not_a_condition():
    with pytest.raises(TutorError, match="not a condition"):
        parse_condition("test and n", NAMES)
