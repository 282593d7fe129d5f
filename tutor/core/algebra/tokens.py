"""From typed text to numbers, names and signs."""

import re
import unicodedata
from collections.abc import Mapping
from itertools import groupby
from typing import Literal, NamedTuple

from tutor.core.algebra.names import Vocabulary
from tutor.core.algebra.tree import FUNCTIONS, TAKE_SEVERAL
from tutor.core.errors import TutorError

MAX_LENGTH = 500
MAX_TOKENS = 200

_SAME_SIGNS = {"-": "−–—‐", "*": "×·⋅∙∗", "/": "÷∕⁄", "(": "[{", ")": "]}", "\u0304": "\u0305", " ": "$\\"}
_TO_PLAIN = str.maketrans({other: plain for plain, others in _SAME_SIGNS.items() for other in others})
_FROM_LATEX = {r"\\(?:left|right)\b|\\[,;!]": " ", r"\\(?:cdot|times)\b": "*", r"\\var(?=epsilon|phi|theta)": ""}
_SIGNS = "+-*/^()|,%"


class AlgebraToken(NamedTuple):
    kind: Literal["number", "name", "function", "sign", "end"]
    text: str  # of a name or a function: what it means, however it was spelt
    start: int
    end: int


def tidied(typed: str) -> str:
    """Rewrite superscripts, subscripts and the many signs for one thing in the plain way."""
    if len(typed) > MAX_LENGTH:
        raise TutorError(f"the answer is longer than {MAX_LENGTH} characters", "shorten it")
    text = "".join(_spelt_out(style, "".join(run)) for style, run in groupby(typed, key=_style))
    if re.search(r"\d *\(\d+⁄", text):
        raise TutorError("a whole number and a fraction stand side by side", "put + or * between them")
    for pattern, plain in _FROM_LATEX.items():
        text = re.sub(pattern, plain, text)
    text = re.sub(r"_[({](\w+)[)}]", r"_\1", text).translate(_TO_PLAIN).replace("**", "^")
    return " ".join(text.split())


def tokens_of(text: str, vocabulary: Vocabulary) -> list[AlgebraToken]:
    """Split tidied text. The last token is the end."""
    number = _number_pattern(text, vocabulary)
    tokens = []
    position = 0
    while position < len(text):
        if text[position] == " ":
            position += 1
            continue
        if found := number.match(text, position):
            token = AlgebraToken("number", found[0], position, found.end())
        elif found := vocabulary.pattern.match(text, position):
            name = vocabulary.meanings[found[0]]
            is_function = name in FUNCTIONS and name not in vocabulary.names
            token = AlgebraToken("function" if is_function else "name", name, position, found.end())
        elif text[position] in _SIGNS:
            token = AlgebraToken("sign", text[position], position, position + 1)
        else:
            raise _unknown(text, position, vocabulary)
        tokens.append(token)
        position = token.end
    if len(tokens) > MAX_TOKENS:
        raise TutorError(f"the answer has more than {MAX_TOKENS} parts", "simplify it")
    return [*tokens, AlgebraToken("end", "", position, position)]


def with_names_replaced(typed: str, vocabulary: Vocabulary, replacements: Mapping[str, str]) -> str:
    """Give typed algebra, tidied, with other text in place of some of its names."""
    text = tidied(typed)
    for token in reversed(tokens_of(text, vocabulary)):
        if token.kind == "name" and token.text in replacements:
            text = text[: token.start] + replacements[token.text] + text[token.end :]
    return text


def _style(character: str) -> str:
    return unicodedata.decomposition(character).partition(" ")[0]


def _spelt_out(style: str, run: str) -> str:
    plain = unicodedata.normalize("NFKD", run)
    match style:
        case "<super>":
            return f"^({plain})"
        case "<sub>":
            return f"_{plain}"
        case "<fraction>":
            return "".join(f"({unicodedata.normalize('NFKD', one)})" for one in run)
    return plain


def _number_pattern(text: str, vocabulary: Vocabulary) -> re.Pattern[str]:
    point = "[.]" if any(name in text for name in TAKE_SEVERAL) else "[.,]"  # there, a comma parts the arguments
    power = "" if "e" in vocabulary.names else "(?:[eE][+-]?[0-9]+)?"
    return re.compile(rf"(?:[0-9]+(?:{point}[0-9]+|[.])?|{point}[0-9]+){power}")


def _unknown(text: str, position: int, vocabulary: Vocabulary) -> TutorError:
    if "=" in text:
        return TutorError("the answer has an = in it", "type only the right-hand side")
    words = re.finditer(r"[^\W\d][\w\u0300-\u036f]*", text)
    word = next((found[0] for found in words if found.start() <= position < found.end()), None)
    if word is None:
        return TutorError(f"'{text[position]}' can't be part of the answer", "use + - * / ^ and brackets")
    remedy = f"use {', '.join(vocabulary.symbols)}" if vocabulary.symbols else "use only numbers"
    return TutorError(f"unknown symbol '{unicodedata.normalize('NFC', word[:40])}'", remedy)
