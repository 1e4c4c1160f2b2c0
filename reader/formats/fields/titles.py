"""A provisional title for an untitled abstract: its method's name and what it contributes."""

import re
from collections import Counter

from reader.markup import plain_text

_READ_CHARACTERS = 4000
_LONGEST = 130
_ENOUGH = 50

_SENTENCE_END = re.compile(
    r"(?<!e\.g\.)(?<!i\.e\.)(?<! al\.)(?<! vs\.)(?<=[.?!]) (?=[^a-z])|(?<=[。？！])"
)
_SUBJECT = r"\b(?:we|(?:this|our|the present) (?:\w+ )?(?:paper|work|study|article))\b"
# After an article, "design" and "study" are nouns.
_UP_TO_VERB = r",?(?: [^\s,]+){0,12}?(?<! the)(?<! a)"
# The verbs that announce a contribution, the surest first.
_VERBS = (
    "propose|introduce|present|develop|design|devise|argue|advocate",
    "provide|establish|prove|derive|formulate|construct|build|offer|give|show|reveal|identify",
    "study|studie|investigate|explore|examine|consider|analy[sz]e|revisit|address|addresse"
    "|tackle|focus on|focuses on|demonstrate|find|extend|characterize|conduct|describe",
)
_CLAIMS = [
    *(
        re.compile(rf"{_SUBJECT}{_UP_TO_VERB} (?:{verbs})s?[:,]? (?P<claim>.+)", re.I)
        for verbs in _VERBS
    ),
    re.compile(r"(?:提出|介绍|研究)了?(?:一[种个])?(?P<claim>.+)"),
]
_SIDE_CLAIM = re.compile(r"\b(?:also|further|furthermore|additionally|finally|moreover)\b", re.I)
_BACK_REFERENCE = re.compile(r"(?:\w+ ){0,5}(?:this|these|it|them)\b")
_OPENING = re.compile(
    rf"^(?:(?:and (?:{'|'.join(_VERBS)})|that|to|novel|new|which is|which|recently,|however,) )+",
    re.IGNORECASE,
)
_PRAISE = re.compile(r"\b([Aa])n? (?:novel|new|simple,? (?:yet|but|and) \w+),? (?:and )?(?=(\w\w))")

_NAME = r"(?=[^\s(),;:]{0,30}[A-Z])[^\W_][^\s(),;:]{1,30}(?<![.'’”])"
_NAMING = re.compile(
    r",? ?\(?\b(?:which we |that we |we )?(?:called|named|termed|dubbed|coined|call)(?: as| it)?"
    r"(?: the)?:? “?(?P<long>(?:[A-Z][^\s(),;:”]*+ ?){1,8})”?(?:\((?P<short>[^()]{2,20})\))?\)?,?"
)
_COINED = re.compile(r"(?<![\w-])[A-Z][\w-]{0,20}[A-Z][\w-]{0,20}")
_COMMON_TERMS = re.compile(r".*[A-Z]s|LLM|RL|AI|ML|SGD|SOTA|GPU|CLIP|LoRA|OOD|GNN|.*-[a-z]+")

_PAUSE = re.compile(r"[,;，；—]| – | (?=(?:which|where|wherein|while|by|using|via|through) )")
_MINOR_WORDS = (
    "a an the of to and or that which is are was were be been can may has have with for in by on "
    "as at from into over under both its their not only such this these we our it they but while "
    "when where how what than more most many often however recent recently existing various based "
    "modern although despite using via through paper work study also due"
)
_MINOR = frozenset(_MINOR_WORDS.split())


def provisional_title(abstract: str) -> str:
    text = " ".join(plain_text(abstract[:_READ_CHARACTERS]).split())
    sentences = [sentence for sentence in _SENTENCE_END.split(text) if sentence]
    if not sentences:
        return " ".join(abstract.split())[:_LONGEST]
    claim = _claim(sentences)
    name, description = _named(claim, text) if claim else ("", sentences[0])
    description = _reworded(description, text.partition(claim)[0] if claim else "")
    lead = f"{name}: " if name and name not in description[:_ENOUGH] else ""
    title = lead + _shortened(description, _LONGEST - len(lead))
    topic = _topic(sentences[0], text)
    if not topic and len(title) < _ENOUGH and claim not in sentences[0]:
        topic = _shortened(sentences[0], _LONGEST - len(title))
    if 2 * sum(word[:5] in title.lower() for word in topic.lower().split()) < len(topic.split()):
        title = f"{lead}{_shortened(description, _LONGEST - len(lead + topic))} — {topic}"
    return title.strip(" :—") or text[:_LONGEST]


