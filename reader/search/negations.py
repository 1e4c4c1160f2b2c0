"""The Chinese words that negate the term after them, and how English says the same."""

import re
from typing import NamedTuple

# "in" goes only before the endings of adjectives and their nouns, or "formation" would give
# "information" and "put" would give "input".
_TAKES_IN = re.compile(r"\w{3,}(ble|bility|[ae]nt|[ae]nc[ey]|ar|ate|ete|[ae]ct|al|ive|ite|id)")
_IN_BEFORE = {"b": "im", "m": "im", "p": "im", "l": "il", "r": "ir"}


class Negation(NamedTuple):
    forms: tuple[str, ...]  # each with {} for the term
    is_prefix: bool  # whether it makes a new word, rather than saying something of the term

    def of(self, names: list[str]) -> list[str]:
        """The negated term in each way that it may be written, as it is best shown."""
        return [form.format(name) for name in names for form in self.forms]

    def fused(self, names: list[str]) -> list[str]:
        """The negated term as one word, such as "unstable". Most are in no paper, and harmless."""
        found = []
        for name in names:
            if name[0].islower():
                prefixes = [form[:-3] for form in self.forms if form.endswith("-{}")]
                if "non" in prefixes or "{}-free" in self.forms:
                    takes_in = _TAKES_IN.fullmatch(name.split()[0])
                    prefixes += ["un", *([_IN_BEFORE.get(name[0], "in")] if takes_in else [])]
                found += [prefix + name for prefix in prefixes]
        return found


_LACKING = ("without {}", "{}-free", "no {}")
NEGATIONS = {
    tuple(word): negation
    for words, negation in {
        "不 非 未 未经 未被 不太 不够": Negation(("non-{}", "not {}"), True),
        "无 免": Negation(("{}-free", "without {}", "no {}", "non-{}"), True),
        "反 抗 防": Negation(("anti-{}", "{}-resistant", "counter-{}"), True),
        "误 失": Negation(("mis-{}",), True),
        "欠": Negation(("under-{}",), True),
        "去": Negation(("{} removal", "de-{}"), False),
        "无需 无须 不需 不需要 不用 不必 不使用 不依赖 不依靠 不借助 不靠 不做 不进行 不经过 "
        "不含 不带 没 没有 缺 缺少 缺乏": Negation(_LACKING, False),
        "不是 并非 而非 不会 不能 不再 无法 没法 未能 难以": Negation(("not {}", "non-{}"), False),
    }.items()
    for word in words.split()
}
