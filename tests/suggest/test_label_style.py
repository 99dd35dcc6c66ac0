"""New labels are written as the ontology writes its own."""

import pytest

import ontoenrich
from ontoenrich.ontology.vocabulary import OWL, RDFS

TEXT = "A crater lake is a lake that fills an old volcano. Crater lakes feed salt marshes."
CRUES = "Une crue éclair est une inondation qui monte vite. La crue éclair est dangereuse pour les vallées."


def ontology_of(tmp_path, labels):
    classes = [
        f'<urn:x:Class{n}> a owl:Class; rdfs:label "{label}"@en .'
        for n, label in enumerate(labels.split(", "))
    ]
    prefixes = f"@prefix owl: <{OWL}> . @prefix rdfs: <{RDFS}> ."
    (tmp_path / "o.ttl").write_text("\n".join([prefixes, *classes]), encoding="utf-8")
    return tmp_path / "o.ttl"


def enriched(tmp_path, labels, text):
    return ontoenrich.enrich(ontology_of(tmp_path, labels), [text], model="none")


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ("WaterBody, SaltMarsh, FlashFlood, Lake", "CraterLake"),
        ("waterBody, saltMarsh, flashFlood, lake", "craterLake"),
        ("water_body, salt_marsh, flash_flood, lake", "crater_lake"),
        ("Water_Body, Salt_Marsh, Flash_Flood, Lake", "Crater_Lake"),
        ("Water body, Salt marsh, McKay, Lake", "Crater lake"),
    ],
)
def test_words_are_joined_as_in_other_labels(tmp_path, labels, expected):
    run = enriched(tmp_path, labels, TEXT)
    assert expected in [concept.label for concept in run.concepts]
    assert expected in [rule.subject.label for rule in run.relations]


@pytest.mark.parametrize(
    ("labels", "expected"), [("dam, arch dam", "crue éclair"), ("Dam, Arch dam", "Crue éclair")]
)
def test_a_language_with_no_labels_follows_the_case_of_the_others(tmp_path, labels, expected):
    assert expected in [concept.label for concept in enriched(tmp_path, labels, CRUES).concepts]


SENTENCE, LOWER = "Water body, Salt marsh, Flash flood, Lake", "water body, salt marsh, Down syndrome, lake"


@pytest.mark.parametrize(
    ("labels", "given", "written"),
    [
        (SENTENCE, "crater lake", "Crater lake"),
        (SENTENCE, "Crater Lake", "Crater lake"),
        (SENTENCE, "mRNA vaccine", "mRNA vaccine"),
        ("Water Body, Salt Marsh, Lake", "mouth of river", "Mouth of River"),
        ("WaterBody, SaltMarsh, Lake", "crater lake", "CraterLake"),
        (LOWER, "Crater Lake", "crater lake"),
        (LOWER, "Lake Baikal", "Lake Baikal"),
        (LOWER, "Parkinson Disease", "Parkinson disease"),
        (LOWER, "Down syndrome screening", "Down syndrome screening"),
    ],
)
def test_a_given_term_stays_the_label_and_is_written_in_style(tmp_path, labels, given, written):
    path = ontology_of(tmp_path, labels)
    run = ontoenrich.place(path, terms=[given], model="none")
    (term,) = run.concepts
    assert term.label == given and term.statement().startswith(written)
    assert any(f'is written as "{written}"' in note for note in run.notes) == (written != given)
    ontoenrich.apply(path, [term])
    assert f'"{written}"@en' in path.read_text(encoding="utf-8")


def test_a_curator_sees_the_styled_label_and_can_keep_the_typed_one(tmp_path):
    path = ontology_of(tmp_path, SENTENCE)
    run = ontoenrich.place(path, terms=["crater lake", "deep crater lake"], model="none")
    run.save(tmp_path / "run.json")
    review = ontoenrich.Review(tmp_path / "run.json")
    lake, deep = sorted(run.concepts, key=lambda term: term.label)
    assert review.standing(lake.id).values["label"] == "Crater lake"
    assert review.accept(deep.id, parents=["crater lake"]).suggestion.statement() == (
        "Deep crater lake is a kind of Crater lake"
    )
    review.accept(lake.id, label="crater lake")
    ontoenrich.apply(path, tmp_path / "run.json")
    text = path.read_text(encoding="utf-8")
    assert '"crater lake"@en' in text and '"Deep crater lake"@en' in text


@pytest.mark.parametrize(
    ("given", "styled"),
    [
        (["Down syndrome", "crater lake"], {None}),
        (["Crater rim", "Salt pan", "Oxbow bend"], {"crater rim", "salt pan", "oxbow bend"}),
    ],
)
def test_a_first_capital_is_lowered_only_in_a_list_that_always_has_one(tmp_path, given, styled):
    path = ontology_of(tmp_path, SENTENCE.lower())
    assert {term.styled for term in ontoenrich.place(path, terms=given, model="none").concepts} == styled
