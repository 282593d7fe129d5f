import math
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tutor.core.algebra import Vocabulary, as_latex, read_algebra
from tutor.core.algebra.tree import evaluate
from tutor.core.errors import TutorError
from tutor.render.typeset import as_text, faults

POINT = {"x": 0.7, "y": 1.9, "n": 11.0, "sigma": 0.3, "x_i": 2.3, "y_bar": 3.1, "xy_bar": 5.3, "w0": 1.3, "lambda": 0.2}
VOCABULARY = Vocabulary(POINT)

# Texts that Python reads too, so that it can be the oracle.
PYTHON = st.recursive(
    st.sampled_from(["x", "y", "n", "sigma", "x_i", "y_bar", "2", "0.5"]),
    lambda part: (
        st.builds("{} {} {}".format, part, st.sampled_from("+-*/"), part)
        | st.builds("({})".format, part)
        | st.builds("-{}".format, part)
        | st.builds("({})**({})".format, part, st.sampled_from(["2", "-1", "3"]))
        | st.builds("{}({})".format, st.sampled_from(["sin", "cos", "abs"]), part)
    ),
    max_leaves=8,
)
PIECES = [*"xyn2.,+-*/^()|%√²ᵢσ_= e\\{}½\u0304", "sin", "max", "sqrt", "9", "__import__", "1e308", "lambda"]


def value_of(typed):
    return evaluate(read_algebra(typed, VOCABULARY).term, POINT)


@settings(max_examples=200)
@given(PYTHON)
def test_a_text_has_the_value_that_python_gives_it_and_so_has_its_typeset_form(text):
    with suppress(ZeroDivisionError):
        expected = eval(text, {"sin": math.sin, "cos": math.cos}, POINT)
        if abs(expected) < 1e9:  # larger ones divide by rounding error
            assert value_of(text) == pytest.approx(expected, abs=1e-9)
            shown = as_text(f"${as_latex(read_algebra(text, VOCABULARY).term, {})}$")
            assert value_of(shown) == pytest.approx(expected, abs=1e-9), shown


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("σ²(n − x)/n", "sigma**2 * (n - x) / n"),
        ("2xy", "2 * x * y"),
        ("x^2y", "x**2 * y"),
        ("(x+1)(y−1)×3", "(x + 1) * (y - 1) * 3"),
        ("xᵢȳ + xi ybar + x_{i} \\bar{y}", "3 * x_i * y_bar"),
        ("xybar - w₀ - w_0", "xy_bar - 2 * w0"),
        ("σ/√n + √x√y", "sigma / sqrt(n) + sqrt(x * y)"),
        ("n⁻¹ λ", "lambda / n"),
        ("-x^2", "-(x * x)"),
        ("2^3^2", "512"),
        ("|x - y| |−2|", "2 * (y - x)"),
        ("e^x/(1 + e^x)", "1 / (1 + exp(-x))"),
        ("ln n - sin x cos x", "log(n) - sin(2 * x) / 2"),
        ("0,5x + ½y", "(x + y) / 2"),
        ("max(0,1-x)", "1 - x"),
    ],
)
def test_algebra_as_people_type_it(typed, plain):
    assert value_of(typed) == pytest.approx(value_of(plain))
    assert read_algebra(typed, VOCABULARY).doubt(even_slight=False) is None


@pytest.mark.parametrize(
    ("typed", "ours", "other"),
    [
        ("1/2n", "(1/2)n", "1/(2n)"),
        ("x + 1/2 n^2 - y", "x + (1/2) n^2 - y", "x + 1/(2 n^2) - y"),
        ("e^2x", "(e^2)x", "e^(2x)"),
        ("sin x^2", "sin (x^2)", "sin (x)^2"),
        ("sin 2x", "sin (2)x", "sin (2x)"),
        ("√2n", "√(2)n", "√(2n)"),
        ("log n/2", "log (n)/2", "log (n/2)"),
        ("n^-1/2", "(n^-1)/2", "n^(-1/2)"),
        ("e^-x^2/2", "(e^-x^2)/2", "e^(-x^2/2)"),
    ],
)
def test_an_ambiguous_text_is_offered_brackets_that_settle_it(typed, ours, other):
    assert (
        read_algebra(typed, VOCABULARY).doubt(even_slight=False).remedy
        == f"type {ours}, as it is read here, or else {other}"
    )
    assert value_of(typed) == value_of(ours) != value_of(other)
    assert not any(read_algebra(text, VOCABULARY).ambiguities for text in (ours, other))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("x + noise", "unknown symbol 'noise'"),
        ("x_j", "unknown symbol 'x_j'"),
        ("y = x", "has an ="),
        ("x2", "lacks a sign"),
        ("x +", "nothing follows"),
        ("sin^2 x", "a power stands between"),
        ("__import__('os')", "unknown symbol"),
        ("(" * 99 + "x" + ")" * 99, "nested more than"),
        ("x" * 400, "more than 200 parts"),
        ("x" * 10**6, "longer than 500"),
    ],
    ids=range(10),
)
def test_what_is_no_formula_says_why(typed, cause):
    with pytest.raises(TutorError, match=cause):
        read_algebra(typed, VOCABULARY)


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text(max_size=20))
def test_any_text_is_refused_or_else_has_a_value_and_can_be_typeset(typed):
    try:
        term = read_algebra(typed, VOCABULARY).term
    except TutorError:
        return
    assert not math.isinf(evaluate(term, POINT))
    assert faults(f"${as_latex(term, {})}$", 1000) == []


@pytest.mark.parametrize("typed", ["9**9**9**9", "x" * 200, "x/" * 99 + "x", "9^" * 29 + "9"], ids=range(4))
def test_the_largest_texts_are_worked_out_and_drawn(typed):
    term = read_algebra(typed, VOCABULARY).term
    assert not math.isinf(evaluate(term, POINT))
    assert as_text(f"${as_latex(term, {})}$")
