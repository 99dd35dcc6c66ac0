"""JATS articles and PubMed records, alone or in sets."""

import html.entities
import io
import re
from collections.abc import Iterator

from lxml import etree

from ontoenrich.corpus.arrays import Document
from ontoenrich.corpus.citations import citation
from ontoenrich.corpus.formats.records import from_fields

NOT_PROSE = ("ref-list", "table", "disp-formula", "tex-math", "math", "label", "object-id", "fn", "code")
CITED = "\ue000"
CITATIONS = re.compile(rf" ?[\[(]{CITED}[{CITED} ,;–-]*[\])]| ?{CITED}([ ,;–-]*{CITED})*")
RECORDS = ("{*}article", "PubmedArticle", "PubmedBookArticle")


def read_articles(data: bytes) -> list[Document]:
    documents: list[Document] = []
    source = io.BytesIO(re.sub(rb"&(\w+);", _as_number, data.lstrip()))
    try:
        for _, record in etree.iterparse(source, tag=RECORDS, resolve_entities="internal", no_network=True):
            reader = _pubmed if record.tag.startswith("Pubmed") else _jats
            documents.append(reader(record, len(documents) + 1))
            record.clear()
    except etree.XMLSyntaxError as error:
        raise ValueError(
            f"is not valid XML, or is past a limit on entities or nesting: {error.msg}"
        ) from error
    if not documents:
        raise ValueError("is XML, but neither JATS nor PubMed")
    if len(documents) == 1:
        documents[0].id = ""
    return documents


def _as_number(entity: re.Match[bytes]) -> bytes:
    """JATS names characters as HTML does, in a DTD that we do not fetch."""
    characters = html.entities.html5.get(entity[1].decode() + ";")
    return b"".join(b"&#%d;" % ord(one) for one in characters) if characters else entity[0]


def _pubmed(record: etree._Element, number: int) -> Document:
    fields = {
        "pmid": record.findtext(".//PMID", ""),
        "doi": record.findtext("*/ArticleIdList/ArticleId[@IdType='doi']", "")
        or record.findtext(".//ELocationID[@EIdType='doi']", ""),
        "title": _text(record.find(".//ArticleTitle")),
        "abstract": "\n\n".join(map(_text, record.iterfind(".//Abstract/AbstractText"))),
    }
    return from_fields(fields, number)


def _jats(article: etree._Element, number: int) -> Document:
    ids = {one.get("pub-id-type"): _text(one) for one in article.iterfind("{*}front//{*}article-id")}
    for mark in article.iterfind(".//{*}xref[@ref-type='bibr']"):
        if not re.search(r"[^\W\d]{2}", _text(mark)):  # A number would stick to the word before it.
            mark.clear(keep_tail=True)
            mark.text = CITED
    etree.strip_elements(article, *(f"{{*}}{name}" for name in NOT_PROSE), with_tail=False)
    title = _text(article.find("{*}front//{*}article-title"))
    parts = [*article.iterfind("{*}front//{*}abstract"), *article.iterchildren("{*}body", "{*}floats-group")]
    paragraphs = [title, *(paragraph for part in parts for paragraph in _paragraphs(part))]
    name = ids.get("pmid") or ids.get("doi") or f"#{number}"
    return Document(name, "\n\n".join(filter(None, paragraphs)), title=title, citation=citation(ids))


def _paragraphs(part: etree._Element) -> Iterator[str]:
    """A list or a figure inside a paragraph comes after it."""
    blocks = list(part.iter("{*}p", "{*}title", "{*}term"))
    texts = []
    for block in reversed(blocks):
        texts.append(_text(block))
        block.clear(keep_tail=True)
    return reversed(texts)


def _text(element: etree._Element | None) -> str:
    return "" if element is None else CITATIONS.sub("", " ".join("".join(element.itertext()).split()))
