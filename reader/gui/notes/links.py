"""Links between papers as the window shows them."""

import re
from collections.abc import Callable

from reader.gui.core import Workspace, tr
from reader.gui.look import shortened
from reader.markup import pdf_links, pictures, plain_text
from reader.markup.paper_links import SCHEME, Link, replace_links
from reader.system import ReaderError

_EDGE = "\0"  # of a link, so that two titles in a row can be parted
_LONGEST_TITLE = 90
_MARKUP = re.compile(r"[\\`*_~$&<>\[\]()|!]")


def with_titles(workspace: Workspace, note: str) -> str:
    """The note, with each link to a paper as a Markdown link that shows its present title."""

    def written(text: str, paper_id: int) -> str:
        # As entities, because a backslash before a bracket would open a formula.
        literal = _MARKUP.sub(lambda sign: f"&#{ord(sign[0])};", text)
        return f"[{literal}]({SCHEME}{paper_id})"

    return _shown(workspace, note, written)


def with_plain_titles(workspace: Workspace, note: str) -> str:
    plain = pdf_links.as_text(pictures.as_text(note))
    if plain != note:
        plain = plain.replace(pictures.UNLABELLED, tr("[picture]"))
    return _shown(workspace, plain, lambda text, paper_id: text)


def _shown(workspace: Workspace, note: str, written: Callable[[str, int], str]) -> str:
    if "[[" not in note:
        return note
    try:
        ids = workspace.session.linked_papers(note)
    except ReaderError as error:
        workspace.report_later(error)
        return note
    titles = {paper.id: paper.title for paper in workspace.papers(list(set(ids.values())))}

    def shown(link: Link) -> str | None:
        if (paper_id := ids.get(link.target, 0)) not in titles:
            return None
        title = shortened(plain_text(titles[paper_id]), _LONGEST_TITLE)
        return f"{_EDGE}{written(link.label or title, paper_id)}{_EDGE}"

    return replace_links(note, shown).replace(2 * _EDGE, "; ").replace(_EDGE, "")
