import subprocess
import sys

import pytest

from reader.formats.input_files import read_file
from reader.markup import plain_text
from reader.records.paper import Highlight, Record
from reader.search import index_backlog, quoted, sql
from reader.store import highlights, notes, paper_edits, stars, tags


def test_a_colon_is_only_punctuation(shelf, find):
    fern = shelf.add("FERN: Fast Routing (Again)")
    shelf.add("Slow Routing")
    assert find("FERN:Fast") == [fern]
    assert find("FERN: Fast Routing (Ag", typing=True) == [fern]
    assert find("FERN: Fast Routing (Ag") == [fern]


def test_accents_do_not_matter_either_way(shelf, find):
    accented = shelf.add("First", authors=["Zoë Drábková"])
    plain = shelf.add("Second", authors=["Ivana Drabkova"])
    shelf.add("Third")
    assert find("drabkova") == find("author:DRÁBKOVÁ") == [accented, plain]


@pytest.mark.parametrize(
    ("british", "american"),
    [
        ("optimisation", "optimizing"),
        ("generalised", "generalization"),
        ("analysing", "analyze"),
        ("behavioural", "behavior"),
        ("neighbourhoods", "neighborhood"),
    ],
)
def test_british_and_american_spellings_match(shelf, find, british, american):
    both = [shelf.add("First", abstract=british), shelf.add("Second", abstract=american)]
    shelf.add("Third")
    assert find(british) == find(american) == both


def test_words_that_only_look_british_keep_their_stems(shelf, find):
    kin = shelf.add("Precision of Supervision", abstract="Surprisingly, an expert denoiser.")
    shelf.add("Expertise")
    assert find("precise supervised surprising denoise") == find("experts") == [kin]


def test_technical_names(shelf, find):
    abstracts = {
        "Q-learning": "We speed up Q-learning.",
        "C++": "Written in C++.",
        "3D": "Scenes in 3D.",
        "R": "A package for R.",
        "GPT-2": "We probe GPT2.",
        "epsilon-greedy": "It is $\\epsilon$-greedy.",
        "make variance": "**M**ake v**A**riance small.",
    }
    ids = [shelf.add(f"Paper {i}00", abstract=text) for i, text in enumerate(abstracts.values())]
    shelf.add("Decoy", abstract="Learning a q in C with GPT-4, 2 GPUs, R1 and 3 kinds of 2D.")
    assert [find(query) for query in abstracts] == [[paper] for paper in ids]


def test_hyphens_and_spaces_match_alike(shelf, find):
    ids = [shelf.add("Zeroth-Order Steps"), shelf.add("Zeroth Order Jumps")]
    shelf.add("First Order")
    assert find("zeroth-order") == find("zeroth order") == find('"zeroth order"') == ids


def test_chinese_is_found_by_any_word_inside(shelf, find):
    noted, tagged = shelf.add("One"), shelf.add("Two")
    shelf.write(notes.save, noted, "这篇用图神经网络做pruning实验")
    shelf.write(tags.add, [tagged], ["强化学习"])
    assert find("神经网络") == find("图") == find("pruning") == find("note:实验") == [noted]
    assert find("学习") == find("tag:强化学习") == [tagged]
    assert find("网络神经") == []


def test_a_phrase_stays_within_one_author(shelf, find):
    shelf.add("One", authors=["Ana Yu", "Li Wen"])
    wanted = shelf.add("Two", authors=["Yu Li"])
    assert find('author:"yu li"') == [wanted]


def test_a_title_match_outranks_an_abstract_match_and_a_rare_word_a_common_one(shelf, find):
    in_abstract = shelf.add("Plain One", abstract="We study bandits. " + "More text. " * 60)
    in_title = shelf.add("Plain Bandits", abstract="More text. " * 60)
    rare = shelf.add("Odd Kernels")
    assert find("bandit") == [in_title, in_abstract]
    assert find("plain OR kernel")[0] == rare
    assert find("", scope="bandit") == [in_title, in_abstract]


@pytest.mark.parametrize(
    "title",
    [
        "To Prune OR NOT to Prune",
        "Do NOT Trust - Verify",
        "Scaling -Free (Mostly) Nets: A Survey",
        "An $O(\\sqrt{T})$ Bound for $K$ Arms",
        'On topic: "Why" is:read',
        "???",
    ],
)
def test_a_pasted_title_ranks_first(shelf, find, title):
    shelf.add(f"{title}, {title} and More", abstract=f"{title} " * 5)
    wanted = shelf.add(title)
    for pasted in (title, f" {title}\n"):
        assert find(pasted)[0] == find(pasted, typing=True)[0] == wanted


def test_a_title_with_the_letters_of_a_query_does_not_undo_its_exclusion(shelf, find):
    shelf.add("Graph Survey")
    other = shelf.add("Graph Pruning")
    assert find("graph -survey") == [other]


