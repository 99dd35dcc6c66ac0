from collections import Counter
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from ontoenrich.suggest import statements
from ontoenrich.suggest.statements import find_neighbors
from ontoenrich.suggest.statements.association import association
from ontoenrich.suggest.statements.neighbors import PER_CONCEPT
from ontoenrich.suggest.statements.similarities import Similarities
from rules import offered

WORDS = ["levee", "weir", "aquifer", "sluice", "culvert", "estuary", "lagoon", "fjord"]
JOINING = ["a", "the", "is", "and", "of", "such", "as", "causes", "caused", "by", "called", "that"]
FILLER = [f"Nothing happened on day {day}." for day in range(30)]


def pairs(reading, encoder):
    return sorted((one.concept, one.label) for one in find_neighbors(reading, encoder))


def test_a_neighbor_comes_with_closeness_and_a_sentence_that_shows_it(read, encoder):
    texts = [
        "Levees and weirs need care.",
        "A weir stands by the levee.",
        "Levees and weirs fail.",
        "A weir broke.",
    ]
    (neighbor,) = find_neighbors(read([*texts, *FILLER], "levee, fjord", new="weir"), encoder)
    (evidence,) = neighbor.evidence
    assert (neighbor.concept, neighbor.label, neighbor.iri) == ("levee", "weir", None)
    assert (neighbor.closeness, neighbor.documents) == (1.0, 3)
    assert {evidence.text[start:stop].lower().rstrip("s") for start, stop in evidence.marks} == {
        "levee",
        "weir",
    }


def test_a_concept_has_only_a_handful(read, encoder):
    texts = [f"Levees and {word}s fail {day} times." for word in WORDS[1:] for day in range(4)]
    texts += [f"Nothing happened in year {year}." for year in range(300)]
    assert (
        Counter(concept for concept, _ in pairs(read(texts, ", ".join(WORDS)), encoder))["levee"]
        == PER_CONCEPT
    )


def test_an_abbreviation_counts_only_where_it_is_explained(read, encoder):
    texts = [f"LV and weirs fail {day} times." for day in range(4)]
    assert pairs(read([*texts, *FILLER], "levee|LV, weir"), encoder) == []
    explained = [f"A levee is long. {text}" for text in texts]
    assert pairs(read([*explained, *FILLER], "levee|LV, weir"), encoder) == [
        ("levee", "weir"),
        ("weir", "levee"),
    ]


def test_a_common_word_is_doubted_where_its_company_is_foreign_to_the_ontology(read, encoder):
    company = {"shock": "tariff", "wave": "plasmoid", "field": "plasmon"}
    texts = [f"We saw a {word} and a {other}." for word, other in company.items()]
    concepts = "shock < plasma, wave < plasma, field < plasma, plasma"
    similarities = Similarities(read([*texts, *FILLER], concepts, new=", ".join(company.values())), encoder)
    assert similarities.other_sense[:3].round(1).tolist() == [1, 0, 0]


def test_a_language_without_patterns_gets_only_neighbors(read, encoder):
    texts = [f"O dique e a represa falham {day} vezes." for day in range(4)]
    reading = read(
        [*texts, *(f"Nada acontece no dia {day}." for day in range(60))], "dique, represa", language="pt"
    )
    assert pairs(reading, encoder) == [("dique", "represa"), ("represa", "dique")]
    assert offered(reading, encoder) == statements.find_is_a(reading, encoder) == []
    assert statements.find_definitions(reading) == {}


def test_a_corpus_without_mentions_gives_empty_lists(read, encoder):
    reading = read("Nothing happened.", "levee")
    for find in statements.find_neighbors, offered, statements.find_is_a:
        assert find(reading, encoder) == []
    assert statements.find_new_definitions(reading) == statements.coordinations(reading) == []


@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=6), min_size=1, max_size=8))
def test_meetings_equal_a_plain_count(read, sentences):
    text = " ".join("We saw the " + " near the ".join(words) + "." for words in sentences)
    found = association(read(text, ", ".join(WORDS)))
    expected = Counter(
        pair for words in sentences for pair in combinations(sorted({*map(WORDS.index, words)}), 2)
    )
    assert dict(zip(zip(found.first, found.second, strict=True), found.together, strict=True)) == expected


@given(st.lists(st.sampled_from([*WORDS[:3], *"(),.?;:-", *JOINING]), max_size=25))
def test_any_string_of_words_gives_only_true_quotations(read, encoder, words):
    text = " ".join(["Levee", *words])
    reading = read(text, ", ".join(WORDS))
    found = statements.find_new_definitions(reading)
    for find in statements.find_neighbors, offered, statements.find_is_a:
        found += find(reading, encoder)
    assert all(text[quote.start : quote.end] == quote.text for one in found for quote in one.evidence)
