"""From tokens to a term, noting each place where people would disagree on the reading.

sum     = product {("+" | "-") product}
product = factor {["*" | "/"] factor}
factor  = ("-" | "+") factor | atom ["%"] ["^" factor]
atom    = number | name | "(" sum ")" | "|" sum "|" | function ("(" sum {"," sum} ")" | factor)
"""

from dataclasses import dataclass
from typing import NamedTuple

from tutor.core.algebra.names import Vocabulary
from tutor.core.algebra.tokens import AlgebraToken, tidied, tokens_of
from tutor.core.algebra.tree import TAKE_SEVERAL, Numeral, Operation, Term, Variable, names_in
from tutor.core.errors import TutorError
from tutor.core.numbers import read_number

MAX_DEPTH = 30


class Ambiguity(NamedTuple):
    """Two ways to add brackets to the whole text."""

    ours: str
    other: str
    is_slight: bool  # as in x^2y, which is in doubt only where a symbol could well be in an exponent


@dataclass(frozen=True)
class Algebra:
    term: Term
    ambiguities: tuple[Ambiguity, ...]

    def doubt(self, even_slight: bool) -> TutorError | None:
        """Give the error that asks for brackets, if the text could be read in two ways."""
        for ours, other, is_slight in self.ambiguities:
            if even_slight or not is_slight:
                return TutorError("that could be read in two ways", f"type {ours}, as it is read here, or else {other}")
        return None


def read_algebra(typed: str, vocabulary: Vocabulary) -> Algebra:
    """Read typed algebra. Raises TutorError for an unknown symbol or bad syntax."""
    text = tidied(typed)
    if not text:
        raise TutorError("the answer is blank", "type a formula")
    return _AlgebraParser(text, tokens_of(text, vocabulary)).read()


