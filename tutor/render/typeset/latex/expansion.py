r"""An author's own macros: \newcommand and its like are read, and each use is replaced by what it stands for."""

import re
from typing import NamedTuple

from tutor.core.errors import TutorError
from tutor.render.typeset.latex.tokens import malformed

DEFINERS = (
    *("newcommand", "renewcommand", "providecommand", "DeclareMathOperator", "DeclarePairedDelimiter"),
    *("def", "gdef", "let"),
)
DEFINITION = re.compile(rf"\\(?:{'|'.join(DEFINERS)})(?![A-Za-z])")
MAX_PIECES = 20_000  # that one formula's macros may put out

# A piece is a macro's name, a parameter or one character.
_PIECE = re.compile(r"\\[A-Za-z]+|\\.|#[1-9]|.", re.DOTALL)
_NAME = re.compile(r"\\[A-Za-z]+")
_CANNOT_BE_GROUPED = frozenset(["&", "\\\\", r"\cr", r"\begin", r"\end", r"\hline", *(rf"\{one}" for one in DEFINERS)])


class _Macro(NamedTuple):
    body: list[str]
    parameter_count: int = 0
    default: list[str] | None = None  # of the first parameter, if that is optional
    source: str = ""


class Macros:
    """The macros defined so far."""

    def __init__(self) -> None:
        self.defined: dict[str, _Macro] = {}
        self.pieces_made = 0  # in all formulas together
        self.last_used: dict[str, str] = {}  # the definitions that the last formula drew on

    def expand(self, source: str, only_defines: bool = False) -> str:
        """Take the definitions out of a formula, and replace each use. Raises TutorError if either is malformed."""
        self.last_used = {}
        if not DEFINITION.search(source) and self.defined.keys().isdisjoint(_NAME.findall(source)):
            return source
        limit = self.pieces_made + MAX_PIECES
        stream = _Stream(_PIECE.findall(source))
        output = []
        while stream.ahead:
            piece = stream.ahead.pop()
            if piece in self.defined and not only_defines:
                self.last_used[piece] = self.defined[piece].source
                replacement = self._replacement(piece, stream)
                stream.ahead += reversed(replacement)
                self.pieces_made += len(replacement) + 1
            elif DEFINITION.fullmatch(piece):
                self._define(piece[1:], stream)
            else:
                output.append(piece)
            if self.pieces_made > limit:
                raise malformed(f"{piece} never stops expanding", "don't define a macro by means of itself")
        return _spelt(output)

    def _replacement(self, name: str, stream: "_Stream") -> list[str]:
        macro = self.defined[name]
        arguments = []
        if macro.default is not None:
            given = stream.optional(name)
            arguments.append(macro.default if given is None else given)
        while len(arguments) < macro.parameter_count:
            arguments.append(stream.argument(name))
        by_parameter = {f"#{number}": argument for number, argument in enumerate(arguments, 1)}
        pieces: list[str] = []
        for piece in macro.body:
            pieces += by_parameter.get(piece, [piece])
            if len(pieces) > MAX_PIECES:
                break  # `expand` refuses it
        return ["{", *pieces, "}"] if _is_whole(macro.body) else pieces

    def _define(self, definer: str, stream: "_Stream") -> None:
        from tutor.render.typeset.latex.names import KNOWN_MACROS

        command = f"\\{definer}"
        stream.start_recording()
        stream.take("*")
        name = "".join(stream.argument(command)).strip()
        if not name.startswith("\\") or not _PIECE.fullmatch(name):
            raise malformed(f"{command} is not followed by a macro's name", r"write \newcommand{\E}{\mathbb{E}}")
        macro = self._read_definition(definer, stream)
        if definer != "providecommand" or not (name in self.defined or name[1:] in KNOWN_MACROS):
            source = _spelt([command, *stream.recorded])
            self.defined[name] = macro._replace(source=source)

    def _read_definition(self, definer: str, stream: "_Stream") -> _Macro:
        command = f"\\{definer}"
        if definer == "DeclareMathOperator":
            return _Macro([r"\operatorname", "{", *stream.argument(command), "}"])
        if definer == "DeclarePairedDelimiter":
            return _Macro([r"\left", *stream.argument(command), "#1", r"\right", *stream.argument(command)], 1)
        if definer == "let":
            stream.take("=")
            original = "".join(stream.argument(command))
            # With a space in its piece, the name escapes any later definition.
            return self.defined.get(original) or _Macro([original + " "])
        if definer in ("def", "gdef"):
            count = 0
            while stream.take(f"#{count + 1}"):
                count += 1
            if stream.peek() != "{":
                raise malformed(f"{command} has more than #1#2... before its body", r"use \newcommand")
            return _Macro(stream.argument(command), count)
        count_text = "".join(stream.optional(command) or "0").strip()
        if not re.fullmatch("[0-9]", count_text):
            raise malformed(f"{command} is given [{count_text}]", "give the number of arguments, from 0 to 9")
        default = stream.optional(command)
        return _Macro(stream.argument(command), int(count_text), default)


class _Stream:
    """The pieces that have yet to be read."""

    def __init__(self, pieces: list[str]) -> None:
        self.ahead = pieces[::-1]
        self.recorded: list[str] = []

    def start_recording(self) -> None:
        self.recorded = []

    def peek(self) -> str:
        """Pass over spaces, and give the next piece, or "" at the end."""
        while self.ahead and self.ahead[-1].isspace():
            self.ahead.pop()
        return self.ahead[-1] if self.ahead else ""

    def take(self, wanted: str) -> bool:
        """Pass over the next piece if it is this one."""
        is_next = self.peek() == wanted
        if is_next:
            self._pop()
        return is_next

    def argument(self, of: str) -> list[str]:
        """Take the inside of a group, or else one piece."""
        if self.peek() in ("", "}"):
            raise malformed(f"{of} lacks an argument", "give it one in braces")
        return self._until("}", of) if self.take("{") else [self._pop()]

    def optional(self, of: str) -> list[str] | None:
        return self._until("]", of) if self.take("[") else None

    def _until(self, closing: str, of: str) -> list[str]:
        pieces: list[str] = []
        depth = 0
        while self.ahead:
            piece = self._pop()
            if piece == closing and depth == 0:
                return pieces
            depth += {"{": 1, "}": -1}.get(piece, 0)
            pieces.append(piece)
        raise _unclosed(of, closing)

    def _pop(self) -> str:
        self.recorded.append(self.ahead[-1])
        return self.ahead.pop()


def _unclosed(of: str, closing: str) -> TutorError:
    return malformed(f"an argument of {of} is never closed", f"add its {closing}")


def _is_whole(body: list[str]) -> bool:
    r"""Say whether a body can stand in braces, which it must to be all of an argument, as in \frac\a\b."""
    from tutor.render.typeset.latex.symbols import SYMBOLS

    solid = [piece for piece in body if not piece.isspace()]
    if len(solid) < 2 or solid[0] in ("^", "_", "'") or not _CANNOT_BE_GROUPED.isdisjoint(solid):
        return False
    awaits_argument = solid[-1] in ("^", "_") or (solid[-1].startswith("\\") and solid[-1][1:] not in SYMBOLS)
    return not awaits_argument


def _spelt(pieces: list[str]) -> str:
    """Join pieces, with a space wherever a letter would run into a macro's name."""
    text = []
    previous = ""
    for piece in pieces:
        if piece[0].isalpha() and _NAME.fullmatch(previous):
            text.append(" ")
        text.append(piece)
        previous = piece
    return "".join(text)
