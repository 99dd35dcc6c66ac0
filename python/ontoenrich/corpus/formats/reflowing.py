"""From the lines of pages to paragraphs."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median

from ontoenrich.corpus.formats.layout import CLAUSE_NUMBER, Line
from ontoenrich.corpus.formats.prose import BETWEEN
from ontoenrich.corpus.formats.references import in_reference_lists
from ontoenrich.corpus.paragraphs import Paragraph
from ontoenrich.languages import in_any_language

HYPHENS = ("-", "\u00ad")
WORD = re.compile(r"[^\W\d_]+")
ITEM = re.compile(r"[•◦▪‣●*–] |(Fig(ure|\.)|Table|Tableau|Abb(ildung|\.)|Tabelle) ?\d+[.:]")
RUN_IN_HEAD = re.compile(r"[A-Z“][^.:,;]{1,40}(:| [–—-]|” means) ")
LARGER = 1.12  # A heading's type, against the body's.
LONGEST_NAME = 50
CONJUNCTIONS = in_any_language("and") | in_any_language("or")
SMALL_PRINT, SAME_SIZE = 0.92, 0.08  # A footnote's type against the body's, and how far one type may vary.
USUAL_SPACING = 1.2  # In type sizes.
PARAGRAPH_GAP = 1.25  # Times the spacing of lines.


def reflow(pages: list[list[Line]]) -> tuple[list[Paragraph], list[int]]:
    """The paragraphs, without reference lists, and the offset of each page in their joined text."""
    placed = [(number, line) for number, lines in enumerate(pages) for line in _with_footnotes_moved(lines)]
    listed = in_reference_lists([line.text for _, line in placed])
    placed = [one for one, dropped in zip(placed, listed, strict=True) if not dropped]
    lines = [line for _, line in placed]
    steps = [(b.top - a.top) / a.size for a, b in pairwise(lines) if a.is_full and b.top > a.top and a.size]
    spacing = median(steps) if steps else USUAL_SPACING
    spellings = _spellings(lines)

    body = Counter[int]()
    for line in lines:
        body[round(line.size)] += len(line.text)
    usual = max(body, key=body.__getitem__, default=0)
    heading_sizes = sorted((size for size in body if size > LARGER * usual), reverse=True)

    paragraphs: list[Paragraph] = []
    length, page_starts, goes_on, in_head = 0, list[int](), False, False
    for (page, line), following in zip(placed, [*lines[1:], None], strict=False):
        page_starts += [length] * (page + 1 - len(page_starts))
        if not goes_on:
            level = heading_sizes.index(round(line.size)) + 1 if round(line.size) in heading_sizes else 0
            paragraphs.append(Paragraph("", 0, line.style, level))
        paragraph = paragraphs[-1]
        if line.lead and line.style == paragraph.style and (paragraph.is_all_lead or not paragraph.text):
            paragraph.lead = len(paragraph.text) + line.lead
        # Under a standard's clause number, each name of the term has a line of its own.
        in_head = bool(CLAUSE_NUMBER.fullmatch(line.text)) or (in_head and len(line.text) < LONGEST_NAME)
        stands_alone = in_head or (paragraph.lead >= len(paragraph.text + line.text) and not line.is_full)
        goes_on = following is not None and _runs_on(line, following, spacing)
        if following and stands_alone and (in_head or following.style != line.style):
            goes_on = False
        goes_on = line.wraps or (goes_on and not line.aside)
        text = _before(line.text, following.text, spellings) if following and goes_on else line.text
        paragraph.text += text
        length += len(text) + (0 if goes_on else len(BETWEEN))
        if line.aside:
            paragraphs.append(Paragraph(line.aside))
            length += len(line.aside + BETWEEN)
    return paragraphs, page_starts


def _with_footnotes_moved(lines: list[Line]) -> list[Line]:
    """Put the small print that ends a page before the paragraph that it would interrupt."""
    body = median(line.size for line in lines) if lines else 0
    notes = len(lines)
    while notes and lines[notes - 1].size < SMALL_PRINT * body:
        notes -= 1
    paragraph = notes
    while paragraph and lines[paragraph - 1].is_full:
        paragraph -= 1
    if 0 < paragraph < notes and lines[paragraph - 1].lead == len(lines[paragraph - 1].text):
        paragraph -= 1  # A heading, or a glossary's term, stays with its paragraph.
    return lines[:paragraph] + lines[notes:] + lines[paragraph:notes]


def _runs_on(line: Line, following: Line, spacing: float) -> bool:
    if following.style == "term" or CLAUSE_NUMBER.fullmatch(following.text):
        return False
    is_set_off = following.style == "bold" or (
        following.style and following.is_all_lead and not following.is_full
    )
    if following.style == "bold" and following.is_all_lead and not (following.is_full or line.lead):
        return following.text[0].islower()
    if line.text.endswith((".", ".]", ".)")) and (is_set_off or RUN_IN_HEAD.match(following.text)):
        return False
    is_alike = abs(line.size - following.size) < SAME_SIZE * line.size
    is_close = following.top - line.top < PARAGRAPH_GAP * spacing * line.size
    if following.text[0].islower() and not line.text.endswith("."):
        return is_alike or (line.is_full and is_close)
    is_cut = (line.is_full and is_alike) or _breaks_a_sentence(line.text, following.text)
    return is_cut and is_close and not ITEM.match(following.text)


def _breaks_a_sentence(text: str, following: str) -> bool:
    """In ragged text, a long word leaves the line before it short."""
    last = text.rpartition(" ")[2]
    dangles = last.endswith(",") or last in in_any_language("function_words")
    return len(text) > LONGEST_NAME and (
        dangles or (last.isalpha() and bool(re.match(r"\(\w{3}", following)))
    )


def _spellings(lines: list[Line]) -> Counter[str]:
    """The words and hyphenated pairs that stand whole within a line."""
    text = re.sub(r"\w+[-\u00ad]\n\w+", " ", "\n".join(line.text for line in lines).lower())
    return Counter([*WORD.findall(text), *re.findall(r"\b(?=(\w+-\w+))", text)])


def _before(text: str, following: str, spellings: Counter[str]) -> str:
    """A line as it reads before the next. The document shows whether a hyphen belongs to the word."""
    start, rest = re.search(r"(\w*).$", text), WORD.match(following)
    if not (text.endswith(HYPHENS) and start and start[1]) or (rest and rest[0] in CONJUNCTIONS):
        return text + " "
    head, tail = start[1].lower(), rest[0].lower() if rest else ""
    if not (rest and head.isalpha()) or (rest[0][0].isupper() and not start[1].isupper()):
        return text
    closed, hyphenated = spellings[head + tail], spellings[f"{head}-{tail}"]
    both_are_words = min(len(head), len(tail)) > 3 and spellings[head] and spellings[tail]
    keeps_hyphen = hyphenated > closed or (not closed and both_are_words and text[-1] != "\u00ad")
    return text if keeps_hyphen else text[:-1]
