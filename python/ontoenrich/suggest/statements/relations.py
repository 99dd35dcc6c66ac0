"""Labelled association rules that a sentence states and a curator would want."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from ontoenrich.corpus.matching import term_key
from ontoenrich.methods.spontex.equivalence import equivalence_classes
from ontoenrich.model.decisions import Decision
from ontoenrich.model.run import EquivalenceClass
from ontoenrich.model.suggestions import NewConcept, Relation, Term, plain
from ontoenrich.ranking.logistic import probability
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.association import Floats, association
from ontoenrich.suggest.statements.clauses import Clause, clauses
from ontoenrich.suggest.statements.meanings import Meanings
from ontoenrich.suggest.statements.properties import Properties
from ontoenrich.suggest.statements.rates import rule_measures
from ontoenrich.suggest.statements.support import Support

LEAST_CONFIDENCE = 0.22
PHRASE_TERMHOOD = 0.1
TOO_FEW_TO_TELL = 3  # Expected meetings below which a count says nothing about chance.
SYNONYM_SIMILARITY = 0.85


def find_relations(
    reading: Reading, encoder: Encoder, decisions: Sequence[Decision] = (), limit: int = 300
) -> list[Relation]:
    """The best rule for each pair of terms that neither the ontology nor a decision already relates."""
    stated: dict[tuple[int, str, int], list[Clause]] = defaultdict(list)
    for clause in clauses(reading).found:
        stated[clause.subject, clause.predicate.label, clause.object].append(clause)
    if not stated:
        return []
    corpus, terms = reading.corpus, clauses(reading).ends
    rules = [group[0] for group in stated.values()]
    supports = [Support.of(corpus, group) for group in stated.values()]
    properties = Properties(reading.ontology, corpus.language)
    odds = _log_odds(reading, encoder, rules, supports, properties) + _learned(reading, rules, decisions)
    past = [one for decision in decisions if isinstance(one := decision.suggestion, Relation)]
    taken = {_pair(one.subject, one.object) for one in past}
    rejected = [decision.suggestion for decision in decisions if decision.status == "rejected"]
    unwanted = {term_key(one.label, corpus.language) for one in rejected if isinstance(one, NewConcept)}

    chosen: list[tuple[Clause, Relation]] = []
    for row in np.argsort(-odds, kind="stable"):
        rule, support, confidence = rules[row], supports[row], round(float(probability(odds[row])), 3)
        if confidence < LEAST_CONFIDENCE or len(chosen) >= limit:
            break
        subject, target = terms[rule.subject], terms[rule.object]
        if _pair(subject, target) in taken or properties.are_related(subject, target):
            continue
        if any(not end.iri and term_key(end.label, corpus.language) in unwanted for end in (subject, target)):
            continue
        taken.add(_pair(subject, target))
        chosen.append((rule, _relation(reading, rule, support, confidence, properties)))
    return _measured(reading, chosen)


def group_relations(relations: Sequence[Relation], encoder: Encoder) -> list[EquivalenceClass]:
    """The rules' equivalence classes. Members are read as synonyms if their meanings all but coincide."""
    classes = equivalence_classes(relations)
    for group in classes:
        vectors = encoder.encode([member.label for member in group.members])
        concepts = sum(member.iri is not None for member in group.members)
        if concepts < 2 and (vectors @ vectors.T).min() >= SYNONYM_SIMILARITY:
            group.reading = "synonyms"
    return classes


def _relation(
    reading: Reading, rule: Clause, support: Support, confidence: float, properties: Properties
) -> Relation:
    corpus, ends = reading.corpus, clauses(reading).ends
    subject, label, target = ends[rule.subject], rule.predicate.label, ends[rule.object]
    fitting, link = properties.fitting(subject, label, target), properties.unlabelled_link(subject, target)
    reasons = [support.reason()]
    if fitting:
        reasons.append(f"fits the property “{fitting.label(corpus.language)}”")
    if link:
        reasons.append("names a link that has no label")
    return Relation(
        subject=subject,
        label=label,
        object=target,
        property=fitting.iri if fitting else None,
        names_link=link,
        confidence=confidence,
        reason="; ".join(reasons),
        language=corpus.language,
        documents=support.documents,
        evidence=support.evidence(corpus),
    )


def _pair(one: Term, other: Term) -> frozenset[str]:
    return frozenset((plain(one.label), plain(other.label)))


def _log_odds(
    reading: Reading, encoder: Encoder, rules: list[Clause], supports: list[Support], properties: Properties
) -> Floats:
    subject, target = np.array([(rule.subject, rule.object) for rule in rules]).T
    phrases = clauses(reading).ends[len(reading.terms) :]
    pairs, meanings = association(reading), Meanings(reading, encoder, phrases)
    termhood = np.append(reading.termhood, np.full(len(phrases), PHRASE_TERMHOOD))
    place, met = pairs.find(subject, target)
    surprise = np.where(met, np.append(pairs.surprise, 0)[place], 0)
    commonness = meanings.commonness()
    other_sense = meanings.other_sense(commonness)
    named = {label for label in {rule.predicate.label for rule in rules} if properties.names(label)}
    odds = (
        -0.65
        + 1.6 * np.log([support.weight for support in supports])
        + 2.1 * np.array([rule.predicate.relational or rule.predicate.label in named for rule in rules])
        + 0.2 * np.log1p(surprise)
        + 1.5 * np.minimum(meanings.likeness(subject, target), 0.35)
        + 0.4 * np.log(termhood[subject] * termhood[target] + 0.01)
        - 0.6 * (commonness[subject] + commonness[target])
        - 1.0 * (other_sense[subject] + other_sense[target])
    )
    return np.where((surprise > 0) | (pairs.expected(subject, target) < TOO_FEW_TO_TELL), odds, -np.inf)


def _learned(reading: Reading, rules: list[Clause], decisions: Sequence[Decision]) -> Floats:
    """How far the curator's verdicts on the same label or the same terms move each rule's log-odds."""
    accepted, rejected = Counter[tuple[str, str]](), Counter[tuple[str, str]]()

    def parts(subject: str, label: str, target: str) -> list[tuple[str, str]]:
        return [("term", plain(subject)), ("label", plain(label)), ("term", plain(target))]

    for decision in decisions:
        if isinstance(past := decision.suggestion, Relation):
            verdicts = rejected if decision.status == "rejected" else accepted
            verdicts.update(parts(past.subject.label, past.label, past.object.label))
    if not accepted and not rejected:
        return np.zeros(len(rules))
    terms = clauses(reading).ends
    return np.array(
        [
            sum(
                np.log((accepted[part] + 2) / (rejected[part] + 2))
                for part in parts(terms[rule.subject].label, rule.predicate.label, terms[rule.object].label)
            )
            for rule in rules
        ]
    )


def _measured(reading: Reading, chosen: list[tuple[Clause, Relation]]) -> list[Relation]:
    if chosen:
        subject, target = np.array([(rule.subject, rule.object) for rule, _ in chosen]).T
        verbs = [int(reading.corpus.lemma[rule.marks[1][0]]) for rule, _ in chosen]
        for (_, relation), measures in zip(
            chosen, rule_measures(reading, subject, verbs, target), strict=True
        ):
            relation.measures = measures
    return [relation for _, relation in chosen]
