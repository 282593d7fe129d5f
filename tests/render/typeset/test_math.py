import re
from pathlib import Path

import pytest
from pylatexenc.latex2text import get_default_latex_context_db

from tutor.render.typeset import as_text, faults, typeset
from tutor.render.typeset.latex.names import KNOWN_MACROS, intended_name
from tutor.render.typeset.latex.symbols import SYMBOLS

MANUAL = (Path(__file__).parents[3] / "docs" / "math.md").read_text(encoding="utf-8")

LECTURE = {
    r"\mathcal{D} = \{Z_i\}_{i=1}^n \subseteq S": "𝒟 = {Zᵢ}ᵢ₌₁ⁿ ⊆ S",
    r"(\mathcal{Z},\mathfrak{Z},p)": "(𝒵, ℨ, p)",
    r"\operatorname*{argmax}_{y \in \mathcal{Y}} p(y \mid x)": "argmax_(y∈𝒴) p(y | x)",
    r"\hat{y}: \bigcup_{n=1}^{\infty} (\mathcal{X} \times \mathcal{Y})^n \to \mathcal{F}": "ŷ : ⋃ₙ₌₁^∞ (𝒳 × 𝒴)ⁿ → ℱ",
    r"R(f) = \mathbb{E}_{(X,Y) \sim p}[\ell(f(X), Y)]": "R(f) = 𝔼_((X,Y)∼p)[ℓ(f(X), Y)]",
    r"f^*(x) = \mathbb{E}[Y \mid X = x]": "f*(x) = 𝔼[Y | X = x]",
    r"R_n(f) = \frac{1}{n} \sum_{i=1}^n \ell(f, Z_i)": "Rₙ(f) = (1/n) Σᵢ₌₁ⁿ ℓ(f, Zᵢ)",
    r"\frac{\partial}{\partial \theta} R_n(\theta) = -2\mathbf{X}^T \mathbf{y}": "(∂/∂θ)Rₙ(θ) = −2Xᵀy",
    r"\hat{\theta} = (\mathbf{X}^T \mathbf{X})^{-1} \mathbf{X}^\top \mathbf{y}": "θ̂ = (XᵀX)⁻¹Xᵀy",
    r"\lim_{n \to \infty} \mathbb{E}_{\mathcal{D}}[R(f_{\mathcal{D}})] = 0": "lim_(n→∞) 𝔼_𝒟[R(f_𝒟)] = 0",
    r"\left[\frac{1}{\operatorname{size}(h)}\right]^n \tag{18}": "[1/size(h)]ⁿ  (18)",
    r"\{\text{``all linear models''}\} \approx \mathbb{R}^2": "{“all linear models”} ≈ ℝ²",
}
FRACTIONS_AND_ROOTS = {
    r"\frac{a}{b}^2": "(a/b)²",
    r"x/\frac{a}{b}": "x/(a/b)",
    r"x/-\frac{a}{b}": "x/−(a/b)",
    r"x/{\frac{a}{b}}": "x/(a/b)",
    r"\frac{1}{2n}": "1/(2n)",
    r"a - \frac{-b}{c}": "a − (−b/c)",
    r"\frac12 x": "(1/2)x",
    r"2\frac12": "2(1/2)",
    r"\frac12\,x": "(1/2) x",
    r"1 - \frac{d}{n} = -\frac{1}{10^6}": "1 − d/n = −1/10⁶",
    r"\frac{\frac ab}{\frac cd}": "(a/b)/(c/d)",
    r"\frac{\sigma^2 d}{n}": "σ²d/n",
    r"\frac{\log n}{n} + \frac{\log(n)}{n!}": "(log n)/n + log(n)/n!",
    r"\frac{(a)+(b)}{(c)(d)}": "((a) + (b))/((c)(d))",
    r"\frac{1}{|h|^n}": "1/|h|ⁿ",
    r"\frac{1}{|a|+|b|}": "1/(|a| + |b|)",
    r"\frac{1}{\text{n-1}} + \frac{1}{\mathrm{2n}}": "1/(n-1) + 1/(2n)",
    r"\frac{\text{test risk}}{\text{noise}^2}": "(test risk)/noise²",
    r"\frac{\sum_i x_i}{n}": "(Σᵢ xᵢ)/n",
    r"\log\frac{a}{b}": "log(a/b)",
    r"\frac{n}{2}!": "(n/2)!",
    r"\frac{\sigma}{\sqrt n}": "σ/√n",
    r"\sqrt{2}\pi \ne \sqrt{2\pi}": "(√2)π ≠ √(2π)",
    r"\sqrt{x}^2 \ne \sqrt{x^2}": "(√x)² ≠ √(x²)",
    r"\sqrt[3]{x+1}^2": "((x + 1)^(1/3))²",
}
SCRIPTS_AND_SPACING = {
    r"x^23": "x²3",
    r"x^2_i": "xᵢ²",
    r"{x^2}^3 + x^{2^3}": "(x²)³ + x^(2³)",
    r"f_\theta x + f^* x": "f_θ x + f* x",
    r"f''(x) + g^\prime": "f′′(x) + g′",
    r"e^{-x^2/2}": "e^(−x²/2)",
    r"\bar{x}^2 \ne \overline{x^2}": "x̄² ≠ bar(x²)",
    r"\hat{f_n}": "f̂ₙ",
    r"a-b=-c\cdot(-1)": "a − b = −c · (−1)",
    r"x\in[-1,1)": "x ∈ [−1, 1)",
    r"1,000 + 1{,}000 + 0.5": "1,000 + 1,000 + 0.5",
    r"p(y|x)p(x|y)": "p(y | x)p(x | y)",
    r"2|x|-|-y|": "2|x| − |−y|",
    r"\|\cdot\|_2 + p(\cdot|x)": "‖·‖₂ + p(· | x)",
    r"\{x | |x|<1\}": "{x | |x| < 1}",
    r"\arg\min_\theta -f + \operatorname{arg\,max} g": "argmin_θ −f + argmax g",
    r"\underset{f}{\arg\min}\, R": "argmin_f R",
    r"\operatorname{bias}^2+a\mathrm{Var}(x)": "bias² + a Var(x)",
    r"2\sin^2 x\cos(x)": "2 sin² x cos(x)",
    r"x:=y \not\in A": "x := y ∉ A",
    r"\text{if \(x>0\), k-fold}": "if x > 0, k-fold",
    r"\int_0^1 f(x)\,dx": "∫₀¹ f(x) dx",
    r"\begin{pmatrix}1&-2\\a+b&c\end{pmatrix}^{-1}": "(1, −2; a + b, c)⁻¹",
    r"\begin{cases}0&x<0\\[2pt]1&\text{else}\end{cases}": "{0, x < 0; 1 else}",
    r"\begin{aligned}a&=b\\&-c\\-d&=e\end{aligned}": "a = b − c; −d = e",
}
AS_PEOPLE_TYPE_IT = {
    r"A \backslash B": "A \\ B",
    r"\Re z + \square + \mathds{1}_A": "ℜz + □ + 𝟙_A",
    r"{\rm Var}(x) + {\cal L} + \cal{L}(x)": "Var(x) + ℒ + ℒ(x)",
    r"\left(\cal L\right) x": "(ℒ)x",
    r"\color{red}{x} + \textcolor[rgb]{1,0,0}{y}": "x + y",
    r"{a + 1 \over b} + {n \choose k}": "(a + 1)/b + C(n, k)",
    r"2 + \left( a \over b + c \right) + 3": "2 + (a/(b + c)) + 3",
    r"\check x + \underline x + \underline{xy}": "x̌ + x̲ + underline(xy)",
    r"a \hspace{1em} b \hspace{2pt} c \hspace{-1em} d \kern 2em e": "a  b cd  e",
    r"a \phantom{xyz} b \vphantom{\sum} c": "a bc",
    r"\sum_{\substack{i < n \\ j \ne i}} x": "Σ_(i<n,j≠i) x",
    r"\text{if $x>0$ or $y$, caf\'e}": "if x > 0 or y, café",
    r"a \xrightarrow[n]{p} b": "a →ₙᵖ b",
    r"a \not\mid b, \not\exists x": "a ∤ b, ∄x",
    r"\cancel{2} x": "cancel(2)x",
    r"\begin{array}{cc} a & b \end{array}": "[a b]",
    r"\left( \begin{array}{cc|c} a & b & 1 \cr c & d & 2 \end{array} \right)^T": "(a b | 1; c d | 2)ᵀ",
    r"\left\{ \begin{array}{ll} 0 & x < 0 \\ 1 & \mbox{else} \end{array} \right.": "{0, x < 0; 1 else}",
    r"\left\{ \begin{aligned} x &= 1 \\ y &= 2 \end{aligned} \right.": "{x = 1; y = 2}",
    r"\begin{eqnarray} a & = & b \\ & = & c \end{eqnarray}": "a = b = c",
    r"\begin{array}{rcl} a &=& b \\ c &=& d \end{array}": "a = b; c = d",
    r"\begin{alignat}{2} a &= b \end{alignat}": "a = b",
    r"\begin{equation} \tag{1} \label{a_b} x \end{equation}": "x  (1)",
    r"\begin{aligned} a &= b \\ & \quad - c + ... + d \end{aligned}": "a = b − c + ... + d",
    r"x_a {}_1F_1": "xₐ₁F₁",
    r"95% + x": "95% + x",
    r"a &lt; b \* c": "a < b ∗ c",
    r"\\{ x \\} \\, \\alpha": "{x} α",
    r"\sum\_{j \ne y\_i} w\_j": "Σ_(j≠yᵢ) wⱼ",
    r"max\_depth + \text{a\_b}": "max_depth + a_b",
    "x\u200b": "x",
}
FORMULAS = LECTURE | FRACTIONS_AND_ROOTS | SCRIPTS_AND_SPACING | AS_PEOPLE_TYPE_IT


