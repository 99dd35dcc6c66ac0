"""SPONTEX from items to a run."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from ontoenrich.methods.spontex import knowledge
from ontoenrich.methods.spontex.candidates import candidate_concepts
from ontoenrich.methods.spontex.clause_rules import RuleFinder, Thresholds
from ontoenrich.methods.spontex.clauses import ClauseItems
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

LITERAL_SENSE = 0.1  # About the share of the literal setting's best rules that make sense.

Links = Mapping[tuple[int, int], str]
Findings = tuple[NeighborSets, list[Rule], Callable[[Rule], Relation]]


@dataclass
class Settings:
    min_support: int
    min_closeness: float
    min_implication: float
    limits: Limits
    hierarchy: bool
    neighbors: int
    limit: int


class Expansion:
    """The steps that follow the choice of items."""

    def __init__(self, ontology: Ontology, items: Items, settings: Settings) -> None:
        self._ontology, self._items, self._settings = ontology, items, settings
        self._links = knowledge.unlabelled_links(ontology, items)
        self._properties = knowledge.property_items(ontology, items)
        # By the hierarchy, a concept meets its ancestors wherever it occurs, which tells nothing.
        self._barred = PairSet(knowledge.lineages(ontology, items) if settings.hierarchy else ())
        self._pairs = close_pairs(items.sequences, settings.min_support, settings.limits)
        reach = 0 if isinstance(items, ClauseItems) else min(settings.limits.gap, settings.limits.window - 1)
        self._witnesses = Witnesses(items, reach)

    def run(self) -> Run:
        """Its new concepts have the parents that the equivalence classes give them."""
        items, witnesses = self._items, self._witnesses
        sets, found, relation_of = (
            self._of_clauses(items) if isinstance(items, ClauseItems) else self._literal()
        )
        consistent = list(with_one_role(found, range(items.concepts), self._properties))
        rules = list(_best(consistent, self._settings.limit, self._links))

        run = Run("spontex", language=items.corpus.language)
        run.neighbor_sets = list(self._neighbors(sets))
        # Two concepts may share a label, and their rules then one id.
        relations: dict[str, Relation] = {}
        for rule in rules:
            relation = relation_of(rule)
            relation.property = self._properties.get(rule.label)
            relation.names_link = self._links.get((rule.acting, rule.receiving))
            relations.setdefault(relation.id, relation)
        run.relations = list(relations.values())
        run.equivalence_classes = equivalence_classes(run.relations)
        run.homographs = homographs(rules, items.terms, self._ontology, witnesses.documents_of)
        ends = {item for rule in rules for item in (rule.acting, rule.receiving) if item >= items.concepts}
        documents = {items.terms[item].label: len(witnesses.documents_of(item)) for item in ends}
        run.concepts, run.held_out = candidate_concepts(
            run.relations, run.equivalence_classes, self._ontology, documents
        )
        run.statistics = {
            "sequences": items.units,
            "min_support": self._pairs.min_support,
            "attested_concepts": items.concepts,
            "words": len(items.terms) - items.concepts,
            "rules": len(consistent),
            "rules_with_two_roles": len(found) - len(consistent),
            "links_labelled": sum(rule.names_link is not None for rule in run.relations),
        }
        return run

    def _of_clauses(self, items: ClauseItems) -> Findings:
        settings = self._settings
        thresholds = Thresholds(self._pairs.min_support, settings.min_closeness, settings.min_implication)
        finder = RuleFinder(items, thresholds)
        rules = finder.ranked(finder.rules(self._barred))
        offered = list(_best(rules, settings.limit, self._links))
        return (
            finder.neighbor_sets(self._pairs, offered, settings.neighbors, self._barred),
            rules,
            finder.relation,
        )

    def _literal(self) -> Findings:
        items, settings, linked = self._items, self._settings, PairSet(self._links)
        sets = neighbor_sets(
            self._pairs, items.concepts, settings.min_closeness, settings.neighbors, linked, self._barred
        )
        support = SupportIndex(items.sequences, self._pairs.min_support, settings.limits).support
        label_merit = items.verb_share()
        label_merit[: items.concepts] = -1
        rules = labelled_rules(sets, support, label_merit, settings.min_implication, self._barred)
        return sets, rules, self._literal_relation

    def _literal_relation(self, rule: Rule) -> Relation:
        acting, label, receiving = (self._items.terms[item] for item in rule[:3])
        return Relation(
            subject=acting,
            label=label.label,
            object=receiving,
            language=self._items.corpus.language,
            confidence=round(LITERAL_SENSE * rule.score, 4),
            reason=f'"{label.label}" shares a sentence with one of them in {rule.support} of the '
            f'{round(rule.support / rule.rate)} sequences where "{receiving.label}" follows "{acting.label}"',
            documents=self._witnesses.documents_of_rule(*rule[:3]),
            evidence=self._witnesses.of_rule(*rule[:3]),
            measures=rule.measures(),
        )

    def _neighbors(self, sets: NeighborSets) -> Iterator[Neighbor]:
        terms, witnesses = self._items.terms, self._witnesses
        rows = zip(sets.concept.tolist(), sets.item.tolist(), sets.closeness.tolist(), strict=True)
        for done, (concept, item, closeness) in enumerate(rows):
            if not done % 1000:
                progress("Quoting evidence", done, len(sets.item))
            yield Neighbor(
                terms[concept].iri or "",
                terms[item].label,
                round(closeness, 4),
                terms[item].iri,
                witnesses.documents_of_pair(concept, item),
                witnesses.of_pair(concept, item),
            )


def _best(rules: Iterable[Rule], limit: int, links: Links) -> Iterator[Rule]:
    """The first rules, and beyond them the best for each unlabelled link."""
    unnamed = set(links)
    for rank, rule in enumerate(rules):
        if rank < limit or (rule.acting, rule.receiving) in unnamed:
            unnamed -= {(rule.acting, rule.receiving), (rule.receiving, rule.acting)}
            yield rule
