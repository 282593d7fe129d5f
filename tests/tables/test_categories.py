"""Columns of a few words become indicators. Names, ids, dates and free text don't."""

import numpy as np
import pytest

from tutor.core.errors import TutorError
from tutor.tables.reading import assembly, records

COST = [21, 230, 62, 271, 99, 221, 70, 48]
SMOKER = ["no", "yes", "no", "yes", "no", "yes", "no", "no"]
PAIN = ["none", "mild", "severe", "mild", "NA", "none", "severe", "mild"]


def test_two_levels_keep_the_columns_name_and_more_leave_out_the_first(read_columns):
    table = read_columns(cost=COST, smoker=SMOKER, pain=PAIN)
    assert table.choose() == ("cost", ("smoker", "pain_none", "pain_severe"))
    assert table.columns["smoker"].tolist() == [0, 1, 0, 1, 0, 1, 0, 0]
    np.testing.assert_array_equal(table.columns["pain_none"], [1, 0, 0, 0, np.nan, 1, 0, 0])
    assert table.account(table.names) == [
        "smoker is 1 for 'yes' and 0 for 'no'.",
        "pain becomes 2 columns of 0 and 1, which are all 0 for 'mild'.",
        "Dropped 1 row with no pain: line 6.",
    ]


def test_choosing_categories(read_columns):
    table = read_columns(cost=COST, smoker=SMOKER, pain=PAIN)
    assert table.choose("SMOKER", ["pain"]) == ("smoker", ("pain_none", "pain_severe"))
    assert table.choose("pain_severe") == ("pain_severe", ("cost", "smoker"))
    assert table.choose(None, ["cost"]) == ("smoker", ("cost",))
    with pytest.raises(TutorError, match="'pain' has 3 categories, and a target can have only two"):
        table.choose("pain")


def test_case_and_spacing_make_no_new_level(read_columns):
    table = read_columns(smoker=["No ", "yes", "no", " YES", *SMOKER[4:]], cost=COST)
    assert table.columns["smoker"].tolist() == [0, 1, 0, 1, 0, 1, 0, 0]
    assert table.notes == ("In smoker, these are read as one category: 'No', 'no'; 'yes', 'YES'.",)


@pytest.mark.parametrize(
    "cells",
    [list("abcdefgh"), list("aabbcdef"), ["same"] * 8, ["2024-03-01", "2024-04-01"] * 4, ["9:30", "14:00"] * 4],
)
def test_other_text_is_skipped(read_columns, cells):
    table = read_columns(note=cells, cost=COST, smoker=SMOKER)
    assert table.names == ("cost", "smoker")
    assert table.skipped["note"].startswith("text such as")


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("site_id", ["s1", "s2"] * 6, "an id"),
        ("remark", ["late", "ill"] * 2 + [""] * 8, "mostly empty"),
        ("pair", list("aabbccddeeff"), "6 categories in only 12 rows"),
    ],
)
def test_a_doubtful_category_is_used_only_if_chosen(read_columns, name, cells, reason):
    table = read_columns(**{name: cells}, x=np.arange(12) / 8, y=np.arange(12) ** 2)
    assert (table.names, table.skipped) == (("x", "y"), {name: reason})
    assert len(table.choose("y", [name])[1]) == len(set(cells) - {""}) - 1


def test_levels_may_first_appear_in_any_block(read_columns, monkeypatch):
    monkeypatch.setattr(records, "BLOCK_CELLS", 1)
    rooms = ["1", "1", "many", "many", "1", "many", "many", "many"]
    table = read_columns(rooms=rooms, pain=PAIN, cost=COST)
    assert table.columns["rooms"].tolist() == [0, 0, 1, 1, 0, 1, 1, 1]
    assert table.columns["pain_none"][0] == 1


def test_a_total_is_no_level(read_columns):
    table = read_columns(smoker=[*SMOKER, "Total"], cost=[*COST, sum(COST)])
    assert table.categories["smoker"].levels == ("no", "yes")


def test_indicators_never_replace_a_column_of_the_file(read_columns):
    table = read_columns(pain=PAIN, pain_severe=[0, 0, 7, 0, 0, 0, 7, 0], cost=COST)
    assert (table.names, table.columns["pain_severe"].max()) == (("pain_severe", "cost"), 7)


def test_indicators_have_a_limit(read_columns, monkeypatch):
    monkeypatch.setattr(assembly, "MAX_CELLS", 10)
    assert read_columns(smoker=SMOKER, pain=PAIN, cost=COST).skipped == {"pain": "indicators would take over 10 cells"}
