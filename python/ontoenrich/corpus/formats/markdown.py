"""Markdown without its markup and code."""

import re

import lxml.html
from markdown_it import MarkdownIt

from ontoenrich.corpus.arrays import Document
from ontoenrich.corpus.decoding import decode
from ontoenrich.corpus.formats.prose import from_paragraphs

FRONT_MATTER = re.compile(r"---\n(\w+:.*?)\n(?:---|\.\.\.)\n", re.DOTALL)
FIELD = re.compile(r"^(\w+): *[\"']?(.*?)[\"']? *$", re.MULTILINE)
BLOCKS = ("p", "li", "td", "th", "div", "dt", "dd", "ul", "ol", "h1", "h2", "h3", "h4", "h5", "h6")
PARAGRAPH_END = "\u2029"


def read_markdown(data: bytes) -> list[Document]:
    text, metadata = decode(data), {}
    if front := FRONT_MATTER.match(text):
        text, metadata = text[front.end() :], {name.lower(): value for name, value in FIELD.findall(front[1])}
    html = MarkdownIt().enable(["table", "strikethrough"]).render(text)
    page = lxml.html.document_fromstring(f"<body>{html}</body>")
    for code in list(page.iter("pre", "script", "style")):
        code.drop_tree()
    metadata.setdefault("title", page.xpath("string(//h1)"))
    pieces = []
    for event, element in lxml.etree.iterwalk(page, ("start", "end", "comment")):
        pieces += [
            PARAGRAPH_END * (element.tag in BLOCKS),
            (element.text if event == "start" else element.tail) or "",
        ]
    return from_paragraphs("".join(pieces).split(PARAGRAPH_END), metadata)
