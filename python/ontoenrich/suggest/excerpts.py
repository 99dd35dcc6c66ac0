"""Reading just the sentences that hold a few given terms, so that placing them is quick."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from ontoenrich.corpus import packing
from ontoenrich.corpus.arrays import Corpus, Ints, Mentions
from ontoenrich.corpus.evidence import quote
from ontoenrich.corpus.matching import term_keys
from ontoenrich.corpus.mentions import find_mentions
from ontoenrich.corpus.sets import distinct
from ontoenrich.languages import function_words
from ontoenrich.model.suggestions import Definition, Evidence
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.suggest.placement.query import Usage
from ontoenrich.suggest.placement.usage import usages
from ontoenrich.suggest.statements import find_definitions
from ontoenrich.suggest.terms import recognise

SENTENCES_READ = 300  # For each term.


@dataclass
class Sighting:
    usage: Usage
    definition: Definition | None = None
    evidence: tuple[Evidence, ...] = ()
    documents: int = 0


class Excerpts:
    def __init__(self, ontology: Ontology, corpus: Corpus, concept_mentions: Mentions) -> None:
        self._ontology, self._corpus, self._mentions = ontology, corpus, concept_mentions
        self._mention_sentence = corpus.sentence[concept_mentions.first]
        self._by_key = np.argsort(corpus.key[:], kind="stable").astype(np.int32)
        self._key_start = np.cumsum([0, *corpus.key_uses])

    def sightings(self, terms: Sequence[str]) -> list[Sighting]:
        corpus, keys = self._corpus, term_keys(terms, self._corpus.language)
        holding = [self._sentences_with(key.split()) for key in keys]
        sentences = distinct(np.concatenate([own[:: len(own) // SENTENCES_READ + 1] for own in holding]))
        if not len(sentences):
            return [Sighting(Usage()) for _ in terms]
        excerpt, tokens = packing.excerpt(corpus, sentences)
        present = distinct(self._mentions.term[np.isin(self._mention_sentence, sentences)]).tolist()
        concepts = (replace(self._ontology.current[number], parents=[]) for number in present)
        reading = recognise(Ontology(self._ontology.idiom, {c.iri: c for c in concepts}), excerpt, terms)
        used, definitions = usages(reading), find_definitions(reading)
        nested = find_mentions(excerpt, list(zip(terms, range(len(terms)), strict=True)), nested=True)
        found = []
        for at in map(keys.index, keys):  # Of two spellings of one term, the first has the mentions.
            own, rows = used[len(present) + at], nested.term == at
            usage = Usage(
                tokens[own.first],
                tokens[own.stop - 1] + 1,
                {present[concept]: weight for concept, weight in own.kinds.items()},
                {present[concept]: weight for concept, weight in own.listed_with.items()},
                own.new_kinds,
                own.listed_with_new,
            )
            first, stop = (own.first, own.stop) if len(own.first) else (nested.first[rows], nested.stop[rows])
            documents = len(distinct(excerpt.sentence_document[excerpt.sentence[nested.first[rows]]]))
            definition = definitions.get(len(present) + at)
            found.append(Sighting(usage, definition, _evidence(excerpt, first, stop), documents))
        return found

    def _sentences_with(self, keys: list[str]) -> Ints:
        """Those with all of these words, and with the first two near each other."""
        content = [key for key in keys if key not in function_words(self._corpus.language)] or keys
        if not content or not self._corpus.key_numbers.keys() >= set(content):
            return np.zeros(0, np.int32)
        numbers = [self._corpus.key_numbers[key] for key in content]
        places = [self._by_key[self._key_start[number] : self._key_start[number + 1]] for number in numbers]
        if len(places) > 1:
            following = np.append(places[1], 2**31 - 1)[np.searchsorted(places[1], places[0], "right")]
            places[0] = places[0][following - places[0] <= 1 + 2 * (len(keys) - len(content))]
        return distinct(reduce(np.intersect1d, (self._corpus.sentence[own] for own in places)))


def _evidence(corpus: Corpus, first: Ints, stop: Ints) -> tuple[Evidence, ...]:
    spans = zip(first.tolist(), stop.tolist(), strict=True)
    return tuple(quote(corpus, {int(corpus.sentence[span[0]]): [span] for span in spans}))
