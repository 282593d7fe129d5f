import io
import re

import numpy as np
import pytest

from tests.courses import BUNDLED, SAMPLE, study_at, write_course
from tests.frontends.tui.terminal.test_leaving import CODE
from tests.pty import TUTOR, Terminal
from tests.questions import solve
from tutor.core.numbers import figure
from tutor.core.view import Axis, Chart, Grid, Series
from tutor.course.course import open_course
from tutor.experiments import experiment_names
from tutor.frontends.plain import converse
from tutor.frontends.plain.chart_tables import read_out
from tutor.progress import Progress
from tutor.render.typeset import as_text
from tutor.study import Study
from tutor.study.commands import BY_WORD

UNSPEAKABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u239b-\u23b3\u2500-\u259f\u2800-\u28ff]")
RIGHT_CODE = "def double(x):\n    return x + x\n"


@pytest.fixture
def talk(monkeypatch, capsys):
    """Types lines, and gives what was said and what was complained of."""

    def run(study, *lines, ascii_only=False):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        assert converse(study, ascii_only) == 0
        said, errors = capsys.readouterr()
        assert not UNSPEAKABLE.search(said + errors)
        return said, errors

    return run


def status(study, name):
    return study.progress.standing(f"{study.step.id}/{name}").status


@pytest.mark.parametrize("step", [step.id for step in BUNDLED.steps()])
def test_every_bundled_step_can_be_heard_and_answered(talk, tmp_path, step):
    study = study_at(BUNDLED, step)
    said, errors = talk(study, "charts", "knobs", ascii_only=True)
    assert said.isascii()
    assert len(re.findall("^(Chart|Table): ", said, re.MULTILINE)) == 2
    for number, question in enumerate(study.step.questions, 1):
        typed = question.solution(study.quiz.variant(question))
        if question.runs_code:
            (tmp_path / "mine.py").write_text(typed, encoding="utf-8")
            typed = tmp_path / "mine.py"
        elif question.kind == "text":
            typed = "In my own words."
        if study.quiz.is_open(question):
            word = "set" if question.kind == "goal" else "answer"
            said, more = talk(study, f"question {number}", f"{word} {typed}")
            if question.run.length > 1:
                solve(study)
            errors += more
            assert as_text(study.step.prose).split()[0] in said
        assert study.progress.standing(question.id).status in ("solved", "answered")
        study.open(step)
    assert not errors


@pytest.mark.parametrize("name", experiment_names())
def test_every_experiments_charts_are_small_tables(talk, name):
    said, _ = talk(study_at(BUNDLED, "lab", experiment=name), "charts")
    assert not re.search(r"\bnan\b", said)
    assert max(len(table.splitlines()) for table in re.findall("(?:^  .*\n)+", said, re.MULTILINE)) <= 14


def test_empty_lines_lead_through_every_question_to_the_end(talk, sample):
    said, errors = talk(study_at(sample, "sample"), *[""] * 10)
    places = ["Only prose", "step 2 of 3", "Option b: It rises", "Turn the knobs", "step 3 of 3", "Option c: seed"]
    places += ["End of the lesson: Sample", "Still open: 6 questions"]
    assert re.search(".*".join(places), said, re.DOTALL)
    assert errors.startswith("this is the end of the course")


@pytest.mark.parametrize(
    ("lines", "changed"),
    [
        (["d", "d", "D", "N", "s"], {"degree": 4, "n": 29, "noise": 0.35}),
        (["degree=9, n = 12"], {"degree": 9, "n": 12}),
        (["set noise=0,5", "n 1,000", "d 7", "target sine"], {"noise": 0.5, "n": 1000, "degree": 7}),
        (["raise degree", "Lower n", "r"], {"degree": 4, "n": 29, "seed": 2}),
        (["d", "resample", "0"], {}),
        (["erm-tutor open sample/plain --set degree=8", "quit", "d"], {"degree": 8}),
    ],
)
def test_knobs(talk, sample, lines, changed):
    study = study_at(sample, "sample/plain")
    said, errors = talk(study, *lines)
    assert (study.live.settings, errors) == ({**study.step.panel.settings, **changed}, "")
    assert re.findall(r"train (\S+),", said)[-1] == figure(study.view.metrics["train"])


