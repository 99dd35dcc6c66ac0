import csv

import pytest
import rdflib
from kgcl_schema.grammar.parser import parse
from rdflib.compare import isomorphic

import ontoenrich
from curation import EX, HOSTILE, OBO, cli, decisions_for, rows_of, saved
from ontoenrich import OntoenrichError
from ontoenrich.review.store import path_beside
from robot import robot


def with_hostile_text(project):
    project.run.concepts.append(project.concept(HOSTILE, "lake"))
    project.run.concepts[-1].evidence[0].text = HOSTILE
    project.run.synonyms.append(project.synonym("@" + HOSTILE, "pond"))
    project.run.save(project.run_path)
    return project


@pytest.mark.parametrize(
    ("encoding", "dialect"),
    [
        ("utf-8", {"delimiter": "\t"}),
        ("utf-16", {"delimiter": "\t"}),
        ("cp1252", {"delimiter": ";"}),
        ("utf-8-sig", {"quoting": csv.QUOTE_ALL}),
    ],
)
def test_a_table_comes_back_however_it_was_saved(owl, encoding, dialect):
    rows = rows_of(with_hostile_text(owl))
    assert not any(cell.startswith(("=", "+", "-", "@")) for row in rows for cell in row.values())
    path = saved(owl, [row | {"decision": " Yes"} for row in reversed(rows)], encoding, **dialect)
    review = owl.review()
    assert (review.import_file(path), review.import_file(path)) == (11, 0)
    imported = decisions_for(owl.path)
    path_beside(owl.path).unlink()
    owl.accept_all()
    assert imported == decisions_for(owl.path)


def test_edits_in_a_table_survive_another_round(owl):
    rows = rows_of(owl)
    rows[0] |= {"label": "spate", "parents": "Hazard | rain", "definition": "", "translations": "fr: crue"}
    rows[1] |= {"synonym_of": "pond", "scope": "Narrow"}
    rows[5] |= {"reverse": "x", "label": "follows", "restriction": "TRUE"}
    for number in (0, 1, 5):
        rows[number]["decision"] = "accept"
    rows[2]["decision"] = "reject"
    assert "New decisions: 4" in cli("review", owl.run_path, "--import", saved(owl, rows)).output
    spate, tarn, relation = (decision.suggestion for decision in owl.review().pending())
    assert [parent.iri for parent in spate.parents] == [EX + "Hazard", EX + "Rain"]
    assert (spate.label, spate.definition, spate.translations) == ("spate", None, {"fr": "crue"})
    assert (tarn.iri, tarn.scope) == (EX + "Pond", "narrow")
    assert (relation.statement(), relation.restriction) == ("spate –follows→ rain", True)
    assert owl.review().import_file(saved(owl, rows_of(owl))) == 0


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"decision": "perhaps"}, "is no decision"),
        ({"id": "s-0"}, "no suggestion with the id"),
        ({"label": "02-Sep"}, "format the column as text"),
        ({"label": "#NAME?"}, "format the column as text"),
        ({"parents": "ocean"}, "no concept is called"),
        ({"individual": "maybe"}, "takes yes or no"),
    ],
)
def test_a_doubtful_row_is_named_and_nothing_is_taken(owl, cells, cause):
    rows = [row | {"decision": "accept"} for row in rows_of(owl)]
    rows[1] |= cells
    with pytest.raises(OntoenrichError, match=f"edited.csv: line 3: .*{cause}"):
        owl.review().import_file(saved(owl, rows))
    assert decisions_for(owl.path) == []


def test_rdf_holds_just_what_apply_adds(skos):
    with_hostile_text(skos).accept_all()
    old = rdflib.Graph().parse(skos.path)
    additions = rdflib.Graph().parse(data=cli("export", skos.run_path, "--to", "rdf").stdout)
    ontoenrich.apply(skos.path, skos.run_path)
    assert isomorphic(additions, rdflib.Graph().parse(skos.path) - old)


def test_accepted_suggestions_keep_their_identifiers_and_proposals_take_none(obo):
    assert "not reserved" in ontoenrich.export(obo.run_path, "robot", everything=True).notes[0]
    obo.review().accept(obo.run.concepts[2])
    assert "create node EX:0000013 'β-drizzle'" in ontoenrich.export(obo.run_path, "kgcl").text
    assert ontoenrich.apply(obo.path, obo.run_path, top=1) == [OBO + "EX_0000014", OBO + "EX_0000013"]


