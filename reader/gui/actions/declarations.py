"""Every action, once: its menu, its name and its default keys. `platform_keys` has a Mac's."""

from typing import NamedTuple

from reader.session import PINS
from reader.system.messages import Message


class Declared(NamedTuple):
    name: str
    text: Message
    keys: tuple[str, ...] = ()
    on_paper: bool = False  # is disabled while no paper is current
    checkable: bool = False
    repeats: bool = False  # while its key is held
    in_reader: bool = False  # is disabled while no PDF is open


class Menu(NamedTuple):
    title: Message
    items: "list[Declared | Menu | None]"  # None is a separator
    one_of: bool = False  # exactly one of its actions is checked
    only_groups: bool = False  # its actions' names are clear without its title


def _on_paper(name: str, text: Message, *keys: str, repeats: bool = False) -> Declared:
    return Declared(name, text, keys, on_paper=True, repeats=repeats)


def _in_reader(name: str, text: Message, *keys: str, repeats: bool = False) -> Declared:
    return Declared(name, text, keys, repeats=repeats, in_reader=True)


def _anywhere(name: str, text: Message, *keys: str) -> Declared:
    return Declared(name, text, keys)


def _switch(name: str, text: Message, *keys: str) -> Declared:
    return Declared(name, text, keys, checkable=True)


