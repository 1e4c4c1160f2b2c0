"""One write of each kind, in a few fixed scripts, and what is on the disk after each.

A library whose writer was killed must be exactly as one of these steps left it: the last that was
acknowledged, or the next. So must each file that is written outside it.
"""

import os
import re
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from pypdf import PdfReader

from reader import Highlight
from reader.assistant.client import Client
from reader.assistant.kept import KeptTranslations
from reader.assistant.languages import SIMPLIFIED_CHINESE
from reader.assistant.setup import Setup
from reader.records.additions import Option
from reader.records.export_options import ExportOptions
from reader.records.paper import NotedTag, Paper, Record, Rect
from reader.records.references import Work
from reader.references.cache import StructureCache
from reader.session.pending_marks import PendingMark
from reader.session.recovery import Restored, restore
from reader.store import Store, backups, follows, stars
from reader.store.copy_folder import CopyFolder
from reader.store.pdfs import Reading
from tests import model_server, pdfs, pictures, samples
from tests.archive import Archive
from tests.server import ARXIV_PATH, volume_path
from tests.sources import services
from tests.sources.samples import volume
from tests.sync.computers import KEEP_RESTORED, Computer

PAPERS = 12  # the other computer changes only the last
SENTENCES = ("Harbours silt up every year.", "Pilots wait for the flood.")
# The columns that are neither random nor times, of the tables that `Paper` does not show whole.
COLUMNS = {
    **dict.fromkeys(("tags", "saved_searches", "watch_words", "terms", "trash", "seen"), "*"),
    **dict.fromkeys(("citation_keys", "kept_unread", "moved_tag_notes", "unlabelled_pdfs"), "*"),
    "mine": "paper_id, since IS NULL",
    "note_versions": "paper_id, text",
    "readings": "paper_id, page, top",
    "reserved_keys": "key, role",
    "tag_note_versions": "tag, text",
}

Writes = Iterator[object]  # yields after each write to the laptop


class Step(NamedTuple):
    seconds: float
    state: dict[str, object]
    tables: set[str]  # those that have rows


def computer(place: Path, name: str = "laptop") -> closing[Computer]:
    return closing(Computer(place, name, place / "shared"))


def writes(script: str, laptop: Computer) -> Writes:
    papers = samples.write_jsonl(laptop.folder.with_name("a.jsonl"), samples.records(PAPERS))
    yield laptop.import_file(papers)
    yield from SCRIPTS[script](laptop)


def _marks(laptop: Computer) -> Writes:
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
    yield laptop.fill_cell(laptop.paper(1), "Method", "Sorting")
    yield laptop.mark(PendingMark("starred", [6], True))
    yield laptop.undo_last()
    yield laptop.set_mine([7], True)
    yield laptop.set_mine([1], False)


def _lists(laptop: Computer) -> Writes:
    yield laptop.set_tagged([1, 2, 3], True, ["tides", "moss", "ferns"])
    yield laptop.set_tag_note("tides", "About tides")
    yield laptop.save_typing(NotedTag("moss"), "About moss", "", "sitting")
    yield laptop.colour_tag("tides", "blue")
    yield laptop.pin_tag("tides", 1)
    yield laptop.rename_tag("moss", "tides")
    yield laptop.set_tagged([4], True, ["tides/neap"])
    yield laptop.rename_tag("tides", "sea/tides")
    yield laptop.set_tag_note("sea/tides", "Rewritten")
    yield laptop.delete_tag("ferns")
    yield laptop.save_search("Graphs", "graph")
    yield laptop.rename_search("Graphs", "Networks")
    yield laptop.set_watch_words(["regret", "noise"])
    yield laptop.set_terms(["tidal sorting = 潮汐排序", "moss = 苔藓"])
    yield laptop.follow("cs.LG")  # which only stores it
    yield laptop.follow("cs.CL")
    yield laptop.unfollow("cs.CL")


