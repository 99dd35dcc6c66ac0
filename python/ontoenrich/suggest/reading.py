"""A corpus with its terms recognised: what discovery hands to every later signal."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.arrays import Corpus, Mentions
from ontoenrich.corpus.mentions import find_mentions
from ontoenrich.model.derived import once
from ontoenrich.model.suggestions import Term
from ontoenrich.ontology.snapshot import Name, Ontology

QUALIFIED = re.compile(r"(.+) \([^()]+\)")
HABIT = 0.1  # Of the labels.


@dataclass
class Reading:
    """`terms` lists `ontology.current`, in order, and then the new terms.

    `mentions` index it, longest match first and without overlaps. `termhood` is 1 for a concept, and for a
    new term the confidence that it is one. `concept_mentions` are those of `nested_mentions`.
    """

    ontology: Ontology
    corpus: Corpus
    terms: list[Term]
    termhood: NDArray[np.float32]
    mentions: Mentions
    concept_mentions: Mentions


@once
def names_by_concept(ontology: Ontology, language: str) -> list[list[Name]]:
    """Where qualifiers are a habit, "velvet" names "velvet (fabric)". Elsewhere they mark homographs."""
    names = [concept.names_in(language) for concept in ontology.current]
    qualified = [(own, bare) for own in names if own and (bare := QUALIFIED.fullmatch(own[0].text))]
    if len(qualified) > HABIT * len(names):
        for own, bare in qualified:
            own.append(Name(bare[1], language, "exact"))
    return names


@once
def concept_names(ontology: Ontology, language: str) -> list[tuple[str, int]]:
    """The names that mean a concept, with its number in `ontology.current`. Labels come first, and so win."""
    names = [
        (name, number)
        for number, own in enumerate(names_by_concept(ontology, language))
        for name in own
        if name.kind not in ("broad", "related")
    ]
    return [(name.text, number) for name, number in sorted(names, key=lambda pair: pair[0].kind != "label")]


def concept_mentions(ontology: Ontology, corpus: Corpus) -> Mentions:
    """Where the concepts occur; term numbers index `ontology.current`."""
    return find_mentions(corpus, concept_names(ontology, corpus.language))


def nested_mentions(ontology: Ontology, corpus: Corpus) -> Mentions:
    """Every span that names a concept, so that none depends on which longer terms are known."""
    return find_mentions(corpus, concept_names(ontology, corpus.language), nested=True)
