"""Read in shards, a corpus states what it states whole."""

import pytest

from ontoenrich.corpus.sources import read_corpora
from ontoenrich.suggest import statements
from ontoenrich.suggest.statements import sharding, wordings
from ontoenrich.suggest.statements.clauses import clauses
from ontoenrich.suggest.terms import recognise
from ontologies import ontology_of

TEXTS = {
    "en": (
        "rain, flood, hazard, river, delta",
        "Hazards such as floods and storms are common. The delta of the river is wide.",
        "A flood is a hazard that covers dry land with water. Heavy rain causes floods.",
        "Storms erode river banks. Rain and storms feed rivers.",
    ),
    "fr": (
        "pluie, crue, risque, fleuve, delta",
        "Les risques tels que les crues et les storms sont rares. Le delta du fleuve est large.",
        "Une crue est un risque qui couvre les terres. La pluie provoque des crues.",
    ),
    "de": (
        "Regen, Flut, Gefahr, Fluss, Delta",
        "Gefahren wie Fluten und Regen sind selten. Das Delta im Fluss ist breit.",
        "Eine Flut ist eine Gefahr, die das Land bedeckt. Regen verursacht Fluten.",
    ),
}


def stated(language):
    concepts, *texts = TEXTS[language]
    corpus = read_corpora(texts, language).by_language[0]
    reading = recognise(ontology_of(concepts, language), corpus, ["storm"])
    found = clauses(reading)
    return {
        "clauses": sorted(
            (
                one.marks,
                found.ends[one.subject].label,
                found.ends[one.object].label,
                one.predicate.label,
                one.sentence,
                one.strength,
            )
            for one in found.found
        ),
        "uses": [*found.dependence, *found.agency],
        "kinds": statements.hypernym_statements(reading),
        "lists": statements.coordinations(reading),
        "definitions": statements.find_definitions(reading),
        "attached": [one for own in sharding.read(reading, wordings.ATTACHMENTS) for one in own],
    }


@pytest.mark.parametrize("language", TEXTS)
def test_shards_state_the_same(language, monkeypatch):
    whole = stated(language)
    monkeypatch.setattr(sharding, "SHARD_TOKENS", 5)
    monkeypatch.delattr(sharding, "_whole_parse")
    assert [name for name, found in whole.items() if not found] == []
    assert stated(language) == whole
