"""What the app needs of the computer: paths, files, processes, the log, and messages for people."""

from reader.system.errors import (
    DamagedLibraryError,
    DownloadError,
    FormatError,
    MissingLibraryError,
    ModelError,
    OtherPaperError,
    PasswordError,
    ReaderError,
    StorageError,
    TooLargeError,
    cause_of,
)
from reader.system.messages import (
    ARXIV_THANKS,
    Message,
    Progress,
    Subject,
    listed,
    no_progress,
    size_text,
    translatable,
    translated,
)