@pytest.mark.parametrize(
    "line",
    ["wat", "degree=99", "go 7", "go 1.0", "go", "go nowhere", "raise it", "next 3", "answer 1", "hint", "question 2",
     "unseal", "practice nope", "stop", "lab nope", "open --data /x", "glossary zzz", "code",
     "\x1b[A\x00", "x" * 5000, "back"],
    ids=lambda line: ascii(line[:20]),
)  # fmt: skip
def test_a_bad_line_gets_one_line_and_changes_nothing(talk, sample, line):
    study = study_at(sample, "sample/plain")
    _, errors = talk(study, line, "d")
    assert re.fullmatch(".+; .+\n", errors)
    assert study.live.settings == {**study.step.panel.settings, "degree": 4}


def test_help_names_every_command_and_each_can_be_given(talk, sample):
    said, _ = talk(study_at(sample, "sample/ask"), "help")
    for name in BY_WORD:
        assert re.search(rf"(^| or ){re.escape(name)}[ :]", said, re.MULTILINE)
        talk(study_at(sample, "sample/ask"), name)


def test_while_a_question_is_asked_a_line_is_its_answer(talk, sample):
    study = study_at(sample, "sample/ask")
    said, errors = talk(
        study, "", "0", "h", ".5", "1/4", "", "B", "", "c, a", "", "glossary floor", "next time, more data"
    )
    assert [status(study, name) for name in ("floor", "which", "knobs", "words")] == [*["solved"] * 3, "answered"]
    assert re.search("Not quite.*It is a variance.*Square it.*Right.*least risk.*Because", said, re.DOTALL)
    assert study.progress.standing("sample/ask/words").given == "next time, more data"
    assert not errors


def test_what_a_question_hides_is_not_said(talk, sample):
    study = study_at(sample, "sample/ask")
    study.quiz.ask(study.step.questions[1])
    said, errors = talk(study, "charts", "knobs", "panel", "n=50")
    assert "test hidden" in said
    assert not re.search(r"test \d", said)
    assert "hold still" in errors
    said, _ = talk(study, "b", "charts")
    assert re.search(r"degree 3: train \S+ test \d", said)


def test_a_prediction_is_not_given_away_by_the_table(talk, sample):
    said, _ = talk(study_at(sample, "sample/guess"), "charts")
    assert re.findall(r"degree (\d+): train", said) == ["0", "1", "2", "3"]


def test_a_sealed_test_risk_stays_sealed(talk):
    study = study_at(BUNDLED, "lab", experiment="validation")
    assert not re.search(r"test \d", talk(study, "charts")[0])
    assert re.search(r"test \d", talk(study, "unseal")[0])


def test_a_goal_is_announced_when_a_knob_reaches_it(talk, sample):
    said, _ = talk(study_at(sample, "sample/guess"), "n", "0", "degree=9")
    assert re.search("This goal keeps n=12.*Goal reached.*It swings", said, re.DOTALL)


def test_review_asks_again_and_returns(talk, sample):
    study = study_at(sample, "sample/ask")
    said, _ = talk(study, "h", "h", "yes", "go 1", "review", "question", "0.25", "")
    assert re.search("Solution.*Practice, 1 of 1.*Right.*end of the practice", said, re.DOTALL)
    assert (study.step.id, study.progress.standing("sample/ask/floor").status) == ("sample/plain", "solved")


def test_the_map_the_listing_the_shared_line_and_reloading(talk, sample, sample_folder):
    study = study_at(sample, "sample/plain", degree=5)
    write_course(sample_folder, (sample_folder / "01-sample.md").read_text().replace("Only prose", "New words"))
    said, errors = talk(study, "map", "numpy", "share", "reload", "x")
    expected = ["1.1 Plain, here", "1.3 Ask, 0 of 4", "import numpy", "open sample/plain --set degree=5", "New words"]
    assert re.search(".*".join([*expected, "\nfit: "]), said, re.DOTALL)
    assert not errors


