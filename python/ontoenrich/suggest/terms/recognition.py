"""A corpus with the ontology's concepts and some new terms recognised in it."""

from collections.abc import Sequence

import numpy as np

from ontoenrich.corpus.arrays import Corpus
from ontoenrich.corpus.matching import find_mentions
from ontoenrich.model.suggestions import NewConcept, Term
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.suggest.reading import Reading, concept_names


def recognise(ontology: Ontology, corpus: Corpus, terms: Sequence[str]) -> Reading:
    """A given term wins over a concept of the same name."""
    return reading_of(
        ontology, corpus, [NewConcept(label=term, confidence=1.0) for term in terms], new_wins=True
    )


def reading_of(
    ontology: Ontology, corpus: Corpus, new: Sequence[NewConcept], new_wins: bool = False
) -> Reading:
    concepts = ontology.current
    old = concept_names(ontology, corpus.language)
    numbered = list(enumerate(new, len(concepts)))
    added = [(term.label, number) for number, term in numbered]
    added += [
        (text, n) for n, term in numbered for text in (*term.variants, *term.synonyms, *term.abbreviations)
    ]
    return Reading(
        ontology,
        corpus,
        [Term(c.label(corpus.language), c.iri) for c in concepts] + [Term(term.label) for term in new],
        np.array([1.0] * len(concepts) + [term.confidence for term in new], np.float32),
        find_mentions(corpus, added + old if new_wins else old + added),
    )
