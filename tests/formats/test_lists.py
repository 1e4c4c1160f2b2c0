"""Lists of papers in Markdown."""

import json
import textwrap

import pytest

from reader import Library
from reader.formats.input_files import read_bytes, read_file
from reader.system import limits
from reader.system.errors import FormatError
from tests.formats.samples import ABSTRACTS, only, parsed, records
from tests.samples import papers_of

TITLE = "Slow Bandits with Patient Critics"
OTHER = "Tidal Sorting of Sparse Gradients"
AUTHORS = ["Ilo Tarsk", "Oda Vell"]
LINK = "https://arxiv.org/abs/2501.01234"
CODE = "https://github.com/tarsk/bandits"
BADGE = "![](https://img.shields.io/badge/ICML-2025-blue)"

# Each gives the title, the authors, ICML 2025 and the arXiv id.
ENTRIES = {
    "bold title": f"- **{TITLE}.** Ilo Tarsk, Oda Vell. ICML 2025. [[paper]({LINK})]",
    "linked title": f"1. [{TITLE}]({LINK}), Ilo Tarsk and Oda Vell, ICML'25",
    "nested details": f"- [{TITLE}]({LINK})\n  - Ilo Tarsk, Oda Vell. *ICML 2025*",
    "badge": f"- **{TITLE}** {BADGE}  \n  *Ilo Tarsk, Oda Vell*. [[pdf]({LINK}v2)]",
    "venue first": f"* [ICML 2025] **{TITLE}** [[PDF]]({LINK})<br>Ilo Tarsk, Oda Vell",
    "venue run in": f"- ICML'25 {TITLE} [[arxiv]({LINK})]\n  - Ilo Tarsk, Oda Vell",
    "year and venue": f"* 2025-ICML - {TITLE}. Ilo Tarsk, Oda Vell. [[Paper]]({LINK})",
    "citation in brackets": f"+ [{TITLE}]({LINK}) (Ilo Tarsk & Oda Vell et al., ICML 2025)",
    "quoted": f'- Ilo Tarsk and Oda Vell. "{TITLE}." ICML 2025. arXiv:2501.01234',
    "one italic run": f"- **{TITLE}.** *Ilo Tarsk, Oda Vell et al. ICML 2025.* [[paper]({LINK})]",
    "emoji": f"- :fire: 🔥 **{TITLE}** ⭐ Ilo Tarsk, Oda Vell. (ICML 2025) [📄 paper]({LINK})",
    "reference link": f"- [{TITLE}][1]. Ilo Tarsk, Oda Vell. ICML 2025.\n\n[1]: {LINK}",
    "table": "| Title | Authors | Venue | Link |\n|---|---|---|---|\n"
    f"| {TITLE} | Ilo Tarsk, Oda Vell | ICML 2025 | [PDF]({LINK}) |",
    "Chinese table": "|年份|标题|作者|会议|链接|\n|:-|:-|:-|:-|:-|\n"
    f"|2025|**{TITLE}**|Ilo Tarsk, Oda Vell|ICML|[论文]({LINK})|",
    "HTML table": f'<table><tr><td><a href="{LINK}">{TITLE}</a></td><td>Ilo Tarsk, Oda Vell</td>'
    "<td>ICML 2025</td></tr></table>",
    "heading": f"## {TITLE}\n\n**Authors**: Ilo Tarsk, Oda Vell\n\n**Venue**: ICML 2025\n\n"
    f"**Link**: [PDF](https://arxiv.org/pdf/2501.01234)",
    "Chinese labels": f"### [1] {TITLE}\n\n- **作者/机构**：Ilo Tarsk, Oda Vell 等；苔藓大学\n"
    f"- **会议**：ICML 2025\n- **论文链接**：{LINK}",
    "bracketed labels": f"【1】{TITLE}\n作者：Ilo Tarsk, Oda Vell\n发表于：ICML 2025\n链接：{LINK}",
    "venue from the heading": f"## ICML 2025\n\n- [{TITLE}]({LINK}) Ilo Tarsk, Oda Vell",
}


def authors_in(entry):
    return AUTHORS + ["et al."] * ("et al." in entry)


@pytest.mark.parametrize("style", ENTRIES)
def test_an_entry_in_each_style(style):
    record = only(ENTRIES[style])
    assert (record.title, record.authors) == (TITLE, authors_in(ENTRIES[style]))
    assert (record.published, record.arxiv_id) == ("ICML 2025", "2501.01234")
    assert record.second_hand and not record.provisional_title


