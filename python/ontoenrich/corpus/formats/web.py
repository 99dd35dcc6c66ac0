"""The main text of a web page."""

import re
import warnings

from lxml import etree

from ontoenrich.corpus.arrays import Document
from ontoenrich.corpus.decoding import Content
from ontoenrich.corpus.formats.prose import from_paragraphs, paragraphs_of
from ontoenrich.corpus.formats.text import without_furniture

with warnings.catch_warnings(action="ignore"):  # It looks for a proxy library, though we download nothing.
    import trafilatura

NOT_PROSE = ["//nav", "//pre", "//sup[.//a[starts-with(@href, '#')]]"]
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
    main = trafilatura.bare_extraction(page, include_comments=False, prune_xpath=NOT_PROSE)
    pieces = []
    if isinstance(main, trafilatura.settings.Document):
        for event, element in etree.iterwalk(main.body, ("start", "end")):
            text = (element.text if event == "start" else element.tail) or ""
            pieces += ["" if element.tag in ("hi", "ref", "code", "del") else "\0", text]
    blocks = without_furniture(
        "\n".join(" ".join(block.split()) for block in "".join(pieces).split("\0") if block.strip())
    )
    return from_paragraphs(
        (one for block in blocks.split("\n") for one in paragraphs_of([(block, "")])), metadata
    )
