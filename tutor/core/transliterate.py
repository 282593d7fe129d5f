"""Any text as ASCII. Mathematics keeps its meaning: x⁻¹ is x^(-1), where a general transliteration gives x-1."""

import re
import unicodedata
from functools import lru_cache

SUPERSCRIPTS = dict(
    zip(
        "0123456789+−=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUW",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁᵂ",
        strict=True,
    )
)
SUBSCRIPTS = dict(zip("0123456789+−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))
ACCENTS = {"hat": "\u0302", "tilde": "\u0303", "bar": "\u0304", "dot": "\u0307", "ddot": "\u0308", "vec": "\u20d7"}

_TABLE = """
    − -  ± +/-  ∓ -/+  × *  · *  ⋅ *  ∗ *  ⋆ *  ÷ /  ∘ o  ⊙ (.)  ⊗ (x)  ⊕ (+)  ∖ \\  ⁄ /  ′ '  ″ ''  † ^+  ° deg
    ≤ <=  ≥ >=  ≠ !=  ≈ ~  ∼ ~  ≃ ~=  ≅ ~=  ≡ ==  ≪ <<  ≫ >>  ≲ <~  ≳ >~  ≔ :=  ≜ :=  ⪯ <=  ⪰ >=  ≺ <  ≻ >
    → ->  ← <-  ↔ <->  ⇒ =>  ⇐ <==  ⇔ <=>  ↦ |->  ↑ up  ↓ down  ‖ ||  ∥ ||  ∣ |  ⟨ <  ⟩ >  … ...  ⋯ ...  ⋮ :  ⋱ ...
    ⌊ floor(  ⌋ )  ⌈ ceil(  ⌉ )  ∈ in  ∉ not~in  ∋ contains  ⊂ subset  ⊆ subseteq  ⊃ supset  ⊇ supseteq  ∅ {}
    ∪ union  ⋃ union  ∩ intersect  ⋂ intersect  ∀ for~all  ∃ exists  ¬ not  ∧ and  ∨ or  ⊥ perp  ⊤ T  ∝ propto
    Σ sum  ∑ sum  ∏ prod  ∫ integral  ∬ double~integral  ∂ d  ∇ grad  ∞ inf  √ sqrt  ℓ l  ϵ epsilon  ϕ phi  µ mu
    ϑ theta  ϱ rho  λ lambda  Λ Lambda  • *  – -  — --
"""
_TABLE += "○ o  ● #  ◉ @  ■ B  □ V  ▪ E  ◆ +  ◈ X"  # prose names a chart's markers, so they must match its ASCII legend
_SIGNS = {
    sign: re.sub(r"(?<=\w)~", " ", spelt) for sign, spelt in zip(_TABLE.split()[::2], _TABLE.split()[1::2], strict=True)
}
_LEVEL = {raised: plain for plain, raised in (*SUPERSCRIPTS.items(), *SUBSCRIPTS.items())}
_ACCENT_NAMES = {mark: name for name, mark in ACCENTS.items()}
_MARKS = "\u0300-\u036f\u20d7"
_UP, _DOWN = "".join(SUPERSCRIPTS.values()), "".join(SUBSCRIPTS.values())
_LETTER = rf"[^\W\d_{_UP}{_DOWN}¼-¾⅐-⅞]"
_PIECE = re.compile(
    rf"(?P<up>[{_UP}]+)|(?P<down>[{_DOWN}]+)|(?P<fraction>(?:(?<![0-9])[0-9]+)?[¼-¾⅐-⅞])"
    rf"|√(?P<root>[0-9]+(?:\.[0-9]+)?|{_LETTER}[{_MARKS}]*[{_DOWN}]*)"
    rf"|(?P<slot>(?<=[(‖|])·(?=[)‖|,]))|.[{_MARKS}]+|[^\x00-\x7f]"
)


def to_ascii(text: str) -> str:
    return text if text.isascii() else _transliterated(text)


@lru_cache(maxsize=1024)
def _transliterated(text: str) -> str:
    result = ""
    end = 0
    apart = False  # whether the last piece would run together with a letter or digit after it
    for found in _PIECE.finditer(text):
        if between := text[end : found.start()]:
            result += " " * (apart and between[0].isalnum()) + between
            apart = False
        spelt, is_word = _spelt(found)
        result += " " * (spelt[:1].isalnum() and (apart or (is_word and result[-1:].isalnum()))) + spelt
        apart, end = is_word and not spelt.endswith(("(", ")")), found.end()
    return result + " " * (apart and text[end : end + 1].isalnum()) + text[end:]


def _spelt(found: re.Match[str]) -> tuple[str, bool]:
    """A piece in ASCII, and whether it is a word of its own."""
    piece = found[0]
    if found.lastgroup in ("up", "down"):
        script = "".join([_LEVEL[character] for character in piece]).replace("−", "-")
        bare = len(script) == 1 or script.isdigit() or (found.lastgroup == "down" and script.isalpha())
        return ("^" if found.lastgroup == "up" else "_") + (script if bare else f"({script})"), True
    if found.lastgroup == "fraction":
        fraction = unicodedata.normalize("NFKC", piece[-1]).replace("⁄", "/")
        return f"({piece[:-1]}+{fraction})" if piece[:-1] else f"({fraction})", False
    if found.lastgroup == "root":
        return f"sqrt({to_ascii(found['root'])})", True
    if found.lastgroup == "slot":
        return ".", False
    base, *marks = list(piece if piece[0] in _SIGNS else unicodedata.normalize("NFD", piece))
    spelt, is_word = _symbol(base)
    if marks == ["\u0338"]:
        return f"not {spelt}", True
    if marks and all(mark in _ACCENT_NAMES for mark in marks) and not _is_spelling(found):
        return "_".join([spelt, *[_ACCENT_NAMES[mark] for mark in marks]]), True
    return (spelt, is_word) if base in _SIGNS or base.isascii() or is_word else _symbol(piece)


def _is_spelling(found: re.Match[str]) -> bool:
    """Whether an accented letter is part of a word (rôle, São), and no symbol (ŷ, 2ŷx)."""
    before = found.string[max(0, found.start() - 2) : found.start()]
    after = found.string[found.end() : found.end() + 2]
    neighbours = re.findall("[A-Za-z]*$", before)[0] + re.findall("^[A-Za-z]*", after)[0]
    return len(found[0]) == 1 and found[0] not in "ŷŶȳȲ" and len(neighbours) >= 2


def _symbol(character: str) -> tuple[str, bool]:
    if character in _SIGNS:
        return _SIGNS[character], _SIGNS[character][0].isalpha() and character not in "ℓ∂"
    if character.isascii():
        return character, False
    name = unicodedata.name(unicodedata.normalize("NFKC", character)[0], "").replace("LAMDA", "LAMBDA")
    if greek := re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (?:FINAL )?(\w+)", name):
        return (greek[2].lower() if greek[1] == "SMALL" else greek[2].title()), True
    if (plain := unicodedata.normalize("NFKC", character)).isascii():
        return plain, False
    from anyascii import anyascii

    return anyascii(character) or "?" * (unicodedata.category(character[0])[0] not in "MC"), False
