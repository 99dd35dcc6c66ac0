"""The abstracts in a reference manager's export."""

import logging
import re
from collections.abc import Iterator

import rispy
from bibtexparser.entrypoint import parse_string
from bibtexparser.model import Entry
from pylatexenc.latex2text import LatexNodes2Text

from ontoenrich.corpus.arrays import Document
from ontoenrich.corpus.decoding import decode
from ontoenrich.corpus.formats.records import from_fields

logging.getLogger("bibtexparser").addHandler(logging.NullHandler())  # We name the broken entries ourselves.
logging.getLogger("pylatexenc").addHandler(logging.NullHandler())


def read_bibtex(data: bytes) -> Iterator[Document]:
    library = parse_string(decode(data))
    repeated = [block.ignore_error_block for block in library.failed_blocks]
    entries = [
        *library.entries,
        *(entry for entry in repeated if isinstance(entry, Entry)),
    ]
    for number, entry in enumerate(entries, 1):
        fields = {field.key.lower(): str(field.value) for field in entry.fields}
        links = {name: re.sub(r"[\\{}]", "", fields.get(name, "")) for name in ("doi", "pmid", "url")}
        prose = {name: _without_latex(fields.get(name, "")) for name in ("title", "abstract")}
        yield from_fields({"id": entry.key, **links, **prose}, number)
    for block in library.failed_blocks:
        if block.ignore_error_block is None:
            yield Document(f"#line {(block.start_line or 0) + 1}", "")


def read_ris(data: bytes) -> Iterator[Document]:
    for number, entry in enumerate(rispy.loads(decode(data) + "\n"), 1):
        fields = {
            "id": entry.get("id"),
            "title": entry.get("title") or entry.get("primary_title"),
            "abstract": entry.get("abstract") or entry.get("notes_abstract"),
            "doi": entry.get("doi"),
            "url": next(iter(entry.get("urls", [])), None),
        }
        yield from_fields({name: value for name, value in fields.items() if value}, number)


def _without_latex(value: str) -> str:
    if "\\" in value or "{" in value:
        # Exports leave these unescaped, and LaTeX would drop the rest of the line.
        value = LatexNodes2Text().latex_to_text(re.sub(r"(?<!\\)([%&])", r"\\\1", value))
    return " ".join(value.split())
