"""Macros that stand for one symbol, and the alphabets."""

import unicodedata

from tutor.render.typeset.latex.atoms import QUAD, SPACE, Atom, Kind

# Each macro's name, and then its symbol.
_NAMED = {
    Kind.ORDINARY: r"""
        alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι kappa κ varkappa ϰ
        lambda λ mu μ nu ν xi ξ omicron ο pi π varpi ϖ rho ρ varrho ϱ sigma σ varsigma ς tau τ upsilon υ phi ϕ varphi φ
        chi χ psi ψ omega ω
        Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ Psi Ψ Omega Ω
        varGamma Γ varDelta Δ varTheta Θ varLambda Λ varXi Ξ varPi Π varSigma Σ varUpsilon Υ varPhi Φ varPsi Ψ
        varOmega Ω
        ell ℓ hbar ℏ hslash ℏ imath ı jmath ȷ aleph ℵ wp ℘ Re ℜ Im ℑ R ℝ N ℕ Z ℤ
        infty ∞ partial ∂ nabla ∇ emptyset ∅ varnothing ∅ forall ∀ exists ∃ nexists ∄ neg ¬ lnot ¬ complement ∁
        top ⊤ intercal ⊤ bot ⊥ prime ′ dagger † dag † ddagger ‡ degree ° angle ∠ sharp ♯ flat ♭ checkmark ✓
        square □ Box □ blacksquare ■ triangle △ Diamond ◊ lozenge ◊ bigstar ★
        clubsuit ♣ diamondsuit ♢ heartsuit ♡ spadesuit ♠ S § pounds £ euro €
        dots … ldots … dotsc … dotso … cdots ⋯ dotsb ⋯ dotsm ⋯ dotsi ⋯ vdots ⋮ ddots ⋱
        % % # # $ $ & & _ _ LaTeX LaTeX TeX TeX
    """,
    Kind.SUM: """
        pm ± mp ∓ cup ∪ cap ∩ sqcup ⊔ sqcap ⊓ uplus ⊎ setminus ∖ smallsetminus ∖ oplus ⊕ ominus ⊖
        wedge ∧ land ∧ vee ∨ lor ∨
    """,
    Kind.PRODUCT: r"""
        cdot · cdotp · centerdot · times × div ÷ ast ∗ * ∗ star ⋆ circ ∘ bullet ∙ diamond ⋄ odot ⊙ otimes ⊗ oslash ⊘
        circledast ⊛ bigtriangleup △ bigtriangledown ▽ triangledown ▽ triangleleft ◃ triangleright ▹ backslash \
        bmod mod mod mod
    """,
    Kind.RELATION: """
        le ≤ leq ≤ leqslant ≤ leqq ≤ ge ≥ geq ≥ geqslant ≥ geqq ≥ lt < gt > ne ≠ neq ≠ nleq ≰ ngeq ≱ nless ≮ ngtr ≯
        approx ≈ thickapprox ≈ approxeq ≊ sim ∼ thicksim ∼ nsim ≁ simeq ≃ cong ≅ ncong ≇ equiv ≡ asymp ≍ doteq ≐
        propto ∝ varpropto ∝ ll ≪ gg ≫ lesssim ≲ gtrsim ≳ lessapprox ⪅ gtrapprox ⪆ lessgtr ≶ gtrless ≷
        prec ≺ succ ≻ preceq ⪯ succeq ⪰ preccurlyeq ≼ succcurlyeq ≽
        coloneqq := coloneq := eqqcolon =: triangleq ≜ perp ⊥ parallel ∥ nparallel ∦ mid | nmid ∤
        vdash ⊢ dashv ⊣ models ⊨ vDash ⊨ therefore ∴ because ∵
        in ∈ notin ∉ ni ∋ subset ⊂ subseteq ⊆ subsetneq ⊊ nsubseteq ⊈ supset ⊃ supseteq ⊇ supsetneq ⊋ nsupseteq ⊉
        sqsubseteq ⊑ sqsupseteq ⊒
        to → rightarrow → longrightarrow → gets ← leftarrow ← longleftarrow ← leftrightarrow ↔ longleftrightarrow ↔
        mapsto ↦ longmapsto ↦ hookrightarrow ↪ leadsto ⇝ rightsquigarrow ⇝ nrightarrow ↛ rightrightarrows ⇉
        rightleftarrows ⇄ leftrightarrows ⇆ rightleftharpoons ⇌
        uparrow ↑ downarrow ↓ updownarrow ↕ nearrow ↗ searrow ↘ swarrow ↙ nwarrow ↖ Uparrow ⇑ Downarrow ⇓ Updownarrow ⇕
        Rightarrow ⇒ Longrightarrow ⇒ implies ⇒ nRightarrow ⇏ Leftarrow ⇐ Longleftarrow ⇐ impliedby ⇐
        Leftrightarrow ⇔ Longleftrightarrow ⇔ iff ⇔
    """,
    Kind.OPERATOR: """
        sum ∑ prod ∏ coprod ∐ int ∫ intop ∫ iint ∬ iiint ∭ oint ∮ bigcup ⋃ bigcap ⋂ bigsqcup ⨆ bigvee ⋁ bigwedge ⋀
        bigoplus ⨁ bigotimes ⨂ bigodot ⨀
    """,
    Kind.OPEN: "{ { lbrace { lbrack [ lparen ( langle ⟨ lfloor ⌊ lceil ⌈ llbracket ⟦ lvert | lVert ‖",
    Kind.CLOSE: "} } rbrace } rbrack ] rparen ) rangle ⟩ rfloor ⌋ rceil ⌉ rrbracket ⟧ rvert | rVert ‖",
    Kind.BAR: "vert | Vert ‖ | ‖",
    Kind.COMMA: "colon :",
}
_FUNCTIONS = """
    arccos arcsin arctan arg argmax argmin cos cosh cot coth csc deg det dim exp gcd hom inf ker lg lim liminf limsup
    ln log max min plim Pr sec sin sinh sup tan tanh
"""
_SPACES = [",", ":", ";", ">", " ", "space", "enspace", "thinspace", "medspace", "thickspace", "nobreakspace"]
_WIDE_SPACES = ["quad", "qquad", "hfill"]
_KEYBOARD = {
    Kind.SUM: "+−",
    Kind.SLASH: "/",
    Kind.RELATION: "=<>:",
    Kind.OPEN: "([",
    Kind.CLOSE: ")]",
    Kind.BAR: "|‖",
    Kind.COMMA: ",;",
    Kind.STOP: ".?",
}

