"""One write of each kind in a fixed order, and what the library holds after each.

A library whose writer was killed must be exactly as one of these steps left it: the last that was
acknowledged, or the next.
"""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

from reader import Highlight
from reader.records.additions import Option
from reader.records.paper import NotedTag, Record, Rect
from reader.session.recovery import restore
from reader.store import follows, stars
from reader.store.pdfs import Reading
from tests import pdfs, pictures, samples
from tests.sync.computers import Computer

PAPERS = 12  # the other computer changes only the last
TABLES = ("tags", "saved_searches", "watch_words", "terms", "trash", "seen")


@contextmanager
def computers(place: Path) -> Iterator[list[Computer]]:
    with ExitStack() as opened:
        made = (Computer(place, name, place / "shared") for name in ("laptop", "desktop"))
        yield [opened.enter_context(closing(each)) for each in made]


def writes(laptop: Computer, desktop: Computer) -> Iterator[object]:
    """Yields after each write to the laptop."""
    place = laptop.folder.parent
    yield laptop.import_file(samples.write_jsonl(place / "a.jsonl", samples.records(PAPERS)))
    yield from _marks(laptop)
    yield from _lists(laptop)
    yield from _pdfs(laptop, place)
    yield from _papers(laptop)

    laptop.sync()
    desktop.sync()
    theirs = desktop.titled(laptop.paper(PAPERS).title).id  # each library has its own ids
    desktop.set_note(theirs, "From the desktop")
    desktop.attach(theirs, pdfs.write(place / "theirs.pdf", [pdfs.references()]))
    desktop.sync()
    yield laptop.sync()

    backup = laptop.back_up()
    yield laptop.set_note(1, "After the backup")
    yield restore(laptop.folder, backup)
    yield laptop.set_note(1, "After the restore")


def _marks(laptop: Computer) -> Iterator[object]:
    yield laptop.set_starred([1, 2, 3], True)
    yield laptop.set_stage([2, 4], "reading")
    yield laptop.move_before([3], 1)
    yield laptop.move_by([1], 1)
    yield laptop.set_status([1, 2, 5], "read")
    yield laptop.set_note(1, "Data: tides\n▼▼ a\nOurs\n▼▼ b\nTheirs\n▲▲")
    yield laptop.settle(1, "a")
    yield laptop.rename_column([1], "Data", "Dataset")
    yield laptop.save_typing(laptop.paper(2), "Typed", "", "sitting")
    yield laptop.save_typing(laptop.paper(2), "Typed on", "Typed", "sitting")
    yield laptop.put_highlight(1, Highlight("We study"))
    yield laptop.put_highlight(1, Highlight("We study", colour="blue", comment="A comment"))
    yield laptop.put_highlight(2, Highlight("methods"))
    yield laptop.remove_highlight(2, Highlight("methods"))
    yield laptop.undo()
    yield laptop.redo()


def _lists(laptop: Computer) -> Iterator[object]:
    yield laptop.set_tagged([1, 2, 3], True, ["tides", "moss", "ferns"])
    yield laptop.set_tag_note("tides", "About tides")
    yield laptop.save_typing(NotedTag("moss"), "About moss", "", "sitting")
    yield laptop.colour_tag("tides", "blue")
    yield laptop.pin_tag("tides", 1)
    yield laptop.rename_tag("moss", "tides")
    yield laptop.delete_tag("ferns")
    yield laptop.save_search("Graphs", "graph")
    yield laptop.rename_search("Graphs", "Networks")
    yield laptop.set_watch_words(["regret", "noise"])
    yield laptop.set_terms(["tidal sorting = 潮汐排序", "moss = 苔藓"])
    yield laptop.follow("cs.LG")  # which only stores it
    yield laptop.follow("cs.CL")
    yield laptop.unfollow("cs.CL")


def _pdfs(laptop: Computer, place: Path) -> Iterator[object]:
    marked = [pdfs.front().mark("Harbours", "Made elsewhere").mark("Pilots", "Stuck on", "Text")]
    yield laptop.attach(3, pdfs.write(place / "marked.pdf", marked))
    (pdf,) = laptop.paper(3).pdfs
    highlight = Highlight("Tidal", page=1, pdf=pdf.sha256, rects=(Rect(1, 60, 686, 108, 703),))
    yield laptop.put_highlight(3, highlight)
    yield laptop.put_highlight(
        3, pictures.area(laptop.add_picture(pictures.data()), pdf=pdf.sha256)
    )
    yield laptop.put_highlight(3, replace(highlight, comment="In the PDF"))
    yield laptop.save_reading(3, Reading(pdf.sha256, 1, 0.5))
    yield laptop.set_status([3], "unread")
    yield laptop.resume_reading(3)
    pdfs.write(laptop.lend_pdf(3, pdf, ""), [pdfs.front().mark("flood", "Made in a lent copy")])
    yield laptop.take_pdfs_back()
    yield laptop.import_pdfs([pdfs.write(place / "new.pdf")])
    yield laptop.attach(4, pdfs.write(place / "other.pdf", [pdfs.body()]))
    yield laptop.detach_all([4])
    laptop.purge_pdfs()


def _papers(laptop: Computer) -> Iterator[object]:
    yield laptop.edit(6, {"title": "A better title", "citation_key": "better"})
    yield laptop.session.add({"title": "Added by hand"})
    yield laptop.import_text("@article{pasted, title={Pasted from the clipboard}}")
    yield laptop.undo()
    yield laptop.add_chosen([Option(Record(title="Added by its reference", second_hand=True))])
    yield laptop.switch_mine([9], True)
    yield laptop.tag_list([9, 10], "a list")
    yield laptop.set_mine([9], False)
    yield laptop.merge(5, 2)
    yield laptop.set_trashed([7, 8], True)
    yield laptop.set_trashed([8], False)
    yield laptop.empty_trash([2, 7])
    yield laptop.undo()
    (brought,) = samples.records(1, seed=1)
    yield laptop.add(replace(brought, brought_by=["cs.LG"]))
    yield laptop.clear_new()


def state(computer: Computer) -> dict[str, object]:
    """All that the writes change, without what is random or tells the time."""
    store = computer.store
    with store.reading():
        return {
            "papers": {paper.id: paper for paper in computer.papers},
            "queue": stars.in_order(store.db),
            "readings": list(store.db.execute("SELECT paper_id, page, top FROM readings")),
            "follows": [each.query for each in follows.listed(store)],
            "history": [(each.label, each.undone) for each in computer.history()],
            **{table: list(store.db.execute(f"SELECT * FROM {table}")) for table in TABLES},
        }


@cache
def states() -> list[dict[str, object]]:
    """Before the first write, and after each, when nothing is killed."""
    with tempfile.TemporaryDirectory() as scratch, computers(Path(scratch)) as (laptop, desktop):
        return [state(laptop), *(state(laptop) for _ in writes(laptop, desktop))]
