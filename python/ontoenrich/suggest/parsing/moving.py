"""A statement holds wherever its sentence stands, and however its terms are numbered."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from ontoenrich.corpus.arrays import Span

Value = TypeVar("Value")


class Move(NamedTuple):
    """The new number of each term, and how many sentences and tokens later a statement is to stand."""

    term: Mapping[int, int]
    sentences: int
    tokens: int
    met: dict[Any, Any]

    def span(self, span: Span) -> Span:
        return span[0] + self.tokens, span[1] + self.tokens

    def shared(self, value: Value) -> Value:
        """The first equal value that was `met`, to save memory."""
        first: Value = self.met.setdefault(value, value)
        return first
