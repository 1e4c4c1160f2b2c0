"""What TeX's commands stand for."""

import re
import unicodedata


def _table(entries: str) -> dict[str, str]:
    return dict(entry.split("=", 1) for entry in entries.split())


# Rarer symbols come from latex2mathml, which is slow to load.
SYMBOLS = _table(
    """alpha=α beta=β gamma=γ delta=δ epsilon=ϵ varepsilon=ε zeta=ζ eta=η theta=θ kappa=κ lambda=λ
    mu=μ nu=ν xi=ξ pi=π rho=ρ sigma=σ tau=τ phi=ϕ varphi=φ chi=χ psi=ψ omega=ω Gamma=Γ Delta=Δ
    Theta=Θ Lambda=Λ Pi=Π Sigma=Σ Phi=Φ Psi=Ψ Omega=Ω ell=ℓ infty=∞ nabla=∇ partial=∂ times=×
    cdot=⋅ cdotp=⋅ pm=± circ=∘ ast=∗ star=⋆ bullet=• setminus=∖ backslash=∖ in=∈ sim=∼ approx=≈
    le=≤ leq=≤ ge=≥ geq=≥ lt=< gt=> ll=≪ gg=≫ ne=≠ neq=≠ to=→ rightarrow=→ leftarrow=← uparrow=↑
    downarrow=↓ sum=∑ prod=∏ int=∫ top=⊤ dots=… ldots=… cdots=⋯ prime=′ dagger=† mid=∣ vert=|
    lvert=| rvert=| Vert=‖ lVert=‖ rVert=‖ |=‖ lbrace={ rbrace=} langle=⟨ rangle=⟩ colon=:
    degree=° eps=ε R=ℝ RR=ℝ reals=ℝ N=ℕ Z=ℤ E=𝔼"""
)
TEXT_SYMBOLS = _table(
    r"""ss=ß ae=æ AE=Æ oe=œ OE=Œ aa=å AA=Å o=ø O=Ø l=ł L=Ł i=ı j=ȷ S=§ P=¶ dag=† ddag=‡ pounds=£
    euro=€ copyright=© dots=… ldots=… textellipsis=… textemdash=— textendash=– texttimes=× textmu=µ
    textpm=± textdegree=° textasciitilde=~ texttildelow=~ textasciicircum=^ textbackslash=\
    textless=< textgreater=> textbar=| textunderscore=_ textbullet=• textregistered=®
    texttrademark=™ textcopyright=© textdollar=$ textquotesingle=' textquoteleft=‘ textquoteright=’
    textquotedblleft=“ textquotedblright=” textquotedbl=" slash=/ TeX=TeX LaTeX=LaTeX ie=i.e.
    eg=e.g. wrt=w.r.t. iid=i.i.d. etc=etc. vs=vs. aka=a.k.a. item=•"""
) | {"etal": "et al."}
TEXT_ACCENTS = {
    "'": "\u0301",
    "`": "\u0300",
    "^": "\u0302",
    '"': "\u0308",
    "~": "\u0303",
    "=": "\u0304",
    ".": "\u0307",
    "u": "\u0306",
    "v": "\u030c",
    "H": "\u030b",
    "c": "\u0327",
    "k": "\u0328",
    "r": "\u030a",
    "’": "\u0301",
}
ACCENTED_LETTER = re.compile(
    r"""\\(['`^"~=.]|[uvHckr](?![a-zA-Z]) ?|’(?=[aeiou]))"""
    r"(?:\{\\?([^\W\d_])\}|\\([ij])(?![a-zA-Z]) ?|([^\W\d_]))"
)
# Publishers' programs write "{\o}" as "\{o}".
MISPLACED_BRACE = r"\\\{(ss|ae|oe|aa|AE|OE|AA|[oOlL])\}"
MATH_ACCENTS = {
    **dict.fromkeys(["tilde", "Tilde", "widetilde", "wt"], "\u0303"),
    **dict.fromkeys(["hat", "Hat", "widehat"], "\u0302"),
    **dict.fromkeys(["bar", "Bar", "overline"], "\u0304"),
    **dict.fromkeys(["vec", "overrightarrow"], "\u20d7"),
    "dot": "\u0307",
    "ddot": "\u0308",
    "check": "\u030c",
    "breve": "\u0306",
    "acute": "\u0301",
    "grave": "\u0300",
    "mathring": "\u030a",
    "underline": "\u0332",
}
MATH_FONTS = _table(
    """mathrm=normal mathbf=bold mathit=italic mathsf=sans mathtt=mono mathcal=script mathscr=script
    mathfrak=fraktur mathbb=double mathds=double mathbbm=double Bbb=double boldsymbol=bold-italic
    bm=bold-italic pmb=bold-italic"""
)
TEXT_FONTS = _table(
    """text=normal textrm=normal textnormal=normal textup=normal textsc=normal mbox=normal
    hbox=normal textbf=bold textit=italic textsl=italic emph=italic textsf=sans texttt=mono"""
)
FONT_SWITCHES = _table("rm=normal sc=normal bf=bold it=italic em=italic sf=sans tt=mono cal=script")
FUNCTIONS = frozenset(
    """log ln lg exp min max sup inf lim liminf limsup arg argmin argmax sin cos tan sinh cosh tanh
    arcsin arccos arctan det dim deg gcd ker Pr mod bmod poly polylog rank tr""".split()  # noqa: SIM905
)
FRACTIONS = frozenset(["frac", "tfrac", "dfrac", "cfrac"])
SPACES = frozenset([" ", ",", ":", ";", ">", "quad", "qquad", "enspace", "thinspace", "space"])
SILENT = frozenset(
    """! / @ - displaystyle textstyle scriptstyle limits nolimits nonumber notag ensuremath smash
    mathop mathrel mathbin mathord boxed underbrace overbrace tiny scriptsize footnotesize small
    normalsize large Large LARGE huge Huge xspace noindent protect relax centering allowbreak
    boldmath hline medskip smallskip bigskip""".split()  # noqa: SIM905
)
# Their first argument is a setting, not something to read.
SETTINGS = frozenset(
    ["color", "textcolor", "colorbox", "label", "hspace", "vspace", "phantom", "vphantom"]
)


def symbol(name: str) -> str | None:
    """The character that a command stands for in a formula."""
    if name in SYMBOLS:
        return SYMBOLS[name]
    from latex2mathml.symbols_parser import convert_symbol

    code = convert_symbol("\\" + name)
    character = chr(int(code, 16)) if code else ""
    visible = character and unicodedata.category(character)[0] in "LNPS"
    return character if visible else TEXT_SYMBOLS.get(name)


def accented(match: re.Match[str], accents: dict[str, str] = TEXT_ACCENTS) -> str:
    """The letter for a match of ACCENTED_LETTER."""
    letter = (match[2] or match[3] or match[4]).replace("ı", "i")
    return unicodedata.normalize("NFC", letter + accents[match[1].strip()])


_GLUED = re.compile(
    r"(math(?:cal|bb|bf|rm|sf|tt|it)|text(?:bf|it|tt|sc|sf|rm)|emph|widetilde|widehat|tilde|sqrt"
    r"|underline|(?:left)?rightarrow|propto|subseteq|times|alpha|epsilon|(?:hat|bar|log)(?=.$)|cal(?=[A-Z]$))(.+)"
)


def unglued(name: str) -> tuple[str, str] | None:
    r"""The command and argument of a name such as `\mathcalO`, whose braces were stripped."""
    match = _GLUED.fullmatch(name)
    return (match[1], match[2]) if match else None
