"""New terms that are probably other names for a concept, or for a better new term.

The terms are compared among themselves too, since siblings show what is merely near in meaning.
"""

from collections.abc import Sequence

import numpy as np

from ontoenrich.corpus.arrays import Floats
from ontoenrich.model.suggestions import NewConcept
from ontoenrich.ontology.snapshot import Entity, Name, Ontology
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.synonyms.comparison import Comparison
from ontoenrich.suggest.synonyms.edits import Edits
from ontoenrich.suggest.synonyms.pairs import Pairs, Queries, duplicate_chances, likeliest
from ontoenrich.suggest.terms.candidates import Candidates
from ontoenrich.suggest.terms.flaws import add_doubt
from ontoenrich.suggest.terms.lexicon import Lexicon
from ontoenrich.suggest.terms.meaning import NameIndex

TERMS_COMPARED, NAMES_FOR_EACH = 1000, 2
COST = 2  # A repeat is worse than a miss, since the terms that move up are nearly as good.


def doubt_repeats(terms: Sequence[NewConcept], candidates: Candidates) -> None:
    """Of two names for one thing, the one that resembles the ontology's labels less is the repeat."""
    terms = sorted(terms, key=lambda term: -term.measures["resemblance"])[:TERMS_COMPARED]
    lexicon = candidates.survey.lexicon
    labels, row = [term.label for term in terms], {label: at for at, label in enumerate(candidates.labels)}
    nearest = candidates.meanings.nearest[[row[label] for label in labels], :NAMES_FOR_EACH]
    names = [lexicon.texts[name] for name in np.unique(nearest).tolist()]
    chances = repeat_chances(labels, names, lexicon.language, candidates.index.encoder)
    for term, chance in zip(terms, chances.tolist(), strict=True):
        add_doubt(term, 1 - (1 - chance) ** COST)


def repeat_chances(labels: list[str], names: list[str], language: str, encoder: Encoder) -> Floats:
    """For each label, the chance that it means what one of the names does, or an earlier label."""
    if not labels:
        return np.zeros(0)
    concepts = [Entity(f"{at:06}", [Name(text, language, "label")]) for at, text in enumerate(names + labels)]
    lexicon = Lexicon(Ontology("skos", {concept.iri: concept for concept in concepts}), language)
    index, own = NameIndex(lexicon, encoder, set()), np.arange(len(names), len(concepts))
    words = [lexicon.words[label] for label in lexicon.starts[len(names) : -1]]
    pairs = Pairs(
        Queries(words, index.search(labels), own, own >= 0), index, Comparison(lexicon, Edits(lexicon))
    )
    signals = pairs.examples().features
    # A name with one more modifier is a kind of the other, and is what a young ontology lacks most.
    is_no_kind = 1 - signals["adds modifier"] - signals["drops modifier"] / 2
    chances = duplicate_chances(signals) * is_no_kind * (pairs.concept < own[pairs.query])
    return likeliest(pairs.query, pairs.concept, chances, len(labels))[1]
