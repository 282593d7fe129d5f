import csv
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from tutor.cli.main import main
from tutor.study.sharing import open_shared, share_line
from tutor.tables.bundled.penguins import FILE

SAMPLES = Path(__file__).parents[1] / "tables" / "samples"


@pytest.fixture
def fit(tmp_path, capsys):
    """Runs the command on a path, or on a file of this text. Gives the JSON, the text or the error."""

    def fit(table, *words, code=0):
        if isinstance(table, str):
            (tmp_path / "t.csv").write_text(table)
            table = tmp_path / "t.csv"
        assert main(["fit", str(table), *words]) == code
        out, err = capsys.readouterr()
        return err if code else json.loads(out) if "--json" in words else out

    return fit


def nist(folder, name):
    lines = (folder / "nist" / f"{name}.dat").read_text().splitlines()
    certified = [float(line.split()[1]) for line in lines[:59] if re.match(r"\s+B\d+ +-?\d", line)]
    return "\n".join(",".join(line.removeprefix("Data:").split()) for line in lines[59:]), certified


@pytest.mark.parametrize(("name", "degree"), [("Norris", 1), ("Longley", 1), ("Wampler1", 5), ("Filip", 10)])
def test_twelve_digits_of_every_certified_coefficient(fit, reference_data, name, degree):
    text, certified = nist(reference_data, name)
    np.testing.assert_allclose(fit(text, "--degree", str(degree), "--json")["coefficients"], certified, rtol=1e-12)


def test_the_printed_equation_has_the_digits_to_predict_with(fit, reference_data):
    text, _ = nist(reference_data, "Filip")
    printed = re.findall(r"^  ([+-]) (\S+)", fit(text, "--degree", "10"), re.MULTILINE)
    y, x = np.loadtxt(text.splitlines()[1:], delimiter=",").T
    predicted = np.polynomial.polynomial.polyval(x, [float(sign + number) for sign, number in printed])
    assert np.mean((predicted - y) ** 2) == pytest.approx(0.795851382172941e-3 / 82, rel=1e-4)


def test_wine(fit, reference_data):
    found = fit(reference_data / "winequality-red.csv", "--json")
    coefficients = dict(zip(found["terms"], found["coefficients"], strict=True))
    assert (found["rows_used"], found["rows_dropped"], found["terms"][0]) == (1599, 0, "intercept")
    assert found["train"] == pytest.approx(0.416767167221, abs=1e-12)
    assert coefficients["intercept"] == pytest.approx(21.9652084494, abs=1e-10)
    assert coefficients["alcohol"] == pytest.approx(0.276197699227, abs=1e-12)
    assert found["test"] > 0.4247753065 + 1e-3  # plain leave-one-out, which trains on a row's copies


def test_missing_values_a_text_column_and_an_index(fit, reference_data):
    auto = fit(reference_data / "Auto.csv", "--y", "MPG", "--json")
    assert (auto["rows_used"], auto["missing"], list(auto["skipped"])) == (392, {"horsepower": 5}, ["name"])
    assert fit(reference_data / "Auto.csv", "--y", "mpg", "--x", "weight", "--json")["rows_used"] == 397
    assert fit(reference_data / "Advertising.csv", "--json")["terms"] == ["intercept", "TV", "Radio", "Newspaper"]


def test_interactions_and_dependent_columns(fit):
    rows = "".join(f"{a},{b},{a + b},{1 + 2 * a - a * b}\n" for a in range(4) for b in range(4))
    found = fit("a,b,c,y\n" + rows, "--degree", "2", "--json")
    expected = dict.fromkeys(found["terms"], 0) | {"intercept": 1, "a": 2, "a*b": -1}
    assert dict(zip(found["terms"], found["coefficients"], strict=True)) == pytest.approx(expected, abs=1e-14)
    assert (found["dependent"], found["train"], found["test"]) == (["c", "a*c", "b*c", "c^2"], 0, 0)
    assert "left out (4): c, a*c, b*c, c^2." in fit("a,b,c,y\n" + rows, "--degree", "2")


def test_categories_agree_with_indicators_made_by_hand(fit):
    with FILE.open(newline="") as file:
        birds = [bird for bird in csv.DictReader(file) if bird["sex"] != "NA"]
    x = np.array(
        [[1, bird["island"] == "Dream", bird["island"] == "Torgersen", bird["sex"] == "male"] for bird in birds]
    )
    expected = np.linalg.lstsq(x, [float(bird["body_mass_g"]) for bird in birds])[0]
    found = fit(FILE, "--y", "body_mass_g", "--x", "Island", "--x", "sex", "--json")
    assert found["terms"] == ["intercept", "island_Dream", "island_Torgersen", "sex"]
    assert found["coefficients"] == pytest.approx(expected)
    assert found["categories"] == {"island": ["Biscoe", "Dream", "Torgersen"], "sex": ["female", "male"]}
    assert (found["dependent"], found["missing"]["sex"]) == ([], 11)


def test_rows_that_differ_only_in_a_chosen_counter_are_no_copies(fit):
    y = np.array([2, 2, 3, 5, 5, 8])
    text = "day,z,y\n" + "".join(f"{day},0.5,{value}\n" for day, value in enumerate(y))
    days = np.arange(6)
    errors = [np.polyval(np.polyfit(days[days != day], y[days != day], 1), day) - y[day] for day in days]
    assert fit(text, "--x", "day", "--json")["test"] == pytest.approx(np.mean(np.square(errors)))