_FILE = Menu(
    Message("&File"),
    [
        _anywhere("download", Message("Get papers…"), "Ctrl+G"),
        Menu(
            Message("Download"),
            [
                _anywhere("get_icml", Message("Get all of ICML 2025")),
                _anywhere("get_newest_icml", Message("Get the newest ICML")),
                _anywhere("fetch_abstracts", Message("Fetch missing abstracts")),
            ],
            only_groups=True,
        ),
        Menu(
            Message("Follows"),
            [
                _anywhere("follows", Message("Follow arXiv…")),
                _anywhere("refresh", Message("Refresh follows"), "F5"),
                _anywhere("clear_new", Message("Clear the new papers")),
            ],
            only_groups=True,
        ),
        None,
        Menu(
            Message("Import"),
            [
                _anywhere("import", Message("Import files…"), "Ctrl+I"),
                _anywhere("import_folder", Message("Import a folder of PDFs…")),
                _anywhere("import_zotero", Message("Import from Zotero…")),
                _anywhere("import_tagged", Message("Import with a tag…")),
                _anywhere("import_encoded", Message("Import with an encoding…")),
                _anywhere("paste", Message("Import from the clipboard"), "Ctrl+V"),
                _anywhere("add", Message("Add a paper by hand…"), "Ctrl+N"),
            ],
            only_groups=True,
        ),
        _anywhere("export", Message("Export…"), "Ctrl+E"),
        None,
        _anywhere("sync", Message("Sync…")),
        _anywhere("sync_now", Message("Sync now")),
        None,
        Menu(
            Message("Library"),
            [
                _anywhere("open_library", Message("Open library…"), "Ctrl+O"),
                _anywhere("default_library", Message("Open the default library")),
                None,
                _anywhere("backup", Message("Back up now")),
                _anywhere("complete_copy", Message("Back up to a complete copy…")),
                _anywhere("restore", Message("Restore a backup or a complete copy…")),
                _anywhere("check", Message("Check the library")),
                _anywhere("reindex", Message("Rebuild the search index")),
            ],
            only_groups=True,
        ),
        None,
        _anywhere("quit", Message("Quit"), "Ctrl+Q"),
    ],
)
_EDIT = Menu(
    Message("&Edit"),
    [
        Declared("undo", Message("Undo"), ("Ctrl+Z",), repeats=True),
        Declared("redo", Message("Redo"), ("Ctrl+Shift+Z", "Ctrl+Y"), repeats=True),
        _anywhere("history", Message("History…"), "Ctrl+Shift+H"),
        None,
        _on_paper("select_all", Message("Select all papers"), "Ctrl+A"),
        _on_paper("extend_down", Message("Select the next too"), "Shift+J", repeats=True),
        _on_paper("extend_up", Message("Select the previous too"), "Shift+K", repeats=True),
        None,
        _anywhere("search", Message("Search"), "/", "Ctrl+F"),
        _anywhere("clear_search", Message("Clear the search"), "Ctrl+L"),
        _anywhere("search_as_typed", Message("Search as typed")),
        _anywhere("save_search", Message("Save this search…"), "Ctrl+D"),
        _anywhere("watch_words", Message("Watch words…")),
        _anywhere("glossary", Message("Add to the glossary…")),
    ],
)
_PAPER = Menu(
    Message("&Paper"),
    [
        _on_paper("star", Message("Star for later"), "S"),
        _on_paper("read", Message("Mark read and go on"), "R"),
        _on_paper("dismiss", Message("Dismiss and go on"), "X"),
        _on_paper("unread", Message("Mark unread"), "U"),
        Menu(
            Message("Reading queue"),
            [
                _on_paper("stage_to-read", Message("To read"), "Shift+T"),
                _on_paper("stage_reading", Message("Reading"), "Shift+R"),
                _on_paper("stage_finished", Message("Finished"), "Shift+F"),
                None,
                _on_paper("sooner", Message("Move up"), "Alt+Up", "Alt+K", repeats=True),
                _on_paper("later", Message("Move down"), "Alt+Down", "Alt+J", repeats=True),
                _on_paper("soonest", Message("Move to the top"), "Alt+Home"),
                _on_paper("latest", Message("Move to the bottom"), "Alt+End"),
            ],
        ),
        _on_paper("tag", Message("Add a tag"), "T"),
        Menu(
            Message("Pinned tags"),
            [_on_paper(f"pin_{n}", Message("Pinned tag {number}", number=n), str(n)) for n in PINS],
        ),
        None,
        _on_paper("open_page", Message("Open the page"), "O"),
        _on_paper("open_reviews", Message("Open on OpenReview")),
        _on_paper("open_code", Message("Open the code")),
        _on_paper("copy_bibtex", Message("Copy BibTeX"), "B"),
        _on_paper("follow_author", Message("Follow an author…"), "Shift+A"),
        None,
        _on_paper("edit", Message("Edit details…"), "E"),
        _on_paper("merge", Message("Merge two papers…")),
        _on_paper("trash", Message("Move to the Trash"), "Del"),
        _on_paper("put_back", Message("Put back from the Trash"), "Shift+Del"),
        _anywhere("empty_trash", Message("Empty the Trash…")),
    ],
)
_PDF = Menu(
    Message("P&DF"),
    [
        _on_paper("open_pdf", Message("Read the PDF"), "P"),
        _on_paper("other_file", Message("Choose a file…")),
        _on_paper("open_elsewhere", Message("Open in another program"), "Shift+P"),
        None,
        _on_paper("download_pdfs", Message("Download PDFs"), "Shift+D"),
        _anywhere("download_starred", Message("Download all starred PDFs")),
        _on_paper("attach", Message("Attach a PDF…")),
        _anywhere("stored_pdfs", Message("Stored PDFs…")),
        None,
        Declared("outline", Message("Outline"), ("Shift+O",), checkable=True, in_reader=True),
        _in_reader("go_to_page", Message("Go to a page…"), "G"),
        _in_reader("find_next", Message("Find the next"), "F3", repeats=True),
        _in_reader("find_previous", Message("Find the previous"), "Shift+F3", repeats=True),
        _in_reader("next_link", Message("Next citation or link"), "W", repeats=True),
        _in_reader("previous_link", Message("Previous citation or link"), "Shift+W", repeats=True),
        _in_reader("turn_pages", Message("Rotate the pages"), "Ctrl+R"),
        _switch("dark_pages", Message("Pages follow the theme")),
    ],
)
_NOTE = Menu(
    Message("&Note"),
    [
        _on_paper("note", Message("Write the note"), "N"),
        _anywhere("tag_note", Message("Write the tag’s note"), "Shift+N"),
        _on_paper("versions", Message("Earlier versions…")),
        _anywhere("settle", Message("Settle the conflict…"), "Shift+C"),
        None,
        _on_paper("next_sentence", Message("Select the next sentence"), ".", repeats=True),
        _on_paper("previous_sentence", Message("Select the previous sentence"), ",", repeats=True),
        _on_paper("highlight", Message("Highlight the selection"), "H"),
        _on_paper("comment", Message("Highlight with a comment…"), "Shift+H"),
        _on_paper("remove_highlight", Message("Remove the highlight")),
        _on_paper("quote", Message("Quote in the note"), "Q"),
        None,
        _on_paper("compare", Message("Compare papers"), "C"),
        _on_paper("add_column", Message("Add a column…"), "Ctrl+Shift+C"),
    ],
)
_GO = Menu(
    Message("&Go"),
    [
        _on_paper("next", Message("Next paper"), "J", repeats=True),
        _on_paper("previous", Message("Previous paper"), "K", repeats=True),
        _anywhere("to_list", Message("Back to the list"), "Esc"),
        _on_paper("more_like", Message("More like this paper"), "L"),
        _on_paper("by_author", Message("Papers by an author…"), "A"),
        _anywhere("to_related", Message("Go to the related papers"), "Shift+L"),
        _anywhere("back", Message("Go back"), "Backspace", "Alt+Left"),
        None,
        _anywhere("palette", Message("Find a command…"), "Ctrl+K"),
        _anywhere("next_view", Message("Next view"), "]"),
        _anywhere("previous_view", Message("Previous view"), "["),
        _anywhere("show_all", Message("Show all papers"), "Ctrl+1"),
        _anywhere("show_unread", Message("Show unread papers"), "Ctrl+2"),
        _anywhere("show_for_you", Message("Show For you"), "Ctrl+3"),
        _anywhere("interests", Message("Choose an interest…"), "I"),
        _anywhere("show_starred", Message("Show starred papers"), "Ctrl+4"),
        _anywhere("show_new", Message("Show new papers"), "Ctrl+5"),
        Menu(
            Message("Other views"),
            [
                _anywhere("show_noted", Message("Show papers with notes")),
                _anywhere("show_highlighted", Message("Show papers with highlights")),
                _anywhere("show_read", Message("Show read papers")),
                _anywhere("show_dismissed", Message("Show dismissed papers")),
                _anywhere("show_trash", Message("Show the Trash")),
            ],
            only_groups=True,
        ),
    ],
)
_VIEW = Menu(
    Message("&View"),
    [
        _switch("focus_mode", Message("Focus mode"), "F"),
        _switch("map", Message("Map"), "M"),
        _switch("unfold", Message("Show finished papers")),
        _switch("related", Message("Show related papers")),
        _switch("glosses", Message("Show Chinese for terms")),
        Menu(
            Message("Sort by"),
            [
                _switch("sort_relevance", Message("Best match")),
                _switch("sort_title", Message("Title")),
                _switch("sort_year", Message("Year")),
                _switch("sort_added", Message("Date added")),
                _switch("sort_changed", Message("Last change")),
                _switch("sort_for_you", Message("For you")),
            ],
            one_of=True,
        ),
        None,
        _anywhere("zoom_in", Message("Larger text"), "Ctrl++", "Ctrl+="),
        _anywhere("zoom_out", Message("Smaller text"), "Ctrl+-"),
        _anywhere("zoom_reset", Message("Usual text size"), "Ctrl+0"),
        None,
        Menu(
            Message("Theme"),
            [
                _switch("theme_system", Message("Follow the system")),
                _switch("theme_light", Message("Light")),
                _switch("theme_dark", Message("Dark")),
            ],
            one_of=True,
        ),
        Menu(
            Message("Language"),
            [
                _switch("language_system", Message("Follow the system")),
                _switch("language_en", Message("English")),
                _switch("language_zh_CN", Message("简体中文")),
            ],
            one_of=True,
        ),
    ],
)
_HELP = Menu(
    Message("&Help"),
    [
        _anywhere("keys", Message("All keys"), "?", "F1"),
        _anywhere("change_keys", Message("Change keys…")),
        _anywhere("syntax", Message("Search syntax")),
        _anywhere("desktop_entry", Message("Add to the applications menu")),
        _anywhere("about", Message("About Abstract Reader")),
    ],
)
MENUS = [_FILE, _EDIT, _PAPER, _PDF, _NOTE, _GO, _VIEW, _HELP]


def declared_in(menu: Menu) -> list[Declared]:
    found: list[Declared] = []
    for item in menu.items:
        if item:
            found += declared_in(item) if isinstance(item, Menu) else [item]
    return found
