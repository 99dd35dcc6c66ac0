"""A corpus with the ontology's concepts and some new terms recognised in it."""

from collections.abc import Sequence

import numpy as np

from ontoenrich.corpus.arrays import Corpus, Mentions
from ontoenrich.corpus.mentions import find_mentions, longest
from ontoenrich.model.suggestions import NewConcept, Term
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.suggest.reading import Reading, nested_mentions


def recognise(ontology: Ontology, corpus: Corpus, terms: Sequence[str]) -> Reading:
    """A given term wins over a concept of the same name."""
    new = [NewConcept(label=term, confidence=1.0) for term in terms]
    return reading_of(ontology, corpus, nested_mentions(ontology, corpus), new, new_wins=True)


def reading_of(
    ontology: Ontology, corpus: Corpus, known: Mentions, new: Sequence[NewConcept], new_wins: bool = False
) -> Reading:
    """`known` are the concepts' nested mentions."""
    concepts = ontology.current
    numbered = list(enumerate(new, len(concepts)))
    added = [(term.label, number) for number, term in numbered]
    added += [
        (text, n) for n, term in numbered for text in (*term.variants, *term.synonyms, *term.abbreviations)
    ]
    found = find_mentions(corpus, added, nested=True)
    return Reading(
        ontology,
        corpus,
        [Term(c.label(corpus.language), c.iri) for c in concepts] + [Term(term.label) for term in new],
        np.array([1.0] * len(concepts) + [term.confidence for term in new], np.float32),
        longest(*((found, known) if new_wins else (known, found))),
        known,
    )
