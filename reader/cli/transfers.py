"""The commands that bring papers in and write them out."""

import re
from argparse import Namespace
from dataclasses import asdict, replace
from functools import partial

from reader.cli import output, pdfs
from reader.cli.output import counted
from reader.cli.terminal import print_json, progress_line, standard_output, tell
from reader.cli.upkeep import update_index
from reader.formats.export import format_for
from reader.formats.registry import DRAFT_FORMATS
from reader.records.export_options import SHARED_FORMATS, ExportOptions
from reader.records.paper import ImportReport
from reader.session import Session
from reader.system import FormatError, ReaderError

# A field with no value, as a shell leaves "tag:$NAME" if NAME is unset. It would match every paper.
_UNFINISHED = re.compile(r'(?<!\S)((?:tag|is|has|venue|year|topic|author):)(?:"")?\s*$')


def import_files(session: Session, options: Namespace) -> int:
    failed = False
    given = (options.venue, options.year, options.encoding, options.tag)
    for path in [*options.files, *([pdfs.zotero_folder()] if options.zotero else [])]:
        try:
            with progress_line("Importing") as progress:
                imported = partial(
                    session.import_file, path, *given, mine=options.mine, progress=progress
                )
                report = pdfs.with_password(imported, options.password).report
        except FormatError as error:  # the other files are still wanted
            tell(f"reader: {error}")
            if options.json:
                print_json({"file": str(path), **asdict(ImportReport(problems=[str(error)]))})
            failed = True
        else:
            output.print_report(str(path), report, as_json=options.json)
    update_index(session)
    return int(failed)


def export(session: Session, options: Namespace) -> None:
    if unfinished := _UNFINISHED.search(options.query or ""):
        raise ReaderError(f"The query gives no value after “{unfinished[1]}”.")
    is_piped = str(options.file) == "-"
    if is_piped and options.json and options.format not in (None, "jsonl"):
        raise ReaderError("Standard output cannot hold both the papers and --json. Name a file.")
    format = options.format or ("jsonl" if is_piped else format_for(options.file))
    wishes = ExportOptions(
        marks=options.marks,
        abstracts=not options.no_abstracts,
        columns=options.column and tuple(options.column),
        force=options.force,
        venue_names=options.venue_names,
    )
    ids = None
    if format in DRAFT_FORMATS:
        wishes = replace(wishes, tag=session.drafted_tag(options.query or ""))
    elif options.query is not None:
        ids = session.search(options.query)
        if wishes.has_marks(format) or format in SHARED_FORMATS:
            wishes = replace(wishes, tag=session.required_tag(options.query))
    if is_piped:
        # Having no papers is no failure: nothing is replaced, and programs read an empty list.
        if not session.export_to_stream(ids, standard_output().buffer, format, wishes):
            tell("There are no papers to export.")
        return
    with output.offering_force():
        count, notices = pdfs.with_password(
            lambda password: session.export(
                ids, options.file, format, replace(wishes, passwords=(password,))
            ),
            options.password,
        )
    if options.json:
        print_json({"file": str(options.file), "papers": count, "notices": notices})
    for notice in notices:
        tell(notice)
    if format in DRAFT_FORMATS:
        beside = options.file.with_suffix(".bib")
        tell(f"Exported the draft to {options.file}, and {counted(count)} to {beside}")
        return
    tell(f"Exported {counted(count)} to {options.file}")
    if format == "comparison" and wishes.tag and not options.format:
        tell("That is a comparison table. For the tag’s note as prose, give --format latex.")


def fetch_abstracts(session: Session, options: Namespace) -> None:
    with progress_line("Downloading") as progress:
        report = session.fetch_abstracts(options.ids or None, progress=progress).report
    update_index(session)
    output.print_report("arXiv", report, as_json=options.json)