@pytest.mark.parametrize(("source", "shown"), FORMULAS.items())
def test_a_formula_shows_as_unicode(source, shown):
    assert as_text(f"${source}$") == shown
    assert faults(f"$${source}$$", 38) == []


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (r"\frac1n\sum_{i=1}^n \theta_i x_i^2", "(1/n) sum_(i=1)^n theta_i x_i^2"),
        (r"\hat\Sigma - \Sigma^{-1}", "Sigma_hat - Sigma^(-1)"),
        (r"\mathbf{X}^\top\boldsymbol\theta \le \sqrt{n}", "X^T theta <= sqrt(n)"),
        (r"\hat{a}bc + \check e + \text{não é} \square", "a_hat bc + e_check + nao e[]"),
    ],
)
def test_a_formula_shows_as_ascii(source, shown):
    assert as_text(f"${source}$", ascii_only=True) == shown


def test_bold_letters_are_ordinary_letters_in_bold():
    assert typeset(r"$2\mathbf{x}_i$", 20) == ((("2", "math"), ("x", "math strong"), ("ᵢ", "math")),)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (r"\frac{a}", "lacks an argument"),
        ("x^", "lacks an argument"),
        ("x^2^3", "double superscript"),
        ("x_a_b", "double subscript"),
        ("{x", "don't pair up"),
        ("x}", "don't pair up"),
        (r"\begin{cases} x", "don't pair up"),
        (r"\left( x", "don't pair up"),
        (r"\left x \right)", "not followed by a bracket"),
        ("y% + x", "would hide"),
        (r"a \over b \over c", "ambiguous"),
        (r"a \kern b", "not followed by a length"),
        (r"\sqrt[3{x}", "never closed"),
        (r"\def\a{\a x} \a", "never stops expanding"),
        (r"\newcommand{\a}[1]{#1} \a", "lacks an argument"),
        (r"\newcommand{a}{b}", "not followed by a macro's name"),
        ("{a & b}", "out of place"),
        (r"\text{a \frac12}", "inside"),
        (r"\alhpa", "unknown math macro"),
        (r"\begin{bmatrx}1\end{bmatrx}", "unknown math environment"),
    ],
)
def test_a_broken_formula_is_a_fault_and_shows_as_its_source(source, cause):
    [(line, error)] = faults(f"${source}$", 76)
    assert line == 0
    assert cause in error.cause
    assert as_text(f"${source}$") == f"${source}$"