@pytest.mark.parametrize("style", ENTRIES)
def test_entries_do_not_run_into_each_other(style):
    first = ENTRIES[style]
    second = first.replace(TITLE, OTHER).replace("01234", "05678").replace("][1]", "][2]")
    text = f"# Awesome Moss\n\n{first}\n\n{second.replace('[1]:', '[2]:')}\n"
    found = [(each.title, each.arxiv_id, each.authors) for each in records(text)]
    authors = authors_in(first)
    assert found == [(TITLE, "2501.01234", authors), (OTHER, "2501.05678", authors)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_list_as_windows_saves_it(encoding):
    text = f"# 苔藓学习论文列表\n\n## 稀疏图上的路由方法\n\n{ENTRIES['Chinese labels']}\n"
    saved = text.replace("\n", "\r\n").encode(encoding)
    assert read_bytes(saved, "papers.txt").records == records(text)


def test_a_digest_keeps_its_titles_and_abstracts():
    text = "".join(
        f"# {title}\n\n**Authors**: Ilo Tarsk, Oda Vell\n\n**Abstract**: {abstract}\n\n"
        "**Comment**: 9 pages\n\n---\n\n"
        for title, abstract in zip((TITLE, OTHER), ABSTRACTS[1:], strict=True)
    )
    found = [(each.title, each.abstract) for each in records(text)]
    assert found == [(TITLE, ABSTRACTS[1]), (OTHER, ABSTRACTS[2])]


DIGESTS = {
    "numbered": "1. {title}\n{abstract}",
    "bold": "**{title}**\n\n{abstract}",
    "linked": f"- [{{title}}]({LINK})\n{{abstract}}",
    "labelled": f"# {{title}}\n\n**Link**: {LINK}\n\n{{labelled}}",
}


@pytest.mark.parametrize("width", [50, 64, 72, 100, 1000])
@pytest.mark.parametrize("style", DIGESTS)
def test_wrapped_abstracts_come_in_whole(style, width):
    question = "Do Slow Bandits Need Patient Critics When All the Rivers Run Fast at Night?"
    papers = list(zip((TITLE, question), ABSTRACTS[1:], strict=True))
    text = "\n\n".join(
        DIGESTS[style].format(
            title=title,
            abstract=textwrap.fill(abstract, width),
            labelled=textwrap.fill(f"**Abstract**: {abstract}", width),
        )
        for title, abstract in papers
    )
    assert [(each.title, each.abstract) for each in records(text)] == papers


def test_a_wrapped_title_and_wrapped_names_come_in_whole():
    title, names = f"{TITLE} and {OTHER}", [f"Ilo Tars{letter}" for letter in "abcdefgh"]
    lines = (f"Title: {title}", f"Authors: {', '.join(names)}", f"Abstract: {ABSTRACTS[1]}")
    record = only("\n".join(textwrap.fill(line, 60) for line in lines) + f"\nURL: {LINK}")
    assert (record.title, record.authors, record.abstract) == (title, names, ABSTRACTS[1])


def test_a_short_paragraph_is_an_abstract_only_among_abstracts():
    short = "Critics that wait before they update give a bandit less regret on all but fast rivers."
    entries = [f"- [{TITLE}]({LINK})\n\n  {text}\n" for text in (short, *ABSTRACTS[1:])]
    assert only(entries[0]).abstract == ""
    assert records("\n".join(entries))[0].abstract == short


def test_links_in_another_format_do_not_make_it_a_list():
    comments = "".join(f"% - [{title}]({LINK})\n" for title in (TITLE, OTHER))
    assert only(f"{comments}@article{{a, title={{Moss}}}}").title == "Moss"
    abstracts = [f"We wait, as [our code]({CODE}) shows.", ABSTRACTS[1]]
    table = "abstract\n" + "".join(f'"{each}"\n' for each in abstracts)
    assert [each.abstract for each in records(table)] == abstracts


def test_mentions_and_details_are_not_papers():
    text = (
        f"> For surveys, see [Ana Fen et al]({LINK[:-1]}9).\n\n"
        "- [JMLR](https://moss.example) 2024([v25](https://jmlr.org/papers/v25/))\n\n"
        f"###\xa0ICML 2025\n\n- [{TITLE}]({LINK})\n  - Ilo Tarsk, Oda Vell\n"
        "  - Tried on: Tide Pool, Moss Stacking, Pusher Kitchen, Four Rivers\n"
    )
    record = only(text)
    assert (record.title, record.authors, record.published) == (TITLE, AUTHORS, "ICML 2025")


def test_a_table_of_facts_describes_the_paper_above_it():
    record = only(
        f"### {TITLE}\n\n| Field | Value |\n|---|---|\n| 标题 | 有耐心的评论家与慢速老虎机 |\n"
        f"| Authors | Ilo Tarsk, Oda Vell |\n| Link | {LINK} |\n"
        "| Abstract | arXiv:2501.01234v1 Announce Type: new Abstract: We damp noise. |\n"
    )
    assert (record.title, record.authors, record.abstract) == (TITLE, AUTHORS, "We damp noise.")


def test_a_translated_title_and_an_alert_say_nothing_of_the_paper():
    record = only(
        f"# {TITLE}\n\n**Title (ZH)**: 《有耐心的评论家与慢速老虎机》\n\n**Link**: {LINK}\n\n"
        "> [!TIP]\n> Read it.\n"
    )
    assert (record.title, record.venue) == (TITLE, "arXiv")


def test_accepted_papers_need_not_all_have_authors_or_links():
    titles = [TITLE, "Adding Tides to Maps", OTHER, "Quiet Rivers and Loud Maps at Night"]
    found = records(
        f"## RECOMB 2026 Accepted Papers\n\n### Posters\n\n- _{titles[1]}_ - Ilo Tarsk\n"
        f"- {TITLE} (#12) [[arXiv]({LINK})]\n- {OTHER} (#13)\n- {titles[3]} (#14)\n"
    )
    assert {each.title for each in found} == set(titles)
    assert (found[0].authors, found[0].published) == (["Ilo Tarsk"], "RECOMB 2026")


def test_a_row_may_keep_the_line_end_of_a_long_title():
    rows = f"| Date | Title | PDF |\n|---|---|---|\n| 2025-01-03 | {TITLE}\n  at Night | {LINK} |"
    assert only(rows).title == f"{TITLE} at Night"


def test_a_folded_abstract_may_hold_a_bar_and_a_formula():
    record = only(
        "| **Title** | **Date** | **Abstract** |\n| --- | --- | --- |\n"
        f"| **[Slow Bandits]({LINK}v1)** | 2025-01-03 | <details><summary>Show</summary>"
        "<p>We damp noise of size $|x_1| * y_1$.</p></details> |\n"
    )
    assert (record.title, record.arxiv_id, record.year) == ("Slow Bandits", "2501.01234", 2025)
    assert record.abstract == "We damp noise of size $|x_1| * y_1$."


def test_a_translated_abstract_gives_way_to_the_original():
    entry = f"## {TITLE}\n\n链接：{LINK}\n\n**中文摘要**：本文提出一种路由方法。\n\n"
    assert only(entry).provisional_abstract
    record = only(f"{entry}**Abstract**: We damp noise.")
    assert (record.abstract, record.provisional_abstract) == ("We damp noise.", False)


def test_a_write_up_is_one_paper_whatever_it_mentions():
    record = only(
        f"### {TITLE}\n\n- **Authors**: Ilo Tarsk\n- **Link**: {LINK}\n\n#### Results\n\n"
        f"- Better than **{OTHER}**, ICML 2024\n"
    )
    assert record.title == TITLE


def test_a_page_of_accepted_papers_needs_no_links():
    text = (
        "---\ntitle: Accepted papers\n---\n\n## Long papers\n\n"
        f"**{TITLE}**  \nIlo Tarsk and Oda Vell\n\n**Moss**  \nBrunna Oake, Corvin Mell\n"
    )
    assert [(each.title, len(each.authors)) for each in records(text)] == [(TITLE, 2), ("Moss", 2)]


AWESOME = f"""# Awesome Moss ![](https://img.shields.io/badge/PRs-welcome-green)

A list of papers. If you find it useful, please cite [our survey of it all]({LINK}).

```bibtex
@article{{survey, title={{A Survey of Moss}}, year={{2025}}}}
```

## Contents
- [Bandits](#bandits)
- [Tools](#tools)

## 1. Bandits 🔥
### Patient Methods ([back](#contents))
- [{TITLE}]({LINK}) [[code]({CODE})]
### 2024
- [{OTHER} (@Moss Lab)](https://openreview.net/forum?id=abc), ICLR Oral

## Tools
- [mosskit]({CODE}) - A library for growing bandits slowly.

## Blogs
- [Why we wait for our critics](https://medium.com/@tarsk/waiting)
"""


def test_sections_become_keywords_and_the_rest_is_counted():
    found = parsed(AWESOME)
    first, second = found.records
    assert (first.keywords, first.code_url) == (["Bandits", "Patient Methods"], CODE)
    assert (second.title, second.keywords, second.openreview_id) == (OTHER, ["Bandits"], "abc")
    assert (second.published, second.presentation) == ("ICLR 2024", "oral")
    (notice,) = found.notices
    for count in ("1 badge", "2 lines of contents", "1 tool", "1 blog or video link"):
        assert count in notice


@pytest.mark.parametrize("venue", ["OSDI", "USENIX Security", "ACL Findings", "NeurIPS workshop"])
def test_a_venues_heading_below_a_year_is_no_keyword(venue):
    record = only(f"## Moss\n### 2024\n#### {venue}\n- [{TITLE}](https://doi.org/10.5555/a)\n")
    assert (record.venue, record.year, record.keywords) == (venue, 2024, ["Moss"])


@pytest.mark.parametrize(
    "address",
    [
        "https://dblp.org/db/conf/osdi/index.html",
        "https://fen.example/accepted-papers/",
        "https://dl.acm.org/doi/proceedings/10.5555/1",
    ],
)
def test_a_link_to_a_venue_makes_no_paper_of_its_heading(address):
    text = f"## Moss at the top systems venues\n\n- [OSDI]({address})\n- [{TITLE}]({LINK})\n"
    assert only(text).keywords == ["Moss at the top systems venues"]


@pytest.mark.parametrize("layout", ["- **{}**\n  - {}\n", "**{}**\n- {}\n\n"])
def test_a_venues_caption_counts_right_below_a_heading_too(layout):
    listed = {"ICML 2025": TITLE, "ICLR 2024": OTHER}
    text = "".join(
        layout.format(venue, f"[{title}](https://doi.org/10.5555/{venue[:4]})")
        for venue, title in listed.items()
    )
    assert {each.published: each.title for each in records(f"## Moss\n{text}")} == listed


@pytest.mark.parametrize(
    "title",
    [
        "Moss Beds: Spore Density, Leaf Pigmentation and Tidal Erosion",
        "Slow Fen Maps by Counting Spores and Weighing Reeds",
    ],
)
def test_the_end_of_a_title_is_no_list_of_names_in_any_field(title):
    record = only(f"- {title} [[pdf]({LINK})]")
    assert (record.title, record.authors) == (title, [])


@pytest.mark.parametrize(
    ("line", "authors"),
    [
        ("Oda Spaulding, Xiaoping Fen", ["Oda Spaulding", "Xiaoping Fen"]),
        ("Clement Vell, Deep Tarsk", ["Clement Vell", "Deep Tarsk"]),
        ("林知远，欧阳兰青", ["林知远", "欧阳兰青"]),
        ("苔藓生长，潮汐观测", []),
    ],
)
def test_names_are_known_by_their_form(line, authors):
    assert only(f"- **{TITLE}** [[pdf]({LINK})]<br>{line}").authors == authors


def test_bare_titles_of_any_field_are_a_list_and_chores_are_not():
    titles = ["Moss Beds of the Northern Fens", "Spore Counts in Tidal Marshes"]
    assert [each.title for each in records("- " + "\n- ".join(titles))] == titles
    with pytest.raises(FormatError):
        parsed("- Six eggs and some flour\n- Call the plumber about the tap")


def test_a_tag_in_code_type_is_no_author():
    assert only(f"1. **{TITLE}**. ICML 2025. `Moss Attack` [[pdf]({LINK})]").authors == []


@pytest.mark.parametrize(
    "text",
    [
        f"# Awesome Tools\n\n- [mosskit]({CODE}) - A library for growing bandits slowly.\n",
        "# Shopping\n\n- Six eggs and some flour\n- Call the plumber about the tap\n",
        "# 论文\n\n* [CVPR 2020 论文大盘点-光流](https://forum.example/articles/2992)\n",
    ],
)
def test_markdown_without_papers_is_refused(text):
    with pytest.raises(FormatError, match=r"papers\.txt"):
        parsed(text)


def test_an_html_link_is_read_as_a_browser_reads_it():
    link = f'<a title="see href=x &#{"9" * 5000};" href="https://e.org/a.pdf?b&amp;c&copy=1">'
    assert only(f"- **{TITLE}** {link}paper</a>").url == "https://e.org/a.pdf?b&c&copy=1"


def test_only_web_links_are_kept():
    record = only(
        f'- **{TITLE}**, ICML 2025 <a href="javascript:go()">paper</a> <a href="file:a">code</a>'
    )
    assert (record.url, record.pdf_url, record.code_url) == ("", "", "")


def test_a_list_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "LIST_CHARACTERS", len(AWESOME) - 1)
    with pytest.raises(FormatError, match="longer than any list"):
        parsed(AWESOME)


