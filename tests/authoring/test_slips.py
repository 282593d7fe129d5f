import pytest

from tests.courses import write_course
from tests.questions import CHOICE, FORMULA, NUMBER, PANEL, faults_of, lesson
from tutor.authoring.check import check_course


def advice_on(folder, text):
    findings = check_course(write_course(folder, text))
    assert findings.faults == []
    return "\n".join(map(str, findings.advice))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("Some text.", "The noise is {noise}.", "placeholders work only in questions"),
        ("With noise {noise}", "With $s = {noise}$", "write {= noise}"),
        ("{= noise**2}$", "{=noise**2}$", "put a space after the ="),
        ('hints = ["Square it."]', "tolerance = 5", "within 5, even 0 is right"),
        (", n = [20, 200] }", " }", "n stands for its number"),
    ],
)
def test_a_likely_slip_gets_advice(old, new, words, tmp_path):
    text = lesson(NUMBER, FORMULA)
    assert old in text
    assert words in advice_on(tmp_path, text.replace(old, new))


def test_braces_that_are_meant_get_none(tmp_path):
    meant = NUMBER.replace("It is", r"As $\text{noise} {=} x_{test} + \frac{1}{noise}$ and `a = {noise}`, it is")
    assert advice_on(tmp_path, lesson(meant, FORMULA)) == ""


@pytest.mark.parametrize(
    ("question", "panel", "words"),
    [
        (CHOICE.replace("approx ", "aprox ", 1).replace(', holds = "approx < estimation"', ""), PANEL, "'approx'?"),
        ('\nkind = "choice"\nask = "Which?"\noptions = ["a"]\n', PANEL, "something other than a table"),
        (FORMULA.replace("{ sigma = [0.1, 2], k = [1, 9], n = [20, 200] }", '["sigma"]'), PANEL, "wrong type"),
        (NUMBER, PANEL + '\nmodel = "knn"', "write set = { model = ... }"),
        (NUMBER, 'set = { data = "a.csv" }', "outside `set`"),
        (NUMBER, PANEL + "\nzzz = 1", "data"),
        (NUMBER, 'set = { target = "2x" }', "put * between"),
        (NUMBER, 'set = { target = "y = sin(x)" }', "only the right-hand side"),
        (NUMBER, 'set = { target = "e**x" }', "exp(x)"),
        (CHOICE.replace("approx > estimation", "degree = 0"), PANEL, "compare with =="),
    ],
)
def test_one_slip_gets_one_fault_that_names_it(question, panel, words, tmp_path):
    (fault,) = faults_of(tmp_path, question, panel=panel).splitlines()
    assert words in fault