@pytest.mark.parametrize(
    ("command", "rows", "coefficients"),
    [
        ("row-counter.csv", 8, [1.86699, 0.78177]),
        ("missing-code.csv --missing -200", 7, [0.5132, 0.02841]),
        ("missing-code.csv --missing none", 9, [-15.7766, 0.91872]),
        ("yes-no.csv", 7, [-1817.65, 196.791, 18996.6]),
        ("years-under-titles.csv --y 2003 --x 2001", 6, [0.01726, 0.87416]),
        ("years-resaved.csv --y 2003 --x 2001", 6, [0.01726, 0.87416]),
        ("name-ending-in-total.csv", 5, [0.23, 1.93]),
        ("spaces.data", 6, [-2.28693, 1.64404, 0.18138]),
        ("r-table.txt", 5, [40.75034, -6.63863]),
        ("r-row-names.csv", 5, [40.75034, -6.63863]),
    ],
)
def test_tables_as_people_save_them(fit, command, rows, coefficients):
    name, *words = command.split()
    found = fit(SAMPLES / name, *words, "--json")
    assert found["rows_used"] == rows
    assert found["coefficients"] == pytest.approx(coefficients, rel=1e-5, abs=1e-5)


def test_a_code_for_missing_stops_the_fit(fit):
    assert ":5: -200 in column 'temp' may be a code" in fit(SAMPLES / "missing-code.csv", code=2)


def test_the_shared_line_carries_the_codes(monkeypatch):
    opened = []
    monkeypatch.setattr("tutor.cli.learn.launch", lambda study, _: opened.append(study) or 0)
    words = ["lab", "--data", str(SAMPLES / "missing-code.csv"), "--missing", "-200", "--set", "degree=2"]
    assert main(words) == 0
    line = share_line(opened[0])
    assert shlex.split(line) == ["erm-tutor", *words]
    open_shared(opened[0], line.replace("degree=2", "degree=3"))
    assert opened[0].live.settings["degree"] == 3


def test_a_code_for_missing_stops_the_panel_too(capsys):
    words = ["show", "lab", "--data", str(SAMPLES / "missing-code.csv")]
    assert main(words) == 2
    assert "--missing -200" in capsys.readouterr().err
    assert main([*words, "--missing", "-200", "--missing=-9"]) == 0
    assert "Dropped 2 rows" in capsys.readouterr().out
    assert main(["show", "lab", "--missing", "-200"]) == 2
    assert "--data" in capsys.readouterr().err


def test_the_report(fit):
    report = fit(FILE, "--y", "body_mass_g", "--x", "flipper_length_mm")
    assert "Dropped 2 rows with no body_mass_g (2), flipper_length_mm (2): lines 5, 273." in report
    assert "species" not in report
    assert "sex is 1 for 'male' and 0 for 'female'." in fit(FILE, "--plain")
    assert "body_mass_g =\n  - 5780.83\n  + 49.6856 * flipper_length_mm\n" in report
    assert re.search(r"^test +\d+ +leave-one-out", report, re.MULTILINE)
    assert "• data" in report
    assert fit(FILE, "--ascii").isascii()
    assert "• data" not in fit(FILE, "--plain")


@pytest.mark.parametrize(
    "text", ["x,y\n1,2\n3,5\n", "x,y\n1,0\n1,0\n", "x,y\n1,7\n2,7\n3,7\n", "x,y\n1e-200,1e90\n2e-200,3\n1e90,1\n"]
)
@pytest.mark.parametrize("degree", ["0", "1"])
def test_degenerate_tables_still_print(fit, text, degree):
    assert "train" in fit(text, "--degree", degree)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--y", "heigth"], "did you mean 'height'?"),
        (["--y", "name"], "column 'name' can't be used (text such as 'Al')"),
        (["--y", "age", "--x", "AGE"], "both the target and a feature"),
        (["--degree", "3"], "makes 4 terms, too many for 3 rows to determine (1 dropped, most for want of age)"),
        (["--degree", "-1"], "out of range"),
    ],
)
def test_refusals(fit, words, message):
    assert message in fit("name,age,height\nAl,1,2\nBo,2,5\nCy,4,6\nDi,?,7\n", *words, code=2)


def test_too_many_terms_are_refused_before_any_is_built(fit):
    assert "makes 5,456 terms, and the limit for 333 rows is 500" in fit(
        FILE, "--x", "sex", "--x", "island", "--y", "body_mass_g", "--degree", "30", code=2
    )


def test_an_empty_file_gets_one_line_and_no_log(fit, caplog):
    assert fit("", code=2).count("\n") == 1
    assert not caplog.records


def test_fit_does_not_import_textual():
    script = "import sys; from tutor.cli.main import main; main(sys.argv[1:]); assert 'textual' not in sys.modules"
    subprocess.run([sys.executable, "-c", script, "fit", str(FILE)], check=True, capture_output=True)


def test_the_panel_says_which_word_is_1(tmp_path, tutor_says):
    rows = [f"flat {number},{500 + 37 * number},{'yes' if number % 3 else 'no'}" for number in range(30)]
    (tmp_path / "flats.csv").write_text("\n".join(["name,rent,balcony", *rows]))
    _, screen, _ = tutor_says("show", "lab", "--data", tmp_path / "flats.csv", "--set", "y=balcony")
    assert "1 is 'yes'. Skipped column: name." in screen
