"""Failures that the user can act on. Any other exception is a bug."""

import errno
import sys

from reader.system.messages import Message, translatable


class ReaderError(Exception):
    """A failure whose message names the file, place and cause.

    It takes a template and its values as `Message` does, or a finished text.
    """

    def __init__(self, text: str = "", /, **values: object) -> None:
        super().__init__(Message.stored(text, values) if values else translatable(text))

    @property
    def message(self) -> str:
        """The text as it was raised, which keeps a `Message` translatable."""
        text: str = self.args[0]
        return text


class FormatError(ReaderError):
    """A file cannot be read as papers."""


class PasswordError(FormatError):
    """A PDF is protected, and its password was not given."""


class TooLargeError(FormatError):
    """A picture has too many bytes or pixels."""


class DownloadError(ReaderError):
    """A source did not deliver papers."""


class ModelError(ReaderError):
    """The user's model server gave no reply that can be used."""


class StorageError(ReaderError):
    """The disk refused a read or write. The same call may work later."""


class MissingLibraryError(StorageError):
    """The library is no longer where it was opened."""


class OtherPaperError(ReaderError):
    """An id no longer names the paper that a write was meant for."""


class DamagedLibraryError(ReaderError):
    """The database is not intact."""


_CAUSES = {
    errno.ENOENT: Message("there is no such file or folder"),
    errno.EACCES: Message("permission was denied"),
    errno.EPERM: Message("permission was denied"),
    errno.EROFS: Message("it is read-only"),
    errno.ENOSPC: Message("the disk is full"),
    errno.EBUSY: Message("it is open in another program, which must close it first"),
    errno.EISDIR: Message("it is a folder"),
    errno.ENOTDIR: Message("a file stands where a folder should be"),
    errno.EEXIST: Message("a file stands where a folder should be"),
}
_WINDOWS_IN_USE = (32, 33)  # another process has the file open, or has locked a part of it


def is_in_use(error: OSError) -> bool:
    return error.errno == errno.EBUSY or getattr(error, "winerror", 0) in _WINDOWS_IN_USE


def cause_of(error: OSError) -> str:
    """Why an OSError happened, as a translatable message if the cause is a common one."""
    number = errno.EBUSY if is_in_use(error) else error.errno or 0
    if sys.platform == "win32" and {"*", "?"} & set(str(error.filename)) and number == errno.EINVAL:
        number = errno.ENOENT  # a wildcard that matched nothing
    return _CAUSES.get(number) or error.strerror or str(error)
