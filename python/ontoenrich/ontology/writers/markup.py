"""What RDF/XML and OWL/XML share: where the root's children lie in the text, and how to spell text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from xml.sax.saxutils import escape

from lxml import etree

from ontoenrich.ontology.text import SourceText
from ontoenrich.ontology.writers.layout import UnwritableError, indentation

_QUOTED = r""""[^"]*+"|'[^']*+'"""
_MARKUP = re.compile(
    rf"""<!--.*?-->|<!\[CDATA\[.*?]]>|<\?.*?\?>|<!(?:[^>\["']++|{_QUOTED})*+[>\[]"""
    rf"""|<(/?)(?:[^>"']++|{_QUOTED})*+>""",
    re.DOTALL,
)


@dataclass(slots=True)
class Span:
    """An element: its start tag ends at `opened`, and its last child, if it has any, at `filled`."""

    start: int
    opened: int
    end: int = 0
    first_child: int = 0
    filled: int = 0


class Outline:
    """The root and its child elements. `step` is one level of indentation."""

    def __init__(self, source: SourceText) -> None:
        assert source.root is not None
        self.root = source.root
        *spans, self.span = _spans(source.text)
        elements = list(self.root.iterchildren(etree.Element))
        if self.span.end == self.span.opened:
            raise UnwritableError("its root element is empty and closes itself")
        if len(spans) != len(elements):
            raise UnwritableError("its XML entities stand for whole elements")
        self.children = list(zip(elements, spans, strict=True))
        margin = indentation(source.text, spans[-1].start) if spans else None
        self.margin = "    " if margin is None else margin
        inner = next(
            (indentation(source.text, span.first_child) for span in reversed(spans) if span.filled), None
        )
        self.step = (inner or "").removeprefix(self.margin) or self.margin or "    "


def _spans(text: str) -> Iterator[Span]:
    """The root's children, then the root."""
    open_elements: list[Span] = []
    for tag in _MARKUP.finditer(text):
        if tag[1] is None:
            continue
        if not tag[1]:
            open_elements.append(Span(tag.start(), tag.end()))
        if tag[1] or text[tag.end() - 2] == "/":
            span = open_elements.pop()
            span.end = tag.end()
            if open_elements:
                parent = open_elements[-1]
                parent.first_child, parent.filled = parent.first_child or span.start, span.end
            if len(open_elements) < 2:
                yield span


def escaped(text: str) -> str:
    return escape(text, {'"': "&quot;", "\n": "&#10;"})
