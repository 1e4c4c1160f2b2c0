"""Group papers into named topics."""

import warnings
from collections import defaultdict
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from reader.discover import phrases, topic_names
from reader.discover.model import NO_TOPIC, Floats, Rows, Space, unit_rows
from reader.discover.phrases import Phrase
from reader.discover.sql import Text

_MOST_TOPICS = 80
_MOST_PAPERS_TO_LEARN_FROM = 20_000
_LEAST_PAPERS = 2
_LEAST_PAPERS_TO_CLUSTER = 150
# By how much the mean cosine among a phrase's (or a word's) papers must exceed the library's.
_LEAST_COHESION = 0.05
_LEAST_COHESION_OF_A_WORD = 0.17
_LEAST_COSINE_TO_JOIN = 0.3


def find_topics(
    subject: Space, themes: Floats, order: Rows, read: Callable[[Rows], list[Text]]
) -> tuple[list[str], NDArray[np.int32]]:
    """The topics' names, and for each row the index of its topic."""
    rows = order[themes[order].any(axis=1)]
    if len(rows) < _LEAST_PAPERS_TO_CLUSTER:
        groups, names = _by_phrase(subject, rows, read(rows))
    else:
        groups = _by_theme(themes, rows)
        samples = [read(group[: topic_names.TITLES_PER_TOPIC]) for group in groups]
        names = topic_names.name_topics(samples, list(map(len, groups)))
    assigned = np.full(len(order), NO_TOPIC, np.int32)
    distinct = list(dict.fromkeys(filter(None, names)))
    for group, name in zip(groups, names, strict=True):
        if name:
            assigned[group] = distinct.index(name)
    return distinct, assigned


def _by_phrase(subject: Space, rows: Rows, texts: list[Text]) -> tuple[list[Rows], list[str]]:
    """Topics for a small library, where clusters are mostly chance: papers that share a phrase."""
    if len(rows) < _LEAST_PAPERS:
        return [], []
    users: dict[Phrase, dict[int, float]] = defaultdict(dict)
    in_titles: set[Phrase] = set()
    for index, text in enumerate(texts):
        heading, abstract = map(phrases.weighted, text)
        in_titles.update(heading)
        for phrase in {**heading, **abstract}:
            weight = heading.get(phrase, 0) + phrases.ABSTRACT_WEIGHT * abstract.get(phrase, 0)
            # One word in an abstract says too little about what its paper is on.
            if phrase in heading or phrase.bonus > 1:
                users[phrase][index] = weight
    papers = subject.papers[rows]
    cosines = (papers @ papers.T).toarray()
    np.fill_diagonal(cosines, np.nan)
    cosines -= np.nanmean(cosines)

    def score(phrase: Phrase) -> float:
        members = list(users[phrase])
        cohesion = np.nanmean(cosines[np.ix_(members, members)])
        strength = sum(users[phrase].values()) * phrase.bonus
        least = _LEAST_COHESION if phrase.bonus > 1 else _LEAST_COHESION_OF_A_WORD
        return float(cohesion * strength) if cohesion >= least else 0

    groups, names, cases = [], [], phrases.count_cases(texts)
    users = {
        phrase: found
        for phrase, found in users.items()
        if phrase in in_titles and not phrase.is_umbrella
    }
    while users := {
        phrase: found for phrase, found in users.items() if len(found) >= _LEAST_PAPERS
    }:
        if not score(best := max(users, key=score)):
            break
        members = list(users[best])
        groups.append(rows[members])
        spelling = phrases.spellings({best}, [texts[index] for index in members], cases)[best]
        names.append(phrases.capitalised(spelling))
        for found in users.values():
            for index in members:
                found.pop(index, None)
    return groups, names


def _by_theme(themes: Floats, rows: Rows) -> list[Rows]:
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    count = min(_MOST_TOPICS, round(2 * len(rows) ** 0.4))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # fewer distinct papers than topics
        means = KMeans(
            count, n_init=10 if len(rows) < _MOST_PAPERS_TO_LEARN_FROM / 4 else 3, random_state=0
        )
        means.fit(themes[rows[:_MOST_PAPERS_TO_LEARN_FROM]])
    # By angle, or the loosest topic, whose mean is nearest the origin, would take every stray.
    centres = unit_rows(means.cluster_centers_)
    labels = (themes[rows] @ centres.T).argmax(axis=1)
    groups = [rows[labels == label] for label in range(count)]
    return [each for each in groups if len(each) >= _LEAST_PAPERS]


def assign(themes: Floats, known: Floats, topics: NDArray[np.int32]) -> NDArray[np.int32]:
    """The nearest topic for each of some new papers, given the known papers and their topics."""
    present = np.unique(topics[topics != NO_TOPIC])
    if not len(present):
        return np.full(len(themes), NO_TOPIC, np.int32)
    centres = unit_rows(np.array([known[topics == topic].mean(axis=0) for topic in present]))
    cosines = themes @ centres.T
    is_near = cosines.max(axis=1) >= _LEAST_COSINE_TO_JOIN
    return np.where(is_near, present[cosines.argmax(axis=1)], NO_TOPIC).astype(np.int32)
