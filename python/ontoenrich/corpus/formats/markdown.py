"""Markdown without its markup and code."""

import re

import lxml.html
from markdown_it import MarkdownIt

from ontoenrich.corpus.decoding import Content
from ontoenrich.corpus.documents import Document
from ontoenrich.corpus.formats.markup import read_paragraphs
from ontoenrich.corpus.formats.prose import from_paragraphs

FRONT_MATTER = re.compile(r"---\n(\w+:.*?)\n(?:---|\.\.\.)\n", re.DOTALL)
FIELD = re.compile(r"^(\w+): *[\"']?(.*?)[\"']? *$", re.MULTILINE)
DEFINITION_LIST = re.compile(
    r"^(\S.*)\n\n? {0,3}[:~][ \t]+((?:.+\n?)+?)(?=^\S.*\n {0,3}:\s|^$|\Z)", re.MULTILINE
)
ATTRIBUTES = re.compile(r" *\{:? ?[#.][\w .#:=-]+\}")
# Authors who put a bold term on a line of its own, or one entry on each line, mean the break.
MEANT_BREAK = re.compile(r"^(\*\*[^*\n]+\*\*:?)\n|(?<=[.:])\n(?=\*\*)", re.MULTILINE)


def read_markdown(content: Content) -> list[Document]:
    text, metadata = content.text, {}
    if front := FRONT_MATTER.match(text):
        text, metadata = text[front.end() :], {name.lower(): value for name, value in FIELD.findall(front[1])}
    text = DEFINITION_LIST.sub(r"<dt>\n\n\1\n\n</dt>\n\n\2\n", ATTRIBUTES.sub("", text))
    html = MarkdownIt().enable(["table", "strikethrough"]).render(MEANT_BREAK.sub(r"\1  \n", text))
    page = lxml.html.document_fromstring(f"<body>{html}</body>")
    metadata.setdefault("title", page.xpath("string(//h1)"))
    return [from_paragraphs(read_paragraphs(page), metadata, content.is_glossary)]
