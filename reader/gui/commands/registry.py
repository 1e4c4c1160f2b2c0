"""Building every group of commands for a window, and enabling their actions."""

from reader.gui.actions.declaration import Context
from reader.gui.commands.additions import AddCommands
from reader.gui.commands.assistant import AssistantCommands
from reader.gui.commands.backups import BackupCommands
from reader.gui.commands.bibliography import BibliographyCommands
from reader.gui.commands.citations import CitationCommands
from reader.gui.commands.command_palette import PaletteCommands
from reader.gui.commands.comparison import ComparisonCommands
from reader.gui.commands.complete_copy import CompleteCopyCommands
from reader.gui.commands.detours import DetourCommands
from reader.gui.commands.draft import DraftCommands
from reader.gui.commands.exports import ExportCommands
from reader.gui.commands.external_viewer import ExternalViewerCommands
from reader.gui.commands.follows import FollowCommands
from reader.gui.commands.glossary import GlossaryCommands
from reader.gui.commands.highlights import HighlightCommands
from reader.gui.commands.highlights_page import HighlightsPageCommands
from reader.gui.commands.history import HistoryCommands
from reader.gui.commands.imports import ImportCommands
from reader.gui.commands.kept_bibs import KeptBibCommands
from reader.gui.commands.marks import MarkCommands
from reader.gui.commands.navigation import NavigationCommands
from reader.gui.commands.notes import NoteCommands
from reader.gui.commands.paper_edits import EditCommands
from reader.gui.commands.pdf_files import PdfFileCommands
from reader.gui.commands.pdf_open import ReaderCommands
from reader.gui.commands.pdf_tabs import TabCommands
from reader.gui.commands.preferences import PreferenceCommands
from reader.gui.commands.reading_queue import QueueCommands
from reader.gui.commands.references import ReferenceCommands
from reader.gui.commands.row_menu import RowMenu
from reader.gui.commands.suggestions import SuggestionCommands
from reader.gui.commands.sync import SyncCommands
from reader.gui.commands.tags_and_searches import TagAndSearchCommands
from reader.gui.commands.upkeep import Upkeep
from reader.gui.commands.web_pages import WebPageCommands
from reader.gui.parts import Parts

_GROUPS = (
    NavigationCommands,
    RowMenu,
    QueueCommands,
    NoteCommands,
    HighlightCommands,
    HighlightsPageCommands,
    ComparisonCommands,
    TagAndSearchCommands,
    WebPageCommands,
    CitationCommands,
    ExportCommands,
    BibliographyCommands,
    KeptBibCommands,
    DetourCommands,
    SuggestionCommands,
    GlossaryCommands,
    PaletteCommands,
    Upkeep,
    PreferenceCommands,
    BackupCommands,
    CompleteCopyCommands,
)


class Commands:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self.imports = ImportCommands(parts, HistoryCommands(parts))
        self.additions = AddCommands(parts, self.imports, EditCommands(parts))
        self.follows = FollowCommands(parts)
        self.reader = ReaderCommands(
            parts, PdfFileCommands(parts), ExternalViewerCommands(parts), MarkCommands(parts)
        )
        self.tabs = TabCommands(parts, self.reader)
        self.references = ReferenceCommands(parts, self.imports, self.reader)
        DraftCommands(parts, self.reader)
        self.assistant = AssistantCommands(parts)
        self.sync = SyncCommands(parts)
        for group in _GROUPS:
            group(parts)
        parts.actions.fill_menus()
        self._enable_actions()
        listing, detail = parts.listing, parts.detail
        for changed in (listing.paper_changed, listing.selection_changed, detail.reading_changed):
            changed.connect(self._enable_actions)
        parts.model.changed.connect(self._enable_actions)

    def _enable_actions(self) -> None:
        listing, is_reading = self._parts.listing, self._parts.detail.is_reading
        where = (listing.paper, listing.selected_count, is_reading, listing.is_aside)
        self._parts.actions.enable_for(Context(*where, self._parts.model.is_set_up))
