"""What each command does."""

import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial

from reader import exports, formats, limits, sources
from reader.cli import output, pdfs, syncing
from reader.cli.output import counted
from reader.cli.terminal import agrees, print_json, progress_line, say, standard_output, tell
from reader.errors import FormatError, ReaderError, StorageError
from reader.messages import Message
from reader.paper import ExportOptions, ImportReport
from reader.paths import LibraryPaths, default_library, locate
from reader.session import Session
from reader.store import backups, restoring, views
from reader.sync import places


def run(options: Namespace) -> int:
    # These two must work without a library that opens.
    if options.command == "restore":
        _restore(options)
    elif options.command == "download" and options.list:
        output.print_venues(sources.catalogue(), as_json=options.json)
    else:
        folder = locate(options.library)
        is_new = folder != default_library() and not LibraryPaths(folder).database.exists()
        with Session.open(folder) as session:
            session.on_backup_failure = _report_backup_failure
            if is_new and options.command not in ("import", "download", "follow"):  # perhaps a typo
                tell(f"Created a new, empty library in {folder}")
            if warning := places.warning(session.store.paths):
                tell(f"reader: {warning}")
            return _COMMANDS[options.command](session, options) or 0
    return 0


def _report_backup_failure(error: ReaderError) -> None:
    if not isinstance(error, StorageError):
        raise error
    tell(f"reader: The daily backup failed. {error}")


def damage_advice(options: Namespace) -> str:
    folder = locate(options.library)
    if backup := backups.newest_good(LibraryPaths(folder)):
        return (
            "To set it aside and go back to the newest good backup, run:\n"
            f'  reader --library "{folder}" restore "{backup}"'
        )
    return "There is no good backup. The file was left as it is."


def _update_index(session: Session, *, rebuild: bool = False) -> None:
    with progress_line("Indexing") as progress:
        session.update_index(rebuild=rebuild, progress=progress)


def _import(session: Session, options: Namespace) -> int:
    failed = False
    given = (options.venue, options.year, options.encoding, options.tag)
    for path in [*options.files, *([pdfs.zotero_folder()] if options.zotero else [])]:
        try:
            with progress_line("Importing") as progress:
                imported = partial(session.import_file, path, *given, progress=progress)
                report = pdfs.with_password(imported, options.password).report
        except FormatError as error:  # the other files are still wanted
            tell(f"reader: {error}")
            if options.json:
                print_json({"file": str(path), **asdict(ImportReport(problems=[str(error)]))})
            failed = True
        else:
            output.print_report(str(path), report, as_json=options.json)
    _update_index(session)
    return int(failed)


def _tell_correction(query: str) -> None:
    tell(f"No match as typed. Showing results for: {query}")


def _search(session: Session, options: Namespace) -> None:
    query = " ".join(options.query)
    results = session.searcher.search(query)
    if results.corrected:
        _tell_correction(results.corrected)
    for chinese, english in results.meanings.items():
        meaning = f"also searched as: {', '.join(english)}" if english else "not in the glossary"
        tell(f"{chinese} is {meaning}")
    ids, reasons = results.ids.tolist()[: options.limit], None
    if options.related:
        related = session.related(query)
        ids = (ids + related.ids.tolist())[: options.limit]
        reasons = related.reasons(ids[len(results.ids) :])
    output.print_papers(session.store.each(ids), as_json=options.json, reasons=reasons)


def _show(session: Session, options: Namespace) -> None:
    paper = session.store.papers([options.id])[0]
    if options.json:
        print_json(paper.as_json())
    else:
        output.print_paper(paper)


def _star(session: Session, options: Namespace) -> None:
    session.set_starred(options.ids, options.command == "star")


def _status(session: Session, options: Namespace) -> None:
    session.set_status(options.ids, options.status)


def _stage(session: Session, options: Namespace) -> None:
    session.set_stage(options.ids, options.stage)


def _tag(session: Session, options: Namespace) -> None:
    session.set_tagged([options.id], options.command == "tag", options.tags)


def _trash(session: Session, options: Namespace) -> None:
    session.set_trashed(options.ids, options.command == "trash")


def _empty_trash(session: Session, options: Namespace) -> int:
    ids = views.trashed(session.store)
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
    standard_output()  # refuses now, as a script that tried again would undo a second step
    report = session.undo(options.operation)
    if report is None:
        raise ReaderError(Message("There is nothing to undo."))
    say(f"{'Undone' if report.undone else 'Redone'}: {report.label}")
    for notice in report.notices:
        say(notice)


def _note(session: Session, options: Namespace) -> None:
    if options.text is not None:
        session.set_note(options.id, _standard_input() if options.text == "-" else options.text)
    elif note := session.store.papers([options.id])[0].note:
        say(note.removesuffix("\n"))


def _tag_note(session: Session, options: Namespace) -> None:
    if options.text is not None:
        text = _standard_input() if options.text == "-" else options.text
        session.set_tag_note(options.tag, text)
    elif note := views.tag_note(session.store, options.tag):
        say(note.removesuffix("\n"))


def _standard_input() -> str:
    most = 4 * limits.FIELD_CHARACTERS
    data = sys.stdin.buffer.read(most + 1) if sys.stdin else b""
    if not data:  # more likely a failed pipe than a wish
        raise ReaderError(Message('Standard input is empty. To clear a note, give "" as its text.'))
    try:
        text = data.decode("utf-8-sig", "strict" if len(data) <= most else "replace")
    except UnicodeDecodeError as error:
        place = error.start
    else:
        if (place := data.find(0)) < 0:  # UTF-16 and binary files are full of these
            return text
    raise ReaderError(Message("Standard input is not UTF-8 text (byte {place}).", place=place + 1))


