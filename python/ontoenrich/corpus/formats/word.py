"""Word documents, with their tracked changes accepted."""

import io

import docx
from docx.oxml.ns import qn
from lxml import etree

from ontoenrich.corpus.arrays import Document
from ontoenrich.corpus.formats.prose import from_paragraphs
from ontoenrich.corpus.limits import Allowance

OFFICE_97 = b"\xd0\xcf\x11\xe0"  # Word also wraps an encrypted document in this container.
CHARACTERS = {qn("w:p"): "\n", qn("w:tab"): " ", qn("w:br"): " ", qn("w:noBreakHyphen"): "-"}


def read_word(data: bytes) -> list[Document]:
    if data.startswith(OFFICE_97):
        raise ValueError("is encrypted, or in the old .doc format; save it as .docx without a password")
    Allowance(len(data)).open_zip(data)
    document = docx.Document(io.BytesIO(data))
    body = document.element.body
    etree.strip_elements(body, "{*}Fallback", qn("w:moveFrom"))  # Second copies of boxes and moved text.
    pieces = (CHARACTERS.get(one.tag) or one.text or "" for one in body.iter(qn("w:t"), *CHARACTERS))
    properties = document.core_properties
    metadata = {"title": properties.title, "doi": properties.identifier, "url": properties.identifier}
    return from_paragraphs("".join(pieces).split("\n"), metadata)
