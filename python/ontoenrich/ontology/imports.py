"""Finding imported ontologies on this machine, as Protégé does, through `catalog-v001.xml`."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from urllib.parse import urljoin, urlsplit
from urllib.request import url2pathname

from lxml import etree

from ontoenrich.ontology.documents import Document, parse
from ontoenrich.ontology.text import parse_xml, read_file
from ontoenrich.ontology.vocabulary import OWL, OWL_IMPORTS

CATALOG = "catalog-v001.xml"


class Catalog:
    def __init__(self, ontology_path: Path) -> None:
        self._path = ontology_path.absolute().with_name(CATALOG)

    def find(self, iri: str) -> Path | None:
        """The file of an import: the catalog's first match that exists, else the import read as a path."""
        addresses = []
        for entry in self._entries:
            name, start = entry.get("name"), entry.get("uriStartString")
            if name == iri:
                addresses.append((entry.base, entry.get("uri", "")))
            elif start and iri.startswith(start):
                addresses.append((entry.base, entry.get("rewritePrefix", "") + iri.removeprefix(start)))
        addresses.append((self._path.as_uri(), iri))
        return next(filter(None, (_local_file(*address) for address in addresses)), None)

    @cached_property
    def _entries(self) -> list[etree._Element]:
        entries = []
        catalogs = [self._path] if self._path.is_file() else []
        for path in catalogs:
            root = parse_xml(read_file(path), path)
            entries += root.iter("{*}uri", "{*}rewriteURI")
            for entry in root.iter("{*}nextCatalog", "{*}delegateURI"):
                if (further := _local_file(entry.base, entry.get("catalog", ""))) and further not in catalogs:
                    catalogs.append(further)
        return entries


def _local_file(base: str | None, address: str) -> Path | None:
    try:
        parts = urlsplit(urljoin(base or "", address.replace("\\", "/")))
        name = url2pathname(parts.path)
        # A host, or a Windows share, would be reached over the network.
        if parts.scheme != "file" or parts.netloc not in ("", "localhost") or name.startswith(("//", "\\\\")):
            return None
        return Path(name).resolve() if Path(name).is_file() else None
    except (OSError, ValueError):
        return None


@dataclass(slots=True)
class Origin:
    """What an ontology's triples do not tell about the files that it came from."""

    files: list[str] = field(default_factory=list)
    syntax: str = ""
    prefixes: dict[str, str] = field(default_factory=dict)
    missing_imports: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Closure:
    """A document and all that it imports. `found` gives each import's document, and None if it is missing."""

    documents: list[Document]
    found: dict[str, Document | None] = field(default_factory=dict)

    @property
    def missing(self) -> list[str]:
        return sorted(iri for iri, document in self.found.items() if document is None)

    @property
    def origin(self) -> Origin:
        files = [str(document.path.resolve()) for document in self.documents]
        return Origin(files, self.documents[0].syntax, self.documents[0].prefixes, self.missing)


def imports_of(document: Document) -> list[str]:
    return sorted({iri for _, iri in document.graph.links(OWL_IMPORTS)})


def closure_of(root: Document, notes: bool = False) -> Closure:
    closure, catalog = Closure([root]), Catalog(root.path)
    by_path = {root.path.resolve(): root}
    for document in closure.documents:
        for iri in imports_of(document):
            if (path := catalog.find(iri)) and path not in by_path:
                by_path[path] = parse(read_file(path), path, notes)
                closure.documents.append(by_path[path])
            closure.found[iri] = by_path[path] if path else None
    if closure.missing:  # An import that the catalog lacks may be one of these under another name.
        by_name = {name: document for document in closure.documents for name in _names(document)}
        closure.found |= {iri: by_name.get(iri) for iri in closure.missing}
    return closure


def _names(document: Document) -> set[str]:
    return document.graph.headers() | {version for _, version in document.graph.links(OWL + "versionIRI")}
