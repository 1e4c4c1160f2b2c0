"""Translating a title and an abstract: what is sent, what is refused and what is kept."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reader import ReaderError
from reader.assistant import flaws, names, numbers
from reader.assistant.client import Client
from reader.assistant.languages import SIMPLIFIED_CHINESE
from reader.assistant.sentences import Translated, sentences_of, with_translations
from reader.assistant.setup import Setup
from reader.cli import main
from reader.markup import Block, Span, parse_blocks, plain_text
from reader.markup.spans import joined
from reader.records.paper import Highlight, Record
from reader.session import Session
from tests import pdfs, samples
from tests.model_server import NAME, cut, endless, in_chinese

TITLE = "Tern: Sorting Gradients by the Tide"
SENTENCES = [
    r"We propose Tern, a diffusion model that needs only $O(n \log n)$ steps.",
    "Unlike LoRA and GPT-4o, it waits for the flood before it moves any barge.",
    "Our code is at https://example.org/tern_v2.",
]
PRIVATE = {
    "note": "PRIVATE note",
    "tags": ["PRIVATE-tag"],
    "keywords": ["PRIVATE-keyword"],
    "highlights": [Highlight("flood", comment="PRIVATE comment")],
}


@pytest.fixture(autouse=True)
def paper(store):
    samples.add(store, Record(title=TITLE, abstract=" ".join(SENTENCES), **PRIVATE))


def kept(store):
    with Session.open(store.paths.folder) as session:
        texts = [it.text for it in sentences_of(parse_blocks(f"{TITLE}\n\n{' '.join(SENTENCES)}"))]
        return session.kept_translations(texts, SIMPLIFIED_CHINESE)


def test_each_sentence_has_a_row_with_its_formulas_addresses_and_names(each_model, library):
    rows = library.translate(1)
    assert [row.source for row in rows] == [TITLE, *SENTENCES]
    assert {row.model for row in rows} == {NAME}
    kept_parts = ["Tern", r"$O(n \log n)$", "GPT-4o", "https://example.org/tern_v2"]
    assert [part in row.translation for part, row in zip(kept_parts, rows, strict=True)] == [
        True
    ] * 4
    assert "flood" not in rows[2].translation
    assert "PRIVATE" not in each_model.sent


def test_a_good_model_is_asked_once_and_then_never(model, library, monkeypatch):
    model.usual = lambda text: in_chinese(text.replace("Tern", "TERN")).replace("TERN", "Tern")
    first = library.translate(1)
    assert len(model.bodies) == 1
    monkeypatch.delenv("READER_MODEL_URL")
    assert library.translate(1, "zh_CN") == first
    with pytest.raises(ReaderError, match="No model server is set up"):
        library.translate(1, "French")


def test_the_terms_in_the_text_are_given_and_ones_own_come_first(model, library):
    library.set_terms(["barge = 驳船", "LoRA = 低秩适配", "secret plan = 秘密计划"])
    library.translate(1)
    instruction = model.bodies[0]["messages"][0]["content"]
    assert re.search(
        "LoRA = 低秩适配\nbarge = 驳船\n.*diffusion model = 扩散模型", instruction, re.S
    )
    assert "秘密" not in model.sent
    model.site.requests.clear()
    library.translate(1, "ja")
    assert "into Japanese" in model.sent
    assert "驳船" not in model.sent


@pytest.mark.parametrize(
    ("habit", "cause"),
    [
        (str, "only repeated the text"),
        (lambda text: f"{text} {in_chinese(text)}".replace("\n", " "), "only repeated the text"),
        (lambda text: in_chinese(text)[:6] + "我们提出" * 9, "repeated itself"),
        (lambda text: endless(lambda number: "我们"), "repeated itself"),
        (lambda text: endless(lambda number: f"第{number}句"), "ran on"),
        (lambda text: cut(in_chinese(text)), "cut off"),
        (lambda text: cut(in_chinese(text), None), "cut off"),
        (
            lambda text: "This is the gist of what they did, for you.",
            "did not write in the language",
        ),
        (
            lambda text: "抱歉，这个问题我暂时无法回答，换个话题吧。",
            "answered, and did not translate",
        ),
        (lambda text: "扩散模型 = 梯度", "repeated its instructions"),
    ],
)
def test_a_bad_reply_is_neither_given_nor_kept(each_model, library, store, habit, cause):
    each_model.usual = habit
    with pytest.raises(ReaderError, match=cause):
        library.translate(1)
    assert kept(store) == {}
    assert len(each_model.bodies) == 4  # together, and then three alone


@pytest.mark.parametrize("instead", ["", "{7}", "{1}{9}"])
def test_only_the_sentences_that_lost_something_are_left_out(model, store, capsys, instead):
    model.usual = lambda text: in_chinese(text).replace(
        "{1}", instead if "needs" in text else "{1}"
    )
    assert main(["--library", str(store.paths.folder), "translate", "1", "--json"]) == 1
    printed = capsys.readouterr()
    assert [json.loads(line)["source"] for line in printed.out.splitlines()] == [
        TITLE,
        *SENTENCES[1:],
    ]
    assert "lost or changed a formula or an address. Not translated:\n    We propose" in printed.err
    assert len(kept(store)) == 3


@pytest.mark.parametrize(
    ("source", "translation", "is_kept"),
    [
        ("It gains 12.5% on 1,200 tasks.", "它在1200个任务上提升了１２．５％。", True),
        ("It gains 12.5% on 1,200 tasks.", "Il gagne 12,5 % sur 1 200 tâches.", True),
        ("It has 7 billion weights and 8K words.", "它有70亿个权重和8千个词。", True),
        ("From 125M to 1.3B weights.", "从1.25亿到13亿个权重。", True),
        ("Widths of 128,256,512 and {1}.", "宽度为128、256、512和{1}。", True),
        ("On ten 3D tasks and 250 tides.", "在10个三维任务和二百五十次潮汐上。", True),
        ("On 3 coasts.", "Sur trois côtes.", True),
        ("It gains 12.5%.", "它提升了15.2%。", False),
        ("It gains 12.5%.", "它有所提升。", False),
        ("It gains 95.3%.", "它提升了95%。", False),
        ("On 3 coasts.", "在5个海岸上。", False),
        ("It has 7 billion weights.", "它有7亿个权重。", False),
    ],
)
def test_numbers_must_stay_in_any_notation(source, translation, is_kept):
    assert numbers.are_kept(source, translation) == is_kept


def test_a_sentence_with_a_changed_number_is_refused(model, library, store):
    samples.add(store, Record(title="Sorting 250 barges"))
    model.usual = lambda text: in_chinese(text).replace("250", "520")
    with pytest.raises(ReaderError, match="changed a number"):
        library.translate(2)


def test_a_model_that_joins_two_sentences_shifts_no_translation(model, library):
    model.script = [lambda text: in_chinese(text).replace("\n3.", "").replace("\n4.", "\n3.")]
    assert "LoRA" in library.translate(1)[2].translation
    assert len(model.bodies) == 5


@pytest.mark.parametrize(
    "frame",
    [
        "翻译如下：\n\n```text\n%s\n```\n\n注意",
        "好的！以下是中文。\n\n%s",
        "### 翻译\n\n---\n%s\n如需润色，请告诉我！",
        "**%s**<|im_end|>",
    ],
)
@pytest.mark.parametrize("is_alone", [False, True])
def test_a_chatty_models_remarks_are_dropped(model, library, frame, is_alone):
    plain = library.translate(1)
    model.script = ["No."] * is_alone
    model.usual = lambda text: frame % in_chinese(text).replace("{1}", "｛1｝")
    assert library.translate(1, redo=True) == plain


def test_a_stock_reply_is_no_translation_of_a_second_sentence(model, library, store):
    stock = "这是一个很好的问题，值得大家一起认真地讨论。"
    samples.add(
        store,
        Record(
            title="TideNet",
            abstract=pdfs.ABSTRACT.partition(". ")[2] + " It sorts slow barges by the tide.",
        ),
    )
    model.usual = stock
    with pytest.raises(ReaderError, match="repeated itself"):
        library.translate(2)


def test_a_label_may_stay_as_it_is_if_the_rest_is_translated(model, library, store):
    samples.add(store, Record(title="Tidal Sorting", abstract="Code: https://example.org/a"))
    model.usual = lambda text: in_chinese(text).replace(in_chinese("Code"), "Code")
    assert [row.model for row in library.translate(2, "German")] == [NAME, ""]


def test_translating_again_keeps_the_old_unless_the_new_is_sound(model, library):
    first = library.translate(1)
    model.usual = str
    with pytest.raises(ReaderError, match="repeated"):
        library.translate(1, redo=True)
    assert library.translate(1) == first
    model.usual = lambda text: in_chinese(text).replace("。", "啊。")
    assert library.translate(1, redo=True) == library.translate(1) != first


def test_no_export_or_backup_has_a_translation(model, library, tmp_path):
    words = library.translate(1)[2].translation[:2]
    for name in ("all.jsonl", "all.md", "all.bib"):
        library.export(tmp_path / name)
        assert words not in (tmp_path / name).read_text("utf-8")
    assert words.encode() not in library.backup().read_bytes()


def test_a_damaged_cache_only_costs_a_request(model, library, store):
    first = library.translate(1)
    store.paths.translations.write_bytes(b"no database" * 500)
    assert library.translate(1) == first


def test_a_purged_pdf_takes_its_translations_along(model, library, store, tmp_path):
    library.attach(1, pdfs.write(tmp_path / "a.pdf"))
    library.translate(1)
    texts, pdf = ["Harbours silt up."], library.paper(1).pdfs[0].sha256
    with Session.open(store.paths.folder) as session:
        list(session.translating(texts, SIMPLIFIED_CHINESE, lambda: Client.of(Setup()), pdf=pdf))
        session.purge_pdfs()
        assert session.kept_translations(texts, SIMPLIFIED_CHINESE)
        session.detach_all([1])
        session.purge_pdfs()
        assert not session.kept_translations(texts, SIMPLIFIED_CHINESE)
    assert len(kept(store)) == 4


def test_what_needs_no_translating_is_not_sent(model, library, store):
    samples.add(store, Record(title="TideNet", abstract="我们提出一种 LLM 排序方法。$x^2$"))
    assert [(row.translation, row.model) for row in library.translate(2)] == [
        (text, "") for text in ("TideNet", "我们提出一种 LLM 排序方法。", "$x^2$")
    ]
    assert model.bodies == []


def test_an_absurd_abstract_or_language_is_refused(model, library, store):
    samples.add(store, Record(title="Long", abstract="Some more words. " * 3000))
    for arguments, words in (((2,), "30,000 characters"), ((1, "x" * 99), "Name a language")):
        with pytest.raises(ReaderError, match=words):
            library.translate(*arguments)
    assert model.bodies == []


@pytest.mark.parametrize(
    ("language", "source", "translation"),
    [
        (SIMPLIFIED_CHINESE, "Chain-of-Thought Prompting", "思维链（Chain-of-Thought）提示"),
        (SIMPLIFIED_CHINESE, "tide", "潮汐"),
        (SIMPLIFIED_CHINESE, "(See the appendix.)", "（见附录。）"),
        (
            SIMPLIFIED_CHINESE,
            "We test on Cora, Citeseer, Pubmed, Reddit, Flickr and Amazon Photo.",
            "我们在 Cora、Citeseer、Pubmed、Reddit、Flickr 和 Amazon Photo 上测试。",
        ),
        (SIMPLIFIED_CHINESE, "Do NOT use a temperature of 0.7.", "不要设置温度=0.7。"),
        (SIMPLIFIED_CHINESE, "We cannot translate it.", "我们无法翻译这段话。"),
        ("Traditional Chinese", "我们按照潮汐排列港口中的小船。", "我們按照潮汐排列港口中的小船。"),
        (
            SIMPLIFIED_CHINESE,
            "LLMs sort 1,000,000,000 barges.",
            "大语言模型（LLM）可排序 1,000,000,000 艘驳船。",
        ),
        (
            "French",
            "We present a simple algorithm for robust estimation of sparse matrices in practice.",
            "Nous présentons un algorithme simple pour l’estimation robuste de matrices creuses.",
        ),
        ("German", "Online Learning with Experts", "Online-Lernen mit Experten"),
        (
            "Japanese",
            "The bound {1} is tight for all harbours.",
            "上界{1}はすべての港でタイトである。",
        ),
        ("English", "我们按潮汐对缓慢的梯度排序。", "We sort the slow gradients by the tide."),
    ],
)
def test_a_real_translation_passes(language, source, translation):
    assert flaws.flaw_in(translation, source, names.names_in(source, ()), (), language) == ""


def test_half_a_sentence_is_cut_off_even_if_the_server_calls_it_whole():
    source = (
        "We sort slow gradients by the tide, and show that a harbour with few berths converges."
    )
    assert "cut off" in flaws.flaw_in("我们按潮汐对缓慢的", source, (), (), SIMPLIFIED_CHINESE)


@pytest.mark.parametrize(
    ("texts", "found"),
    [
        (["T", "LLMs, ViT-B/16, Llama-3.1 and T5 beat k-means++ in 3D."], "Llama-3.1 LLM ViT T5"),
        (["T", "A Non-Convex, Gaussian Top View of Chain-of-Thought."], ""),
        (["T", "WE SORT SLOW GRADIENTS"], ""),
        (["Tern: Sorting", "With Tern, barges wait."], "Tern"),
        (["Position: Sorting", "Position matters, in our position."], ""),
        (["T", "We introduce Gaussian splats, called Skua."], "Skua"),
    ],
)
def test_names(texts, found):
    assert names.names_in(texts[-1], names.introduced(texts)) == found.split()


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("Let x = f(y) + 1 hold, for all ε > 0.", "Let {1} hold, for all {2}."),
        ("An ε-greedy rule (see github.com/a/b).", "An {1}-greedy rule (see {2})."),
        ("Write to ilo@example.org about the set {1}.", "Write to {1} about the set {2}."),
        ("The <think> tag is a token, I say.", "The {1} tag is a token, I say."),
    ],
)
def test_a_pdfs_formulas_and_addresses_are_held_back_too(text, sent):
    (sentence,) = sentences_of([Block([Span(text)])])
    assert (sentence.text, sentence.plain(sentence.text)) == (sent, text)


PIECES = [
    "One. ",
    "Two words",
    "$a. B$",
    " ",
    "\n\n",
    "。",
    "**Bold. It** ",
    "{1}",
    "x" * 900,
    "\\\\",
]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), st.integers(1, 3))
def test_translations_never_change_the_plain_text_or_split_a_formula(source, step):
    blocks = parse_blocks(source)
    listed = sentences_of(blocks)
    known = {each.text: Translated(each.text, NAME) for each in listed[::step]}
    shown = joined(with_translations(blocks, listed, known))
    assert "".join(span.text for span in shown) == plain_text(source)
    formulas = [span for span in joined(blocks) if span.formula]
    assert [span for each in listed for span in each.held if span.formula] == formulas
