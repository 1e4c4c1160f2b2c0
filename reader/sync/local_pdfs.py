"""Finding the library's PDFs that have changed, without reading all of them at every sync."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from reader.system.disk import replacing
from reader.system.paths import LibraryPaths
from reader.system.receipts import digest


def damaged(paths: LibraryPaths, present: Iterable[str]) -> set[str]:
    """The SHA-256s whose file has changed. One is read only if its size or time is new."""
    cache = paths.cache / "intact-pdfs"
    earlier, intact, found = _read(cache), set(), set()
    for sha256 in present:
        with suppress(OSError):  # a file that cannot be read just now need not be damaged
            status = paths.pdf(sha256).stat()
            stamp = f"{sha256} {status.st_size} {status.st_mtime_ns}"
            if stamp in earlier or digest(paths.pdf(sha256)) == sha256:
                intact.add(stamp)
            else:
                found.add(sha256)
    if intact != earlier:
        with suppress(OSError):  # only the next sync is slower
            cache.parent.mkdir(exist_ok=True)
            with replacing(cache) as temporary:
                temporary.write_text("\n".join(sorted(intact)), "ascii")
    return found


def _read(cache: Path) -> set[str]:
    try:
        return set(cache.read_text("ascii", errors="replace").splitlines())
    except OSError:
        return set()