def test_code_comes_from_a_file(talk, tmp_path):
    study = study_at(open_course(write_course(tmp_path / "code", CODE)), "sample")
    (tmp_path / "mine.py").write_text(RIGHT_CODE)
    said, errors = talk(study, "e", f"answer {tmp_path}/missing.py", f"answer {tmp_path}/mine.py")
    assert "def double(x):" in said
    assert "can't read the file" in errors
    assert status(study, "it") == "solved"


def test_a_student_can_name_no_file(talk, tmp_path, monkeypatch):
    study = Study(open_course(write_course(tmp_path / "code", CODE)), Progress.in_memory("ann"))
    study.open("sample")
    monkeypatch.setattr("tutor.study.answering.read_file", pytest.fail)
    said, errors = talk(study, "answer mine.py", "question 1", "answer mine.py", "code", "hint", "answer mine.py")
    assert "shared account" in said
    assert said.index("shared account") < said.index("2 * x")  # the worked solution comes only when asked for
    assert (len(errors.splitlines()), status(study, "it")) == (4, None)


def test_a_table_has_the_charts_own_points_with_both_ends_and_the_cursor():
    x = np.arange(100.0)
    series = Series("train", "train", x, x**2), Series("cursor", "", np.array([41.0])), Series("floor", "low", y=x[2:3])
    lines = read_out(Chart("", Axis("n", 0, 99), Axis("risk", 0, 1), series))
    assert lines[:4] == ["Chart: risk by n.", "marked n: 41.", "low: 2.", "train: 13 of 100 points."]
    assert lines[4:] == [f"  n {n}: train {n * n}" for n in sorted([*range(0, 100, 9), 41])]


def test_a_band_of_full_height_is_a_region():
    band = Series("band", "unseen", np.array([0.0, 1]), np.full(2, -1e3), np.full(2, 1e3))
    assert read_out(Chart("", Axis("x", -1, 1), Axis("y", -2, 2), (band,)))[1] == "unseen: the region of x from 0 to 1."


def test_a_grid_is_read_by_rows():
    rows = ((("x", "fit"), ("│", "fit"), ("y", "fit")), (), (("1", ""), ("│", ""), ("2", "test")))
    assert read_out(Grid("X", rows)) == ["Table: X.", "Row 1 (marked): x, y", "Row 2: 1, 2 (marked)"]


def test_show_prints_one_step_with_its_charts(tutor_says, sample_folder):
    code, said, _ = tutor_says("--lessons", sample_folder, "show", "sample/guess", "--plain")
    assert code == 0
    assert re.search("step 2 of 3: Guess.*exceed 1.*Knobs: n 12.*Chart: .*Chart: ", said, re.DOTALL)


def test_on_a_dumb_terminal_with_a_stray_byte(sample_folder):
    with Terminal([*TUTOR, "--plain", "--lessons", sample_folder], env={"TERM": "dumb"}) as screen:
        screen.wait_for("\n> ")
        screen.send(b"\xff\rd\r")
        screen.wait_for("unknown command", "degree 4")
        screen.send("\x04")
        assert screen.wait_for_exit() == 0
        assert b"\x1b" not in screen.raw


@pytest.mark.parametrize(
    "line",
    ["hint please", "degree = 9", "set n=5, noise = 0.1", "a hint please", "help me, I am stuck", "hnit", "n 50"],
)
def test_a_line_that_could_be_a_command_is_asked_about(talk, sample, line):
    study = study_at(sample, "sample/ask")
    said, _ = talk(study, "question 4", line, "no", line, "panel")
    assert (said.count(f"Is '{line}' your answer?"), status(study, "words")) == (2, None)
    talk(study, line, "yes")
    assert study.progress.standing("sample/ask/words").given == line


@pytest.mark.parametrize("line", ["degree = 9 overfits this sample", "It overfits.", "answer hint please"])
def test_a_plain_sentence_is_not_asked_about(talk, sample, line):
    study = study_at(sample, "sample/ask")
    talk(study, "question 4", line)
    assert status(study, "words") == "answered"


