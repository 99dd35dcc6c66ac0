import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontoenrich.corpus.matching import term_key
from ontoenrich.corpus.mentions import find_mentions
from ontoenrich.corpus.sources import read_corpora


def found(text, names, language="en"):
    corpus = read_corpora([text], language).by_language[0]
    mentions = find_mentions(corpus, [(name, number) for number, name in enumerate(names)])
    spans = zip(mentions.first, mentions.stop, mentions.term, strict=True)
    return [(corpus.text(first, stop), names[term]) for first, stop, term in spans]


def test_the_longest_name_wins_and_none_crosses_a_sentence():
    text = "Flash floods follow a flash\n\nFloods recede."
    assert found(text, ["flood", "flash flood"]) == [("Flash floods", "flash flood"), ("Floods", "flood")]


def test_of_two_terms_with_one_name_the_earlier_wins():
    assert found("The floods came.", ["Floods", "flood"]) == [("floods", "Floods")]


def test_an_acronym_is_not_an_ordinary_word():
    text = "The cat was sick, as CAT showed. Cats lack WAS. As before, dna was found."
    assert found(text, ["AS", "CAT", "WAS", "DNA"]) == [("CAT", "CAT"), ("WAS", "WAS"), ("dna", "DNA")]
    assert found("The cat had a CAT scan.", ["cat", "CAT"]) == [("cat", "cat"), ("CAT", "CAT")]
    assert found("Give the vitamin a try, and take vitamin A daily.", ["vitamin A"]) == [("vitamin A",) * 2]


def test_an_article_is_not_the_letter_that_starts_a_name():
    assert found("A star shines. Most A stars spin.", ["A stars", "star"]) == [
        ("star", "star"),
        ("A stars",) * 2,
    ]


def test_a_thesaurus_in_capitals_matches_ordinary_words():
    assert found("War causes poverty.", ["WAR", "POVERTY"]) == [("War", "WAR"), ("poverty", "POVERTY")]


def test_a_name_is_not_a_function_word():
    assert found("It can rust in the can.", ["can", "In", "it", "in the"]) == [("can", "can")]


def test_a_german_noun_is_not_the_verb():
    assert found("Wir steuern mit den Steuern.", ["Steuer"], "de") == [("Steuern", "Steuer")]


def test_french_articles_follow_the_number():
    text = "La qualité des eaux et la qualité de l’eau baissent."
    for name in ("qualité de l'eau", "qualité des eaux"):
        assert [written for written, _ in found(text, [name], "fr")] == [
            "qualité des eaux",
            "qualité de l’eau",
        ]


@pytest.mark.parametrize("text", ["Crohn's well-known NGOs' 3.5 m², x\u00b4s; ½ (α-helix)", "L'ONU d’abord"])
@pytest.mark.parametrize("language", ["en", "fr", "de", "it"])
def test_a_term_has_the_keys_of_its_tokens(text, language):
    corpus = read_corpora([text], language).by_language[0]
    assert term_key(text, language) == " ".join(corpus.keys[key] for key in corpus.key)


phrases = st.lists(st.sampled_from(["rain", "snow", "hail"]), min_size=1, max_size=4)


@given(
    st.lists(st.lists(phrases, min_size=1, max_size=4), min_size=1, max_size=4),
    st.lists(phrases),
    st.booleans(),
)
def test_against_a_plain_search(paragraphs, names, nested):
    sentences = [[word for phrase in paragraph for word in phrase] for paragraph in paragraphs]
    expected, offset, free = [], 0, 0
    for words in sentences:
        for first in range(len(words)):
            for stop in range(len(words), first, -1):
                if words[first:stop] in names and (nested or offset + first >= free):
                    expected.append((offset + first, offset + stop, names.index(words[first:stop])))
                    free = offset + stop
        offset += len(words)
    corpus = read_corpora(["\n\n".join(map(" ".join, sentences))], "en").by_language[0]
    mentions = find_mentions(corpus, [(" ".join(name), at) for at, name in enumerate(names)], nested)
    assert list(zip(mentions.first, mentions.stop, mentions.term, strict=True)) == expected
