import pytest

from tests.courses import SAMPLE, write_course
from tutor.authoring.check import check_course
from tutor.course.course import bundled_folder


def faults_in(folder):
    return [str(fault).removeprefix(f"{folder}/") for fault in check_course(folder).faults]


CLAIM = 'ranges = { degree = [0, 11] }\nclaims = [\n  { holds = "n > 1" },\n  { %s },\n]'
RANGES, KEEP = "ranges = { degree = [0, 11] }", 'keep = ["n", "noise", "seed"]'

# Text to replace, its replacement, part of the line that the fault must name, and words of the message.
FAULTS = [
    ('tolerance = "2%"', "tolerance = 2%", "2%", "bad TOML"),
    ('tolerance = "2%"', 'tolerence = "2%"', "tolerence", "unknown key 'tolerence'; did you mean 'tolerance'?"),
    ("n = 12, degree", "n = 12, degre", "degre =", "unknown knob 'degre'; did you mean 'degree'?"),
    ("n = 12,", "n = 0,", "n = 0", "out of range"),
    ('"test > 1"', '"tets > 1"', "tets", "did you mean 'test'?"),
    ('"noise**2"', '"noise^2"', "noise^2", "write **"),
    (RANGES, 'experiment = "fitt"', "fitt", "did you mean 'fit'?"),
    (RANGES, "ranges = { degree = [9, 2] }", "[9, 2]", "rising"),
    ('"Why?"', "“Why?”", "Why?", "straight quotes"),
    ('"Train", right = true', '"Train", right = True', "True", "lower case"),
    ("degree = 3 }", "degree = 3", "n = 12", "close each {"),
    ("[0, 11] }\n```", "[0, 11] }", "```panel", "never closed"),
    ('```question\nid = "words"', '```questoin\nid = "words"', "questoin", "did you mean 'question'?"),
    (RANGES, 'experiment = ""', "experiment", "is missing"),
    ("## Ask", "## Ask $\\alpah$", "alpah", "alpha"),
    ('"test > 1"', "\"test > 1 and target != 'rungee'\"", "rungee", "did you mean 'runge'?"),
    ("at = { degree = 10 }", 'at = {}\nhide = ["coach"]', "at = {}", "shows the outcome already"),
    (
        KEEP + '\nhints = ["First hint.", "Second hint."]\nsolution = { ',
        'keep = ["seed"]\nsolution = { noise = 0.3, ',
        "reach",
        "shortcut",
    ),
    ('"test > 1"', '"test > 0"\nhide = ["x"]', '"test > 0"', "already met"),
    ('kind = "text"', 'kind = "txt"', "txt", "did you mean 'text'?"),
    ("```glossary", "```glosary", "glosary", "did you mean 'glossary'?"),
    ('hints = ["It is a variance."]', 'hints = "One."', "One.", "wrong type"),
    ("Only prose.", "One\ntwo $\\alpah$", "alpah", "alpha"),
    ("Only prose.", "$$" + "x" * 90 + "$$", "xxx", ""),
    ('"Why?"', "'Why $\\thta$?'", "thta", "theta"),
    ('"Why?"', '"Why $\\theta$?"', "theta", "single quotes"),
    ('"Why?"', '"Why $\\frac{1}{2}$?"', "frac", "single quotes"),
    ('"Why?"', '"Why $\\hat f$?"', "hat f", "single quotes"),
    ("{noise},", "{noice},", "noice", "did you mean 'noise'?"),
    ('"Train"', '"Train, {= noice}"', "noice", "did you mean 'noise'?"),
    ('id = "knobs"', 'id =  "which"', 'id =  "which"', "repeated question id"),
    ("## Ask", "## Plain ", "## Plain ", "repeated step id"),
    (RANGES, CLAIM % 'holds = "train > test"', "train > test", "is false (test = 0.1089, train = 0.02"),
    (RANGES, CLAIM % 'holds = "test < 0.11", seeds = "9/10"', "0.11", "of 10 seeds, not 9"),
    ('"test > 1"', '"test > 0.01"', "0.01", "already met"),
    ('"test > 1"\n' + KEEP, '"test > 0.3"\nkeep = ["noise", "seed"]', "reach", "shortcut: n=1"),
    (KEEP, 'keep = ["n", "seed"]', "reach", "shortcut: noise=2.00"),
    ('"test > 1"\n' + KEEP, '"test > 0.2"\nkeep = ["n", "noise"]', "reach", "shortcut: drawing a new sample"),
    ("solution = { degree = 9 }", "solution = { degree = 4 }", "solution", "fails"),
    (KEEP, 'keep = ["n", "noise", "seed", "degree"]', "solution", "which is kept"),
    ("solution = { degree = 9 }", 'solution = { degree = 9, target = "step" }', "solution", "off screen"),
    ('"test < before.test"', '"test > 0"', "options = [", "options a, b hold"),
    ('"test > before.test"', '"test < 0"', "options = [", "no option holds"),
    ('"Train", right = true', '"Train"', '"Train"', "no option is right"),
    ('"Train"', '"' + "A long option. " * 50 + '"', "A long", "clipped at 80x24"),
    ("at = { noise = 0.5 }", "vary = { noise = [0.5, 1] }", "Square it", "is right at noise = 1"),
    ('hide = ["test"]', 'hide = ["tests"]', "tests", "did you mean 'test'?"),
]


