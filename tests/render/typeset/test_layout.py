import pytest

from tutor.core.text import text_of
from tutor.render.typeset import as_text, faults, typeset, wrap
from tutor.render.typeset.source.markdown import outline


def shown(markdown, width=38, ascii_only=False):
    return [text_of(line) for line in typeset(markdown, width, ascii_only)]


def test_inline_styles_nest():
    [line] = typeset("**a *b* $x$** `c` [d](http://e/é)", 76)
    assert [span for span in line if span[0].strip()] == [
        ("a ", "strong"),
        ("b", "strong emph"),
        ("x", "strong math"),
        ("c", "code"),
        ("d", "link"),
        (" (http://e/é)", "muted"),
    ]


@pytest.mark.parametrize(
    ("markdown", "lines"),
    [
        ("\n\n### Title\ntext\nmore  \nnext\n\n\n", ["Title", "", "text more", "next"]),
        ("- one two three four five\n  - b\n- c", ["• one two three four", "  five", "  ◦ b", "• c"]),
        ("9. a\n\n10. b", [" 9. a", "", "10. b"]),
        ("> a\n>\n> - b", ["│ a", "│", "│ ◦ b"]),
        ("a\n\n---", ["a", "", "─" * 20]),
        ("![a *cat*](cat.png) <http://a.b>", ["[Figure: a cat", "(cat.png)]", "http://a.b"]),
        ("```\nif x:\n\ty = one + two + three\n\nz\n```", ["if x:", "    y = one + two +", "↪ three", "", "z"]),
        ("a <!-- b --> c\n<!--\n\n## d\n-->\ne", ["a c", "", "e"]),
        ("<!-- a --> b <!-- c", ["b <!-- c"]),
        ("<b>[bold]x[/]</b>", ["<b>[bold]x[/]</b>"]),
        ("\x1b[2J &#27; `\x07`", [r"\x1b[2J � \x07"]),
        ("$30 to $50", ["$30 to $50"]),
        ("漢字" * 4 + "$x^2+y$漢字。", ["漢字" * 4, "x² + y漢字。"]),
        ("漢字" * 6, ["漢字" * 5, "漢字"]),
        ("$\\hat f$ " * 11, [" ".join(["f̂"] * 10), "f̂"]),
        (
            "| a | b |\n|-|-:|\n| one two three four | 10 |",
            ["a                  b", "─" * 16 + "  ──", "one two three     10", "four"],
        ),
    ],
)
def test_markdown_at_twenty_columns(markdown, lines):
    assert shown(markdown, 20) == lines


@pytest.mark.parametrize(
    "markdown",
    ["a\n$$x\n- y$$\nb", "a\n$$\nx\n- y\n$$\nb", "a \\[x-y\\] b", "a\n```math\nx-y\n```\nb", "a\n\n$$ x-y $$\n\nb"],
)
def test_every_way_to_write_a_display(markdown):
    assert shown(markdown) == ["a", "", "    x − y", "", "b"]


def test_the_parser_gives_each_block_its_lines():
    tokens = outline("a\n$$\nx\n$$\n<!--\n## no\n-->\n## yes")
    assert [(token.type, token.map) for token in tokens if token.level == 0 and token.map] == [
        ("paragraph_open", [0, 1]),
        ("display", [1, 4]),
        ("comment", [4, 7]),
        ("heading_open", [7, 8]),
    ]


def test_an_inline_formula_moves_whole_with_its_punctuation():
    assert shown("So we have ($a + b = c$), then", 20) == ["So we have", "(a + b = c), then"]


def test_a_formula_breaks_at_relations_then_terms_and_only_then_within_one():
    formula = "$a + b = (c + d)^2 + (e + f)^2$"
    assert shown(formula, 22) == ["a + b", "= (c + d)² + (e + f)²"]
    assert shown(formula, 12) == ["a + b", "= (c + d)²", "+ (e + f)²"]
    assert shown("$(aaa + bbb + ccc)^2$", 12) == ["(aaa + bbb", "+ ccc)²"]
    assert faults(formula, 3) == []
    assert "needs 3 columns and has 2" in str(faults(formula, 2)[0][1])
    assert "needs 4 columns and has 3" in str(faults(formula + ",", 3)[0][1])


