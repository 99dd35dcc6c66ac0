"""A corpus that is kept on disk, and counted a share at a time, gives what one in memory gives."""

import random
from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ontoenrich
from ontoenrich import cache
from ontoenrich.api import placing
from ontoenrich.corpus import building, columns, counting, documents, packing, phrase_search, shelf
from ontoenrich.corpus.sources import read_corpora
from ontoenrich.corpus.word_classes import LONGEST
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.suggest.statements import rates


def leave_little_room(monkeypatch):
    cache.clear()
    monkeypatch.setattr(placing, "_corpora", type(placing._corpora)())
    monkeypatch.setattr(placing, "_placers", type(placing._placers)())
    monkeypatch.setenv("ONTOENRICH_CORES", "1")
    for module, limits in {
        building: {"BATCH_CHARACTERS": 2000},
        columns: {"MOST_HELD": 100, "WINDOW_BITS": 8},
        counting: {"MOST_SLOT_BITS": 8},
        documents: {"LEAF": 50},
        rates: {"PARTS_AT_ONCE": 2},
        shelf: {"BYTES_IN_MEMORY": 1000, "BYTES_AT_ONCE": 300},
    }.items():
        for name, value in limits.items():
            monkeypatch.setattr(module, name, value)


@pytest.mark.parametrize("command", ["enrich", "spontex", "profiles", "place"])
def test_a_run_does_not_depend_on_the_room(command, ontology, docs, monkeypatch):
    (docs / "glossary.txt").write_text("Weir: A low dam across a river.\n\nLevee: A wall along a river.\n")

    def run():
        if command == "place":
            return ontoenrich.place(ontology, docs, terms=["hail", "peat bog"], model="none").to_json()
        options = {"model": "none"} if command == "enrich" else {}
        return getattr(ontoenrich, command)(ontology, docs, **options).to_json()

    in_memory = run()
    leave_little_room(monkeypatch)
    corpus = read_corpora(docs).by_language[0]
    assert len(corpus.parts) > 4
    assert not isinstance(corpus.form, np.ndarray)
    assert run() == in_memory


@pytest.mark.parametrize("seed", range(4))
def test_phrases_are_counted_and_sampled_as_a_plain_search_does(seed, monkeypatch):
    leave_little_room(monkeypatch)
    monkeypatch.setattr(building, "BATCH_CHARACTERS", 200)  # Some documents are in several batches.
    monkeypatch.setattr(phrase_search, "SAMPLE", 5)
    rng = random.Random(seed)
    words = ["the", "salt", "marsh", "of", "wet", "river", "dam", "lake", "storm", "is", ". The", ". The"]
    texts = [" ".join(rng.choices(words, k=rng.randrange(2, 120))) for _ in range(30)]
    corpus = read_corpora(texts, "en").by_language[0]
    places, shapes, sentence = defaultdict(list), corpus.term_shapes[:], corpus.sentence[:]
    for first in np.flatnonzero(~corpus.is_repeated[sentence]).tolist():
        for size in range(1, LONGEST + 1):
            if shapes[first] >> size - 1 & 1:
                places[" ".join(corpus.keys_of(first, first + size))].append(first)

    found = phrase_search.find_phrases(corpus)
    assert sorted(found.keys) == sorted(places)
    assert len(found) > 2**counting.MOST_SLOT_BITS
    for phrase, own in enumerate(map(places.get, found.keys)):
        taken = min(len(own), 5)
        assert found.first[found.sample(phrase)].tolist() == [
            own[n * len(own) // taken] for n in range(taken)
        ]
        assert found.count[phrase] == len(own)
        assert found.units[phrase] == len(set(corpus.sentence_chapter[sentence[own]]))
        assert found.documents[phrase] == len(set(corpus.sentence_document[sentence[own]]))


def test_more_tokens_than_can_be_numbered_are_refused(docs, monkeypatch):
    monkeypatch.setattr(packing, "MOST_TOKENS", 500)
    with pytest.raises(OntoenrichError, match="over 500 words and punctuation marks; split it"):
        read_corpora(docs)


@given(st.lists(st.integers(-700, 699)), st.integers(-800, 800), st.integers(-800, 800))
def test_a_column_on_disk_is_indexed_as_an_array_is(places, start, stop):
    values = np.arange(700, dtype=np.int32) ** 2
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(columns, "MOST_HELD", 100)
        patch.setattr(columns, "WINDOW_BITS", 5)
        growing = columns.Growing(values.dtype)
        for some in np.split(values, [60, 90, 400]):
            growing.extend(some)
        column = growing.finished()
        for index in (places, np.array([places] * 2, np.int32), slice(start, stop), *places[:3]):
            assert np.array_equal(column[index], values[index])


@given(st.text(max_size=30), st.integers(0, 35), st.integers(0, 35))
def test_a_library_quotes_as_a_text_is_sliced(text, start, size):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(documents, "LEAF", 4)
        library = documents.Library(documents.Document(name, text) for name in "abc").only([1, 2])
        assert library.text(0, start, start + size) == text[start : start + size]
        assert library[0] == documents.Document("b", text)
