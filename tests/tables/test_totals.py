"""Totals are told from rows of data by their arithmetic as well as their labels."""

import pytest

NORTH = "Alba,2.5,10\nBrio,4,30\n"
SOUTH = "Cato,1.5,25\nDuna,7,5\n"


@pytest.mark.parametrize(
    "rows",
    [
        f"{NORTH}North total,6.5,40\n{SOUTH}South total,8.5,30\nGrand total,15,70\n",
        f"Total North,6.5,40\n{NORTH}Total South,8.5,30\n{SOUTH}",
        f"{NORTH}Total,6.5,40\n{SOUTH}Total,8.5,30\n",
        f"{NORTH}Subtotal,3.25,20\n{SOUTH}Subtotal,4.25,15\n",
        f"{NORTH}North total,6.5,20\n{SOUTH}",
        f"Total,3.75,17.5\n{NORTH}{SOUTH}",
        f"{NORTH}{SOUTH}Country total,15,70\nMean,3.75,17.5\n",
        f"{NORTH}{SOUTH}Total,15\n",
    ],
)
def test_totals_are_passed_over(read, rows):
    table = read("place,x,y\n" + rows)
    assert table.columns["x"].tolist() == [2.5, 4, 1.5, 7]
    assert table.notes[0].startswith("Passed over")


@pytest.mark.parametrize("name", ["Aid total", "Total Raisin Bran", "Total", "Dim sum"])
def test_a_name_that_mentions_a_total_is_kept_with_a_note(read, name):
    table = read(f"place,x,y\n{NORTH}{name},6.5,64\n{SOUTH}")
    assert table.columns["y"].tolist() == [10, 30, 64, 25, 5]
    assert table.notes == (f"Kept 1 line that no other rows add up to: 4 ('{name}').",)


def test_such_a_name_may_come_last(read):
    assert read(f"place,x,y\n{NORTH}{SOUTH}Aid total,3,64\n").lines.size == 5


def test_total_may_be_a_category(read):
    table = read("eclipse,y\npartial,4\ntotal,9\npartial,3\npartial,5\ntotal,8\npartial,2\ntotal,7\n")
    assert table.columns["eclipse"].tolist() == [0, 1, 0, 0, 1, 0, 1]
