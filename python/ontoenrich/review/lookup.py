"""Finding the concept that a curator means by what they type."""

from collections.abc import Callable
from functools import cached_property

from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import NewConcept, Term, plain
from ontoenrich.ontology.obo_ids import OboIds
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.review.edits import IRI


class Lookup:
    """`ontology` is called only when the run itself does not know a name."""

    def __init__(self, run: Run, ontology: Callable[[], Ontology | None]) -> None:
        self._run, self._ontology = run, ontology

    def find(self, name: str) -> Term:
        """The concept with this IRI, OBO id or label. A new concept of the run has no IRI."""
        if node := self._run.hierarchy.get(name):
            return Term(node.label, name)
        ontology = self._ontology()
        iri = OboIds(ontology.prefixes if ontology else {}).iri(name)
        iris = [iri] if iri in self.labels else self._by_label.get(plain(name), [])
        if len(iris) > 1:
            raise OntoenrichError(f'several concepts are called "{name}"; give one of {", ".join(iris)}')
        if iris:
            return Term(self.labels[iris[0]], iris[0])
        if new := self.new_concept(name):
            return Term(new.label)
        if iri == name and IRI.fullmatch(name):  # An editor may hold it unsaved. Planning checks it.
            return Term("", name)
        raise OntoenrichError(f'no concept is called "{name}"')

    def new_concept(self, term: str) -> NewConcept | None:
        return self._new_concepts.get(plain(term))

    @cached_property
    def labels(self) -> dict[str, str]:
        """The label of each concept that can be chosen, by IRI."""
        if ontology := self._ontology():
            return {concept.iri: concept.label(self._run.language) for concept in ontology.current}
        return {iri: node.label for iri, node in self._run.hierarchy.items()}

    @cached_property
    def _by_label(self) -> dict[str, list[str]]:
        iris: dict[str, list[str]] = {}
        for iri, label in self.labels.items():
            iris.setdefault(plain(label), []).append(iri)
        return iris

    @cached_property
    def _new_concepts(self) -> dict[str, NewConcept]:
        concepts = self._run.individuals + self._run.concepts
        variants = {plain(variant): concept for concept in concepts for variant in concept.variants}
        return variants | {plain(concept.label): concept for concept in concepts}
