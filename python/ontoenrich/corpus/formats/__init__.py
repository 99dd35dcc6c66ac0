"""From a file's bytes to its documents.

A reader raises ValueError for a file that it cannot read. A document that is the whole file has the id "".
"""

import importlib
from collections.abc import Iterable
from importlib.metadata import version
from typing import NamedTuple

import msgspec

from ontoenrich import cache
from ontoenrich.corpus import arrays
from ontoenrich.corpus.arrays import Document


class Format(NamedTuple):
    module: str
    function: str
    slow_library: str = ""  # Its results are worth caching.


FORMATS = {
    suffix: Format(*reader)
    for suffixes, *reader in (
        (("", ".txt", ".text", ".rst"), "records", "read_text"),
        ((".jsonl", ".ndjson", ".json"), "records", "read_json"),
        ((".csv", ".tsv", ".tab"), "records", "read_rows"),
        ((".bib", ".bibtex"), "bibliographies", "read_bibtex", "bibtexparser"),
        ((".ris",), "bibliographies", "read_ris"),
        ((".xml", ".nxml", ".jats"), "articles", "read_articles"),
        ((".md", ".markdown"), "markdown", "read_markdown", "markdown-it-py"),
        ((".html", ".htm", ".xhtml"), "web", "read_page", "trafilatura"),
        ((".docx",), "word", "read_word", "python-docx"),
        ((".pdf",), "pdf", "read_pdf", "pypdfium2"),
    )
    for suffix in suffixes
}


def extract(data: bytes, suffix: str) -> list[Document]:
    reader = FORMATS[suffix]
    if not reader.slow_library:
        return list(_read(data, reader))
    name = cache.key(*reader, version(reader.slow_library), cache.source_stamp(arrays.__file__), data)
    if stored := cache.fetch(name):
        return msgspec.msgpack.decode(stored, type=list[Document])
    documents = list(_read(data, reader))
    cache.store(name, msgspec.msgpack.encode(documents))
    return documents


def _read(data: bytes, reader: Format) -> Iterable[Document]:
    module = importlib.import_module(f"{__name__}.{reader.module}")
    documents: Iterable[Document] = getattr(module, reader.function)(data)
    return documents
