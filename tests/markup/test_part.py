import pytest

from reader.markup import plain_text
from reader.markup.part import plain_part

SOURCES = [
    r"We bound the regret by $\tilde{O}(\sqrt{d T} + \log n)$ for all $d \le n$, and show more.",
    r"Our \textbf{good and **bold** method} wins \( a + b \) on [two tasks](http://a.b/c) too.",
    "It is *not at all* the `plain old` way.\n\nA second paragraph says $$x + y = z$$ at last.",
]


@pytest.mark.parametrize("source", SOURCES)
def test_a_part_reads_as_it_does_in_the_whole(source):
    whole = plain_text(source)
    for start in [0, *(place + 1 for place, sign in enumerate(source) if sign == " ")]:
        part = plain_part(source, start, 20)
        assert part.removeprefix("…") in whole
        assert len(part) == 20 or (part and whole.endswith(part.removeprefix("…")))


@pytest.mark.parametrize("source", ["<p>A <b>bold and long</b> text</p>", "$5 " + "word " * 9999])
def test_a_source_that_cannot_be_cut_gives_no_part(source):
    assert plain_part(source, len(source) // 2, 20) == ""
