"""Any text as ASCII. Mathematics keeps its meaning: x⁻¹ is x^(-1), where a general transliteration gives x-1."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

SUPERSCRIPTS = dict(
    zip(
        "0123456789+−=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUW",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁᵂ",
        strict=True,
    )
)
SUBSCRIPTS = dict(zip("0123456789+−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))

# The accents that mark a symbol even in prose, and then those that do so only in a formula.
_COMMON_ACCENTS = {
    "hat": "\u0302",
    "tilde": "\u0303",
    "bar": "\u0304",
    "dot": "\u0307",
    "ddot": "\u0308",
    "vec": "\u20d7",
}
ACCENTS = {
    **_COMMON_ACCENTS,
    "check": "\u030c",
    "breve": "\u0306",
    "acute": "\u0301",
    "grave": "\u0300",
    "mathring": "\u030a",
    "underline": "\u0332",
}

# Each sign, and then its spelling. A ~ after a letter is a space.
_TABLE = r"""
    − -  ± +/-  ∓ -/+  × *  · *  ⋅ *  ∙ *  ∗ *  ⋆ *  ÷ /  ∘ o  ⊙ (.)  ⊗ (x)  ⊕ (+)  ⊖ (-)  ⊘ (/)  ⊛ (*)  ∖ \  ⁄ /
    ′ '  ″ ''  † ^+  ‡ ^++  ° deg  ≤ <=  ≥ >=  ≠ !=  ≈ ~  ∼ ~  ≃ ~=  ≅ ~=  ≊ ~=  ≡ ==  ≐ .=  ≍ asymp  ≪ <<  ≫ >>
    ≲ <~  ≳ >~  ⪅ <~  ⪆ >~  ≶ <>  ≷ ><  ≔ :=  ≜ :=  ⪯ <=  ⪰ >=  ≼ <=  ≽ >=  ≺ <  ≻ >  ⊢ |-  ⊣ -|  ⊨ |=
    → ->  ← <-  ↔ <->  ⇒ =>  ⇐ <==  ⇔ <=>  ↦ |->  ↪ ->  ⇝ ~>  ⇉ ->>  ⇄ <->  ⇆ <->  ⇌ <=>  ↑ up  ↓ down  ↕ up-down
    ↗ up  ↘ down  ↖ up-left  ↙ down-left  ⇑ up  ⇓ down  ⇕ <=>  ‖ ||  ∥ ||  ∣ |  ⟨ <  ⟩ >  ⟦ [[  ⟧ ]]
    … ...  ⋯ ...  ⋮ :  ⋱ ...  ⌊ floor(  ⌋ )  ⌈ ceil(  ⌉ )  ∈ in  ∉ not~in  ∋ contains  ∅ {}  ∁ complement
    ⊂ subset  ⊆ subseteq  ⊊ subsetneq  ⊃ supset  ⊇ supseteq  ⊋ supsetneq  ⊑ sqsubseteq  ⊒ sqsupseteq
    ∪ union  ⋃ union  ⊔ sqcup  ⨆ sqcup  ⊎ uplus  ∩ intersect  ⋂ intersect  ⊓ sqcap  ⨁ (+)  ⨂ (x)  ⨀ (.)
    ∀ for~all  ∃ exists  ¬ not  ∧ and  ⋀ and  ∨ or  ⋁ or  ∴ therefore  ∵ because  ⊥ perp  ⊤ T  ∝ propto  ∠ angle
    Σ sum  ∑ sum  ∏ prod  ∐ coprod  ∫ integral  ∬ double~integral  ∭ triple~integral  ∮ contour~integral
    ∂ d  ∇ grad  ∞ inf  √ sqrt  ℓ l  ℏ hbar  ℵ aleph  ℘ wp  ℜ Re  ℑ Im  ϵ epsilon  ϕ phi  µ mu  ϑ theta  ϱ rho
    λ lambda  Λ Lambda  △ triangle  ▽ nabla  ◃ <|  ▹ |>  ⋄ <>  ◊ <>  ★ *  • *  – -  — --
