import textwrap
from dataclasses import fields
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontoenrich import cache
from ontoenrich.corpus import building
from ontoenrich.corpus.arrays import Tag
from ontoenrich.corpus.sources import read_corpora
from ontoenrich.corpus.tagging import best_states
from ontoenrich.corpus.vocabulary import CHOICES


def read(text, language="en"):
    return read_corpora([("doc", text)], language).by_language[0]


def sentences(text, language="en"):
    corpus = read(text, language)
    return [corpus.evidence(number).text for number in range(len(corpus.sentence_document))]


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "Smith et al. (2004) saw it in Fig. 3, e.g. Paris. |Dr. J. Doe did not."),
        ("en", 'It needs vitamin C. |The dose is 3.5 mg. |Is it "safe?" |mRNA says so.'),
        (
            "en",
            "It activates protein kinase A. |Binding needs vitamin B. |DNA has forms A and B. |Cells grow.",
        ),
        ("en", "The economist J. M. Keynes met John F. Kennedy, A. Green and the astronomer F. Zwicky."),
        ("de", "Es fehlt Vitamin C. |Zellen sterben, sagt Thomas A. Müller."),
        ("fr", "Il manque la vitamine C. |Certaines cellules meurent."),
        ("en", "E. coli grows in the U.S. Midwest. |It spreads.12 |Few care (see No. 5). |Stop!"),
        ("en", "Floods\n|Rain falls\n\n|1. First item\n|2. Second item\n|- wet soil\n|- dry soil"),
        ("en", "rain\n|snow\n|hail"),
        ("en", "Results\r\n|The river rose above the level of\r\nLake Geneva.\r\n\r\n|It fell"),
        ("de", "Am 3. Oktober fiel z. B. Hagel bzw. Schnee. |Es waren ca. 5 Mio. Liter. |Das ist viel."),
        ("fr", "M. Dupont dit : « Il pleut. » |L'eau monte (cf. fig. 2). |Pourquoi ? |On l'ignore."),
    ],
)
def test_sentences(language, marked):
    assert sentences(marked.replace("|", ""), language) == [one.strip() for one in marked.split("|")]


@pytest.mark.parametrize("width", [45, 60, 72, 100])
def test_hard_wrapped_text_has_the_same_sentences(width):
    paragraph = (
        "The river drains most of western Switzerland before it enters France near Geneva and turns south. "
        "In wet years the Rhone Valley floods twice, and men from Lyon open 12 gates to spare the towns. "
    ) * 3
    wrapped = "The Rhone\n" + textwrap.fill(paragraph, width)
    assert [" ".join(one.split()) for one in sentences(wrapped)] == ["The Rhone", *sentences(paragraph)]


def test_text_without_stops_is_cut():
    assert np.diff(read("rain " * 600).sentence_start).tolist() == [250, 250, 100]


def test_leftover_markup_and_web_addresses_make_no_terms():
    corpus = read("See <i>acid</i> \x1b[32mrain at https://example.org/acid-rain?x=1.")
    assert corpus.forms == ["See", "acid", "rain", "at", "https://example.org/acid-rain?x=1", "."]
    assert corpus.tag[4] == Tag.OTHER


def test_tokens():
    corpus = read("😀 Crohn's 'flash floods' cost 10,000.5 € in sea-level towns.")
    assert [corpus.forms[form] for form in corpus.form] == (
        [
            "😀",
            "Crohn's",
            "'",
            "flash",
            "floods",
            "'",
            "cost",
            "10,000.5",
            "€",
            "in",
            "sea",
            "level",
            "towns",
            ".",
        ]
    )
    assert np.flatnonzero(corpus.glued).tolist() == [11]
    assert read("L'eau qu’il boit", "fr").forms == ["L'", "eau", "qu’", "il", "boit"]