def test_the_sample_has_no_faults(sample_folder):
    assert faults_in(sample_folder) == []


@pytest.mark.parametrize(("old", "new", "marker", "words"), FAULTS, ids=[fault[1][:30] for fault in FAULTS])
def test_each_fault_is_found_at_its_line(old, new, marker, words, tmp_path):
    assert old in SAMPLE
    text = SAMPLE.replace(old, new)
    line = next(number for number, row in enumerate(text.split("\n"), 1) if marker in row)
    found = faults_in(write_course(tmp_path, text))
    assert any(fault.startswith(f"01-sample.md:{line}: ") and words in fault for fault in found), found


def test_a_solution_between_the_stops(tmp_path):
    text = SAMPLE.replace(KEEP, 'keep = ["n", "seed"]').replace("{ degree = 9 }", "{ noise = 1.93, degree = 9 }")
    assert "stepping keys can't reach noise=1.93" in faults_in(write_course(tmp_path, text))[0]


def test_all_faults_are_reported_at_once(tmp_path, tutor_says):
    text = SAMPLE.replace("n = 12,", "n = 12, m = 1,").replace("tolerance", "tol").replace('"Why?"', "Why?")
    write_course(tmp_path / "c", text)
    write_course(tmp_path / "c", b"\xff", "02-binary.md")
    (tmp_path / "c/course.toml").write_text('[[units]]\nname = "A"\nlessons = ["smaple"]\n')
    code, out, errors = tutor_says("check", tmp_path / "c")
    assert (code, len(errors.splitlines())) == (1, 5)
    assert out.startswith("5 faults")


def test_a_right_option_that_is_always_first(tmp_path):
    options = '[{ text = "A", right = true }, { text = "B" }]'
    block = f'```question\nid = "q"\nkind = "choice"\nask = "?"\noptions = {options}\n```'
    text = "\n".join(f"## Step {number}\n{block}" for number in range(12))
    assert "option a is right in 12" in faults_in(write_course(tmp_path, text))[0]


def test_a_new_course_passes_and_nothing_is_overwritten(tmp_path, tutor_says):
    folder = tmp_path / 'My "first" course'
    assert tutor_says("new", folder)[0] == 0
    assert tutor_says("check", folder)[0] == 0
    code, _, errors = tutor_says("new", folder)
    assert (code, "not empty" in errors) == (2, True)


def test_the_bundled_course_has_no_faults():
    assert faults_in(bundled_folder()) == []


@pytest.mark.parametrize("name", ["02-more.md.txt", "02-more.markdown", "course.toml.txt"])
def test_a_file_that_would_be_passed_over_for_its_name(name, sample_folder):
    [fault] = faults_in(write_course(sample_folder, "", name))
    assert fault.startswith(f"{name}:1: the file is not read")


def test_a_bundled_lesson_must_be_borrowed_to_be_in_a_unit(sample_folder):
    (sample_folder / "course.toml").write_text('[[units]]\nname = "A"\nlessons = ["overfitting"]\n')
    [fault] = faults_in(sample_folder)
    assert "write 'builtin:overfitting'" in fault