def test_an_edited_table_is_not_overwritten_before_it_is_imported(owl):
    path = saved(owl, [row | {"decision": "reject"} for row in rows_of(owl)])
    with pytest.raises(OntoenrichError, match="may hold your work"):
        ontoenrich.export(owl.run_path, "tsv", path)
    assert owl.review().import_file(path) == ontoenrich.export(owl.run_path, "tsv", path).suggestions == 9


def test_an_input_is_never_the_output(owl):
    for path in (owl.path, owl.run_path):
        assert "is one of the inputs" in cli("export", owl.run_path, "--to", "tsv", "-o", path).output


def test_the_kgcl_parser_reads_what_was_meant(obo):
    obo.run.concepts = [
        obo.run.concepts[0],
        obo.concept("Noah's flood", "flood"),
        obo.concept(HOSTILE, "lake"),
    ]
    obo.run.individuals = []
    obo.run.save(obo.run_path)
    obo.accept_all()
    exported = ontoenrich.export(obo.run_path, "kgcl")
    fields = "about_node", "name", "new_value", "qualifier", "subject", "object"
    changes = [(c.type, *filter(None, (getattr(c, f, None) for f in fields))) for c in parse(exported.text)]
    assert changes == [
        ("NodeCreation", "EX:0000013", "flash flood"),
        ("PlaceUnder", "EX:0000013", "EX:0000002"),
        ("NewSynonym", "EX:0000013", "FF", "exact"),
        ("NewTextDefinition", "EX:0000013", "A flood that rises within hours."),
        ("NodeCreation", "EX:0000015", HOSTILE.replace("\n", " ")),
        ("PlaceUnder", "EX:0000015", "EX:0000007"),
        ("NewSynonym", "EX:0000002", "inundation", "exact"),
        ("PlaceUnder", "EX:0000002", "EX:0000005"),
        ("NewTextDefinition", "EX:0000007", "Still water with land all round."),
    ]
    assert [note.split(": ")[1] for note in exported.notes if note.startswith("Left")] == [
        "Noah's flood is a kind of flood",
        "rain –causes→ flash flood",
        "rain –feeds→ lake",
    ]


def test_kgcl_never_makes_a_class_of_an_individual(owl):
    owl.review().accept(owl.run.individuals[0])
    exported = ontoenrich.export(owl.run_path, "kgcl")
    assert (exported.text, exported.suggestions) == ("", 0)
    assert "cannot create an individual" in exported.notes[0]


def test_kgcl_names_the_prefix_that_it_makes_up(skos):
    exported = ontoenrich.export(skos.run_path, "kgcl", top=1)
    edge = parse(exported.text)[1]
    assert (edge.subject, edge.predicate, edge.object) == ("water:c9", "skos:broader", "water:c2")
    assert exported.notes == [f"The prefix water: stands for {EX}"]


@pytest.mark.tools
def test_robot_makes_of_the_template_what_apply_writes(project):
    review = with_hostile_text(project).accept_all()
    if project.idiom == "skos":
        project.append("skos:broader a owl:ObjectProperty .\nskos:related a owl:ObjectProperty .\n")
    else:
        review.accept(project.run.relations[1], restriction=True)
        review.accept(project.relation("rain", "can't but cause", "flash flood"), restriction=True)
    template, theirs, ours = (project.folder / name for name in ("new.tsv", "theirs.ttl", "ours.ttl"))
    ontoenrich.export(review, "robot", template)
    ontoenrich.export(review, "rdf", ours)
    robot("template", "--input", project.path, "--template", template, "--output", theirs)

    def statements(path):
        graph = rdflib.Graph().parse(path)
        declared = (rdflib.OWL.Class, rdflib.OWL.NamedIndividual, rdflib.OWL.Ontology, rdflib.RDFS.Datatype)
        declared += (rdflib.OWL.AnnotationProperty, rdflib.OWL.ObjectProperty)
        return sorted(
            tuple("_" if isinstance(node, rdflib.BNode) else node.n3() for node in triple)
            for triple in graph
            if triple[2] not in declared
        )

    assert statements(theirs) == statements(ours)
