"""Labelled association rules that a sentence states and a curator would want."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.arrays import Floats, Span, all_overlap
from ontoenrich.corpus.evidence import quote
from ontoenrich.corpus.matching import term_key
from ontoenrich.methods.spontex.equivalence import equivalence_classes
from ontoenrich.model.decisions import Decision
from ontoenrich.model.derived import once
from ontoenrich.model.run import EquivalenceClass
from ontoenrich.model.suggestions import WEAKER_RULE, NewConcept, Relation, Term, plain
from ontoenrich.ranking.features import Features
from ontoenrich.ranking.logistic import Logistic, probability
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.parsing.clauses import Clause
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.association import association
from ontoenrich.suggest.statements.clauses import clauses
from ontoenrich.suggest.statements.properties import Properties
from ontoenrich.suggest.statements.rates import rule_measures
from ontoenrich.suggest.statements.relation_features import Rule, relation_features, rule_of
from ontoenrich.suggest.statements.support import Support
from ontoenrich.suggest.statements.wordings import with_wordings

WEIGHTS = "relations"
LEAST_CONFIDENCE = 0.55
LEAST_FOR_FIRST = 0.4  # For a concept that has no rule yet.
LEAST_IN_RESERVE, RESERVE = 0.25, 150
PER_TERM = 8
ODDS_MERIT = 5.0  # Of a sentence to quote, beside its readability.
TOO_FEW_TO_TELL = 3  # Expected meetings below which a count says nothing about chance.
VERDICT_SMOOTHING = 2
SYNONYM_SIMILARITY = 0.85


class Relations(NamedTuple):
    """Best first. Those in `reserve` are too doubtful to offer unaided."""

    offered: list[Relation]
    reserve: list[Relation]


class Candidates:
    """Every clause of a reading, with its features."""

    def __init__(self, reading: Reading, encoder: Encoder) -> None:
        self.properties = Properties(reading.ontology, reading.corpus.language)
        self.clauses, self.wordings = with_wordings(reading, self.properties)
        self.rows: defaultdict[Rule, list[int]] = defaultdict(list)
        for row, clause in enumerate(self.clauses):
            self.rows[rule_of(clause)].append(row)
        self.supports = {
            rule: Support.of(reading.corpus, [self.clauses[row] for row in rows])
            for rule, rows in self.rows.items()
        }
        self.features: Features = {}
        if self.clauses:
            self.features = relation_features(reading, encoder, self.clauses, self.supports, self.properties)


candidates = once(Candidates)


def find_rules(reading: Reading, encoder: Encoder, decisions: Sequence[Decision] = ()) -> Relations:
    """A rule is offered if it is among the best few of a concept, or of both ends where neither is one."""
    found, ends = candidates(reading, encoder), clauses(reading).ends
    if not found.clauses:
        return Relations([], [])
    odds = Logistic.shipped(WEIGHTS).log_odds(found.features) + _after_verdicts(
        ends, found.clauses, decisions
    )
    odds[_meet_by_chance(reading, found)] = -np.inf
    confidence = probability(odds).round(3)
    offered, reserve = _chosen(
        reading, found, confidence, OpenPairs(found.properties, decisions, reading.corpus.language)
    )
    relations = [_relation(reading, found, row, odds, confidence[row]) for row in offered + reserve]
    for relation, measures in zip(
        relations, rule_measures(reading, [found.clauses[row] for row in offered + reserve]), strict=True
    ):
        relation.measures = measures
    return Relations(relations[: len(offered)], relations[len(offered) :])


def group_relations(relations: Sequence[Relation], encoder: Encoder) -> list[EquivalenceClass]:
    """The rules' equivalence classes. Members are read as synonyms if their meanings all but coincide."""
    classes = equivalence_classes([rule for rule in relations if WEAKER_RULE not in rule.flags])
    for group in classes:
        vectors = encoder.encode([member.label for member in group.members])
        concepts = sum(member.iri is not None for member in group.members)
        if concepts < 2 and (vectors @ vectors.T).min() >= SYNONYM_SIMILARITY:
            group.reading = "synonyms"
    return classes


class OpenPairs:
    """The pairs of terms that neither the ontology, a decision nor an earlier rule relates."""

    def __init__(self, properties: Properties, decisions: Sequence[Decision], language: str) -> None:
        self._properties, self._language = properties, language
        past = [one for decision in decisions if isinstance(one := decision.suggestion, Relation)]
        self._taken = {_pair(one.subject, one.object) for one in past}
        rejected = [decision.suggestion for decision in decisions if decision.status == "rejected"]
        self._unwanted = {term_key(one.label, language) for one in rejected if isinstance(one, NewConcept)}

    def take(self, one: Term, other: Term) -> bool:
        if _pair(one, other) in self._taken or self._properties.are_related(one, other):
            return False
        if any(not end.iri and term_key(end.label, self._language) in self._unwanted for end in (one, other)):
            return False
        self._taken.add(_pair(one, other))
        return len(_pair(one, other)) == 2


