import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.courses import BUNDLED
from tutor.core.text import text_of, width_of
from tutor.render.screen.paging import ending_of, paginate, too_tall
from tutor.render.typeset import typeset, typeset_blocks


def pages_of(markdown, width, rows):
    pages = paginate(typeset_blocks(markdown, width), width, rows)
    return ["\n".join(text_of(line).rstrip() for line in page.lines) for page in pages]


def letters(text):
    return re.sub(r"[\s│]", "", text)


def test_pages_end_between_paragraphs_and_are_even():
    assert pages_of("A.\n\nB.\n\nC.\n\nD.", 20, 5) == ["A.\n\nB.", "C.\n\nD."]


def test_a_fraction_leaves_its_sentence_sooner_than_its_denominator():
    pages = pages_of("It is\n\n$$\\frac{a}{b}$$", 20, 4)
    assert [page.split() for page in pages] == [["It", "is"], ["a", "───", "b"]]


def test_a_list_is_cut_between_its_items():
    assert pages_of("- a\n- b\n- c\n- d", 20, 3) == ["• a\n• b", "• c\n• d"]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_formula_stays_with_the_whole_of_its_sentence(gap):
    text = f"First.\n\nThe sum{gap}$$a + b$${gap}is small.\n\nLast."
    assert pages_of(text, 20, 5) == ["First.", "The sum\n\n    a + b\n\nis small.", "Last."]


@pytest.mark.parametrize("opening", ["### Head", "These:"])
def test_a_heading_or_a_lead_in_is_not_left_behind(opening):
    assert pages_of(f"A.\n\n{opening}\n\none\\\ntwo", 20, 4)[0] == "A."


def test_a_paragraph_too_long_is_cut_between_sentences_and_wrapped_again():
    text = "One is 0.5, e.g. Here it is. Two goes on and on for a while. Three ends it all."
    assert pages_of(text, 20, 2) == [
        "One is 0.5, e.g.\nHere it is.",
        "Two goes on and on\nfor a while.",
        "Three ends it all.",
    ]


def test_an_item_or_a_quotation_keeps_its_margin_when_it_is_cut():
    assert pages_of("- One two three four. Five six seven eight.", 16, 2)[1].startswith("  Five six\n")
    assert pages_of("> One two three four. Five six seven eight.", 16, 2)[1].startswith("│ Five six\n")


def test_only_what_no_page_can_hold_is_too_tall():
    def tall(text):
        return [block.kind for block in too_tall(typeset_blocks(text, 20), 20, 4)]

    assert tall("Word. " * 20) == ["paragraph"]
    assert tall("A sentence that goes on for three lines, and then\n\n$$x$$") == ["formula"]
    assert tall("A sentence that goes on for three lines. And then\n\n$$x$$") == []


def test_the_end_of_a_page_begins_at_a_paragraph_or_a_sentence():
    (page,) = paginate(typeset_blocks("One is here, and long. Two is next.\n\nThree.", 20), 20, 9)
    assert [text_of(line) for line in ending_of(page, 20, 3, may_cut=True)] == ["Two is next.", "", "Three."]
    assert [text_of(line) for line in ending_of(page, 20, 3, may_cut=False)] == ["Three."]


PIECES = [
    "Some words go on",
    ". Then more",
    "? ",
    "\n\n",
    "\n- item",
    "\n\n$$x^2$$\n\n",
    "\n> said",
    "\n```\nc\n\nd\n```\n",
    "漢字。",
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.integers(8, 40), st.integers(1, 9))
def test_any_text_fits_its_pages_and_loses_nothing(text, width, rows):
    pages = paginate(typeset_blocks(text, width), width, rows)
    lines = [line for page in pages for line in page.lines]
    assert all(len(page.lines) <= rows for page in pages)
    assert all(width_of(line) <= width for line in lines)
    assert letters("".join(map(text_of, lines))) == letters("".join(map(text_of, typeset(text, width))))


@pytest.mark.parametrize(("width", "rows"), [(78, 8), (48, 17)])
def test_no_bundled_page_begins_in_mid_sentence(width, rows):
    parts = [part for step in BUNDLED.steps() for part in step.parts]
    later_pages = [page for part in parts for page in pages_of(part.prose, width, rows)[1:]]
    assert later_pages
    assert [page for page in later_pages if re.match(r"[a-z]{3,} ", page)] == []
