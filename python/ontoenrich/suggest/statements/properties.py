"""Which of the ontology's properties a relation's label means, and what the ontology already links."""

from collections import defaultdict
from functools import cache

from ontoenrich.languages import DEFAULT_LANGUAGE, get_language
from ontoenrich.languages.data import table
from ontoenrich.model.suggestions import Term, plain
from ontoenrich.ontology.snapshot import Link, Ontology, Property
from ontoenrich.ontology.vocabulary import SKOS

UNLABELLED = {SKOS + "related", "http://www.w3.org/2000/01/rdf-schema#seeAlso"}
UNLABELLED_NAMES = {"related", "related to", "see also", "has related"}
LONGEST_CHAIN = 3


class Properties:
    def __init__(self, ontology: Ontology, language: str) -> None:
        self._ontology, grammar = ontology, get_language(language).grammar
        self._copulas = f"{grammar.copula} ", f"{table(f'{DEFAULT_LANGUAGE}/grammar.toml')['copula']} "
        self._same = [sorted(self._bare(label) for label in group) for group in grammar.same_relation]
        linking = {link.property for link in ontology.links}
        self._named: dict[str, list[Property]] = defaultdict(list)
        for one in ontology.properties.values():
            if not one.deprecated and (one.kind == "object" or one.iri in linking):
                for name in one.names_in(language) or one.names_in(DEFAULT_LANGUAGE):
                    if name.kind in ("label", "exact", "iri"):
                        self._named[self._bare(name.text)].append(one)
        self._unlabelled = UNLABELLED | {
            one.iri for name in UNLABELLED_NAMES for one in self._named.get(name, [])
        }
        self._inherited, self._usual_ends = cache(self._links_of), cache(self._ends_of)
        self._links: dict[frozenset[str | None], list[str]] = defaultdict(list)
        self.named_links: dict[str, list[Link]] = defaultdict(list)  # By subject.
        for link in ontology.links:
            if link.property not in self._unlabelled and link.property in ontology.properties:
                self.named_links[link.subject].append(link)
            self._links[frozenset((link.subject, link.object))].append(link.property)

    def _bare(self, label: str) -> str:
        return plain(label).removeprefix(self._copulas[0]).removeprefix(self._copulas[1])

    def names(self, label: str) -> bool:
        return self._bare(label) in self._named

    def fitting(self, subject: Term, label: str, target: Term) -> Property | None:
        """The property of this name, or else of this meaning, whose domain and range allow the two ends."""
        name = self._bare(label)
        names = [name, *(other for group in self._same if name in group for other in group)]
        named = (one for name in names for one in self._named.get(name, []))
        return next((one for one in named if self.allows(one, subject, target)), None)

    def allows(self, one: Property, subject: Term, target: Term) -> bool:
        """A domain or range is inherited. A new term has no place yet, so it meets none."""
        chain, seen = [one], {one.iri}
        for member in chain:
            parents = [iri for iri in member.parents if iri in self._ontology.properties and iri not in seen]
            seen.update(parents)
            chain += [self._ontology.properties[iri] for iri in parents]
        return all(self._meets(subject, p.domains) and self._meets(target, p.ranges) for p in chain)

    def _meets(self, term: Term, classes: list[str]) -> bool:
        required = {iri for iri in classes if iri in self._ontology.concepts}
        return not required or (term.iri is not None and required <= self._ontology.ancestors([term.iri]))

    def are_related(self, one: Term, other: Term) -> bool:
        """Whether the ontology already says how the two are related, in its hierarchy or by a named link."""
        if one.iri is None or other.iri is None:
            return False
        links = self._links.get(frozenset((one.iri, other.iri)), [])
        return (
            any(link not in self._unlabelled for link in links)
            or one.iri in self._ontology.ancestors([other.iri])
            or other.iri in self._ontology.ancestors([one.iri])
        )

    def linking(self, one: str, other: str) -> set[str]:
        """The properties that lead from a concept or its ancestors to the other, in a few steps of one."""
        found: set[str] = set()
        reached = self._inherited(one)
        for _ in range(LONGEST_CHAIN):
            found |= {iri for iri, end in reached if end == other}
            reached = {step for iri, end in reached for step in self._inherited(end) if step[0] == iri}
        return found

    def are_usual(self, iri: str, subject: Term, target: Term) -> bool:
        """Whether each end is a concept that the property has at that end, or a sibling or child of one."""
        return all(
            end.iri is not None and not usual.isdisjoint([end.iri, *self._ontology.concepts[end.iri].parents])
            for end, usual in zip((subject, target), self._usual_ends(iri), strict=True)
        )

    def _ends_of(self, iri: str) -> list[set[str]]:
        concepts = self._ontology.concepts
        pairs = [(link.subject, link.object) for link in self._ontology.links if link.property == iri]
        return [
            {one for end in ends for one in (end, *concepts[end].parents)}
            for ends in zip(*pairs, strict=True)
        ]

    def _links_of(self, concept: str) -> set[tuple[str, str]]:
        above = self._ontology.ancestors([concept])
        return {(link.property, link.object) for iri in above for link in self.named_links.get(iri, ())}

    def unlabelled_link(self, one: Term, other: Term) -> str | None:
        links = self._links.get(frozenset((one.iri, other.iri)), [])
        return next((link for link in links if link in self._unlabelled), None)
