"""Writes a folder with one Markdown file a paper, and leaves alone what was edited there.

Such a folder gets moved and synced, so a checksum inside each file shows whether it was edited.
"""

import hashlib
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path

import yaml

from reader.formats.cited_keys import with_unique_keys
from reader.formats.context import Context
from reader.formats.exported_pictures import EXPORTED_NAME, ExportedPictures
from reader.formats.files import markdown
from reader.formats.identifiers import letters, title_key
from reader.markup import plain_text
from reader.markup.paper_links import Link
from reader.records.paper import Paper
from reader.system import Message
from reader.system.destination import Destination
from reader.system.disk import replacing, retrying

_PICTURES = "pictures"  # a subfolder
_TITLE_BYTES = 110
_KEY_BYTES = 60
_ABSTRACT_LETTERS = 200
# What Windows forbids in a file name, and Obsidian in a link.
_FORBIDDEN = re.compile(r'[\x00-\x1f<>:"/\\|?*#^\[\]]')
_CHECKSUM = re.compile(rb"^checksum: x([0-9a-f]{16})\n", re.MULTILINE)
_UID = re.compile(rb"^uid: '?(\w+)", re.MULTILINE)
_WORDS = re.compile(rb"^## (Note|Highlights)$", re.MULTILINE)
_ANY_MARK = re.compile(
    _WORDS.pattern + rb"|^(tags:|starred: true|status: (read|dismissed))$", re.MULTILINE
)
_FRONT_MATTER = re.compile(r"---\r?\n(.*?)\n---", re.DOTALL)
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


def write_folder(
    papers: Iterable[Paper], folder: Path, context: Context, destination: Destination
) -> None:
    present = sorted(path.name for path in folder.glob("* (*).md") if path.is_file())
    # Files are found by the citation key in their names, which outlives a change of title.
    existing: dict[str, list[str]] = defaultdict(list)
    for name in present:
        existing[name.rpartition(" (")[2].lower()].append(name)
    # All files are named before any is written, as a note may link to a later paper.
    names, exported = [], {}
    for paper, key in with_unique_keys(papers):
        exported[paper.id] = name = _file_of(paper, key, folder, existing)
        names.append(name)

    def link(found: Link) -> str | None:
        """A link to the paper's file, or to the one that a later export would give it."""
        if (paper := context.linked(found.target)) is None:
            return None
        name = exported.get(paper.id) or _file_of(paper, paper.citation_key, folder, existing)
        return found.written(name[:-3], found.label or _label(paper))

    folder.mkdir(parents=True, exist_ok=True)
    pictures = ExportedPictures(folder / _PICTURES, context.stored)
    context = context._replace(show=pictures.show)
    has_tag_file = context.withheld is None and context.opening
    listed = bytearray()
    for (paper, key), name in zip(with_unique_keys(papers), names, strict=True):
        content = _content(paper, key, link, context)
        destination.left_out += not _write(folder / name, content, destination, paper)
        if has_tag_file:
            listed += f"- [[{exported[paper.id][:-3]}|{_label(paper)}]]\n".encode(errors="replace")
    if has_tag_file:
        listed[:0] = f"{markdown.opening(context, '', link)}\n".encode(errors="replace")
        content = _sealed({"tags": [_tag(context.title)]}, listed)
        _write(folder / _tag_file(context.title), content, destination)
    elif context.withheld is not None:
        others = (folder / name for name in sorted(set(present).difference(names)))
        _clear_of_marks(others, context.withheld, destination)
        pictures.remove_all_but(_pictures_shown_in(folder))
        pictures.warn_of_earlier(destination)
    pictures.write(destination)


def _pictures_shown_in(folder: Path) -> set[str]:
    if not (folder / _PICTURES).is_dir():
        return set()
    texts = (each.read_text("utf-8", "replace") for each in folder.glob("*.md") if each.is_file())
    return {name for text in texts for name in EXPORTED_NAME.findall(text)}


def _tag_file(tag: str) -> str:
    return f"{_name_for(tag)} (tag).md"


def _clear_of_marks(
    files: Iterable[Path], noted_tags: Sequence[str], destination: Destination
) -> None:
    """Remove the tags' notes that the library can write again, and name what else holds marks."""
    renewable = {_tag_file(tag).casefold() for tag in noted_tags}
    for path in files:
        content = path.read_bytes()
        if path.name.casefold() in renewable and _is_as_written(content):
            retrying(path.unlink)
        elif _CHECKSUM.search(content) and _ANY_MARK.search(content):
            destination.notices.append(
                Message("{file} still holds marks from an earlier export.", file=path.name)
            )


def _label(paper: Paper) -> str:
    return " ".join(re.sub(r"[\[\]|]", " ", plain_text(paper.title)).split())


def _write(
    path: Path, content: bytes, destination: Destination, paper: Paper | None = None
) -> bool:
    """Write one file. False if it was left alone, with a notice, to keep what it holds."""
    before = path.read_bytes() if path.is_file() else b""
    if before == content:
        return True
    target = destination.target_of(path) if os.path.lexists(path) else path
    notice = _objection(before, content, path.name, paper) if before else ""
    if notice and not destination.force:
        destination.notices.append(notice)
        return False
    with replacing(target) as temporary:
        temporary.write_bytes(content)
    return True


def _objection(before: bytes, content: bytes, name: str, paper: Paper | None) -> str:
    """Why the file that holds `before` must not be replaced, or "" if it may be."""
    if not _is_as_written(before):
        return Message("{file} was changed in the folder, so it was left as it is.", file=name)
    # Another library's file may be all that is left of its notes.
    owner, words = _UID.search(before), _WORDS.search(before)
    lost = words and set(before[words.start() :].splitlines()) - set(content.splitlines())
    if lost and paper and owner and owner[1].decode() != paper.uid:
        return Message("{file} holds another library’s notes, so it was left as it is.", file=name)
    return ""


