import pytest

from tutor.core.errors import TutorError
from tutor.render.screen.entry import MAX_LENGTH, Entry


@pytest.mark.parametrize(
    ("before", "key", "after"),
    [
        ("about 0.41  |x", "ctrl+left", "about |0.41  x"),
        ("ab|out 0.41", "ctrl+left", "|about 0.41"),
        ("about|  0.41 x", "ctrl+right", "about  0.41| x"),
        ("about 0.|41", "ctrl+right", "about 0.41|"),
        ("about 0.41 |x", "ctrl+w", "about |x"),
        ("about| 0.41 x", "alt+d", "about| x"),
        ("about|  ", "alt+d", "about|"),
        ("a|b", "backspace", "|b"),
        ("a|b", "delete", "a|"),
        ("a b|c", "ctrl+u", "|c"),
        ("a|b", "é", "aé|b"),
        ("a|b", "f5", "a|b"),
        *(("|ab", key, "|ab") for key in ("left", "ctrl+left", "backspace", "ctrl+w", "home")),
        *(("ab|", key, "ab|") for key in ("right", "ctrl+right", "delete", "alt+d", "end")),
    ],
)
def test_keys(before, key, after):
    entry = Entry(before.replace("|", ""), before.index("|"))
    entry.press(key)
    assert entry == Entry(after.replace("|", ""), after.index("|"))


def test_text_past_the_limit_is_refused_and_what_was_there_stays():
    entry = Entry("kept", 2)
    with pytest.raises(TutorError, match="2,504 characters, and the limit is 2,000"):
        entry.insert("x" * 2500)
    assert entry == Entry("kept", 2)
    entry.insert("x" * (MAX_LENGTH - 4) + "\r\n")
    with pytest.raises(TutorError):
        entry.press("y")
    assert len(entry.text) == MAX_LENGTH
