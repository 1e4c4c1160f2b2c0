"""Running a command, and the commands that find and mark papers."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from reader import sources
from reader.cli import (
    additions,
    assistance,
    downloads,
    follows,
    output,
    pdfs,
    references,
    sync_command,
    transfers,
    upkeep,
)
from reader.cli.checks import check_bib
from reader.cli.citing import cite
from reader.cli.highlights import highlights
from reader.cli.libraries import session_for
from reader.cli.output import counted
from reader.cli.terminal import (
    agrees,
    print_json,
    progress_line,
    say,
    standard_input,
    standard_output,
    tell,
)
from reader.session import Session
from reader.system import ReaderError, StorageError
from reader.system.current_library import locate
from reader.system.paths import LibraryPaths


def run(options: Namespace) -> int:
    # `restore` and `download --list` must work even if no library opens.
    if options.command == "restore":
        upkeep.restore(options)
    elif options.command == "download" and options.list:
        output.print_venues(sources.catalogue(), as_json=options.json)
    elif options.command == "mcp":
        from reader.mcp.server import serve

        serve(lambda: _opened(options), may_write=options.write)
    else:
        with _opened(options) as session:
            return _COMMANDS[options.command](session, options) or 0
    return 0


@contextmanager
def _opened(options: Namespace) -> Iterator[Session]:
    with session_for(options) as session:
        session.on_backup_failure = _report_backup_failure
        session.showing = progress_line
        if warning := session.shared_folder_warning():
            tell(f"reader: {warning}")
        yield session


def _report_backup_failure(error: ReaderError) -> None:
    if not isinstance(error, StorageError):
        raise error
    tell(f"reader: The daily backup failed. {error}")


def damage_advice(options: Namespace) -> str:
    from reader.session.recovery import newest_good

    folder = locate(options.library)
    if backup := newest_good(LibraryPaths(folder)):
        return (
            "To set it aside and go back to the newest good backup, run:\n"
            f'  reader --library "{folder}" restore "{backup}"'
        )
    return "There is no good backup. The file was left as it is."


def _search(session: Session, options: Namespace) -> None:
    from reader.search.note_passages import sentence
    from reader.search.questions import is_sentence

    query = " ".join(options.query)
    results = session.search_in_detail(query)
    if results.corrected:
        output.tell_correction(results.corrected)
    unknown = "not in the glossary" + (", so it was left out" if len(results.ids) else "")
    for chinese, english in results.meanings.items():
        meaning = f"also searched as: {', '.join(english)}" if english else unknown
        tell(f"{chinese} is {meaning}")
    for tag in results.tag_notes:  # not as output, where programs take each line for a paper
        tell(f"In the note of the tag “{tag.id}”: {sentence(tag.note, results.marker)}")
    ids, reasons = results.ids.tolist()[: options.limit], None
    if options.related:
        related = session.related(query, correct=True)
        ids = (ids + related.ids.tolist())[: options.limit]
        reasons = related.reasons(ids[len(results.ids) :])
    elif not len(results.ids) and is_sentence(query):
        tell("No paper has all of these words. Add --related for the best matches.")
    output.print_papers(session.papers(ids), as_json=options.json, reasons=reasons)


def _show(session: Session, options: Namespace) -> None:
    paper = session.paper(options.id)
    if options.json:
        print_json(paper.as_json())
    else:
        output.print_paper(paper)


def _mark(session: Session, options: Namespace) -> None:
    match command := options.command:
        case "mine" | "unmine":
            session.set_mine(options.ids, command == "mine")
        case "star" | "unstar":
            session.set_starred(options.ids, command == "star")
        case "status":
            session.set_status(options.ids, options.status)
        case "stage":
            session.set_stage(options.ids, options.stage)
        case "tag" | "untag":
            session.set_tagged([options.id], command == "tag", options.tags)
        case "trash" | "untrash":
            session.set_trashed(options.ids, command == "trash")


def _empty_trash(session: Session, options: Namespace) -> int:
    ids = session.trashed()
    if not ids:
        tell("The Trash is empty.")
        return 0
    question = f"Remove {counted(len(ids))} in the Trash, with their notes and marks?"
    if not (options.yes or agrees(question)):
        tell("Nothing was removed.")
        return 1
    count, backup = session.empty_trash(ids)
    say(f"Removed {counted(count)}. The library as it was is in {backup}")
    return 0


def _history(session: Session, options: Namespace) -> None:
    output.print_history(session.history(options.limit), as_json=options.json)


def _undo(session: Session, options: Namespace) -> None:
    standard_output()  # if it is closed, fail first: a script's retry would undo a second step
    report = session.undo(options.operation)
    if report is None:
        raise ReaderError("There is nothing to undo.")
    say(f"{'Undone' if report.undone else 'Redone'}: {report.label}")
    for notice in report.notices:
        say(notice)


def _note(session: Session, options: Namespace) -> None:
    if options.text is not None:
        session.set_note(options.id, _text_of_note() if options.text == "-" else options.text)
    elif note := session.paper(options.id).note:
        say(note.removesuffix("\n"))


def _tag_note(session: Session, options: Namespace) -> None:
    if options.text is not None:
        text = _text_of_note() if options.text == "-" else options.text
        session.set_tag_note(options.tag, text)
    elif note := session.tag_note(options.tag):
        say(note.removesuffix("\n"))


def _text_of_note() -> str:
    if not (text := standard_input()):  # more likely a failed pipe than a wish to clear the note
        raise ReaderError('Standard input is empty. To clear a note, give "" as its text.')
    return text


def _similar(session: Session, options: Namespace) -> None:
    ids = session.similar(options.id, options.limit)
    output.print_papers(session.papers(ids), as_json=options.json)


def _recommend(session: Session, options: Namespace) -> None:
    ids = session.recommend()
    if not ids:
        tell("Nothing to recommend. That needs a starred paper and some unread ones.")
    output.print_papers(session.papers(ids[: options.limit]), as_json=options.json)


_COMMANDS: dict[str, Callable[[Session, Namespace], int | None]] = {
    "import": transfers.import_files,
    "add": additions.add,
    "complete": additions.complete,
    "search": _search,
    "highlights": highlights,
    "show": _show,
    **dict.fromkeys(("mine", "unmine", "star", "unstar", "status", "stage"), _mark),
    **dict.fromkeys(("tag", "untag", "trash", "untrash"), _mark),
    "tag-note": _tag_note,
    "empty-trash": _empty_trash,
    "history": _history,
    "undo": _undo,
    "note": _note,
    "attach": pdfs.attach,
    "fetch": pdfs.fetch,
    "detach": pdfs.detach,
    "pdfs": pdfs.show_space,
    "figures": references.figures,
    "references": references.references,
    "translate": assistance.translate,
    "ask": assistance.ask,
    "export": transfers.export,
    "cite": cite,
    "download": downloads.download,
    "check-bib": check_bib,
    "fetch-abstracts": transfers.fetch_abstracts,
    "follow": follows.follow,
    "unfollow": follows.unfollow,
    "refresh": follows.refresh,
    "clear-new": follows.clear_new,
    "sync": sync_command.sync,
    "similar": _similar,
    "recommend": _recommend,
    "backup": upkeep.backup,
    "check": upkeep.check,
    "reindex": upkeep.reindex,
}
