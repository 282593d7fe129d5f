import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from tutor.frontends.tui.terminal.driver import Decoder

NOT_KEYS = [
    b"\x1b[M#qq",  # old-style mouse reports, whose coordinates look like keys
    b"\x1b[M#\xc8\xff",
    b"\x1b[M#\x00\x00",
    b"\x1b[35;100;20M",
    b"\x1b[<35;100;20M",
    b"\x1b[12;40R",
    b"\x1b[?62;1;6c",
    b"\x1b[>0;276;0c",
    b"\x1b[?2026;2$y",
    b"\x1b[113~",
    b"\x1b[0n",
    b"\x1b[I",
    b"\x1bOz",
    b"\x1b]11;rgb:dddd/dddd/dddd\x07",
    b"\x1b]10;rgb:0000/0000/0000\x1b\\",
    b"\x1bP>|tmux 3.3a\x1b\\",
    b"\x1bP1$r0 q\x1b\\",
    b"\x1b_Gi=1;OK\x1b\\",
    b"\x1b[" + b"0;" * 100 + b"q",
]


def decoded(*chunks, encoding="utf-8"):
    decoder = Decoder(encoding)
    return [event for chunk in chunks for event in decoder.feed(chunk)] + decoder.give_up()


def keys(*chunks, **options):
    pressed = [event for event in decoded(*chunks, **options) if isinstance(event, events.Key)]
    return [event.character if event.is_printable else event.key for event in pressed]


@pytest.mark.parametrize("sequence", NOT_KEYS)
def test_no_part_of_a_report_is_a_key_however_it_is_split(sequence):
    for cut in range(len(sequence)):
        assert keys(b"a" + sequence[:cut], sequence[cut:] + b"b") == ["a", "b"]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"\x1b[A\x1bOB\x1b[5~\x1b[3~\x1b[Z", ["up", "down", "pageup", "delete", "shift+tab"]),
        (b"\r\t\x7f\x08\x03\x1a", ["enter", "tab", "backspace", "backspace", "ctrl+c", "ctrl+z"]),
        (b"\x1b[[Ad", ["f1", "d"]),
        (b"\x1b\x1b\x1b[A", ["escape", "escape", "up"]),
        (b"\x1b]]d", ["escape", "]", "]", "d"]),
        (b"\x1b[\r", ["escape", "[", "enter"]),
        (b"\x1b[12;\x1b[A\x1b[M#\x1b[B\x1b]11;rgb:dd\x1b[C\x1b[1;", ["up", "down", "right"]),
        ("é界".encode() + b"\xffd", ["é", "界", "\ufffd", "d"]),
    ],
)
def test_keys(data, expected):
    assert keys(data) == keys(*(bytes([byte]) for byte in data)) == expected


def test_esc_and_any_key_straight_after_are_both_kept():
    for key in map(chr, range(32, 127)):
        assert keys(b"\x1b" + key.encode()) == ["escape", key]


def test_text_is_in_the_terminals_encoding():
    assert keys(b"\xe9", encoding="latin-1") == ["é"]


def test_an_old_style_click_lands_past_column_95():
    [click] = decoded(b"\x1b[M" + bytes([32, 33 + 150, 33 + 7]))
    assert (type(click), click.button, click.x, click.y) == (events.MouseDown, 1, 150, 7)


@pytest.mark.parametrize("end", [b"\x1b[201~", b""])
def test_a_paste_is_one_event_even_if_it_never_ends(end):
    [paste] = decoded(b"\x1b[200~q\x1b[A\xc3", b"\xa9\r" + end[:3], end[3:])
    assert paste.text == "q\x1b[Aé\r"


@given(st.lists(st.binary(max_size=4) | st.sampled_from([b"\x1b", b"\x1b[", b"\x1b[M", b"\x1b[200~", b"\x1b]1", b";"])))
def test_the_keyboard_works_after_any_bytes(chunks):
    decoder = Decoder("utf-8")
    for chunk in chunks:
        decoder.feed(chunk)
    decoder.give_up()
    assert decoder.feed(b"d")[-1].key == "d"
