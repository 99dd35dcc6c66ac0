"""A small ontology with an import, and a run on it written by hand, for the plugin's tests."""

from ontoenrich import Run
from ontoenrich.model.run import DocumentInfo, EquivalenceClass, Neighbor, Node
from ontoenrich.model.suggestions import (
    Definition,
    Evidence,
    Nearby,
    NewConcept,
    Parent,
    Relation,
    Synonym,
    Term,
)

FLOOD, RAIN, HAZARD, SHORE, FIRM, OLD = (f"https://example.org/EX_000000{number}" for number in range(1, 7))
WIND = "https://example.org/upper#Wind"
PREFIXES = """@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
"""
ONTOLOGY = f"""{PREFIXES}
<https://example.org/ex> a owl:Ontology ; owl:imports <https://example.org/upper> .
<{FLOOD}> a owl:Class ; rdfs:label "flood" ; rdfs:subClassOf <{HAZARD}> .
<{RAIN}> a owl:Class ; rdfs:label "rain" .
<{HAZARD}> a owl:Class ; rdfs:label "hazard" .
<{SHORE}> a owl:Class ; rdfs:label "bank" ; rdfs:subClassOf <{FLOOD}> .
<{FIRM}> a owl:Class ; rdfs:label "bank" ; rdfs:subClassOf <{HAZARD}> .
<{OLD}> a owl:Class ; rdfs:label "old flood" ; owl:deprecated true .
"""
UPPER = (
    f'{PREFIXES}<https://example.org/upper> a owl:Ontology .\n<{WIND}> a owl:Class ; rdfs:label "wind" .\n'
)
CATALOG = """<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">
<uri name="https://example.org/upper" uri="upper.ttl"/></catalog>"""
TEXT = "Notes.\n𝄞 Rain causes a flash\nflood. The end."
PASSAGE = Evidence("notes.txt", 7, 35, TEXT[7:35], [(2, 6), (16, 27), (22, 27)])
PARENTS = [Parent(FLOOD, 0.8, "flood"), Parent(HAZARD, 0.3, "hazard"), Parent(RAIN, 0.01, "rain")]


def term(label, parents=PARENTS[1:], **more):
    return NewConcept(label=label, language="en", confidence=0.5, parents=parents, **more)


FLASH = term("flash flood", PARENTS, evidence=[PASSAGE])
SURGE = term("surge", definition=Definition("A sudden rise.", drafted=True))
FIRE = term("fire", new_branch=True, drafted=True)
WILDFIRE = term("wildfire", under="fire")
RAINFALL = term("rainfall", same_as=RAIN, nearest=[Nearby(RAIN, "rain", 0.9)])
LEVEE = term("levee", [Parent(SHORE, 0.6, "bank"), Parent(FIRM, 0.2, "bank")])
STORM_SURGE = term("storm surge", PARENTS)
GALE = Synonym(label="gale", iri=WIND, concept="wind", language="en")
VARIANTS = [
    Synonym(label=label, iri=iri, concept=concept, language="en", group="spelling variants")
    for label, iri, concept in [("hasard", HAZARD, "hazard"), ("floode", FLOOD, "flood")]
]
CAUSES = Relation(
    label="causes",
    language="en",
    subject=Term("rain", RAIN),
    object=Term("flash flood"),
    measures={"relationship_level": 0.25, "implication_rate": 1.0},
    flags=["a weaker rule"],
)


def write(folder):
    """Returns the ontology's file. `run.json` lies beside it."""
    folder.mkdir(parents=True, exist_ok=True)
    files = {"ex.ttl": ONTOLOGY, "upper.ttl": UPPER, "catalog-v001.xml": CATALOG, "notes.txt": TEXT}
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    run = Run("enrich", language="en", synonyms=[GALE, *VARIANTS], relations=[CAUSES])
    run.concepts = [FLASH, SURGE, FIRE, WILDFIRE, RAINFALL, LEVEE, STORM_SURGE]
    members = [CAUSES.object, Term("mud")]
    run.equivalence_classes = [EquivalenceClass(CAUSES.subject, "causes", "acting", members, [CAUSES.id])]
    run.neighbor_sets = [Neighbor(RAIN, "Flash flood", 0.5), Neighbor(RAIN, "hazard", 0.25, HAZARD)]
    run.hierarchy = {FLOOD: Node("flood", [HAZARD]), RAIN: Node("rain"), HAZARD: Node("hazard")}
    run.documents = {"notes.txt": DocumentInfo(str(folder / "notes.txt"))}
    run.save(folder / "run.json")
    return folder / "ex.ttl"
