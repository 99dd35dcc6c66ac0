"""The words of a PDF, and where they stand on its pages."""

import ctypes
import math
import re
import threading
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import closing
from functools import partial
from itertools import pairwise, takewhile
from statistics import median

import pypdfium2
from pypdfium2 import raw

from ontoenrich.corpus.decoding import Content
from ontoenrich.corpus.documents import Document
from ontoenrich.corpus.formats.furniture import NUMBERING_STEPS, counting
from ontoenrich.corpus.formats.layout import Line, in_reading_order, without_running_heads
from ontoenrich.corpus.formats.prose import joined
from ontoenrich.corpus.formats.references import REFERENCES
from ontoenrich.corpus.formats.reflowing import reflow
from ontoenrich.corpus.formats.side_heads import with_side_heads
from ontoenrich.corpus.paragraphs import Style

Glyphs = object  # PDFium's handle of a page's text.

_PDFIUM = threading.Lock()  # The library allows one caller at a time.
# PDFium writes a hyphen that ends a line as \x02 or \ufffe, with no line break after it.
LINE_ENDS = ("\n", "\x02", "\ufffe")
LONE_NUMBER = re.compile(r"(?<![^\s\x02\ufffe])\d{1,5}(?!\S)")
# Digits that end a word may be a footnote's mark.
MARK = re.compile(r"\d+(?:[,–-]\d+)*")
MARKED = re.compile(r"[^\W\d]{3}[.,;)]?$")
WORD = re.compile(rf"{MARK.pattern}|[^\s\d\0\x02\ufffe]+[\x02\ufffe]?|[\x02\ufffe]")
LOOSE_ACCENT = re.compile(r"([´¨ˆ˜¸`])([aeiouncıAEIOU])")
ACCENTS = dict(zip("´¨ˆ˜¸`", "\u0301\u0308\u0302\u0303\u0327\u0300", strict=True))
CHARACTERS = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
CHARACTERS |= {0xFFFE: "-", 0x2010: "-", 0x2011: "-", 0x200B: ""}
STAMP = 100  # Characters on a page that a scanner or a library may have added.
COLUMN_GAP = 0.8  # In heights of a line.
FEWEST_LINE_NUMBERS = 3
BOLD = re.compile(rb"bold|black|heavy|demi|-medi|[-.]bd?i?$|cm(ss)?bx|sfbx|TBI?$", re.IGNORECASE)
ITALIC = re.compile(rb"ital|oblique|Ita?$|[-.]i$|cmti|sfti", re.IGNORECASE)
ITALIC_FLAG = 0x40
LINE_HEIGHT = 1.4  # In type sizes.


def read_pdf(content: Content) -> list[Document]:
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(content.data)) as pdf:
            metadata = pdf.get_metadata_dict()
            pages = [_lines(pdf[number]) for number in range(len(pdf))]
            with closing(pdf[0]) as first:
                front = first.get_textpage().get_text_range()
                is_picture = _is_picture(first)
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise ValueError("is encrypted" if locked else "is damaged, or is not a PDF") from error
    paragraphs, page_starts = reflow(
        [in_reading_order(with_side_heads(lines)) for lines in without_running_heads(pages)]
    )
    text = "".join(paragraph.text for paragraph in paragraphs)
    if not any(map(str.isalpha, text)) or (is_picture and len(text) < STAMP * len(pages)):
        raise ValueError("has no text; if it is a scan, run OCR on it first")
    front = " ".join(takewhile(lambda line: not REFERENCES.fullmatch(line.strip()), front.splitlines()))
    doi = re.search(r"doi(?:\.org/|:? ?)\s*(10\.\S+)", f"{metadata.get('Subject')} {front}", re.IGNORECASE)
    arxiv = re.search(r"arXiv:(\d{4}\.\d{4,5})v\d+ +\[", front)
    links = {"doi": doi[1] if doi else "", "url": f"https://arxiv.org/abs/{arxiv[1]}" if arxiv else ""}
    document = joined(
        paragraphs, links | {"title": metadata.get("Title", "").replace("\0", "")}, content.is_glossary
    )
    document.page_starts = page_starts
    return [document]


def _is_picture(page: pypdfium2.PdfPage) -> bool:
    boxes = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    return any(
        (right - left) * (top - bottom) > math.prod(page.get_size()) / 2 for left, bottom, right, top in boxes
    )


def _lines(page: pypdfium2.PdfPage) -> list[Line]:
    """Runs of words without a wide gap, in the order of drawing."""
    with closing(page), closing(page.get_textpage()) as text_page:
        glyphs = text_page.raw
        codes = map(partial(raw.FPDFText_GetUnicode, glyphs), range(text_page.count_chars()))
        text = "".join([chr(code) if code < 0x110000 else " " for code in codes])
        words = _words(text, glyphs, _cropped_text(page))
        for at in _line_numbers(words, text):
            del words[at]
        lines: list[Line] = []
        for at, word in words.items():
            continues = bool(lines) and _continues(lines[-1], word)
            if not continues or lines[-1].is_all_lead:
                word.style = _style(glyphs, at)
                word.lead = len(word.text) if word.style else 0
            if not continues:
                lines.append(word)
            elif not _is_footnote_mark(word, lines[-1]):
                lines[-1].extend(word, " " if text[at - 1].isspace() else "")
        return lines


