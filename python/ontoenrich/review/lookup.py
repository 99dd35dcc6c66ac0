"""Finding the concept that a curator means by what they type."""

from collections.abc import Callable
from functools import cached_property

from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import Term, plain
from ontoenrich.ontology.obo_ids import OboIds
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.review.edits import IRI


class Unknown(OntoenrichError):
    """Neither the ontology nor the run has the `name`."""

    def __init__(self, name: str) -> None:
        super().__init__(f'no concept is called "{name}"')
        self.name = name


class Lookup:
    """`new_term` gives the label that the run has for a new term's id or present name."""

    def __init__(self, run: Run, ontology: Ontology | None, new_term: Callable[[str], str | None]) -> None:
        self._run, self._ontology, self._new_term = run, ontology, new_term

    def find(self, name: str) -> Term:
        """The concept with this IRI, OBO id or label. A new term has no IRI."""
        name, ontology, language = name.strip(), self._ontology, self._run.language
        if node := self._run.hierarchy.get(name):
            return Term(node.label, name)
        iri = OboIds(ontology.prefixes if ontology else {}).iri(name)
        if ontology and iri in ontology.concepts:
            return Term(ontology.display_name(iri, language), iri)
        namesakes = [concept.iri for concept in ontology.labelled(name, language)] if ontology else []
        iris = namesakes or self._by_label.get(plain(name), [])
        if len(iris) > 1:
            names = ", ".join(self.labels[iri] if namesakes else iri for iri in iris)
            raise OntoenrichError(f'several concepts are called "{name}"; give one of {names}')
        if iris:
            return Term(self.labels[iris[0]], iris[0])
        if new := self._new_term(name):
            return Term(new)
        if iri == name and IRI.fullmatch(name):  # An editor may hold it unsaved. Planning checks it.
            return Term("", name)
        raise Unknown(name)

    @cached_property
    def labels(self) -> dict[str, str]:
        """The name of each concept that can be chosen, by IRI. Namesakes are told apart."""
        if ontology := self._ontology:
            return {c.iri: ontology.display_name(c.iri, self._run.language) for c in ontology.current}
        return {iri: node.label for iri, node in self._run.hierarchy.items()}

    @cached_property
    def _by_label(self) -> dict[str, list[str]]:
        iris: dict[str, list[str]] = {}
        for iri, label in self.labels.items():
            iris.setdefault(plain(label), []).append(iri)
        return iris
