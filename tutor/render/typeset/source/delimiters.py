r"""Telling a formula's delimiters from the same characters in prose: $x$ from $5, and \[x^2\] from \[1\]."""

import re
from enum import Enum, auto

from tutor.render.typeset.flow import has_unspaced_script


class Reading(Enum):
    FORMULA = auto()
    PROSE = auto()
    UNCLEAR = auto()


_TEX_SYNTAX = re.compile(r"\\[A-Za-z]|[_^]")
_MATH_SIGN = re.compile(r"\\[A-Za-z]|[_^=<>]")
_TEX_WORDS = re.compile(r"\\[A-Za-z]+(\{[^{}]*\})?|[_^]\{[^{}]*\}")
_AMOUNT = re.compile(r"[ \u00a0]?(?:[-.]?\d|\{[a-z][\w.]*\})")  # or a question's {name} for one
_ENDS_IN_AMOUNT = r"\d[kKMB]?[ \u00a0]?\Z"
_NUMBER = r"\s*[\d.,]+\s*"
# A word beside another word or a number, with no sign between them.
_PHRASE = re.compile(r"[\w,.;:)]\s+[^\W\d_]{2}|[^\W\d_]{2}[,.;:)]*\s+[\w(]")
_LINKING_WORD = r"\s(?:and|or|to|for|per|each|of|in|is|the|than|at|but|not|vs)\s"


def read_dollars(before: str, inside: str, after: str) -> Reading:
    """Judge two dollar signs, by what lies between them and the few characters on either side.

    PROSE means only that they are no pair: each is then judged by `read_lone_dollar`.
    """
    outside_macros = _TEX_WORDS.sub("?", inside)
    if not inside.strip() or "`" in outside_macros:
        return Reading.PROSE
    has_phrase = _has_phrase(outside_macros)
    is_tight = inside == inside.strip()
    if not _TEX_SYNTAX.search(inside) and _are_two_prices(before, inside, after):
        return Reading.PROSE
    starts_with_amount = bool(_AMOUNT.match(inside))
    second_opens = inside[-1].isspace() and bool(re.match(r"[\w\\{]", after, re.ASCII))
    if second_opens and not inside[0].isspace() and (has_phrase or (starts_with_amount and "\\" not in inside)):
        return Reading.PROSE
    if _MATH_SIGN.search(inside) or not has_phrase:
        return Reading.FORMULA
    if inside[0] in ")/,.;":  # Price ($) and cost ($)
        return Reading.PROSE
    if not is_tight:
        return Reading.PROSE if starts_with_amount or re.search(_ENDS_IN_AMOUNT, before) else Reading.UNCLEAR
    follows_a_word = bool(re.search(r"\w\Z", before, re.ASCII))
    is_suspect = re.search(_LINKING_WORD, inside) and (starts_with_amount or follows_a_word)
    return Reading.UNCLEAR if is_suspect else Reading.FORMULA


def _has_phrase(text: str) -> bool:
    return bool(_PHRASE.search(text)) or has_unspaced_script(text)


def _are_two_prices(before: str, inside: str, after: str) -> bool:
    if _AMOUNT.match(inside) and after[:1].isdigit():  # $5-$10
        return True
    if _AMOUNT.match(inside) and _AMOUNT.match(after) and inside[-1].isspace():  # $ 5, $ 10
        return not re.fullmatch(_NUMBER, inside.replace(", ", "!")) and not _MATH_SIGN.search(inside)
    return before[-1:].isdigit() and inside[-1].isdigit()  # 5$-10$


def read_lone_dollar(before: str, after: str) -> Reading:
    """Judge a dollar sign that has no partner: it is money, or a formula that lacks its other end."""
    word_before = re.split(r"\s", before)[-1].strip("*_")
    word_after = re.split(r"\s", after)[0].strip("*_")
    if _TEX_SYNTAX.search(word_before) or _TEX_SYNTAX.search(word_after):
        return Reading.UNCLEAR
    if _AMOUNT.match(after):
        return Reading.PROSE
    if re.match("[A-Za-z{]", word_after):
        return Reading.UNCLEAR
    names_a_currency = re.search(_ENDS_IN_AMOUNT, before) or re.search(r"\b[A-Z]{2,3}\Z", before)
    ends_a_formula = re.search(r"[A-Za-z)\]}]\Z", before) and not names_a_currency
    return Reading.UNCLEAR if ends_a_formula else Reading.PROSE


def read_parentheses(inside: str) -> Reading:
    r"""Judge \( and \), which markdown also has for a literal bracket."""
    is_only_words = re.fullmatch(r"[^\W\d_]+(?:[,.]? [^\W\d_]+)+\.?", inside.strip()) and re.search(r"\w{3}", inside)
    return Reading.UNCLEAR if is_only_words else Reading.FORMULA


def read_brackets(before: str, inside: str) -> Reading:
    r"""Judge \[ and \] within a line, where they are often the escaped brackets of a citation or an interval."""
    if re.search(r"\\[A-Za-z]|[=^]|(?<!\\)_", inside) and not re.search(r"\w\Z", before, re.ASCII):
        return Reading.FORMULA
    if _has_phrase(inside) or re.fullmatch(r"[-–\d\s.,;:…]*|\w{2,}", inside) or re.search(r"[\w\]]\Z", before):
        return Reading.PROSE
    return Reading.FORMULA if re.search(r"\w\s*[-+*/<>(]\s*\w", inside) else Reading.UNCLEAR
