"""An ontology file as text: its encoding and its syntax, told from its content."""

import codecs
import re
from dataclasses import dataclass
from pathlib import Path

from lxml import etree

from ontoenrich.model.encodings import refuse_mixture
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike, read_bytes
from ontoenrich.ontology.snapshot import Syntax
from ontoenrich.ontology.vocabulary import OWL, RDF

LARGEST_FILE = 1 << 30
SYNTAX_NAMES: dict[Syntax, str] = {
    "rdfxml": "RDF/XML",
    "turtle": "Turtle",
    "ntriples": "N-Triples",
    "jsonld": "JSON-LD",
    "owlxml": "OWL/XML",
    "functional": "OWL functional syntax",
    "manchester": "Manchester syntax",
    "obo": "OBO",
}
NOT_AN_ONTOLOGY = "is not an ontology in " + " or ".join(", ".join(SYNTAX_NAMES.values()).rsplit(", ", 1))
_XML_START = re.compile(rb"[\xef\xbb\xbf\xfe\xff]*\s*<(\?xml|!--|!DOCTYPE|[\w.:-]+\s)", re.IGNORECASE)
_LEADING_COMMENTS = re.compile(r"(?:[\s\ufeff]+|[#!].*)*+")
_STARTS: dict[Syntax, re.Pattern[str]] = {
    "functional": re.compile(r"(Prefix|Ontology)\s*\("),
    "manchester": re.compile(r"(Prefix|Ontology):"),
    "turtle": re.compile(
        r"@(prefix|base|version)|(?i:prefix|base|version)\s|\[\s*(\]\s*)?[a<]|<[^\s<>]*>\s*a\s"
    ),
    "obo": re.compile(r"[a-z][\w-]+:|\[(Term|Typedef|Instance)\]"),
    "jsonld": re.compile(r"[\[{]"),
    "ntriples": re.compile(r"<[^\s<>]*>\s*<|_:"),
}


@dataclass(slots=True)
class SourceText:
    """`text` keeps any byte order mark, so it encodes back to the file's bytes. XML also has a `root`."""

    text: str
    encoding: str
    syntax: Syntax
    root: etree._Element | None = None


def read_file(path: PathLike) -> bytes:
    file = Path(path)
    if file.exists() and not file.is_file():
        raise OntoenrichError(f"{path}: is {'a folder' if file.is_dir() else 'a device or pipe'}, not a file")
    if file.exists() and file.stat().st_size > LARGEST_FILE:
        raise OntoenrichError(f"{path}: is larger than the limit of {LARGEST_FILE >> 30} GiB for an ontology")
    return read_bytes(path)


def source_text(data: bytes, path: PathLike) -> SourceText:
    if data.startswith((b"\x1f\x8b", b"PK\x03\x04")):
        raise OntoenrichError(f"{path}: is compressed; unpack it first")
    if _XML_START.match(data[:4096].replace(b"\0", b"")):
        return _xml_text(data, path)
    text, encoding = _decoded(data, _encoding_of(data, path))
    start = _LEADING_COMMENTS.match(text).end()  # type: ignore[union-attr]
    if start == len(text):
        raise OntoenrichError(f"{path}: is empty")
    for syntax, pattern in _STARTS.items():
        if pattern.match(text, start):
            is_turtle = syntax == "ntriples" and Path(path).suffix.lower() == ".ttl"
            return SourceText(text, encoding, "turtle" if is_turtle else syntax)
    raise OntoenrichError(f"{path}: {NOT_AN_ONTOLOGY}")


def parse_xml(data: bytes, path: PathLike) -> etree._Element:
    """libxml2 refuses external entities, entities that multiply, and nesting past 2,048 levels."""
    parser = etree.XMLParser(
        resolve_entities="internal", no_network=True, huge_tree=True, remove_comments=True, remove_pis=True
    )
    try:
        return etree.fromstring(data.lstrip(), parser, base_url=Path(path).resolve().as_uri())
    except etree.XMLSyntaxError as error:
        cause = re.sub(r",? (see|use|try) (xml|XML)\w+( option)?\.?", "", error.msg)
        raise OntoenrichError(f"{path}: cannot be read as XML: {cause}") from error


def _xml_text(data: bytes, path: PathLike) -> SourceText:
    if re.search(rb"(?i)<(!DOCTYPE )?html[\s>]", data[:200]):
        raise OntoenrichError(f"{path}: is a web page, not an ontology; download the raw file")
    root = parse_xml(data, path)
    try:
        text, encoding = _decoded(data, root.getroottree().docinfo.encoding)
    except (LookupError, UnicodeError) as error:
        raise OntoenrichError(f"{path}: is not in the encoding that it declares: {error}") from error
    if root.tag == f"{{{OWL}}}Ontology" and f"{{{RDF}}}about" not in root.attrib:
        return SourceText(text, encoding, "owlxml", root)
    if RDF not in root.nsmap.values():
        raise OntoenrichError(f"{path}: is XML, but neither RDF/XML nor OWL/XML")
    return SourceText(text, encoding, "rdfxml", root)


def _encoding_of(data: bytes, path: PathLike) -> str:
    """UTF-8 whenever the bytes are valid as such. A statistical guess would misread some of those files."""
    import ftfy

    try:
        encoding = ftfy.guess_bytes(data)[1]
        if not encoding.startswith("utf"):
            refuse_mixture(data)
    except UnicodeError as error:
        raise OntoenrichError(f"{path}: is not text in UTF-8, UTF-16 or Windows-1252") from error
    except ValueError as error:
        raise OntoenrichError(f"{path}: {error}") from error
    return encoding


def _decoded(data: bytes, encoding: str) -> tuple[str, str]:
    encoding = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}.get(data[:2], encoding)
    return data.decode(encoding), encoding
