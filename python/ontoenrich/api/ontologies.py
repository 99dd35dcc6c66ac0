"""Opening an ontology, and telling what was read from it."""

import warnings
from collections import Counter
from typing import Any

from ontoenrich.model.files import PathLike
from ontoenrich.ontology.sources import OntologySource, read_closure, read_ontology


def load(path: PathLike) -> Any:
    """A file in any syntax as a live owlready2 ontology, in a world of its own.

    Imports come from `catalog-v001.xml`. No code is run and no network is used.
    """
    from ontoenrich.ontology.live import make_live

    closure = read_closure(path)
    if left_out := closure.documents[0].left_out:
        lost = f"these were not loaded, so a saved copy will lack them: {', '.join(left_out)}"
        warnings.warn(f"{path}: {lost}. To change the file, give `apply` its path.", stacklevel=2)
    return make_live(closure)


def inspect(ontology: OntologySource) -> dict[str, Any]:
    """What was read from a file, a live ontology or an rdflib graph.

    `concepts` counts the classes and SKOS concepts that it declares itself, deprecated ones too. The other
    counts take in its imports, and `current` is the number of concepts that suggestions can build on.
    """
    read = read_ontology(ontology)
    current = read.current
    names = [name for concept in current for name in concept.names if name.kind != "iri"]
    labelled = [{name.language for name in concept.names if name.kind == "label"} for concept in current]
    languages = Counter(language for each in labelled for language in sorted(each))
    return {
        "path": read.path,
        "iri": read.iri,
        "syntax": read.syntax,
        "idiom": read.idiom,
        "concepts": read.declared_concepts,
        "current": len(current),
        "deprecated": len(read.concepts) - len(current),
        "imported": sum(concept.imported for concept in current),
        "roots": sum(not concept.parents for concept in current),
        "is_a": sum(len(concept.parents) for concept in current),
        "links": len(read.links),
        "individuals": len(read.individuals),
        "properties": len(read.properties),
        "languages": dict(languages.most_common()),
        "unlabelled": labelled.count(set()),
        "synonyms": sum(name.kind != "label" for name in names),
        "defined": sum(bool(concept.definitions) for concept in current),
        "label_property": read.conventions.label,
        "synonym_property": read.conventions.synonyms.get("exact"),
        "definition_property": read.conventions.definition,
        "imports": read.files[1:],
        "missing_imports": read.missing_imports,
    }
