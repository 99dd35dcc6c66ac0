"""Plain text. What is left out of it turns into spaces, so that offsets still count in the file."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from statistics import median

from ontoenrich.corpus.decoding import Content
from ontoenrich.corpus.documents import Document
from ontoenrich.corpus.formats import extract
from ontoenrich.corpus.formats.exports import export_records
from ontoenrich.corpus.formats.furniture import PAGE_NUMBER, PROOF_HEAD, counting, without_digits
from ontoenrich.corpus.formats.references import in_reference_lists
from ontoenrich.corpus.glossaries import find_entries, may_hold_glossary
from ontoenrich.corpus.paragraphs import Paragraph

OTHER_FORMATS = {
    ".bib": re.compile(r"(?:.{0,100}\n){0,8}\s*@\w+ *\{.*,\s*[\w-]+ *="),
    ".xml": re.compile(r"\s*(?:<[?!][^>]*>\s*)*<(?:PubmedArticleSet|pmc-articleset|xml>\s*<records)"),
    ".tsv": re.compile(
        r"PT\tAU\t|(?i:(?=.*\btitle\"?[\t,])(?:\"?[\w ()/.#-]{1,40}\"?[\t,](?! ))+\"?abstract\"?[\t,\n])"
    ),
}
MARGIN_NUMBERS = (re.compile(r"^[ \f]*(\d{1,5})(?:\s|$)"), re.compile(r"(?<!\S)(\d{1,5}) *$"))
FEWEST_NUMBERS = 5
SHORTEST_WRAPPED = 50  # Characters.
SHORTEST_PAGE = 15  # Lines.
AT_PAGE_BREAKS = 0.7  # The share of a running head's copies that stand beside a form feed.


def read_text(content: Content) -> Iterable[Document]:
    for suffix, opening in OTHER_FORMATS.items():
        if opening.match(content.text, 0, 5000):
            return extract(content, suffix)
    if records := export_records(content.text):
        return records
    text = without_furniture(content.text)
    has_glossary = content.is_glossary or may_hold_glossary(text)
    return [
        Document(
            "", text, entries=find_entries(_paragraphs(text), content.is_glossary) if has_glossary else []
        )
    ]


def _paragraphs(text: str) -> list[Paragraph]:
    """A line continues a long one above it, unless it looks like the start of an entry."""
    paragraphs: list[Paragraph] = []
    above, end = "", 0
    for line in re.finditer(r"\S(?:.*\S)?", text):
        is_next = bool(above) and text.count("\n", end, line.start()) == 1
        opens_entry = re.match(r"[^.:]{2,40}(: | [-–—] )|[-=*•]", line[0])
        if (
            is_next
            and len(above) > SHORTEST_WRAPPED
            and not opens_entry
            and (above[-1] != "." or len(line[0]) > SHORTEST_WRAPPED or line[0][-1] == ".")
        ):
            paragraphs[-1].text = text[paragraphs[-1].start : line.end()]
        elif any(map(str.isalnum, line[0])):
            paragraphs.append(Paragraph(line[0], start=line.start()))
        above, end = line[0] if paragraphs else "", line.end()
    return paragraphs


def without_furniture(text: str) -> str:
    """The text with line numbers, running heads and reference lists blanked out."""
    lines = text.split("\n")
    if len(lines) < 3:
        return text
    for margin in MARGIN_NUMBERS:
        _blank_line_numbers(lines, margin)
    bare = [line.strip() for line in lines]
    heads = _running_heads(lines, bare)
    listed = in_reference_lists(["" if at in heads else line for at, line in enumerate(bare)])
    pieces = [" " * len(line) + "\n" if out else line + "\n" for line, out in zip(lines, listed, strict=True)]
    for head in heads:  # With the empty lines around it, so that the sentence reads on.
        pieces[head] = " " * len(pieces[head])
    for head in heads:
        first, stop = head, head + 1
        while first and not pieces[first - 1].strip():
            first -= 1
        while stop < len(pieces) and not pieces[stop].strip():
            stop += 1
        if stop < len(pieces) and pieces[stop].lstrip()[0].islower():
            pieces[first:stop] = [" " * len(piece) for piece in pieces[first:stop]]
    return "".join(pieces)[:-1]


def _blank_line_numbers(lines: list[str], margin: re.Pattern[str]) -> None:
    found = [
        (at, number) for at, line in enumerate(lines) if len(line) < 200 and (number := margin.search(line))
    ]
    counted = counting([(int(number[1]), at) for at, number in found], line_height=1)
    if len(counted) >= max(FEWEST_NUMBERS, sum(map(bool, lines)) / 10):
        for at, number in map(found.__getitem__, counted):
            lines[at] = lines[at][: number.start(1)] + " " * len(number[1]) + lines[at][number.end(1) :]


def _running_heads(lines: list[str], bare: list[str]) -> set[int]:
    """Short lines that come back a page apart, with the next page's number or beside a form feed."""
    places = defaultdict(list)
    for at, line in enumerate(bare):
        if 0 < len(line) < 150:
            places[without_digits(line)].append(at)
    heads = set()
    for shape, found in places.items():
        if PROOF_HEAD.search(shape):
            heads.update(found)
        elif 2 * (found[-1] - found[0]) < len(lines):
            continue
        elif len(found) >= 3 and median(b - a for a, b in pairwise(found)) >= SHORTEST_PAGE:
            at_breaks = sum("\f" in "".join(lines[max(at - 3, 0) : at + 4]) for at in found)
            sums = [sum(map(int, re.findall(r"\d{1,5}", bare[at]))) for at in found]
            # "Figure 1" and "Figure 2" count too, but are shorter than a head.
            is_paged = (PAGE_NUMBER.search if len(shape.split()) > 3 else PAGE_NUMBER.fullmatch)(shape)
            if at_breaks > AT_PAGE_BREAKS * len(found) or (
                is_paged and all(0 < b - a <= 2 for a, b in pairwise(sums))
            ):
                heads.update(found)
    return heads
