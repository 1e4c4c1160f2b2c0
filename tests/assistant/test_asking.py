"""Asking about a paper: the passages that are sent, and the quotes that count."""

import json

import pytest
from pypdf import PdfReader

from reader import Quote, ReaderError
from reader.assistant.client import Client
from reader.assistant.paper_text import PaperText
from reader.assistant.quotes import QuoteChecker
from reader.assistant.setup import Setup
from reader.cli import main
from reader.markup import parse
from reader.markup.inert import defused, inert
from reader.records.paper import Record
from reader.session import Session
from tests import pdfs, samples
from tests.model_server import NAME, cut, endless, error, route

TRUE = "A pilot then picks the shortest algorithm that is safe"
NEEDLE = "Overfitting comes from the zebrafish"


def long_paper():
    pages = [pdfs.front()]
    for page in range(2, 21):
        lines = [
            f"Barge {page}{n} waits at berth {n} for a pilot and the flood." for n in range(45)
        ]
        lines[20] = f"{NEEDLE}." if page == 17 else lines[20]
        pages.append(pdfs.Page().column(lines))
    return pages


@pytest.fixture(autouse=True)
def paper(store):
    samples.add(store, pdfs.record(note="PRIVATE", tags=["PRIVATE"]))


@pytest.mark.slow
def test_only_quotes_that_the_paper_has_count(each_model, library, tmp_path):
    library.attach(1, pdfs.write(tmp_path / "a.pdf"))
    said = f'It is “{TRUE.lower()}”, by "pilots", as "the longest algorithm is safe".'
    each_model.script = [said]
    answer = library.ask(1, "Which algorithm?")
    assert (answer.answer, answer.model, answer.notices) == (said, NAME, [])
    assert (answer.quotes, answer.not_found) == (
        [Quote(TRUE, 2)],
        ["the longest algorithm is safe"],
    )
    assert TRUE in each_model.sent
    assert "PRIVATE" not in each_model.sent


@pytest.mark.slow
@pytest.mark.parametrize("question", ["What causes overfitting?", "过拟合的原因是什么？"])
def test_the_best_passages_fit_the_context(each_model, library, tmp_path, question):
    library.attach(1, pdfs.write(tmp_path / "a.pdf", long_paper()))
    each_model.usual = f'"{NEEDLE}"'
    for context in (4096, 1000)[: 1 + (each_model.dialect != "ollama")]:
        each_model.context = context
        assert library.ask(1, question).quotes == [Quote(NEEDLE, 17)]
        assert NEEDLE in each_model.prompts[-1]
        assert len(each_model.prompts[-1]) < 3 * context


def test_a_context_that_nothing_fits_is_named(each_model, library):
    each_model.context = 50
    if each_model.dialect != "ollama":  # which says nothing
        with pytest.raises(ReaderError, match=r"context|empty reply"):
            library.ask(1, "Why?")
    assert len(each_model.bodies) <= 4


def test_another_error_does_not_pass_for_too_long_a_prompt(model, library):
    model.usual = route(error(500, {"error": "No runner started: context deadline exceeded"}))
    with pytest.raises(ReaderError, match="No runner started"):
        library.ask(1, "Why?")
    assert len(model.bodies) == 1


def test_quoting_one_sentence_three_times_is_no_loop(model, library):
    model.script = ["".join(f'Claim {number}: "{pdfs.ABSTRACT}"\n' for number in range(3))]
    assert len(library.ask(1, "Why?").quotes) == 1


