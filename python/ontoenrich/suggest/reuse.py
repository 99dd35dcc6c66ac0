"""Terms that a reference ontology already has."""

from collections.abc import Sequence

from ontoenrich.model.suggestions import NewConcept
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.suggest.names import Names
from ontoenrich.suggest.placement.query import Query


def offer_reuse(
    terms: Sequence[NewConcept],
    queries: Sequence[Query],
    references: Sequence[Ontology],
    ontology: Ontology,
    language: str,
) -> None:
    """Give terms the IRI of the first reference that has them, whose parents then count as stated kinds."""
    number = {concept.iri: at for at, concept in enumerate(ontology.current)} if references else {}
    for reference in references:
        names = Names.of(reference)
        for term, query in zip(terms, queries, strict=True):
            found = names.the_one(term.label, language)
            if found is None or term.reuse:
                continue
            if own := ontology.concepts.get(found.iri):
                term.flags.append(f'the reference has it as a name of "{own.label(language)}"')
                continue
            term.reuse = found.iri
            term.reason += f'; the reference has it as "{found.label(language)}"'
            query.usage.kinds |= {number[parent]: 2.0 for parent in found.parents if parent in number}
