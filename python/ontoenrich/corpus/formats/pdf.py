"""The words of a PDF, and where they stand on its pages."""

import cmath
import math
import re
import threading
import unicodedata
from collections import Counter
from contextlib import closing
from itertools import takewhile

import pypdfium2
from pypdfium2 import raw

from ontoenrich.corpus.arrays import Document
from ontoenrich.corpus.citations import citation
from ontoenrich.corpus.formats.layout import Line, in_reading_order, without_running_heads
from ontoenrich.corpus.formats.prose import REFERENCES
from ontoenrich.corpus.formats.reflowing import reflow

_PDFIUM = threading.Lock()  # The library allows one caller at a time.
# PDFium writes a hyphen that ends a line as \x02 or \ufffe. Digits that end a word may be a footnote's mark.
MARK = re.compile(r"\d+(?:[,–-]\d+)*")
MARKED = re.compile(r"[^\W\d]{3}[.,;)]?$")
WORD = re.compile(rf"{MARK.pattern}|[^\s\d\0\x02\ufffe]+[\x02\ufffe]?|[\x02\ufffe]")
LOOSE_ACCENT = re.compile(r"([´¨ˆ˜¸`])([aeiouncıAEIOU])")
ACCENTS = dict(zip("´¨ˆ˜¸`", "\u0301\u0308\u0302\u0303\u0327\u0300", strict=True))
CHARACTERS = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
CHARACTERS |= {2: "-", 0xFFFE: "-"}
STAMP = 100  # Characters on a page that a scanner or a library may have added.
COLUMN_GAP = 0.8  # In heights of a line.


def read_pdf(data: bytes) -> list[Document]:
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as pdf:
            metadata = pdf.get_metadata_dict()
            pages = [_lines(pdf[number]) for number in range(len(pdf))]
            with closing(pdf[0]) as first:
                front = first.get_textpage().get_text_range()
                is_picture = _is_picture(first)
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise ValueError("is encrypted" if locked else "is damaged, or is not a PDF") from error
    text, page_starts = reflow([in_reading_order(lines) for lines in without_running_heads(pages)])
    if not any(map(str.isalpha, text)) or (is_picture and len(text) < STAMP * len(pages)):
        raise ValueError("has no text; if it is a scan, run OCR on it first")
    front = " ".join(takewhile(lambda line: not REFERENCES.fullmatch(line.strip()), front.splitlines()))
    doi = re.search(r"doi(?:\.org/|:? ?)\s*(10\.\S+)", f"{metadata.get('Subject')} {front}", re.IGNORECASE)
    arxiv = re.search(r"arXiv:(\d{4}\.\d{4,5})v\d+ +\[", front)
    links = {"doi": doi[1] if doi else "", "url": f"https://arxiv.org/abs/{arxiv[1]}" if arxiv else ""}
    title = " ".join(metadata.get("Title", "").replace("\0", "").split())
    return [Document("", text, title=title, citation=citation(links), page_starts=page_starts)]


def _is_picture(page: pypdfium2.PdfPage) -> bool:
    boxes = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    return any(
        (right - left) * (top - bottom) > math.prod(page.get_size()) / 2 for left, bottom, right, top in boxes
    )


def _lines(page: pypdfium2.PdfPage) -> list[Line]:
    """Runs of words without a wide gap. Text at an angle to the rest, such as a stamp, is left out."""
    with closing(page), closing(page.get_textpage()) as glyphs:
        codes = (raw.FPDFText_GetUnicode(glyphs, at) for at in range(glyphs.count_chars()))
        text = "".join(chr(code) if code < 0x110000 else " " for code in codes)
        words = [
            (word, round(raw.FPDFText_GetCharAngle(glyphs, word.start()), 1)) for word in WORD.finditer(text)
        ]
        if not words:
            return []
        angle = Counter(angle for _, angle in words).most_common(1)[0][0]
        turn = cmath.rect(1, round(angle / (math.pi / 2)) * math.pi / 2)
        lines: list[Line] = []
        for word, own_angle in words:
            if abs(math.remainder(own_angle - angle, math.tau)) < 0.5:  # Slanted type has a small angle.
                _append(lines, _place(word, glyphs, turn), touches=not text[word.start() - 1].isspace())
        return lines


def _append(lines: list[Line], word: Line, touches: bool) -> None:
    line = lines[-1] if lines else word
    is_near = -line.size < word.left - line.right < COLUMN_GAP * max(line.size, word.size)
    if not (lines and is_near and line.is_level_with(word)):
        lines.append(word)
    elif not (
        MARK.fullmatch(word.text) and MARKED.search(line.text) and word.middle < line.middle - line.size / 6
    ):
        line.extend(word, "" if touches else " ")


def _place(word: re.Match[str], glyphs: pypdfium2.PdfTextPage, turn: complex) -> Line:
    def box(at: int) -> tuple[list[float], list[float]]:
        left, bottom, right, top = glyphs.get_charbox(at, loose=True)
        corners = (complex(left, bottom) * turn, complex(right, top) * turn)
        return sorted(corner.real for corner in corners), sorted(-corner.imag for corner in corners)

    ((left, right), (top, bottom)), ((_, end), _) = box(word.start()), box(word.end() - 1)
    text = word[0]
    if not text.isascii():
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        text = LOOSE_ACCENT.sub(lambda pair: pair[2].replace("ı", "i") + ACCENTS[pair[1]], text)
    return Line(
        unicodedata.normalize("NFC", text.translate(CHARACTERS)), left, max(right, end), top, bottom - top
    )
