import re
import tomllib

import pytest

from tests.courses import BUNDLED, write_course
from tests.generated import DOCS, GENERATED
from tutor.authoring.check import check_course
from tutor.cli.arguments import parse
from tutor.core.errors import TutorError
from tutor.study.commands import BY_KEY, label_of

PAGES = [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))]


@pytest.mark.parametrize("name", GENERATED)
def test_generated_files_are_current(name):
    assert (DOCS / name).read_text(encoding="utf-8") == GENERATED[name](), "run python -m tests.generated"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`]*`", "", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_sections_name_a_heading(page):
    for target, anchor in re.findall(r"\]\(([\w/]+\.md)?#([^)]+)\)", page.read_text(encoding="utf-8")):
        text = (page.parent / (target or page.name)).read_text(encoding="utf-8")
        headings = re.findall(r"^#+ (.*)", text.lower(), re.MULTILINE)
        assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings], target


def test_the_authors_first_example_is_sound(tmp_path):
    example = (DOCS / "authoring.md").read_text(encoding="utf-8").split("````")[1].removeprefix("markdown")
    findings = check_course(write_course(tmp_path, example))
    assert (findings.faults, findings.advice, findings.counts["question"]) == ([], [], 1)


def test_the_lectures_page_has_every_equation_and_names_only_steps_that_exist():
    page = (DOCS / "lecture.md").read_text(encoding="utf-8")
    named = set(re.findall(r"`([a-z-]+/[^`]+)`", page))
    assert named and named - {step.id for step in BUNDLED.steps()} == set()
    equations = re.findall(r"\d+", " ".join(re.findall(r"\| ([\d, ]+) \| `", page)))
    assert sorted(map(int, equations)) == list(range(1, 19))


def test_the_learners_guide_has_every_key_and_command():
    guide = (DOCS / "learning.md").read_text(encoding="utf-8")
    with pytest.raises(TutorError) as refusal:
        parse(["?"])
    commands = refusal.value.remedy.removeprefix("choose from ").split(", ")
    keys = [label_of(key) for key in BY_KEY]
    assert [name for name in keys + commands if not re.search(rf"`{re.escape(name)}[` ]", guide)] == []


def test_one_range_of_pythons_is_stated_everywhere():
    project = tomllib.loads((DOCS.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lowest = project["requires-python"].removeprefix(">=")
    range_pattern = r"Python\s+(3\.\d+(?:\+|\s*(?:or|to|and|-|–)\s+\S*\w))"
    stated = {page.name: re.findall(range_pattern, page.read_text(encoding="utf-8")) for page in PAGES}
    assert stated["README.md"] and stated["classroom.md"]
    assert {" ".join(text.split()) for texts in stated.values() for text in texts} == {f"{lowest} or later"}
