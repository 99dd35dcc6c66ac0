"""A term to place, with all that is known of it."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray


@dataclass
class Usage:
    """A term in the corpus: token spans, and the concepts stated as its kind or listed beside it.

    Concepts are given by number, and new terms by label.
    """

    first: NDArray[np.int32] = field(default_factory=lambda: np.zeros(0, np.int32))
    stop: NDArray[np.int32] = field(default_factory=lambda: np.zeros(0, np.int32))
    kinds: dict[int, float] = field(default_factory=dict)
    listed_with: dict[int, float] = field(default_factory=dict)
    new_kinds: dict[str, float] = field(default_factory=dict)
    listed_with_new: dict[str, float] = field(default_factory=dict)


@dataclass
class Query:
    """`held_out` is the term's own concept, if it has one: it and its branch are hidden from every signal."""

    text: str
    definition: str = ""
    usage: Usage = field(default_factory=Usage)
    held_out: int | None = None
    needs_named_kind: bool = False  # A parent counts only if its name, the text or WordNet says so.