def _export(session: Session, options: Namespace) -> None:
    ids = None
    if options.query is not None:
        ids = session.search(options.query, on_correction=_tell_correction)
    wishes = ExportOptions(
        marks=not options.no_marks,
        abstracts=not options.no_abstracts,
        tag=_tag_of(session, options.query) if options.query and not options.no_marks else "",
        columns=options.column and tuple(options.column),
    )
    if str(options.file) == "-":
        format = options.format or "jsonl"
        papers, context = exports.gather(session.store, ids, format, wishes)
        standard_output().buffer.write(formats.export_bytes(papers, format, context))
        return
    format = options.format or formats.format_for(options.file)
    count, notices = pdfs.with_password(
        lambda password: session.export(
            ids, options.file, format, replace(wishes, passwords=(password,))
        ),
        options.password,
    )
    for notice in notices:
        tell(notice)
    tell(f"Exported {counted(count)} to {options.file}")


def _tag_of(session: Session, query: str) -> str:
    """The tag that all of a query's papers must have, if there is exactly one."""
    from reader.search.parser import parse
    from reader.search.query import And, Named
    from reader.store.tags import key_of

    parsed = parse(query)
    parts = parsed.parts if isinstance(parsed, And) else (parsed,)
    asked = {key_of(part.name) for part in parts if isinstance(part, Named) and part.kind == "tag"}
    names = [tag.name for tag in views.tags(session.store) if key_of(tag.name) in asked]
    return names[0] if len(names) == 1 else ""


def _download(session: Session, options: Namespace) -> None:
    with progress_line("Downloading") as progress:
        report = session.download(
            options.venue, options.which, options.limit, options.newest_first, progress=progress
        ).report
    _update_index(session)
    output.print_report(f"{options.venue} {options.which}", report, as_json=options.json)


def _fetch_abstracts(session: Session, options: Namespace) -> None:
    with progress_line("Downloading") as progress:
        report = session.fetch_abstracts(options.ids or None, progress=progress).report
    _update_index(session)
    output.print_report("arXiv", report, as_json=options.json)


def _follow(session: Session, options: Namespace) -> None:
    if options.list:
        output.print_follows(session.follows(), as_json=options.json)
        return
    follow, is_new = session.follow(" ".join(options.query))
    output.print_follows([follow], as_json=options.json)
    tell("Its last week comes with: reader refresh" if is_new else "You follow this already.")


def _unfollow(session: Session, options: Namespace) -> None:
    session.unfollow(" ".join(options.query))


def _refresh(session: Session, options: Namespace) -> int:
    if not session.follows():
        tell("Nothing is followed. Begin with, say: reader follow cs.LG")
    with progress_line("Refreshing") as progress:
        report, ids, *_ = session.refresh(progress=progress)
    if ids:
        _update_index(session)
    for text in report.notices + report.problems:
        tell(text)
    if options.json:
        print_json({**asdict(report), "ids": ids})
    elif ids or not report.problems:
        say(f"{counted(len(ids))} arrived." if ids else "Nothing is new.")
    return int(bool(report.problems))


def _clear_new(session: Session, options: Namespace) -> None:
    ids = session.clear_new().ids
    say(f"Removed {counted(len(ids))}." if ids else "No new paper is untouched.")


def _similar(session: Session, options: Namespace) -> None:
    ids = session.similar(options.id, options.limit)
    output.print_papers(session.store.each(ids), as_json=options.json)


def _recommend(session: Session, options: Namespace) -> None:
    ids = session.recommend()
    if not ids:
        tell("Nothing to recommend. That needs a starred paper and some unread ones.")
    output.print_papers(session.store.each(ids[: options.limit]), as_json=options.json)


def _backup(session: Session, options: Namespace) -> None:
    say(str(session.back_up()))


def _restore(options: Namespace) -> None:
    folder = locate(options.library)
    if options.file.is_file():  # restoring into a new folder is one way to look at a backup
        folder.mkdir(parents=True, exist_ok=True)
    kept = restoring.restore(LibraryPaths(folder), options.file)
    say(f"Restored {options.file}")
    if kept:
        say(f"The library as it was is in {kept}")
    if places.remembered(LibraryPaths(folder)):
        tell(places.BEFORE_RESTORE)


def _check(session: Session, options: Namespace) -> None:
    verdict = session.check()
    _update_index(session)
    say(verdict)


def _reindex(session: Session, options: Namespace) -> None:
    _update_index(session, rebuild=True)


_COMMANDS: dict[str, Callable[[Session, Namespace], int | None]] = {
    "import": _import,
    "search": _search,
    "show": _show,
    "star": _star,
    "unstar": _star,
    "status": _status,
    "stage": _stage,
    "tag-note": _tag_note,
    "tag": _tag,
    "untag": _tag,
    "trash": _trash,
    "untrash": _trash,
    "empty-trash": _empty_trash,
    "history": _history,
    "undo": _undo,
    "note": _note,
    "attach": pdfs.attach,
    "fetch": pdfs.fetch,
    "detach": pdfs.detach,
    "pdfs": pdfs.show_space,
    "export": _export,
    "download": _download,
    "fetch-abstracts": _fetch_abstracts,
    "follow": _follow,
    "unfollow": _unfollow,
    "refresh": _refresh,
    "clear-new": _clear_new,
    "sync": syncing.sync,
    "similar": _similar,
    "recommend": _recommend,
    "backup": _backup,
    "check": _check,
    "reindex": _reindex,
}
