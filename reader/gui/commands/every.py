"""All the commands of one window."""

from typing import TYPE_CHECKING

from reader.gui.commands.availability import Availability
from reader.gui.commands.comparing import Comparing
from reader.gui.commands.editing import Editing
from reader.gui.commands.emptying import Emptying
from reader.gui.commands.exploring import Exploring
from reader.gui.commands.exporting import Exporting
from reader.gui.commands.external_viewer import ExternalViewer
from reader.gui.commands.filing import Filing
from reader.gui.commands.following import Following
from reader.gui.commands.glossing import Glossing
from reader.gui.commands.highlighting import Highlighting
from reader.gui.commands.history import History
from reader.gui.commands.importing import Importing
from reader.gui.commands.marking import Marking
from reader.gui.commands.navigating import Navigating
from reader.gui.commands.noting import Noting
from reader.gui.commands.opening import Opening
from reader.gui.commands.organising import Organising
from reader.gui.commands.palette import Finding
from reader.gui.commands.preferences import Preferences
from reader.gui.commands.queueing import Queueing
from reader.gui.commands.reading import Reading
from reader.gui.commands.safety import Safety
from reader.gui.commands.subjects import Subjects
from reader.gui.commands.syncing import Syncing
from reader.gui.commands.upkeep import Upkeep

if TYPE_CHECKING:
    from reader.gui.window import MainWindow


class Commands:
    def __init__(self, window: "MainWindow") -> None:
        parts = window.parts
        self.importing = Importing(parts, History(parts))
        self.following = Following(parts)
        self.reading = Reading(parts, Filing(parts).download)
        self.syncing = Syncing(parts)
        self._others = [  # held only so that they are not collected
            *(kind(parts) for kind in (Navigating, Marking, Queueing, Noting, Highlighting)),
            *(kind(parts) for kind in (Comparing, Organising, Editing, Emptying, Opening)),
            *(kind(parts) for kind in (Exporting, Exploring, Subjects, Glossing, Finding)),
            *(kind(parts) for kind in (Availability, Upkeep, ExternalViewer)),
            Preferences(parts, window.reopen_requested.emit),
            Safety(parts, window.recovery_requested.emit, window.switch_requested.emit),
        ]
