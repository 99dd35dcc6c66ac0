"""Word, PowerPoint, OpenDocument, RTF and EPUB files, with their tracked changes accepted."""

import zipfile
from collections.abc import Iterator

import anydoc
from lxml import etree

from ontoenrich.corpus.decoding import Content
from ontoenrich.corpus.documents import Document
from ontoenrich.corpus.formats.prose import LINE_BREAK, Run, from_paragraphs, paragraphs_of
from ontoenrich.corpus.limits import Allowance
from ontoenrich.corpus.paragraphs import Paragraph
from ontoenrich.corpus.workbooks import ZIP


def read_office(content: Content) -> list[Document]:
    data = content.data
    metadata = _dublin_core(Allowance(len(data)).open_zip(data)) if data.startswith(ZIP) else {}
    try:
        document = anydoc.to_document(data)
    except anydoc.EncryptedError as error:
        raise ValueError("is encrypted; save it without a password") from error
    except anydoc.UnsupportedError as error:
        raise ValueError("is damaged, or is not what its suffix says") from error
    except anydoc.ResourceLimitError as error:
        raise ValueError(f"is past a limit on size or nesting: {error}") from error
    return [from_paragraphs(_paragraphs(document.blocks), metadata, content.is_glossary)]


def _dublin_core(package: zipfile.ZipFile) -> dict[str, str]:
    for name in package.namelist():
        if name in ("docProps/core.xml", "meta.xml") or name.endswith(".opf"):
            root = etree.fromstring(package.read(name), etree.XMLParser(resolve_entities=False))
            identifier = root.findtext(".//{*}identifier", "")
            return {"title": root.findtext(".//{*}title", ""), "doi": identifier, "url": identifier}
    return {}


def _paragraphs(blocks: list[anydoc.Block], cell: tuple[int, int] | None = None) -> Iterator[Paragraph]:
    for block in blocks:
        yield from paragraphs_of(_runs(block.content or []), block.level or 0, cell)
        yield from _paragraphs(block.blocks or [], cell)
        for item in block.list.items if block.list else []:
            yield from _paragraphs(item.blocks, cell)
        for row, slots in enumerate(block.table.grid if block.table else []):
            for column, slot in enumerate(slots):
                yield from _paragraphs(slot.cell.blocks if slot.cell else [], (row, column))


def _runs(inlines: list[anydoc.Inline]) -> Iterator[Run]:
    for inline in inlines:
        if inline.kind == "line_break":
            yield LINE_BREAK
        elif inline.kind == "text" and inline.text and (style := inline.style):
            yield inline.text, "bold" if style.bold else "italic" if style.italic else ""
        yield from _runs(inline.content or [])
