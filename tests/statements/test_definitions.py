import pytest

from ontoenrich.suggest.statements import find_definitions, find_new_definitions

TERM = {"en": "levee", "fr": "digue", "de": "Deich"}


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "A levee is a wall that keeps a river inside its banks."),
        ("en", "Levees are walls built along a river."),
        ("en", "A levee (or dyke) is defined as a wall of earth along a river."),
        ("en", "A wall that keeps a river inside its banks is called a levee."),
        ("fr", "Une digue est un ouvrage qui retient les eaux d'une rivière."),
        ("fr", "La digue désigne un ouvrage destiné à contenir les eaux."),
        ("fr", "On appelle digue un ouvrage qui retient les eaux."),
        ("fr", "Un ouvrage qui retient les eaux s'appelle une digue."),
        ("de", "Ein Deich ist ein Wall, der das Land vor Hochwasser schützt."),
        ("de", "Unter einem Deich versteht man einen Wall aus Erde."),
        ("de", "Als Deich bezeichnet man einen Wall, der das Land schützt."),
        ("de", "Ein Wall, der das Land schützt, wird als Deich bezeichnet."),
    ],
)
def test_a_defining_sentence_is_quoted_with_its_source(read, language, text):
    definition = find_definitions(read([("notes", text)], TERM[language], language=language))[0]
    source = definition.source
    assert (definition.text, source.document, text[source.start : source.end]) == (text, "notes", text)
    assert source.text[slice(*source.marks[0])].lower().startswith(TERM[language].lower())


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "A levee is an important tool that saves lives."),
        ("en", "A levee is a problem for the farmers of the plain."),
        ("en", "A levee is not a dam that holds water."),
        ("en", "This levee is a wall that the town built."),
        ("en", "A levee is a wall that we describe in this chapter."),
        ("en", "The top of a levee is a road that follows the river."),
        ("en", "This is called a levee."),
        ("en", "Levees are expensive."),
        ("fr", "Une digue est un bon exemple de ce genre de travaux."),
        ("de", "Dem Deich wird eine Quote von 20 Prozent angeboten."),
    ],
)
def test_other_sentences_define_nothing(read, language, text):
    assert find_definitions(read(text, TERM[language], language=language)) == {}


def test_an_explanation_in_passing_is_quoted_alone(read):
    reading = read("They built a gravity dam, a dam that resists water by its weight.", "gravity dam")
    assert find_definitions(reading)[0].text == "a dam that resists water by its weight"


def test_the_plainest_sentence_wins(read):
    best = "A levee is a wall that keeps a river inside its banks."
    assert find_definitions(read(["A levee is a line on the map.", best], "levee"))[0].text == best


def test_only_concepts_without_a_definition_get_one(read):
    text = "A levee is a wall that holds water. A weir is a dam that leaks. A bog is a mire fed by rain."
    reading = read(text, "levee, weir", new="bog")
    reading.ontology.concepts["weir"].definitions["en"] = "A low dam."
    assert len(find_definitions(reading)) == 3
    assert [one.iri for one in find_new_definitions(reading)] == ["levee"]


def test_an_entry_term_of_a_thesaurus_does_not_define_its_concept(read):
    text = "A lemon is a product that turns out to have low quality."
    assert find_definitions(read(text, "citrus fruit|lemon", idiom="skos")) == {}
