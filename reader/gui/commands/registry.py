"""All the commands of one window."""

from reader.gui.commands.availability import Availability
from reader.gui.commands.backups import Safety
from reader.gui.commands.command_palette import Finding
from reader.gui.commands.comparison import Comparing
from reader.gui.commands.detours import Exploring
from reader.gui.commands.empty_trash import Emptying
from reader.gui.commands.exports import Exporting
from reader.gui.commands.external_viewer import ExternalViewer
from reader.gui.commands.follows import Following
from reader.gui.commands.glossary import Glossing
from reader.gui.commands.highlights import Highlighting
from reader.gui.commands.history import History
from reader.gui.commands.imports import Importing
from reader.gui.commands.marks import Marking
from reader.gui.commands.navigation import Navigating
from reader.gui.commands.notes import Noting
from reader.gui.commands.paper_edits import Editing
from reader.gui.commands.pdf_files import Filing
from reader.gui.commands.pdf_open import Reading
from reader.gui.commands.preferences import Preferences
from reader.gui.commands.reading_queue import Queueing
from reader.gui.commands.suggestions import Subjects
from reader.gui.commands.sync import Syncing
from reader.gui.commands.tags_and_searches import Organising
from reader.gui.commands.upkeep import Upkeep
from reader.gui.commands.web_pages import Opening
from reader.gui.parts import Parts


class Commands:
    def __init__(self, parts: Parts) -> None:
        self.importing = Importing(parts, History(parts))
        self.following = Following(parts)
        self.reading = Reading(parts, Filing(parts).download)
        self.syncing = Syncing(parts)
        self._others = [  # held only so that they are not collected
            *(kind(parts) for kind in (Navigating, Marking, Queueing, Noting, Highlighting)),
            *(kind(parts) for kind in (Comparing, Organising, Editing, Emptying, Opening)),
            *(kind(parts) for kind in (Exporting, Exploring, Subjects, Glossing, Finding)),
            *(kind(parts) for kind in (Availability, Upkeep, ExternalViewer, Preferences, Safety)),
        ]
