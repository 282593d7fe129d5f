import pytest

from tests.courses import SAMPLE, write_course
from tutor.core.errors import TutorError
from tutor.course.course import open_course


def ids(folder):
    return [step.id for step in open_course(folder).steps()]


def test_headings_and_prose_are_a_lesson(tmp_path):
    text = (
        "# Title\n\nIntro.\n\n## What's *new*?\n\nText\n\n```python\n## a comment\n```\n\n## Risk $R_n$\n\n### Inner\n"
    )
    first, second = open_course(write_course(tmp_path, text)).steps()
    assert (first.id, first.title, second.title) == ("sample/whats-new", "What's new?", "Risk Rₙ")
    assert "Intro." in first.prose
    assert "## a comment" in first.prose
    assert first.panel.experiment.name == "fit"


def test_files_are_ordered_by_name_and_numbers_are_no_part_of_an_id(tmp_path):
    for name in ("10-last.md", "2_Second Part.md", "01-first.md", "README.md", ".#01-first.md", "notes.txt"):
        write_course(tmp_path, "## Step", name)
    assert ids(tmp_path) == ["first/step", "second-part/step", "last/step"]


def test_a_panel_can_pin_its_steps_id(tmp_path):
    assert ids(write_course(tmp_path, '## New heading\n```panel\nid = "old"\n```')) == ["sample/old"]


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.replace("\n", "\r\n"),
        "\ufeff" + SAMPLE,
        SAMPLE.replace("\n", "\r"),
        SAMPLE.replace("\n", "  \n"),
        SAMPLE.strip(),
        SAMPLE.replace("## ", "##\u00a0"),
        SAMPLE.replace("\n\n", "\n\u00a0\n").replace("## Ask", "\ufeff## Ask"),
        "--- \n# Notes\ntitle : A\n...\n" + SAMPLE,
    ],
    ids=["crlf", "bom", "cr", "trailing spaces", "no last newline", "no-break space", "pasted", "front matter"],
)
def test_a_lesson_loads_alike_however_it_was_saved(saved, tmp_path, tutor_says):
    clean, other = write_course(tmp_path / "a"), write_course(tmp_path / "b", saved)
    for command in (["list", "--json"], ["show", "sample/ask"]):
        assert tutor_says("--lessons", other, *command) == tutor_says("--lessons", clean, *command)


def test_a_course_is_known_by_its_folders_name_or_its_own_id(tmp_path):
    folder = write_course(tmp_path / "stats")
    assert open_course(folder).id == "stats"
    (folder / "course.toml").write_text('id = "s1"\n[[units]]\nname = "A"\nlessons = ["sample"]\nminutes = 5\n')
    course = open_course(folder)
    assert (course.id, course.units[0].lessons, course.units[0].minutes) == ("s1", ("sample",), 5)


def test_only_the_lessons_that_are_needed_are_read(sample_folder):
    course = open_course(write_course(sample_folder, "## Broken\n```panel\nset = {\n```", "02-broken.md"))
    assert course.step("sample").id == "sample/plain"
    with pytest.raises(TutorError, match=r"02-broken\.md:3: bad TOML"):
        course.step("broken")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("## Café".encode("cp1252"), "not UTF-8"),
        ("## A".encode("utf-16-le"), "not UTF-8"),
        (b"x" * 1_000_001, "larger than"),
        (b"\n", "no steps"),
    ],
)
def test_a_file_that_is_no_lesson(content, words, tmp_path):
    with pytest.raises(TutorError, match=words):
        open_course(write_course(tmp_path, content)).lesson("sample")
