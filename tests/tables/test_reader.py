"""Files as people save them give the clean file's numbers, or a message that names the cause."""

import csv
import io
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tutor.core.errors import TutorError
from tutor.tables import read_table
from tutor.tables.reading import reader, records

CLEAN = "größe,price,y\n1.5,1200.25,3\n-2.25,980.5,4\n0.125,15000,7\n4,2.5,-1\n7.75,31,0\n6.5,1234.5,2\n"
NUMBERS = {
    "größe": [1.5, -2.25, 0.125, 4, 7.75, 6.5],
    "price": [1200.25, 980.5, 15000, 2.5, 31, 1234.5],
    "y": [3, 4, 7, -1, 0, 2],
}
HEADER, *ROWS = CLEAN.splitlines()
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def numbers(table):
    table.choose()
    return {name: table.columns[name].tolist() for name in table.names}


def each_line(form, header=None):
    return "\n".join([(header or form).format(HEADER), *(form.format(row, i) for i, row in enumerate(ROWS))])


FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", " "),
    "aligned by spaces": each_line("  {} ").replace(",", "    "),
    "spaces and tabs": re.sub(r"(.*),(.*),", r"\1  \2\t", CLEAN),
    "spaces under a title": "Sales in the spring\n# from the shop's own books\n" + CLEAN.replace(",", " "),
    "spaces, as numpy saves them": "# " + CLEAN.replace(",", " "),
    "spaces and decimal commas": GERMAN.replace(";", " "),
    "spaces and quoted names": each_line('{0}\t"Lee, no. {1} \\"A\\""', "{} name")
    .replace(", ", "@")
    .replace(",", " ")
    .replace("@", ", "),
    "a long note in every row": each_line('{},"Seen on day {}\nby the two of us\nat 5 pm\nor 6 pm"', "{},note"),
    "spaces and names in single quotes": each_line("{0} 'Ann Lee {1}'", "{} name").replace(",", " "),
    "R's row names": each_line('"Lee, {1}",{0}', "{}"),
    "R's row numbers": each_line('"1{1}",{0}', "{}").replace(",", " "),
    "R's row names, unquoted": each_line("Car{1},{0}", "{}").replace(",", "\t"),
    "a unit in every cell": re.sub(r"(?m)(\d)(,[^,]*)$", r"\1 kg\2", CLEAN),
    "a column that lists numbers": each_line("{},3 4 5 6 7 {}", "{},marks"),
    "bars": CLEAN.replace(",", "|"),
    "spaces after commas": CLEAN.replace(",", ", "),
    "decimal commas": GERMAN,
    "decimal commas, tabs": GERMAN.replace(";", "\t"),
    "decimal commas, quoted": re.sub(r"[^;\n]+", r'"\g<0>"', GERMAN).replace(";", ","),
    "thousands": CLEAN.replace("1200.25", '"1,200.25"').replace("15000", '"15,000"'),
    "German thousands": GERMAN.replace("1200,25", "1.200,25").replace("15000", "15.000"),
    "French thousands": GERMAN.replace("1200,25", "1\u202f200,25").replace("15000", "15 000"),
    "Swiss thousands": CLEAN.replace("1200.25", "1'200.25").replace("15000", "15'000"),
    "currency": CLEAN.replace("980.5", "$980.50").replace("15000", '"$15,000"'),
    "other minus signs": CLEAN.replace("-2.25", "(2.25)").replace("-1", "−1"),
    "trailing minus": CLEAN.replace("-2.25", "2.25-"),
    "full-width digits": CLEAN.replace("7.75", "７．７５"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "double spaced": CLEAN.replace("\n", "\r\r\n"),
    "titles": "Sales, spring 2024\nExported:,2024\n\n" + CLEAN,
    "padded titles": "Sales;;\n;;\n" + GERMAN,
    "a row of units": "\n".join([HEADER, "cm,EUR,(count)", *ROWS]),
    "blank rows": CLEAN.replace("4\n", "4\n\n,,\n  \n") + ",,\n\n",
    "trailing separators": each_line("{},,"),
    "trailing separators below the header": each_line("{},", "{}"),
    "an empty first column": each_line(",{}"),
    "an unnamed index": each_line("{1},{0}", ",{}"),
    "an id": each_line("{0},10{1}", "{},Id"),
    "a text column": each_line('"Lee, Ann\nLondon",{}', "name,{}"),
    "text with semicolons": each_line("{},a;b;c;d", "{},tags"),
    "dates": each_line("0{1}.03.2024,{0}", "day,{}"),
    "codes with underscores": each_line("2024_0{1},{0}", "month,{}"),
    "the header again": CLEAN.replace("7\n", f"7\n{HEADER}\n"),
    "remarks": CLEAN.replace("7\n", "7\n# checked to here, 3, 4, 5\n") + "Source: a survey,,\n",
    "a totals row": CLEAN + "Total,18448.75,15\n",
    "totals and means": each_line("a,{}", "name,{}") + "\nSum:,17.6,18448.75,15\nAverage,2.9,3074.8,2.5",
    "unlabelled totals": CLEAN + "17.625,18448.75,15\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_numbers(read, form):
    assert numbers(read(FORMS[form])) == NUMBERS


@pytest.mark.parametrize("text", [CLEAN, GERMAN, CLEAN.replace(",", "\t")])
def test_with_no_header_the_first_row_is_data(read, text):
    table = read(text.partition("\n")[2])
    assert numbers(table) == dict(zip(["column1", "column2", "column3"], NUMBERS.values(), strict=True))
    assert "No header" in table.notes[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x,y\n1.234,1\n2.500,2\n", {"x": [1.234, 2.5], "y": [1, 2]}),
        ("x\ty\n1.234\t1\n2.500\t2\n", {"x": [1.234, 2.5], "y": [1, 2]}),
        ("x;y\n1.234;1,5\n2.000;2\n", {"x": [1234, 2000], "y": [1.5, 2]}),
        ("x;y\n1,234;1,5\n2,000;2\n", {"x": [1.234, 2], "y": [1.5, 2]}),
        ('x,y\n"1,234",1.5\n987,2\n', {"x": [1234, 987], "y": [1.5, 2]}),
        ('x,y\n"1,234",1\n"1,234,567",2\n', {"x": [1234, 1234567], "y": [1, 2]}),
        ("x;y\n1,234;1\n0,234;2\n", {"x": [1.234, 0.234], "y": [1, 2]}),
        ("x,y\n5%,1\n12.5 %,2\n", {"x": [0.05, 0.125], "y": [1, 2]}),
        ("land,2019,2020\nA,1.5,2\nB,3,4\n", {"2019": [1.5, 3], "2020": [2, 4]}),
        (",0,1\n0,1.5,2\n1,3,5\n", {"0": [1.5, 3], "1": [2, 5]}),
        ("0,1\n1,3\n2,5\n", {"column1": [0, 1, 2], "column2": [1, 3, 5]}),
        ("size,x,y\naverage,1,2\nbig,3,4\naverage,5,6\n", {"x": [1, 3, 5], "y": [2, 4, 6]}),
        ("Sales,by,year\nland,2019,2020\nA,1.5,2\nB,3,4\n", {"2019": [1.5, 3], "2020": [2, 4]}),
        (",a,a,a\nz,1850,1860,1870\nA,1900,2,7\n", {"1850": [1900], "1860": [2], "1870": [7]}),
        ("built,cost\n1950,2010\n1971,3400\n", {"built": [1950, 1971], "cost": [2010, 3400]}),
        ("age,5,10,15,20\nA,1,7,2,2\n", {"5": [1], "10": [7], "15": [2], "20": [2]}),
        (",1.5,2,4\nA,1,7,2\nB,0,1,0\n", {"1.5": [1, 0], "2": [7, 1], "4": [2, 0]}),
        ("a,b,c,d\n1,2,3,4\n7,1,1,2\n", {"a": [1, 7], "b": [2, 1], "c": [3, 1], "d": [4, 2]}),
        ("100 200\n300 450\n", {"column1": [100, 300], "column2": [200, 450]}),
        ('1.5   8\t"a b"\n2.5   4\t"c"\n', {"column1": [1.5, 2.5], "column2": [8, 4]}),
        ("x\ty\n1 200\t3 000\n2 500\t4 100\n", {"x": [1200, 2500], "y": [3000, 4100]}),
        ("index,y\n101.5,1\n99,2\n", {"index": [101.5, 99], "y": [1, 2]}),
    ],
)
def test_readings_that_depend_on_the_rest_of_the_table(read, text, expected):
    assert numbers(read(text)) == expected


