"""Random operations, restarts, undos and redos end where a simple model does."""

import tempfile
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from reader import Highlight
from reader.session import Session
from reader.store import Store
from tests.samples import add, records, user_tables

POOL = records(8)
some = st.lists(st.integers(0, 99), min_size=1, max_size=3)
one = st.integers(0, 99)
tag = st.sampled_from(["a", "b c", "深度"])
note = st.sampled_from(["", "short", "long " * 60, "long " * 60 + "and longer", "🙂\n\n---\n\nx"])
has_papers = precondition(lambda self: self.papers)


class Library(RuleBasedStateMachine):
    """The model is a dictionary of papers, and its undo a stack of copies of that."""

    def __init__(self):
        super().__init__()
        self.scratch = tempfile.TemporaryDirectory()
        self.session = Session(Store.open(Path(self.scratch.name)), does_chores=False)
        self.papers, self.next_id = {}, 1
        self.past, self.future = [], []

    def teardown(self):
        self.session.close()
        self.scratch.cleanup()

    def state(self):
        # A write that comes to nothing is no step, yet may leave a key behind.
        return deepcopy(self.papers), user_tables(self.session.store) | dict.fromkeys(
            ("identifiers", "flags")
        )

    def step(self, act, in_model):
        before = self.state()
        act()
        in_model()
        if self.state() != before:
            self.past.append(before)
            self.future.clear()

    def pick(self, numbers):
        ids = sorted(self.papers)
        return sorted({ids[number % len(ids)] for number in numbers})

    def change(self, act, ids, field, value):
        def in_model():
            for paper in map(self.papers.get, ids):
                paper[field] = value(paper[field]) if callable(value) else value

        self.step(act, in_model)

    @initialize()
    def start(self):
        self.bring([0, 1, 2], with_years=False)

    @rule(numbers=st.lists(st.integers(0, 7), min_size=1, unique=True), with_years=st.booleans())
    def bring(self, numbers, with_years):
        incoming = [replace(POOL[n], year=2020 if with_years else None) for n in numbers]
        years = {paper["url"]: paper["year"] for paper in self.papers.values()}
        if all(each.url in years and (years[each.url] or not with_years) for each in incoming):
            return  # it would be no step, and yet keep its papers from an undo

        def in_model():
            for record in incoming:
                known = [paper for paper in self.papers.values() if paper["url"] == record.url]
                if known:
                    known[0]["year"] = known[0]["year"] or record.year
                    continue
                self.papers[self.next_id] = {
                    "url": record.url,
                    "year": record.year,
                    "pages": "",
                    "note": "",
                    "starred": False,
                    "status": "unread",
                    "trashed": False,
                    "tags": set(),
                    "highlights": set(),
                }
                self.next_id += 1

        self.step(lambda: add(self.session.store, *incoming, label="Import"), in_model)

    @has_papers
    @rule(numbers=some)
    def toggle_star(self, numbers):
        ids = self.pick(numbers)
        starred = not all(self.papers[i]["starred"] for i in ids)
        self.change(lambda: self.session.set_starred(ids, starred), ids, "starred", starred)

    @has_papers
    @rule(numbers=some, status=st.sampled_from(["unread", "read", "dismissed"]))
    def set_status(self, numbers, status):
        ids = self.pick(numbers)
        self.change(lambda: self.session.set_status(ids, status), ids, "status", status)

    @has_papers
    @rule(numbers=some, trashed=st.booleans())
    def set_trashed(self, numbers, trashed):
        ids = self.pick(numbers)
        self.change(lambda: self.session.set_trashed(ids, trashed), ids, "trashed", trashed)

    @has_papers
    @rule(numbers=some, name=tag, on=st.booleans())
    def set_tagged(self, numbers, name, on):
        ids = self.pick(numbers)
        value = lambda tags: tags | {name} if on else tags - {name}  # noqa: E731
        self.change(lambda: self.session.set_tagged(ids, on, [name]), ids, "tags", value)

    @rule(name=tag, new_name=tag)
    def rename_tag(self, name, new_name):
        value = lambda tags: tags - {name} | {new_name} if name in tags else tags  # noqa: E731
        self.change(lambda: self.session.rename_tag(name, new_name), self.papers, "tags", value)

    @rule(name=tag, pin=st.integers(0, 2))
    def pin_tag(self, name, pin):
        self.step(lambda: self.session.pin_tag(name, pin), lambda: None)

    @rule(name=tag, query=st.sampled_from(["x", "y", None]))
    def save_search(self, name, query):
        self.step(lambda: self.session.save_search(name, query), lambda: None)

    @has_papers
    @rule(number=one, text=note)
    def set_note(self, number, text):
        ids = self.pick([number])
        self.change(lambda: self.session.set_note(*ids, text), ids, "note", text)

    @has_papers
    @rule(number=one, texts=st.lists(note, min_size=1, max_size=4))
    def type_note(self, number, texts):
        ids, sitting = self.pick([number]), object()
        if texts[-1] == self.papers[ids[0]]["note"]:
            return  # it would be no step, yet end the redos

        def type_all():
            for text in texts:
                (paper,) = self.session.store.papers(ids)
                self.session.save_typing(paper, text, paper.note, sitting)

        self.change(type_all, ids, "note", texts[-1])

    @has_papers
    @rule(number=one, quote=st.sampled_from(["We", "study"]), on=st.booleans())
    def highlight(self, number, quote, on):
        ids = self.pick([number])
        act = self.session.put_highlight if on else self.session.remove_highlight
        value = lambda quotes: quotes | {quote} if on else quotes - {quote}  # noqa: E731
        self.change(lambda: act(*ids, Highlight(quote)), ids, "highlights", value)

    @has_papers
    @rule(number=one, pages=st.sampled_from(["1-2", "3-4"]))
    def edit(self, number, pages):
        ids = self.pick([number])
        self.change(lambda: self.session.edit(*ids, {"pages": pages}), ids, "pages", pages)

    @precondition(lambda self: any(paper["trashed"] for paper in self.papers.values()))
    @rule()
    def empty_trash(self):
        def in_model():
            self.papers = {i: paper for i, paper in self.papers.items() if not paper["trashed"]}

        self.step(lambda: self.session.empty_trash(list(self.papers)), in_model)

    def travel(self, revert, source, target):
        present, report = self.state(), revert()
        assert (report is not None) == bool(source)
        if source:
            target.append(present)
            expected = source.pop()
            self.papers = deepcopy(expected[0])
            assert self.state() == expected

    @rule(times=st.integers(1, 6))
    def undo(self, times):
        for _ in range(times):
            self.travel(self.session.undo, self.past, self.future)

    @rule(times=st.integers(1, 6))
    def redo(self, times):
        for _ in range(times):
            self.travel(self.session.redo, self.future, self.past)

    @rule(indexes=st.booleans())
    def restart(self, indexes):
        self.session.close()
        self.session = Session(Store(self.scratch.name), does_chores=False)
        if indexes:
            self.session.update_index()

    @invariant()
    def agrees(self):
        ids = self.session.search("study (is:trashed OR -is:trashed)")
        found = {paper.id: paper for paper in self.session.store.papers(ids)}
        assert found.keys() == self.papers.keys()
        for paper_id, expected in self.papers.items():
            paper = found[paper_id]
            paper.tags, paper.highlights = set(paper.tags), {h.quote for h in paper.highlights}
            assert {field: getattr(paper, field) for field in expected} == expected
        longer = {i for i, paper in self.papers.items() if "longer" in paper["note"]}
        assert set(self.session.search("note:longer* (is:trashed OR -is:trashed)")) == longer


TestAgainstModel = pytest.mark.slow(Library.TestCase)
TestAgainstModel.settings = settings(max_examples=60, stateful_step_count=40)
