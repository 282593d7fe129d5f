"""Macros that are defined outside a lesson's text: in `course.toml`, or in front matter."""

import pytest

from tests.courses import write_course
from tutor.authoring.check import check_course
from tutor.course.course import open_course
from tutor.render.typeset import as_text

TEXT = "# A\n\n## First\n\n$\\E[\\vect{y}]$\n"
SHOWN = "𝔼[⟨y⟩]"


def course_with(folder, manifest="", matter="", text=TEXT):
    write_course(folder, matter + text)
    (folder / "course.toml").write_text(manifest, encoding="utf-8")
    return folder


def first_step(folder):
    return as_text(open_course(folder).step("sample").prose)


@pytest.mark.parametrize(
    "manifest",
    [
        "[macros]\nE = '\\mathbb{E}'\nvect = '\\langle #1 \\rangle'",
        "[macros]\n'\\E' = '\\mathbb{E}'\nvect = ['\\langle #1 \\rangle', 1]",
        "macros = { E = '\\mathbb{E}', vect = ['#1 #2 \\rangle', 2, '\\langle'] }",
        "macros = '''\n% ours\n\\newcommand{\\E}{\\mathbb{E}}\n\\def\\vect#1{\\langle #1 \\rangle}\n'''",
    ],
    ids=["names", "MathJax and KaTeX", "a default", "a preamble"],
)
def test_a_course_defines_macros_once(tmp_path, manifest):
    assert first_step(course_with(tmp_path, manifest)) == SHOWN
    assert check_course(tmp_path).faults == []


@pytest.mark.parametrize(
    "matter",
    [
        "---\ntitle: A\nmacros:\n  E: '\\mathbb{E}'\n  vect: ['\\langle #1 \\rangle', 1]\n---\n",
        "---\nmath:\n  '\\E': \"\\\\mathbb{E}\"\n  \\vect:\n    macro: '\\langle #1 \\rangle'\n---\n",
        "---\nmath: true\nmacros: |\n  \\def\\E{\\mathbb{E}}\n  \\def\\vect#1{\\langle #1 \\rangle}\n---\n",
        "+++\n[macros]\nE = '\\mathbb{E}'\nvect = '\\langle #1 \\rangle'\n+++\n",
    ],
    ids=["MathJax", "MyST", "a preamble", "TOML"],
)
def test_front_matter_defines_macros(tmp_path, matter):
    assert first_step(course_with(tmp_path, matter=matter)) == SHOWN
    assert check_course(tmp_path).faults == []


def test_the_nearest_definition_holds(tmp_path):
    manifest = "[macros]\na = '1'\nb = '1'\nc = '1'"
    course_with(tmp_path, manifest, matter="---\nmacros: {b: 2, c: 2}\n---\n", text="$\\def\\c{3} \\a \\b \\c$")
    assert first_step(tmp_path) == "123"


def test_a_borrowed_lesson_keeps_its_own_notation(tmp_path):
    manifest = "macros = { sigma = 'WRONG' }\n[[units]]\nname = 'U'\nlessons = ['builtin:overfitting']"
    prose = open_course(course_with(tmp_path, manifest)).step("overfitting/diagnose-it").prose
    assert "σ" in as_text(prose)
    assert "WRONG" not in prose


def test_front_matter_without_macros_need_not_be_sound(tmp_path):
    assert first_step(course_with(tmp_path, matter="---\ntitle: A: {b\nmath: true\n---\n", text="$x$")) == "x"


@pytest.mark.parametrize(
    ("manifest", "matter", "place", "words"),
    [
        ("", "", "01-sample.md:5", "under [macros] in course.toml"),
        ('[macros]\na = "x"\nb = "\\beta"', "", "course.toml:3", "single quotes"),
        ("[macros]\n\nb = '\\mathbf{x'", "", "course.toml:3", "never closed"),
        ("[macros]\nb = 'x} y {'", "", "course.toml:2", "no part of a macro's definition"),
        ("[macros]\nb2 = 'x'", "", "course.toml:2", "can't be a macro's name"),
        ("[macros]\nb = true", "", "course.toml:2", "wrong type"),
        ("[macros]\nb = ['#2', 1]", "", "course.toml:2", "from 2 to 9"),
        ("macros = 3", "", "course.toml:1", "wrong type"),
        ("macros = '\\usepackage{bm}'", "", "course.toml:1", "no part of a macro's definition"),
        ("", '---\ntitle: A\nmacros:\n  b: "\\mathbf{x}"\n---\n', "01-sample.md:4", "bad YAML"),
        ("", '---\ntitle: A\nmacros:\n  b: "\\theta"\n---\n', "01-sample.md:3", "single quotes"),
    ],
)
def test_a_fault_has_its_place_and_remedy(tmp_path, manifest, matter, place, words):
    faults = check_course(course_with(tmp_path, manifest, matter)).faults
    assert any(fault.place.endswith(place) and words in str(fault) for fault in faults), faults
