"""What is offered as a concept, an individual or a synonym."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from ontoenrich.corpus.sources import read_corpora
from ontoenrich.suggest.discovery import discover
from ontoenrich.suggest.encoder import load_encoder
from ontoenrich.suggest.synonyms.comparison import Comparison
from ontoenrich.suggest.synonyms.edits import Edits
from ontoenrich.suggest.terms.candidates import SHORTLIST
from ontoenrich.suggest.terms.lexicon import Lexicon
from ontologies import ontology_of

CONCEPTS = (
    "water body, lake < water body, river < water body, aquifer, confined aquifer < aquifer, wetland, "
    "flood, harbour, sewage treatment works, dam and weir safety, storm water"
)
TEXTS = [
    "A salt marsh is a wetland that the tide covers. Rivers feed the salt marsh. The harbor is deep.",
    "Salt marshes slow a flood. An unconfined aquifer lies under the lake. Stormwater runs into the river.",
    "The sewage treatment works (STW) stands by the river. An unconfined aquifer is an aquifer.",
    "A flood, also called an inundation, covers the land. We check dam and weir safety. Several other lakes "
    "are dry. The river flows into Lake Ohrid. We sailed on Lake Ohrid, and the stormwater came.",
    "Boats cross Lake Ohrid to the harbor. Good dam and weir safety saves lives. Other lakes are full.",
]


@pytest.fixture(scope="module")
def found():
    return discover(ontology_of(CONCEPTS), read_corpora(TEXTS, "en").by_language[0], load_encoder())


def test_terms_are_offered_once_and_descriptions_never(found):
    labels = [concept.label for concept in found.concepts]
    assert set(labels[:2]) == {"salt marsh", "unconfined aquifer"}
    assert not {"salt marshes", "other lake", "weir safety", "harbor", "stormwater", "lake"} & set(labels)


def test_a_proper_name_is_an_individual(found):
    assert [one.label for one in found.individuals] == ["Lake Ohrid"]
    assert "Lake Ohrid" not in [concept.label for concept in found.concepts]


def test_synonyms_are_stated_or_respelled_and_no_opposites(found):
    assert {one.label: one.concept for one in found.synonyms} == {
        "STW": "sewage treatment works",
        "inundation": "flood",
        "harbor": "harbour",
        "stormwater": "storm water",
    }


def test_evidence_marks_the_term(found):
    for one in [*found.concepts, *found.individuals, *found.synonyms]:
        first = one.evidence[0]
        assert any(one.label[:4].lower() in first.text[slice(*mark)].lower() for mark in first.marks)


@given(st.lists(st.sampled_from(" ".join(TEXTS).split()), min_size=1, max_size=30))
@example(["river"])
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_any_text_gives_only_new_labels(words):
    corpus = read_corpora([" ".join(words)], "en").by_language[0]
    ontology = ontology_of(CONCEPTS)
    offered = discover(ontology, corpus, load_encoder("none"))
    labels = [one.label for one in offered.concepts + offered.individuals]
    assert len(set(labels) - ontology.concepts.keys()) == len(labels)


def test_the_ontology_s_own_names_tell_which_swaps_keep_a_meaning():
    concepts = "kidney failure|renal failure, kidney stone|renal stone, left lung, right lung, kidney cyst"
    lexicon = Lexicon(ontology_of(concepts), "en")
    edits = Edits(lexicon)
    assert edits.precedents("kidney", "renal", (-1, -1)) == (2, 0)
    assert edits.precedents("kidney", "renal", (0, -1)) == (1, 0)
    assert edits.precedents("left", "right", (-1, -1)) == (0, 1)
    assert edits.reworded(["renal", "cyst"]) == [lexicon.number["kidney cyst"]]


def test_a_part_of_a_name_may_be_abbreviated():
    lexicon = Lexicon(ontology_of("Hertzsprung Russell diagram"), "en")
    compare = Comparison(lexicon, Edits(lexicon)).differences
    assert compare(["h", "r", "diagram"], [0], -1)[0].signals["abbreviates"]
    assert not compare(["venn", "diagram"], [0], -1)[0].signals["abbreviates"]


def test_words_that_siblings_share_name_their_parent():
    lexicon = Lexicon(ontology_of("infection, viral disease < infection, fungal disease < infection"), "en")
    found = Comparison(lexicon, Edits(lexicon)).differences(["disease"], [1], -1)
    assert (found[0].signals["children hold it"], found[1].signals["siblings hold it"]) == (1, True)


def test_spelling_variants_are_one_group_at_the_end(found):
    assert {one.label for one in found.synonyms[-2:]} == {"harbor", "stormwater"}
    assert [one.group for one in found.synonyms] == ["", "", "spelling variants", "spelling variants"]


def test_a_higher_limit_as_for_a_focus_changes_no_term_s_kind():
    corpus = read_corpora(TEXTS, "en").by_language[0]
    few, many = (discover(ontology_of(CONCEPTS), corpus, load_encoder(), limit=n) for n in (5, SHORTLIST))
    assert few.individuals == many.individuals != []
    assert {term.label for term in few.concepts} <= {term.label for term in many.concepts}


def test_an_abbreviation_is_not_the_word_that_it_spells():
    texts = ["Positron emission tomography (PET) shows a brain. We ran positron emission tomography (PET)."]
    corpus = read_corpora(texts, "en").by_language[0]
    for concept, synonyms in ("pets", []), ("PET", ["positron emission tomography"]):
        found = discover(ontology_of(f"brain, {concept}"), corpus, load_encoder("none"))
        assert [one.label.lower() for one in found.synonyms] == synonyms


def test_kinds_of_a_concept_are_not_its_synonyms():
    kinds = ["school", "health", "clinical", "forensic"]
    texts = [f"We {verb} a {kind} psychologist." for kind in kinds for verb in ("met", "hired")]
    corpus = read_corpora(texts, "en").by_language[0]
    found = discover(ontology_of("person, psychologist < person, therapy"), corpus, load_encoder())
    assert {f"{kind} psychologist" for kind in kinds} <= {term.label for term in found.concepts}
    assert not [one.label for one in found.synonyms if one.label.endswith(" psychologist")]