def _file_of(paper: Paper, key: str, folder: Path, existing: Mapping[str, list[str]]) -> str:
    """The name of the paper's file, old or new. A file with its key may be another paper's."""
    title, ending = _name_for(plain_text(paper.title)), f"{_key_in_name(key)}).md"
    namesakes = existing.get(ending.lower(), [])
    earlier = (existing.get(f"{_key_in_name(each)}).md".lower(), []) for each in paper.other_keys)
    name = f"{title} ({ending}"
    for found in chain(namesakes, *earlier):
        text = (folder / found).read_bytes().decode(errors="replace")
        if _is_about(text, paper, named_so=found == name):
            return found
    is_taken = name.lower() in map(str.lower, namesakes)
    return f"{title} {paper.uid[:6]} ({ending}" if is_taken else name


def _is_about(text: str, paper: Paper, *, named_so: bool) -> bool:
    """Whether a file's text is this paper's. `named_so` if its name has the title and the key."""
    front = _FRONT_MATTER.match(text)
    try:
        facts = yaml.load(front[1], _LOADER) if front else None
    except (yaml.YAMLError, ValueError):
        facts = None
    if not isinstance(facts, dict) or "title" not in facts:
        return named_so  # it was rewritten by hand, and is left alone either way
    if paper.uid and facts.get("uid") == paper.uid:
        return True
    # Another library's copy of the paper has a uid of its own, and an old file has none.
    title = str(facts["title"])
    if facts.get("provisional_title"):
        return title == plain_text(paper.title) or _shows_abstract(text, paper)
    ours = _facts(paper)

    def agreements(*names: str) -> list[bool]:
        return [facts[name] == ours[name] for name in names if name in facts and name in ours]

    links = agreements("url", "doi", "arxiv")
    if "title" in paper.edited and any(links):
        return True
    if title != plain_text(paper.title) and title_key(title) not in paper.identifiers:
        return False
    # In doubt it is another paper: a second file does less harm than one that is overwritten.
    details = agreements("authors", "year", "venue")
    is_long = len(paper.abstract) > _ABSTRACT_LETTERS  # unlike "No abstract available"
    return (
        (any(links) and all(agreements("doi", "arxiv")))
        or (_shows_abstract(text, paper) and (is_long or all(details)))
        or (not (links or paper.abstract) and all(details))
    )


def _shows_abstract(text: str, paper: Paper) -> bool:
    start = letters(markdown.rendered(paper.abstract))[:_ABSTRACT_LETTERS]
    return bool(start) and start in letters(text)


def _digest(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=8).hexdigest()


def _is_as_written(content: bytes) -> bool:
    stated = _CHECKSUM.search(content)
    return bool(stated and stated[1].decode() == _digest(_CHECKSUM.sub(b"", content, count=1)))


def _key_in_name(key: str) -> str:
    name = _FORBIDDEN.sub("_", key).encode()[:_KEY_BYTES].decode(errors="ignore")
    return name if name == key else f"{name}-{_digest(key.encode())[:6]}"


def _name_for(title: str) -> str:
    title = _FORBIDDEN.sub(" ", title.replace(": ", " - "))
    title = title.encode(errors="ignore")[:_TITLE_BYTES].decode(errors="ignore")
    # Windows reads a name such as "Aux. losses" as a device.
    title = re.sub(r"(?i)^(con|prn|aux|nul|com\d|lpt\d) ?\.", r"\1", " ".join(title.split()))
    return title.strip(". ") or "Paper"


def _tag(tag: str) -> str:
    """Obsidian's tags have no spaces or punctuation, and are not all digits."""
    name = re.sub(r"[\s!-*,.:-@\[-^`{-~]+", "-", tag.replace("+", "plus")).strip("-")
    return f"_{name}" if name.isdigit() or not name else name


def _facts(paper: Paper, key: str = "") -> dict[str, object]:
    facts = {
        "title": plain_text(paper.title),
        "provisional_title": paper.provisional_title,
        "authors": paper.authors,
        "editors": [] if paper.authors else paper.editors,  # not those of its volume
        "venue": paper.venue,
        "year": paper.year,
        "presentation": paper.presentation,
        "citekey": key,
        "uid": paper.uid,
        "url": paper.url,
        "pdf": paper.pdf_url,
        "code": paper.code_url,
        "doi": paper.doi,
        "arxiv": paper.arxiv_id,
        "keywords": paper.keywords,
        "tags": [_tag(tag) for tag in paper.tags],
    }
    return {name: value for name, value in facts.items() if value}


def _content(paper: Paper, key: str, link: markdown.Linker, context: Context) -> bytes:
    properties = _facts(paper, key) | {"starred": paper.starred, "status": paper.status}
    if paper.starred:
        properties["stage"] = paper.stage
    return _sealed(properties, markdown.section(paper, 1, link, context).encode(errors="replace"))


def _sealed(properties: Mapping[str, object], body: bytes | bytearray) -> bytes:
    """A file's bytes, with a checksum of all the rest as the last line of its front matter."""
    front = yaml.dump(properties, Dumper=_DUMPER, allow_unicode=True, sort_keys=False, width=10**6)
    before = f"---\n{front}".encode(errors="replace")
    checksum = _digest(before + b"---\n\n" + body)
    return before + f"checksum: x{checksum}\n---\n\n".encode() + body
