"""A column that only counts rows is left out, whatever its name."""

import numpy as np
import pytest

DOSE = np.random.default_rng(0).uniform(size=20).round(2)
GROWTH = np.sort(np.random.default_rng(1).uniform(size=20)).round(2)
SHUFFLED = np.random.default_rng(2).permutation(20) + 1


@pytest.mark.parametrize(
    "counter", [range(20), range(1, 21), range(20, 0, -1), np.arange(1.0, 21), [*range(1, 8), *range(9, 22)]]
)
def test_a_counter_is_left_out_wherever_it_stands_unless_chosen(read_columns, counter):
    for table in (read_columns(n=counter, dose=DOSE, size=GROWTH), read_columns(dose=DOSE, size=GROWTH, n=counter)):
        assert table.choose() == ("size", ("dose",))
        assert table.choose("size", ["n"]) == ("size", ("n",))


def test_out_of_order_it_is_a_counter_in_the_first_column_and_a_rank_elsewhere(read_columns):
    assert read_columns(n=SHUFFLED, dose=DOSE, size=GROWTH).names == ("dose", "size")
    assert read_columns(dose=DOSE, n=SHUFFLED, size=GROWTH).names == ("dose", "n", "size")


@pytest.mark.parametrize("values", [range(1990, 2010), range(18, 38), range(0, 40, 2), [1, *range(1, 20)]])
def test_years_ages_and_doses_are_data(read_columns, values):
    assert read_columns(n=values, dose=DOSE, size=GROWTH).names == ("n", "dose", "size")


def test_a_counter_may_be_the_only_feature_or_the_named_target(read_columns):
    assert read_columns(row=range(20), day=range(1, 21), size=GROWTH).choose() == ("size", ("day",))
    assert read_columns(dose=DOSE, size=GROWTH, y=range(20)).choose() == ("y", ("dose", "size"))


def test_a_row_of_sums_does_not_hide_a_counter(read_columns):
    columns = {"n": np.arange(1, 21), "dose": DOSE, "size": GROWTH}
    table = read_columns(**{name: [*values, values.sum().round(2)] for name, values in columns.items()})
    assert (table.names, table.lines.size) == (("dose", "size"), 20)