def test_a_doubling_series_is_not_taken_for_totals(read):
    assert read("x,y\n" + "".join(f"{2**k},{3 * 2**k}\n" for k in range(20))).lines.size == 20


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('x,y\n"1,234",1\n987,2\n', ":2: '1,234' in column 'x' could be the decimal 1.234 or the whole number 1234"),
        ("x;y\n987;1\n1.234;2\n", ":3: '1.234' in column 'x' could be"),
        ("x\ty\n987\t1\n1.234\t2\n", ":3: '1.234' in column 'x' could be"),
        ("x;y\n1.5;1\n2,5;2\n", ":3: '2,5' in column 'x' has another decimal mark than '1.5' on line 2"),
        (CLEAN.replace("980.5", "980 kg"), ":3: '980 kg' in column 'price' is not a number"),
        (CLEAN.replace("1.5", "about 1.5"), ":2: 'about 1.5' in column 'größe'"),
        (CLEAN.replace("31", "inf"), ":6: 'inf'"),
        (CLEAN.replace("31", "1e200"), ":6: '1e200'"),
        (CLEAN.replace("31", "10²"), ":6: '10²'"),
        (CLEAN.replace("31", "3_1"), ":6: '3_1'"),
        (CLEAN.replace("31", "31%"), ":6: '31%' in column 'price' is a percentage among plain numbers"),
        (CLEAN.replace("31", "$31").replace("980.5", "€9"), ":6: '$31' in column 'price' has another unit"),
        (CLEAN.replace("980.5,", ""), ":3: this row has 2 cells, but the table has 3 columns"),
        (CLEAN.replace("15000", "15,000"), ":4: this row has 4 cells"),
        (each_line("{},").replace("15000", "15,000"), ":4: this row has 4 cells"),
        ("x,y\n1,5,2,5\n3,5,4,5\n", ":2: this row has 4 cells, but the table has 2 columns"),
        (CLEAN.replace("980.5", '"980.5'), ":3: a quoted cell is not closed"),
        (CLEAN.replace("price", "y"), ":1: two columns are named 'y'"),
        (CLEAN + "\na,b,c\n1,2,3\n", ":9: 'a' in column 'größe'"),
        ("0,1,2\n0.5,3,4\n7,1,1\n", ":1: this row could be column names or data"),
        ("12kg,3,4\n5,3,4\n7,1,1\n", ":1: this row could be column names or data"),
        ("x:y\n1:2\n3:4\n", "commas, semicolons, tabs or spaces"),
        ("x y z\n1 2 7\n3 4\n5 6 1\n", ":3: this row has 2 cells"),
        ("name,y\nAl,2,5\nBo,3,5\n", ":2: this row has 3 cells"),
        ("name,y\nAl,2,500.5\nBo,3,250.25\n", ":2: this row has 3 cells"),
        ("10,20,30,40\n0.5,3,4,1\n7,1,1,2\n", ":1: this row could be column names or data"),
        ("x,y\n", "no rows of numbers"),
        ("x,y\n1,a\n2,b\n", "only x (skipped: y: text such as 'a')"),
        (" \n\n", "the file is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not plain text"),
        (b"PK\x03\x04 cut short", "can't be opened as a workbook"),
    ],
)
def test_what_is_ambiguous_or_broken_is_named(read, content, message):
    with pytest.raises(TutorError, match=re.escape(message)):
        read(content).choose()


