"""Spanish, from words to statements."""

import pytest

from ontoenrich.corpus.matching import term_key
from ontoenrich.corpus.sources import read_corpora
from ontoenrich.corpus.terms import whole_terms
from ontoenrich.languages import get_language
from ontoenrich.suggest.encoder import load_encoder
from ontoenrich.suggest.statements import find_new_definitions, hypernym_statements
from ontoenrich.suggest.terms.recognition import recognise
from ontologies import ontology_of
from rules import offered

CONCEPTS = "lluvia, nieve, inundación, dique, río, suelo, delta, acuífero, limo, erosión, peligro"


def corpus_of(text):
    return read_corpora([text], "es").by_language[0]


def read(text):
    return recognise(ontology_of(CONCEPTS, "es"), corpus_of(text), [])


def test_spanish_is_told_from_its_neighbors():
    texts = [
        "Las lluvias de otoño pueden inundar los valles, pero también llenan los embalses y los acuíferos.",
        "As chuvas de outono podem inundar os vales, mas também enchem as barragens e os aquíferos.",
        "Le piogge autunnali possono inondare le valli, ma riempiono anche i bacini e le falde acquifere.",
    ]
    assert {corpus.language for corpus in read_corpora(texts).by_language} == {"es", "pt", "it"}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("lluvias ácidas", "Lluvia ácida"),
        ("inundaciones", "inundación"),
        ("reacciones químicas", "reacción química"),
        ("raíces", "raíz"),
        ("microembalses", "microembalse"),
    ],
)
def test_number_leaves_a_term_the_same(one, other):
    assert term_key(one, "es") == term_key(other, "es")


def test_terms_are_labelled_in_the_singular():
    corpus = corpus_of("Las lluvias ácidas dañan los bosques tropicales.")
    assert {"lluvia ácida", "bosque tropical"} <= set(whole_terms(corpus).labels)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("La lluvia causa inundaciones.", ["lluvia –causa→ inundación"]),
        ("Las inundaciones son provocadas por la lluvia.", ["lluvia –provoca→ inundación"]),
        ("Los diques pueden impedir las inundaciones.", ["dique –impide→ inundación"]),
        ("La erosión depende de la lluvia.", ["erosión –depende de→ lluvia"]),
        ("El delta forma parte del río.", ["delta –forma parte de→ río"]),
        ("Los deltas están formados por limo.", ["delta –está formado por→ limo"]),
        ("El suelo se compone de limo.", ["suelo –se compone de→ limo"]),
        ("Un dique es un muro que protege el suelo.", ["dique –protege→ suelo"]),
        ("La lluvia y la nieve causan erosión.", ["lluvia –causa→ erosión", "nieve –causa→ erosión"]),
        ("La lluvia no causa inundaciones.", []),
        ("La lluvia causaría inundaciones.", []),
        ("¿La lluvia causa inundaciones?", []),
    ],
)
def test_relations(text, expected):
    assert sorted(rule.statement() for rule in offered(read(text), load_encoder("none"))) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Un acuífero es una capa de roca que almacena agua.",
        "Una capa de roca que almacena agua se llama acuífero.",
        "El acuífero se define como una capa de roca que almacena agua.",
    ],
)
def test_definitions(text):
    assert [(one.label, one.definition.text) for one in find_new_definitions(read(text))] == [
        ("acuífero", text)
    ]


def test_kinds():
    reading = read("Los peligros tales como las inundaciones cuestan vidas.")
    ((child, parent, *_),) = hypernym_statements(reading)
    assert (reading.terms[child].label, reading.terms[parent].label) == ("inundación", "peligro")


def test_labels_are_in_the_third_person():
    pairs = """causar:causa producir:produce contener:contiene convertir:convierte medir:mide influir:influye
        encontrar:encuentra disolver:disuelve actuar:actúa calentar:calienta aumentar:aumenta"""
    expected = dict(pair.split(":") for pair in pairs.split())
    assert {lemma: get_language("es").grammar.third_person(lemma) for lemma in expected} == expected
