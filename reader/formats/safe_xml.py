"""Parses untrusted XML: no entity is expanded, nothing is fetched, and its depth is bounded."""

import io
import re
from collections.abc import Iterator
from itertools import islice
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from reader.formats.collector import Collector
from reader.system import Message, limits

# Programs write out whatever was pasted into them, though XML forbids these.
_CONTROL_CODE = re.compile(
    r"[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#x0{0,3}(?:[0-8BCEF]|1[\dA-F]);", re.IGNORECASE
)


def closed_elements(text: str, collector: Collector) -> Iterator[Element]:
    """Each element as it closes, and so the root last."""
    text = _CONTROL_CODE.sub(" ", text)
    content = text.lstrip("\ufeff \t\r\n")
    lines_before = text.count("\n", 0, len(text) - len(content))
    depth = opened = 0
    try:
        for event, element in iterparse(io.StringIO(content), ("start", "end")):
            depth += 1 if event == "start" else -1
            opened += event == "start"
            if depth > limits.NESTING_DEPTH:
                cause = Message(
                    "The XML is nested more than {limit} deep.", limit=limits.NESTING_DEPTH
                )
                lines = islice(lines_of(r"[\w.-]+", text), opened - 1, None)
                raise collector.failure(next(lines, 1), cause)
            if event == "end":
                yield element
    except ParseError as error:
        cause = Message("The XML is cut off or damaged.")
        raise collector.failure(lines_before + error.position[0], cause) from error
    except UnicodeError as error:
        raise collector.failure(1, Message("The XML is cut off or damaged.")) from error
    except DefusedXmlException as error:
        cause = Message("The XML defines entities of its own, which are not read.")
        raise collector.failure(1, cause) from error


def lines_of(name: str, text: str) -> Iterator[int]:
    """The first line of each element whose name fits the pattern, which the parser omits."""
    line, position = 1, 0
    for start in re.finditer(rf"<(?:\w{{1,40}}:)?{name}[\s/>]", text, re.IGNORECASE):
        line += text.count("\n", position, start.start())
        position = start.start()
        yield line
