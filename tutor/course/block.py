"""Reading an author's TOML so that every fault is found, each at its own line."""

import re
import tomllib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from tutor.core.errors import TutorError, unknown

T = TypeVar("T")
U = TypeVar("U")

MAX_FILE_BYTES = 1_000_000
_TYPE_NAMES = {
    str: "text in quotes",
    bool: "true or false",
    int: "a whole number",
    list: "a [list]",
    dict: "a { table }",
}
# In double quotes, TOML turns \theta into a tab and "heta", and does the like to \beta, \frac, \rho and \nu.
_SWALLOWED_MACRO = re.compile(
    r"""
    [\b\f]
    | (?:\$(?=[^ ])|\\[(\[]) [^$\n]{0,500} [\t\r][a-z]
    | \n(?:u|abla|eq?|ot|otin)\b [^$\n]* (?:\$|\\[)\]])
    """,
    re.VERBOSE,
)
_KEY = re.compile(r"""(?:^|[{,])[ \t\[]*(?:"([^"\n]*)"|'([^'\n]*)'|([\w-]+))(?=[ \t]*[=.\]])""", re.MULTILINE)
USE_SINGLE_QUOTES = "put text that has a backslash in 'single quotes'"


def read_file(path: Path) -> str:
    """Read a lesson or a `course.toml`, whatever its line ends."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise TutorError("the file is larger than 1 MB", "split it", str(path))
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise _not_utf8(f"{path}:{line}") from None
    except OSError as error:
        cause = f"can't read the file ({error.strerror})"
        raise TutorError(cause, "check its name and permissions", str(path)) from None
    if "\0" in text:  # UTF-16 with no byte-order mark passes for UTF-8
        raise _not_utf8(f"{path}:1")
    return text


def _not_utf8(place: str) -> TutorError:
    return TutorError("the file is not UTF-8 text", "save it as UTF-8", place)


class _KeyIndex:
    """Where each key of a TOML text is written, which tomllib doesn't say."""

    def __init__(self, source: str) -> None:
        self._newlines = [found.start() for found in re.finditer("\n", source)]
        self._positions: dict[str, list[int]] = defaultdict(list)
        for found in _KEY.finditer(source):
            self._positions[found[found.lastindex or 0]].append(found.start(found.lastindex or 0))

    def position(self, key: str, start: int) -> int:
        """Give the key's first position from `start` on, or else `start`."""
        positions = self._positions.get(key, [])
        index = bisect_left(positions, start)
        return positions[index] if index < len(positions) else start

    def lines_before(self, position: int) -> int:
        return bisect_left(self._newlines, position)


_key_index = lru_cache(maxsize=64)(_KeyIndex)


def _toml_remedy(cause: str, line: str) -> str:
    if "\\" in cause or "hex" in cause:
        return USE_SINGLE_QUOTES
    if re.search("[“”‘’\u00a0]", line):
        return "retype the line with straight quotes and ordinary spaces"
    if re.search(r"= *(True|False|TRUE|FALSE)\b", line):
        return "write true and false in lower case"
    if line.count("{") != line.count("}"):
        return "close each { on its own line"
    return 'write key = "value", closing each quote and bracket'


