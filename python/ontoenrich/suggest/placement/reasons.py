"""Why a parent is offered, in a few words."""

import numpy as np
from numpy.typing import NDArray

from ontoenrich.ranking.similarity import Scores
from ontoenrich.suggest.placement.features import Describer
from ontoenrich.suggest.placement.query import Query

# The feature, the least value that is worth telling, and the words.
PLAIN_REASONS = [
    ("stated kind: own", 0.4, "the documents call it a kind of this"),
    ("head: own", 0.1, "its name builds on this one"),
    ("genus: own", 0.6, "its definition names this"),
    ("listed together: best child", 0.1, "the documents list it with children of this"),
]
MOST_REASONS = 2
CHILD_MARGIN = 0.1
TOLD = [name for name, _, _ in PLAIN_REASONS]


def is_named_kind(told: Scores) -> NDArray[np.bool_]:
    """Whether the documents, the term's name or its definition say that it is of this kind."""
    return np.asarray((told[..., :3] >= [least for _, least, _ in PLAIN_REASONS[:3]]).any(axis=-1))


def reason(describer: Describer, query: Query, similarity: Scores, parent: int, told: list[float]) -> str:
    """`similarity` is the term's to each concept, and `told` holds this candidate's TOLD columns."""
    reasons = [words for value, (_, least, words) in zip(told, PLAIN_REASONS, strict=True) if value >= least]
    children = describer.taxonomy.children.of(parent)
    if query.held_out is not None:
        children = children[children != query.held_out]
    if len(reasons) < MOST_REASONS and len(children):
        likest = children[similarity[children].argmax()]
        if similarity[likest] > similarity[parent] - CHILD_MARGIN:
            reasons.append(f"it is like {describer.labels[likest]}, a child of this")
    return "; ".join(reasons[:MOST_REASONS]) or "it is near in meaning and use"
