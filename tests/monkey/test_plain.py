"""Random lines for --plain."""

import io
import random

import pytest

from tests.courses import BUNDLED, study_at
from tests.monkey.course import QUESTIONS, leaks_in, small_course
from tests.monkey.inputs import FOREIGN_PASTES, PASTES, every_seed, scaled
from tutor.frontends.plain import converse
from tutor.progress import Progress
from tutor.study.commands import COMMANDS

LINES = 20
WORDS = [command.words[0] for command in COMMANDS.values() if command.words and command.name != "quit"]
ANSWERS = ["", "", "", "a", "b", "a,c", "1", "0.25", "a**2", "yes", "no", "hint", "d", "answer", "So it is."]
ARGUMENTS = [
    *("1", "2", "-1", "0", "99999999999", "nan", "1.2", "²", "n", "degree", "seed", "small", "lab", "small/run"),
    *("n=3", "n=1e9", "degree=11", "noise=0", "model=knn", "target=circle", "target=1/x", "along=n", "test_set=open"),
    *("0.5, 0.5", "1 to 0, 9", "1e308, nan", "0, 0, 1", "points=", "=", "'", "{n}", "{"),
    *PASTES,
    *FOREIGN_PASTES,
]


def random_line(luck):
    word = luck.choice(WORDS)
    argument = luck.choice(ARGUMENTS).replace("\n", " ")
    return luck.choice([luck.choice(ANSWERS), luck.choice(ANSWERS), word, f"{word} {argument}", argument])


class RandomTypist(io.StringIO):
    """Stands in for stdin. Before each line it checks what the last one was answered with."""

    def __init__(self, study, lines, capsys, *, ascii_only):
        super().__init__()
        self.lines = lines
        self.typed = 0
        self._study = study
        self._capsys = capsys
        self._ascii_only = ascii_only

    def readline(self):
        said = "".join(self._capsys.readouterr())
        account = f"after {[line[:40] for line in self.lines[: self.typed]]}:\n{said}"
        assert "\x1b" not in said, account
        assert said.isascii() or not self._ascii_only, account
        assert not leaks_in(said, self._study), account
        if self.typed == len(self.lines):
            return ""
        self.typed += 1
        return self.lines[self.typed - 1] + "\n"


@pytest.fixture
def talk_at_random(monkeypatch, capsys, clock):
    def talk(course, step, first_line, seed):
        luck = random.Random(f"{step} {first_line} {seed}")
        student = luck.choice([None, None, "ada"])
        ascii_only = luck.choice([False, True])
        study = study_at(course, step, Progress.open(course.id, student))
        lines = [first_line, *(random_line(luck) for _ in range(scaled(LINES, seed)))]
        typist = RandomTypist(study, lines, capsys, ascii_only=ascii_only)
        monkeypatch.setattr("sys.stdin", typist)
        assert converse(study, ascii_only) == 0
        assert typist.typed == len(lines)
        reopened = Progress.open(course.id, student)
        reopened.use_course(course)
        assert reopened.standings() == study.progress.standings()

    return talk


@every_seed
@pytest.mark.parametrize(
    ("step", "first_line"), [*((name, "question") for name in QUESTIONS), ("choice", "practice"), ("choice", "exam")]
)
def test_each_kind_of_question(talk_at_random, tmp_path, step, first_line, seed):
    talk_at_random(small_course(tmp_path / "course"), f"small/{step}", first_line, seed)


@every_seed
def test_the_bundled_course(talk_at_random, seed):
    talk_at_random(BUNDLED, random.Random(seed).choice(list(BUNDLED.files)), "", seed)