@pytest.mark.parametrize(
    "pasted",
    [
        "10.1016/S0893-6080(05)80056-5",
        "https://doi.org/10.1016/s0893-6080(05)80056-5.",
        "(10.1016/S0893-6080(05)80056-5) year:2025",
        "2501.01234",
        "arXiv: 2501.01234v2",
        "https://arxiv.org/pdf/2501.01234.pdf",
        "http://example.org/v1/tarsk25a.html",
        "example.org/v1/tarsk25a.html",
        "https://openreview.net/forum?id=aB-3_x",
        "https://example.org/tarsk/code",
    ],
)
def test_a_pasted_address_finds_its_paper(shelf, find, pasted):
    shelf.add("Other", url="https://example.org/v1/tarsk25b.html", year=2025)
    wanted = shelf.add(
        "Wanted",
        abstract="Code is at https://example.org/tarsk/code.",
        year=2025,
        doi="10.1016/S0893-6080(05)80056-5",
        arxiv_id="2501.01234",
        openreview_id="aB-3_x",
        url="https://example.org/v1/tarsk25a.html",
    )
    assert find(pasted) == find(pasted, typing=True) == [wanted]


def test_the_word_being_typed_is_a_prefix_even_past_its_stem(shelf, find):
    wanted, stemmed = shelf.add("Convex Optimization"), shelf.add("Optimal Stops")
    for end in range(len("optimi"), len("optimization") + 1):
        assert wanted in find("optimization"[:end], typing=True)
    assert find("optimizat*") == find('"convex optimizat', typing=True) == [wanted]
    assert sorted(find("optimization", typing=True)) == [wanted, stemmed]


def test_a_whole_word_outranks_one_that_it_starts(shelf, find):
    longer, whole = shelf.add("Robust Rapid Rules"), shelf.add("Tools for R")
    assert find("R", typing=True) == [whole, longer]


@pytest.mark.parametrize(
    ("typed", "corrected"),
    [
        ("difusion", "diffusion"),
        ("Fast  difusion modles -slwo", "Fast  diffusion models -slwo"),
        ('title:"difusion models"', 'title:"diffusion models"'),
        ("difusion OR models", "diffusion OR models"),
        ("author:tarks", "author:tarsk"),
        ("favuorite", "favourite"),
        ("diffusion", ""),
    ],
)
def test_a_misspelt_word_is_corrected(shelf, find, typed, corrected):
    wanted = shelf.add("Fast Diffusion Models", authors=["Ilo Tarsk"], abstract="Diffusion.")
    shelf.add("Slow Marks", abstract="A rare diffusiony word.")
    shelf.write(tags.add, [wanted], ["favourite"])
    assert find(typed, correct=True) == [wanted]
    results = shelf.searcher.search(typed, correct=True)
    assert results.corrected == corrected
    assert shelf.searcher.counts(typed, [""], correct=True) == [1]


def test_the_commonest_of_equally_close_words_is_chosen_and_marked(shelf, find):
    shelf.add("Grape")
    graphs = [shelf.add("Graph One"), shelf.add("Graph Two")]
    assert find("grapx", correct=True) == graphs
    assert shelf.searcher.search("grapx", correct=True).marker.spans("Graph One", "title") == [
        (0, 5)
    ]


def test_a_slip_in_a_word_that_is_still_being_typed(shelf, find):
    wanted = shelf.add("Diffusion")
    shelf.add("Difference")
    for typed in ("difus", "difusi", "difusio", "difusion"):
        assert find(typed, typing=True, correct=True) == [wanted]


def test_a_very_common_word_is_preferred_to_a_closer_stray_one(shelf, find):
    shelf.add("Diffusio")
    common = shelf.add("Common", abstract="diffusion " * 600)
    assert find("difusio", correct=True) == [common]


def test_a_stray_name_with_the_same_stem_does_not_hide_a_slip(shelf, find):
    stray = shelf.add("DiFuse")
    common = shelf.add_all([Record(title=f"Diffusion {number}") for number in range(501)])
    assert find("difusion", correct=True) == common
    assert find("difuse", correct=True) == [stray]


def test_what_is_not_corrected(shelf, find):
    paper = shelf.add("Diffusion Nets", note="zebras")
    shelf.add("Fusion Trees")
    assert find("zebras") == [paper]
    shelf.write(notes.save, paper, "")
    for text in ("difusion*", "nex", "fusion nets", "zebraz", "qqqqqqq"):
        assert find(text) == []
        assert shelf.searcher.search(text, correct=True).corrected == ""
    assert find("", scope="difusion", correct=True) == []


def test_marks_are_found_as_soon_as_they_are_saved(shelf):
    paper = shelf.add("One", abstract="Quiet words.")
    shelf.index()
    assert shelf.find("zebra") == []
    shelf.write(tags.add, [paper], ["Striped Zebras"])
    assert index_backlog(shelf.store) == 0
    assert shelf.find("zebra") == [paper]
    shelf.write(notes.save, paper, "ask Corvin")
    shelf.write(highlights.put, paper, Highlight("Quiet", comment="doubtful"))
    assert shelf.find("note:corvin doubtful") == [paper]
    shelf.write(tags.rename, "striped zebras", "Horses")
    assert (shelf.find("zebra"), shelf.find("horse")) == ([], [paper])