def _pdfs(laptop: Computer) -> Writes:
    place = laptop.folder.parent
    marked = [pdfs.front().mark("Harbours", "Made elsewhere").mark("Pilots", "Stuck on", "Text")]
    yield laptop.attach(3, pdfs.write(place / "marked.pdf", marked))
    (pdf,) = laptop.paper(3).pdfs
    highlight = Highlight("Tidal", page=1, pdf=pdf.sha256, rects=(Rect(1, 60, 686, 108, 703),))
    yield laptop.put_highlight(3, highlight)
    yield laptop.put_highlight(
        3, pictures.area(laptop.add_picture(pictures.data()), pdf=pdf.sha256)
    )
    yield laptop.put_highlight(3, replace(highlight, comment="In the PDF"))
    yield _forget_page_labels(laptop)
    yield laptop.label_pages()
    yield laptop.save_reading(3, Reading(pdf.sha256, 1, 0.5))
    yield laptop.set_status([3], "unread")
    yield laptop.resume_reading(3)
    pdfs.write(laptop.lend_pdf(3, pdf, ""), [pdfs.front().mark("flood", "Made in a lent copy")])
    yield laptop.take_pdfs_back()
    yield laptop.import_pdfs([pdfs.write(place / "new.pdf")])
    yield laptop.attach(4, pdfs.write(place / "other.pdf", [pdfs.body()]))
    yield laptop.detach_all([4])
    laptop.purge_pdfs()
    yield laptop.set_note(4, f"![A tide](picture:{laptop.add_picture(pictures.data())})")


def _forget_page_labels(laptop: Computer) -> None:
    """As the migration leaves a library of release 2."""
    with laptop.store.writing("") as transaction:
        transaction.db.execute("INSERT INTO unlabelled_pdfs SELECT sha256 FROM pdfs")


def _papers(laptop: Computer) -> Writes:
    yield laptop.edit(6, {"title": "A better title", "citation_key": "better"})
    yield laptop.edit(6, {"citation_key": "best"})
    yield laptop.import_text(f"@article{{ours, title={{{laptop.paper(1).title}}}}}")
    yield laptop.session.add({"title": "Added by hand"})
    yield laptop.import_text("@article{pasted, title={Pasted from the clipboard}}")
    yield laptop.undo()
    yield laptop.add_chosen([Option(Record(title="Added by its reference", second_hand=True))])
    yield laptop.dismiss_work(
        Work(None, "", "Cy Reed. A ledger for every berth. Moss Letters, 2021.")
    )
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


def _sync(laptop: Computer) -> Writes:
    place = laptop.folder.parent
    with computer(place, "desktop") as desktop:
        desktop.add(*samples.records(PAPERS)[-1:])
        desktop.set_note(1, "From the desktop")
        desktop.sync()
        yield laptop.sync()  # which joins the desktop's group
        yield laptop.undo()  # and this leaves it
        yield laptop.sync()
        desktop.attach(1, pdfs.write(place / "theirs.pdf", [pdfs.references()]))
        desktop.sync()
    yield laptop.sync()
    backup = laptop.back_up()
    yield laptop.set_note(1, "After the backup")
    laptop.sync()
    yield restore(laptop.folder, backup)
    laptop.sync(KEEP_RESTORED)
    yield laptop.set_note(1, "After the restore")
    yield laptop.stop_syncing()


@contextmanager
def _servers() -> Iterator[model_server.Model]:
    """Every service, and a model, on one loopback server that need not be spared."""
    with model_server.serving_model() as model, ExitStack() as patched:
        ours = {"READER_MODEL_URL": model.url, "READER_MODEL": model_server.NAME, "no_proxy": "*"}
        patched.enter_context(mock.patch.dict(os.environ, model.site.environment | ours))
        patched.enter_context(mock.patch("reader.sources.arxiv_rate.INTERVAL_SECONDS", 0))
        patched.enter_context(mock.patch("reader.sources.service.sleep"))
        services.serve_papers(model.site)
        yield model


