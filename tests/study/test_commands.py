import re
from pathlib import Path

import pytest

import tutor
from tests.courses import Learner, study_at
from tutor.core.errors import TutorError
from tutor.frontends.plain import handlers
from tutor.frontends.tui import actions
from tutor.study.commands import BY_KEY, BY_WORD, COMMANDS


def test_each_front_end_handles_exactly_the_commands_that_are_left_to_it():
    own = [command for command in COMMANDS.values() if not command.run and not command.turns]
    assert actions.HANDLERS.keys() == {command.name for command in own if command.keys}
    assert handlers.HANDLERS.keys() == {command.name for command in own if command.words}


def test_no_key_or_word_means_two_things():
    assert len(BY_KEY) == sum(len(command.keys) for command in COMMANDS.values())
    assert len(BY_WORD) == sum(len(command.words) for command in COMMANDS.values())


def test_every_command_that_a_message_names_has_a_key_and_that_word():
    source = "\n".join(path.read_text(encoding="utf-8") for path in Path(tutor.__file__).parent.glob("study/**/*.py"))
    templates = re.findall(r'(?:[(,=] ?)"([^"\n]*\{[a-z-]+\}[^"\n]*)"', source)
    names = {name for template in templates for name in re.findall(r"\{([a-z-]+)\}", template)}
    assert {"map", "reset", "numpy"} <= names
    assert [name for name in names if not COMMANDS[name].keys or COMMANDS[name].words[0] != name] == []


def test_a_message_spells_its_command_for_each_front_end(sample):
    study = study_at(sample, "sample")
    assert "This is the first step; ] goes on" in Learner(study).press("[").screen
    with pytest.raises(TutorError, match="this is the first step; 'next' goes on"):
        study.move(-1)
