"""The terms and the evidence that all methods share."""

from ontoenrich.corpus.evidence import quote
from ontoenrich.corpus.sources import read_corpora
from ontoenrich.corpus.terms import whole_terms


def corpus_of(*texts):
    return read_corpora(list(texts), "en").by_language[0]


def test_terms_are_whole_noun_phrases():
    corpus = corpus_of(
        "Flash floods damage the salt marshes. Other examples are important.",
        "A flash flood reached the salt marsh. We flood it.",
    )
    labels, mentions = whole_terms(corpus)
    assert sorted(labels) == ["flash flood", "salt marsh"]
    assert [labels[term] for term in mentions.term] == ["flash flood", "salt marsh"] * 2


def test_a_text_without_nouns_has_no_terms():
    assert whole_terms(corpus_of("It is so.")).labels == []


def test_evidence_is_readable_and_spread_over_documents():
    prose = "Heavy rain in the hills above the town can fill the river within an hour"
    corpus = corpus_of(f"Rain (3, 4; 5). {prose}. {prose} or so.", "Rain falls.")
    marked = {sentence: [] for sentence in range(4)}
    assert [one.text for one in quote(corpus, marked)] == [f"{prose} or so.", "Rain falls.", f"{prose}."]
    assert quote(corpus, marked, {0: 9, 1: 0, 2: 0, 3: 0}, most=1)[0].text == "Rain (3, 4; 5)."
