import datetime
import zipfile
from pathlib import Path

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


def edited(tmp_path, edit):
    path = saved(tmp_path, Data=ROWS)
    book = openpyxl.load_workbook(path)
    edit(book["Data"])
    book.save(path)
    return path


def ods(tmp_path, last_rows="", attributes=""):
    """Save ROWS as .ods, with some XML after them, and with attributes on the third."""
    rows = ""
    for index, row in enumerate(ROWS):
        rows += f"<table:table-row {attributes if index == 2 else ''}>{''.join(map(ods_cell, row))}</table:table-row>"
    spaces = (
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    content = (
        f"<office:document-content {' '.join(spaces)}><office:body><office:spreadsheet>"
        f'<table:table table:name="Data">{rows}{last_rows}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    with zipfile.ZipFile(tmp_path / "t.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", content)
    return tmp_path / "t.ods"


def ods_cell(value):
    if isinstance(value, str):
        return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
    return f'<table:table-cell office:value-type="float" office:value="{value}"/>'


def far_ods_cell(cell):
    blank_rows = '<table:table-row table:number-rows-repeated="9995"><table:table-cell/></table:table-row>'
    blank_cells = '<table:table-cell table:number-columns-repeated="8999"/>'
    return f"{blank_rows}<table:table-row>{blank_cells}{cell}</table:table-row>"


def test_a_stray_cell_in_a_far_corner_is_refused(tmp_path):
    xlsx = edited(tmp_path, lambda sheet: sheet.cell(10_000, 9_000, 1))
    for path in (xlsx, ods(tmp_path, far_ods_cell(ods_cell(1)))):
        with pytest.raises(TutorError, match="'Data' reaches to row 10,000 and column 9,000"):
            read_table(path)


def test_a_far_cell_that_is_only_formatted_is_no_part_of_the_table(tmp_path):
    def edit(sheet):
        sheet["XFD1048576"].number_format = "0.00"

    for path in (edited(tmp_path, edit), ods(tmp_path, far_ods_cell('<table:table-cell table:style-name="a"/>'))):
        assert read_table(path).columns["x"].tolist() == [1.234, 987, 5]


@pytest.mark.parametrize(("value", "form"), [(1e9, "[h]:mm:ss"), (-1e18, "yyyy-mm-dd")])
def test_a_cell_too_large_for_its_format_is_named(tmp_path, value, form):
    def edit(sheet):
        sheet.cell(3, 3, value).number_format = form

    with pytest.raises(TutorError, match=":3: a cell of sheet 'Data' is too large for its format"):
        read_table(edited(tmp_path, edit))


def test_hidden_rows_are_read_with_a_note(tmp_path):
    def edit(sheet):
        sheet.row_dimensions[3].hidden = True
        sheet.row_dimensions[9].hidden = True

    xls = Path(__file__).with_name("hidden-row.xls")
    for path in (edited(tmp_path, edit), ods(tmp_path, attributes='table:visibility="filter"'), xls):
        table = read_table(path)
        assert table.columns["x"].tolist() == [1.234, 987, 5]
        assert table.notes == ("Read 1 row that the sheet hides or filters out: line 3.",)


def test_true_and_false_are_a_category(tmp_path):
    table = read_table(saved(tmp_path, Data=[["paid", "y"], [True, 5], [False, 2], [True, 6], [False, 1]]))
    assert table.columns["paid"].tolist() == [1, 0, 1, 0]


def test_a_damaged_workbook_or_another_archive_gets_a_message(tmp_path):
    with pytest.raises(TutorError, match="can't be opened as a workbook"):
        read_table(ods(tmp_path, "<table:table-row>"))
    with zipfile.ZipFile(tmp_path / "t.zip", "w") as archive:
        archive.writestr("t.csv", "x,y\n1,2\n")
    with pytest.raises(TutorError, match="unpack it"):
        read_table(tmp_path / "t.zip")
