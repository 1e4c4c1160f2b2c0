"""All the commands of one window."""

from reader.gui.commands.availability import Availability
from reader.gui.commands.backups import BackupCommands
from reader.gui.commands.command_palette import PaletteCommands
from reader.gui.commands.comparison import ComparisonCommands
from reader.gui.commands.detours import DetourCommands
from reader.gui.commands.empty_trash import TrashCommands
from reader.gui.commands.exports import ExportCommands
from reader.gui.commands.external_viewer import ExternalViewerCommands
from reader.gui.commands.follows import FollowCommands
from reader.gui.commands.glossary import GlossaryCommands
from reader.gui.commands.highlights import HighlightCommands
from reader.gui.commands.history import HistoryCommands
from reader.gui.commands.imports import ImportCommands
from reader.gui.commands.marks import MarkCommands
from reader.gui.commands.navigation import NavigationCommands
from reader.gui.commands.notes import NoteCommands
from reader.gui.commands.paper_edits import EditCommands
from reader.gui.commands.pdf_files import PdfFileCommands
from reader.gui.commands.pdf_open import ReaderCommands
from reader.gui.commands.preferences import PreferenceCommands
from reader.gui.commands.reading_queue import QueueCommands
from reader.gui.commands.suggestions import SuggestionCommands
from reader.gui.commands.sync import SyncCommands
from reader.gui.commands.tags_and_searches import TagAndSearchCommands
from reader.gui.commands.upkeep import Upkeep
from reader.gui.commands.web_pages import WebPageCommands
from reader.gui.parts import Parts


class Commands:
    def __init__(self, parts: Parts) -> None:
        self.imports = ImportCommands(parts, HistoryCommands(parts))
        self.follows = FollowCommands(parts)
        self.reader = ReaderCommands(parts, PdfFileCommands(parts).download)
        self.sync = SyncCommands(parts)
        self._others = [  # held only so that they are not collected
            *(
                kind(parts)
                for kind in (
                    NavigationCommands,
                    MarkCommands,
                    QueueCommands,
                    NoteCommands,
                    HighlightCommands,
                )
            ),
            *(
                kind(parts)
                for kind in (
                    ComparisonCommands,
                    TagAndSearchCommands,
                    EditCommands,
                    TrashCommands,
                    WebPageCommands,
                )
            ),
            *(
                kind(parts)
                for kind in (
                    ExportCommands,
                    DetourCommands,
                    SuggestionCommands,
                    GlossaryCommands,
                    PaletteCommands,
                )
            ),
            *(
                kind(parts)
                for kind in (
                    Availability,
                    Upkeep,
                    ExternalViewerCommands,
                    PreferenceCommands,
                    BackupCommands,
                )
            ),
        ]
