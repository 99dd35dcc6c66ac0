"""New terms that are probably other names for better ones."""

from collections.abc import Sequence

import numpy as np

from ontoenrich.corpus.phrases import Floats
from ontoenrich.ontology.snapshot import Entity, Name, Ontology
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.synonyms.comparison import Comparison
from ontoenrich.suggest.synonyms.edits import Edits
from ontoenrich.suggest.synonyms.pairs import Pairs, Queries, duplicate_chances, likeliest
from ontoenrich.suggest.terms.lexicon import Lexicon
from ontoenrich.suggest.terms.meaning import NameIndex

COMPARED = 500


def repeat_chances(labels: Sequence[str], language: str, encoder: Encoder) -> Floats:
    """For each label, the chance that it means what an earlier one does. Only the first are compared."""
    first = list(labels[:COMPARED])
    if len(first) < 2:
        return np.zeros(len(labels))
    concepts = [Entity(f"urn:{at:04}", [Name(label, language, "label")]) for at, label in enumerate(first)]
    lexicon = Lexicon(Ontology("skos", {concept.iri: concept for concept in concepts}), language)
    index, own = NameIndex(lexicon, encoder, set()), np.arange(len(first))
    queries = Queries(
        [lexicon.words[label] for label in lexicon.starts[:-1]], index.search(first), own, own >= 0
    )
    pairs = Pairs(queries, index, Comparison(lexicon, Edits(lexicon)))
    chances = duplicate_chances(pairs.examples().features) * (pairs.concept < pairs.query)
    return likeliest(pairs.query, pairs.concept, chances, len(labels))[1]
