"""The folder beside an export that holds the pictures of its notes and areas."""

import os
import re
import shutil
from collections.abc import Callable, Container
from pathlib import Path

from reader.formats.context import Shown
from reader.system import FormatError, Message
from reader.system.destination import Destination
from reader.system.disk import replacing, retrying
from reader.system.receipts import digest, has_digest

_DIGITS = 16  # of its SHA-256, in a file's name
EXPORTED_NAME = re.compile(rf"[0-9a-f]{{{_DIGITS}}}\.(?:png|jpg)")
_USUAL_DPI = 96


class ExportedPictures:
    """A file's name says what it holds, so it needs no receipt: any other content is not ours."""

    def __init__(self, folder: Path, stored: Callable[[str], Path]) -> None:
        """`stored` gives the library's file of a picture."""
        self._folder, self._stored = folder, stored
        self._shown: dict[str, Shown | None] = {}

    @classmethod
    def beside(cls, file: Path, stored: Callable[[str], Path]) -> "ExportedPictures":
        """The folder's name has nothing that LaTeX or a link would need escaped."""
        name = "-".join([*re.findall("[A-Za-z0-9]+", file.stem[:100]), "pictures"])
        return cls(file.with_name(name), stored)

    def show(self, name: str) -> Shown | None:
        """Take note that the export shows a picture. None if that is missing or damaged."""
        if name not in self._shown:
            self._shown[name] = self._looked_at(self._stored(name))
        return self._shown[name]

    def _looked_at(self, file: Path) -> Shown | None:
        from reader.formats import pictures

        try:
            with file.open("rb") as source, pictures.opened(source) as picture:
                inches = picture.width / max(pictures.dpi_of(picture), _USUAL_DPI)
        except (OSError, FormatError):
            return None
        address = f"{self._folder.name}/{file.stem[:_DIGITS]}{file.suffix}"
        return Shown(address, inches) if has_digest(file, file.stem) else None

    def write(self, destination: Destination) -> None:
        """Write the pictures that were shown, once the export itself is in place."""
        for name, shown in self._shown.items():
            if shown:
                self._write(self._stored(name), self._folder.parent / shown.address, destination)
        if count := sum(shown is None for shown in self._shown.values()):
            destination.notices.append(
                Message(
                    "{count:,} {count:picture is|pictures are} missing or damaged in the library,"
                    " and {count:is|are} left out.",
                    count=count,
                )
            )

    def _write(self, source: Path, path: Path, destination: Destination) -> None:
        destination.guard(path)
        self._folder.mkdir(exist_ok=True)
        if has_digest(path, source.stem):
            return
        if os.path.lexists(path) and not destination.force:
            destination.notices.append(
                Message(
                    "{file} was changed in the folder, so it was left as it is.", file=path.name
                )
            )
            return
        with replacing(destination.target_of(path)) as temporary:
            shutil.copyfile(source, temporary)

    def _earlier(self) -> list[Path]:
        return [each for each in self._folder.glob("*") if EXPORTED_NAME.fullmatch(each.name)]

    def remove_all_but(self, kept: Container[str]) -> None:
        """Remove earlier exports' pictures, as far as the library can write them again."""
        for path in self._earlier():
            if path.name not in kept and path.is_file():
                sha256 = digest(path)
                if has_digest(self._stored(sha256 + path.suffix), sha256):
                    retrying(path.unlink)

    def warn_of_earlier(self, destination: Destination) -> None:
        if self._earlier():
            destination.notices.append(
                Message("{file} still holds marks from an earlier export.", file=self._folder.name)
            )
