"""Sound input, spoilt at random, for the tests that any input gives a result or a ReaderError."""

import re

_SCRAPS = [
    *"\"'“”‘’<>&{}[]()$\\*#:;,.-–/%=\n\t\0 ²١ßİ\u202e\u0301中😀",
    *("", "0", "-1", "1e999", "9" * 30, "9" * 4400, "et al.", "...", "&amp;", "&#0;"),
    *("{1}", "{0}", "{007}", "<think>", "</think>", "http://[", "10.5555/", "2025-13-45"),
    *("<i>", "</p>", "x" * 300),
]
_VALUES = [None, True, 0, -1, 10**30, 1.5, float("inf"), "", " ", "\ud800", [], [[]], [None], {}]
_TOKEN = re.compile(r"<[^<>]*>|\w+|.", re.DOTALL)


def text(random, sound):
    """With a few words, tags or signs lost, repeated, moved or replaced."""
    tokens = _TOKEN.findall(sound) or [""]
    for _ in range(random.choice((1, 1, 2, 5))):
        at = random.randrange(len(tokens))
        scrap = random.choice(_SCRAPS)
        others = ("", scrap, scrap + tokens[at], tokens[at] * 3, random.choice(tokens))
        tokens[at] = random.choice(others)
    return "".join(tokens)


def value(random, sound):
    """A JSON value with one part lost, repeated, spoilt or of another type."""
    if isinstance(sound, dict | list) and sound and random.random() < 0.85:
        copy = sound.copy()
        key = random.choice([*sound] if isinstance(sound, dict) else range(len(sound)))
        if random.random() < 0.1:
            del copy[key]
        else:
            copy[key] = value(random, sound[key])
        return copy
    if isinstance(sound, str) and random.random() < 0.5:
        return text(random, sound)
    return random.choice([*_VALUES, [sound, sound], {"name": sound}, str(sound)])
