"""What a Markdown document cites, with pandoc itself as the judge where it is installed."""

import re
import shutil
import subprocess

import pytest

from tests.writing.documents import meant, read, sure

SAMPLE = r"""---
title: About @y1
author: ilo@n1.example
nocite: |
  @y2, @y3
# @n2
---

# On @y4 {#sec title="@n3"}

As [see @y5; -@y6, p. 3] and @y7 [p. 4] say: @y8. (@y9), @y10's, *@y11*, _see @y12 too_ @y13--@y14.
Odd: @{odd.key;}, @Tarsk:2024/a-b, @王2024。 Mail ilo@n4.example, <oda@n5.example>, \@n6, end.@n7
`@n8`, ``a ` @n9``, $x @n10$, $5 and @y15 and $6, [@y16](http://example.org/@n11)
<span title="@n12">@y17</span> a lone ` and @y18 \textbf{@n13}

<!-- @n14

@n15 -->

```python
@n16
```

    @n17

- An item

    that goes on with @y19

  ~~~
  @n18
  ~~~

(@good) An example, see (@good).

A note[^1] ^[or @y20].

[^1]: By @y21.

    And @y22.

Term

:   Defined by @y23.

    Also @y24.

[link]: http://example.org/@n19

<div>
@y25
</div>

$$
@n20
$$

> Quoted @y26

| a | b |
|---|---|
| @y27 | c |

```
never closed @y28
"""
ODD = {"odd.key;", "Tarsk:2024/a-b", "王2024"}


def test_the_keys_are_those_that_are_cited(tmp_path):
    found = read(tmp_path, {"a.md": SAMPLE})
    assert set(found.wanted) == sure(found) == meant({"": SAMPLE}) | ODD
    assert [found.wanted[key].line for key in ("y1", "y2", "y5", "y22")] == [2, 5, 11, 40]


@pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")
def test_pandoc_agrees_with_the_sample():
    tree = subprocess.check_output(["pandoc", "-t", "json"], input=SAMPLE, encoding="utf-8")
    assert set(re.findall('"citationId":"(.*?)"', tree)) == meant({"": SAMPLE}) | ODD


def test_raw_tex_cites_too(tmp_path):
    text = (
        "Text\n\n\\cite{y1}, \\citep*[see][p. 2]{y2, y3}, \\emph{\\textcite{y4}} `\\cite{n1}`\n"
        "\\cites[a]{y5}[b]{y6} \\\\cite{n2} <!-- \\cite{n3} --> \\ref{n4}\n\n"
        "\\begin{table}\n% \\cite{n5}\n\\caption{From \\citet{y7}}\n\\end{table}\n"
    )
    found = read(tmp_path, {"a.md": text})
    assert (set(found.wanted), found.problems) == (meant({"": text}), [])
    assert [found.wanted[key].line for key in ("y1", "y6", "y7")] == [3, 4, 8]


def test_quarto_and_r_markdown(tmp_path):
    files = {
        "a.qmd": "See @fig-a, @sec:b, \\@ref(fig:c) and @theirs.\n\n{{< include _b.qmd >}}\n\n"
        '```{r, fig.cap="From [@y1]", child="c.Rmd"}\n#| tbl-cap: After @y2\nx@n1 @n2\n```\n',
        "_b.qmd": "@y3\n\n{{< include absent.qmd >}}",
        "c.Rmd": "---\nreferences:\n- id: inline\n---\n@y4 @inline",
        "_quarto.yml": "bibliography: [theirs.json]",
        "theirs.json": '[{"id": "theirs", "title": "Moss"}]',
    }
    found = read(tmp_path, files)
    assert (sure(found), set(found.elsewhere)) == (meant(files), {"theirs", "inline"})
    assert found.problems == [f"{tmp_path / '_b.qmd'}, line 3: There is no file “absent.qmd”."]


def test_a_broken_header_is_named_and_the_text_is_read(tmp_path):
    found = read(tmp_path, {"a.md": "---\ntitle: a\nb: c: d\n---\n\n@a"})
    assert (sure(found), "line 3: The YAML" in found.problems[0]) == ({"a"}, True)


def test_paragraphs_are_prose(tmp_path):
    text = "# Title\n\n<!-- a\nb -->\nTidal *sorting* [see @a, p. 3], by\n[us](http://a.example).\n"
    (paragraph,) = read(tmp_path, {"a.md": text}, with_prose=True).paragraphs
    assert (paragraph.place.line, *paragraph[1:]) == (5, "Tidal sorting, by us.", ["a"])
