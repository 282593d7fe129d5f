"""A formula as TeX should see it: without its comments, or what was typed only to get it past a markdown parser."""

import re

_ENTITIES = {"&lt;": "<", "&gt;": ">", "&amp;": "&", "&#124;": "|", "&nbsp;": "~", "\u200b": "", "\ufeff": ""}
_ENTITY = re.compile("|".join(_ENTITIES))
_BACKSLASHES = r"(?s)(\\+)([A-Za-z]+|.?)"
_NAME_IN_TEXT = r"\\(?:text[a-z]*|mathrm|mathtt|operatorname)\{[^{}]*\}"
_PER_CENT = r"\\.|(?<=\d) ?(%)"
_COMMENT = r"\\.|(\d ?%)|%.*"


def as_tex_sees_it(source: str, is_doubled: bool = False) -> str:
    r"""Clean a formula's source, keeping its lines. `is_doubled` is for one that was typed between \\( and \\)."""
    source = _ENTITY.sub(lambda found: _ENTITIES[found[0]], source)
    if is_doubled or _has_doubled_backslashes(source):
        source = re.sub(_BACKSLASHES, _halved, source)
    if _has_escaped_subscripts(source):
        source = source.replace(r"\_", "_")
    if "%" not in source:
        return source
    if "\n" not in source:  # where a comment would hide the closing delimiter too
        return re.sub(_PER_CENT, lambda found: r"\%" if found[1] else found[0], source)
    # After a digit it could be either, so it stays to be a fault.
    return re.sub(_COMMENT, lambda found: "" if found[0][0] == "%" else found[0], source)


def _has_doubled_backslashes(source: str) -> bool:
    r"""Say whether \\{ and \\alpha are meant as \{ and \alpha, and not as the end of a row."""
    if "\\\\" not in source:
        return False
    from tutor.render.typeset.latex.names import KNOWN_MACROS

    doubled = {following for slashes, following in re.findall(_BACKSLASHES, source) if len(slashes) == 2}
    if {"{", "}"} <= doubled or "begin" in doubled:
        return True
    has_rows = "&" in source or r"\begin" in source or r"\substack" in source
    macros = {name for name in doubled if name in KNOWN_MACROS and name.strip() and name not in ("R", "N", "Z", "S")}
    return bool(macros) and not has_rows


def _has_escaped_subscripts(source: str) -> bool:
    r"""Say whether \_ is meant as a subscript, as in x\_i, and not as the underscore of learning\_rate."""
    if r"\_" not in source or re.search(r"(?<!\\)_", source):
        return False
    return bool(re.search(r"\\_(?:[{\\]|[^\W_](?![^\W_]|\\_))", re.sub(_NAME_IN_TEXT, "", source)))


def _halved(found: re.Match[str]) -> str:
    slashes, following = found.groups()
    if len(slashes) == 1:
        return following if following in ("_", "*", "[", "]", "<") else found[0]
    if len(slashes) == 2 and not following.strip():  # the end of a row, which its author didn't double
        return found[0]
    return slashes[: (len(slashes) + 1) // 2] + following
