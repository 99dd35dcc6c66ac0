"""From a file's bytes to its documents.

A reader raises ValueError for a file that it cannot read. A document that is the whole file has the id "".
"""

import importlib
from collections.abc import Iterator
from typing import NamedTuple

from ontoenrich.corpus.decoding import Content
from ontoenrich.corpus.documents import Document


class Format(NamedTuple):
    module: str
    function: str
    is_slow: bool = False  # Then a file is worth caching, and sending to another core.


TABLES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods")
OFFICE = (".docx", ".docm", ".doc", ".odt", ".rtf", ".pptx", ".ppt", ".odp", ".epub")
# Those that the slow readers call.
LIBRARIES = (
    *("bibtexparser", "chardet", "firecrawl-anydoc", "lxml", "markdown-it-py", "pylatexenc"),
    *("pypdfium2", "simplemma", "trafilatura"),
)
FORMATS = {
    suffix: Format(*reader)
    for suffixes, *reader in (
        (("", ".txt", ".text", ".rst"), "text", "read_text"),
        ((".jsonl", ".ndjson", ".json"), "records", "read_json"),
        (TABLES, "records", "read_rows"),
        ((".bib", ".bibtex"), "bibtex", "read_bibtex", True),
        ((".ris", ".nbib", ".medline", ".ciw", ".isi", ".enw"), "exports", "read_export"),
        ((".xml", ".nxml", ".jats"), "articles", "read_articles"),
        ((".md", ".markdown"), "markdown", "read_markdown", True),
        ((".html", ".htm", ".xhtml"), "web", "read_page", True),
        (OFFICE, "office", "read_office", True),
        ((".pdf",), "pdf", "read_pdf", True),
    )
    for suffix in suffixes
}


def extract(content: Content, suffix: str) -> Iterator[Document]:
    reader = FORMATS[suffix]
    module = importlib.import_module(f"{__name__}.{reader.module}")
    yield from getattr(module, reader.function)(content)
