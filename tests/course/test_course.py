import json

import pytest

from tests.courses import BUNDLED, SAMPLE, Learner, study_at, write_course
from tutor.core.errors import TutorError
from tutor.course.course import open_course

BROKEN = "## Broken\n```panel\nset = { degre = 3 }\n```"


@pytest.fixture
def damaged(sample_folder):
    """Two sound lessons, with two that can't be read between them."""
    write_course(sample_folder, BROKEN, "02-broken.md")
    write_course(sample_folder, "## " + "x" * 1_000_001, "03-huge.md")
    return write_course(sample_folder, "## First\n\n## Second", "04-last.md")


def test_each_broken_lesson_has_its_fault_and_the_rest_are_read(damaged):
    course = open_course(damaged)
    assert [lesson.id for lesson in course.lessons()] == ["sample", "last"]
    assert [name for name, lesson in course.readable_lessons().items() if lesson is None] == ["broken", "huge"]
    assert list(course.faults()) == ["broken", "huge"]
    assert "02-broken.md:3: unknown knob 'degre'" in str(course.faults()["broken"])


def test_moving_passes_over_broken_lessons_both_ways(damaged):
    course = open_course(damaged)
    before, after = course.step("sample/ask"), course.step("last/first")
    assert course.neighbour(before, 1) is after
    assert course.neighbour(after, -1) is before
    assert course.passed_over(before, 1) == list(course.faults().values())
    assert course.passed_over(after, 1) == []
    assert course.neighbour(course.step("last/second"), 1) is None


def test_a_look_up_raises_only_the_fault_of_the_lesson_that_it_names(damaged):
    course = open_course(damaged)
    with pytest.raises(TutorError, match="did you mean 'sample/ask/floor'"):
        course.question("floor")
    with pytest.raises(TutorError, match="did you mean 'last/second'"):
        course.step("second")
    with pytest.raises(TutorError, match="unknown knob 'degre'"):
        course.question("broken/broken/any")


def test_list_gives_one_notice_and_goes_on(damaged, tutor_says):
    code, out, errors = tutor_says("--lessons", damaged, "list")
    assert (code, len(errors.splitlines())) == (0, 1)
    assert "broken, huge are left out" in errors
    assert "4. Last" in out
    out = tutor_says("--lessons", damaged, "list", "--json")[1]
    assert [lesson["id"] for lesson in json.loads(out)["lessons"]] == ["sample", "last"]


def test_list_fails_if_no_lesson_can_be_read(tmp_path, tutor_says):
    code, _, errors = tutor_says("--lessons", write_course(tmp_path, BROKEN), "list")
    assert code == 2
    assert "unknown knob 'degre'" in errors


def with_units(folder, *units, own=()):
    folder.mkdir(exist_ok=True)
    for number, name in enumerate(own):
        write_course(folder, "## Step", f"{number}-{name}.md")
    tables = [f'[[units]]\nname = "U{number}"\nlessons = {json.dumps(unit)}\n' for number, unit in enumerate(units)]
    (folder / "course.toml").write_text("".join(tables))
    return folder


@pytest.mark.parametrize(
    ("units", "order"),
    [
        ([["a", "builtin:overfitting", "b"]], "a overfitting b c"),
        ([["builtin:overfitting", "builtin:loss-and-risk", "b"]], "a overfitting loss-and-risk b c"),
        ([["a"], ["builtin:overfitting"], ["b", "c"]], "a overfitting b c"),
        ([["a"], ["builtin:overfitting", "c"]], "a b overfitting c"),
        ([["builtin:overfitting"], ["a", "b", "c", "builtin:loss-and-risk"]], "overfitting a b c loss-and-risk"),
        ([["a", "builtin:overfitting"], ["b", "builtin:overfitting"]], "a overfitting b c"),
    ],
)
def test_a_borrowed_lesson_takes_its_place_in_its_unit(units, order, tmp_path):
    course = open_course(with_units(tmp_path, *units, own="abc"))
    assert list(course.files) == order.split()
    assert any("overfitting" in unit.lessons for unit in course.units)


def test_a_course_of_borrowed_lessons_alone(tmp_path, tutor_says):
    folder = with_units(tmp_path / "mine", ["builtin:hypothesis-classes"])
    course = open_course(folder)
    assert (course.id, course.folder) == ("mine", folder)
    assert [step.id for step in course.steps()] == [step.id for step in BUNDLED.lesson("hypothesis-classes").steps]
    code, out, _ = tutor_says("check", folder)
    assert code == 0
    assert out.startswith("No faults in 1 lesson")


def test_reloading_a_borrowed_lesson_stays_in_the_course(tmp_path):
    folder = write_course(with_units(tmp_path / "mine", ["builtin:overfitting", "sample"]), SAMPLE)
    learner = Learner(study_at(open_course(folder), "overfitting")).press("L")
    assert list(learner.study.course.files) == ["overfitting", "sample"]
    assert learner.study.step.lesson_id == "overfitting"


@pytest.mark.parametrize(
    ("entry", "own", "message"),
    [
        ("builtin:overfiting", ["a"], r"course\.toml:3: .* did you mean 'builtin:overfitting'"),
        ("builtin:overfiting", [], r"course\.toml:3: .* did you mean 'builtin:overfitting'"),
        ("builtin:../README", [], "unknown bundled lesson"),
        ("builtin:overfitting", ["overfitting"], r"course\.toml:3: .* same id as the course's own 0-overfitting\.md"),
    ],
)
def test_a_lesson_that_cannot_be_borrowed(entry, own, message, tmp_path):
    with pytest.raises(TutorError, match=message):
        open_course(with_units(tmp_path, [entry], own=own))


def test_a_units_names_are_read_as_they_would_be_typed(tmp_path):
    write_course(tmp_path, "## Step", "ação.md")
    (tmp_path / "course.toml").write_text('[[units]]\nname = "Week\\u00a01"\nlessons = ["ac\\u0327a\\u0303o"]')
    [unit] = open_course(tmp_path).units
    assert (unit.name, unit.lessons) == ("Week 1", ("ação",))