def test_our_own_reading_list_joins_its_papers(library, tmp_path):
    (tmp_path / "list.md").write_text(AWESOME, "utf-8")
    library.import_file(tmp_path / "list.md")
    library.set_note(1, "- Compare with **Quiet Rivers and Loud Maps**, ICML 2020, Ilo Tarsk")
    library.export(tmp_path / "out.md")
    assert library.import_file(tmp_path / "out.md").added == 0
    assert [each.title for each in read_file(tmp_path / "out.md").records] == [TITLE, OTHER]


def test_a_heading_keeps_its_commas_and_a_journal_below_it_is_no_title():
    title = "Teaching Bandits to Wait, Listen, and Rest Longer"
    record = only(
        f"## {title}\n\nilo tarsk, Oda Vell, ana fen\n\n"
        "Rivers and Maps in Society 2013 · [DOI](https://doi.org/10.5555/a)\n"
    )
    assert (record.title, len(record.authors)) == (title, 3)
    assert (record.published, record.doi) == ("Rivers and Maps in Society 2013", "10.5555/a")


@pytest.mark.parametrize(
    ("title", "authors", "venue"),
    [
        ("Tidal Distance Fields", ["Ilo Tarsk"], "arXiv"),
        ("Slow maps of fast rivers", [], "Fen reports"),
        ("Slow maps of fast rivers", ["ilo tarsk", "Oda Vell", "Bo Fen", "ana reed"], "ICML"),
        ("Errata to our slow maps DOI: 10.1234/fen.1", ["Ilo Tarsk", "Oda Vell"], "Fen reports"),
    ],
)
def test_the_lines_below_a_heading_are_not_its_title(title, authors, venue):
    links = "[Page](https://arxiv.org/abs/2501.00001)"
    found = only(f"# List\n\n## {title}\n\n{', '.join(authors)}\n\n{venue} 2024 · {links}\n")
    assert found.title == title.partition(" DOI")[0]
    assert (found.authors, found.venue, found.year) == (authors, venue, 2024)


