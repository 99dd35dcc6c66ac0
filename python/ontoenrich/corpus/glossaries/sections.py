"""Which parts of a document are glossaries."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ontoenrich.corpus.documents import Entry
from ontoenrich.corpus.glossaries import layouts
from ontoenrich.corpus.glossaries.entries import read_entries
from ontoenrich.corpus.paragraphs import Paragraph
from ontoenrich.languages import any_word

NUMBERING = re.compile(
    rf"(?:(?:{any_word('parts')}) \w+\W+|§ ?)?(?:((?:\d+|[A-Z](?=\.))(?:\.\d+)*)\.?\s+)?", re.IGNORECASE
)
GLOSSARY = re.compile(rf"(?<![^\W_])(?:{any_word('glossary_names')})(?![^\W_])", re.IGNORECASE)
DEFINITIONS = re.compile(rf"(?:{any_word('definition_headings')})\W*", re.IGNORECASE)
OTHER_PART = re.compile(
    rf"(?:{any_word('other_headings')}|{any_word('reference_headings')})\W*"
    rf"|(?:{any_word('parts')}) [\dA-Z]{{1,4}}\b[^.]*",
    re.IGNORECASE,
)
LONGEST_HEADING = 90
LONGEST_ENTRY = 8000  # Characters. After so many without an entry, the glossary is over.
FEWEST_ENTRIES, FEWEST_UNHEADED = 2, 10
ALPHABETICAL = 0.85
NEARLY_AS_MANY = 0.6


def may_hold_glossary(text: str) -> bool:
    """Without markup, only a heading announces one."""
    return any(len(line) < LONGEST_HEADING and _names_glossary(line.strip()) for line in text.split("\n"))


def find_entries(paragraphs: Sequence[Paragraph], is_glossary: bool = False) -> list[Entry]:
    """Under a glossary's heading, in a table of terms and definitions, or in a long alphabetical list."""
    found = {entry.start: entry for entry in read_entries(layouts.headed_tables(paragraphs))}
    for section in [paragraphs] if is_glossary else _sections(paragraphs):
        found |= {entry.start: entry for entry in _best_reading(section)}
    if not found:
        for layout in (layouts.styled, layouts.headings, layouts.separated):
            if len(blocks := layout(paragraphs)) >= FEWEST_UNHEADED:
                runs = (run for run in _runs(read_entries(blocks)) if _is_alphabetical(run))
                found = found or {entry.start: entry for run in runs for entry in run}
    return [found[start] for start in sorted(found)]


def names_glossary(title: str) -> bool:
    """Whether a file's name or a page's title announces a glossary."""
    return bool(GLOSSARY.search(title.replace("_", " ").replace("-", " ")))


def _names_glossary(heading: str) -> bool:
    words = _number_and_words(heading.strip("#*= "))[1]
    is_contents_line = re.search(r"\.{3}|\. \. |[.;,]$|(?<!\d)\d{1,3}$", words)
    return not is_contents_line and bool(
        DEFINITIONS.fullmatch(words) or (GLOSSARY.search(words) and len(words.split()) < 10)
    )


def _number_and_words(heading: str) -> tuple[list[str], str]:
    numbering = NUMBERING.match(heading)
    assert numbering
    return numbering[1].split(".") if numbering[1] else [], heading[numbering.end() :]


def _sections(paragraphs: Sequence[Paragraph]) -> Iterator[Sequence[Paragraph]]:
    """The first heading is the title, and stands over all that follows.

    Where headings are marked, a plain line is no heading unless it says nothing else.
    """
    title = next((one for one in paragraphs if one.heading), None)
    for at, heading in enumerate(paragraphs):
        if len(heading.text) >= LONGEST_HEADING or not _names_glossary(heading.text):
            continue
        words = _number_and_words(heading.text)[1]
        if not (
            heading.heading or heading.lead or GLOSSARY.match(words) or DEFINITIONS.match(words) or not at
        ):
            continue
        is_title = (
            heading is title and at < 3 and len(words) > 2 + len(next(iter(GLOSSARY.findall(words)), words))
        )
        ends = (stop for stop in range(at + 1, len(paragraphs)) if _ends(heading, paragraphs[stop], is_title))
        yield paragraphs[at + 1 : next(ends, len(paragraphs))]


def _ends(heading: Paragraph, later: Paragraph, is_title: bool) -> bool:
    if not 2 < len(later.text) < LONGEST_HEADING:
        return False
    number, (own, words) = _number_and_words(heading.text)[0], _number_and_words(later.text)
    if (
        not is_title
        and 0 < later.heading <= heading.heading
        and not (number and own[: len(number)] == number)
    ):
        return True
    if (later.heading or later.is_all_lead or not heading.lead) and own and number and words[:1].isupper():
        following = (
            [*number[:depth], str(int(part) + 1)] for depth, part in enumerate(number) if part.isdecimal()
        )
        if own in following:
            return True
    is_marked = later.heading or not heading.heading
    return bool(is_marked and OTHER_PART.fullmatch(words) and not GLOSSARY.search(words))


def _best_reading(section: Sequence[Paragraph]) -> list[Entry]:
    """By the surest layout of those that give about the most terms. A label such as "Source:" counts once."""
    if not section:
        return []
    readings = []
    for layout in layouts.SUREST_FIRST:
        entries = next(_runs(read_entries(layout(section))), [])
        readings.append(entries if entries and entries[0].start - section[0].start < LONGEST_ENTRY else [])
    counts = [len({entry.term for entry in entries}) for entries in readings]
    least = max(FEWEST_ENTRIES, NEARLY_AS_MANY * max(counts))
    return next((entries for entries, count in zip(readings, counts, strict=True) if count >= least), [])


def _runs(entries: list[Entry]) -> Iterator[list[Entry]]:
    gaps = [at for at, (a, b) in enumerate(pairwise(entries), 1) if b.start - a.end > LONGEST_ENTRY]
    return (entries[first:stop] for first, stop in pairwise([0, *gaps, len(entries)]))


def _is_alphabetical(entries: list[Entry]) -> bool:
    terms = list(dict.fromkeys(entry.term.casefold() for entry in entries))
    rising = sum(a < b for a, b in pairwise(terms))
    return len({term[0] for term in terms}) >= FEWEST_UNHEADED / 2 and rising >= ALPHABETICAL * max(
        len(terms), FEWEST_UNHEADED
    )