def _claim(sentences: list[str]) -> str:
    """What follows "we propose", or the like, in the sentence that states the contribution."""
    claims = []
    for position, sentence in enumerate(sentences):
        for rank, pattern in enumerate(_CLAIMS):
            if found := pattern.search(sentence):
                is_aside = bool(_SIDE_CLAIM.search(sentence, 0, found.start("claim")))
                is_vague = bool(_BACK_REFERENCE.match(found["claim"]))
                claims.append((rank + position / 3 + 2 * is_aside + is_vague, found["claim"]))
    return _OPENING.sub("", min(claims, default=(0, ""))[1])


def _named(claim: str, text: str) -> tuple[str, str]:
    """The name that a paper gives its method, if any, and the claim without it."""
    if naming := _NAMING.search(claim):
        before, after = claim[: naming.start()], claim[naming.end() :]
        if naming["short"] and len(before) < _ENOUGH:
            before = f"{naming['long'].strip()}, {before}"
        return (naming["short"] or naming["long"]).strip(" ."), f"{before} {after}"
    if leading := re.match(
        rf"(?:the |our )?({_NAME})(?: \([^()]*\))?(?:[,:] |—| – |(?<=\)) )", claim
    ):
        return leading[1], claim[leading.end() :]
    earlier, _, later = text.partition(claim)
    if (naming := _NAMING.search(later)) and _COINED.match(naming["long"]):
        return (naming["short"] or naming["long"]).strip(" ."), claim
    for name, count in Counter(_COINED.findall(f"{claim} {later}")).items():
        is_own = name not in earlier and not _COMMON_TERMS.fullmatch(name)
        if is_own and count >= (2 if name in claim else 3):
            return name, re.sub(rf", {re.escape(name)}(?: \([^()]*\))?(?:,|(?=\.))", "", claim)
    return "", claim


def _reworded(description: str, earlier: str) -> str:
    """A claim without asides or praise, and with its first abbreviation spelled out."""
    description = re.sub(r" \([^()]*\)", "", " ".join(description.split()))
    description = _OPENING.sub("", description)
    description = _PRAISE.sub(lambda a: f"{_article(a[1], a[2])} ", description)
    for short in re.findall(r"(?<![Aa]n )\b[A-Z]{2,5}\b(?!-)", description[:_LONGEST])[:1]:
        initials = "[ -]".join(rf"{letter}[a-z]{{1,20}}" for letter in short)
        if long := re.search(rf"\b((?i:{initials})) \({short}\)", earlier):
            description = re.sub(rf"\b{short}\b", long[1].lower(), description, count=1)
    first_word = description.partition(" ")[0]
    if first_word.islower() and first_word.isascii():
        return description[0].upper() + description[1:]
    return description


def _article(a: str, following: str) -> str:
    return f"{a}n" if following[0].lower() in "aeio" and following != "on" else a


def _topic(opening: str, text: str) -> str:
    """The phrase of the first sentence whose words the abstract repeats most."""
    counts = Counter(word[:6] for word in re.findall(r"[\w-]+", text.lower()))
    phrases: list[list[str]] = [[]]
    for word in re.findall(r"[\w-]+|\S", re.sub(r" \([^()]*\)", ",", opening)):
        is_repeated = counts[word.lower()[:6]] > 1 or (word[0].isupper() and word[1:].islower())
        if is_repeated and word.lower() not in _MINOR and 1 < len(word) < 30:
            phrases[-1].append(word)
        else:
            phrases.append([])
    phrases = [words for words in phrases if 2 <= len(words) <= 4 and _is_term(words, text)]
    best = max(phrases, key=lambda words: sum(counts[w.lower()[:6]] for w in words), default=[])
    return " ".join(best)[:_ENOUGH]


def _is_term(words: list[str], text: str) -> bool:
    """Whether an abstract opens with a phrase, abbreviates it or uses it again."""
    text, phrase, ending = text.lower(), " ".join(words).lower(), " ".join(words[-2:]).lower()
    return text.startswith(f"{phrase},") or f"{phrase} (" in text or text.count(ending[:-1]) > 1


def _shortened(text: str, room: int) -> str:
    """A text cut to `room` characters, after a whole clause or, failing that, a whole word."""
    text = text.strip(" .。,")
    if len(text) <= room:
        return text
    pauses = [pause.start() for pause in _PAUSE.finditer(text, _ENOUGH, room + 9)]
    if pauses := [pause for pause in pauses if pause <= room]:
        return text[: pauses[-1]].rstrip(" ,")
    words = text[:room].split(" ")
    words = words[:-1] or words
    while len(words) > 1 and words[-1] in _MINOR:
        words.pop()
    return " ".join(words).rstrip(",;:") + "…"
