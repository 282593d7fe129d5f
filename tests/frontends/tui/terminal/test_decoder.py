import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS

from tutor.frontends.tui.terminal.decoder import Decoder

PAUSE = object()  # after an Esc
WORD_KEYS = {
    "ctrl+left": [b"\x1bb", b"\x1b[1;3D", b"\x1b[1;9D", b"\x1b\x1b[D", b"\x1b\x1bOD", b"\x1b[1;5D", b"\x1bOd"],
    "ctrl+right": [b"\x1bf", b"\x1b[1;3C", b"\x1b[1;9C", b"\x1b\x1b[C", b"\x1b\x1bOC", b"\x1b[1;5C", b"\x1bOc"],
    "ctrl+w": [b"\x1b\x7f", b"\x1b\x08", b"\x17"],
    "alt+d": [b"\x1bd", b"\x1b[3;3~", b"\x1b\x1b[3~", b"\x1b[3;5~"],
}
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
    found = []
    for chunk in chunks:
        if chunk is PAUSE:
            decoder.note_pause()
        else:
            found += decoder.feed(chunk)
    return found + decoder.give_up()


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
        (b"\x1b", ["escape"]),
        (b"\x1b\x1b", ["escape", "escape"]),
        (b"\x1b\x1b[5;7R", ["escape"]),
        (b"\x1b\x1b[<0;5;7M", ["escape"]),
        (b"\x1b\x1b[M#qq", ["escape"]),
        (b"\x1b\x1b[200~a\x1b[201~", ["escape"]),
        (b"\x1b]]d", ["]", "d"]),
        (b"\x1b[\r", ["enter"]),
        (b"\x1b\x03", ["ctrl+c"]),
        (b"\x1b[12;\x1b[A\x1b[M#\x1b[B\x1b]11;rgb:dd\x1b[C\x1b[1;", ["up", "down", "right"]),
        ("é界".encode() + b"\xffd", ["é", "界", "\ufffd", "d"]),
    ],
)
def test_keys(data, expected):
    assert keys(data) == keys(*(bytes([byte]) for byte in data)) == expected


@pytest.mark.parametrize("name", WORD_KEYS)
def test_each_terminals_word_keys_get_one_name(name):
    for sequence in WORD_KEYS[name]:
        for cut in range(len(sequence)):
            assert keys(b"a" + sequence[:cut], sequence[cut:] + b"z") == ["a", name, "z"]


def test_any_other_key_with_alt_does_nothing():
    characters = [chr(code) for code in range(128) if chr(code) not in "bfd\x7f\x08\x03\x1b"]
    for key in [*characters, "é", "界", "\x1b[A", "\x1bOB", "\x1b[5~", "\x1bOP"]:
        assert keys(b"\x1b" + key.encode()) == [], key


def test_no_known_sequence_is_taken_for_esc_and_a_key():
    for sequence in ANSI_SEQUENCES_KEYS:
        if sequence.strip("\x1b"):
            assert "escape" not in keys(sequence.encode()), sequence


def test_esc_and_any_key_after_a_pause_are_both_kept():
    for key in [*map(chr, range(32, 127)), "é"]:
        assert keys(b"\x1b", PAUSE, key.encode()) == ["escape", key]
        assert keys(b"\x1b", PAUSE, b"\x1b", PAUSE, key.encode()) == ["escape", "escape", key]
    assert keys(b"\x1b", PAUSE, b"\x1b[D") == ["escape", "left"]
    assert keys(b"\x1b", PAUSE, b"\x1bb") == ["escape", "ctrl+left"]
    assert keys(b"\x1b", PAUSE, b"d\x1bx") == ["escape", "d"]


def test_a_sequence_is_whole_despite_a_pause_after_its_esc():
    assert keys(b"\x1b", PAUSE, b"[D") == keys(b"\x1b", PAUSE, b"O", b"D") == ["left"]
    assert keys(b"\x1b\x1b", PAUSE, b"[D") == ["ctrl+left"]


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