def _downloads(laptop: Computer) -> Writes:
    with _servers() as model:
        site = model.site
        site.routes[volume_path(267)] = volume()
        yield laptop.download("icml", 2025)
        yield laptop.add_named([services.JOURNAL_PAPER.doi], "added")
        preprint = services.PREPRINT
        yield laptop.add(Record(title=preprint.title, arxiv_id=preprint.arxiv_id))
        yield laptop.fetch_abstracts()
        cited = services.CONFERENCE_PAPER
        yield laptop.add_work(Work(None, cited.title, "", Record(title=cited.title, doi=cited.doi)))
        yield laptop.complete(laptop.ids[-1:])
        site.routes["/paper.pdf"] = pdfs.data()
        yield laptop.add(pdfs.record(pdf_url=f"{site.url}/paper.pdf"))
        yield laptop.fetch_pdfs(laptop.ids[-1:])
        site.routes[ARXIV_PATH] = archive = Archive(now=time.time())
        archive.announce(1)
        yield laptop.follow("cs.LG")
        yield laptop.refresh()


def _assistance(laptop: Computer) -> Writes:
    """What an assistant may write, and the caches of translations and references."""
    with _servers():
        yield laptop.add(pdfs.record())
        saved = pdfs.write(laptop.folder.with_name("downloaded.pdf"))
        yield laptop.take_downloads({saved: laptop.ids[-1:]})
        yield laptop.update_structures()
        for text in SENTENCES:
            yield list(
                laptop.translating([text], SIMPLIFIED_CHINESE, lambda: Client.of(Setup.load()))
            )
        laptop.sign_as_assistant()
        yield laptop.add_by_ids([services.JOURNAL_PAPER.doi])
        yield laptop.set_starred([1], True)
        yield laptop.set_tagged([1], True, ["suggested"])
        yield laptop.append_to_note(1, "From an assistant")


def _copies(laptop: Computer) -> Writes:
    place = laptop.folder.parent
    yield laptop.attach(1, pdfs.write(place / "paper.pdf"))
    yield laptop.set_note(1, f"![A tide](picture:{laptop.add_picture(pictures.data())})")
    yield laptop.keep_copy(place / "copy")
    yield laptop.set_note(2, "In the second copy")
    yield laptop.update_copy()
    yield laptop.set_note(3, "In the third copy")
    yield laptop.make_copy(place / "copy")
    laptop.forget_copies()
    yield laptop.set_note(4, "In no copy")
    yield laptop.restore(place / "copy")
    yield restore_elsewhere(place / "copy", place / "restored")


def restore_elsewhere(copy: Path, folder: Path) -> Restored:
    folder.mkdir(exist_ok=True)
    return restore(folder, copy)


def _exports(laptop: Computer) -> Writes:
    yield laptop.set_tagged([1, 2], True, ["draft"])
    yield laptop.attach(
        1, pdfs.write(laptop.folder.with_name("paper.pdf"), [_page_with_a_figure()])
    )
    (pdf,) = laptop.paper(1).pdfs
    for number in (1, 2):  # the second time, each replaces a file for which it has a receipt
        yield laptop.edit(1, {"title": f"Edition {number}"})
        yield laptop.set_tag_note("draft", f"Draft {number} [[{laptop.paper(1).citation_key}]]")
        rects = (Rect(1, 9, 20 * number, 90, 20 * number + 9),)
        mark = Highlight("A mark", page=1, pdf=pdf.sha256, rects=rects, offset=number)
        yield laptop.put_highlight(1, mark)
        yield from export_everything(laptop)


def _page_with_a_figure() -> pdfs.Page:
    return pdfs.front().draw("100 200 300 150 re f").text(100, 180, "Figure 1: The tide.")


