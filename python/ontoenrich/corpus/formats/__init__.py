"""From a file's bytes to its documents.

A reader raises ValueError for a file that it cannot read. A document that is the whole file has the id "".
"""

import importlib
from collections.abc import Iterable
from importlib.metadata import version
from typing import NamedTuple

import msgspec

from ontoenrich import cache, languages
from ontoenrich.corpus import arrays
from ontoenrich.corpus.arrays import Document
from ontoenrich.corpus.decoding import Content


class Format(NamedTuple):
    module: str
    function: str
    slow_library: str = ""  # Its results are worth caching.


TABLES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods")
OFFICE = (".docx", ".docm", ".doc", ".odt", ".rtf", ".pptx", ".ppt", ".odp", ".epub")
FORMATS = {
    suffix: Format(*reader)
    for suffixes, *reader in (
        (("", ".txt", ".text", ".rst"), "text", "read_text"),
        ((".jsonl", ".ndjson", ".json"), "records", "read_json"),
        (TABLES, "records", "read_rows"),
        ((".bib", ".bibtex"), "bibtex", "read_bibtex", "bibtexparser"),
        ((".ris", ".nbib", ".medline", ".ciw", ".isi", ".enw"), "exports", "read_export"),
        ((".xml", ".nxml", ".jats"), "articles", "read_articles"),
        ((".md", ".markdown"), "markdown", "read_markdown", "markdown-it-py"),
        ((".html", ".htm", ".xhtml"), "web", "read_page", "trafilatura"),
        (OFFICE, "office", "read_office", "firecrawl-anydoc"),
        ((".pdf",), "pdf", "read_pdf", "pypdfium2"),
    )
    for suffix in suffixes
}


def extract(content: Content, suffix: str) -> list[Document]:
    reader = FORMATS[suffix]
    if not reader.slow_library:
        return list(_read(content, reader))
    code = map(cache.source_stamp, (arrays.__file__, languages.__file__))
    name = cache.key(
        *reader,
        version(reader.slow_library),
        *code,
        repr((content.languages, content.is_glossary)),
        content.data,
    )
    if stored := cache.fetch(name):
        return msgspec.msgpack.decode(stored, type=list[Document])
    documents = list(_read(content, reader))
    cache.store(name, msgspec.msgpack.encode(documents))
    return documents


def _read(content: Content, reader: Format) -> Iterable[Document]:
    module = importlib.import_module(f"{__name__}.{reader.module}")
    documents: Iterable[Document] = getattr(module, reader.function)(content)
    return documents
