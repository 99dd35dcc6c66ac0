import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import ontoenrich
from ontoenrich import cli
from ontoenrich.ontology import sources
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.idranges import IdRange, read_id_ranges
from ontoenrich.ontology.obo_ids import OboIds
from ontoenrich.ontology.snapshot import Link
from ontoenrich.ontology.sources import read_ontology

DATA = Path(__file__).with_name("data")
R = "https://example.org/rivers#"
X = "https://example.org/x#"
SYNTAXES = {
    "ttl": "turtle",
    "owl": "rdfxml",
    "nt": "ntriples",
    "jsonld": "jsonld",
    "owx": "owlxml",
    "ofn": "functional",
    "omn": "manchester",
}
PREFIXES = "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in {**v.PREFIXES, "": X}.items())


@pytest.fixture
def read(tmp_path):
    def read(text, name="x.ttl"):
        (tmp_path / name).write_text(PREFIXES + text if name.endswith(".ttl") else text, encoding="utf-8")
        return read_ontology(tmp_path / name)

    return read


def names(entity):
    return [(name.text, name.kind) for name in entity.names if name.kind != "iri"]


@pytest.mark.parametrize("extension", SYNTAXES)
def test_every_syntax_gives_the_same_content_whatever_the_file_is_called(extension, tmp_path):
    ontology = read_ontology(shutil.copy(DATA / f"rivers.{extension}", tmp_path / "rivers.owl"))
    assert ontology.syntax == SYNTAXES[extension]
    assert ontology.iri == "https://example.org/rivers"
    assert ontology.declared_concepts == 7
    assert [v.local_name(c.iri) for c in ontology.concepts.values() if c.deprecated] == ["Brook"]
    flood = ontology.concepts[R + "Flood"]
    assert [name.text for name in flood.names_in("en")] == ["flood", "inundation"]
    assert flood.label("fr") == "crue"
    assert flood.definition("en") == 'Water that covers "dry" land; see # 4.'
    assert ontology.concepts[R + "OxbowLake"].label("en") == "Oxbow Lake"
    assert ontology.concepts[R + "Tributary"].parents == [R + "River"]
    assert ontology.links == [Link(R + "Tributary", R + "feeds", R + "River", restriction=True)]
    assert ontology.individuals[R + "Rhine"].parents == [R + "River"]
    assert ontology.properties[R + "feeds"].domains == [R + "WaterBody"]
    assert ontology.are_disjoint([R + "Flood"], [R + "Tributary"])
    assert not ontology.are_disjoint([R + "River"], [R + "OxbowLake"])


