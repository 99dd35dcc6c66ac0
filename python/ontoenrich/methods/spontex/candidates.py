"""The new concepts that the rules bring, and where they may belong.

A rule links a new term to a concept; it does not say that one is a kind of the other. So a parent is offered
only where an equivalence class puts the term beside existing concepts: it is then one of theirs.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace

from ontoenrich.model.run import EquivalenceClass, HeldOut
from ontoenrich.model.suggestions import NewConcept, Parent, Relation
from ontoenrich.ontology.snapshot import Ontology

PARENTS = 5
RULES_NAMED = 3
ENOUGH_HELD_OUT = 20

# For each parent, the siblings that speak for it, each with the class that holds both.
Votes = dict[str, dict[str, EquivalenceClass]]


def candidate_concepts(
    rules: list[Relation], classes: list[EquivalenceClass], ontology: Ontology, documents: Mapping[str, int]
) -> tuple[list[NewConcept], HeldOut | None]:
    """One concept for each new term, in the order of their best rules."""
    rules_of: dict[str, list[Relation]] = defaultdict(list)
    for rule in rules:
        for term in (rule.subject, rule.object):
            if not term.iri:
                rules_of[term.label].append(rule)
    votes = _votes(rules, classes, ontology)
    rates, held_out = _rates_by_rank(votes, ontology)
    concepts = []
    for label, own in rules_of.items():
        best, parents = own[0], []
        for iri, rate in zip(_ranked(votes[label]), rates, strict=False):
            sibling, group = next(iter(votes[label][iri].items()))
            ends = (group.anchor.label, "both") if group.role == "acting" else ("both", group.anchor.label)
            reason = f"beside {sibling}: {ends[0]} –{group.label}→ {ends[1]}"
            parents.append(Parent(iri, round(rate, 4), ontology.concepts[iri].label(best.language), reason))
        concepts.append(
            NewConcept(
                label=label,
                language=best.language,
                confidence=best.confidence,
                reason="linked by " + "; ".join(rule.statement() for rule in own[:RULES_NAMED]),
                documents=documents[label],
                evidence=best.evidence,
                measures=best.measures | {"rules": len(own)},
                parents=parents,
            )
        )
    return concepts, held_out


def merged(concepts: list[NewConcept], classes: list[EquivalenceClass]) -> list[NewConcept]:
    """The paper's reading: the new terms of a class, largest class first, are the names of one concept."""
    left = {concept.label: concept for concept in concepts}
    heads = {}
    for group in classes:
        names = [member.label for member in group.members if not member.iri]
        if free := [left.pop(name) for name in names if name in left]:
            head, *others = free
            synonyms = [name for name in names if name != head.label]
            heads[head.label] = replace(head, synonyms=synonyms, variants=[other.label for other in others])
    kept = left | heads
    return [kept[concept.label] for concept in concepts if concept.label in kept]


def _votes(rules: list[Relation], classes: list[EquivalenceClass], ontology: Ontology) -> dict[str, Votes]:
    """By the member's IRI or, for a new term, its label."""
    votes: dict[str, Votes] = defaultdict(lambda: defaultdict(dict))
    partners = {
        (a.iri or a.label, b.iri) for r in rules for a, b in ((r.subject, r.object), (r.object, r.subject))
    }
    for group in classes:
        for sibling in group.members:
            for parent in ontology.concepts[sibling.iri].parents if sibling.iri else ():
                for member in group.members:
                    key = member.iri or member.label
                    is_other = member != sibling and parent != key and (key, parent) not in partners
                    if is_other and not ontology.concepts[parent].deprecated:
                        votes[key][parent].setdefault(sibling.label, group)
    return votes


def _ranked(votes: Votes) -> list[str]:
    return sorted(votes, key=lambda parent: -len(votes[parent]))[:PARENTS]


def _rates_by_rank(votes: dict[str, Votes], ontology: Ontology) -> tuple[list[float], HeldOut | None]:
    """How often the parent at each rank is a true one, for the members that are concepts already."""
    hits = [
        [parent in ontology.concepts[key].parents for parent in _ranked(own)]
        for key, own in votes.items()
        if key in ontology.concepts
    ]
    right = Counter(rank for row in hits for rank, hit in enumerate(row) if hit)
    rates = sorted(
        ((right[rank] + 0.5 ** (rank + 1)) / (len(hits) + 2) for rank in range(PARENTS)), reverse=True
    )
    if len(hits) < ENOUGH_HELD_OUT:
        return rates, None
    return rates, HeldOut(
        len(hits), round(right[0] / len(hits), 4), round(sum(map(any, hits)) / len(hits), 4)
    )
