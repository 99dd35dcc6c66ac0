"""New labels are written as the ontology writes its own."""

import pytest

import ontoenrich
from ontoenrich.ontology.vocabulary import OWL, RDFS

TEXT = "A crater lake is a lake that fills an old volcano. Crater lakes feed salt marshes."
CRUES = "Une crue éclair est une inondation qui monte vite. La crue éclair est dangereuse pour les vallées."


def enriched(tmp_path, labels, text):
    classes = [
        f'<urn:x:Class{n}> a owl:Class; rdfs:label "{label}"@en .'
        for n, label in enumerate(labels.split(", "))
    ]
    prefixes = f"@prefix owl: <{OWL}> . @prefix rdfs: <{RDFS}> ."
    (tmp_path / "o.ttl").write_text("\n".join([prefixes, *classes]), encoding="utf-8")
    return ontoenrich.enrich(tmp_path / "o.ttl", [text], model="none")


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
