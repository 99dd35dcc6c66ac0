"""The default setting: terms and verbs, in the clauses of passages."""

import pytest
import rdflib
from rdflib import OWL, RDF, RDFS

import ontoenrich
import spontex_reference as reference
from ontoenrich.corpus.mentions import find_mentions
from ontoenrich.corpus.sources import read_corpora
from ontoenrich.methods.passages import passage_of
from ontoenrich.methods.spontex.clause_rules import RuleFinder, Thresholds, weaker_rules
from ontoenrich.methods.spontex.clauses import clause_items
from ontoenrich.methods.spontex.rules import PairSet
from ontoenrich.methods.spontex.statements import loose_statements
from ontoenrich.model.suggestions import Term

ONTOLOGY, DOCUMENTS = "examples/water.owl", "examples/docs"
TERMS = [Term("rain", "urn:rain"), Term("flood"), Term("landslide"), Term("dam")]


def read(*texts, language="en", terms=TERMS):
    corpus = read_corpora(texts, language).by_language[0]
    return corpus, find_mentions(corpus, [(term.label, number) for number, term in enumerate(terms)])


def weaker(*texts, language="en", terms=TERMS):
    corpus, mentions = read(*texts, language=language, terms=terms)
    return weaker_rules(corpus, terms, [1.0] * len(terms), mentions)


@pytest.fixture(scope="module")
def example(request):
    return [request.config.rootpath / path for path in (ONTOLOGY, DOCUMENTS)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Heavy rain often causes a flood.", ["rain –causes→ flood"]),
        ("The flood was caused by heavy rain.", ["rain –causes→ flood"]),
        ("The rain leads to a flood.", ["rain –leads to→ flood"]),
        ("The rain never causes a flood.", []),
        ("There was rain. It causes a flood.", []),
        ("The dam prevents a flood.", []),
    ],
)
def test_word_order_gives_a_rule_with_a_concept_at_one_end(text, expected):
    assert [rule.statement() for rule in weaker(text)] == expected


def test_word_order_in_french():
    terms = [Term("pluie", "urn:rain"), Term("crue")]
    (rule,) = weaker("La pluie provoque une crue.", language="fr", terms=terms)
    assert rule.statement() == "pluie –provoque→ crue"


def test_the_measures_over_clauses_follow_the_definitions():
    corpus, mentions = read(
        "The rain causes a flood. The dam held.",
        "This rain causes a flood, and the flood causes a landslide.",
        "The rain triggers a flood. The rain triggers a landslide.",
        "A flood follows. Then the rain stops.",
    )
    items = clause_items(corpus, TERMS, [1.0] * 4, mentions, loose_statements(corpus, mentions))
    cells = items.sequences
    database = [[set() for _ in range(cells.time.max() + 1)] for _ in range(items.units)]
    for item, time, unit in zip(cells.item, cells.time, cells.unit, strict=True):
        database[unit][time].add(item)

    def freq(pattern):
        return reference.support(database, pattern, gap=1)

    rules = RuleFinder(items, Thresholds(1, 0.4)).rules(PairSet())
    assert {(*(items.terms[item].label for item in rule[:3]), rule.rate) for rule in rules} == {
        ("rain", "causes", "flood", 2 / 3),
        ("rain", "triggers", "landslide", 1),
    }
    for rule in rules:
        assert rule.rate == reference.implication_rate(freq, *rule[:3])
        assert rule.level == reference.relationship_level(freq, *rule[:3])


def test_a_rule_that_beats_chance_further_comes_first_and_documents_are_not_passages():
    filler = "It is so. " * 12
    book = filler.join(f"In {year} the rain causes a landslide. " for year in range(2001, 2005))
    first, second = weaker(book, "The rain causes a flood. A flood is wet.", "The flood is here.")
    assert (first.object.label, second.object.label) == ("landslide", "flood")
    assert first.documents == 1 and "4 sentences" in first.reason


def test_passages_stay_inside_a_document():
    corpus, _ = read("It is so. " * 7, "We are here.", "They are not. " * 4)
    assert passage_of(corpus, 3).tolist() == [0, 0, 0, 0, 1, 1, 1, 2, 3, 3, 3, 3]


def test_the_example_reads_as_the_paper_s_does(example):
    run = ontoenrich.spontex(*example)
    classes = {(group.anchor.label, group.label): group for group in run.equivalence_classes}
    assert {"flash flood", "soil erosion"} <= {member.label for member in classes["rain", "causes"].members}
    assert "erosion" not in {member.label for member in classes["storm", "causes"].members}
    assert "flash flood is a kind of flood" in {term.statement() for term in run.concepts}
    for rule in run.relations:
        concept, other = (rule.subject, rule.object) if rule.subject.iri else (rule.object, rule.subject)
        assert other.label in {neighbor.label for neighbor in run.neighbors(concept.iri)}
        assert rule.measures["implication_rate"] >= 0.5 and len(rule.evidence[0].marks) == 3


def test_by_the_hierarchy_a_rule_reaches_an_ancestor(example):
    plain, general = (
        ontoenrich.spontex(*example, hierarchy=on).rules("precipitation") for on in (False, True)
    )
    assert "landslide" in {rule.object.label for rule in general} - {rule.object.label for rule in plain}


def test_the_expanded_ontology_has_only_likely_rules_and_their_terms(example, tmp_path):
    run = ontoenrich.spontex(*example, expanded=tmp_path / "new.owl")
    old, new = (rdflib.Graph().parse(path) for path in (example[0], tmp_path / "new.owl"))
    added = set(new.subjects(RDF.type, OWL.Class)) - set(old.subjects(RDF.type, OWL.Class))
    ends = {
        end.label for rule in run.relations if rule.confidence >= 0.75 for end in (rule.subject, rule.object)
    }
    assert all((new.value(one, RDFS.subClassOf), RDF.type, OWL.Class) in old for one in added)
    assert set() < {str(new.value(one, RDFS.label)) for one in added} <= ends


@pytest.mark.parametrize("text", ["It is so.", "The cat sat on a mat.", "There was rain."])
def test_too_little_text_gives_an_empty_run(example, text):
    run = ontoenrich.spontex(example[0], [text], language="en")
    assert not list(run.suggestions()) and not run.neighbor_sets
