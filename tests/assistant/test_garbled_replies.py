"""Whatever a model server sends, and whatever a paper says, gives a result or a ReaderError."""

import json
from contextlib import suppress
from random import Random

import pytest

from reader import Library, ReaderError
from reader.assistant.client import Client
from reader.assistant.paper_text import PaperText
from reader.assistant.quotes import QuoteChecker
from reader.assistant.setup import Server
from reader.records.paper import Record
from tests import garbled, pdfs, samples
from tests.model_server import NAME, in_chinese, route
from tests.server import reply

TEXT = (
    r"We propose TideNet, which sorts 1,200 barges in $O(\log n)$ steps (see https://a.example/b)."
    r" It is **not** slow, e.g. for x = 0.5 and α-stable tides. Code: `sort {2}`."
)
EVENTS = [
    {"choices": [{"delta": {"content": "<think>So.</think>", "reasoning": "Hm."}}]},
    {"choices": [{"message": {"content": "It is."}, "finish_reason": "stop"}]},
    {"error": {"message": "The maximum context length is 2048 tokens.", "code": 400}},
]


@pytest.mark.slow
def test_no_stream_is_a_fault(model, seeds=range(40)):
    for random in map(Random, seeds):
        events = [garbled.value(random, each) for each in random.sample(EVENTS, 2)]
        stream = "".join(f"data: {json.dumps(each)}\n\n" for each in events) + "data: [DONE]\n\n"
        body = random.choice([stream, garbled.text(random, stream), json.dumps(events[0])])
        model.script = [route(reply(body.encode(), random.choice((200, 200, 400))))]
        listing = {"data": [{"id": NAME, "meta": {"n_ctx": 2048}}]}
        model.site.routes["/v1/models"] = json.dumps(garbled.value(random, listing)).encode()
        client = Client(Server.at(model.url, NAME), model.key)
        with suppress(ReaderError):
            assert client.context > 0
            client.reply("Be brief.", "Is it?", 100).text.encode()  # as a lone surrogate cannot


@pytest.mark.slow
def test_a_translation_that_is_shown_has_the_formulas(model, store, seeds=range(25)):
    with Library.open(store.paths.folder) as library:
        for seed in seeds:
            random = Random(seed)
            samples.add(store, Record(title=f"Tides {seed}", abstract=garbled.text(random, TEXT)))
            model.usual = lambda text, random=random: garbled.text(random, in_chinese(text))
            with suppress(ReaderError):
                for row in library.translate(library.search()[-1]):
                    assert r"$O(\log n)$" in row.translation or r"$O(\log n)$" not in row.source


def test_a_quote_that_is_found_lies_on_its_page(seeds=range(300)):
    for random in map(Random, seeds):
        text, cut = garbled.text(random, f"{pdfs.ABSTRACT} {TEXT}"), random.randrange(300)
        pages = [text[:cut], text[cut:]]
        start = random.randrange(250)
        said = f"It says “{text[start : start + random.randrange(120)]}” (p. 1)."
        checker = QuoteChecker(PaperText("Tides", "", pages))
        for quote in checker.quotes_in(random.choice([said, garbled.text(random, said)])):
            if found := quote.excerpt:
                assert 0 <= found.start < found.end <= len(pages[found.page - 1])
