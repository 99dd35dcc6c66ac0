"""Which given terms are probably other names for concepts that the ontology has."""

from collections.abc import Sequence

import numpy as np

from ontoenrich.corpus.matching import term_keys
from ontoenrich.model.suggestions import NewConcept
from ontoenrich.ranking.features import Floats
from ontoenrich.ranking.logistic import Logistic, probability
from ontoenrich.ranking.similarity import Numbers
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.synonyms.comparison import Comparison
from ontoenrich.suggest.synonyms.edits import Edits
from ontoenrich.suggest.synonyms.pairs import FIXED, Pairs, Queries, best_of, own_names
from ontoenrich.suggest.terms.lexicon import Lexicon
from ontoenrich.suggest.terms.meaning import NameIndex


class Screen:
    def __init__(self, lexicon: Lexicon, encoder: Encoder) -> None:
        vocabulary = {word for label in lexicon.starts[:-1] for word in lexicon.words[label]}
        self._index = NameIndex(lexicon, encoder, vocabulary)
        self._comparison = Comparison(lexicon, Edits(lexicon))
        self.own = Pairs(own_names(self._index), self._index, self._comparison)
        self._model = Logistic.shipped("synonyms")
        if (examples := self.own.examples()).positive.any():
            self._model = self._model.tuned(examples, FIXED)

    def mark(self, terms: Sequence[NewConcept]) -> None:
        if terms:
            for term, concept, odds in zip(
                terms, *self.best(self.pairs([term.label for term in terms])), strict=True
            ):
                if odds >= -1:
                    self._index.lexicon.mark_same(term, concept, float(probability(odds)))

    def best(self, pairs: Pairs) -> tuple[Numbers, Floats]:
        """For each query, its likeliest concept and the log-odds of that."""
        return best_of(
            pairs.query,
            pairs.concept,
            self._model.log_odds(pairs.examples().features),
            len(pairs.queries.words),
        )

    def pairs(self, texts: Sequence[str]) -> Pairs:
        words = [key.split() or [""] for key in term_keys(texts, self._index.lexicon.language)]
        queries = Queries(
            words, self._index.search(list(texts)), np.full(len(texts), -1), np.zeros(len(texts), np.bool_)
        )
        return Pairs(queries, self._index, self._comparison, self.own.usual_distance)
