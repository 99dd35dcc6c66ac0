"""A corpus that is too large is held in part. Its counts are the whole's, and rare statements are kept."""

import random

import numpy as np
import pytest

import ontoenrich
from ontoenrich.corpus import building
from ontoenrich.corpus.abridging import abridged
from ontoenrich.corpus.arrays import GAP
from ontoenrich.corpus.phrases import find_phrases
from ontoenrich.corpus.sources import analyse, read_corpora, read_documents
from ontoenrich.corpus.word_classes import word_classes
from ontoenrich.suggest import sampling
from ontoenrich.suggest.statements.clauses import clauses
from ontoenrich.suggest.terms import recognise
from ontologies import ontology_of

NOUNS = "river", "storm surge", "lake", "flood plain", "dam", "sea wall", "harbor", "rain"
RARE = {
    "17": "An aquifer is a layer of rock that holds water.",
    "101": "Landforms such as moraines are common there.",
    "150": "Glaciers erode valleys.",
    "199": "A flood plain is a flat area that lies beside a river.",
}
CONCEPTS = "river, lake, dam, rain, aquifer, moraine, landform, glacier, valley"


@pytest.fixture(autouse=True)
def little_room(monkeypatch):
    monkeypatch.setattr(sampling, "MOST_TOKENS", 4000)
    monkeypatch.setattr(building, "BATCH_CHARACTERS", 20_000)
    monkeypatch.setenv("ONTOENRICH_CORES", "1")


@pytest.fixture
def texts():
    rng, texts = random.Random(0), {}
    for name in map(str, range(200)):
        own = [
            f"In week {rng.randrange(10**6)} we visited the {rng.choice(NOUNS)} near the {rng.choice(NOUNS)}."
            for _ in range(14)
        ]
        own.insert(rng.randrange(14), RARE.get(name, "This notice is about the harbor."))
        texts[name] = " ".join(own)
    return texts


def held(source, how):
    return analyse(read_documents(source, "en", ()), how).by_language[0]


def sample_of(source):
    return held(source, lambda analysed: sampling.held_for(ontology_of(CONCEPTS), analysed))


def sentences(corpus):
    return [corpus.evidence(sentence) for sentence in range(len(corpus.sentence_document))]


def test_rare_statements_are_kept_and_repeats_are_not(texts):
    sample = sample_of(texts)
    kept = [one.text for one in sentences(sample)]
    assert 3950 < len(sample.form) <= 4000 < sample.census.tokens / 8
    assert set(RARE.values()) <= set(kept)
    assert len(set(kept)) == len(kept)


@pytest.mark.parametrize("as_books", [False, True])
def test_phrases_are_counted_in_the_whole(texts, as_books, monkeypatch):
    def counted(corpus):
        phrases = find_phrases(corpus, word_classes(corpus))
        rows = [phrases.number[noun] for noun in NOUNS]
        return [column[rows].tolist() for column in phrases.in_all]

    monkeypatch.setattr(sampling, "COUNTED", 300)
    source = [" ".join(list(texts.values())[start::3]) for start in range(3)] if as_books else texts
    assert counted(sample_of(source)) == counted(read_corpora(source, "en").by_language[0])


@pytest.mark.parametrize("seed", range(5))
def test_any_sentences_are_quoted_as_in_the_whole(docs, seed):
    (docs / "glossary.txt").write_text("Weir: A low dam across a river.\n\nLevee: A wall along a river.\n")
    whole = read_corpora(docs, "en").by_language[0]
    kept = np.random.default_rng(seed).random(len(whole.sentence_document)) < seed / 5 + 0.02
    part = held(docs, lambda analysed: abridged(analysed, kept))

    def entries(corpus):
        return [one.quoted(entry.start, entry.end, []) for one in corpus.documents for entry in one.entries]

    assert sentences(part) == [one for one, is_kept in zip(sentences(whole), kept, strict=True) if is_kept]
    assert part.keys_of(0, len(part.key)) == [whole.keys[key] for key in whole.key[kept[whole.sentence]]]
    assert entries(part) == entries(whole) != []


@pytest.mark.parametrize(("between", "found"), [(" ", 1), (GAP, 0)])
def test_a_pronoun_does_not_refer_across_a_gap(between, found):
    corpus = read_corpora([f"Rain falls often.{between}It feeds rivers."], "en").by_language[0]
    kept = np.array(["…" not in one.text for one in sentences(corpus)])
    part = held([corpus.documents[0].text], lambda analysed: abridged(analysed, kept))
    assert len(clauses(recognise(ontology_of(CONCEPTS), part, [])).found) == found


@pytest.mark.parametrize("language", ["it", "de"])
def test_a_language_is_sampled_with_or_without_patterns(language, monkeypatch):
    monkeypatch.setattr(building, "BATCH_CHARACTERS", 8)
    monkeypatch.setattr(sampling, "MOST_TOKENS", 3)
    read = read_documents(["Eis", "<p>", "<b>", "Tau", "See", "Bar", "<i>"], language, ())
    sample = analyse(read, lambda analysed: sampling.held_for(ontology_of("Tau", language), analysed))
    assert [one.reason for one in sample.skipped] == ["has no text or abstract"] * 3
    assert "Tau" in sample.by_language[0].forms


def test_a_corpus_is_sampled_only_on_request(texts, ontology):
    whole, sampled = (ontoenrich.enrich(ontology, texts, model="none", sample=one) for one in (False, True))
    assert [any("draw on a sample" in note for note in run.notes) for run in (whole, sampled)] == [
        False,
        True,
    ]


def test_a_run_on_a_sample_says_so_and_quotes_the_documents(texts, ontology):
    run = ontoenrich.enrich(ontology, texts, model="none", sample=True)
    term = next(one for one in run.concepts if one.label == "storm surge")
    evidence = [passage for one in run.suggestions() for passage in one.evidence]
    assert term.documents == sum("storm surge" in text for text in texts.values())
    assert run.statistics["documents"] == len(texts)
    assert any("draw on a sample" in note for note in run.notes)
    assert [one.text for one in evidence] == [texts[one.document][one.start : one.end] for one in evidence]
