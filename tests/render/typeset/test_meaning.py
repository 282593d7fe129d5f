"""Random formulas have the same value in LaTeX as on the screen, read by the usual rules of precedence."""

import math
import random
import re
import unicodedata

import pytest

from tutor.core.text import text_of, width_of
from tutor.render.typeset import as_text, typeset
from tutor.render.typeset.flow import widest_unit
from tutor.render.typeset.latex.conversion import convert
from tutor.render.typeset.tall import drawings

VALUES = {"a": 1.3, "b": 0.7, "n": 2.9, "x": 1.9}
SUM, PRODUCT, POWER, ATOM = range(4)


def formula(rng, depth):
    """LaTeX, its value, and how tightly it binds on the page, where a fraction or root needs no brackets."""

    def part(at_least=SUM):
        source, value, binding = formula(rng, depth - 1)
        return (source if binding >= at_least else rng.choice(["(%s)", r"\left(%s\right)"]) % source), value

    if depth == 0 or rng.random() < 0.15:
        name = rng.choice([*VALUES, "2", "3", "10", "0.5"])
        return name, VALUES.get(name) or float(name), ATOM
    match rng.choice(["+", "-", "neg", "cdot", "beside", "slash", "frac", "frac", "frac", "power", "root", "abs"]):
        case "+" | "-" as sign:
            (left, x), (right, y) = part(), part(PRODUCT)
            return f"{left} {sign} {right}", x + y if sign == "+" else x - y, SUM
        case "neg":
            source, x = part(PRODUCT)
            return f"-{source}", -x, SUM
        case "cdot":
            (left, x), (right, y) = part(PRODUCT), part(POWER)
            return rf"{left} \cdot {right}", x * y, PRODUCT
        case "beside":
            (left, x), (right, y) = part(PRODUCT), part(POWER)
            return f"{left} ({right})" if right[0].isdigit() else f"{left} {right}", x * y, PRODUCT
        case "slash":
            (left, x), (right, y) = part(PRODUCT), part(POWER)
            return f"{left} / {right}", x / y, SUM  # bracketed as a factor: a/b c has no agreed meaning
        case "frac":
            (left, x), (right, y) = part(), part()
            return rf"\frac{{{left}}}{{{right}}}", x / y, ATOM
        case "power":
            (left, x), (right, y) = part(ATOM), part()
            return f"{left}^{{{right}}}", math.pow(x, y), POWER
        case "root":
            (source, x), index = part(), rng.choice([2, 2, 3])
            return rf"\sqrt{'[3]' * (index == 3)}{{{source}}}", math.pow(x, 1 / index), ATOM
    source, x = part()
    return rf"\left\lfloor {source} + 0.123 \right\rfloor", math.floor(x + 0.123), ATOM


def value_of(text, slash_takes_all):
    """Read the screen. Some read a/bc as a/(bc) and some as (a/b)c; the output must be right for both."""
    text = re.sub("[⁰¹²³⁴-⁾ⁿᵃᵇˣ]+", lambda run: f"^({unicodedata.normalize('NFKC', run[0])})", text)
    for sign, plain in {"−": "-", "·": "*", "⌊": "F(", "⌋": ")", "floor": "F", "sqrt": "√"}.items():
        text = text.replace(sign, plain)
    tokens = ["end", *reversed(re.findall(r"[0-9.]+|\S", text))]

    def take(*wanted):
        return tokens.pop() if tokens[-1] in wanted else None

    def total():
        value = -product() if take("-") else product()
        while sign := take("+", "-"):
            value += product() if sign == "+" else -product()
        return value

    def product():
        value = beside()
        while sign := take("*", "/"):
            value = value * beside() if sign == "*" else value / (beside() if slash_takes_all else power())
            value = beside(value)
        return value

    def beside(value=None):
        value = power() if value is None else value
        while tokens[-1] not in ("end", ")", "+", "-", "*", "/"):
            value *= power()
        return value

    def power():
        value = atom()
        return math.pow(value, power()) if take("^") else value

    def atom():
        token = tokens.pop()
        if token == "(":
            value = total()
            assert take(")")
            return value
        if token in "√F":
            return (math.sqrt if token == "√" else math.floor)(atom())
        return VALUES.get(token) or float(token)

    value = total()
    assert tokens == ["end"]
    return value


def samples(seed, count):
    rng = random.Random(seed)
    while count:
        try:
            source, value, _ = formula(rng, rng.randint(1, 4))
        except (ValueError, ArithmeticError):
            continue
        count -= 1
        yield source, value


@pytest.mark.parametrize("ascii_only", [False, True])
def test_a_formula_keeps_its_value(ascii_only):
    for source, value in samples(1, 600):
        text = as_text(f"${source}$", ascii_only)
        for slash_takes_all in (False, True):
            assert value_of(text, slash_takes_all) == pytest.approx(value, rel=1e-9, abs=1e-9), (source, text)


def on_one_line(rows):
    """Read a drawing by eye: find its baseline, and go along it."""
    columns = ["".join(column) for column in zip(*rows, strict=True)]
    first = next(column for column in columns if column.strip(" ~┌│⎛⎜⎝⎢⎣"))
    baseline = re.search("[^ ~]", first).start()
    line = rows[baseline]
    text = ""
    start = 0
    while start < len(line):
        end = start + 1
        if "┌" in columns[start] and line[start] == "│":
            roof = columns[start].index("┌")
            end = re.compile("┌~+").match(rows[roof], start).end()
            text += f"√({on_one_line([row[start + 1 : end] for row in rows[roof + 1 :]])})"
        elif line[start] == "─":
            end = re.compile("─+").match(line, start).end()
            part = [row[start:end] for row in rows]
            text += f"(({on_one_line(part[:baseline])})/({on_one_line(part[baseline + 1 :])}))"
        elif line[start] == " " and columns[start].strip():
            end = re.compile(" +").match(line, start).end()
            power = on_one_line([row[start:end] for row in rows[:baseline]]).strip()
            text += power if re.match("[⁰¹²³⁴-⁾ⁿᵃᵇˣ]", power) else f"^({power})"
        else:
            text += line[start].translate(str.maketrans("⎛⎜⎝⎞⎟⎠⎢⎣⎥⎦", "((()))⌊⌊⌋⌋"))
        start = end
    return text


def test_every_drawing_of_a_formula_keeps_its_value():
    tall = 0
    for source, value in samples(3, 300):
        for drawing in set(drawings(source, False)):
            tall += len(drawing) > 1
            width = max(map(width_of, drawing))
            rows = [text_of(line).replace("╲", " ").ljust(width) for line in drawing]
            rows = [re.sub("(?<=┌)─+", lambda roof: "~" * len(roof[0]), row) for row in rows]
            assert value_of(on_one_line(rows), True) == pytest.approx(value, rel=1e-9, abs=1e-9), (source, rows)
    assert tall > 150


def test_a_formula_whose_terms_fit_breaks_only_between_them():
    broken = 0
    for source, _ in samples(2, 400):
        markdown = f"$${source} = {source} + 1$$"
        is_drawn = any(max(map(width_of, drawing)) <= 30 for drawing in drawings(markdown.strip("$"), False))
        if not is_drawn and widest_unit(convert(markdown.strip("$"), True, False).rows[0]) <= 30:
            lines = [text_of(line).strip() for line in typeset(markdown, 30)]
            broken += len(lines) > 1
            assert " ".join(lines) == as_text(markdown).strip()
            assert all(line[0] in "=+−" for line in lines[1:])
            assert all(line.count("(") == line.count(")") for line in lines)
    assert broken > 50
