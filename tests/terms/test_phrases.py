"""Which phrases a corpus has, and how each is written as a label."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontoenrich.corpus.appositions import spelled_out
from ontoenrich.corpus.matching import term_key

WORDS = ["the", "salt", "marsh", "marshes", "of", "wet", "river", "floods", "is", ",", ".", "(", "B"]


def number(found, text):
    return found.phrases.number[term_key(text, found.corpus.language)]


@given(st.lists(st.sampled_from(WORDS), max_size=40))
def test_counts_equal_a_plain_search(survey, words):
    found = survey("A salt marsh. " + " ".join(words))
    corpus, phrases = found.corpus, found.phrases
    keys = [corpus.keys[key] for key in corpus.key]
    for phrase, own in enumerate(phrases.words):
        sampled = phrases.first[phrases.sample(phrase)].tolist()
        places = [at for at in range(len(keys)) if keys[at : at + len(own)] == own]
        assert set(sampled) <= set(places)
        assert phrases.count[phrase] == len(set(sampled)) > 0
    assert all(np.isfinite(values).all() for values in found.signals.values())


@pytest.mark.parametrize(
    ("language", "concepts", "text", "phrase", "label"),
    [
        ("en", "river", "Salt marshes protect the coast.", "salt marshes", "salt marsh"),
        ("en", "Rivers, Lakes", "We saw salt marshes there.", "salt marshes", "Salt marshes"),
        ("en", "Water Body, Sea Wall", "We saw a salt marsh there.", "salt marsh", "Salt Marsh"),
        ("en", "Water body", "The cell makes mRNA copies.", "mRNA copies", "mRNA copy"),
        ("en", "river", "Light enters the cornea first.", "cornea", "cornea"),
        ("en", "river", "Blood enters the vena cava first.", "vena cava", "vena cava"),
        ("en", "river", "We grew Candida albicans in a dish.", "Candida albicans", "Candida albicans"),
        ("en", "river", "The spinal ganglia swell. One ganglion burst.", "spinal ganglia", "spinal ganglion"),
        ("en", "river", "We used in situ hybridization.", "in situ hybridization", "in situ hybridization"),
        ("fr", "rivière", "Nous voyons des lacs volcaniques.", "lacs volcaniques", "lac volcanique"),
        ("de", "Fluss", "Es regnet in den Tourismusgebieten.", "Tourismusgebieten", "Tourismusgebiet"),
        ("de", "Fluss", "Wir messen einen sauren Regen.", "sauren Regen", "saurer Regen"),
    ],
)
def test_a_label_is_uninflected_and_in_the_ontology_s_style(survey, language, concepts, text, phrase, label):
    found = survey(text, concepts, language)
    assert found.labeller.label(number(found, phrase)) == label


def test_a_piece_of_a_concept_s_name_is_known_as_one(survey):
    text = "We map the flood and drought risk. The drought risk is low."
    found = survey(text, "flood and drought risk")
    assert found.signals["inside a name"][number(found, "drought risk")] == 0.5
    assert found.signals["whole"][number(found, "drought risk")] == 0.5


def test_a_repeated_sentence_is_no_new_evidence(survey):
    found = survey([f"All rights are kept by the water board. Report {n} is out." for n in range(4)])
    assert found.phrases.count[number(found, "water board")] == 1


@pytest.mark.parametrize(
    ("short", "before", "size"),
    [
        ("WWTP", "at the wastewater treatment plant", 3),
        ("DoS", "a denial of service", 3),
        ("AGNs", "many active galactic nuclei", 3),
        ("USA", "in the river delta", 0),
    ],
)
def test_an_abbreviation_covers_just_its_words(short, before, size):
    assert spelled_out(short, before.split()) == size


def test_a_vague_word_is_none_inside_a_hyphenated_modifier(survey):
    found = survey("We use one-time passwords. We use other passwords.")
    assert not found.signals["vague"][number(found, "one-time password")]
    assert found.signals["vague"][number(found, "other password")]


def test_a_qualifier_is_no_part_of_a_name_where_the_ontology_makes_a_habit_of_them(survey):
    habit = survey("We sell velvet.", "velvet (fabric), satin (fabric), loom")
    assert habit.concept[number(habit, "velvet")] == 0
    seldom = survey("We sell mercury.", "Mercury (planet), " + ", ".join("abcdefghijkl"))
    assert seldom.concept[number(seldom, "mercury")] == -1


def test_clipped_words_and_borrowed_adjectives_are_malformed(survey):
    texts = [f"Mot {n} issu du lat. et les fils de chaîne tendus sur le métier ancien." for n in range(6)]
    found = survey([*texts, "Ce métier ancien tisse."], "soie", "fr")
    flagged = found.phrases.malformed
    assert [flagged[number(found, text)] for text in ("lat", "chaîne tendus", "métier ancien")] == [1, 1, 0]


@pytest.mark.parametrize(
    "term",
    [
        *("CD8+ T cell", "CD4- T cell", "Ca2+ channel", "Ca²⁺ channel", "Cl− channel", "Na+/K+-ATPase"),
        *("CD4+CD25+ cell", "p53-/- mouse", "E. coli infection", "C. elegans embryo", "R&D spending"),
        *("(S)-limonene", "(+)-catechin", "(2R,3S)-isocitrate", "3'-nucleotidase", "5′ region"),
        *("2',3'-cyclic phosphate", "N,N-dimethylamine", "poly(ADP-ribose) polymerase", "benzo[a]pyrene"),
        *("iron(III) oxide", "NAD(P)H oxidase", "C++ compiler", "C# compiler", "A* search", "TCP/IP stack"),
        "Node.js server",
    ],
)
def test_symbols_do_not_cut_a_term(survey, term):
    found = survey([f"We measured the {term} in the study.", f"Little is known about the {term} in adults."])
    phrase = number(found, term)
    assert (found.labeller.label(phrase), found.signals["whole"][phrase]) == (term, 1)


@pytest.mark.parametrize(
    "text", ["a protein(s) here", "a protein[12] here", "a protein(MRI) here", "the protein/lipid layer"]
)
def test_other_symbols_still_end_a_word(survey, text):
    assert "protein" in survey(text).corpus.forms


@pytest.mark.parametrize(
    ("texts", "phrase", "label"),
    [
        (["We fit heat-pump systems.", "They sell heat-pump units."], "heat pump", "heat pump"),
        (["We fit gas-boiler and oil-burner systems. Buy a gas boiler."], "gas boiler", "gas boiler"),
        (["We rank the gas-boiler, oil-burner, and heat-pump boosters."], "gas boiler", "gas boiler"),
        (["We placed the Wi-Fi routers in the lab."], "Wi-Fi routers", "Wi-Fi router"),
        (["We plan a follow-up. The follow-up visit is short."], "follow up", "follow-up"),
        (["We use X-ray images."], "X-ray", "X-ray"),
        (["We saw a by-product stream. It is a by-product."], "by product", "by-product"),
        (
            ["2 Ecosystem Services\nWe value Ecosystem Services (ES) here. We map ecosystem services too."],
            "ecosystem services",
            "ecosystem service",
        ),
        (["On Ecosystem Services (Part One)\nRain falls."], "ecosystem services", "ecosystem service"),
        (["FLOOD RISK MODELS\nRain falls."], "flood risk models", "flood risk model"),
        (["The World Bank\nWe ask the World Bank about the world."], "World Bank", "World Bank"),
    ],
)
def test_a_label_owes_no_hyphen_or_capital_to_its_place(survey, texts, phrase, label):
    found = survey(texts)
    assert found.labeller.label(number(found, phrase)) == label


@pytest.mark.parametrize(
    ("text", "abbreviated"),
    [
        ("the atmosphere (AMS, 2021)", False),
        ("atmospheric models (AMS; Doe et al., 2019b)", False),
        ("the atmosphere (AMS, n.d.)", False),
        ("the Bureau of Land Management (BLM, 2020)", True),
        ("an electrocardiogram (ECG; Fig. 2)", True),
    ],
)
def test_a_cited_source_is_no_abbreviation(survey, text, abbreviated):
    assert len(survey(f"They describe {text}.").apposed) == abbreviated


def test_a_numbered_part_of_the_document_is_no_term(survey):
    found = survey("We list vitamin D and the water table in Table 1, Figure S2 and Box 10.6 of the report.")
    texts = "Table 1", "Figure S2", "Box 10.6", "vitamin D", "water table"
    assert [found.phrases.malformed[number(found, text)] for text in texts] == [1, 1, 1, 0, 0]


def test_of_too_many_phrases_the_widespread_and_the_familiar_stay(survey, monkeypatch):
    monkeypatch.setattr("ontoenrich.corpus.phrase_search.MOST_PHRASES", 8)
    texts = [
        "We saw a river dam. A steel gate is shut. We like the steel gate. They paint the steel gate.",
        "They built a river dam. We met a toll booth.",
        "We passed a toll booth.",
    ]
    kept = survey(texts, "river, dam").phrases.number
    assert {"river dam", "toll booth"} <= kept.keys()
    assert "steel gate" not in kept


def test_a_book_among_many_documents_counts_by_its_chapters(survey, monkeypatch):
    monkeypatch.setattr("ontoenrich.corpus.phrase_search.MOST_PHRASES", 5)
    monkeypatch.setattr("ontoenrich.corpus.arrays.CHAPTER", 10)
    notes = [f"We passed the toll booth at {n}." for n in range(4)]
    notes += [f"It is {n}." for n in range(60)]
    book = " ".join(f"We shut the steel gate at {n}." for n in range(80))
    found = survey([*notes, book])
    phrase = number(found, "steel gate")
    assert (found.phrases.units[phrase], found.phrases.documents[phrase]) == (8, 1)
    assert found.corpus.units == 65


@pytest.mark.parametrize("noun", ["mass", "cross", "mix", "prefix", "crevasse", "impasse", "mousse"])
def test_a_plural_in_es_has_the_key_of_its_singular(noun):
    assert term_key(f"{noun.removesuffix('e')}es", "en") == term_key(noun, "en")