@given(st.text() | st.text("aA1's-. \n\"’é\u0301"), st.sampled_from(["en", "fr", "de", "it"]))
def test_any_text_keeps_its_offsets(text, language):
    corpus = read(text + " x", language)
    written = corpus.documents[0].text
    spans = zip(corpus.start, corpus.end, strict=True)
    assert [written[start:end] for start, end in spans] == [corpus.forms[form] for form in corpus.form]
    assert (np.diff(corpus.sentence_start) > 0).all()
    assert all(key and " " not in key for key in corpus.keys)


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "Rain/NOUN causes/VERB/cause floods/NOUN/flood . The causes/NOUN of floods vary/VERB ."),
        ("en", "Price increases/NOUN reduce/VERB demand/NOUN . Deforestation increases/VERB runoff/NOUN ."),
        (
            "en",
            "The heart pumps/VERB blood . Drought leads/VERB to crop/NOUN failure .",
        ),
        ("en", "It is/AUXILIARY/be caused/PARTICIPLE/cause by wind , which caused/VERB damage ."),
        ("en", "They undertook/VERB/undertake it ."),
        (
            "en",
            "The leaves/NOUN/leaf fall when she leaves/VERB/leave the house . He is singing/GERUND/sing .",
        ),
        ("en", "Zorbia/PROPER is dry . Water/NOUN is scarce in Zorbia/PROPER and the DNA/NOUN decays ."),
        ("en", "Rising Sea/NOUN Levels/NOUN \n\n The United/PROPER States/PROPER has many states/NOUN ."),
        ("fr", "La pluie cause/VERB/causer des inondations/NOUN/inondation . La cause/NOUN est inconnue ."),
        ("fr", "Le barrage produit/VERB/produire de l' énergie . Ce produit/NOUN chimique/ADJECTIVE nuit ."),
        ("fr", "En été/NOUN , la Loire/PROPER a été/AUXILIARY polluée/PARTICIPLE/polluer ."),
        (
            "de",
            "Starke/ADJECTIVE/stark Regenfälle/NOUN/regenfall verursachen/VERB Schäden in Dresden/PROPER .",
        ),
        ("de", "Die Kosten/NOUN wurden/AUXILIARY/werden gesenkt/PARTICIPLE/senken . Sie kosten/VERB viel ."),
        ("pt", "As/OTHER chuvas/NOUN/chuva inundam Lisboa/PROPER ./PUNCTUATION"),
    ],
)
def test_tags_and_lemmas_follow_the_context(language, marked):
    words = [word.split("/") for word in marked.split(" ")]
    corpus = read(" ".join(word[0] for word in words).replace("l' ", "l'"), language)
    expected = [word for word in words if word[0].strip()]
    tokens = zip(corpus.form, corpus.tag, corpus.lemma, expected, strict=True)
    assert [
        [corpus.forms[f], Tag(t).name, corpus.lemmas[m]][: len(word)] for f, t, m, word in tokens
    ] == expected


@given(st.lists(st.integers(1, 5), min_size=1, max_size=4), st.integers(0, 1000))
def test_viterbi_finds_the_best_of_all_paths(lengths, seed):
    chance = np.random.default_rng(seed)
    transition = -chance.random((6, 6, 6), np.float32)
    states = np.array([chance.permutation(5)[:CHOICES] + 1 for _ in range(sum(lengths))], np.uint8)
    scores = -chance.random(states.shape, np.float32)
    starts = np.cumsum([0, *lengths])

    def total(first, choices):
        path = [0, 0, *(states[at, choice] for at, choice in enumerate(choices, first)), 0]
        steps = sum(transition[tuple(path[at : at + 3])] for at in range(len(path) - 2))
        return steps + sum(scores[at, choice] for at, choice in enumerate(choices, first))

    expected = []
    for first, stop in pairwise(starts):
        best = max(product(range(CHOICES), repeat=stop - first), key=lambda choices: total(first, choices))
        expected += [states[at, choice] for at, choice in enumerate(best, first)]
    assert best_states(transition, states, scores, np.arange(len(states)), starts).tolist() == expected


def reports(count):
    return [
        (
            f"r{n}",
            f"Report {n}\n\nThe Aare{n % 7} floods {n} farms. Floods cause damage, and leaves{'!' * n} fall.",
        )
        for n in range(count)
    ]


def content(corpus):
    names = [field.name for field in fields(corpus) if field.name not in ("documents", "part_start")]
    values = [list(corpus.documents), *(getattr(corpus, name) for name in names)]
    return [(value.dtype, value.tolist()) if isinstance(value, np.ndarray) else value for value in values]


def test_the_cache_and_the_batches_never_show(monkeypatch, tmp_path):
    monkeypatch.setenv("ONTOENRICH_CACHE", str(tmp_path))
    documents = reports(60)
    in_one_batch = content(read_corpora(documents, "en").by_language[0])
    monkeypatch.setattr(building, "BATCH_CHARACTERS", 2400)
    cache.clear()
    read_corpora(documents[:30] + documents[31:], "en")
    before = set(cache.folder().iterdir())
    assert content(read_corpora(documents, "en").by_language[0]) == in_one_batch
    assert len(before) > 5
    assert 1 <= len(set(cache.folder().iterdir()) - before) <= 2
    for entry in before:
        entry.write_bytes(entry.read_bytes()[:-9])
    assert content(read_corpora(documents, "en").by_language[0]) == in_one_batch


def test_a_book_is_read_in_pieces_and_counted_in_passages(monkeypatch):
    book = "\n\n".join(f"The river floods {n} farms. It recedes." for n in range(300))
    whole = sentences(book)
    monkeypatch.setattr(building, "BATCH_CHARACTERS", 1000)
    assert sentences(book) == whole
    corpus = read(book)
    assert corpus.units == 100
    assert set(np.bincount(corpus.sentence_unit)) == {6}


@pytest.mark.parametrize("count", [5, 60])
def test_short_documents_are_the_units(count):
    corpus = read_corpora(reports(count), "en").by_language[0]
    assert corpus.sentence_unit.tolist() == corpus.sentence_document.tolist()