def test_a_long_set_breaks_between_its_conditions():
    formula = r"""$$\mathcal{F} = \left\{ \hat{y} \in \mathcal{Y}^{\mathcal{X}} : \exists \theta \in \mathbb{R}^{d+1}
        \text{ s.t. } \hat{y}(x) = \hat{y}(x,\theta) = \theta_0 + \sum_{i=1}^d \theta_i x_i,
        \, \forall x \in \mathcal{X} \right\}$$"""
    assert faults(formula, 38) == []
    assert [line.strip() for line in shown(formula)] == [
        "ℱ = {ŷ ∈ 𝒴^𝒳 : ∃θ ∈ ℝᵈ⁺¹ s.t.",
        "ŷ(x) = ŷ(x, θ)",
        "= θ₀ + Σᵢ₌₁ᵈ θᵢxᵢ, ∀x ∈ 𝒳}",
    ]


def test_a_display_gives_up_its_indent_before_it_breaks():
    assert shown("$$a + b = c + d$$", 14) == [" a + b = c + d"]


def test_aligned_rows():
    formula = r"$$\begin{aligned} R(f) &= a + b \\ &- c \\ x &\le y \end{aligned}$$"
    assert shown(formula) == ["    R(f) = a + b", "         − c", "       x ≤ y"]
    assert shown(formula, 9) == ["R(f)", "  = a + b", "  − c", "x ≤ y"]


def test_a_matrix_is_tall_only_in_a_display_with_room():
    formula = r"$$X = \begin{bmatrix} 1 & x_1 \\ 1 & x_2 \\ 1 & 100 \end{bmatrix}^T$$"
    assert shown(formula) == ["        ⎡1   x₁⎤ᵀ", "    X = ⎢1   x₂⎥", "        ⎣1  100⎦"]
    assert shown(formula, ascii_only=True) == ["        [1  x_1]^T", "    X = [1  x_2]", "        [1  100]"]
    assert as_text(formula).strip() == "X = [1 x₁; 1 x₂; 1 100]ᵀ"


def test_cases():
    formula = r"$$\ell = \begin{cases} 0 & \text{if } y = z \\ 1 & \text{otherwise} \end{cases}$$"
    assert shown(formula) == ["    ℓ = ⎧ 0  if y = z", "        ⎩ 1  otherwise"]
    assert shown(formula, 17) == ["ℓ = {0 if y = z;", "  1 otherwise}"]


def test_a_table_too_wide_is_a_fault_and_loses_nothing():
    table = "text\n\n| degree | training |\n|-|-|\n| 1 | 0.25 |\n| 2 | 0.125 |"
    assert faults(table, 16) == []
    assert [(line, error.cause) for line, error in faults(table, 15)] == [(2, "this table needs 16 columns and has 15")]
    assert shown(table, 15)[2:] == ["degree: 1", "training: 0.25", "", "degree: 2", "training: 0.125"]


def test_faults_name_their_lines_and_the_nearest_macro():
    markdown = "$x$\nand $\\alhpa$\n\n- a\n  $\\thta$\n\n$$\nx +\n\\sgima\n$$\n\n```math\n\\lamda\n```\n\n$x"
    found = [(line, error.remedy) for line, error in faults(markdown, 76)]
    nearest = {1: "alpha", 4: "theta", 8: "sigma", 12: "lambda"}
    assert found[:4] == [(line, f"did you mean '\\{name}'?") for line, name in nearest.items()]
    assert [line for line, _ in found[4:]] == [15]


def test_ascii_is_transliterated_before_it_is_wrapped():
    assert shown("- θ ≤ $\\alpha$ ε", 16, ascii_only=True) == ["- theta <= alpha", "  epsilon"]


def test_text_for_a_screen_reader_is_not_wrapped():
    assert as_text("word " * 500 + "\n\n---") == " ".join(["word"] * 500) + "\n\n───"


def test_wrap_keeps_styles_and_reads_no_markdown():
    line = (("**a** b", "warn"), ("c $d$\n", ""), ("e", "muted"))
    assert wrap(line, 6) == ((("**a**", "warn"),), (("b", "warn"), ("c $d$", "")), (("e", "muted"),))
