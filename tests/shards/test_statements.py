"""What a passage states does not depend on what it is read with, or on what an earlier run read."""

import random
from pathlib import Path

import pytest

from ontoenrich import cache, shards
from ontoenrich.corpus import building
from ontoenrich.corpus.sources import read_corpora
from ontoenrich.suggest.statements import stated
from ontoenrich.suggest.terms import recognise
from ontologies import ontology_of

EXAMPLE = [
    path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parents[2].glob("examples/docs/*"))
]
NAMES = (
    "rain, flood, hazard, river, delta, storm, dam, water, soil, erosion, coast, wetland, river bank, lake"
)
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


@pytest.fixture(autouse=True)
def passages_read(monkeypatch):
    read, results = [], shards.results

    def counted(shard):
        read.extend(shard.passages if shard else ())
        return shard

    def counting(task, given):
        return results(task, map(counted, given) if task is stated.FINDING else given)

    monkeypatch.setattr(stated, "WORTH_REMEMBERING", 1)
    monkeypatch.setattr(shards, "results", counting)
    return read


def said(texts, concepts, new=("storm",), language="en"):
    reading = recognise(ontology_of(concepts, language), read_corpora(texts, language).by_language[0], new)
    found = stated.stated(reading)
    kinds = {kind: getattr(found.statements, kind) for kind in found.statements.__struct_fields__}
    return kinds | {"listings": stated.coordinations(reading), "uses": found.uses.tolist()}


@pytest.mark.parametrize("language", TEXTS)
def test_shards_and_the_memory_state_the_same(language, monkeypatch, passages_read):
    concepts, *texts = TEXTS[language]
    whole = said(texts, concepts, language=language)
    assert [name for name, found in whole.items() if not found] == []
    passages_read.clear()
    assert (said(texts, concepts, language=language), passages_read) == (whole, [])
    cache.clear()
    monkeypatch.setattr(building, "BATCH_CHARACTERS", 100)
    assert said(texts, concepts, language=language) == whole


def test_only_new_passages_and_those_of_changed_terms_are_read(passages_read):
    concepts, *texts = TEXTS["en"]
    said([*EXAMPLE, *texts], concepts, ["storm", "dry land"])
    for more, known, new, read in [
        (["Rain fills dams."], concepts, ["dry land", "storm"], 1),
        (["Rain fills dams."], f"dry land, {concepts}", ["storm"], 1),
    ]:
        passages_read.clear()
        said([*more, *EXAMPLE, *texts], known, new)
        assert len(passages_read) == read


@pytest.mark.parametrize("seed", range(8))
def test_a_run_after_any_other_equals_a_first_run(seed, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(stated, "_memory_name", lambda *_: "one for all corpora")
    tricky = (
        "Rivers erode.",
        "We map the erosion of deltas by rivers.",
        "It feeds lakes.",
        "Dams stop floods during",
        "Very heavy\n\nFlooded deltas feed lakes.",
        '"In turn, they stop storms."',
    )

    def inputs():
        sentences = [*tricky, *tricky, *TEXTS["en"][1:], *EXAMPLE]
        names = rng.sample(NAMES.split(", "), 12)
        texts = [" ".join(rng.sample(sentences, 2)) for _ in range(20)]
        return texts, ", ".join(names[:9]), names[9:]

    said(*inputs())
    later = inputs()
    remembered = said(*later)
    cache.clear()
    assert said(*later) == remembered
