"""Limiting a run to one branch of the ontology."""

import difflib
from itertools import chain

from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import NewConcept, plain
from ontoenrich.ontology.obo_ids import OboIds
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.ontology.vocabulary import local_name


def branch_named(ontology: Ontology, name: str) -> set[str]:
    """The IRIs at and below the concept with this IRI, OBO id, label, synonym or local name."""
    name = str(name)  # An rdflib term equals no string.
    for iri in (name, OboIds(ontology.prefixes).iri(name)):
        if iri in ontology.concepts and not ontology.concepts[iri].deprecated:
            return ontology.descendants([iri])
    names = [(own.text, own.kind == "label", c.iri) for c in ontology.current for own in c.names]
    names += [(local_name(concept.iri), False, concept.iri) for concept in ontology.current]
    typed = (plain(name), plain(name.rpartition(" (")[0]))
    spoken = [(own.language, c.iri) for c in ontology.current for own in c.names if plain(own.text) in typed]
    names += [(ontology.display_name(iri, language), False, iri) for language, iri in spoken]
    matches = [(is_label, iri) for text, is_label, iri in names if plain(text) == plain(name)]
    iris = sorted({iri for is_label, iri in matches if is_label} or {iri for _, iri in matches})
    if len(iris) > 1:
        choices = ", ".join(
            f'"{ontology.display_name(iri, spoken[0][0] if spoken else "")}" <{iri}>' for iri in iris
        )
        raise OntoenrichError(f'focus: several concepts are called "{name}"; give one of {choices}')
    if not iris:
        close = difflib.get_close_matches(name, sorted({text for text, _, _ in names}), 3, 0.75)
        hint = f"; did you mean {' or '.join(close)}?" if close else ""
        raise OntoenrichError(f'focus: the ontology has no concept called "{name}"{hint}')
    return ontology.descendants(iris)


def keep_branch(run: Run, branch: set[str]) -> None:
    """Keep the terms whose place is in the branch, and all else that touches it or them."""
    terms = {term.label: term for term in run.concepts + run.individuals}

    def is_inside(term: NewConcept) -> bool:
        line = [term]
        while (above := terms.get(line[-1].under or "")) and above not in line:
            line.append(above)
        top = line[-1]
        place = top.same_as or (top.parents[0].iri if top.parents and not top.new_branch else None)
        return place in branch

    lists = run.concepts, run.individuals, run.reserve.concepts
    for listed in lists:
        listed[:] = filter(is_inside, listed)
    for term in chain(*lists):
        term.parents = [parent for parent in term.parents if parent.iri in branch]
    members = branch | {term.label for term in run.concepts + run.individuals}
    run.synonyms = [synonym for synonym in run.synonyms if synonym.iri in branch]
    run.definitions = [definition for definition in run.definitions if definition.iri in branch]
    run.is_a = [link for link in run.is_a if branch & {link.iri, link.parent.iri}]
    run.neighbor_sets = [neighbor for neighbor in run.neighbor_sets if neighbor.concept in branch]
    run.relations = [
        rule
        for rule in run.relations
        if members & {end.iri or end.label for end in (rule.subject, rule.object)}
    ]
