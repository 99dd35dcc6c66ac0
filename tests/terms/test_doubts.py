"""Terms that are listed, but doubted: junk, and other names for something at hand."""

import pytest

from ontoenrich.corpus.sources import read_corpora
from ontoenrich.suggest.encoder import load_encoder
from ontoenrich.suggest.pipeline import suggest
from ontoenrich.suggest.synonyms.repeats import repeat_chances
from ontoenrich.suggest.terms.candidates import Candidates
from ontoenrich.suggest.terms.flaws import doubts
from ontoenrich.suggest.terms.meaning import NameIndex
from ontologies import ontology_of

TEXTS = [
    "We read sensor 35 and the flow meter. Room A is warm, and room B and room C are cold.",
    "The pipe runs for 3 km to the heat pump. Other pumps run for 5 km. This is a type.",
    "A gas turbine blade turns. A wind turbine blade bends. A steam turbine blade breaks.",
    "Installing valves is hard. The heat pump feeds the flow meter. We like vitamin C. They read sensor 2.",
]


def doubt_of(survey, label, concepts="sensor, pump, pipe, valve"):
    found = survey(TEXTS, concepts)
    index = NameIndex(found.lexicon, load_encoder("none"), set())
    candidates = Candidates(found, index, 1000, range(len(found.phrases)))
    return doubts(candidates)[[text.lower() for text in candidates.labels].index(label)]


@pytest.mark.parametrize("label", ["sensor 35", "room b", "km", "other pump", "turbine blade", "type"])
def test_junk_is_doubted(survey, label):
    assert doubt_of(survey, label) >= 0.7


@pytest.mark.parametrize("label", ["heat pump", "flow meter"])
def test_a_plain_term_is_not(survey, label):
    assert doubt_of(survey, label) == 0


def test_a_flaw_is_none_where_the_ontology_makes_a_habit_of_it(survey):
    assert doubt_of(survey, "sensor 35", "sensor, sensor 2") == 0


def test_the_later_of_two_names_for_one_thing_is_the_repeat():
    labels = ["kidney failure", "lung cancer", "heart valve", "renal failure", "liver failure", "human spine"]
    chances = repeat_chances([*labels, "backbone"], ["spine", "bone marrow"], "en", load_encoder())
    assert chances[3] > 0.5
    assert chances[6] > 0.3
    assert chances[[0, 1, 2, 4, 5]].max() < 0.2


def test_an_ontology_s_cereals_vouch_for_another(survey):
    found = survey("Farmers sow rye. Farmers own a tractor.", "wheat, barley, oat")
    siblings = found.signals["WordNet siblings in names"]
    assert siblings[found.phrases.number["rye"]] > siblings[found.phrases.number["tractor"]] == 0


def test_a_glossary_vouches_for_its_words_but_not_for_its_symbols(tmp_path):
    entries = {
        "t2": "The time at which the tank is full.",
        "Large tank": "A tank of over ten tonnes.",
        "Weir": "A low dam.",
    }
    text = "Glossary\n\n" + "\n\n".join(f"{term}: {meaning}" for term, meaning in entries.items())
    (tmp_path / "glossary.txt").write_text(text)
    (tmp_path / "report.txt").write_text("We fill a large tank. It is full at t2.")
    corpus = read_corpora(tmp_path, "en").by_language[0]
    run = suggest(ontology_of("tank, dam"), corpus, load_encoder("none"), (), (), 100)
    doubt = {term.label.lower(): term.measures.get("doubt", 0) for term in run.concepts}
    assert (doubt["t2"], doubt["large tank"]) == (0.9, 0)


def test_a_probable_name_of_a_concept_is_offered_in_one_list():
    corpus = read_corpora(
        ["We see globular cluster stars. A globular cluster star is old."], "en"
    ).by_language[0]
    ontology = ontology_of(
        "globular star cluster, moon, star, comet, sun, orbit, galaxy, nebula, quasar, pulsar, ring"
    )
    run = suggest(ontology, corpus, load_encoder(), (), (), 100)
    assert [one.label for one in run.concepts + run.synonyms].count("globular cluster star") == 1
