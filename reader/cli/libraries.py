"""Which library a command acts on, and which commands may create one."""

from argparse import Namespace
from contextlib import AbstractContextManager
from pathlib import Path

from reader.cli.terminal import tell
from reader.session import Session
from reader.system import MissingLibraryError, ReaderError
from reader.system.current_library import current_library, locate, named_library
from reader.system.paths import LibraryPaths, complete_copy_around, default_library, full_path

_READING_COMMANDS = (
    *("search", "highlights", "show", "similar", "recommend"),
    *("history", "pdfs", "figures", "references", "export", "check-bib", "cite"),
    *("translate", "ask"),
)


def session_for(options: Namespace) -> AbstractContextManager[Session]:
    folder = locate(options.library)
    if LibraryPaths(folder).exists:
        return Session.open(folder)
    if folder == default_library() and options.command != "check":
        if not _only_reads(options):
            return Session.open(folder)
        tell("There is no library yet, so this is from the starter papers.")
        return Session.of_starter_papers()
    # For a folder inside a complete copy, opening gives the better message.
    if not (_brings_papers(options) or complete_copy_around(folder)):
        raise MissingLibraryError("{path} holds no library.", path=str(folder))
    named = options.files if options.command == "import" else []
    named = [options.folder] if options.command == "sync" and options.folder else named
    if named and not any(full_path(each).exists() for each in named):
        path = str(named[0])
        raise ReaderError("There is no {path}, so no library was made.", path=path)
    session = Session.open(folder)
    tell(f"Created a new, empty library in {folder}")  # as its name may be a typo
    return session


def library_to_restore(options: Namespace) -> Path:
    """The folder to restore into. A deleted library will do, unless its disk is absent too."""
    if not named_library(options.library) and LibraryPaths(current_library()).is_within_reach():
        return current_library()
    return locate(options.library)


def _only_reads(options: Namespace) -> bool:
    match options.command:
        case "note" | "tag-note":
            return options.text is None
        case "mcp":
            return not options.write
        case "follow":
            return bool(options.list)
        case "sync":  # with no folder, a new library has nothing to do
            return options.folder is None
        case name:
            return name in _READING_COMMANDS


def _brings_papers(options: Namespace) -> bool:
    """Only such a command may create a library. For any other, a missing one means a typo."""
    return options.command in ("add", "import", "download", "follow", "sync") and not _only_reads(
        options
    )
