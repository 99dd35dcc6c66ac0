"""The paper's sequences: a document is one, a sentence is an itemset, and a lemma or concept an item."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.arrays import Corpus, Mentions, Tag
from ontoenrich.languages import function_words
from ontoenrich.languages.tags import LEXICAL_VERBS
from ontoenrich.mining.sequences import Database, Integers, Sequences, changes, spread
from ontoenrich.model.suggestions import Term
from ontoenrich.ontology.snapshot import Ontology

WORDS_KEPT = 1500
CONTENT = (Tag.NOUN, Tag.PROPER, Tag.ADJECTIVE, *LEXICAL_VERBS)


@dataclass
class Items:
    """`terms` lists `concepts` concepts, then the other items. `mentions` index it.

    `unit` gives the sequence of each sentence.
    """

    corpus: Corpus
    terms: list[Term]
    concepts: int
    mentions: Mentions
    unit: Integers
    sequences: Sequences

    @property
    def units(self) -> int:
        return int(self.unit[-1]) + 1

    def database(self) -> Database:
        return Database(self.sequences, self.units, [term.label for term in self.terms])

    def verb_share(self) -> NDArray[np.float64]:
        """For each item, how much of its use is as a verb."""
        item, size = self.mentions.term, len(self.terms)
        is_verb = np.isin(self.corpus.tag[self.mentions.first], LEXICAL_VERBS)
        return np.bincount(item[is_verb], minlength=size) / np.maximum(np.bincount(item, minlength=size), 1)


def select_items(
    corpus: Corpus,
    known: tuple[Ontology, Mentions] | None,
    min_support: int,
    words: int = WORDS_KEPT,
    hierarchy: bool = False,
) -> Items:
    """Every concept that `known` mentions, and the other lemmas that tf-idf ranks highest."""
    is_word = np.isin(corpus.tag[:], CONTENT)
    terms: list[Term] = []
    first: Integers
    stop: Integers
    item: Integers
    first = stop = item = np.empty(0, np.int32)
    if known:
        ontology, mentions = known
        is_word[spread(mentions.first, mentions.stop - mentions.first)] = False
        if hierarchy:
            mentions = _with_ancestors(mentions, ontology)
        first, stop = mentions.first, mentions.stop
        attested, item = np.unique(mentions.term, return_inverse=True)
        terms = [Term(ontology.current[n].label(corpus.language), ontology.current[n].iri) for n in attested]
    taken = {term.label.lower() for term in terms} | function_words(corpus.language)
    is_free = np.array(
        [len(lemma) > 1 and lemma[0].isalpha() and lemma not in taken for lemma in corpus.lemmas]
    )
    tokens = np.flatnonzero(is_word & is_free[corpus.lemma[:]])
    lemmas = _best_by_tf_idf(corpus, tokens, min_support, words)
    item_of = np.full(len(corpus.lemmas), -1)
    item_of[lemmas] = len(terms) + np.arange(len(lemmas))
    tokens = tokens[item_of[corpus.lemma[tokens]] >= 0]
    columns = np.hstack([(first, stop, item), (tokens, tokens + 1, item_of[corpus.lemma[tokens]])])
    found = Mentions(*columns[:, np.argsort(columns[0], kind="stable")].astype(np.int32))
    spellings = _spellings(corpus, tokens)
    new = [Term(spellings.get(lemma, corpus.lemmas[lemma])) for lemma in lemmas]
    sentence, unit = corpus.sentence[found.first], corpus.sentence_unit
    return Items(
        corpus, terms + new, len(terms), found, unit, Sequences.of(found.term, sentence, unit[sentence])
    )


def _with_ancestors(mentions: Mentions, ontology: Ontology) -> Mentions:
    numbers = {concept.iri: number for number, concept in enumerate(ontology.current)}
    attested, which = np.unique(mentions.term, return_inverse=True)
    lineages = [
        sorted(numbers[iri] for iri in ontology.ancestors([ontology.current[term].iri]) if iri in numbers)
        for term in attested
    ]
    sizes = np.array([len(lineage) for lineage in lineages], np.int64)
    above = np.array([number for lineage in lineages for number in lineage], np.int32)
    term = above[spread((np.cumsum(sizes) - sizes)[which], sizes[which])]
    return Mentions(np.repeat(mentions.first, sizes[which]), np.repeat(mentions.stop, sizes[which]), term)


def _best_by_tf_idf(corpus: Corpus, tokens: Integers, min_support: int, count: int) -> list[int]:
    """The frequent lemmas with the highest tf-idf summed over the documents, in alphabetical order."""
    lemma, size = corpus.lemma[tokens], len(corpus.lemmas)
    pairs = np.sort(lemma.astype(np.int64) << 32 | corpus.sentence_unit[corpus.sentence[tokens]])
    units = np.bincount(pairs[changes(pairs)] >> 32, minlength=size)
    score = np.bincount(lemma, minlength=size) * np.log(corpus.units / np.maximum(units, 1))
    ranked = sorted(
        np.flatnonzero(units >= min_support).tolist(), key=lambda n: (-score[n], corpus.lemmas[n])
    )
    return sorted(ranked[:count], key=corpus.lemmas.__getitem__)


def _spellings(corpus: Corpus, tokens: Integers) -> dict[int, str]:
    """The letter case that each lemma usually has inside a sentence."""
    tokens = tokens[tokens != corpus.sentence_start[corpus.sentence[tokens]]]
    pairs, counts = np.unique(
        corpus.lemma[tokens].astype(np.int64) << 32 | corpus.form[tokens], return_counts=True
    )
    spellings = {}
    for pair in pairs[np.argsort(counts, kind="stable")].tolist():
        lemma, form = corpus.lemmas[pair >> 32], corpus.forms[pair & 0xFFFFFFFF]
        is_stem = form.lower().startswith(lemma)
        spellings[pair >> 32] = (
            form[: len(lemma)] if is_stem else lemma.capitalize() if form.istitle() else lemma
        )
    return spellings