def _words(text: str, glyphs: Glyphs, cropped: set[int]) -> dict[int, Line]:
    """By their offsets. Text at an angle to the rest, such as a stamp, is left out."""
    words = [
        (word, round(raw.FPDFText_GetCharAngle(glyphs, word.start()), 1))
        for word in WORD.finditer(text)
        if word[0].strip("\u200b")
        and not (cropped and _address(raw.FPDFText_GetTextObject(glyphs, word.start())) in cropped)
    ]
    if not words:
        return {}
    angle = Counter(angle for _, angle in words).most_common(1)[0][0]
    turn = 1j ** (round(angle / (math.pi / 2)) % 4)
    return {
        word.start(): _place(word, glyphs, turn)
        for word, own_angle in words
        if abs(math.remainder(own_angle - angle, math.tau)) < 0.5  # Slanted type has a small angle.
    }


def _cropped_text(page: pypdfium2.PdfPage) -> set[int]:
    """A figure is often a cropped page of the manuscript. PDFium reads what is outside the frame too."""
    cropped = set()
    for form in page.get_objects([raw.FPDF_PAGEOBJ_FORM], max_depth=1):
        for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT], form=form.raw):
            left, bottom, right, top = text.get_bounds()
            clip = raw.FPDFPageObj_GetClipPath(text)
            for path in range(raw.FPDFClipPath_CountPaths(clip)):
                xs, ys = _outline(clip, path)
                if xs and not (
                    min(xs) <= (left + right) / 2 <= max(xs) and min(ys) <= (bottom + top) / 2 <= max(ys)
                ):
                    cropped.add(_address(text.raw))
    return cropped


def _outline(clip: object, path: int) -> tuple[list[float], list[float]]:
    x, y, xs, ys = ctypes.c_float(), ctypes.c_float(), [], []
    for segment in range(raw.FPDFClipPath_CountPathSegments(clip, path)):
        raw.FPDFPathSegment_GetPoint(raw.FPDFClipPath_GetPathSegment(clip, path, segment), x, y)
        xs.append(x.value)
        ys.append(y.value)
    return xs, ys


def _address(pointer: ctypes.c_void_p) -> int:
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


def _line_numbers(words: dict[int, Line], text: str) -> set[int]:
    """Numbers that stand above one another and count: in a margin, or at the ends of their lines."""
    columns = defaultdict(list)
    for at, word in words.items():
        if word.text.isdecimal() and LONE_NUMBER.match(text, at):
            columns["left", round(word.left)].append(at)
            columns["right", round(word.right)].append(at)
    found: set[int] = set()
    height = (
        LINE_HEIGHT * median(word.size for word in words.values()) if columns else 0
    )  # The numbers may be tiny.
    for column in columns.values():
        column.sort(key=lambda at: words[at].top)
        steps = (int(words[b].text) - int(words[a].text) for a, b in pairwise(column))
        if not any(step in NUMBERING_STEPS for step in steps):
            continue
        if _is_in_margin(words[column[-1]], words.values()):
            found.update(column)
        elif height:
            outer = [at for at in column if _starts_or_ends_a_line(text, at, at + len(words[at].text))]
            counted = counting([(int(words[at].text), words[at].top) for at in outer], height)
            if len(counted) >= FEWEST_LINE_NUMBERS:
                found.update(outer[index] for index in counted)
    return found


def _is_in_margin(number: Line, words: Iterable[Line]) -> bool:
    others = [word for word in words if not word.text.isdecimal()]
    return all(number.right < one.left for one in others) or all(number.left > one.right for one in others)


def _starts_or_ends_a_line(text: str, start: int, stop: int) -> bool:
    before, after = text[max(start - 2, 0) : start].strip(" "), text[stop : stop + 2].strip(" ")
    return not start or before.endswith(LINE_ENDS) or after.startswith("\r") or stop + 1 >= len(text)


def _style(glyphs: Glyphs, at: int) -> Style:
    name, flags = ctypes.create_string_buffer(128), ctypes.c_int()
    raw.FPDFText_GetFontInfo(glyphs, at, name, len(name), flags)
    if BOLD.search(name.value):
        return "bold"
    return "italic" if flags.value & ITALIC_FLAG or ITALIC.search(name.value) else ""


def _continues(line: Line, word: Line) -> bool:
    is_near = -line.size < word.left - line.right < COLUMN_GAP * max(line.size, word.size)
    return is_near and line.is_level_with(word)


def _is_footnote_mark(word: Line, line: Line) -> bool:
    is_number = word.text[0].isdigit() and MARK.fullmatch(word.text)
    return bool(is_number and word.middle < line.middle - line.size / 6 and MARKED.search(line.text))


def _place(word: re.Match[str], glyphs: Glyphs, turn: complex) -> Line:
    box = raw.FS_RECTF()
    raw.FPDFText_GetLooseCharBox(glyphs, word.start(), box)
    a, b = complex(box.left, box.bottom) * turn, complex(box.right, box.top) * turn
    raw.FPDFText_GetLooseCharBox(glyphs, word.end() - 1, box)
    c, d = complex(box.left, box.bottom) * turn, complex(box.right, box.top) * turn
    text = word[0].replace("\x02", "-")
    if not text.isascii():
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        text = LOOSE_ACCENT.sub(lambda pair: pair[2].replace("ı", "i") + ACCENTS[pair[1]], text)
        text = unicodedata.normalize("NFC", text.translate(CHARACTERS))
    right = max(a.real, b.real, c.real, d.real)
    return Line(text, min(a.real, b.real), right, -max(a.imag, b.imag), abs(a.imag - b.imag))