def test_a_slip_stops_only_a_fit_that_would_use_its_column(read):
    table = read(CLEAN.replace("980.5", "980 kg"))
    assert table.choose("Y", ["GRÖSSE"]) == ("y", ("größe",))
    with pytest.raises(TutorError, match="980 kg"):
        table.choose("y", ["price"])


def test_what_is_left_out_is_counted_and_named(read):
    table = read("Survey\n,who,x,y\n0,Al,NA,?\n1,Bo,1,2\n2,Cy,,3\n3,Di,4,5\nTotal,,5,10\n")
    assert table.account(["y", "x"]) == [
        "Passed over 2 lines: 1 ('Survey'), 7 ('Total').",
        "Skipped 2 columns: column1 (an unnamed index), who (text such as 'Al').",
        "Dropped 2 rows with no y (1), x (2): lines 3, 5.",
    ]


def test_the_first_row_may_be_all_missing(read):
    assert read("x,y\nNA,NA\n1,2\n3,4\n").missing(["x", "y"])[0] == 1


def test_control_codes_in_names_stay_text(read):
    assert read("a\x1b[2J,y\n1,2\n3,5\n").names == ("a\\x1b[2J", "y")


def test_evidence_far_down_a_long_file_decides_its_first_rows(read):
    table = read("x;y\n" + "1.250;7\n" * 30_000 + "2,5;NA\n")
    assert table.columns["x"][[0, -2, -1]].tolist() == [1250, 1250, 2.5]
    assert table.lines[np.isnan(table.columns["y"])].tolist() == [30_002]


