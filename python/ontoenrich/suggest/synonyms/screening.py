"""Which given terms are probably other names for concepts that the ontology has."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ontoenrich.corpus.matching import term_keys
from ontoenrich.languages.base import is_acronym
from ontoenrich.model.suggestions import NewConcept
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.synonyms.comparison import Comparison
from ontoenrich.suggest.synonyms.edits import Edits
from ontoenrich.suggest.synonyms.pairs import Pairs, Queries, duplicate_chances, likeliest, own_names
from ontoenrich.suggest.terms.lexicon import Lexicon
from ontoenrich.suggest.terms.meaning import NameIndex

SAME_FROM = 0.55  # About one new term in twelve passes this.
SAME_BY_INITIALS, FEWEST_INITIALS = 0.55, 3


class Screen:
    def __init__(self, lexicon: Lexicon, encoder: Encoder) -> None:
        vocabulary = {word for label in lexicon.starts[:-1] for word in lexicon.words[label]}
        self._lexicon, self._index = lexicon, NameIndex(lexicon, encoder, vocabulary)
        self._comparison = Comparison(lexicon, Edits(lexicon))
        own = Pairs(own_names(self._index), self._index, self._comparison)
        own.meaning_signals()
        self._usual_distance = own.usual_distance
        self._with_initials: defaultdict[str, set[int]] = defaultdict(set)
        for words, concept in zip(lexicon.words, lexicon.concept.tolist(), strict=True):
            if len(content := lexicon.grammar.content(words)) >= FEWEST_INITIALS:
                self._with_initials["".join(word[0] for word in content)].add(concept)

    def mark(self, terms: Sequence[NewConcept]) -> None:
        if not terms:
            return
        texts = [term.label for term in terms]
        keys, unknown = term_keys(texts, self._lexicon.language), np.full(len(texts), -1)
        queries = Queries(
            [key.split() or [""] for key in keys], self._index.search(texts), unknown, unknown > 0
        )
        pairs = Pairs(queries, self._index, self._comparison, self._usual_distance)
        concepts, chances = likeliest(
            pairs.query, pairs.concept, duplicate_chances(pairs.examples().features), len(texts)
        )
        for term, key, concept, chance in zip(terms, keys, concepts.tolist(), chances.tolist(), strict=True):
            spelled_out = self._with_initials.get(key, ()) if is_acronym(term.label) else ()
            if chance >= SAME_FROM:
                self._lexicon.mark_same(term, concept, chance)
            elif len(spelled_out) == 1:
                self._lexicon.mark_same(term, min(spelled_out), SAME_BY_INITIALS)