class _AlgebraParser:
    def __init__(self, text: str, tokens: list[AlgebraToken]) -> None:
        self._text = text
        self._tokens = tokens
        self._index = 0
        self._depth = 0
        self._is_between_bars = False
        self._ambiguities: list[Ambiguity] = []

    def read(self) -> Algebra:
        term = self._sum()
        if self._next.kind != "end":
            raise self._misplaced()
        return Algebra(term, tuple(self._ambiguities))

    # The grammar.

    def _sum(self) -> Term:
        term = self._product()
        while sign := self._take("+-"):
            term = Operation(sign, (term, self._product()))
        return term

    def _product(self) -> Term:
        start = self._next.start
        term = self._factor()
        while (sign := self._take("*/")) or self._atom_follows():
            if not sign:
                self._refuse_stray_number()
            operand_start = self._next.start
            term = Operation(sign or "*", (term, self._factor()))
            if sign == "/" and self._atom_follows():  # 1/2n
                self._note(ours=(start, self._last.end), other=(operand_start, self._end_of_run(self._index)))
        return term

    def _factor(self) -> Term:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise TutorError(f"the answer is nested more than {MAX_DEPTH} deep", "simplify it")
        if sign := self._take("+-"):
            operand = self._factor()
            term = Operation("negative", (operand,)) if sign == "-" else operand
        else:
            term = self._power()
        self._depth -= 1
        return term

    def _power(self) -> Term:
        start = self._next.start
        base = self._atom()
        if self._take("%"):
            base = Operation("/", (base, Numeral(100)))
        if not self._take("^"):
            return base
        exponent_start = self._next.start
        exponent = self._factor()
        if self._last.text != ")" and self._next.start == self._last.end:
            self._note_loose_exponent(base, exponent, start, exponent_start)
        return Operation("^", (base, exponent))

    def _atom(self) -> Term:
        token = self._next
        if self._take("("):
            return self._enclosed(")")[0]
        if self._take("|"):
            return Operation("abs", self._enclosed("|"))
        if token.kind in ("sign", "end"):
            raise self._misplaced()
        self._index += 1
        if token.kind == "number":
            return Numeral(read_number(token.text))
        return Variable(token.text) if token.kind == "name" else self._call(token)

    def _call(self, function: AlgebraToken) -> Term:
        name = function.text
        if self._take("("):
            arguments = self._enclosed(")", may_be_several=name in TAKE_SEVERAL)
        elif self._next.text == "^":
            raise TutorError(f"a power stands between {name} and its argument", f"write {name}(x)^2")
        else:
            arguments = (self._bare_argument(function),)
        if name in TAKE_SEVERAL and len(arguments) < 2:
            raise TutorError(f"{name} needs two values or more", f"write {name}(a, b)")
        return Operation(name, arguments)

    def _enclosed(self, closing: str, may_be_several: bool = False) -> tuple[Term, ...]:
        was_between_bars = self._is_between_bars
        self._is_between_bars = closing == "|"
        terms = [self._sum()]
        while may_be_several and self._take(","):
            terms.append(self._sum())
        if self._next.kind == "end":
            raise TutorError("a bracket is never closed", f"add {closing}")
        if not self._take(closing):
            raise self._misplaced()
        self._is_between_bars = was_between_bars
        return tuple(terms)

    # Where people disagree.

    def _bare_argument(self, function: AlgebraToken) -> Term:
        first = self._next
        argument = self._factor()
        whole = (first.start, self._last.end)
        is_root_sign = self._text[function.start] == "√"
        is_divided = self._next.text == "/" and self._next.start == self._last.end
        if isinstance(argument, Operation) and argument.operator == "^":  # sin x^2
            self._note(ours=whole, other=(first.start, first.end))
        elif self._atom_follows() and self._next.kind != "function":  # sin 2x
            self._note(ours=whole, other=(first.start, self._end_of_run(self._index)))
        elif is_divided and (not is_root_sign or argument == Numeral(1)):  # log n/2, but not √2/4
            self._note(ours=whole, other=(first.start, self._end_of_run(self._index + 1)))
        return argument

    def _note_loose_exponent(self, base: Term, exponent: Term, start: int, exponent_start: int) -> None:
        """Note what follows an exponent with no space or bracket between, if it may be meant as part of it."""
        ours = (start, self._last.end)
        if self._atom_follows():  # e^2x
            is_polynomial = isinstance(exponent, Numeral) and bool(names_in(base) - {"e"})
            if not (is_polynomial and self._next.text == "("):
                self._note(ours, other=(exponent_start, self._end_of_run(self._index)), is_slight=is_polynomial)
        elif self._next.text == "/" and self._tokens[self._index + 1].text != "(":
            is_negative = isinstance(exponent, Operation) and exponent.operator == "negative"
            if is_negative or exponent == Numeral(1):  # e^-x/2 and n^1/2, but not x^2/2
                self._note(ours, other=(exponent_start, self._end_of_run(self._index + 1)))

    def _note(self, ours: tuple[int, int], other: tuple[int, int], is_slight: bool = False) -> None:
        self._ambiguities.append(Ambiguity(self._bracketed(*ours), self._bracketed(*other), is_slight))

    def _bracketed(self, start: int, end: int) -> str:
        return f"{self._text[:start]}({self._text[start:end]}){self._text[end:]}"

    def _end_of_run(self, index: int) -> int:
        """Give where the factors end that stand side by side from this token on."""
        depth = 0
        end = self._tokens[index].start
        previous = "^"
        for token in self._tokens[index:-1]:
            is_signed_exponent = previous == "^" and token.text in ("+", "-")
            is_closing_bar = token.text == "|" and self._is_between_bars
            if depth == 0 and not is_signed_exponent and (token.text in tuple("+-*/,)") or is_closing_bar):
                break
            depth += {"(": 1, ")": -1}.get(token.text, 0)
            end = token.end
            previous = token.text
        return end

    # Tokens.

    @property
    def _next(self) -> AlgebraToken:
        return self._tokens[self._index]

    @property
    def _last(self) -> AlgebraToken:
        return self._tokens[self._index - 1]

    def _take(self, signs: str) -> str:
        """Pass over the next token if it is one of these signs, and give it. Otherwise give ""."""
        if self._next.kind != "sign" or self._next.text not in signs:
            return ""
        self._index += 1
        return self._last.text

    def _atom_follows(self) -> bool:
        if self._next.kind == "sign":
            return self._next.text == "(" or (self._next.text == "|" and not self._is_between_bars)
        return self._next.kind != "end"

    def _refuse_stray_number(self) -> None:
        """Raise for `2 3`, and for `x2`, which could be a power, a product or a subscript."""
        is_joined = self._last.kind == "name" and self._last.end == self._next.start
        if self._next.kind == "number" and (self._last.kind == "number" or is_joined):
            pair = self._text[self._last.start : self._next.end]
            raise TutorError(f"'{pair[:40]}' lacks a sign", "put * or ^ between its parts")

    def _misplaced(self) -> TutorError:
        if self._next.kind == "end":
            return TutorError(f"nothing follows '{self._text[self._last.start :]}'", "finish the answer")
        if self._next.text == ")":
            return TutorError("a bracket closes too soon, or was never opened", "check the brackets")
        return TutorError(f"'{self._next.text}' is out of place", "check the signs on each side of it")
