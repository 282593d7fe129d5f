import datetime

import openpyxl
import pytest

from tutor.core.errors import TutorError
from tutor.tables import read_table

ROWS = [["x", "y"], [1.234, 2], [987, 0.1 + 0.2], [5, -7]]


def saved(tmp_path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "t.xlsx")
    return tmp_path / "t.xlsx"


def test_the_one_sheet_of_numbers_is_found_and_stored_numbers_are_never_in_doubt(tmp_path):
    table = read_table(saved(tmp_path, About=[["Read me"], ["Version", 2]], Data=[*ROWS, ["2.5", "#N/A"]]))
    assert table.columns["x"].tolist() == [1.234, 987, 5, 2.5]
    assert table.missing(["y"]) == (1, {"y": 1})


def test_lines_are_the_sheets_row_numbers(tmp_path):
    day = datetime.date(2024, 3, 1)
    table = read_table(saved(tmp_path, Data=[[], [], [None, "Title"], *([None, *row, day] for row in ROWS)]))
    assert table.lines.tolist() == [5, 6, 7]
    assert table.names == ("x", "y")


def test_several_tables_are_named(tmp_path):
    with pytest.raises(TutorError, match=r"2 sheets hold tables \('May', 'June'\)"):
        read_table(saved(tmp_path, May=ROWS, June=ROWS))


def test_a_stray_cell_in_the_far_corner_is_refused(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "x", 1
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(TutorError, match="reaches to cell XFD1048576"):
        read_table(tmp_path / "t.xlsx")
