"""What every command that makes a Run does last."""

from collections.abc import Iterator

from ontoenrich import cache
from ontoenrich.corpus.arrays import Corpora
from ontoenrich.model.run import DocumentInfo, Node, OntologyInfo, Run
from ontoenrich.model.suggestions import (
    Evidence,
    IsA,
    Nearby,
    NewConcept,
    NewDefinition,
    Parent,
    Relation,
    Suggestion,
    Synonym,
    Term,
)
from ontoenrich.ontology.snapshot import Ontology

SIBLINGS_SHOWN = 8


def complete(run: Run, ontology: Ontology | None, corpora: Corpora | None) -> Run:
    """Give a run what its viewers need of the ontology and the documents."""
    if ontology:
        run.ontology = OntologyInfo(
            ontology.path,
            ontology.iri,
            ontology.fingerprint,
            ontology.idiom,
            len(ontology.concepts),
            ontology.missing_imports,
        )
        run.hierarchy = _hierarchy(run, ontology)
        _tell_namesakes_apart(run, ontology)
    if corpora:
        documents = (document for corpus in corpora.by_language for document in corpus.documents.covers)
        quoted = _passages(run)
        cited = {passage.document for passage in quoted}
        run.documents = {d.id: DocumentInfo(d.path, d.title, d.citation) for d in documents if d.id in cited}
        for passage in quoted:
            passage.citation = run.documents[passage.document].citation
        run.skipped = corpora.skipped
        read = sum(len(corpus.documents) for corpus in corpora.by_language)
        run.statistics = {"documents": read, "duplicates": corpora.duplicates} | run.statistics
    cache.trim()
    return run


def other_languages(corpora: Corpora) -> list[str]:
    """The notes of a method that reads the largest corpus alone."""
    return [
        f"Left out {len(other.documents):,} documents in {other.language}: the method reads one language."
        for other in corpora.by_language[1:]
    ]


def concepts_named(suggestion: Suggestion) -> Iterator[str]:
    """The IRIs of the existing concepts that a suggestion speaks of."""
    match suggestion:
        case NewConcept():
            yield from (parent.iri for parent in suggestion.parents)
            yield from (nearby.iri for nearby in suggestion.nearest)
            yield from filter(None, [suggestion.same_as])
        case Relation():
            yield from filter(None, (suggestion.subject.iri, suggestion.object.iri))
        case IsA():
            yield from filter(None, (suggestion.iri, suggestion.parent.iri))
        case Synonym() | NewDefinition():
            yield suggestion.iri


def _hierarchy(run: Run, ontology: Ontology) -> dict[str, Node]:
    shown = {
        iri for suggestion in (*run.suggestions(), *run.reserve.ends) for iri in concepts_named(suggestion)
    }
    shown |= {iri for neighbor in run.neighbor_sets for iri in (neighbor.concept, neighbor.iri) if iri}
    for new in run.concepts + run.individuals:
        for parent in new.parents[:3]:
            shown.update(ontology.children.get(parent.iri, [])[:SIBLINGS_SHOWN])
    concepts = [
        ontology.concepts[iri] for iri in sorted(ontology.ancestors(shown & ontology.concepts.keys()))
    ]
    return {
        c.iri: Node(ontology.display_name(c.iri, run.language), c.parents, len(ontology.children[c.iri]))
        for c in concepts
    }


def _tell_namesakes_apart(run: Run, ontology: Ontology) -> None:
    def shown(iri: str | None, label: str, language: str) -> str:
        if iri not in ontology.concepts or len(ontology.labelled(label, language or run.language)) < 2:
            return label
        return ontology.display_name(iri or "", language or run.language)

    for suggestion in (*run.suggestions(), *run.reserve.ends):
        named: list[Term | Parent | Nearby | IsA | NewDefinition] = []
        match suggestion:
            case NewConcept():
                named = [*suggestion.parents, *suggestion.nearest]
            case Relation():
                named = [suggestion.subject, suggestion.object]
            case IsA():
                named = [suggestion, suggestion.parent]
            case NewDefinition():
                named = [suggestion]
            case Synonym():
                suggestion.concept = shown(suggestion.iri, suggestion.concept, suggestion.language)
        for one in named:
            one.label = shown(one.iri, one.label, suggestion.language)
    for neighbor in run.neighbor_sets:
        neighbor.label = shown(neighbor.iri, neighbor.label, run.language)


def _passages(run: Run) -> list[Evidence]:
    suggestions = [*run.suggestions(), *run.reserve.concepts, *run.reserve.relations]
    evidence = [passage for suggestion in suggestions for passage in suggestion.evidence]
    evidence += [passage for neighbor in run.neighbor_sets for passage in neighbor.evidence]
    definitions = [new.definition for new in run.concepts + run.individuals + run.reserve.concepts]
    definitions += [new.definition for new in run.definitions]
    evidence += [definition.source for definition in definitions if definition and definition.source]
    return evidence
