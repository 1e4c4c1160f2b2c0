"""Name each topic by the phrases that its papers use and others do not."""

from collections import Counter, defaultdict

from reader.discover import phrases, words
from reader.discover.phrases import Cases, Phrase
from reader.discover.sql import Text

TITLES_PER_TOPIC = 300

_ABSTRACTS_PER_TOPIC = 60
_CANDIDATES = 30
_OWNERSHIP = 0.6  # how much it matters that other topics do not use a phrase
# A phrase that is common all over the library may come second in a name, but never first.
_COMMON, _LEAST_OWNED = 0.025, 0.25
_LEAST_OWNED_UMBRELLA = 0.7  # "machine learning" does name a topic in a library of medicine
_UNTITLED_WEIGHT = 0.3  # a phrase that is in no title may be mere prose
_SECOND_PHRASE_SHARE = 0.4


def name_topics(samples: list[list[Text]], sizes: list[int]) -> list[str]:
    """A name for each topic, from a sample of its papers, or "" if they share no phrase."""
    samples = [
        sample[:_ABSTRACTS_PER_TOPIC] + [Text(t.heading, "") for t in sample[_ABSTRACTS_PER_TOPIC:]]
        for sample in samples
    ]
    usages = [_usage(sample) for sample in samples]
    everywhere: dict[Phrase, float] = defaultdict(float)
    for size, (shares, _) in zip(sizes, usages, strict=True):
        for phrase, share in shares.items():
            everywhere[phrase] += share * size

    ranked, broad = [], []
    for size, (shares, in_titles) in zip(sizes, usages, strict=True):
        scores, too_broad = {}, set()
        for phrase, share in shares.items():
            owned = share * size / everywhere[phrase]
            if phrase.is_umbrella and owned < _LEAST_OWNED_UMBRELLA:
                continue
            if everywhere[phrase] >= _COMMON * sum(sizes) and owned < _LEAST_OWNED:
                too_broad.add(phrase)
            bonus = phrase.bonus * (1 if phrase in in_titles else _UNTITLED_WEIGHT)
            scores[phrase] = share * owned**_OWNERSHIP * bonus
        best = sorted(scores, key=scores.__getitem__, reverse=True)[:_CANDIDATES]
        ranked.append({phrase: scores[phrase] for phrase in best})
        broad.append(too_broad)

    names = [""] * len(samples)
    taken: set[Phrase] = set()
    cases = phrases.count_cases(text for sample in samples for text in sample)
    # The topic that a phrase describes best has the first claim to it.
    for index in sorted(range(len(samples)), key=lambda i: -max(ranked[i].values(), default=0)):
        names[index] = _name(ranked[index], broad[index], samples[index], cases, taken)
    return names


def _usage(sample: list[Text]) -> tuple[dict[Phrase, float], set[Phrase]]:
    """The share of the papers that use each phrase, if several do, and the phrases of titles."""
    shares: dict[Phrase, float] = defaultdict(float)
    users: Counter[Phrase] = Counter()
    in_titles: set[Phrase] = set()
    per_abstract = phrases.ABSTRACT_WEIGHT / min(len(sample), _ABSTRACTS_PER_TOPIC)
    for text in sample:
        heading, abstract = map(phrases.weighted, text)
        for found, weight in (heading, 1 / len(sample)), (abstract, per_abstract):
            for phrase, wholeness in found.items():
                shares[phrase] += weight * wholeness
        in_titles.update(heading)
        users.update(heading.keys() | abstract.keys())
    return {phrase: share for phrase, share in shares.items() if users[phrase] > 1}, in_titles


def _name(
    scores: dict[Phrase, float],
    broad: set[Phrase],
    sample: list[Text],
    cases: Cases,
    taken: set[Phrase],
) -> str:
    free = [phrase for phrase in scores if phrase not in taken]
    if (first := next((phrase for phrase in free if phrase not in broad), None)) is None:
        return ""
    taken.add(first)
    spellings = phrases.spellings(set(free), sample, cases)
    name = spellings[first]
    # One word alone is seldom enough.
    least = scores[first] * _SECOND_PHRASE_SHARE * (1 if len(first.codes) > 1 else 0.5)
    for second in free:
        longer = f"{name}, {spellings[second]}"
        repeats = set(first.codes) & set(second.codes) or words.repeats(name, spellings[second])
        if scores[second] >= least and not repeats and len(longer) <= phrases.MOST_CHARACTERS:
            return phrases.capitalised(longer)
    return phrases.capitalised(name)
