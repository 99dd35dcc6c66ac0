"""SPONTEX's measures, for the pairs and rules that the statements chose."""

from collections.abc import Sequence

import numpy as np

from ontoenrich.corpus.matching import find_mentions
from ontoenrich.methods.spontex.measures import closeness, implication_rate, relationship_level
from ontoenrich.mining.counting import SupportIndex
from ontoenrich.mining.sequences import Sequences
from ontoenrich.suggest.parsing.clauses import Clause
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.association import Floats, Numbers, association
from ontoenrich.suggest.statements.clauses import clauses


def closeness_of(reading: Reading, one: Numbers, other: Numbers) -> Floats:
    mentions = association(reading).mentions
    return closeness(_index(reading, mentions.term, mentions.first).support, one, other)


def rule_measures(reading: Reading, rules: Sequence[Clause]) -> list[dict[str, float]]:
    if not rules:
        return []
    corpus, ends = reading.corpus, clauses(reading).ends
    subject, target = np.array([(rule.subject, rule.object) for rule in rules]).T
    verb = corpus.lemma[[rule.marks[1][0] for rule in rules]]
    wanted, size = np.union1d(subject, target), len(ends)
    phrases = find_mentions(
        corpus, [(ends[end].label, end) for end in wanted[wanted >= len(reading.terms)].tolist()], nested=True
    )
    terms = np.isin(reading.mentions.term, wanted)
    verbs = np.flatnonzero(np.isin(corpus.lemma, verb, kind="table"))
    items = np.concatenate([reading.mentions.term[terms], phrases.term, corpus.lemma[verbs] + size])
    support = _index(
        reading, items, np.concatenate([reading.mentions.first[terms], phrases.first, verbs])
    ).support
    label = verb + size
    columns = {
        "closeness": closeness(support, subject, target),
        "relationship_level": relationship_level(support, subject, label, target),
        "implication_rate": implication_rate(support, subject, label, target),
    }
    return [
        {name: round(float(rates[row]), 3) for name, rates in columns.items()} for row in range(len(label))
    ]


def _index(reading: Reading, items: Numbers, tokens: Numbers) -> SupportIndex:
    sentence = reading.corpus.sentence[tokens]
    return SupportIndex(Sequences.of(items, sentence, reading.corpus.sentence_unit[sentence]))
