import pytest

import ontoenrich
from browser import PROGRAM, chromium
from ontoenrich.api.runs import complete
from ontoenrich.model.run import DocumentInfo, EquivalenceClass, Homograph, Neighbor, Run, Skipped
from ontoenrich.model.suggestions import (
    Definition,
    Evidence,
    IsA,
    Nearby,
    NewConcept,
    NewDefinition,
    Parent,
    Relation,
    Synonym,
    Term,
)
from ontoenrich.ontology.sources import read_ontology

PARENTS = {"Event": "", "Flood": "Event", "Storm": "Event", "Rain": "Event", "Surge": "", "Dam": ""}


@pytest.fixture
def namespace():
    return "https://example.org/water#"


@pytest.fixture
def ontology(tmp_path, namespace):
    lines = [f"@prefix : <{namespace}> . @prefix owl: <http://www.w3.org/2002/07/owl#> ."]
    lines += ["@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> ."]
    for name, parent in PARENTS.items():
        above = f"; rdfs:subClassOf :{parent}" if parent else ""
        lines.append(f':{name} a owl:Class; rdfs:label "{name.lower()}"@en{above} .')
    path = tmp_path / "private-folder" / "water.ttl"
    path.parent.mkdir()
    path.write_text("\n".join(lines) + "\n")
    return path


@pytest.fixture
def run(ontology):
    """A suggestion of every kind, from documents in a folder whose name must not travel."""
    snapshot = read_ontology(ontology)
    base = snapshot.current[0].iri.removesuffix("Dam")

    def term(name):
        return Term(name.lower(), base + name)

    def candidate(label, confidence, *parents, **more):
        placed = [Parent(base + name, confidence / (at + 1), name.lower()) for at, name in enumerate(parents)]
        return NewConcept(label=label, language="en", confidence=confidence, parents=placed, **more)

    document = str(ontology.with_name("storms.pdf"))
    passage = Evidence(
        document, 0, 34, "🌧🌧 Heavy rain causes flash floods.", [(9, 13), (21, 33), (27, 33)], 4
    )
    cited = Evidence("b", 0, 21, "A dam holds a stream.", [(2, 5)])
    shared = {"language": "en", "confidence": 0.6, "evidence": [passage]}
    rule = Relation(subject=term("Rain"), label="causes", object=Term("flash flood"), **shared)
    run = Run(
        "enrich",
        language="en",
        settings={"known": [document]},
        notes=[f"Could not open {document}"],
        skipped=[Skipped(document, f"{document} is scanned")],
        concepts=[
            candidate("flash flood", 0.9, "Flood", "Storm", evidence=[passage], documents=2),
            candidate(
                "déluge", 0.7, "Rain", "Flood", definition=Definition("much rain", passage), documents=7
            ),
            candidate("weir", 0.3, "Dam", evidence=[cited]),
        ],
        individuals=[candidate("Storm Anna", 0.8, "Storm", individual=True)],
        synonyms=[Synonym(label="inundation", iri=base + "Flood", concept="flood", **shared)],
        relations=[rule, Relation(subject=term("Flood"), label="stops", object=term("Dam"), **shared)],
        is_a=[IsA(label="surge", iri=base + "Surge", parent=term("Flood"), **shared)],
        definitions=[
            NewDefinition(label="dam", iri=base + "Dam", definition=Definition("a wall", cited), **shared)
        ],
        neighbor_sets=[Neighbor(base + "Rain", "storm", 0.75, base + "Storm", 3, [passage])],
        equivalence_classes=[EquivalenceClass(term("Rain"), "causes", "acting", [rule.object], [rule.id])],
        homographs=[Homograph("shower", [term("Rain"), term("Storm")])],
    )
    complete(run, snapshot, None)
    run.ontology.missing_imports = [ontology.with_name("other.owl").as_uri()]
    run.documents = {
        document: DocumentInfo(document),
        "b": DocumentInfo(document, "On dams", "DOI:10.1000/1"),
    }
    return run


@pytest.fixture
def grown(run):
    """With new terms under each other, a new branch, a probable synonym and spelling variants."""
    flood, dam = run.concepts[0].parents[0], run.concepts[2].parents[0]

    def term(label, **fields):
        return NewConcept(label=label, language="en", confidence=0.2, parents=[dam], **fields)

    run.concepts += [
        term("crump weir", under="weir", definition=Definition("A triangular weir.", drafted=True)),
        term("small crump weir", under="crump weir"),
        term("sediment", new_branch=True, drafted=True),
        term("spate", same_as=flood.iri, nearest=[Nearby(flood.iri, "flood", 0.9)]),
    ]
    run.synonyms += [
        Synonym(label=label, iri=parent.iri, concept=parent.label, language="en", group="spelling variants")
        for label, parent in (("floode", flood), ("damme", dam))
    ]
    return run


@pytest.fixture(scope="module")
def browser():
    if not PROGRAM:
        pytest.skip("needs Chromium")
    with chromium() as started:
        yield started


@pytest.fixture
def show(browser, tmp_path):
    """Opens a run's report. Afterwards, the page must have logged no error and asked for nothing else."""
    context = browser.new_context(viewport={"width": 1280, "height": 800}, offline=True)
    context.set_default_timeout(15_000)
    problems = []
    context.on("weberror", lambda error: problems.append(error.error))
    context.on("console", lambda message: problems.append(message.text))
    context.on("request", lambda request: "report.html" in request.url or problems.append(request.url))

    def open_report(run, before=""):
        page = context.new_page()
        page.add_init_script(before)
        page.goto(ontoenrich.report(run, tmp_path / "report.html").as_uri())
        return page

    yield open_report
    context.close()
    assert not problems
