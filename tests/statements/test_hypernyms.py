import pytest

from ontoenrich.suggest.parsing.hypernyms import STRICT
from ontoenrich.suggest.statements import coordinations, hypernym_statements

TERMS = {
    "en": "hazard, flood, landslide, storm, lake, water, bank, card, cost",
    "fr": "aléa, crue, séisme, tempête",
    "de": "Gefahr, Hochwasser, Erdrutsch, Sturm",
}


def kinds(reading, least=STRICT):
    label = [term.label for term in reading.terms]
    return sorted(
        f"{label[s.child]} < {label[s.parent]}" for s in hypernym_statements(reading) if s.strength >= least
    )


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "A flood is a hazard.", ["flood < hazard"]),
        ("en", "A flood is a kind of hazard.", ["flood < hazard"]),
        ("en", "A flood is a sudden, natural hazard.", ["flood < hazard"]),
        ("en", "Floods are hazards that cost lives.", ["flood < hazard"]),
        ("en", "We list natural hazards such as floods and storms.", ["flood < hazard", "storm < hazard"]),
        ("en", "We map such hazards as floods.", ["flood < hazard"]),
        ("en", "We list the hazards (e.g., floods) each year.", ["flood < hazard"]),
        ("en", "Floods, storms and other hazards are mapped.", ["flood < hazard", "storm < hazard"]),
        ("en", "The landslide, a hazard on steep slopes, is rare.", ["landslide < hazard"]),
        ("en", "A flood is not a hazard.", []),
        ("en", "Is it true that a flood is a hazard?", []),
        ("en", "The cost of a flood is a hazard.", []),
        ("en", "The lake is below the bank.", []),
        ("en", "We saw a lake, a bank and a storm.", []),
        ("en", "At the lake, for example, storms are rare.", []),
        ("fr", "Une crue est un aléa naturel.", ["crue < aléa"]),
        ("fr", "On redoute les aléas tels que les crues et les séismes.", ["crue < aléa", "séisme < aléa"]),
        ("fr", "Les crues et d'autres aléas menacent la ville.", ["crue < aléa"]),
        ("fr", "Une crue n'est pas un aléa.", []),
        ("de", "Ein Erdrutsch ist eine Gefahr.", ["Erdrutsch < Gefahr"]),
        ("de", "Gefahren wie Hochwasser und Stürme nehmen zu.", ["Hochwasser < Gefahr", "Sturm < Gefahr"]),
        ("de", "Stürme und andere Gefahren nehmen zu.", ["Sturm < Gefahr"]),
        ("de", "Ein Erdrutsch ist keine Gefahr.", []),
    ],
)
def test_strict_statements(read, language, text, expected):
    assert kinds(read(text, TERMS[language], language=language)) == expected


def test_doubtful_attachments_are_kept_as_weak_statements(read):
    for text, weak in [
        ("We map bodies of water such as lakes.", "lake < water"),
        ("Firms that issue cards, including banks, are many.", "bank < card"),
    ]:
        reading = read(text, TERMS["en"])
        assert (kinds(reading), kinds(reading, least=0.1)) == ([], [weak])


def test_a_concept_at_the_head_of_a_new_term_is_a_parent_too(read):
    reading = read("A flood is a natural hazard.", TERMS["en"], new="natural hazard")
    assert kinds(reading, least=0.5) == ["flood < hazard", "flood < natural hazard"]


def test_coordinations_pair_the_items_of_a_list(read):
    reading = read("Lakes are calm. We map floods, storms and landslides.", "flood, storm, landslide, lake")
    assert coordinations(reading) == [(0, 1, 1, 3), (0, 2, 1, 3), (1, 2, 1, 3)]


def test_a_cue_that_overlaps_itself_is_read_once(read):
    reading = read("We saw floods as well as well as storms. A flood is a hazard.", TERMS["en"])
    assert kinds(reading) == ["flood < hazard"]
