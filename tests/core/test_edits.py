import random

import pytest

from tutor.core.edits import NO_EDITS, VERBS, Edit, edits_in
from tutor.core.errors import TutorError
from tutor.core.knobs import read_pairs
from tutor.core.points_knob import IN_A_PLANE, MOST_EDITS, ON_A_CURVE, ON_STRIPES


@pytest.mark.parametrize(
    ("typed", "spelt"),
    [
        ("", "none"),
        (" None ", "none"),
        ("move 3 to 0.5, 1.2", "move 3 to 0.5, 1.2"),
        ("Move point #3 to (.5,−1.20)", "move 3 to 0.5, -1.2"),
        ("move 3 1/2 2", "move 3 to 0.5, 2"),
        ("move 3 to 0,1 move 3 to 1,1", "move 3 to 1, 1"),
        ("add at 0 1, remove 7", "remove 7; add 0, 1; take none"),
        (["remove 7", "add 0, 1"], "remove 7; add 0, 1"),
        ("add 0,1; add 1,1; move +2 to 0.5,0; remove +1", "add 0.5, 0; take none"),
        ("move 9 to 0,0; move 2 to 1,1", "move 2 to 1, 1; move 9 to 0, 0; take 2"),
        ("move 2 to 0,0; remove 2", "remove 2"),
        ("take 4", "take 4"),
    ],
)
def test_edits_are_read_as_people_type_them(typed, spelt):
    assert ON_A_CURVE.accept(typed) == spelt


@pytest.mark.parametrize(
    ("knob", "typed", "cause"),
    [
        (ON_A_CURVE, "shove 3", "not an edit"),
        (ON_A_CURVE, 3, "not an edit"),
        (ON_A_CURVE, "remove 0", "doesn't name one point"),
        (ON_A_CURVE, "remove 3, 4", "doesn't name one point"),
        (ON_A_CURVE, "move 0.5, 1", "doesn't name one point"),
        (ON_A_CURVE, "move 3", "needs x and y"),
        (ON_A_CURVE, "move 3 to 0,5 1,2", "needs x and y"),
        (ON_A_CURVE, "add 1.5, 0", "x = 1.5 is out of range"),
        (ON_A_CURVE, "add 0, 1e200", "out of range"),
        (ON_A_CURVE, "add 0, nan", "not a number"),
        (ON_A_CURVE, "flip 3", "no class"),
        (ON_A_CURVE, "remove 3; move 3 to 0, 0", "has been removed"),
        (ON_A_CURVE, "remove +1", r"no point \+1"),
        (ON_A_CURVE, "add 0, 0;" * (MOST_EDITS + 1), f"at most {MOST_EDITS}"),
        (ON_A_CURVE, "take 1;" * 10**5, "characters"),
        (ON_STRIPES, "add 0, 0.5", "not a class"),
        (IN_A_PLANE, "add 0, 0", "and a class"),
        (IN_A_PLANE, "move 1 to 0, 2", "x2 = 2 is out of range"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_edit_is_refused_with_its_cause(knob, typed, cause):
    with pytest.raises(TutorError, match=cause):
        knob.accept(typed)


@pytest.mark.parametrize("knob", [ON_A_CURVE, ON_STRIPES, IN_A_PLANE], ids=lambda knob: knob.kind)
def test_any_edits_read_back_from_their_words_among_other_settings(knob):
    luck = random.Random(1)
    edits = NO_EDITS
    seen = set()
    for _ in range(400):
        verb = luck.choice(VERBS)
        place = (luck.randint(-9, 9) / 10, float(luck.randint(0, 1)), 1.0)[: luck.choice([2, 3])]
        number = 0 if verb == "add" else luck.choice([-2, -1, *range(1, 9)])
        try:
            edits = knob.after(edits, Edit(verb, number, place if verb in ("move", "add") else ()))
        except TutorError:
            edits = NO_EDITS if luck.random() < 0.1 else edits
        words = read_pairs([f"n=3, points={edits}, seed=2"])["points"]
        assert edits_in(knob.accept(words)) == edits
        seen.add(words)
    assert len(seen) > 100
