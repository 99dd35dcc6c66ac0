"""Why a parent is offered, in a few words."""

import numpy as np
from numpy.typing import NDArray

from ontoenrich.model.suggestions import NewConcept
from ontoenrich.ranking.features import Features
from ontoenrich.ranking.similarity import Scores
from ontoenrich.suggest.placement.features import Describer
from ontoenrich.suggest.placement.query import Query

# By feature, the least value that is worth telling, and the words.
NAMED_KIND = {
    "stated kind": (0.4, "the documents call it a kind of this"),
    "head": (0.1, "its name builds on this one"),
    "genus": (0.6, "its definition names this"),
    "WordNet kind": (0.5, "WordNet has it as a kind of this"),
}
REASONS = NAMED_KIND | {"listed together: best child": (0.1, "the documents list it with children of this")}
MOST_REASONS = 2
CHILD_MARGIN = 0.1


def is_named_kind(of_option: Features) -> NDArray[np.bool_]:
    return np.asarray(np.any([of_option[name] >= least for name, (least, _) in NAMED_KIND.items()], axis=0))


def reason(describer: Describer, query: Query, similarity: Scores, parent: int, told: list[float]) -> str:
    """`similarity` is the term's to each concept, and `told` holds this option's values of REASONS."""
    reasons = [words for value, (least, words) in zip(told, REASONS.values(), strict=True) if value >= least]
    if len(reasons) < MOST_REASONS and parent < describer.taxonomy.size:
        children = describer.taxonomy.children.of(parent)
        if query.held_out is not None:
            children = children[children != query.held_out]
        if len(children):
            likest = children[similarity[children].argmax()]
            if similarity[likest] > similarity[parent] - CHILD_MARGIN:
                reasons.append(f"it is like {describer.labels[likest]}, a child of this")
    return "; ".join(reasons[:MOST_REASONS]) or "it is near in meaning and use"


def reason_for_place(term: NewConcept) -> str:
    if term.same_as:
        return "it is worded like a name that the ontology has"
    if term.new_branch:
        return "no concept is likely to be its parent"
    chosen = [parent for parent in term.new_parents if parent.label == term.under] or term.parents
    return chosen[0].reason if chosen else ""
