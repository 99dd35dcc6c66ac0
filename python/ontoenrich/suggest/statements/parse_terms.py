"""What the parse of a part is told about a reading's terms."""

import re
from collections import Counter

import numpy as np

from ontoenrich.corpus import fingerprints
from ontoenrich.corpus.arrays import Corpus, Mask, Mentions, Part, Tag
from ontoenrich.corpus.matching import word_keys
from ontoenrich.corpus.word_classes import among_words
from ontoenrich.suggest.parsing.chunking import Terms
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.mention_trust import mention_trust

VERB_IN_USES = 5  # A lemma is a verb if it is one in so many of its uses.


class ParseTerms:
    """A term's number changes from run to run, and its name does not: `names` has the fingerprint of that.

    `verbs` has that of the verb from which each lemma comes, or 0.
    """

    def __init__(self, reading: Reading) -> None:
        self._reading, corpus = reading, reading.corpus
        is_mentioned = np.zeros(len(reading.terms), np.bool_)
        is_mentioned[reading.concept_mentions.term] = True
        concepts = np.flatnonzero(is_mentioned)
        is_mentioned[reading.mentions.term] = True
        self.names = np.zeros(len(reading.terms), np.uint64)
        self.names[is_mentioned] = fingerprints.of_words(
            _names(reading, np.flatnonzero(is_mentioned).tolist())
        )

        labels = word_keys([reading.terms[number].label for number in concepts.tolist()], corpus.language)
        self._label_keys = np.array(
            [corpus.key_numbers.get(key, -1) for own in labels for key in own], np.int32
        )
        self._label_size = np.zeros(len(reading.terms), np.int32)
        self._label_size[concepts] = list(map(len, labels))
        self._label_start = np.cumsum(self._label_size) - self._label_size

        self._verb_of = _verbs_of_nouns(corpus)
        nouns = np.flatnonzero(among_words(corpus.lemmas, self._verb_of))
        self.verbs = np.zeros(len(corpus.lemmas), np.uint64)
        self.verbs[nouns] = fingerprints.of_words(
            self._verb_of[corpus.lemmas[noun]] for noun in nouns.tolist()
        )

    def of(self, part: Part) -> Terms:
        reading = self._reading
        rows, known = reading.mentions.rows_in(part), reading.concept_mentions
        known = known.only(known.rows_in(part))
        own = reading.mentions.only(rows), mention_trust(reading)[rows], known, self._by_label(known)
        return Terms(*own, len(reading.ontology.current), self._verb_of)

    def _by_label(self, known: Mentions) -> Mask:
        """Which of the concepts' mentions have the words of the label."""
        sizes, starts, key = (
            self._label_size[known.term],
            self._label_start[known.term],
            self._reading.corpus.key,
        )
        is_label = np.asarray(known.stop - known.first == sizes)
        rows = np.flatnonzero(is_label)
        for at in range(sizes[rows].max(initial=0)):
            rows = rows[sizes[rows] > at]
            is_label[rows] &= key[known.first[rows] + at] == self._label_keys[starts[rows] + at]
        return is_label


def _names(reading: Reading, numbers: list[int]) -> list[str]:
    names, namesakes = [], Counter[str]()
    for term in map(reading.terms.__getitem__, numbers):
        name = f"<{term.iri}>" if term.iri else f'"{term.label}"'
        namesakes[name] += 1
        names.append(f"{name}{namesakes[name]}")
    return names


def _verbs_of_nouns(corpus: Corpus) -> dict[str, str]:
    """The verb from which a noun comes, if the corpus uses it: "erode" for "erosion"."""
    as_verb, uses = corpus.tally("lemma", corpus.tagged(Tag.VERB, Tag.PARTICIPLE)), corpus.tally("lemma")
    verbs = {
        corpus.lemmas[lemma] for lemma in np.flatnonzero(as_verb * VERB_IN_USES >= uses.clip(1)).tolist()
    }
    found, lemmas = dict[str, str](), "\n".join(["", *corpus.lemmas, ""])
    for ending, verbal in corpus.grammar.verb_of:
        for match in re.finditer(ending, lemmas, re.MULTILINE):
            stem = lemmas[lemmas.rfind("\n", 0, match.start()) + 1 : match.start()]
            if stem + verbal in verbs:
                found.setdefault(stem + match[0], stem + verbal)
    return found
