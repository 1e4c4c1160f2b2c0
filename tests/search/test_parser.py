import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from reader.search import FIELDS, quoted
from reader.search.parser import parse
from reader.search.query import Named, unknown_flag
from reader.store import tags
from reader.system import limits
from reader.system.errors import ReaderError
from tests.search.helpers import open_shelf


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ('"value estimation ', '"value estimation"'),
        ("“value estimation”", '"value estimation"'),
        ('"value estim*"', '"value estim"*'),
        ("(graph OR tree ", "graph OR tree"),
        ("graph) tree", "graph tree"),
        ("graph OR", "graph"),
        ("OR graph", "graph"),
        ("graph NOT", "graph"),
        ("graph -", "graph"),
        ("graph - tree", "graph tree"),
        ("graphs -even small ones- grow", "graphs even small ones grow"),
        ("graphs -like this-", "graphs like this"),
        ("graph -survey self-", "graph NOT survey self"),
        ("graph -survey pre- and post", "graph NOT survey pre and post"),
        ("(graph)-tree", "graph tree"),
        ("graph AND tree", "graph tree"),
        ("NOT NOT graph", "graph"),
        ("NOT survey", "-survey"),
        ("OR", "or"),
        ("red green OR blue", "red (green OR blue)"),
        ("graph title:", "graph"),
        ("graph is:", "graph"),
        ("graph year:", "graph"),
        ('graph tag:""', "graph"),
        ("title: graph", "title:graph"),
        ("Title:graph", "title:graph"),
        ("ｙｅａｒ：２０２３～２０２４ 因果 －发现", "year:2023..2024 因果 -发现"),
        ("is：ｕｎｒｅａｄ ＯＲ ｇｒａ＊", "is:unread OR gra*"),
        ("标签：综述 年份：2025 作者：张伟", "tag:综述 year:2025 author:张伟"),
        ("作者：张伟，标题：图", "作者 张伟 标题 图"),
        ("title：graph", "title:graph"),
        ("Off Topic: Graphs", "off topic graphs"),
        ("title:(graph OR tree)", "title:graph OR title:tree"),
        ("is:sta", "is:starred"),
        ("has:notes", "has:note"),
        ("is: possible", "is possible"),
        ("year:202", "year:2020..2029"),
        ("year:2024..2020", "year:2020..2024"),
        ("year:2020-2024", "year:2020..2024"),
        ("year:2021..24", "year:2021..2024"),
        ("year:2020.", "year:2020..9999"),
        ("year:..2020", "year:0000..2020"),
        ("FERN:Fast", "fern fast"),
        ("zeroth-order", "zeroth order"),
        ("Q-learning", '"q learning"'),
        ("GPT2", "GPT-2"),
        ("\\textbf{bold}", "bold"),
        ("tag:topic:rl", 'tag:"topic:rl"'),
        ("* () -", ""),
    ],
)
def test_half_typed_text_gets_its_most_likely_reading(typed, meant):
    assert parse(typed) == parse(meant)


@pytest.mark.parametrize("text", ['"value estim', "fast (rout"])
def test_an_open_quote_or_bracket_leaves_the_last_word_unfinished(text):
    assert parse(text) == parse(text, typing=True) != parse(f"{text} ")


@pytest.mark.parametrize("text", ["graph ", '"graph"', "(graph)", "graph,", "-graph", "-(a graph"])
def test_a_finished_or_excluded_word_is_no_prefix(text):
    assert parse(text, typing=True) == parse(f"{text} ")


@pytest.mark.slow
@given(st.text(st.sampled_from('a "\\*-:()“OR图$') | st.characters(codec="utf-8"), min_size=1))
@example("-a")
@example("OR")
@example("ends with \\")
def test_any_name_can_be_quoted(name):
    if name.strip() and "\0" not in name:
        assert parse(f"tag:{quoted(name)}") == Named("tag", name)


def test_a_query_past_the_limit_is_refused(shelf):
    with pytest.raises(ReaderError, match="5,001 characters"):
        shelf.find("a" * (limits.QUERY_CHARACTERS + 1))


@pytest.fixture(scope="module")
def small_shelf(tmp_path_factory):
    with open_shelf(tmp_path_factory.mktemp("small")) as shelf:
        shelf.add("Graph Trees", abstract="A graph of 图 $x^2$.", venue="ICML", year=2025)
        shelf.add("Other Graphs", note="C++")
        shelf.write(tags.add, [1], ["to read"])
        shelf.topics = {"graph trees": [1]}
        yield shelf


PIECES = [
    *(f"{name}:" for name in FIELDS),
    *"()\"“”*-$\\{}:. '+#\0\ud800\n图ßİı²\u0301",
    *("OR", "NOT", "AND", " OR ", "graph", "grahp", "2025", "..", "tra", "\\frac", "**", "ıs:"),
    *("10.1234/", "https://", "arxiv:", "2501.01234", "%ff", "%00", "a.b/"),
    *("is there a ", "paper ", "papers on ", "can you find ", "Tarsk, I.", "J. ", " et al."),
    *("非", "无需 ", "概率", "表", "的", "有没有", "去", "联邦学习", "，", "？", "（"),
]
typed_texts = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=14).map("".join)


@pytest.mark.slow
@settings(max_examples=500)
@given(typed_texts, typed_texts, st.booleans())
@example("ıs:a tıtle:a", "", False)
@example("\ud800", "tag:\0", True)
def test_no_text_raises(small_shelf, text, scope, typing):
    assume(typing or not (unknown_flag(parse(text)) or unknown_flag(parse(scope))))
    assume(typing or "cite" not in text + scope)  # an unknown key is an error too
    how = {"typing": typing, "correct": True}
    results = small_shelf.searcher.search(text, scope=scope, **how)
    assert small_shelf.searcher.counts(text, [scope], **how) == [len(results.ids)]
    assert set(results.ids) <= set(small_shelf.find(text, scope="is:trashed OR -is:trashed", **how))
    assert len(results.marker.passage("A graph of 图 x².", 10)) <= 10


@pytest.mark.parametrize(
    "piece",
    [
        "(",
        "-(",
        "-(a OR ",
        "title:(",
        "NOT ",
        "$",
        "\\frac{",
        '"a ',
        "grahp ",
        "a.",
        "ﷺ",
        "10.1234/(",
    ],
)
def test_the_longest_and_deepest_texts_are_answered(small_shelf, piece):
    text = (piece * limits.QUERY_CHARACTERS)[: limits.QUERY_CHARACTERS]
    assert set(small_shelf.find(text, scope=text, typing=True, correct=True)) <= {1, 2}


def test_parentheses_past_the_depth_limit_are_ignored():
    depth = limits.NESTING_DEPTH + 50
    assert parse("(" * depth + "graph" + ")" * depth + " OR tree") == parse("graph OR tree")
