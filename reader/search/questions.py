"""Tell the words that ask for a paper, as "is there any work on", from those that describe it."""

import re
from collections.abc import Callable
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING, TypeGuard

from reader.search.grammar import AUXILIARIES, GRAMMAR
from reader.search.query import And, Phrase, Query
from reader.search.words import words

if TYPE_CHECKING:
    from reader.search.catalogue import Mask

_WORDS_IN_A_SENTENCE = 5
_SHARE_OF_A_TERM = 0.05  # of the papers with two words, which have them in a row


def _any(phrases: str) -> str:
    """A pattern for one of some phrases, in which each word ends with a blank."""
    return f"(?:(?:{'|'.join(phrases.split()).replace('_', ' ')}) )"


# Many of these verbs also name subjects ("point clouds", "list decoding"), so it is their place
# in a request that counts.
_VERB = _any(
    """recommend suggest point direct refer guide find locate identify list name mention cite give
    provide share show tell know recall remember think search look"""
)
_FETCH = _VERB + _any("me us to towards? for of about with out up") + "*"
_WHO = _any("anyone anybody someone somebody")
_AUXILIARY = _any(" ".join(sorted(AUXILIARIES)))
_REQUEST = "|".join(
    [
        f"{_AUXILIARY}(?:you |{_WHO})(?:please )?(?:help me )?(?:{_FETCH})?",
        f"{_AUXILIARY}there (?:been )?",
        f"(?:please |help me |where can i ){_FETCH}",
        f"(?=\\w+ me ){_FETCH}",
        f"i (?:am |m |was )?{_any('looking_for searching_for interested_in trying_to_find')}",
        f"i {_any('want need would_like d_like')}(?:to (?:{_FETCH}|read |see ))?",
        f"i {_any('vaguely cannot can_t do_not don_t')}?{_any('remember recall forg[eo]t think')}"
        + _any("reading seeing (?:the|its)_(?:name|title)")
        + "?",
        f"something {_any('about like on with')}",
    ]
)
_START = r"^(?:\? )*"  # before the first plain word
_WHICH = "(?:in )?(?:which |what )"
_SOME = _any(
    """a an the that this some some_of any all few other recent existing previous prior relevant
    examples_of which what"""
)
_THAT = _any("that which where in_which")
_ABOUT = _any("on about at by regarding concerning related_to")
_HELPING = _any("has have been is are was were there done exists?")
_SAYS = "(?:first )?" + _any(
    """(?:propos|introduc|describ|explor|investigat|examin|demonstrat|utiliz|us)(?:e|es|ed|ing)
    (?:present|discuss|show|say|focus|talk|address|consider|look|employ)(?:e?s|ed|n|ing)?
    (?:stud|appl)(?:y|ies|ied|ying) wrote"""
)
_PAPER = _any("papers? works studies researches articles publications")
# These begin subjects too, as in "work stealing" and "research agents".
_WORK = _any("work study research article publication")
_MAYBE_PAPER = f"(?:{_WORK}|{_any('literature references? resources?')})"
_PAPERS = f"(?:{_PAPER}|{_MAYBE_PAPER}(?={_PAPER}|{_THAT}|{_ABOUT}|{_HELPING}|{_SAYS}))+"
# The subject begins after "on", even with a word that could ask: "papers on talking heads".
_TAIL = f"{_THAT}?{_HELPING}*(?:{_SAYS}(?:that )?)?{_ABOUT}?(?:the use of )?"
_ASKING = "|".join(
    [
        f"{_WHICH}{_SOME}*(?:{_PAPER}|{_WORK})+{_TAIL}",
        f"{_WHICH}{_AUXILIARY}?{_SOME}*{_PAPERS}{_TAIL}",
        f"(?:{_REQUEST}|any |there (?:is |was )|{_START}{_FETCH}){_SOME}*{_PAPERS}{_TAIL}",
        f"{_START}{_SOME}*papers? (?={_THAT}|{_ABOUT}){_TAIL}",
        f"(?:{_AUXILIARY}{_WHO}|{_START}who ){_SAYS}{_ABOUT}?",
        f"(?:{_REQUEST}){_SOME}*",
        f"{_START}{_any('what who how why')}(?:{_AUXILIARY}|s ){_any('a an the')}?",
    ]
)
_CONTRACTION = re.compile(r"\w+n t|(?:i|we|you|they) (?:m|d|ll|re|ve)")


@cache
def _asking() -> re.Pattern[str]:
    return re.compile(f"(?<![^ ])(?:{_ASKING})")


def is_grammar(query: Query) -> bool:
    if not isinstance(query, Phrase):
        return False
    return GRAMMAR.issuperset(query.words) or bool(_CONTRACTION.fullmatch(query.text))


def is_sentence(text: str) -> bool:
    """Whether a query is a question or a description, rather than a few search terms."""
    typed = words(text)
    if len(typed) >= _WORDS_IN_A_SENTENCE and not GRAMMAR.isdisjoint(typed):
        return True
    return len(typed) > 2 and bool(_asking().search(" ".join([*typed, ""])))


def without_asking(query: Query, mask: Callable[[Query], "Mask"]) -> Query:
    """The query without the words that only ask. It stays whole if they are all that it has."""
    if type(query) is not And:  # a subclass has parts that mean something else
        return query
    parts = [without_asking(part, mask) for part in query.parts]
    plain = [part for part in parts if is_plain(part)]
    idle = _in_requests(parts) if len(plain) > 2 else set()
    idle -= {at for at in idle if at + 1 not in idle and _is_term(parts[at : at + 2], mask)}
    if len(plain) > 1 and _ends_in_paper(plain[-2], plain[-1], mask):
        idle |= {parts.index(plain[-1])}
        idle |= {parts.index(plain[0])} if plain[0].text in ("the", "that") else set()
    kept = tuple(part for place, part in enumerate(parts) if place not in idle)
    return query if not kept else And(kept) if len(kept) > 1 else kept[0]


def is_plain(query: Query) -> TypeGuard[Phrase]:
    return isinstance(query, Phrase) and not (query.field_name or query.is_quoted)


def _in_requests(parts: list[Query]) -> set[int]:
    """The places of the parts that ask."""
    texts = [f"{part.text} " if is_plain(part) else "? " for part in parts]
    spans = [match.span() for match in _asking().finditer("".join(texts))]
    return {
        place
        for place, end in enumerate(accumulate(map(len, texts)))
        if is_plain(parts[place])
        and any(first <= end - len(texts[place]) and end <= last for first, last in spans)
    }


def _is_term(pair: list[Query], mask: Callable[[Query], "Mask"]) -> bool:
    """Whether a request's last word begins its subject, as in "a paper recommendation system"."""
    plain = [part for part in pair if is_plain(part) and not is_grammar(part)]
    if len(plain) < 2 or plain[0].text != "paper":
        return False
    return bool(mask(Phrase(plain[0].words + plain[1].words, "title")).any())


def _ends_in_paper(word: Phrase, last: Phrase, mask: Callable[[Query], "Mask"]) -> bool:
    """Whether two words are like "grokking papers", and unlike the term "position paper"."""
    if last.text not in ("paper", "papers") or is_grammar(word):
        return False
    in_a_row = mask(Phrase(word.words + last.words)).sum()
    return bool(in_a_row <= _SHARE_OF_A_TERM * mask(And((word, last))).sum())
