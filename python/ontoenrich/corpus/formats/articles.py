"""JATS articles, and the records of PubMed and EndNote, alone or in sets."""

import html.entities
import io
import re
import unicodedata
from collections.abc import Iterator
from functools import partial

from lxml import etree

from ontoenrich.corpus.citations import accession_pmid, citation
from ontoenrich.corpus.decoding import Content
from ontoenrich.corpus.documents import Document
from ontoenrich.corpus.formats.prose import BETWEEN, joined
from ontoenrich.corpus.formats.records import from_fields
from ontoenrich.corpus.glossaries import may_hold_glossary
from ontoenrich.corpus.paragraphs import Paragraph

NOT_PROSE = ("ref-list", "table", "disp-formula", "tex-math", "math", "label", "object-id", "fn", "code")
CITED = "\ue000"
CITATIONS = re.compile(rf" ?[\[(]{CITED}[{CITED} ,;–-]*[\])]| ?{CITED}([ ,;–-]*{CITED})*")
RECORDS = ("{*}article", "PubmedArticle", "PubmedBookArticle", "record")
APART = ("{*}break", "{*}br", "{*}def", "{*}list-item", "{*}verse-line", "{*}attrib")
# The names of the Greek letters in ISO 8879, from alpha to omega: &agr; is α, and &Agr; is Α.
GREEK = "a b g d e z ee th i k l m n x o p r sf s t u ph kh ps oh".split()  # noqa: SIM905
ENTITIES = html.entities.html5 | {
    f"{case(name)}gr;": case(chr(code))
    for code, name in enumerate(GREEK, ord("α"))
    for case in (str.lower, str.upper)
}
ENTITIES |= {
    f"{case(name)}{mark}gr;": case(unicodedata.normalize("NFC", ENTITIES[f"{name}gr;"] + accent))
    for name in ("a", "e", "ee", "i", "o", "u", "oh")
    for mark, accent in (("ac", "\u0301"), ("di", "\u0308"), ("dia", "\u0308\u0301"))
    for case in (str.lower, str.upper)
}


def read_articles(content: Content) -> list[Document]:
    documents: list[Document] = []
    data = content.data.lstrip()
    declared = {*re.findall(rb"<!ENTITY\s+([\w.]+)", data)}
    source = io.BytesIO(re.sub(rb"&([\w.]+);", partial(_as_number, declared), data))
    try:
        for _, record in etree.iterparse(source, tag=RECORDS, resolve_entities="internal", no_network=True):
            if record.tag == "record" and record.find("titles") is None:
                continue  # Another vocabulary's, perhaps around an article.
            reader = (
                _pubmed if record.tag.startswith("Pubmed") else _endnote if record.tag == "record" else _jats
            )
            documents.append(reader(record, len(documents) + 1))
            record.clear()
    except etree.XMLSyntaxError as error:
        raise ValueError(
            f"is not valid XML, or is past a limit on entities or nesting: {error.msg}"
        ) from error
    if not documents:
        raise ValueError("is XML, but not from JATS, PubMed or EndNote")
    if len(documents) == 1:
        documents[0].id = ""
    return documents


def _as_number(declared: set[bytes], entity: re.Match[bytes]) -> bytes:
    """JATS names its characters in a DTD that we do not fetch. One that we do not know costs only itself."""
    if entity[1] in declared:
        return entity[0]
    name = entity[1].decode().removeprefix("b.")  # Bold Greek.
    return b"".join(b"&#%d;" % ord(one) for one in ENTITIES.get(name + ";", "\ufffd"))


def _endnote(record: etree._Element, number: int) -> Document:
    paths = {"title": "titles/title", "abstract": "abstract", "doi": "electronic-resource-num"}
    fields = {
        name: _text(record.find(path)) for name, path in (paths | {"url": "urls/related-urls/url"}).items()
    }
    database = _text(record.find("remote-database-name")) + _text(record.find("remote-database-provider"))
    return from_fields(
        fields | {"pmid": accession_pmid(_text(record.find("accession-num")), database)}, number
    )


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
    for gap in article.iter(*APART):
        gap.tail = " " + (gap.tail or "")
    etree.strip_elements(article, *(f"{{*}}{name}" for name in NOT_PROSE), with_tail=False)
    title = _text(article.find("{*}front//{*}article-title"))
    parts = [*article.iterfind("{*}front//{*}abstract"), *article.iterchildren("{*}body", "{*}floats-group")]
    parts += article.iterfind("{*}back//{*}glossary")
    for glossary in article.iterfind(".//{*}glossary"):
        if glossary.find(".//{*}title") is None:
            glossary.insert(0, etree.fromstring("<title>Glossary</title>"))
    read = [Paragraph(title, heading=1), *(one for part in parts for one in _paragraphs(part))]
    paragraphs = [one for one in read if one.text]
    document = Document("", BETWEEN.join(one.text for one in paragraphs), title=title, citation=citation(ids))
    if may_hold_glossary("\n".join(one.text for one in paragraphs if one.heading)):
        document.entries = joined(paragraphs, {}, is_glossary=False).entries
    document.id = ids.get("pmid") or ids.get("doi") or f"#{number}"
    return document


def _paragraphs(part: etree._Element) -> Iterator[Paragraph]:
    """A list or a figure inside a paragraph comes after it."""
    paragraphs = []
    for block in reversed(list(part.iter("{*}p", "{*}title", "{*}term"))):
        paragraph, tag = Paragraph(_text(block)), block.tag.rpartition("}")[2]
        if tag == "title":
            paragraph.heading = len(list(block.iterancestors()))
        elif tag == "term":
            paragraph.lead, paragraph.style = len(paragraph.text), "term"
        elif not block.text and (lead := next(iter(block), None)) is not None and lead.tag == "bold":
            paragraph.lead, paragraph.style = len(_text(lead)), "bold"
        paragraphs.append(paragraph)
        block.clear(keep_tail=True)
    return reversed(paragraphs)


def _text(element: etree._Element | None) -> str:
    return "" if element is None else CITATIONS.sub("", " ".join("".join(element.itertext()).split()))