def test_an_answer_without_a_found_quote_says_so(model, store, capsys):
    model.script = ['It "sorts all barges by colour".', 'It "needs no tuning, and halves".']
    command = ["--library", str(store.paths.folder), "ask", "1", "How", "-so?"]
    assert main(command) == 0
    printed = capsys.readouterr()
    assert "not found  “sorts all barges by colour”" in printed.out
    assert "No quote in this answer was found" in printed.err
    assert main([*command, "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert answer["quotes"] == [{"text": "needs no tuning, and halves", "page": None}]
    assert answer["notices"] == ["Only the abstract was read, as the PDF is not stored."]


def test_a_cut_answer_is_given_as_that_and_an_endless_one_not_at_all(model, library):
    model.script = [cut("It waits for"), endless(lambda number: "It waits. ")]
    assert "The answer was cut off before its end." in library.ask(1, "How?").notices
    with pytest.raises(ReaderError, match="repeated itself"):
        library.ask(1, "How?")


def test_nothing_is_sent_without_a_question_or_a_text(model, library, store):
    samples.add(store, Record(title="Bare"))
    for paper_id, question in ((1, " "), (1, "Why? " * 999), (2, "Why?")):
        with pytest.raises(ReaderError):
            library.ask(paper_id, question)
    assert model.bodies == []


@pytest.mark.slow
def test_a_protected_pdf_needs_its_password(model, library, tmp_path):
    library.attach(1, pdfs.write(tmp_path / "a.pdf", password="tide"), password="tide")
    with pytest.raises(ReaderError, match="password"):
        library.ask(1, "Which?")
    model.script = [f'"{TRUE}"']
    assert library.ask(1, "Which?", password="tide").quotes == [Quote(TRUE, 2)]


@pytest.mark.slow
def test_a_model_written_summary_is_no_source_beside_the_pdf(model, library, store, tmp_path):
    samples.add(
        store, Record(title="B", abstract="Gulls rule the waves.", provisional_abstract=True)
    )
    model.usual = '"Gulls rule the waves."'
    assert "model-written summary" in library.ask(2, "Who?").notices[0]
    with Session.open(store.paths.folder) as session, pytest.raises(ReaderError, match="summary"):
        session.propose(2, "Method", Client.of(Setup()))
    library.attach(2, pdfs.write(tmp_path / "a.pdf"))
    assert library.ask(2, "Who?").quotes == []


PAGE = (
    "The unstable rule is not safe at sea. Its error falls by -0.5 in 12.5 days for p < 2 alone. A"
    " well-known “slow” pilot’s ﬁrst barge waits. 我们提出了一种按潮汐排序的方法。"
)


@pytest.mark.parametrize(
    ("quote", "found"),
    [
        ("the  UNSTABLE rule is not safe.", "The unstable rule is not safe"),
        ('A wellknown "slow" pilot\'s first barge waits.', PAGE[PAGE.index("A w") : -17]),
        ("Its error falls ... in 12.5 days", "Its error falls by -0.5 in 12.5 days"),
        ("The unstable rule is ... safe at sea", None),
        ("The unstable ... at sea", None),
        ("A well-known 'slow' pilot’s first", "A well-known “slow” pilot’s ﬁrst"),
        ("falls by -0.5 in 12.5 days", "falls by -0.5 in 12.5 days"),
        ("提出了一种按潮汐排序", "提出了一种按潮汐排序"),
        ("stable rule is not safe", None),
        ("The unstable rule is safe at sea", None),
        ("falls by 0.5 in 12.5 days", None),
        ("0.5 in 12.5 days for", None),
        ("falls by -0.5 in 12", None),
        ("5 days for p < 2", None),
        ("days for p > 2 alone", None),
        ("safe at sea ... The unstable rule", None),
        ("… . …", None),
    ],
)
def test_a_quote_is_the_papers_very_words(quote, found):
    excerpt = QuoteChecker(PaperText("T", "", ["", PAGE])).find(quote)
    assert (excerpt and (excerpt.text, excerpt.page)) == (found and (found, 2))


@pytest.mark.parametrize(
    ("foot", "top", "page"),
    [
        ("The pilot sends the heavy barges", "out at dawn.", 1),
        (
            "The pilot 1 See Barge and Tern. 431",
            "Tidal Sorting sends the heavy barges out at dawn.",
            2,
        ),
        ("The pilot sends the heavy bar-Open Harbour 431", "432 ges out at dawn.", 1),
        ("The pilot sends the heavy barges home. 431", "out at dawn.", None),
        ("The pilot sends the heavy barges. 431", "out at dawn.", None),
        ("The pilot sends the heavy barges", "back, and light ones out at dawn.", None),
        ("The pilot sends the heavy barges (Never", "Again) out at dawn.", None),
        ("The pilot sends the heavy barges" + " Table" * 80, "out at dawn.", None),
        ("The pilot sends the heavy barges", "Table " * 30 + "out at dawn.", None),
        ("The pilot sends the heavy barges", "out at dusk.", None),
    ],
)
def test_a_quote_may_run_over_a_pages_end(foot, top, page):
    quote, pages = "The pilot sends the heavy barges out at dawn", [f"It rains. {foot}", top]
    excerpt = QuoteChecker(PaperText("T", "", pages)).find(quote)
    assert (excerpt and (excerpt.text, excerpt.page)) == (page and (quote, page))
    assert not excerpt or pages[page - 1][excerpt.start : excerpt.end] in quote


@pytest.mark.parametrize(
    "reply",
    [
        "所谓“自适应的潮汐排序规则”是 “the unstable rule is not”。",
        'On a 3.5" disk, "*Its error falls by -0.5*".',
        "So “A well-known “slow” pilot’s first barge” it's.",
        "It's the pilot’s: ‘[T]he unstable rule is not’.",
        '"days for $p < 2$ alone"',
        'As "the unstable rule\nis not safe".',
        "> Its error falls by -0.5 (Page 1)",
    ],
)
def test_quotes_as_models_write_them(reply):
    quotes = QuoteChecker(PaperText("T", "", [PAGE])).quotes_in(reply)
    assert [bool(each.excerpt) for each in quotes] == [True]


@pytest.mark.parametrize(
    ("said", "value"),
    [
        ('Value: waiting\nQuote: "The method needs no tuning"', "waiting"),
        ("**Value:** 等待\n\n**Quote:** The method needs no tuning", "等待"),
        ('Value: waiting\nQuote: "The method needs much tuning"', None),
        ('Value: NONE\nQuote: "The method needs no tuning"', None),
        ("NONE", None),
        ('Sure:\nWert: Na-ion cells\nZitat: "The method needs no tuning"', "Na-ion cells"),
        ('Value: waiting; Quote: "The method needs no tuning"', "waiting"),
        ('Value:\nQuote: "The method needs no tuning"', None),
        (cut('Value: waiting\nQuote: "The method needs no tuning"'), None),
    ],
)
def test_a_proposal_needs_a_quote_that_the_paper_has(model, store, said, value):
    model.script = [said]
    with Session.open(store.paths.folder) as session:
        proposal = session.propose(1, "Method", Client.of(Setup()))
    assert (proposal and proposal.value) == value


def test_a_models_markdown_opens_nothing():
    said = "![a](http://a.example) <img src=x> [p. 1](pdf:00000000/1/0-1) [[key]]\n```js\n`$=x`"
    for opener in ("![", "<img", "```js", "`$=", "](pdf:"):
        assert opener not in inert(said)
    assert "[[" not in defused(said)
    spans = parse(defused(f"See https://b.example/x. {said}"), note=True)
    assert not any(span.link for span in spans)
    assert "".join(span.text for span in spans).startswith("See https://b.example/x. ")
    assert [span.formula for span in parse(defused("$a<b[i](x)$"), note=True)] == ["a< b[i] (x)"]


def test_sentences_of_real_pdfs_are_found_as_another_program_reads_them(real_data, library, store):
    file = real_data / "pdfs" / "v244-fargier24a.pdf"
    library.attach(1, file)
    with Session.open(store.paths.folder) as session:
        checker = QuoteChecker(PaperText("T", "", session.page_texts(1)))
    lines = PdfReader(file).pages[0].extract_text().splitlines()
    prose = [" ".join(it.split()[1:-1]) for it in lines if it.isascii() and len(it.split()) > 7]
    assert sum(bool(checker.find(each)) for each in prose) >= 0.9 * len(prose) > 9