@pytest.mark.parametrize("name", ["Var", "E", "sign", "sinc", "prob", "diag", "bbeta", "succneq", "mathb", "Prob"])
def test_a_name_that_is_only_similar_is_not_offered(name):
    [(_, error)] = faults(f"$\\{name}$", 76)
    assert error.remedy.startswith("define it first")


def test_no_macro_of_latex_is_taken_for_a_misspelling_of_another():
    database = get_default_latex_context_db()
    real = {spec.macroname for spec in database.iter_macro_specs()} - KNOWN_MACROS
    assert len(real) > 500
    assert {name: meant for name in real if (meant := intended_name(name, KNOWN_MACROS))} == {}


def test_every_symbol_has_a_spelling_in_ascii():
    spelt = {name: as_text(f"$\\{name}$", ascii_only=True) for name, atom in SYMBOLS.items() if not atom.is_blank}
    assert [name for name, text in spelt.items() if text in ("", "?")] == []


def test_the_manual_shows_what_the_typesetter_does():
    examples = re.findall(r"^\| `(.+?)` \| `(.+?)` \|$", MANUAL, re.MULTILINE)
    assert len(examples) > 20
    assert [(source, as_text(f"${source}$")) for source, _ in examples] == examples


def test_the_manual_lists_every_macro():
    listed = set(re.findall("[A-Za-z]+", MANUAL))
    assert {name for name in KNOWN_MACROS if name.isalpha() and not re.match("[bB]igg?[lrm]$", name)} <= listed
