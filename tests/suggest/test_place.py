import owlready2
import pytest

import ontoenrich

WATER = "https://example.org/water#"


def first_parents(run):
    return {new.label: new.parents[0].label for new in run.concepts}


def test_each_term_of_a_list_gets_parents(examples):
    placed = first_parents(ontoenrich.place(examples / "water.owl", terms=examples / "terms.tsv"))
    assert placed == {
        "flash flood": "flood",
        "sleet": "precipitation",
        "crater lake": "lake",
        "herbicide": "pesticide",
    }


def test_documents_add_evidence_and_what_they_state(examples):
    run = ontoenrich.place(
        examples / "water.owl", examples / "docs", terms=["Weirs", "weir", "fjord"], model="none"
    )
    by_label = {new.label: new for new in run.concepts}
    for weir in (by_label["Weirs"], by_label["weir"]):
        assert weir.parents[0].label == "hydraulic structure"
        assert "the documents call it a kind of this" in weir.reason
        assert weir.documents == 3
        assert weir.definition.text.startswith("A weir is a low")
        assert all(e.text[slice(*e.marks[0])].lower().startswith("weir") for e in weir.evidence)
    assert by_label["fjord"].evidence == []


def test_an_existing_concept_is_placed_as_if_absent(examples):
    onto = ontoenrich.load(examples / "water.owl")
    (dam,) = ontoenrich.place(onto, terms=[onto.world[WATER + "Dam"]]).concepts
    assert not {"dam", "arch dam"} & {parent.label for parent in dam.parents}
    assert ontoenrich.place(onto, terms=["Rainfall"]).concepts[0].flags == [
        'the ontology already has it, as "rain"'
    ]


def test_a_deprecated_concept_is_never_a_parent_and_edits_are_seen(examples):
    onto = ontoenrich.load(examples / "water.owl")
    assert first_parents(ontoenrich.place(onto, terms=["crater lake"])) == {"crater lake": "lake"}
    with onto:
        owlready2.deprecated[onto.world[WATER + "Lake"]] = [True]
    (placed,) = ontoenrich.place(onto, terms=["crater lake"]).concepts
    assert "lake" not in [parent.label for parent in placed.parents]


def test_changed_files_are_read_again(examples):
    def sea_wall():
        return ontoenrich.place(examples / "water.owl", examples / "docs", terms=["sea dam"]).concepts[0]

    assert sea_wall().documents == 0
    (examples / "docs" / "more.txt").write_text("The town built a sea dam against the waves.")
    assert sea_wall().documents == 1
    (examples / "water.owl").write_text((examples / "water.owl").read_text().replace(">dam<", ">Dam<"))
    assert sea_wall().parents[0].label == "Dam"


def test_focus_limits_the_parents(examples):
    (placed,) = ontoenrich.place(
        examples / "water.owl", terms=["crater lake"], focus=WATER + "Wetland"
    ).concepts
    assert {parent.label for parent in placed.parents} == {"wetland", "marsh", "swamp"}


@pytest.mark.parametrize("terms", [[], [" "], [3], ["x" * 400]])
def test_what_is_not_a_term_is_refused(examples, terms):
    with pytest.raises(ontoenrich.OntoenrichError, match=r"^terms: "):
        ontoenrich.place(examples / "water.owl", terms=terms)