@pytest.mark.parametrize("line", ["help comes from more data", "long " * 500])
def test_a_sentence_that_was_not_taken_is_kept(talk, sample, line):
    study = study_at(sample, "sample/ask")
    talk(study, "question 4", line)
    assert f"You had begun: {line[:25]}" in talk(study)[0]


def test_the_solution_is_shown_only_after_yes(talk, sample):
    study = study_at(sample, "sample/ask")
    said, errors = talk(study, "", "half", "h", "h", "h", "", "hint", "no", "yes")
    assert ("Type yes or no." in said, "0.25" in said, status(study, "floor")) == (True, False, None)
    assert "'half' is not a number" in errors
    assert "Solution: 0.25" in talk(study, "h", "y")[0]


@pytest.mark.parametrize("line", ["2", "0", "the second"])
def test_anything_but_a_letter_at_a_choice_asks_for_one(talk, sample, line):
    study = study_at(sample, "sample/ask")
    _, errors = talk(study, "question 2", line)
    assert ("pick a letter from a to b" in errors, status(study, "which")) == (True, None)


def test_unsaved_work_is_said_after_every_line(talk, sample, home):
    home.write_text("in the way")
    _, errors = talk(study_at(sample, "sample/ask", Progress.open("sample")), "d", "d")
    assert errors.count("Your work is not saved") == 3


def test_text_after_a_question_is_read_after_it(talk, tmp_path):
    text = SAMPLE.replace('```question\nid = "gap"', 'So it rose.\n\n```question\nid = "gap"')
    said, _ = talk(study_at(open_course(write_course(tmp_path, text)), "sample/guess"), "", "b", "")
    assert said.count("So it rose.") == 1
    assert said.index("Right: It rises") < said.index("So it rose.") < said.index("Make the test risk exceed 1.")


def test_points_are_listed_and_edited_in_words(talk):
    study = study_at(BUNDLED, "lab", n=3, target="xor")
    lines = ("move 3 to 0.5, 0.2", "flip 3", "add -0.5, 0, 1", "remove 1", "remove 9", "move +1 to 0, 7", "points")
    said, errors = talk(study, *lines)
    assert study.live.settings["points"] == "remove 1; move 3 to 0.5, 0.2; flip 3; add -0.5, 0, 1; take none"
    assert "Point +1 at -0.5, 0; class 1." in said
    assert re.search(r"Point 3 at 0.5, 0.2; class \d; moved; flipped\.", said)
    assert "Point 1 " not in said
    assert "there is no point 9" in errors
    assert "x2 = 7 is out of range" in errors


def test_along_reads_out_the_new_chart(talk):
    said, errors = talk(study_at(BUNDLED, "lab"), "along", "along noise", "share", "along seed")
    assert "Chart: risk by n." in said
    assert re.search(r"  noise 2: train \S+, test \S+, noise² 4\n", said)
    assert "--set along=noise" in said
    assert "use degree, n, noise" in errors


def test_play_gives_a_table_of_what_is_not_hidden_and_leaves_the_panel_alone(talk, sample):
    study = study_at(sample, "sample/guess")
    said, _ = talk(study, "play")
    rows = re.findall(r"^  degree (\d+): train \S+, test (\S+)$", said, re.MULTILINE)
    assert [int(degree) for degree, _ in rows] == list(range(12))
    assert rows[2][1] == figure(study.step.panel.values({"degree": 2})["test"])
    assert rows[10][1] == "hidden"
    assert (study.live.settings, status(study, "gap")) == (study.step.panel.settings, None)


def test_play_says_where_there_is_no_fit(talk):
    said, _ = talk(study_at(BUNDLED, "lab"), "play model")
    assert "  model logistic: no fit, as logistic predicts" in said


def test_upright_sticks_are_summed_up_and_their_feet_are_not_listed():
    sticks = Series("fit", "rule", np.array([2, 2, np.nan, 8, 8]), np.array([0, 0.5, np.nan, 0, 0.5]))
    lines = read_out(Chart("", Axis("number", 0, 10), Axis("chance", 0, 1), (sticks,)))
    assert len(lines) == 2
    assert lines[1].startswith("rule: 2 lines")
