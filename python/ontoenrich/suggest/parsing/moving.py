"""A statement holds wherever its sentence stands, and however its terms are numbered."""

from collections.abc import Mapping
from typing import NamedTuple

from ontoenrich.corpus.arrays import Span


class Move(NamedTuple):
    """The new number of each term, and how many sentences and tokens later a statement is to stand."""

    term: Mapping[int, int]
    sentences: int
    tokens: int

    def span(self, span: Span) -> Span:
        return span[0] + self.tokens, span[1] + self.tokens
