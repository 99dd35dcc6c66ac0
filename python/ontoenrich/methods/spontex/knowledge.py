"""What the ontology already says about the items."""

from ontoenrich.corpus.matching import term_keys
from ontoenrich.languages import DEFAULT_LANGUAGE
from ontoenrich.methods.spontex.items import Items
from ontoenrich.model.suggestions import plain
from ontoenrich.ontology.snapshot import Ontology

VAGUE_PROPERTIES = {
    "http://www.w3.org/2004/02/skos/core#related",
    "http://www.w3.org/2004/02/skos/core#relatedMatch",
    "http://www.w3.org/2000/01/rdf-schema#seeAlso",
    "http://purl.org/dc/terms/relation",
    "http://purl.org/dc/elements/1.1/relation",
}
VAGUE_NAMES = {"related", "related to", "is related to", "related term", "associated with", "see also"}


def concept_items(items: Items) -> dict[str, int]:
    return {term.iri: item for item, term in enumerate(items.terms) if term.iri}


def unlabelled_links(ontology: Ontology, items: Items) -> dict[tuple[int, int], str]:
    """For two concepts, in either order, the property that joins them without saying how."""
    vague = VAGUE_PROPERTIES | {
        iri for iri, prop in ontology.properties.items() if plain(prop.label(DEFAULT_LANGUAGE)) in VAGUE_NAMES
    }
    numbers, links = concept_items(items), {}
    for link in ontology.links:
        if link.property in vague and link.subject in numbers and link.object in numbers:
            a, b = numbers[link.subject], numbers[link.object]
            links[a, b] = links[b, a] = link.property
    return links


def lineages(ontology: Ontology, items: Items) -> list[tuple[int, int]]:
    """Each concept with each of its ancestors."""
    numbers = concept_items(items)
    return [
        (item, numbers[above])
        for iri, item in numbers.items()
        for above in ontology.ancestors([iri])
        if above in numbers
    ]


def property_items(ontology: Ontology, items: Items) -> dict[int, str]:
    """The words that are already the name of a relation, with its IRI."""
    language = items.corpus.language
    used = {link.property for link in ontology.links}
    relations = [
        p for p in ontology.properties.values() if not p.deprecated and (p.kind == "object" or p.iri in used)
    ]
    keys = term_keys([prop.label(language) for prop in relations], language)
    iris = {key: prop.iri for key, prop in zip(keys, relations, strict=True)}
    words = term_keys([term.label for term in items.terms[items.concepts :]], language)
    return {item: iris[key] for item, key in enumerate(words, items.concepts) if key in iris}