def export_everything(laptop: Computer) -> Writes:
    """None is forced, so each is refused if a kill has made its file pass for someone else's."""
    out, options = laptop.folder.with_name("out"), ExportOptions(tag="draft")
    out.mkdir(exist_ok=True)
    for name, format in (("all.ris", "ris"), ("vault", "obsidian"), ("marked.pdf", "pdf")):
        yield laptop.export([1], out / name, format, ExportOptions())
    yield laptop.export(None, out / "draft.tex", "latex", options)
    yield laptop.cite(laptop.keeper(out / "kept.bib", tag="draft"), ExportOptions())
    checked = laptop.folder.with_name("checked.bib")
    checked.write_text(f"@article{{a, title={{{laptop.paper(1).title}}}, year={{1999}}}}")
    yield laptop.mend_bibliography(checked, laptop.check_bibliography(checked), out / "mended.bib")
    is_new = not (out / "figures").exists()
    laptop.figures(1, out / "figures")
    yield from [None] * is_new  # the same picture again is no write


SCRIPTS = {
    each.__name__[1:]: each
    for each in (_marks, _lists, _pdfs, _papers, _sync, _downloads, _assistance, _copies, _exports)
}


def contents(store: Store) -> dict[str, object]:
    """All that the writes change in a library, without what is random or tells the time."""
    with store.reading():
        db = store.db
        ids = [paper_id for (paper_id,) in db.execute("SELECT id FROM papers")]
        history = db.execute("SELECT label, undone FROM operations").fetchall()
        return {
            "papers": {paper.id: _without_port(paper) for paper in store.papers(ids)},
            "queue": stars.in_order(db),
            "follows": [each.query for each in follows.listed(store)],
            # A join is recorded in a write of its own, before anything arrives.
            "history": [it for it in history if not it[0].startswith('["Join ')],
            **{name: list(db.execute(f"SELECT {it} FROM {name}")) for name, it in COLUMNS.items()},
        }


def _without_port(paper: Paper) -> Paper:
    keys = [key for key in paper.identifiers if "127.0.0.1" not in key]
    return replace(paper, pdf_url=re.sub(r":\d+", "", paper.pdf_url), identifiers=keys)


def state(laptop: Computer) -> dict[str, object]:
    """Each part that a write must change all at once. One that is not there yet is left out."""
    place, paths = laptop.folder.parent, laptop.paths
    structures = StructureCache(paths, is_read_only=False)
    parts = {
        "library": contents(laptop.store),
        "syncs": bool(laptop.sync_folder()),
        "references": {each: structures.structure(each) for each in structures.files()},
        "translations": KeptTranslations(paths, is_read_only=False).of(
            SENTENCES, SIMPLIFIED_CHINESE
        ),
    }
    if databases := CopyFolder(place / "copy").databases():
        with closing(backups.open_verified(databases[0])) as db:
            parts["copy"] = list(db.execute("SELECT * FROM notes"))
    if (place / "restored" / "library.db").exists():
        with Store(place / "restored") as store:
            parts["restored"] = contents(store)
    for file in (place / "out").rglob("[!.]*"):
        if file.is_file():
            parts[file.relative_to(place).as_posix()] = _gist_of(file)
    return parts


def _gist_of(file: Path) -> object:
    if file.suffix == ".pdf":
        return [len(page.annotations or ()) for page in PdfReader(file).pages]
    return re.sub(rb"[0-9a-f]{8,}|\d{4}-\d\d-\d\d", b"", file.read_bytes())  # uids and dates


@cache
def steps(script: str) -> list[Step]:
    """Before the first write, and after each, when nothing is killed."""
    with tempfile.TemporaryDirectory() as scratch, computer(Path(scratch)) as laptop:
        found, began = [_step(laptop, 0)], time.monotonic()
        for _ in writes(script, laptop):
            found.append(_step(laptop, time.monotonic() - began))
            began = time.monotonic()
        return found


def _step(laptop: Computer, seconds: float) -> Step:
    return Step(seconds, state(laptop), {it.name for it in laptop.store.db.tables if it.count})
