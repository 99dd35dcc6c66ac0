"""What tells whether a clause states a relation that a curator would take."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.arrays import Corpus, Floats, Tag
from ontoenrich.corpus.mentions import mentions_by_part
from ontoenrich.corpus.sets import places_in
from ontoenrich.languages.dictionaries import frequencies
from ontoenrich.languages.tags import LEXICAL_VERBS
from ontoenrich.ranking.features import Features
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.parsing.clauses import DOUBTS, Clause
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.association import Numbers, association
from ontoenrich.suggest.statements.clauses import clauses
from ontoenrich.suggest.statements.properties import Properties
from ontoenrich.suggest.statements.similarities import commonness_of, similarities
from ontoenrich.suggest.statements.support import Support

PHRASE_TERMHOOD = 0.1
MOST_ALIKE = 0.35
RAREST = 1e-6  # A share of all words in the language at large.

Rule = tuple[int, str, int]
LOG_FLOOR = 0.05  # Added to a share before its logarithm.
MOST_USES = 8


def rule_of(clause: Clause) -> Rule:
    return clause.subject, clause.predicate.label, clause.object


def relation_features(
    reading: Reading,
    encoder: Encoder,
    stated: Sequence[Clause],
    supports: Mapping[Rule, Support],
    properties: Properties,
) -> Features:
    """A row for each clause. Some columns are those of its rule, whichever sentence states it."""
    corpus = reading.corpus
    subject, target = np.array([(clause.subject, clause.object) for clause in stated]).T
    pairs = association(reading)
    place, met = pairs.find(subject, target)
    both_known = np.maximum(subject, target) < len(reading.terms)
    likeness = np.zeros(len(stated))
    likeness[both_known] = similarities(reading, encoder).likeness(subject[both_known], target[both_known])
    others = [supports[rule_of(clause)].weight - clause.strength for clause in stated]
    doubts = {doubt: np.zeros(len(stated), np.bool_) for doubt in (*DOUBTS, "no verb")}
    for row, clause in enumerate(stated):
        for doubt in clause.doubts:
            doubts[doubt][row] = 1
    return {
        **doubts,
        **_label_features(corpus, stated, properties),
        **_end_features(reading, encoder, stated, subject, target),
        "trust": np.log([clause.trust + LOG_FLOOR for clause in stated]),
        "readability": corpus.readability[[clause.sentence for clause in stated]],
        "distance": np.log1p([max(clause.marks)[0] - min(clause.marks)[1] for clause in stated]),
        "other statements": np.log1p(np.maximum(others, 0)),
        "surprise": np.log1p(np.where(met, np.append(pairs.surprise, 0)[place], 0)),
        "likeness": np.minimum(likeness, MOST_ALIKE),
    }


def _label_features(corpus: Corpus, stated: Sequence[Clause], properties: Properties) -> Features:
    """Features that find a field's own verbs: rare in general text, and often between terms here."""
    verb = np.array([clause.marks[1][0] for clause in stated])
    joined: defaultdict[str, set[Rule]] = defaultdict(set)
    for clause in stated:
        joined[clause.predicate.label].add(rule_of(clause))
    named = {label for label in joined if properties.names(label)}
    general = frequencies(corpus.language)
    frequency = np.array([general.get(corpus.lemmas[lemma], 0) for lemma in corpus.lemma[verb].tolist()])
    as_verb = corpus.tally("form", corpus.tagged(*LEXICAL_VERBS)) / corpus.tally("form").clip(1)
    return {
        "listed label": np.array(
            [one.predicate.relational or one.predicate.label in named for one in stated]
        ),
        "learned label": np.array([clause.predicate.precision for clause in stated]),
        "label's pairs": np.log([len(joined[clause.predicate.label]) for clause in stated]),
        "rare verb": -np.log10(np.maximum(frequency, RAREST)) - 4,
        "seldom a verb": np.isin(corpus.tag[verb], LEXICAL_VERBS) * (1 - as_verb[corpus.form[verb]]),
        "usual frame": _frame_share(corpus, verb),
    }


def _frame_share(corpus: Corpus, verb: Numbers) -> Floats:
    """How often each verb is followed by the preposition that follows it here, or by none."""
    key, after = corpus.key[verb], np.minimum(verb + 1, len(corpus.tag) - 1)
    preposition = np.where(corpus.tag[after] == Tag.PREPOSITION.value, corpus.key[after] + 1, 0)
    frames, frame = np.unique(key.astype(np.int64) << 32 | preposition, return_inverse=True)
    times = np.zeros(len(frames) + 1, np.intp)
    is_preposition = corpus.tagged(Tag.PREPOSITION)
    for part in corpus.parts:
        following = np.flatnonzero(is_preposition(part)) + part.tokens.start
        seen = corpus.key[following - 1].astype(np.int64) << 32 | corpus.key[following] + 1
        np.add.at(times, places_in(frames, seen), 1)
    uses = corpus.key_uses[key]
    with_any = corpus.tally("key", lambda part: np.roll(is_preposition(part), -1))[key]
    return np.asarray(np.where(preposition > 0, times[frame], uses - with_any) / (uses + 1))


def _end_features(
    reading: Reading, encoder: Encoder, stated: Sequence[Clause], subject: Numbers, target: Numbers
) -> Features:
    corpus, ends, known = reading.corpus, clauses(reading).ends, len(reading.terms)

    def padded(values: NDArray[Any], phrase: float = 0.0) -> Floats:
        return np.append(values, np.full(len(ends) - len(values), phrase))

    def total(values: NDArray[Any]) -> Floats:
        return np.asarray(values[subject].astype(np.float64) + values[target])

    is_phrase = np.arange(len(ends)) >= known
    names = [(end.label, number) for number, end in enumerate(ends[known:], known)]
    uses = np.zeros(len(ends), np.intp)
    for mentions in mentions_by_part(corpus, names):
        np.add.at(uses, mentions.term, 1)
    one_word = np.array([" " not in end.label for end in ends])
    first = np.array([(clause.marks[0][0], clause.marks[2][0]) for clause in stated])
    return {
        "phrases": total(is_phrase),
        "phrase of one word": total(is_phrase & one_word),
        "phrase's uses": total(np.log(np.clip(uses, 1, MOST_USES))),
        "termhood": total(np.log(padded(reading.termhood, PHRASE_TERMHOOD) + LOG_FLOOR)),
        "commonness": total(commonness_of([end.label for end in ends], corpus.language)),
        "other sense": total(padded(similarities(reading, encoder).other_sense)),
        "dependence": total(padded(clauses(reading).dependence) * one_word),
        "agency": (padded(clauses(reading).agency) * one_word)[subject],
        "names": (corpus.tag[first] == Tag.PROPER).sum(axis=1),
    }
