"""The ways in which glossaries set a term off from its definition."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from ontoenrich.corpus.glossaries.definitions import Piece, is_aside
from ontoenrich.corpus.glossaries.entries import Block
from ontoenrich.corpus.glossaries.names import is_name
from ontoenrich.corpus.paragraphs import Paragraph
from ontoenrich.corpus.tables import column_name
from ontoenrich.languages import any_word, in_any_language

CLAUSE = re.compile(r"(?:\d+|[A-Z])(?:\.\d+)+\.?(?:\s+|$)|\d{3}-\d\d-\d\d(?:\s+|$)")
MARKER = r"(?:[•◦▪‣●*\uf0b7–-]\s*|\(?\w{1,2}\)\s+|\d+(?:\.\d+)*\.\s+|\d+(?:\.\d+)+\s+)?"
OPENING = re.compile(MARKER)
DEFINING_VERB = rf"\s(?:{any_word('defining_verbs')})\s"
ARTICLES = any_word("articles_before_names")
AFTER_LEAD = re.compile(
    rf"(?:(?:\s*\([^()]{{1,60}}\))+(?=\s*[:–—=-]|\s+[A-Z]|$|{DEFINING_VERB}|\s(?:{ARTICLES})\s))?"
)
SEPARATED = re.compile(
    rf"{MARKER}(?P<term>[^\n:]{{2,90}}?)"
    rf"(?::\s|\s[-–=]{{1,2}}\s|\s?—|\t| {{3}}|,?\s(?=(?:{any_word('means')})\b))"
)
SENTENCE_GOES_ON = re.compile(rf",\s[a-z]|{DEFINING_VERB}")
LONGEST_SYNONYM = 6  # Words.


def numbered(paragraphs: Sequence[Paragraph]) -> list[Block]:
    """As in ISO 10241: a number, the preferred term, any admitted terms, the definition, and notes."""
    blocks = []
    for head, body in _cut(paragraphs, lambda one: bool(CLAUSE.match(one.text))):
        number = CLAUSE.match(head.text)
        assert number
        if number.end() < len(head.text) and not (head.is_all_lead or (is_name(head.text) and not head.lead)):
            continue
        pieces = [piece for piece in (_piece(head, number.end()), *map(_piece, body)) if piece.text]
        told = next(
            (at for at, piece in enumerate(pieces) if at and is_aside(piece.text) and not _is_retired(piece)),
            len(pieces),
        )
        names = 1
        while names < told - 1 and (_is_short(pieces[names].text) or _is_retired(pieces[names])):
            names += 1
        if pieces:
            blocks.append(
                Block(
                    pieces[0], pieces[names:], [one.text for one in pieces[1:names] if not _is_retired(one)]
                )
            )
    return blocks


def headed_tables(paragraphs: Sequence[Paragraph]) -> list[Block]:
    return tables(paragraphs, needs_header=True)


def tables(paragraphs: Sequence[Paragraph], needs_header: bool = False) -> list[Block]:
    """Without a header, the first column of words holds the terms, and the wordiest their definitions."""
    blocks = []
    for rows in _tables(paragraphs):
        header = {column_name(cell[0].text).rstrip(":"): column for column, cell in rows[0].items()}
        named = term_and_definition(list(header), is_glossary=not needs_header)
        columns = (
            (header[named[0]], header[named[1]]) if named else None if needs_header else _likely_columns(rows)
        )
        if not columns:
            continue
        others = [
            column
            for name, column in header.items()
            if named and name in in_any_language("other_name_labels")
        ]
        for row in rows[bool(named) :]:
            if all(column in row for column in columns):
                first, *more = row[columns[0]]
                names = [
                    name
                    for column in others
                    for one in row.get(column, [])
                    for name in re.split("[,;|]", one.text)
                ]
                blocks.append(
                    Block(
                        _piece(first), list(map(_piece, row[columns[1]])), [one.text for one in more] + names
                    )
                )
    return blocks


def term_and_definition(columns: list[str], is_glossary: bool = False) -> tuple[str, str] | None:
    """Any table may have a "name" and a "description", so one of the two must be plainer than that."""

    def first(*lists: str) -> str:
        return next((column for name in lists for column in columns if column in in_any_language(name)), "")

    term, definition = (
        first("term_columns", "name_columns"),
        first("definition_columns", "description_columns"),
    )
    is_plain = is_glossary or first("term_columns", "definition_columns")
    return (term, definition) if term and definition and is_plain else None


def styled(paragraphs: Sequence[Paragraph]) -> list[Block]:
    """A term in bold or marked up as one, above or before its definition. Subentries may be in italics."""

    times = Counter(one.text for one in paragraphs if one.is_all_lead)
    # Where definitions open with a capital, a small letter continues the sentence that the term began.
    initials = Counter(one.text[one.lead :].lstrip(" :.–—-")[:1].islower() for one in paragraphs if one.lead)

    styles = Counter(one.style for one in paragraphs if one.lead)

    def opens(one: Paragraph) -> bool:
        if 2 * styles["term"] > styles.total():
            return one.style == "term" or bool(one.heading)
        if one.style == "italic":
            return not is_aside(one.text) and bool(
                is_name(one.text) if one.is_all_lead else SEPARATED.match(one.text)
            )
        is_lone_word = times[one.text] == 1 and one.text.isalpha()  # "Source" may be a term.
        return bool(one.heading or (one.lead and (is_lone_word or not is_aside(one.text))))

    blocks, waiting = [], list[Piece]()
    for head, body in _cut(paragraphs, opens):
        lead = AFTER_LEAD.match(head.text, head.lead)
        assert lead
        term, rest = _piece(head, 0, lead.end()), _piece(head, lead.end())
        is_exception = re.match(r" [a-z]+ ", rest.text) and 4 * initials[True] < initials[False]
        if head.style == "bold" and (is_exception or SENTENCE_GOES_ON.match(rest.text)):
            rest = _piece(head, term.start - head.start)
        if head.style == "term" and not body and not rest.text:  # Several terms share one definition.
            waiting.append(term)
        elif not head.heading:
            first, *others = [*waiting, term]
            blocks.append(Block(first, [rest, *map(_piece, body)], [one.text for one in others]))
            waiting = []
    return blocks


def headings(paragraphs: Sequence[Paragraph]) -> list[Block]:
    cut = _cut(paragraphs, lambda one: bool(one.heading))
    return [Block(_piece(head), list(map(_piece, body))) for head, body in cut]


def separated(paragraphs: Sequence[Paragraph]) -> list[Block]:
    """A colon, a dash or "means" after the term."""

    def opens(one: Paragraph) -> bool:
        found = SEPARATED.match(one.text)
        return bool(one.heading or (found and is_name(found["term"]) and not is_aside(one.text)))

    return [
        Block(_piece(head, 0, found.end("term")), [_piece(head, found.end()), *map(_piece, body)])
        for head, body in _cut(paragraphs, opens)
        if not head.heading and (found := SEPARATED.match(head.text))
    ]


def short_lines(paragraphs: Sequence[Paragraph]) -> list[Block]:
    """Only their shortness marks the terms, so they must be about every other paragraph."""
    cut = list(_cut(paragraphs, lambda one: _is_short(one.text) and not is_aside(one.text) and not one.cell))
    blocks = [Block(_piece(head), list(map(_piece, body))) for head, body in cut if body and not head.heading]
    return blocks if 4 * len(blocks) > len(paragraphs) else []


SUREST_FIRST = (numbered, tables, styled, headings, separated, short_lines)


def _cut(
    paragraphs: Sequence[Paragraph], opens: Callable[[Paragraph], bool]
) -> Iterator[tuple[Paragraph, Sequence[Paragraph]]]:
    starts = [at for at, one in enumerate(paragraphs) if opens(one)]
    return ((paragraphs[at], paragraphs[at + 1 : stop]) for at, stop in pairwise([*starts, len(paragraphs)]))


def _piece(paragraph: Paragraph, first: int = 0, stop: int | None = None) -> Piece:
    if stop is not None and (marker := OPENING.match(paragraph.text)):
        first = marker.end()
    return Piece(paragraph.text[first:stop], paragraph.start + first)


def _is_short(text: str) -> bool:
    return len(text.split()) <= LONGEST_SYNONYM and is_name(text) and text[-1] not in ".,;"


def _is_retired(piece: Piece) -> bool:
    return piece.text.partition(":")[0].strip().lower() in in_any_language("retired_term_labels")


def _tables(paragraphs: Sequence[Paragraph]) -> Iterator[list[dict[int, list[Paragraph]]]]:
    """The rows of each, as cells by column. A title across the top is left out."""
    rows: list[dict[int, list[Paragraph]]] = []
    last = None
    for one in [*paragraphs, Paragraph("")]:
        if rows and last and (one.cell is None or one.cell < last):
            if wide := [row for row in rows if len(row) > 1]:
                yield wide
            rows = []
        if one.cell:
            if not rows or not last or one.cell[0] != last[0]:
                rows.append(defaultdict(list))
            rows[-1][one.cell[1]].append(one)
        last = one.cell


def _likely_columns(rows: list[dict[int, list[Paragraph]]]) -> tuple[int, int] | None:
    letters: dict[int, int] = defaultdict(int)
    for row in rows:
        for column, cell in row.items():
            letters[column] += sum(map(str.isalpha, cell[0].text))
    worded = sorted(column for column, count in letters.items() if count > len(rows))
    return (worded[0], max(worded[1:], key=letters.__getitem__)) if len(worded) > 1 else None
