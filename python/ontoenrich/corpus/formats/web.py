"""The main text of a web page."""

import re
import warnings
from copy import deepcopy

from lxml import etree

from ontoenrich.corpus.decoding import Content
from ontoenrich.corpus.documents import Document
from ontoenrich.corpus.formats.markup import read_paragraphs
from ontoenrich.corpus.formats.prose import from_paragraphs, joined
from ontoenrich.corpus.formats.text import without_furniture
from ontoenrich.corpus.paragraphs import Paragraph

with warnings.catch_warnings(action="ignore"):  # It looks for a proxy library, though we download nothing.
    import trafilatura

NOT_PROSE = ["//nav", "//pre", "//sup[.//a[starts-with(@href, '#')]]"]
AROUND_MAIN = ["//aside", "//footer", "//*[@role='navigation' or @role='contentinfo' or @aria-hidden='true']"]
NUMBER_BEFORE = 20  # Characters. The first entry's number, or a table's header, comes before its term.
# How publishers, wikis and converters mark reference lists and line numbers.
APPARATUS = re.compile(
    r"(^|\s)((doc-|ltx_|article-|html-)?(bibliography|references(_list)?)|ref-?list|csl-bib-body|line-?(number|num|no))(\s|$)",
    re.IGNORECASE,
)
METADATA = {
    "title": "(//meta[@name='citation_title']/@content | //title)[last()]",
    "doi": "//meta[@name='citation_doi' or @name='dc.identifier' or @name='DC.identifier']/@content",
    "pmid": "//meta[@name='citation_pmid']/@content",
    "url": "//link[@rel='canonical']/@href | //meta[@property='og:url']/@content",
}


def read_page(content: Content) -> list[Document]:
    page = trafilatura.load_html(content.data)
    if page is None:
        raise ValueError("is not an HTML page")
    metadata = {name: str(page.xpath(f"string({path})")) for name, path in METADATA.items()}
    for element in page.xpath("//body//*[@class or @id or @role]"):
        marks = " ".join(element.get(name, "") for name in ("class", "id", "role"))
        if APPARATUS.search(marks) and element.tag in ("div", "section", "ol", "ul", "dl", "span", "td"):
            element.drop_tree()
    whole = deepcopy(page)
    main = _main_text(page)
    for element in whole.xpath(" | ".join((*NOT_PROSE, *AROUND_MAIN))):
        element.drop_tree()
    paragraphs = read_paragraphs(whole)
    # Finding the main text loses the markup that tells a term from its definition, and short entries too.
    if entries := joined(paragraphs, metadata, content.is_glossary).entries:
        packed = "".join("".join(main).split())
        paragraphs = [
            one
            for one in paragraphs
            if one.heading
            or entries[0].start - len(one.text) - NUMBER_BEFORE < one.start < entries[-1].end
            or "".join(one.text.split())[:60] in packed
        ]
    else:
        paragraphs = [Paragraph(text) for text in main]
    return [from_paragraphs(paragraphs, metadata, content.is_glossary)]


def _main_text(page: etree._Element) -> list[str]:
    main = trafilatura.bare_extraction(page, include_comments=False, prune_xpath=NOT_PROSE)
    pieces = []
    if isinstance(main, trafilatura.settings.Document):
        for event, element in etree.iterwalk(main.body, ("start", "end")):
            text = (element.text if event == "start" else element.tail) or ""
            pieces += ["" if element.tag in ("hi", "ref", "code", "del") else "\0", text]
    lines = (" ".join(block.split()) for block in "".join(pieces).split("\0") if block.strip())
    return [
        " ".join(line.split()) for line in without_furniture("\n".join(lines)).split("\n") if line.strip()
    ]
