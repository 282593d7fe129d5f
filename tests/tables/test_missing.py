"""A likely code for "missing" stops a fit, and ordinary data doesn't."""

import re

import numpy as np
import pytest

from tutor.core.errors import TutorError

AGES = list(range(18, 91, 3))
INCOMES = np.round(np.random.default_rng(0).lognormal(10, 1, 300)).tolist()


def measured(values):
    return [0.5 + row * 0.37 for row in range(len(values))]


@pytest.mark.parametrize(
    ("rest", "codes"),
    [
        (AGES, [999, 999]),
        (AGES, [-1, -1]),
        (AGES, [1000, 1000]),
        (AGES, [-9999]),
        (AGES, [-99, -99, 9999, 9999]),
        ([1, 2, 3, 4, 5], [98, 99, 99]),
        ([1, 2, 3, 4, 5], [-9, -8, -7]),
        ([0, 1, 1, 0, 1, 0], [9, 9]),
        ([-3.5, 2.25, 7.5, 0.5], [-999.9, -999.9]),
        ([-30, 12, 250, 1400], [-32768, -32768]),
        ([0, *INCOMES], [-99, -99]),
    ],
)
def test_a_code_is_named_and_can_be_settled_either_way(read_columns, rest, codes):
    x = rest + codes
    with pytest.raises(TutorError, match=f":{len(rest) + 2}: .* in column 'x' may be a code") as caught:
        read_columns(x=x, y=measured(x)).choose()
    offered = re.findall(r"--missing (-?[\d.]+)", caught.value.remedy)
    assert set(map(float, offered)) == set(codes)
    np.testing.assert_array_equal(read_columns(*offered, x=x, y=measured(x)).columns["x"], rest + [np.nan] * len(codes))
    assert read_columns("None", x=x, y=measured(x)).columns["x"].tolist() == x


@pytest.mark.parametrize(
    "x",
    [
        pytest.param([0, 0, 0, 980, 1000, 1010, 995, 1020], id="zeros"),
        pytest.param([*AGES, 99, 99, 99], id="top-coded ages"),
        pytest.param([min(income, 99_999) for income in INCOMES], id="capped incomes"),
        pytest.param([0] * 50 + [594, 2174, 7688, 15024, 41310, 99999, 99999], id="top-coded gains"),
        pytest.param([0, 1, 10, 100, 1000] * 2, id="doses"),
        pytest.param([5, 10, 10, 20, 25, 50, 100, 1000, 1000], id="gifts"),
        pytest.param([-100, -100, -62.5, -20, 3, 15, 40], id="a floor"),
        pytest.param([-1, 0, 1] * 3, id="signs"),
        pytest.param([-1, -1, *range(12)], id="floors of a building"),
        pytest.param([1, 1, 0.31, 0.35, 0.4, 0.33], id="correlations"),
        pytest.param([0, 99, 0, 99], id="two values"),
        pytest.param([*AGES, 1000], id="one outlier"),
        pytest.param([*AGES, 1234, 1234], id="not round"),
    ],
)
def test_ordinary_data_is_no_code(read_columns, x):
    assert read_columns(x=x, y=measured(x)).choose() == ("y", ("x",))


def test_a_code_stops_every_column_that_ends_in_it_and_no_other(read_columns):
    wide = [-200, -150, 900, 2000, -200, 50]
    table = read_columns(wide=wide, a=[-200, 3, 5, 4, -200, 7], b=[4, 1, 4, 2, 8, 3], y=measured(wide))
    assert table.choose("y", ["b"]) == ("y", ("b",))
    with pytest.raises(TutorError, match="-200 in column 'wide'"):
        table.choose("y", ["wide"])
    with pytest.raises(TutorError, match="-200 in column 'a'"):
        table.choose()


def test_naming_one_code_leaves_another_in_question(read_columns):
    x = [*AGES, -99, -99, 999, 999]
    with pytest.raises(TutorError, match="999 in column"):
        read_columns("-99", x=x, y=measured(x)).choose()
    assert read_columns("-99", "none", x=x, y=measured(x)).missing(["x"])[0] == 2


def test_a_code_is_matched_however_it_is_spelt(read):
    table = read("a;b;c;d\n-9,0;5%;2;yes\n1,5;-9;N.D.;no\n2;7%;4;-9\n7;1%;8;no\n4;2%;1;yes\n", "-9", "n.d.")
    assert [np.flatnonzero(np.isnan(values)).tolist() for values in table.columns.values()] == [[0], [1], [1], [2]]
    assert table.columns["b"][0] == 0.05
