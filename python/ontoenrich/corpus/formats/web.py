"""The main text of a web page."""

import warnings

from lxml import etree

from ontoenrich.corpus.arrays import Document
from ontoenrich.corpus.formats.prose import from_paragraphs

with warnings.catch_warnings(action="ignore"):  # It looks for a proxy library, though we download nothing.
    import trafilatura

NOT_PROSE = ["//nav", "//pre", "//sup[.//a[starts-with(@href, '#')]]"]
METADATA = {
    "title": "(//meta[@name='citation_title']/@content | //title)[last()]",
    "doi": "//meta[@name='citation_doi' or @name='dc.identifier' or @name='DC.identifier']/@content",
    "pmid": "//meta[@name='citation_pmid']/@content",
    "url": "//link[@rel='canonical']/@href | //meta[@property='og:url']/@content",
}


def read_page(data: bytes) -> list[Document]:
    page = trafilatura.load_html(data)
    if page is None:
        raise ValueError("is not an HTML page")
    metadata = {name: str(page.xpath(f"string({path})")) for name, path in METADATA.items()}
    main = trafilatura.bare_extraction(page, include_comments=False, prune_xpath=NOT_PROSE)
    pieces = []
    if isinstance(main, trafilatura.settings.Document):
        for event, element in etree.iterwalk(main.body, ("start", "end")):
            text = (element.text if event == "start" else element.tail) or ""
            pieces += ["" if element.tag in ("hi", "ref", "code", "del") else "\0", text]
    return from_paragraphs("".join(pieces).split("\0"), metadata)
