"""All that the passages of a shard state."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import msgspec
import numpy as np

from ontoenrich import shards
from ontoenrich.suggest.parsing.attachments import attachments_in
from ontoenrich.suggest.parsing.clauses import Clause, clauses_in
from ontoenrich.suggest.parsing.definitions import Defining, definitions_in
from ontoenrich.suggest.parsing.hypernyms import Hypernym, Listing, hypernyms_in, listings_in
from ontoenrich.suggest.parsing.moving import Move
from ontoenrich.suggest.parsing.passages import Shard, parse_in

PACKAGES = "suggest.parsing", "ranking", "corpus", "languages"
LIBRARIES = "simplemma", "HanTa", "stopwordsiso"
NO_TERM = {-1: -1}
# A phrase that a term heads, and the symbol after it.
HEAD = np.dtype([("passage", np.uint64), ("term", np.uint64), ("following", np.uint8)])


class Statements(msgspec.Struct, omit_defaults=True):
    definitions: list[Defining] = []
    hypernyms: list[Hypernym] = []
    listings: list[Listing] = []
    clauses: list[Clause] = []
    attachments: list[Clause] = []

    def add(self, others: "Statements", move: Move) -> None:
        for kind in self.__struct_fields__:
            for statement in getattr(others, kind):
                getattr(self, kind).append(statement.moved(move))


class Found(msgspec.Struct):
    """Passages and terms are their fingerprints, and places count from a passage's start."""

    statements: dict[int, Statements] = {}
    heads: bytes = b""  # Of the type HEAD.


def _found(shard: Shard | None) -> Found:
    if not shard:
        return Found()
    parse, terms = parse_in(shard), shard.names | NO_TERM
    kinds: dict[str, Iterable[Any]] = {
        "definitions": definitions_in(parse),
        "hypernyms": hypernyms_in(parse),
        "listings": listings_in(parse),
        "clauses": clauses_in(parse),
        "attachments": attachments_in(parse),
    }
    passage = parse.corpus.sentence_document
    opening = passage.searchsorted(passage)
    places = passage.tolist(), opening.tolist(), parse.corpus.sentence_start[opening].tolist()
    found = defaultdict[int, Statements](Statements)
    for kind, statements in kinds.items():
        for one in statements:
            number, sentence, token = (column[one.sentence] for column in places)
            getattr(found[shard.passages[number]], kind).append(one.moved(Move(terms, -sentence, -token, {})))
    units = np.flatnonzero(parse.term >= 0)
    heads = np.zeros(len(units), HEAD)
    heads["passage"] = np.array(shard.passages, np.uint64)[passage[parse.corpus.sentence[parse.first[units]]]]
    heads["term"] = np.fromiter(map(terms.__getitem__, parse.term[units].tolist()), np.uint64)
    heads["following"] = np.frombuffer(parse.symbols.encode(), np.uint8)[units + 1]
    return Found(found, heads.tobytes())


def _never(_: object) -> bool:
    """A shard seldom recurs. It is its passages that are remembered."""
    return False


FINDING: shards.Task[Shard | None, Found] = shards.Task(
    _found, PACKAGES, LIBRARIES, worth_spreading=30_000_000, lasting=_never
)