def expected(real_data, key):
    files = json.loads((real_data / "imports/expected.json").read_text("utf-8"))
    return {name: each for name, each in files.items() if name.endswith(".md") and key in each}


def test_real_lists_give_their_papers(real_data, tmp_path):
    lists = expected(real_data, "papers")
    assert lists
    for name, right in lists.items():
        with Library(tmp_path / name) as library:
            added = library.import_file(real_data / "imports" / name).added
            assert added == pytest.approx(right["papers"], rel=0.02), name
            assert papers_of(library)[0].title == right["first_title"]


def test_real_lists_tag_their_icml_papers_and_change_none(real_data, library):
    def citations(papers):
        return [(each.title, each.authors, each.published, each.abstract) for each in papers]

    lines = (real_data / "relevance/subjects.jsonl").read_text("utf-8").splitlines()
    wanted = {each["list"]: set(each["wanted"]) for each in map(json.loads, lines)}
    library.import_file(real_data / "corpus/icml2025.jsonl")
    before = papers_of(library)
    lists = expected(real_data, "icml_2025_papers")
    assert lists
    for name in lists:
        library.import_file(real_data / "imports" / name, tag=name)
    after = papers_of(library)
    icml, others = after[: len(before)], after[len(before) :]
    assert citations(icml) == citations(before)
    assert not {each.title.lower() for each in icml} & {each.title.lower() for each in others}
    for name, right in lists.items():
        assert {each.url for each in icml if name in each.tags} >= wanted[right["repo"]], name
