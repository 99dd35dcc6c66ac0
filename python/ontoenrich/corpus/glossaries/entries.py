"""From the text of an entry to its term, its other names and its definition."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from ontoenrich.corpus.documents import Entry
from ontoenrich.corpus.glossaries.definitions import (
    BEFORE_DEFINITION,
    SEE,
    Piece,
    defines,
    is_aside,
    read_definition,
)
from ontoenrich.corpus.glossaries.names import (
    AROUND_TERM,
    abbreviates,
    head_names,
    is_name,
    other_names,
    stated_names,
)
from ontoenrich.languages import in_any_language

NO_TERMS = in_any_language("term_columns") | in_any_language("glossary_names")
POINTER = re.compile(rf"{SEE}\W*(.*)")


@dataclass
class Block:
    """An entry as the layout gives it."""

    head: Piece
    body: list[Piece]
    names: list[str] = field(default_factory=list)


def read_entries(blocks: Iterable[Block]) -> list[Entry]:
    """A cross-reference is no entry. It often leads to a broader term, so it gives only an abbreviation."""
    entries, pointers = [], []
    for block in blocks:
        head = block.head
        term, *names = head_names(head.text)
        if not is_name(term) or term.lower() in NO_TERMS:
            continue
        texts = [" ".join(piece.text.split()).lstrip(BEFORE_DEFINITION) for piece in block.body]
        definition, end = read_definition(block.body)
        names += [name for text in block.names for name in head_names(text)]
        # Further down, a sentence may be about another term.
        names += [
            name
            for text in (*list(filter(None, texts))[:1], *filter(is_aside, texts))
            for name in stated_names(text)
        ]
        opening = re.split(r"[.:;]| [–—-] ", definition)[0]
        if spelled := next((one for one in (*names, opening) if abbreviates(term, one)), None):
            pointers.append((term, spelled))
            term, names = spelled, [term, *names]
            definition = definition.removeprefix(opening * (opening == spelled)).lstrip(BEFORE_DEFINITION)
        if defines(definition):
            start = head.start + len(head.text) - len(head.text.lstrip(AROUND_TERM))
            head_end = head.start + len(head.text.rstrip(AROUND_TERM))
            entries.append(Entry(term, definition, other_names(term, names), start, head_end, end))
        elif target := POINTER.match(" ".join(texts).strip()):
            pointers.append((term, head_names(target[1])[0]))
    by_term = {entry.term.casefold(): entry for entry in entries}
    for short, term in pointers:
        if (entry := by_term.get(term.casefold())) and abbreviates(short, term):
            entry.names = other_names(entry.term, [*entry.names, short])
    return entries
