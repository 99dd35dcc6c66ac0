"""A part, property or process is no kind of its whole: "pipe diameter" is not a pipe, but is linked to it."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from ontoenrich.languages import get_language
from ontoenrich.model.suggestions import NewConcept, Relation, Term
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.ranking.features import Features
from ontoenrich.ranking.similarity import Scores
from ontoenrich.suggest.names import Names
from ontoenrich.suggest.placement.lexical import SAME_HEAD
from ontoenrich.suggest.placement.wording import Wording
from ontoenrich.suggest.wordnet import CATEGORIES, wordnet_for

# The word list that names the link, by WordNet's category of the term's head.
LINKS = {
    **dict.fromkeys(["attribute", "quantity", "relation", "shape", "time"], "property_link"),
    **dict.fromkeys(["act", "event", "process"], "process_link"),
    "body": "part_link",
}
THINGS = ["animal", "artifact", "body", "food", "object", "person", "plant", "substance"]
ABSTRACTIONS = [*(name for name in LINKS if name not in ("body", "shape")), "feeling", "phenomenon", "state"]
MOSTLY, HARDLY = 0.6, 0.15
LEAST_TERMHOOD, LINK_CONFIDENCE = 0.03, 0.5


def is_barred(of_option: Features) -> NDArray[np.bool_]:
    """The options that are a kind of the term or, but in a thesaurus, its whole or its part."""
    holds_term = (of_option["around"] > 0) & (of_option["around"] < 1)
    is_narrower = holds_term & (of_option["around"] > SAME_HEAD)
    return np.asarray(is_narrower | (holds_term | _names_a_whole(of_option)) & (of_option["thesaurus"] == 0))


def is_thing_for_abstraction(term: Scores, parent: Scores) -> NDArray[np.bool_]:
    """By their shares of WordNet's categories, the term is a property or process, and the parent a thing."""
    things, abstractions = np.isin(CATEGORIES, THINGS), np.isin(CATEGORIES, ABSTRACTIONS)
    return np.asarray((parent @ things > MOSTLY) & (term @ abstractions > MOSTLY) & (term @ things < HARDLY))


def is_implausible(of_option: Features) -> NDArray[np.bool_]:
    """An age is no patient, but in a thesaurus."""
    is_mismatch = of_option["thing for an abstraction"] > 0
    return np.asarray(is_mismatch & ~_is_kind(of_option) & (of_option["thesaurus"] == 0))


def _is_kind(of_option: Features) -> NDArray[np.bool_]:
    return np.asarray(
        (of_option["head"] > 0) | (of_option["same head"] > 0) | (of_option["WordNet kind"] > 0)
    )


def _names_a_whole(of_option: Features) -> NDArray[np.bool_]:
    """The options whose name only modifies the term's head.

    A head that WordNet lacks may be no head at all, as in "retinitis pigmentosa".
    """
    has_head = (of_option["term's head in WordNet"] > 0) | (of_option["WordNet at hand"] == 0)
    return np.asarray((of_option["inside"] > 0) & has_head & ~_is_kind(of_option))


def links_to_wholes(
    terms: Sequence[NewConcept], ontology: Ontology, names: Names, language: str
) -> Iterator[Relation]:
    """For the terms that are a concept's name and a head, and do not go under that concept."""
    wordnet, words = wordnet_for(language), get_language(language).words
    terms = [term for term in terms if term.measures["termhood"] >= LEAST_TERMHOOD]
    for term, own in zip(terms, Wording(language).head_last([term.label for term in terms]), strict=True):
        modifier = own[:-1][:: -1 if get_language(language).grammar.head_first else 1]
        whole = names.the_one(" ".join(modifier), language) if modifier and not term.same_as else None
        if not whole or whole.iri not in ontology.concepts:
            continue
        if term.parents and not term.new_branch and whole.iri in ontology.ancestors([term.parents[0].iri]):
            continue
        category = (
            CATEGORIES[wordnet.categories[senses[0]]] if (senses := wordnet.senses.get(own[-1])) else ""
        )
        for label in words(LINKS.get(category, "other_link")):
            yield Relation(
                label=label,
                subject=Term(term.label),
                object=Term(whole.label(language), whole.iri),
                confidence=round(LINK_CONFIDENCE * term.measures["termhood"], 3),
                reason=f"its name refers to {whole.label(language)}, of which it is no kind",
                flags=["from its name; no sentence states it"],
                language=language,
                documents=term.documents,
                evidence=list(term.evidence),
            )
