r"""What lies between \begin and \end, as rows of cells of tokens."""

import re
from collections.abc import Sequence

from tutor.render.typeset.latex.tokens import TexToken, group, spelling_of, without_spaces

TokenRow = list[list[TexToken]]

_NUMBERED = ["align", "alignat", "flalign", "eqnarray", "equation", "gather", "multline"]
DISPLAYS = (*_NUMBERED, *(f"{name}*" for name in _NUMBERED), "displaymath", "subequations")
ALIGNED = (*DISPLAYS, "aligned", "alignedat", "split", "gathered", "multlined", "subarray")
_UNFENCED = ("matrix", "smallmatrix", "array")
FENCES = {
    **dict.fromkeys(_UNFENCED, ("[", "]")),
    "bmatrix": ("[", "]"),
    "pmatrix": ("(", ")"),
    "Bmatrix": ("{", "}"),
    "vmatrix": ("|", "|"),
    "Vmatrix": ("‖", "‖"),
    "cases": ("{", "}"),
}
_SYNONYMS = {"dcases": "cases", **{f"{name}*": name for name in FENCES if name.endswith("matrix")}}
ENVIRONMENTS = (*FENCES, *ALIGNED, *_SYNONYMS)
ROW_ENDS = ("\\", "cr", "newline")

_TAKES_COLUMNS = ("array", "subarray", "alignat", "alignat*", "alignedat")
_GRID_BETWEEN = {
    ("(", ")"): "pmatrix",
    ("[", "]"): "bmatrix",
    (r"\lbrack", r"\rbrack"): "bmatrix",
    ("|", "|"): "vmatrix",
    (r"\|", r"\|"): "Vmatrix",
    (r"\{", r"\}"): "Bmatrix",
    (r"\{", "."): "cases",
    (r"\lbrace", "."): "cases",
}
_EXTRA_HEIGHT = re.compile(r"\*?\[-?[\d.]+(pt|ex|em|mm|cm|in)]")
_PLACEMENT = re.compile(r"\[[tbclr]]")


def grid_name(environment: TexToken) -> str:
    """Give the name under which FENCES lists an environment."""
    return _SYNONYMS.get(environment.name, environment.name)


def display_rows(tokens: Sequence[TexToken]) -> list[TokenRow]:
    """Cut a whole formula into rows, looking inside the aligned environments that are all it holds."""
    rows = split_rows(tokens)
    if len(rows) != 1 or len(rows[0]) != 1:
        return rows
    cell = rows[0][0]
    solid = without_spaces(cell)
    if not solid or solid[0].kind != "environment" or not _is_aligned(solid[0]):
        return rows
    inner = environment_rows(solid[0]) or [[[]]]
    inner[-1][-1] += cell[cell.index(solid[0]) + 1 :]  # a full stop, or a tag
    return display_rows(inner[0][0]) if len(inner) == len(inner[0]) == 1 else inner


def environment_rows(environment: TexToken) -> list[TokenRow]:
    """Cut an environment into rows, leaving out the arguments that only lay it out."""
    tokens = list(environment.inside)
    if environment.name in ("array", "aligned", *_SYNONYMS) and _PLACEMENT.fullmatch(spelling_of(tokens[:3])):
        del tokens[:3]
    columns = ""
    first = next(iter(without_spaces(tokens)), None)
    if environment.name in _TAKES_COLUMNS and first and first.kind == "group":
        columns = spelling_of(first.inside)
        del tokens[: tokens.index(first) + 1]
    rows = split_rows(tokens)
    if environment.name.startswith("eqnarray") or _holds_equations(environment, rows):
        return [[row[0], [token for cell in row[1:3] for token in cell], *row[3:]] if row[1:] else row for row in rows]
    return [_with_rules(row, columns) for row in rows]


def is_grid(environment: TexToken) -> bool:
    """Say whether an environment is a matrix or cases, and not rows of formulas."""
    return not _is_aligned(environment)


def split_rows(tokens: Sequence[TexToken]) -> list[TokenRow]:
    r"""Cut tokens at each \\ and &. A row's \tag moves to its end, and its \label is dropped."""
    lines: list[list[TexToken]] = [[]]
    for token in _with_fences_merged(tokens):
        if token.kind == "macro" and token.name in ROW_ENDS:
            lines.append([])
            continue
        lines[-1].append(token)
        if token.name == "]" and len(lines) > 1 and _EXTRA_HEIGHT.fullmatch(_compact(lines[-1][:14])):
            lines[-1].clear()
    rows = [_cells(_with_tag_last(line)) for line in lines]
    return [row for row in rows if any(without_spaces(cell) for cell in row)]


def _compact(tokens: Sequence[TexToken]) -> str:
    return spelling_of(without_spaces(tokens))


def _cells(line: Sequence[TexToken]) -> TokenRow:
    cells: TokenRow = [[]]
    for token in line:
        if token.spelling == "&":
            cells.append([])
        else:
            cells[-1].append(token)
    return cells


def _with_tag_last(line: list[TexToken]) -> list[TexToken]:
    kept: list[TexToken] = []
    tag: list[TexToken] = []
    pending: list[TexToken] = []  # a \tag or \label whose argument has yet to come
    for token in line:
        if token.spelling in (r"\tag", r"\label") or (pending and token.spelling in (" ", "*")):
            pending.append(token)
        elif pending:
            if pending[0].name == "tag":
                tag += [*pending, token]
            pending = []
        else:
            kept.append(token)
    return [*kept, *tag, *pending]


def _is_aligned(environment: TexToken) -> bool:
    return environment.name in ALIGNED or _holds_equations(environment, split_rows(environment.inside))


def _holds_equations(environment: TexToken, rows: list[TokenRow]) -> bool:
    """Say whether an array lays out equations, as `a &=& b` does."""
    return environment.name == "array" and any(_compact(row[1]).startswith("=") for row in rows if len(row) > 1)


def _with_rules(row: TokenRow, columns: str) -> TokenRow:
    """Add a cell for each rule between an array's columns, as in an augmented matrix."""
    cells = list(row)
    for index, letter in enumerate(re.findall(r"[lcr]|\|", re.sub(r"\|+", "|", columns.strip("| ")))):
        if letter == "|" and index < len(cells):
            cells.insert(index, [TexToken("character", "|")])
    return cells


def _with_fences_merged(tokens: Sequence[TexToken]) -> Sequence[TexToken]:
    r"""Turn \left( \begin{array} ... \right) into a pmatrix, and likewise for the other brackets."""
    solid = [index for index, token in enumerate(tokens) if token.spelling != " "]
    result = list(tokens)
    for start in reversed(range(len(solid) - 4)):
        left, opening, grid, right, closing = (tokens[index] for index in solid[start : start + 5])
        if grid.kind != "environment" or (left.spelling, right.spelling) != (r"\left", r"\right"):
            continue
        name = _GRID_BETWEEN.get((opening.spelling, closing.spelling))
        if name and (grid.name in _UNFENCED or (name == "cases" and grid.name in ALIGNED)):
            merged = TexToken("environment", name, grid.position, _joined(environment_rows(grid)))
            result[solid[start] : solid[start + 4] + 1] = [merged]
    return result


def _joined(rows: list[TokenRow]) -> tuple[TexToken, ...]:
    """Undo `split_rows`."""
    tokens: list[TexToken] = []
    for row in rows:
        for cell in row:
            tokens += [group(cell), TexToken("character", "&")]
        tokens[-1] = TexToken("macro", "\\")
    return tuple(tokens)