@pytest.mark.parametrize("extension", ["ttl", "omn", "obo", "owl"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_line_ends_change_nothing(extension, encoding, tmp_path):
    text = (DATA / f"rivers.{extension}").read_text(encoding="utf-8").replace("water body", "étendue d’eau")
    declared = {"utf-8-sig": "UTF-8", "utf-16": "UTF-16", "cp1252": "windows-1252"}[encoding]
    saved = text.replace('<?xml version="1.0"?>', f'<?xml version="1.0" encoding="{declared}"?>')
    (tmp_path / "clean").write_text(text, encoding="utf-8")
    (tmp_path / "saved").write_text(saved, encoding=encoding, newline="\r\n")
    assert read_ontology(tmp_path / "saved").fingerprint == read_ontology(tmp_path / "clean").fingerprint


def test_valid_utf_8_is_never_taken_for_another_encoding(read):
    assert read(':A a owl:Class ; rdfs:label "a\x82z Ã©" .').current[0].label("en") == "a\x82z Ã©"


def test_decomposed_accents_are_composed(read):
    assert read(':A a owl:Class ; rdfs:label "e\u0301tang" .').current[0].label("fr") == "\u00e9tang"


def test_obo():
    ontology = read_ontology(DATA / "rivers.obo")
    river, tributary = (ontology.concepts[f"{v.OBO}RIV_000000{number}"] for number in (3, 5))
    assert names(river) == [("river", "label"), ("watercourse", "exact"), ("stream", "broad")]
    assert river.definition("en") == 'A stream that is "large".'
    assert (river.namespace, tributary.namespace) == ("rivers", "hydrology")
    assert tributary.parents == [river.iri]
    assert ontology.links == [Link(tributary.iri, v.OBO + "RO_0000999", river.iri, restriction=True)]
    assert (len(ontology.concepts), len(ontology.current)) == (5, 4)
    assert v.OBO + "RIV_0000030" in ontology.iris
    assert ontology.conventions.synonyms == v.OBO_SYNONYMS


def test_obo_as_older_tools_wrote_it(read):
    ontology = read(
        '! no header\n[Term] ! first\nid: A:1 ! one\nname: 5\\! {x} factor {source="s"} ! why\n'
        'exact_synonym: "old" []\nsynonym: "bare"\ncreation_date: 2019-19-01\nunknown_tag: x\n'
        '[Term]\nid: A:2\nname: two\nis_a: A:1 {gci_relation="part_of", gci_filler="A:1"}\n',
        "x.obo",
    )
    first, second = ontology.current
    assert names(first) == [("5! {x} factor", "label"), ("old", "exact"), ("bare", "related")]
    assert second.parents == []


@pytest.mark.parametrize(
    "identifier", ["GO:0001", "NCBITaxon:9", "A_B:1", "X:a_b", "EX:7", "local", "http://a/b"]
)
def test_obo_identifiers_come_back_from_their_iris(identifier):
    ids = OboIds({"EX": "https://example.org/", "": v.OBO + "go#"})
    assert ids.id(ids.iri(identifier)) == identifier


def test_skos_hierarchy_comes_from_both_directions_and_subproperties(read):
    ontology = read("""
        skos:Concept a owl:Class . :Topic a owl:Class ; rdfs:subClassOf skos:Concept .
        :partOf rdfs:subPropertyOf skos:broader . :causes rdfs:subPropertyOf skos:related .
        :a a skos:Concept ; skos:narrower :b ; skos:topConceptOf :scheme ; :causes :d .
        :b a :Topic ; skos:inScheme :scheme ; skos:broader <http://elsewhere/z> .
        :c a skos:Concept ; :partOf :a .
        :d skos:prefLabel "untyped" ; skos:broader :c .
        :group a skos:Collection ; skos:member :b .""")
    assert ontology.idiom == "skos"
    parents = {
        v.local_name(iri): "".join(map(v.local_name, c.parents)) for iri, c in ontology.concepts.items()
    }
    assert parents == {"a": "", "b": "a", "c": "a", "d": "c"}
    assert ontology.links == [Link(X + "a", X + "causes", X + "d")]
    b = ontology.concepts[X + "b"]
    assert (b.types, b.schemes, b.collections) == ((X + "Topic",), (X + "scheme",), (X + "group",))
    assert ontology.concepts[X + "a"].top_of == (X + "scheme",)


def test_skos_xl_alone_in_two_languages(read):
    ontology = read("""
        :a a skos:Concept ; skosxl:prefLabel :a1, :a2 ; skosxl:altLabel [ skosxl:literalForm "crue"@fr-FR ] ;
           skos:definition [ rdf:value "Trop d’eau."@fr-FR ] .
        :a1 skosxl:literalForm "flood"@en . :a2 skosxl:literalForm "inondation"@fr-FR .""")
    concept, conventions = ontology.current[0], ontology.conventions
    assert [name.text for name in concept.names_in("fr")] == ["inondation", "crue"]
    assert (concept.label("en"), concept.definition("fr")) == ("flood", "Trop d’eau.")
    assert (conventions.xl_labels, conventions.plain_labels) == (True, False)
    assert conventions.tags == {"en": "en", "fr": "fr-FR"}


def test_an_ontologys_own_properties_for_synonyms_and_definitions(read):
    ontology = read("""
        :P1 a owl:AnnotationProperty ; rdfs:label "definition" .
        :A a owl:Class ; rdfs:label "a" ; :synonym "b" ; :abbreviation "c", "d" ;
           :P1 "Own." ; rdfs:comment "No." .
        :B a owl:Class ; rdfs:label "e" ; rdfs:comment "Last resort." .""")
    assert [name for name, _ in names(ontology.current[0])] == ["a", "c", "d", "b"]
    assert [concept.definition("en") for concept in ontology.current] == ["Own.", "Last resort."]
    conventions = ontology.conventions
    assert (conventions.synonyms["exact"], conventions.definition) == (X + "synonym", X + "P1")
    assert not conventions.tagged["label"]


def test_the_words_of_an_iri_stand_in_for_a_label_but_a_number_does_not(read):
    words, coded, foreign = read("""
        :FlashFlood a owl:Class ; skos:altLabel "spate"@en .
        :X_0001 a owl:Class ; skos:altLabel "rain"@en .
        :X_0002 a owl:Class ; rdfs:label "pluie"@fr .""").current
    assert [name.text for name in words.names_in("en")] == ["Flash Flood", "spate"]
    assert [name.text for name in coded.names_in("en")] == ["rain"]
    assert foreign.label("en") == "pluie"


def test_a_label_repeated_under_another_property(read):
    conventions = read(
        ':a a skos:Concept ; skos:prefLabel "a" ; rdfs:label "a" ; dcterms:title "b" .'
    ).conventions
    assert conventions.label_copies == [v.RDFS_LABEL]


def test_domains_and_ranges_from_unions_and_inverses(read):
    found = read("""
        :p a owl:ObjectProperty ; rdfs:domain [ owl:unionOf (:B :A) ] .
        :q owl:inverseOf :p ; rdfs:domain [ owl:intersectionOf (:C :D) ] .""").properties[X + "p"]
    assert (found.domains, found.domain_unions) == ([], [[X + "A", X + "B"]])
    assert (found.ranges, found.range_unions) == ([X + "C", X + "D"], [])


def test_labels_written_as_identifiers_are_also_known_by_their_words(read):
    ontology = read(':A a owl:Class ; rdfs:label "FlashFlood" .')
    assert names(ontology.current[0]) == [("FlashFlood", "label"), ("Flash Flood", "hidden")]


def test_what_horned_owl_alone_gets_wrong(read):
    ontology = read(
        f"Prefix(:=<{X}>) Ontology(<{X}o> Declaration(Class(:A))"
        " Declaration(Class(:B)) Declaration(Class(:C))"
        f' DisjointClasses(Annotation(:why "w") :A :B :C) AnnotationAssertion(<{X}123> :A :B))',
        "x.ofn",
    )
    assert ontology.disjoint == [(X + "A", X + "B", X + "C")]
    assert ontology.links == [Link(X + "A", X + "123", X + "B")]
    text = (DATA / "rivers.owx").read_text(encoding="utf-8")
    elsewhere = text.replace('xml:base="https://example.org/rivers"', 'xml:base="https://example.org/x"')
    assert X + "Flood" in read(elsewhere, "x.owx").concepts
    assert len(read(text.replace(">brook</Literal>", "/>"), "x.owx").concepts) == 7


def test_what_the_owl_api_tolerates(read):
    ontology = read(f"Prefix: : <{X}>\nOntology:\nClass: :a/b SubClassOf: B that p some C", "x.omn")
    assert ontology.concepts[X + "a/b"].parents == [X + "B"]
    ontology = read(
        f'<rdf:RDF xmlns:rdf="{v.RDF}" xmlns:s="{v.RDFS}" xml:base="{X}"><s:Class rdf:ID="3D">'
        '<s:label>so<!-- c -->lid</s:label><s:subClassOf resource="#Any Shape"/>'
        '<s:comment rdf:parseType="Literal">Has <b>depth</b>.</s:comment></s:Class></rdf:RDF>',
        "x.rdf",
    )
    solid = ontology.concepts[X + "3D"]
    assert (solid.label("en"), solid.definition("en")) == ("solid", "Has depth.")
    assert solid.parents == [X + "Any Shape"]


def test_imports_resolve_through_the_catalog_and_missing_ones_are_named(read, tmp_path):
    (tmp_path / "my imports").mkdir()
    upper = tmp_path / "my imports" / "upper.ttl"
    upper.write_text(
        PREFIXES + '<urn:up> a owl:Ontology ; owl:imports <urn:own> . :Up a owl:Class ; rdfs:label "up" .'
    )
    own = """<urn:own> a owl:Ontology ; owl:imports <urn:up>, <urn:gone> .
        :Up a owl:Class . :A rdfs:subClassOf :Up ; rdfs:label "a" ."""
    assert read(own).missing_imports == ["urn:gone", "urn:up"]

    (tmp_path / "catalog-v001.xml").write_text(
        '<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog"><group xml:base="my%20imports/">'
        '<uri name="urn:up" uri="upper.ttl"/></group></catalog>'
    )
    ontology = read(own)
    assert ontology.missing_imports == ["urn:gone"]
    assert [(c.label("en"), c.imported) for c in ontology.current] == [("a", False), ("up", True)]

    upper.write_text(upper.read_text().replace('"up"', '"edited"'))
    assert read(own).concepts[X + "Up"].label("en") == "edited"
    assert read_ontology(ontoenrich.load(tmp_path / "x.ttl")) == read(own)


def test_a_second_read_comes_from_the_cache_and_is_the_same(monkeypatch, tmp_path):
    path = shutil.copy(DATA / "rivers.ttl", tmp_path)
    first = read_ontology(path)
    monkeypatch.setattr(sources, "parse", None)
    assert read_ontology(path) == first


def test_id_ranges(tmp_path):
    assert read_id_ranges(tmp_path / "ex-edit.obo") is None
    (tmp_path / "ex-idranges.owl").write_text(f"""
        Prefix: allocatedto: <{v.OBO}IAO_0000597>
        Prefix: obo: <{v.OBO}>
        Prefix: idrange: <https://example.org/idrange/>
        Ontology: <https://example.org/ex-idranges.owl>
        Annotations: obo:IAO_0000599 "{v.OBO}EX_", obo:IAO_0000596 7
        AnnotationProperty: allocatedto:
        Datatype: idrange:2 Annotations: allocatedto: "second" EquivalentTo: xsd:integer[> 0000100 , <= 200]
        Datatype: idrange:1 Annotations: allocatedto: "first" EquivalentTo: xsd:integer[>= 1, < 100]""")
    found = read_id_ranges(tmp_path / "ex-edit.obo")
    assert (found.prefix, found.digits) == (v.OBO + "EX_", 7)
    assert found.ranges == [IdRange("1", "first", 1, 99), IdRange("2", "second", 101, 200)]


def test_inspect():
    path = str(DATA / "rivers.ttl")
    facts = json.loads(CliRunner().invoke(cli.ontoenrich, ["inspect", path, "--json"]).stdout)
    assert facts == ontoenrich.inspect(path)
    assert (facts["concepts"], facts["current"], facts["languages"]) == (7, 6, {"en": 5, "fr": 1})
    assert "7 declared in the file" in CliRunner().invoke(cli.ontoenrich, ["inspect", path]).stdout
