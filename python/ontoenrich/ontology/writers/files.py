"""Adding to an ontology file, keeping every byte that it has."""

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from ontoenrich.garbage import collector_paused
from ontoenrich.model.changes import Change
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike, replacing
from ontoenrich.ontology.documents import parse, parse_text
from ontoenrich.ontology.graph import Graph, Triple
from ontoenrich.ontology.snapshot import Syntax
from ontoenrich.ontology.text import SourceText, read_file, source_text
from ontoenrich.ontology.writers.functional import Functional
from ontoenrich.ontology.writers.jsonld import JsonLd
from ontoenrich.ontology.writers.layout import TEXT_BREAK, Insertion, UnwritableError, Writer
from ontoenrich.ontology.writers.manchester import Manchester
from ontoenrich.ontology.writers.obo import Obo
from ontoenrich.ontology.writers.owlxml import OwlXml
from ontoenrich.ontology.writers.rdfxml import RdfXml
from ontoenrich.ontology.writers.triples import cleaned, comparable, not_yet_stated, triples_of
from ontoenrich.ontology.writers.turtle import NTriples, Turtle

WRITERS: dict[Syntax, type[Writer]] = {
    "rdfxml": RdfXml,
    "turtle": Turtle,
    "ntriples": NTriples,
    "jsonld": JsonLd,
    "owlxml": OwlXml,
    "functional": Functional,
    "manchester": Manchester,
    "obo": Obo,
}


def insert(path: PathLike, changes: Sequence[Change]) -> bytes:
    """The file's content with the changes that it lacks, checked by parsing it again. Nothing is written."""
    return insert_into(read_file(path), path, changes)


def write(path: PathLike, changes: Sequence[Change], output: PathLike | None = None) -> None:
    """Add the changes to the file, or to a copy at `output`, in one step."""
    old = read_file(path)
    new = insert_into(old, path, changes)
    if new == old and (output is None or Path(output).resolve() == Path(path).resolve()):
        return
    with replacing(output or path) as draft:
        draft.write_bytes(new)
        if read_file(path) != old:
            raise OntoenrichError(f"{path}: was saved by another program meanwhile; nothing was written")


def insert_into(data: bytes, path: PathLike, changes: Sequence[Change]) -> bytes:
    if not changes:
        return data
    with collector_paused():
        source = source_text(data, path)
        subjects = {change.subject for change in changes}
        document = parse_text(source, path, notes=subjects)
        stated = comparable(document.graph)
        try:
            writer = WRITERS[source.syntax](source, document, stated)
            new = not_yet_stated(writer.expressible([cleaned(change) for change in changes]), stated)
            if not new:
                return data
            result = _spliced(data, source, writer.insertions(new))
            _check(result, path, subjects, stated | comparable(Graph(triples_of(new))))
        except UnwritableError as error:
            raise OntoenrichError(f"{path}: was left unchanged: {error}") from error
    return result


def _spliced(data: bytes, source: SourceText, insertions: Iterable[Insertion]) -> bytes:
    """Slices of the original bytes, with the new text between them."""
    newline = "\r\n" if 2 * source.text.count("\r\n") > source.text.count("\n") else "\n"
    pieces, offset, position = [], 0, 0
    for insertion in sorted(insertions, key=lambda each: (each.offset, each.rank)):
        length = len(source.text[offset : insertion.offset].encode(source.encoding))
        pieces.append(data[position : position + length])
        pieces.append(_encoded(insertion.text.replace("\n", newline).replace(TEXT_BREAK, "\n"), source))
        offset, position = insertion.offset, position + length
    return b"".join([*pieces, data[position:]])


def _encoded(text: str, source: SourceText) -> bytes:
    if source.syntax in ("turtle", "ntriples"):
        text = re.sub(r"[^\0-\x7f]", lambda found: _escaped(found[0], source.encoding), text)
    try:
        return text.encode(source.encoding, "strict" if source.root is None else "xmlcharrefreplace")
    except UnicodeEncodeError as error:
        letter = text[error.start]
        raise UnwritableError(
            f"its encoding, {source.encoding}, has no {letter!r}; save it as UTF-8"
        ) from error


def _escaped(letter: str, encoding: str) -> str:
    if letter.encode(encoding, "ignore"):
        return letter
    return f"\\u{ord(letter):04X}" if letter <= "\uffff" else f"\\U{ord(letter):08X}"


def _check(result: bytes, path: PathLike, subjects: set[str], expected: set[Triple]) -> None:
    try:
        found = comparable(parse(result, path, notes=subjects).graph)
    except OntoenrichError as error:
        cause = str(error).removeprefix(f"{path}: ")
        raise UnwritableError(f"with the additions it {cause}") from error
    if found != expected:
        example = min(map(json.dumps, expected - found or found - expected))
        raise UnwritableError(f"with the additions it would not say exactly what was meant, as in {example}")