@dataclass(eq=False)
class Block:
    """One TOML table. A bad value adds to `faults` and reads as its default, so that reading goes on."""

    values: Mapping[str, Any]
    file: str
    line: int  # of the first line of `source`
    source: str
    faults: list[TutorError]
    start: int = 0  # where in `source` this table begins
    _asked: set[str] = field(default_factory=set)

    @classmethod
    def parse(cls, source: str, file: str, line: int, faults: list[TutorError]) -> "Block | None":
        """Parse TOML whose first line is this line of a file. Gives None, and adds a fault, if it is not TOML."""
        try:
            return cls(tomllib.loads(source), file, line, source, faults)
        except (ValueError, RecursionError) as error:
            cause, _, where = str(error).partition(" (at ")
            found = re.match(r"line (\d+)", where)
            offset = int(found[1]) - 1 if found else source.rstrip().count("\n")
            remedy = _toml_remedy(cause, source.split("\n")[offset])
            faults.append(TutorError(f"bad TOML: {cause[:1].lower()}{cause[1:]}", remedy, f"{file}:{line + offset}"))
            return None

    def place(self, key: str = "") -> str:
        """Give the file and line of a key, or of the table if it has no such key."""
        offset = _key_index(self.source).lines_before(self._find(key, self.start))
        return f"{self.file}:{self.line + offset}"

    def fault(self, key: str, cause: str, remedy: str) -> None:
        self.faults.append(TutorError(cause, remedy, self.place(key)))

    @contextmanager
    def noting(self, key: str) -> Iterator[None]:
        """Turn an error into a fault at this key."""
        try:
            yield
        except TutorError as error:
            self.faults.append(error.at(self.place(key)))

    def has(self, key: str) -> bool:
        """Say whether an optional key is there."""
        self._asked.add(key)
        return key in self.values

    def get(self, key: str, kind: type[T], default: U) -> T | U:
        """Give a key's value, or the default if it is absent or of another type."""
        self._asked.add(key)
        if key not in self.values:
            return default
        value = self.values[key]
        if not isinstance(value, kind):
            self.fault(key, f"'{key}' has the wrong type", f"give {_TYPE_NAMES[kind]}")
            return default
        return value

    def text(self, key: str, required: bool = False) -> str:
        text = self.get(key, str, "").strip()
        if required and not text and isinstance(self.values.get(key, ""), str):
            self.fault(key, f"'{key}' is missing", f'add {key} = "..."')
        self._check_macros(key, text)
        return text

    def texts(self, key: str) -> tuple[str, ...]:
        items: list[Any] = self.get(key, list, [])
        if not all(isinstance(item, str) for item in items):
            self.fault(key, f"'{key}' holds something other than text", "put each item in quotes")
            return ()
        self._check_macros(key, " ".join(items))
        return tuple(items)

    def parsed(self, key: str, parse: Callable[[str], T], required: bool = True) -> T | None:
        """Give what `parse` makes of a key's text, or None if it is absent or at fault."""
        with self.noting(key):
            if text := self.text(key, required):
                return parse(text)
        return None

    def tables(self, key: str) -> Iterator["Block"]:
        """Yield each table of a list, and close it once the caller has read it."""
        position = self._find(key, self.start)
        if self.has(key) and isinstance(self.values[key], dict):
            self.fault(key, f"'{key}' is one table, and not a list of them", f"write [[{key}]], or {key} = [{{ ... }}]")
            return
        for item in self.get(key, list, list[Any]()):
            if not isinstance(item, dict):
                self.fault(key, f"'{key}' holds something other than a table", "write each item as { key = value }")
                continue
            position = self._find(next(iter(item), ""), position + 1)
            inner = Block(item, self.file, self.line, self.source, self.faults, start=position)
            yield inner
            inner.close()

    def pass_over_the_rest(self) -> None:
        """Stop reading after a fault, so that `close` doesn't call the other keys unknown."""
        self._asked.update(self.values)

    def close(self, misplaced: Mapping[str, str] = {}) -> None:
        """Report the keys that nobody asked for. `misplaced` says where some keys belong instead."""
        for key in self.values:
            if key not in self._asked and key in misplaced:
                self.fault(key, f"'{key}' is in the wrong place", misplaced[key])
            elif key not in self._asked:
                self.faults.append(unknown("key", key, sorted(self._asked), self.place(key)))

    def _find(self, key: str, start: int) -> int:
        return _key_index(self.source).position(key, start)

    def _check_macros(self, key: str, text: str) -> None:
        if _SWALLOWED_MACRO.search(text):
            self.fault(key, f"TOML has read a backslash in '{key}' as an escape", USE_SINGLE_QUOTES)
