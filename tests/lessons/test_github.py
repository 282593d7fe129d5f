r"""The lessons read as well on GitHub, which parses markdown first and looks for formulas in what is left.

So between plain dollars it eats the backslash of `\{` or `\,`, and takes a pair of `*` or `_` for emphasis. A `math`
fence and the dollar-backtick form are code to markdown, and so are safe.
"""

import re

import pytest
from markdown_it import MarkdownIt

from tests.courses import BUNDLED

GITHUB = MarkdownIt("commonmark").enable(["table", "strikethrough"])
BANNED = re.compile(r"\\(operatorname|DeclareMathOperator|newcommand|renewcommand|def|mbox|[hv]?phantom)\b")
CODE = re.compile(r"\$`.+?`\$|`.+?`", re.DOTALL)
FORMULA = re.compile(r"\$\$.+?\$\$|\$.+?\$", re.DOTALL)


def spoilt(markdown):
    """List what GitHub would refuse, change or leave raw."""
    found = []
    for token in GITHUB.parse(markdown):
        if token.type == "inline" or token.info == "math":
            found += [banned[0] for banned in BANNED.finditer(token.content)]
        if token.type != "inline":
            continue
        # Each piece of emphasis or code ends a run of text, and a formula must lie within one run.
        runs = "".join({"text": child.content, "softbreak": "\n"}.get(child.type, "\0") for child in token.children)
        source = CODE.sub("code", token.content)
        for formula in FORMULA.finditer(source):
            before = source[: formula.start()][-1:]
            after = source[formula.end() :][:1]
            if formula[0] not in runs or before not in " \n(" or after.isalnum():
                found.append(formula[0])
    return found


@pytest.mark.parametrize(
    "markdown",
    [
        r"$$\operatorname{size}(h)$$",
        "```math\n\\operatorname{size}(h)\n```",
        r"The set $\{ x \}$.",
        r"$$a \, b$$",
        r"Both $(f^*)$ and $(f^* - g)$ and $g^*$.",
        r"Both $\mathbb{E}_x$ and $f_{\theta}$.",
        "The $i$th point.",
        "A *ridge*-$x$ fit.",
    ],
)
def test_each_way_of_spoiling_a_formula_is_found(markdown):
    assert spoilt(markdown)


@pytest.mark.parametrize("markdown", ["```math\n\\{ f^* \\, g^* \\}\n```", r"The set $`\{ x \}`$, *and* ($x_i^2$)."])
def test_the_safe_forms_pass(markdown):
    assert spoilt(markdown) == []


@pytest.mark.parametrize("lesson", BUNDLED.files)
def test_every_formula_survives(lesson):
    assert spoilt(BUNDLED.files[lesson].read_text(encoding="utf-8")) == []