def _pair(one: Term, other: Term) -> frozenset[str]:
    return frozenset((plain(one.label), plain(other.label)))


def _chosen(
    reading: Reading, found: Candidates, confidence: Floats, pairs: OpenPairs
) -> tuple[list[int], list[int]]:
    """The rows to offer and to keep in reserve, best first, with one rule for a pair of terms.

    It lowers the `confidence` of a second reading of the same words, and of a link that no verb states.
    """
    ends = clauses(reading).ends
    offered, reserve, rules = list[int](), list[int](), Counter[int]()
    readings: defaultdict[Span, list[Clause]] = defaultdict(list)  # By their verb.
    hopeful = np.count_nonzero(confidence >= LEAST_IN_RESERVE)
    for row in np.argsort(-confidence, kind="stable")[:hopeful].tolist():
        clause = found.clauses[row]
        pair, rivals = (clause.subject, clause.object), readings[clause.marks[1]]
        counts = [rules[end] for end in pair if ends[end].iri] or [max(rules[end] for end in pair) or 1]
        is_first = 0 in counts
        is_sure = confidence[row] >= (LEAST_FOR_FIRST if is_first else LEAST_CONFIDENCE)
        # A second reading of the same words is only worth showing to a concept that has no other rule.
        is_second = any(all_overlap(clause.marks, rival.marks) for rival in rivals)
        if min(counts) >= PER_TERM or (is_second and not is_first):
            continue
        fits = is_sure or (max(pair) < len(reading.terms) and len(reserve) < RESERVE)
        if fits and pairs.take(ends[clause.subject], ends[clause.object]):
            rivals.append(clause)
            if is_second or "no verb" in clause.doubts:
                confidence[row] = min(confidence[row], LEAST_CONFIDENCE)
            (offered if is_sure else reserve).append(row)
            rules.update(pair * bool(is_sure))
    return sorted(offered, key=lambda row: -confidence[row]), reserve


def _meet_by_chance(reading: Reading, found: Candidates) -> NDArray[np.bool_]:
    subject, target = np.array([(clause.subject, clause.object) for clause in found.clauses]).T
    expected = association(reading).expected(subject, target)
    return np.asarray((found.features["surprise"] == 0) & (expected >= TOO_FEW_TO_TELL))


def _relation(reading: Reading, found: Candidates, row: int, odds: Floats, confidence: float) -> Relation:
    corpus, ends, clause = reading.corpus, clauses(reading).ends, found.clauses[row]
    subject, label, target = ends[clause.subject], clause.predicate.label, ends[clause.object]
    support, link = found.supports[rule_of(clause)], found.properties.unlabelled_link(subject, target)
    reasons, meant = [support.reason()], clause.predicate.property
    if wording := found.wordings.get(clause):
        reasons.append(f"“{wording.text}” also words {wording.links} of the ontology's “{label}” links")
    elif fitting := found.properties.fitting(subject, label, target):
        reasons.append(f"fits the property “{fitting.label(corpus.language)}”")
        meant = fitting.iri
    if link:
        reasons.append("names a link that has no label")
    best = {
        found.clauses[at].sentence: at for at in sorted(found.rows[rule_of(clause)], key=odds.__getitem__)
    }
    marked = {sentence: found.clauses[at].marks for sentence, at in best.items()}
    return Relation(
        subject=subject,
        label=label,
        object=target,
        property=meant,
        names_link=link,
        confidence=float(confidence),
        reason="; ".join(reasons),
        language=corpus.language,
        documents=support.documents,
        evidence=quote(corpus, marked, {sentence: ODDS_MERIT * odds[at] for sentence, at in best.items()}),
    )


def _after_verdicts(ends: list[Term], stated: list[Clause], decisions: Sequence[Decision]) -> Floats:
    """How far the curator's verdicts on the same label or the same terms move each clause's log-odds."""
    accepted, rejected = Counter[tuple[str, str]](), Counter[tuple[str, str]]()

    def parts(subject: Term, label: str, target: Term) -> list[tuple[str, str]]:
        return [("term", plain(subject.label)), ("label", plain(label)), ("term", plain(target.label))]

    for decision in decisions:
        if isinstance(past := decision.suggestion, Relation):
            verdicts = rejected if decision.status == "rejected" else accepted
            verdicts.update(parts(past.subject, past.label, past.object))
    if not accepted and not rejected:
        return np.zeros(len(stated))
    counts = np.array(
        [
            [
                (accepted[part], rejected[part])
                for part in parts(ends[one.subject], one.predicate.label, ends[one.object])
            ]
            for one in stated
        ]
    )
    smoothed = np.log(counts + VERDICT_SMOOTHING).sum(axis=1)
    return np.asarray(smoothed[:, 0] - smoothed[:, 1])
