"""The IRIs of the standard vocabularies, and what they mean to us."""

import re
from collections.abc import Mapping

from ontoenrich.ontology.snapshot import NameKind

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
SKOS_XL = "http://www.w3.org/2008/05/skos-xl#"
DCTERMS = "http://purl.org/dc/terms/"
DC = "http://purl.org/dc/elements/1.1/"
OBO = "http://purl.obolibrary.org/obo/"
OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"
BUILT_IN_PREFIXES = {"rdf": RDF, "rdfs": RDFS, "owl": OWL, "xsd": XSD}
PREFIXES = {
    **BUILT_IN_PREFIXES,
    "skos": SKOS,
    "skosxl": SKOS_XL,
    "dcterms": DCTERMS,
    "obo": OBO,
    "oboInOwl": OBO_IN_OWL,
}

RDF_TYPE = RDF + "type"
RDFS_LABEL = RDFS + "label"
RDFS_COMMENT = RDFS + "comment"
SUBCLASS_OF = RDFS + "subClassOf"
SUBPROPERTY_OF = RDFS + "subPropertyOf"
RDFS_CLASS = RDFS + "Class"
OWL_CLASS = OWL + "Class"
OWL_THING = OWL + "Thing"
OWL_NOTHING = OWL + "Nothing"
OWL_ONTOLOGY = OWL + "Ontology"
OWL_IMPORTS = OWL + "imports"
NAMED_INDIVIDUAL = OWL + "NamedIndividual"
OBJECT_PROPERTY = OWL + "ObjectProperty"
DATA_PROPERTY = OWL + "DatatypeProperty"
ANNOTATION_PROPERTY = OWL + "AnnotationProperty"
ON_PROPERTY = OWL + "onProperty"
SOME_VALUES_FROM = OWL + "someValuesFrom"
SKOS_CONCEPT = SKOS + "Concept"
OBO_DEFINITION = OBO + "IAO_0000115"
OBO_NAMESPACE = OBO_IN_OWL + "hasOBONamespace"
OBO_XREF = OBO_IN_OWL + "hasDbXref"
OBO_SYNONYM_TYPE = OBO_IN_OWL + "hasSynonymType"
OBO_SYNONYMS = {
    scope: f"{OBO_IN_OWL}has{scope.title()}Synonym" for scope in ("exact", "broad", "narrow", "related")
}

# Where an entity has several labels in one language, the earlier property wins.
NAME_PROPERTIES: dict[str, NameKind] = {
    SKOS + "prefLabel": "label",
    RDFS_LABEL: "label",
    OBO + "IAO_0000111": "label",
    SKOS + "altLabel": "exact",
    SKOS + "hiddenLabel": "hidden",
    OBO_SYNONYMS["exact"]: "exact",
    OBO_SYNONYMS["broad"]: "broad",
    OBO_SYNONYMS["narrow"]: "narrow",
    OBO_SYNONYMS["related"]: "related",
    OBO_IN_OWL + "hasSynonym": "related",
    OBO + "IAO_0000118": "exact",
    DCTERMS + "alternative": "exact",
    "http://schema.org/alternateName": "exact",
    "https://schema.org/alternateName": "exact",
}
DEFINITION_PROPERTIES = (OBO_DEFINITION, SKOS + "definition", OBO + "IAO_0000600")
LAST_RESORT_DEFINITIONS = (DCTERMS + "description", DC + "description", RDFS_COMMENT, SKOS + "scopeNote")

_WORD_BOUNDARY = re.compile(r"[\W_]+|(?<=[a-zß-ÿ])(?=[A-ZÀ-Þ])|(?<=[A-Z0-9])(?=[A-Z][a-z]{2})")
_PLAIN_NAME = re.compile(r"\w(?:[\w.-]*[\w-])?", re.ASCII)


def abbreviated(iri: str, prefixes: Mapping[str, str] = PREFIXES) -> str:
    """`prefix:name` where that is valid in every syntax, else `<iri>`."""
    fitting = [
        (-len(namespace), prefix, iri[len(namespace) :])
        for prefix, namespace in prefixes.items()
        if iri.startswith(namespace) and _PLAIN_NAME.fullmatch(iri, len(namespace))
    ]
    return ":".join(min(fitting)[1:]) if fitting else f"<{iri}>"


def local_name(iri: str) -> str:
    return iri.rstrip("/#").rpartition("#")[2].rpartition("/")[2].rpartition(":")[2]


def words_of(name: str) -> str:
    """The words in a name such as `FlashFlood`, `flash_flood` or `DNASequence`."""
    return " ".join(filter(None, _WORD_BOUNDARY.split(name)))