"""
_TABLE += "○ o  ● #  ◉ @  ■ B  □ V  ▪ E  ◆ +  ◈ X"  # prose names a chart's markers, so they must match its ASCII legend
_SIGNS = {
    sign: re.sub(r"(?<=\w)~", " ", spelt) for sign, spelt in zip(_TABLE.split()[::2], _TABLE.split()[1::2], strict=True)
}
_IN_FORMULAS = str.maketrans({"Σ": "𝛴", "□": "[]", "■": "[]"})  # there Σ is the letter, and a square is no marker

_FULL_SIZE = {small: plain for plain, small in (*SUPERSCRIPTS.items(), *SUBSCRIPTS.items())}
_ACCENT_NAMES = {mark: name for name, mark in ACCENTS.items()}
_ALWAYS_SYMBOLS = "ŷŶȳȲ"
_ONE_LETTER_WORDS = "ôÔöÖäÄüÜëËīĪ"
_MARKS = "\u0300-\u036f\u20d7"
_UP = "".join(SUPERSCRIPTS.values())
_DOWN = "".join(SUBSCRIPTS.values())
_LETTER = rf"[^\W\d_{_UP}{_DOWN}¼-¾⅐-⅞]"
_PIECE = (  # compiled on first use, which most launches never reach
    rf"(?P<up>[{_UP}]+)|(?P<down>[{_DOWN}]+)|(?P<fraction>(?:(?<![0-9])[0-9]+)?[¼-¾⅐-⅞])"
    rf"|√(?P<root>[0-9]+(?:\.[0-9]+)?|{_LETTER}[{_MARKS}]*[{_DOWN}]*)"
    rf"|(?P<slot>(?<=[(‖|])·(?=[)‖|,]))|.[{_MARKS}]+|[^\x00-\x7f]"
)
_GREEK_WORD = "[\u0386-\u03ce]+"
_GREEK_STRESS = "[άέήίόύώΆΈΉΊΌΎΏ]"  # which only the language has


class _Spelling(NamedTuple):
    text: str
    is_word: bool  # so it must not run together with a letter or digit on either side


def to_ascii(text: str) -> str:
    """Spell prose in ASCII. The accents of words are dropped, and those of symbols are named: não, but y_hat."""
    return text if text.isascii() else _transliterated(text, is_formula=False)


def formula_to_ascii(text: str) -> str:
    """Spell a formula in ASCII. Every accent that is a separate mark is named."""
    return text if text.isascii() else _transliterated(text.translate(_IN_FORMULAS), is_formula=True)


@lru_cache(maxsize=1024)
def _transliterated(text: str, is_formula: bool) -> str:
    if not is_formula:
        text = unicodedata.normalize("NFC", text)
    if re.search(_GREEK_STRESS, text):
        text = re.sub(_GREEK_WORD, lambda word: _romanised(word[0]), text)
    result = ""
    end = 0
    after_word = False
    for found in re.finditer(_PIECE, text):
        if between := text[end : found.start()]:
            result += _gap(between, after_word) + between
            after_word = False
        spelt, is_word = _spelling(found, is_formula)
        result += _gap(spelt, after_word or (is_word and result[-1:].isalnum())) + spelt
        after_word = is_word and not spelt.endswith(("(", ")"))
        end = found.end()
    return result + _gap(text[end:], after_word) + text[end:]


def _gap(following: str, is_wanted: bool) -> str:
    return " " if is_wanted and following[:1].isalnum() else ""


def _spelling(found: re.Match[str], is_formula: bool) -> _Spelling:
    piece = found[0]
    if found.lastgroup in ("up", "down"):
        return _Spelling(_script(piece, raised=found.lastgroup == "up"), True)
    if found.lastgroup == "fraction":
        whole = piece[:-1]
        fraction = unicodedata.normalize("NFKC", piece[-1]).replace("⁄", "/")
        return _Spelling(f"({whole}+{fraction})" if whole else f"({fraction})", False)
    if found.lastgroup == "root":
        return _Spelling(f"sqrt({_transliterated(found['root'], is_formula)})", True)
    if found.lastgroup == "slot":
        return _Spelling(".", False)
    base, *marks = list(piece if piece[0] in _SIGNS else unicodedata.normalize("NFD", piece))
    plain = _symbol(base)
    if marks == ["\u0338"]:
        return _Spelling(f"not {plain.text}", True)
    if marks and _marks_a_symbol(found, marks, is_formula):
        return _Spelling("_".join([plain.text, *[_ACCENT_NAMES[mark] for mark in marks]]), True)
    return plain if base in _SIGNS or base.isascii() or plain.is_word else _symbol(piece)


def _script(small: str, raised: bool) -> str:
    text = "".join([_FULL_SIZE[character] for character in small]).replace("−", "-")
    is_bare = len(text) == 1 or text.isdigit() or (not raised and text.isalpha())
    return ("^" if raised else "_") + (text if is_bare else f"({text})")


def _marks_a_symbol(found: re.Match[str], marks: list[str], is_formula: bool) -> bool:
    """Say whether a letter's accents make a symbol of it (ŷ, θ̂), or are part of a word's spelling (não, Öl)."""
    letter = found[0]
    is_composed = len(letter) == 1
    if is_formula and not is_composed:
        return all(mark in _ACCENT_NAMES for mark in marks)
    if not all(mark in _COMMON_ACCENTS.values() for mark in marks):
        return False
    if not is_composed or letter in _ALWAYS_SYMBOLS:
        return True
    neighbours = found.string[max(0, found.start() - 1) : found.end() + 1].replace(letter, "", 1)
    return letter not in _ONE_LETTER_WORDS and not re.search(_LETTER, neighbours)


def _symbol(character: str) -> _Spelling:
    if character in _SIGNS:
        spelt = _SIGNS[character]
        return _Spelling(spelt, is_word=spelt[0].isalpha() and character not in "ℓ∂")
    if character.isascii():
        return _Spelling(character, False)
    plain = unicodedata.normalize("NFKC", character)
    name = unicodedata.name(plain[0], "").replace("LAMDA", "LAMBDA")
    if greek := re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (?:FINAL )?(\w+)", name):
        return _Spelling(greek[2].lower() if greek[1] == "SMALL" else greek[2].title(), True)
    if plain.isascii():
        return _Spelling(plain, False)
    is_invisible = unicodedata.category(character[0])[0] in "MC"
    return _Spelling(_romanised(character) or ("" if is_invisible else "?"), False)


def _romanised(text: str) -> str:
    from anyascii import anyascii

    return anyascii(text)
