"""Macros that stand for one symbol, and the alphabets."""

import unicodedata

from tutor.render.typeset.latex.atoms import QUAD, SPACE, Atom, Kind

_NAMED = {
    Kind.ORDINARY: """
        alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι kappa κ lambda λ
        mu μ nu ν xi ξ pi π rho ρ varrho ϱ sigma σ varsigma ς tau τ upsilon υ phi ϕ varphi φ chi χ psi ψ omega ω
        Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ Psi Ψ Omega Ω
        ell ℓ infty ∞ partial ∂ nabla ∇ emptyset ∅ varnothing ∅ forall ∀ exists ∃ neg ¬ lnot ¬ top ⊤ bot ⊥ prime ′
        dagger † dots … ldots … dotsc … cdots ⋯ dotsb ⋯ vdots ⋮ ddots ⋱ % % # # $ $ & & _ _
    """,
    Kind.SUM: "pm ± mp ∓ cup ∪ cap ∩ setminus ∖ oplus ⊕ wedge ∧ land ∧ vee ∨ lor ∨",
    Kind.PRODUCT: "cdot · times × div ÷ ast ∗ star ⋆ circ ∘ odot ⊙ otimes ⊗ bmod mod",
    Kind.RELATION: """
        le ≤ leq ≤ leqslant ≤ ge ≥ geq ≥ geqslant ≥ lt < gt > ne ≠ neq ≠ approx ≈ sim ∼ simeq ≃ cong ≅ equiv ≡ propto ∝
        ll ≪ gg ≫ lesssim ≲ gtrsim ≳ prec ≺ succ ≻ preceq ⪯ succeq ⪰ coloneqq := triangleq ≜ perp ⊥ parallel ∥ mid |
        in ∈ notin ∉ ni ∋ subset ⊂ subseteq ⊆ supset ⊃ supseteq ⊇
        to → rightarrow → longrightarrow → gets ← leftarrow ← leftrightarrow ↔ mapsto ↦ uparrow ↑ downarrow ↓
        Rightarrow ⇒ Longrightarrow ⇒ implies ⇒ Leftarrow ⇐ Leftrightarrow ⇔ iff ⇔
    """,
    Kind.OPERATOR: "sum ∑ prod ∏ int ∫ iint ∬ bigcup ⋃ bigcap ⋂",
    Kind.OPEN: "{ { lbrace { lbrack [ langle ⟨ lfloor ⌊ lceil ⌈ lvert | lVert ‖",
    Kind.CLOSE: "} } rbrace } rbrack ] rangle ⟩ rfloor ⌋ rceil ⌉ rvert | rVert ‖",
    Kind.BAR: "vert | Vert ‖ | ‖",
    Kind.COMMA: "colon :",
}
_FUNCTIONS = """
    arccos arcsin arctan arg argmax argmin cos cosh cot deg det dim exp gcd inf ker lg lim liminf limsup ln log max min
    Pr sin sinh sup tan tanh
"""

SYMBOLS = {
    **{
        name: Atom(kind, symbol)
        for kind, table in _NAMED.items()
        for name, symbol in zip(table.split()[::2], table.split()[1::2], strict=True)
    },
    **{name: Atom(Kind.FUNCTION, name) for name in _FUNCTIONS.split()},
    **dict.fromkeys([",", ":", ";", ">", " ", "enspace", "thinspace"], SPACE),
    **dict.fromkeys(["quad", "qquad"], QUAD),
}
CHARACTERS = {
    **{atom.text: atom for atom in SYMBOLS.values() if not atom.text.isascii()},
    **{
        character: Atom(kind, character)
        for kind, characters in {
            Kind.SUM: "+−",
            Kind.SLASH: "/",
            Kind.RELATION: "=<>:",
            Kind.OPEN: "([",
            Kind.CLOSE: ")]",
            Kind.BAR: "|‖",
            Kind.COMMA: ",;",
            Kind.STOP: ".?",
        }.items()
        for character in characters
    },
    "-": Atom(Kind.SUM, "−"),
    "*": Atom(Kind.PRODUCT, "∗"),
    "~": SPACE,
}
IGNORED = {"!", "displaystyle", "textstyle", "scriptstyle", "limits", "nolimits", "nonumber", "notag"}
ALPHABETS = {
    "mathbb": "DOUBLE-STRUCK",
    "mathcal": "SCRIPT",
    "mathscr": "SCRIPT",
    "mathfrak": "FRAKTUR",
    "mathbf": "BOLD",
    "boldsymbol": "BOLD",
    "bm": "BOLD",
}


def in_alphabet(character: str, alphabet: str) -> str:
    """A letter or digit in one of Unicode's mathematical alphabets, if it is there."""
    name = unicodedata.name(character, "").removeprefix("LATIN ").removeprefix("GREEK ").replace("LETTER ", "")
    # The oldest of these letters, such as ℝ and ℱ, have names of their own.
    for candidate in (f"MATHEMATICAL {alphabet} {name}", f"{alphabet.replace('FRAKTUR', 'BLACK-LETTER')} {name}"):
        try:
            return unicodedata.lookup(candidate)
        except KeyError:
            continue
    return character
