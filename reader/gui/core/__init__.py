"""What the window stands on: settings, threads, and the open library."""

from reader.gui.core.i18n import is_chinese, localised, tr, use_language
from reader.gui.core.settings import Settings, library_key, library_settings
from reader.gui.core.tasks import Task
from reader.gui.core.worker import OnFailure, Worker, delayed, ignore
from reader.gui.core.workspace import Workspace
