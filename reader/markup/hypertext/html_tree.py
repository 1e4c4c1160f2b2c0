"""Parses real HTML, in which every tag is markup. `elements` is for text that may only seem so."""

from collections.abc import Mapping

from reader.markup.hypertext.elements import Element
from reader.system import limits

# The parser searches all open elements for each stray end tag, which is slow if there are many.
_MOST_OPEN_ELEMENTS = 10 * limits.NESTING_DEPTH
# lxml's wheels for Windows drop control characters, so they pass as characters for private use.
_HIDDEN = {code: 0x10FF00 + code for code in range(1, 32) if chr(code) not in "\t\n\r"}


def parse_html(source: str) -> Element:
    """The tree of some HTML, which loses no text however deep it is nested.

    Elements past the nesting limit are flattened. Far past it, the whole source comes back as text.
    """
    from lxml import etree  # type: ignore[import-untyped]

    hidden = {code: stand_in for code, stand_in in _HIDDEN.items() if chr(code) in source}
    data = (source.translate(hidden) if hidden else source).encode(errors="replace")
    builder = _TreeBuilder({stand_in: code for code, stand_in in hidden.items()})
    parser = etree.HTMLParser(target=builder, encoding="utf-8", huge_tree=True)
    try:
        root: Element = etree.fromstring(data, parser)
    except RecursionError:
        return Element("", {}, [source])
    return root


class _TreeBuilder:
    """Receives lxml's events. Its own tree would silently drop what lies too deep."""

    def __init__(self, controls: dict[int, int]) -> None:
        self._controls = controls
        self._open = [Element("", {}, [])]
        self._text: list[str] = []  # since the last tag. It comes in pieces, cut at each entity
        self.data = self._text.append

    def start(self, name: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) > _MOST_OPEN_ELEMENTS:
            raise RecursionError
        self._end_text()
        parent, element = self._open[-1], Element(name, dict(attributes), [])
        parent.children.append(element)
        self._open.append(element if len(self._open) < limits.NESTING_DEPTH else parent)

    def end(self, name: str) -> None:
        self._end_text()
        self._open.pop()

    def close(self) -> Element:
        self._end_text()
        return self._open[0]

    def _end_text(self) -> None:
        if self._text:
            text = "".join(self._text)
            self._open[-1].children.append(
                text.translate(self._controls) if self._controls else text
            )
            self._text.clear()
