"""What a typed line means: a command, an answer, or possibly either."""

import re
from typing import NamedTuple

from tutor.course.questions import LETTERS, AnswerForm, Question
from tutor.study import Study
from tutor.study.commands import BY_WORD

SHORT = 3  # a sentence of so few words, with a command among them, may well be that command
_PLEAS = ("hint", "help", "skip", "quit", "exit")  # a line that begins with one of these is doubtful at any length
_LOOK_UPS = ("glossary", "map", "go", "question")  # with one word after it, each of these is surely the command

_SETTING = r"[\w-]+\s*=\s*[^\s=]+"
_ONLY_SETTINGS = re.compile(rf"(set\s+)?{_SETTING}(\s+{_SETTING})*", re.IGNORECASE)
_OPTION_LETTERS = re.compile(rf"[{LETTERS}]([ ,]*[{LETTERS}])*", re.IGNORECASE)


class TypedLine(NamedTuple):
    word: str  # a command's, unless it is unknown
    argument: str
    is_doubtful: bool = False  # it is read as an answer, but could be a command


def interpret(study: Study, line: str) -> TypedLine:
    """Read a line as a command. While a question is asked, that may be `answer`."""
    if not line:
        return TypedLine("on", "")
    command = _as_command(study, line)
    if command.word in ("set", "raise", "lower"):
        command = command._replace(argument=_with_knob_names(study, command.argument))
    attempt = study.quiz.attempt
    if attempt is None or not study.quiz.is_answering or command.word == "answer":
        return command
    match attempt.question.takes:
        case AnswerForm.SENTENCE:
            if _is_surely_command(command, line):
                return command
            return TypedLine("answer", line, is_doubtful=_could_be_command(line))
        case AnswerForm.OPTIONS:
            # An option's letter comes before a command's.
            is_answer = bool(_OPTION_LETTERS.fullmatch(line)) or line.isdigit()
        case _ if attempt.question.takes_letters:
            return _formula_or_command(attempt.question, command, line)
        case _:
            is_answer = line[0].isdigit()
    return TypedLine("answer", line) if is_answer or command.word not in BY_WORD else command


def _formula_or_command(question: Question, command: TypedLine, line: str) -> TypedLine:
    """Tell a formula from a command. Many a symbol is also a knob's name, or a command's letter."""
    preview = question.preview(line)
    if preview and preview.markdown:
        is_doubtful = line in BY_WORD and not BY_WORD[line].moves_panel  # the knobs rest, so n can only be an answer
        return TypedLine("answer", line, is_doubtful)
    has_signs = (
        re.search(r"[-+*/^(]", line) and not _ONLY_SETTINGS.fullmatch(line) and command.word not in (*_LOOK_UPS, "open")
    )
    return TypedLine("answer", line) if has_signs or command.word not in BY_WORD else command


def _as_command(study: Study, line: str) -> TypedLine:
    first, _, rest = line.partition(" ")
    rest = rest.strip()
    if re.match(r"[\w-]+\s*=", line):
        return TypedLine("set", line)
    if rest and first in study.panel.knobs:
        return TypedLine("set", f"{first}={rest}")
    if first == "erm-tutor":
        return TypedLine("open", line)
    return TypedLine(first.lower() if len(first) > 1 else first, rest)  # a single letter's case matters


def _with_knob_names(study: Study, text: str) -> str:
    """Put each knob's name for its symbol, so that a knob may be typed as it was read out."""
    for knob in study.knobs:
        if knob.label:
            symbol = re.escape(knob.label.split()[-1])
            text = re.sub(rf"(?<![\w=])(?:{re.escape(knob.name)} )?{symbol}(?= *=|$)", knob.name, text)
    return text


def _is_surely_command(command: TypedLine, line: str) -> bool:
    words = line.split()
    if len(words) == 1:
        return words[0].lower() in BY_WORD or words[0] in BY_WORD
    return len(words) == 2 and command.word in _LOOK_UPS


def _could_be_command(line: str) -> bool:
    words = re.findall(r"[\w-]+", line.lower())
    if len(words) <= 1 or words[0] in (*_PLEAS, "erm-tutor") or _ONLY_SETTINGS.fullmatch(line):
        return True  # one word is as likely a mistyped command
    return len(words) <= SHORT and (words[0] in BY_WORD or any(len(word) > 1 and word in BY_WORD for word in words))
