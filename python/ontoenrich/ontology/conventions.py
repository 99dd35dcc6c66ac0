"""How an ontology says things, so that additions can say them the same way."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping

from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.graph import Graph
from ontoenrich.ontology.naming import Naming, language_of, name_texts
from ontoenrich.ontology.snapshot import Conventions

SKOS_NAMES = v.SKOS + "prefLabel", v.SKOS + "altLabel"
_PAV, _PROV = "http://purl.org/pav/", "http://www.w3.org/ns/prov#"
_PEOPLE = (
    v.OBO_IN_OWL + "created_by",
    *(namespace + name for namespace in (v.DCTERMS, v.DC) for name in ("contributor", "creator")),
    v.OBO + "IAO_0000117",
    _PAV + "createdBy",
    _PROV + "wasAttributedTo",
)
_PROVENANCE = {
    "name": _PEOPLE,
    "orcid": _PEOPLE,
    "date": (
        v.OBO_IN_OWL + "creation_date",
        v.DCTERMS + "created",
        v.DCTERMS + "date",
        v.DC + "date",
        v.DCTERMS + "issued",
        _PAV + "createdOn",
        _PROV + "generatedAtTime",
    ),
    "source": (v.DCTERMS + "source", v.DC + "source"),
    "definition source": (v.OBO + "IAO_0000119",),
}


def conventions_of(graph: Graph, concepts: Container[str], naming: Naming, idiom: str) -> Conventions:
    """`graph` is the ontology's own file, without its imports."""
    tags = {
        predicate: Counter(text[1] for subject, text in name_texts(graph, predicate) if subject in concepts)
        for predicate in (*naming.names, *naming.definitions)
    }

    def commonest(predicates: Iterable[str], default: str) -> str:
        used = [predicate for predicate in predicates if tags[predicate]]
        return max(used, key=lambda predicate: tags[predicate].total(), default=default)

    def named(kind: str) -> list[str]:
        # A property for short forms alone is no place for other synonyms.
        short_forms = ("abbreviation", "acronym")
        found = [predicate for predicate, its_kind in naming.names.items() if its_kind == kind]
        return [predicate for predicate in found if not predicate.lower().endswith(short_forms)]

    obo_style = idiom == "obo" or (idiom == "owl" and _follows_obo(graph, concepts, tags))
    if idiom == "skos":
        label, exact = SKOS_NAMES
    else:
        label = commonest(named("label"), v.RDFS_LABEL)
        usual = v.OBO_SYNONYMS["exact"] if obo_style else SKOS_NAMES[1]
        exact = usual if idiom == "obo" else commonest(named("exact"), usual)
    synonyms = {
        scope: commonest(named(scope), usual if obo_style else exact)
        for scope, usual in v.OBO_SYNONYMS.items()
    }
    definition = v.OBO_DEFINITION if obo_style else v.SKOS + "definition"
    if idiom != "obo":
        if idiom == "owl" and not obo_style:
            definition = commonest(v.LAST_RESORT_DEFINITIONS, definition)
        definition = commonest(
            [p for p in naming.definitions if p not in v.LAST_RESORT_DEFINITIONS], definition
        )

    roles = {"label": label, "synonym": exact, "definition": definition}
    counts = {role: tags[predicate] or tags[label] for role, predicate in roles.items()}
    spellings = sum(counts.values(), Counter[str]())
    conventions = Conventions(
        label=label,
        label_copies=[other for other in named("label") if tags[other] and _copies(graph, label, other)],
        synonyms=synonyms | {"exact": exact},
        definition=definition,
        tagged={role: idiom != "obo" and 2 * count[""] <= count.total() for role, count in counts.items()},
        tags={language_of(tag): tag for _, tag in sorted(_well_formed(spellings))},
        obo_style=obo_style,
        rdfs_classes=len(graph.instances(v.RDFS_CLASS)) > 2 * len(graph.instances(v.OWL_CLASS)),
    )
    _add_provenance(conventions, graph, concepts)
    if idiom == "skos":
        _add_skos_forms(conventions, graph, concepts)
    return conventions


def _well_formed(tags: Counter[str]) -> list[tuple[int, str]]:
    """Each tag after its count. No syntax but XML can hold `en_US`."""
    return [(count, "-".join(tag.replace("_", " ").split())) for tag, count in tags.items() if tag.strip()]


def _follows_obo(graph: Graph, concepts: Container[str], tags: Mapping[str, Counter[str]]) -> bool:
    """By its properties, or by living in the OBO Foundry's namespace."""
    labelled = [iri for iri in graph.subjects(v.RDFS_LABEL) if iri in concepts]
    homes = graph.headers() or labelled
    in_foundry = 2 * sum(iri.startswith(v.OBO) for iri in homes) > len(homes)
    usual_definition = 2 * tags[v.OBO_DEFINITION].total() > len(labelled)
    return in_foundry or usual_definition or any(tags[predicate] for predicate in v.OBO_SYNONYMS.values())


def _add_provenance(conventions: Conventions, graph: Graph, concepts: Container[str]) -> None:
    logical = graph.instances(v.OBJECT_PROPERTY, v.DATA_PROPERTY)
    for fact, predicates in _PROVENANCE.items():
        pairs = graph.links if fact == "orcid" else graph.texts
        # ODK's checks refuse Dublin Core's old elements, and a contributor that is no IRI.
        barred = (v.DC, *[v.DCTERMS + "contributor"] * (fact == "name")) if conventions.obo_style else ()
        uses = {
            predicate: sum(subject in concepts for subject, _ in pairs(predicate))
            for predicate in predicates
            if predicate not in logical and not predicate.startswith(barred)
        }
        if any(uses.values()):
            conventions.provenance[fact] = max(uses, key=uses.__getitem__)
    dates = [
        text for subject, text in graph.texts(conventions.provenance.get("date", "")) if subject in concepts
    ]
    if forms := Counter((len(text) > len("2000-01-01"), datatype) for text, _, datatype in sorted(dates)):
        conventions.dates_have_time, conventions.date_type = forms.most_common(1)[0][0]


def _copies(graph: Graph, label: str, other: str) -> bool:
    """Whether most of the things with a label have the same text under this other property."""
    if other == label:
        return False
    labels = {(subject, text[0]) for subject, text in name_texts(graph, label)}
    copied = {subject for subject, text in name_texts(graph, other) if (subject, text[0]) in labels}
    return 2 * len(copied) > len({subject for subject, _ in labels})


def _add_skos_forms(conventions: Conventions, graph: Graph, concepts: Container[str]) -> None:
    def uses(predicate: str) -> int:
        return sum(subject in concepts for subject in graph.subjects(predicate))

    def usual(one: str, other: str) -> tuple[bool, bool]:
        """Which of two equivalent forms are the rule; with neither in use, the first."""
        first, second = uses(one), uses(other)
        return 2 * first >= second, 2 * second > first

    conventions.plain_labels, conventions.xl_labels = usual(v.SKOS + "prefLabel", v.SKOS_XL + "prefLabel")
    conventions.broader, conventions.narrower = usual(v.SKOS + "broader", v.SKOS + "narrower")
    related = set(graph.links(v.SKOS + "related"))
    mutual = sum((other, one) in related for one, other in related)
    conventions.related_both_ways = 2 * mutual > len(related) if related else conventions.narrower
    conventions.top_concept_of = bool(graph.links(v.SKOS + "topConceptOf"))
    conventions.has_top_concept = bool(graph.links(v.SKOS + "hasTopConcept"))
