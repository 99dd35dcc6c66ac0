"""The paper's three measures, for many pairs or triples at once, over any look-up of support."""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

Rates = NDArray[np.float64]


class Support(Protocol):
    """`support([a], [b, c])` is the support of <(a)(b c)>, for each row of the arrays a, b and c."""

    def __call__(self, *itemsets: Sequence[ArrayLike]) -> NDArray[Any]: ...


def pair_support(support: Support, a: ArrayLike, b: ArrayLike) -> NDArray[Any]:
    """The support of the commonest of the three orders in which two items can occur."""
    return np.asarray(np.max([support([a, b]), support([a], [b]), support([b], [a])], axis=0))


def closeness(support: Support, a: ArrayLike, b: ArrayLike) -> Rates:
    """Definition 3. The largest of its six ratios has the largest numerator and smallest denominator."""
    return _ratio(pair_support(support, a, b), np.minimum(support([a]), support([b])))


def relationship_level(support: Support, concept: ArrayLike, label: ArrayLike, other: ArrayLike) -> Rates:
    """Definition 4. Four of its five ratios are those of the two implication rates."""
    in_one_sentence = _ratio(support([concept, label, other]), support([concept, other]))
    forward = implication_rate(support, concept, label, other)
    backward = implication_rate(support, other, label, concept)
    return np.maximum(in_one_sentence, np.maximum(forward, backward))


def implication_rate(support: Support, acting: ArrayLike, label: ArrayLike, receiving: ArrayLike) -> Rates:
    """Definition 7, for the rule acting -label-> receiving."""
    labelled = np.maximum(support([acting], [label, receiving]), support([acting, label], [receiving]))
    return _ratio(labelled, support([acting], [receiving]))


def _ratio(part: NDArray[Any], whole: NDArray[Any]) -> Rates:
    rates = np.zeros(len(part))
    np.divide(part, whole, out=rates, where=whole > 0)
    return rates
