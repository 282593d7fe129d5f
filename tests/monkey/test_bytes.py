"""Random bytes, through a real pty."""

import random

from tests.monkey.course import small_course
from tests.monkey.inputs import every_seed, random_input
from tests.pty import TUTOR, Terminal

STARTS = [b"\x1b", b"\x1b[", b"\x1b[<", b"\x1b[<0;", b"\x1b[M", b"\x1bO", b"\x1b]", b"\x1b[200~", b"\x1b[201~"]
CLOSING = b"\x1b[201~\x1b[0n"  # ends any paste or sequence
QUITTING = b"q\x03\x11"


def random_bytes(luck):
    """Mix whole inputs, parts of them, and noise. The quitting keys are left out."""
    whole = random_input(luck, (80, 24)).encode()[:200]
    piece = luck.choice([whole, whole[: luck.randint(1, 8)], luck.choice(STARTS), luck.randbytes(luck.randint(1, 6))])
    return piece.translate(None, QUITTING)


@every_seed
def test_noise_leaves_the_tutor_able_to_quit_cleanly(tmp_path, seed):
    luck = random.Random(seed)
    small_course(tmp_path / "course")
    with Terminal([*TUTOR, "--lessons", tmp_path / "course", "--student", "ada", "--ascii"], (80, 24)) as terminal:
        terminal.wait_for(r"\? help")
        terminal.answers = False  # an answer could land within a sequence, wherever the timing put it
        noise = b"".join(random_bytes(luck) for _ in range(200))
        terminal.send(noise[:3000] + CLOSING + b"\x03\x03")  # a pty holds 4 kB; one ctrl+c may only stop a knob
        assert terminal.wait_for_exit() == 0, terminal.text()
        assert terminal.modes() == terminal.first_modes
    assert b"Traceback" not in terminal.raw
    assert terminal.raw.isascii()
