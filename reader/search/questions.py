"""Tell the words that ask for a paper, as "is there any work on", from those that describe it."""

import re
from functools import cache

from reader.search.grammar import GRAMMAR
from reader.search.query import And, Phrase, Query
from reader.search.words import words

_WORDS_IN_A_SENTENCE = 6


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
_AUXILIARY = _any("is are was were has have had do does did can could would will")
_REQUEST = "|".join(
    [
        f"{_AUXILIARY}(?:you |{_WHO})(?:please )?(?:help me )?(?:{_FETCH})?",
        f"{_AUXILIARY}there (?:been )?",
        f"(?:please |help me |where can i ){_FETCH}",
        f"(?=\\w+ me ){_FETCH}",
        f"i (?:am |m |was )?{_any('looking_for searching_for interested_in trying_to_find')}",
        f"i {_any('want need would_like d_like')}(?:to (?:{_FETCH}|read |see ))?",
        f"i (?:vaguely )?{_any('remember recall')}(?:reading |seeing )?",
    ]
)
# These ask for a paper only if a word for one follows.
_OPENING = f"(?:in )?(?:which |what ){_AUXILIARY}?|any |there (?:is |was )|^{_FETCH}"
_SOME = _any(
    """a an the that this some some_of any all few other recent existing previous prior relevant
    examples_of which what"""
)
_PAPERS = _any("papers? works? study studies research(?:es)? articles? publications? literature")
_THAT = _any("that which where in_which")
_ABOUT = _any("on about at regarding concerning related_to")
_REFERENCES = _any("references? resources? sources?") + f"(?={_THAT}|{_ABOUT})"
_HELPING = _any("has have been is are was were there done exists?")
_SAYS = _any(
    """(?:propos|introduc|describ|explor|investigat|examin|demonstrat|utiliz|us)(?:e|es|ed|ing)
    (?:present|discuss|show|say|focus|talk|address|consider|look|employ)(?:e?s|ed|n|ing)?
    (?:stud|appl)(?:y|ies|ied|ying)"""
)
# The subject begins after "on", even with such a word: "papers on talking heads".
_TAIL = f"{_THAT}?{_HELPING}*(?:(?:first )?{_SAYS}(?:that )?)?{_ABOUT}?(?:the use of )?"
_ASKING = (
    f"(?<![^ ])(?:(?:{_REQUEST}){_SOME}*(?:{_PAPERS}|{_REFERENCES})*"
    f"|(?:{_OPENING}){_SOME}*{_PAPERS}+|^{_SOME}*papers? (?={_THAT}|{_ABOUT})){_TAIL}"
)


@cache
def _asking() -> re.Pattern[str]:
    return re.compile(_ASKING)


def is_grammar(query: Query) -> bool:
    return isinstance(query, Phrase) and GRAMMAR.issuperset(query.words)


def is_sentence(text: str) -> bool:
    """Whether a query is a question or a description, rather than a few search terms."""
    typed = words(text)
    if len(typed) >= _WORDS_IN_A_SENTENCE and not GRAMMAR.isdisjoint(typed):
        return True
    return len(typed) > 2 and bool(_asking().search(" ".join([*typed, ""])))


def without_asking(query: Query) -> Query:
    """The query without the words that only ask. It stays whole if they are all that it has."""
    if type(query) is not And or len(query.parts) < 3:
        return query
    starts, text = [], ""
    for part in query.parts:
        starts.append(len(text))
        is_plain = isinstance(part, Phrase) and not (part.field_name or part.is_quoted)
        text += f"{part.text} " if isinstance(part, Phrase) and is_plain else "? "
    spans = [match.span() for match in _asking().finditer(text)]
    kept = tuple(
        part
        for part, start, end in zip(query.parts, starts, [*starts[1:], len(text)], strict=True)
        if not any(first <= start and end <= last for first, last in spans)
    )
    return And(kept) if kept else query
