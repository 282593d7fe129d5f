"""Messages that name a command, as `{map}`, and leave it to each front end to spell that as a key or a word."""

import re
from collections.abc import Callable

from tutor.core.errors import TutorError

Speller = Callable[[str], str]  # from a command's name to what the learner presses or types


def as_word(command_name: str) -> str:
    """Spell a command as the word that is typed for it."""
    return f"'{command_name}'"


def spell_commands(template: str, speller: Speller) -> str:
    """Replace each `{name}` of a command with its spelling."""
    return re.sub(r"\{([a-z-]+)\}", lambda found: speller(found[1]), template)


class CommandError(TutorError):
    """A TutorError whose remedy names commands. Printed as it is, it spells them as words."""

    def __init__(self, cause: str, template: str) -> None:
        super().__init__(cause, spell_commands(template, as_word))
        self.template = template


def describe_error(error: TutorError, speller: Speller) -> str:
    """Give an error's one line, with any command in it spelt for a front end."""
    if isinstance(error, CommandError):
        return str(TutorError(error.cause, spell_commands(error.template, speller)))
    return str(error)