def test_a_tag_is_matched_by_its_whole_name(shelf):
    names = ["ML", "mlops", 'To "Read" Soon']
    short, long, spaced = ids = [shelf.add(f"Paper {name}") for name in ("One", "Two", "Three")]
    for paper, name in zip(ids, names, strict=True):
        shelf.write(tags.add, [paper], [name])
    assert shelf.find("tag:ml") == shelf.find("tag:ＭＬ", typing=True) == [short]
    assert shelf.find("tag:ml*") == shelf.find("tag:m", typing=True) == [short, long]
    assert shelf.find("tag:" + quoted(names[2].lower())) == [spaced]
    assert shelf.find("tag:soon") == []


def test_venues_and_topics_go_by_whole_name_and_else_by_words(shelf):
    main, workshop = shelf.add("One", venue="ICML"), shelf.add("Two", venue="ICML Workshops")
    assert shelf.find("venue:icml") == [main]
    assert shelf.find("venue:workshop") == shelf.find("venue:work", typing=True) == [workshop]
    assert shelf.find("venue:icml*") == [main, workshop]
    shelf.topics = {"Graphs": [main], "graphs, trees": [workshop, 99]}
    assert shelf.find("topic:graphs") == [main]
    assert shelf.find("topic:graph") == [main, workshop]
    shelf.topics = {"Graphs": [workshop]}
    assert shelf.find("topic:graphs") == [workshop]


@pytest.mark.parametrize("text", ["graph OR", '"graph', "(graph", "graph NOT", "graph title:"])
def test_a_scope_holds_whatever_the_text_is(shelf, text):
    starred = shelf.add("Graph One", starred=True)
    shelf.add("Graph Two")
    shelf.add("Tree", starred=True)
    assert shelf.find(text, scope="is:starred") == [starred]


def test_only_a_query_for_the_trash_shows_it(shelf):
    kept, trashed = shelf.add("Graph One"), shelf.add("Graph Two", trashed=True)
    assert shelf.find("") == shelf.find("-tree") == shelf.find("-is:trashed") == [kept]
    assert shelf.find("Graph Two") == []
    assert shelf.find("graph is:trashed") == shelf.find("graph", scope="is:trashed") == [trashed]


def test_orders(shelf):
    zebra = shelf.add("Zebra", year=2020)
    undated = shelf.add("“Éclair”")
    bold = shelf.add("\\textbf{banana}", year=2024)
    assert shelf.find("") == [zebra, undated, bold]
    assert shelf.find("", order="title") == [bold, undated, zebra]
    assert shelf.find("", order="year") == [bold, zebra, undated]
    assert shelf.find("", order="changed") == [bold, undated, zebra]
    shelf.write(paper_edits.edit, zebra, {"title": "Apple", "year": 2025})
    shelf.write(stars.set_starred, [undated], True)
    assert shelf.find("", order="title") == [zebra, bold, undated]
    assert shelf.find("", order="year") == [zebra, bold, undated]
    assert shelf.find("-banana", order="changed") == [undated, zebra]


def test_the_title_order_is_remembered_while_it_is_current_and_intact(shelf, monkeypatch):
    second, first = shelf.add("B"), shelf.add("A")
    assert shelf.find("", order="title") == [first, second]
    shelf.reopen()
    with monkeypatch.context() as patch:
        patch.delattr(sql, "titles")
        assert shelf.find("", order="title") == [first, second]
    shelf.write(paper_edits.edit, first, {"title": "C"})
    assert shelf.find("", order="title") == [second, first]
    (file,) = shelf.store.paths.cache.iterdir()
    file.write_bytes(file.read_bytes()[::-1])
    shelf.reopen()
    assert shelf.find("", order="title") == [second, first]


def test_an_empty_library(shelf, find):
    for order in ("relevance", "title", "year", "changed"):
        assert find("", order=order) == find("graph venue:x tag:y", order=order) == []


@pytest.mark.slow
def test_a_search_without_words_loads_nothing_heavy(shelf):
    shelf.add("One")
    shelf.index()
    script = """
import sys
from reader.search import sql, Searcher
from reader.store import Store, stars
searcher = Searcher(Store.open(sys.argv[1]), lambda: 1 / 0)
print(searcher.search("", scope="is:unread").ids, searcher.counts("", ["tag:x", "year:2025"]))
print({"whoosh", "rapidfuzz", "snowballstemmer", "filelock"} & set(sys.modules))
"""
    output = subprocess.check_output([sys.executable, "-c", script, shelf.folder], text=True)
    assert output.splitlines() == ["[1] [0, 0]", "set()"]


def test_real_titles_rank_their_papers_first(shelf, real_data):
    records = read_file(real_data / "corpus" / "icml2025.jsonl").records
    ids = shelf.add_all(records)
    shelf.index()
    missed = [
        pasted
        for paper, record in zip(ids, records, strict=True)
        for pasted in {record.title, plain_text(record.title)}
        if shelf.find(pasted, typing=True)[:1] != [paper]
    ]
    assert missed == []