@pytest.mark.parametrize(
    ("limit", "message"), [("MAX_BYTES", "MB"), ("MAX_CELLS", "cells"), ("MAX_COLUMNS", "columns")]
)
def test_limits(read, monkeypatch, limit, message):
    monkeypatch.setattr(reader, limit, 2)
    with pytest.raises(TutorError, match=f"over .* {message}"):
        read(CLEAN)


def test_a_missing_file_or_a_folder(tmp_path):
    for path in (tmp_path / "none.csv", tmp_path):
        with pytest.raises(TutorError, match="can't be read"):
            read_table(path)


CELL = st.one_of(st.none(), st.integers(-9999, 9999).map(float), st.floats(-1e6, 1e6).map(lambda v: round(v, 3)))


@given(
    rows=st.lists(st.tuples(CELL, st.text("ab ,;\"'\n", max_size=5), CELL), max_size=25),
    delimiter=st.sampled_from(",;\t"),
    mark=st.sampled_from(".,"),
    block_cells=st.sampled_from([1, 7, 1000]),
)
def test_whatever_csv_writes_is_read_back_in_blocks_of_any_size(tmp_path_factory, rows, delimiter, mark, block_cells):
    rows = [(0.5, "a", 0.25)] * 3 + [row for row in rows if row[0] is not None or row[2] is not None] + [(9e9, "", 1.0)]
    text = io.StringIO()
    spelt = [["" if cell is None else str(cell).replace(".", mark) for cell in row] for row in rows]
    csv.writer(text, delimiter=delimiter).writerows([["x", "note", "y"], *spelt])
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_bytes(text.getvalue().encode())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(records, "BLOCK_CELLS", block_cells)
        table = read_table(path, ["none"])
    np.testing.assert_array_equal([table.columns["x"], table.columns["y"]], np.array([r[::2] for r in rows], float).T)
    assert np.diff(table.lines).tolist() == [1 + row[1].count("\n") for row in rows[:-1]]
