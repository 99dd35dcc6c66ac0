"""SPONTEX from items to a run."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from ontoenrich.methods.spontex import knowledge
from ontoenrich.methods.spontex.candidates import candidate_concepts, merged
from ontoenrich.methods.spontex.equivalence import equivalence_classes
from ontoenrich.methods.spontex.homographs import homographs
from ontoenrich.methods.spontex.items import Items
from ontoenrich.methods.spontex.neighbors import close_pairs
from ontoenrich.methods.spontex.rules import (
    NeighborSets,
    PairSet,
    Rule,
    labelled_rules,
    neighbor_sets,
    with_one_role,
)
from ontoenrich.methods.spontex.witnesses import Witnesses
from ontoenrich.mining.counting import SupportIndex
from ontoenrich.mining.sequences import Limits
from ontoenrich.model.progress import progress
from ontoenrich.model.run import Neighbor, Run
from ontoenrich.model.suggestions import Relation
from ontoenrich.ontology.snapshot import Ontology

ClassReading = Literal["siblings", "synonyms"]
Links = Mapping[tuple[int, int], str]


@dataclass
class Settings:
    min_support: int
    min_closeness: float
    min_implication: float
    limits: Limits
    hierarchy: bool
    neighbors: int
    limit: int
    reading: ClassReading


def expand(ontology: Ontology, items: Items, settings: Settings) -> Run:
    links, properties = knowledge.unlabelled_links(ontology, items), knowledge.property_items(ontology, items)
    # By the hierarchy, a concept meets its ancestors wherever it occurs, which tells nothing.
    barred = PairSet(knowledge.lineages(ontology, items) if settings.hierarchy else ())
    pairs = close_pairs(items.sequences, settings.min_support, settings.limits)
    sets = neighbor_sets(
        pairs, items.concepts, settings.min_closeness, settings.neighbors, PairSet(links), barred
    )
    support = SupportIndex(items.sequences, pairs.min_support, settings.limits).support
    label_merit = items.verb_share()
    label_merit[: items.concepts] = -1
    found = labelled_rules(sets, support, label_merit, settings.min_implication, barred)
    consistent = list(with_one_role(found, range(items.concepts), properties))
    rules = list(_best(consistent, settings.limit, links))

    witnesses = Witnesses(items, settings.limits)
    run = Run("spontex", language=items.corpus.language)
    run.neighbor_sets = list(_neighbors(sets, items, witnesses))
    run.relations = list(_relations(rules, items, witnesses, links, properties))
    run.equivalence_classes = equivalence_classes(run.relations)
    run.homographs = homographs(rules, items.terms, ontology, witnesses.units)
    documents = dict(
        zip((term.label for term in items.terms), items.sequences.item_supports().tolist(), strict=True)
    )
    run.concepts, run.held_out = candidate_concepts(
        run.relations, run.equivalence_classes, ontology, documents
    )
    for group in run.equivalence_classes:
        group.reading = settings.reading
    if settings.reading == "synonyms":
        run.concepts = merged(run.concepts, run.equivalence_classes)
    run.statistics = {
        "sequences": items.corpus.units,
        "min_support": pairs.min_support,
        "attested_concepts": items.concepts,
        "words": len(items.terms) - items.concepts,
        "rules": len(consistent),
        "rules_with_two_roles": len(found) - len(consistent),
        "links_labelled": sum(rule.names_link is not None for rule in run.relations),
    }
    return run


def _best(rules: Iterable[Rule], limit: int, links: Links) -> Iterator[Rule]:
    """The first rules, and beyond them the best for each unlabelled link."""
    unnamed = set(links)
    for rank, rule in enumerate(rules):
        if rank < limit or (rule.acting, rule.receiving) in unnamed:
            unnamed -= {(rule.acting, rule.receiving), (rule.receiving, rule.acting)}
            yield rule


def _neighbors(sets: NeighborSets, items: Items, witnesses: Witnesses) -> Iterator[Neighbor]:
    rows = zip(
        sets.concept.tolist(), sets.item.tolist(), sets.closeness.tolist(), sets.support.tolist(), strict=True
    )
    for done, (concept, item, closeness, support) in enumerate(rows):
        if not done % 1000:
            progress("Quoting evidence", done, len(sets.item))
        term, evidence = items.terms[item], witnesses.of_pair(concept, item)
        yield Neighbor(
            items.terms[concept].iri or "", term.label, round(closeness, 4), term.iri, support, evidence
        )


def _relations(
    rules: Iterable[Rule], items: Items, witnesses: Witnesses, links: Links, properties: Mapping[int, str]
) -> Iterator[Relation]:
    ids = set()  # Two concepts may share a label, and their rules then one id.
    for rule in rules:
        acting, label, receiving = (items.terms[item] for item in rule[:3])
        relation = Relation(
            subject=acting,
            label=label.label,
            object=receiving,
            language=items.corpus.language,
            confidence=round(rule.score, 4),
            reason=f'"{label.label}" shares a sentence with one of them in {rule.support} of the '
            f'{round(rule.support / rule.rate)} documents where "{receiving.label}" follows "{acting.label}"',
            documents=rule.support,
            evidence=witnesses.of_rule(*rule[:3]),
            measures={"relationship_level": round(rule.level, 4), "implication_rate": round(rule.rate, 4)},
            property=properties.get(rule.label),
            names_link=links.get((rule.acting, rule.receiving)),
        )
        if relation.id not in ids:
            ids.add(relation.id)
            yield relation
