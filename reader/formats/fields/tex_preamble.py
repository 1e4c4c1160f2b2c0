"""The @preamble that lets entries compile in a document that lacks the packages they expect."""

import re

# Astronomers' document classes define these, and ADS writes them for a journal's name.
_JOURNAL_MACROS = frozenset(
    """aap aapr aaps actaa aj ao apj apjl apjs aplett apspr apss araa azh baas bain caa cjaa fcp gca
    grl iaucirc icarus jaavso jcap jcp jgr jqsrt jrasc maps memras memsai mnras na nar nat nphysa
    pasa pasj pasp physrep physscr planss pra prb prc prd pre prl procspie psj qjras rmxaa skytel
    solphys sovast ssr zap""".split()  # noqa: SIM905
)
# Without the url package, natbib's styles print an address as TeX, which "_", "%" and "#" stop.
_ADDRESSES = (
    r"\ifdefined\urlstyle\else"
    r" \def\bibaddress{\begingroup\catcode35=12 \catcode37=12 \bibaddresstext}"
    r" \def\bibaddresstext#1{\texttt{\detokenize{#1}}\endgroup}"
    r" \providecommand{\url}{\bibaddress}\providecommand{\doi}{doi: \bibaddress}\fi"
)
_LINKS = r"\providecommand{\href}[2]{#2}"
_NEED = re.compile(
    r"\n  (?:(?:url|doi) = \{[^\n_%#&~$^]*+(?P<address>[^\n])|journal = \{\\(?P<macro>[a-z]+)\}"
    r"|(?!abstract|comment|source)[\w:.+-]+ = [^\n\\]*+(?P<tex>\\[^\n]*))"
)


def is_journal_macro(name: str) -> bool:
    return name.startswith("\\") and name[1:] in _JOURNAL_MACROS


def definitions_for(entries: str) -> set[str]:
    """What the text of one or more entries needs of a preamble."""
    needed = set()
    for need in _NEED.finditer(entries):
        if need["address"] or r"\url{" in (need["tex"] or ""):
            needed.add(_ADDRESSES)
        if r"\href{" in (need["tex"] or ""):
            needed.add(_LINKS)
        if need["macro"] in _JOURNAL_MACROS:
            needed.add(rf"\providecommand{{\{need['macro']}}}{{{need['macro'].upper()}}}")
    return needed


def preamble(definitions: set[str]) -> str:
    """The block for the end of a .bib file, or "". It yields to whatever a document defines."""
    return f"\n@preamble{{{{{' '.join(sorted(definitions))}}}}}\n" if definitions else ""


def with_preamble(entries: str) -> str:
    return entries + preamble(definitions_for(entries))


def without_preamble(text: str) -> str:
    """A file's text without the blocks that `preamble` wrote."""
    return re.sub(r"(?m)^@preamble\{\{\\(?:ifdefined\\urlstyle|providecommand).*\}\}$", "", text)