SYMBOLS = {
    **{
        name: Atom(kind, symbol)
        for kind, table in _NAMED.items()
        for name, symbol in zip(table.split()[::2], table.split()[1::2], strict=True)
    },
    **{name: Atom(Kind.FUNCTION, name) for name in _FUNCTIONS.split()},
    **dict.fromkeys(_SPACES, SPACE),
    **dict.fromkeys(_WIDE_SPACES, QUAD),
}
CHARACTERS = {
    **{atom.text: atom for atom in SYMBOLS.values() if not atom.text.isascii()},
    **{character: Atom(kind, character) for kind, characters in _KEYBOARD.items() for character in characters},
    "-": Atom(Kind.SUM, "−"),
    "*": Atom(Kind.PRODUCT, "∗"),
    "~": SPACE,
}

# These change only size, spacing or numbering.
_IGNORED = """
    ! / displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits nonumber notag
    tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge boldmath
    negthinspace negmedspace negthickspace strut mathstrut allowbreak nobreak relax hline hdashline
"""
IGNORED = frozenset(_IGNORED.split())

ALPHABETS = {
    **dict.fromkeys(["mathbb", "mathbbm", "mathds", "Bbb"], "DOUBLE-STRUCK"),
    **dict.fromkeys(["mathcal", "mathscr"], "SCRIPT"),
    "mathfrak": "FRAKTUR",
    **dict.fromkeys(["mathbf", "boldsymbol", "bm", "pmb", "bold", "symbf", "mathbfit"], "BOLD"),
}


def in_alphabet(character: str, alphabet: str) -> str:
    """Give a letter or digit in one of Unicode's mathematical alphabets, or unchanged if it is not there."""
    name = unicodedata.name(character, "").removeprefix("LATIN ").removeprefix("GREEK ").replace("LETTER ", "")
    # The oldest of these letters, such as ℝ and ℱ, have names of their own.
    for candidate in (f"MATHEMATICAL {alphabet} {name}", f"{alphabet.replace('FRAKTUR', 'BLACK-LETTER')} {name}"):
        try:
            return unicodedata.lookup(candidate)
        except KeyError:
            continue
    return character
