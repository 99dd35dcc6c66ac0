"""Which of the ontology's properties a relation's label means, and what the ontology already links."""

from collections import defaultdict

from ontoenrich.languages import DEFAULT_LANGUAGE, get_language
from ontoenrich.model.suggestions import Term, plain
from ontoenrich.ontology.snapshot import Ontology, Property
from ontoenrich.ontology.vocabulary import SKOS

UNLABELLED = {SKOS + "related", "http://www.w3.org/2000/01/rdf-schema#seeAlso"}
UNLABELLED_NAMES = {"related", "related to", "see also", "has related"}


class Properties:
    def __init__(self, ontology: Ontology, language: str) -> None:
        self._ontology, grammar = ontology, get_language(language).grammar
        self._copulas = f"{grammar.copula} ", f"{get_language(DEFAULT_LANGUAGE).grammar.copula} "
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
        self._links: dict[frozenset[str | None], list[str]] = defaultdict(list)
        for link in ontology.links:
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
        return next((one for one in named if self._allows(one, subject, target)), None)

    def _allows(self, one: Property, subject: Term, target: Term) -> bool:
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

    def unlabelled_link(self, one: Term, other: Term) -> str | None:
        links = self._links.get(frozenset((one.iri, other.iri)), [])
        return next((link for link in links if link in self._unlabelled), None)
