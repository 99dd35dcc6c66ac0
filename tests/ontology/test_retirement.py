import pytest

from curation import EX, OBO, PREFIXES
from ontoenrich.ontology.naming import language_of
from ontoenrich.ontology.sources import read_ontology

BIN = ':Bin a owl:Class ; rdfs:label "Retired Concept" .'


def read(tmp_path, said, subject=":Old"):
    path = tmp_path / "o.ttl"
    path.write_text(f"{PREFIXES} :New a owl:Class . :Other a owl:Class . {subject} a owl:Class ; {said}")
    return read_ontology(path)


@pytest.mark.parametrize(
    "said",
    [
        'owl:deprecated "True" .',
        "a owl:DeprecatedClass .",
        "a <http://www.yso.fi/onto/yso-meta/DeprecatedConcept> .",
        "rdfs:subClassOf <http://www.geneontology.org/formats/oboInOwl#ObsoleteClass> .",
        f"rdfs:subClassOf :Bin . {BIN}",
        '<http://www.w3.org/2003/06/sw-vocab-status/ns#term_status> "archaic" .',
        "<http://www.w3.org/ns/adms#status> <http://example.org/status/DEPRECATED> .",
        "<http://purl.org/linked-data/registry#status> <http://example.org/statusSuperseded> .",
        'skos:note "deprecated"@en .',
        "<http://purl.org/dc/terms/isReplacedBy> :New .",
        'rdfs:label "mere [obsolete]" .',
        'rdfs:label "obsolete_mere" .',
        'rdfs:label "DEPRECATED: Mere" .',
    ],
)
def test_marks_of_retirement(tmp_path, said):
    current = {concept.iri for concept in read(tmp_path, said).current}
    assert current == {EX + "New", EX + "Other"}


@pytest.mark.parametrize(
    "label", ["obsolete pesticide", "OBSOLETE EQUIPMENT", "Retired persons", "Archaic period", "Obsolete"]
)
def test_a_word_is_no_mark(tmp_path, label):
    assert len(read(tmp_path, f'rdfs:label "{label}" .').current) == 3


def test_obo_marks_by_label_and_names_the_replacement(tmp_path):
    old, said = OBO + "EX_1", f'rdfs:label "obsolete mere" ; <{OBO}IAO_0100001> "EX:2" .'
    assert read(tmp_path, said, f"<{old}>").concepts[old].replaced_by == (OBO + "EX_2",)
    assert read(tmp_path, 'rdfs:label "obsolete mere" .', f"<{old}>").concepts[old].deprecated


@pytest.mark.parametrize(
    ("tags", "language"),
    [
        ("en EN en-GB en_US eng eng-Latn English", "en"),
        ("de deu ger Deutsch german", "de"),
        ("fra fre français", "fr"),
        ("und mul x-default none", ""),
        ("grc", "grc"),
    ],
)
def test_language_tags_as_files_spell_them(tags, language):
    assert set(map(language_of, tags.split())) == {language}
