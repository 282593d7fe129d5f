import re
from pathlib import Path

import pytest

from tutor.render.typeset import as_text, faults, typeset
from tutor.render.typeset.latex.reader import KNOWN_MACROS

MANUAL = (Path(__file__).parents[2] / "docs" / "math.md").read_text(encoding="utf-8")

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


@pytest.mark.parametrize(("source", "shown"), [*(LECTURE | FRACTIONS_AND_ROOTS | SCRIPTS_AND_SPACING).items()])
def test_a_formula_shows_as_unicode(source, shown):
    assert as_text(f"${source}$") == shown
    assert faults(f"$${source}$$", 38) == []


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (r"\frac1n\sum_{i=1}^n \theta_i x_i^2", "(1/n) sum_(i=1)^n theta_i x_i^2"),
        (r"\hat\Sigma - \Sigma^{-1}", "Sigma_hat - Sigma^(-1)"),
        (r"\mathbf{X}^\top\boldsymbol\theta \le \sqrt{n}", "X^T theta <= sqrt(n)"),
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
        ("50% + x", "would hide"),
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


def test_the_manual_shows_what_the_typesetter_does():
    examples = re.findall(r"^\| `(.+?)` \| `(.+?)` \|$", MANUAL, re.MULTILINE)
    assert len(examples) > 20
    assert [(source, as_text(f"${source}$")) for source, _ in examples] == examples


def test_the_manual_lists_every_macro():
    listed = set(re.findall("[A-Za-z]+", MANUAL))
    assert {name for name in KNOWN_MACROS if name.isalpha() and not re.match("[bB]igg?[lrm]$", name)} <= listed
