import pytest
from hypothesis import given
from hypothesis import strategies as st

from tutor.core.transliterate import to_ascii

SPELLINGS = {
    "noise², xᵢ and Rₙ(f̂)": "noise^2, x_i and R_n(f_hat)",
    "x⁻¹ + 10¹² + xⁿᵏ + x⁻y": "x^(-1) + 10^12 + x^(nk) + x^- y",
    "xᵢyᵢ xᵢⱼ x²3": "x_i y_i x_ij x^2 3",
    "sin(πx) 2πσ² λΔ": "sin(pi x) 2 pi sigma^2 lambda Delta",
    "ŷ θ̂ₙ x̄ aŷb": "y_hat theta_hat_n x_bar a y_hat b",
    "Σᵢ₌₁ⁿ ∑x ∫f": "sum_(i=1)^n sum x integral f",
    "−1 ≤ x ≈ 2 ≠ ∞": "-1 <= x ~ 2 != inf",
    "x∈ℝᵈ → 𝔼‖x‖, y ∉ A": "x in R^d -> E||x||, y not in A",
    "2·3 × 4, f(·)": "2*3 * 4, f(.)",
    "½x, 1½, 1/½": "(1/2)x, (1+1/2), 1/(1/2)",
    "√n √2.5 √(n+1) a√π": "sqrt(n) sqrt(2.5) sqrt(n+1) a sqrt(pi)",
    "a ≰ b": "a not <= b",
    "A função não é": "A funcao nao e",
    "Öl, où, añö, mã, Việt tế, ô": "Ol, ou, ano, ma, Viet te, o",
    "func\u0327a\u0303o": "funcao",
    "всё, η συνάρτηση": "vse, i synartisi",
    "â and ẍ": "a_hat and x_ddot",
    "naïve rôle, São Tomé, Gödel’s “x”": 'naive role, Sao Tome, Godel\'s "x"',
}


@pytest.mark.parametrize(("text", "spelt"), SPELLINGS.items())
def test_meaning_is_kept(text, spelt):
    assert to_ascii(text) == spelt


@given(st.text())
def test_any_text_becomes_ascii(text):
    assert to_ascii(text).isascii()


@given(st.text(st.characters(max_codepoint=127)))
def test_ascii_is_untouched_even_beside_other_text(text):
    assert to_ascii(text + " ≤") == text + " <="
