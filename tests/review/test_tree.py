"""New terms as a tree: their places, and how decisions move them."""

import pytest

import ontoenrich
from curation import EX, cli
from ontoenrich import OntoenrichError
from ontoenrich.model.suggestions import Nearby, NewParent, Synonym
from ontoenrich.review.filtering import drop_decided
from ontoenrich.review.reranking import heads


@pytest.fixture
def grown(owl):
    rain = owl.iri("rain")
    owl.run.concepts = [
        owl.concept("rainfall", "event", same_as=rain, nearest=[Nearby(rain, "rain", 0.9)]),
        owl.concept("wetland", "water body"),
        owl.concept("mire", "pond", under="wetland"),
        owl.concept("bog", "lake", under="mire"),
        owl.concept("pump", "event", new_branch=True),
        owl.concept("heat pump", "hazard"),
        *(owl.concept(f"filler {letter}", "event") for letter in "abc"),
        owl.concept("air source heat pump", "hazard"),
        owl.concept("fen", "pond", new_parents=[NewParent("mire", 0.7)], measures={"termhood": 0.5}),
    ]
    owl.run.relations = [owl.relation("rainfall", "feeds", "bog")]
    owl.run.individuals = owl.run.synonyms = owl.run.is_a = owl.run.definitions = []
    owl.run.save(owl.run_path)
    owl.ids = {concept.label: concept.id for concept in owl.run.concepts}
    return owl


def places(review):
    terms = [row.result for row in review.rows().values() if row.result.kind == "concept"]
    return {term.label: [parent.label for parent in term.parents] for term in terms}


def written(project):
    concepts = project.read().concepts
    return {
        c.label("en"): [concepts[p].label("en") for p in c.parents] for c in concepts.values() if c.suggested
    }


def test_top_skips_other_names_and_takes_the_places_that_the_run_states(grown):
    assert "probably has them: rainfall." in cli("apply", grown.path, grown.run_path, "--top", 4).output
    assert written(grown) == {"wetland": ["water body"], "mire": ["wetland"], "bog": ["mire"], "pump": []}
    assert "rainfall" not in grown.text()


def test_a_new_parent_is_used_only_if_it_is_taken_too(grown):
    ontoenrich.apply(grown.path, grown.run.concepts[2:4])
    assert written(grown) == {"mire": ["pond"], "bog": ["mire"]}


def test_nobody_is_credited_with_what_top_takes(grown):
    grown.review().accept(grown.ids["pump"])
    cli("apply", grown.path, grown.run_path, "--top", 2)
    assert grown.text().count("editor-1") == 1


def test_a_probable_synonym_is_new_only_if_the_curator_says_so(grown):
    review, id_ = grown.review(), grown.ids["rainfall"]
    assert (
        review.accept(id_, label="rainfalls").suggestion.statement() == "rainfalls is another name for rain"
    )
    for edit, parent in (({"synonym_of": ""}, "event"), ({"parents": ["rain"]}, "rain")):
        concept = review.accept(id_, **edit).suggestion
        assert (concept.statement(), concept.distinct) == (f"rainfall is a kind of {parent}", True)


def test_a_preview_shows_every_term_that_comes_along(grown):
    review = grown.review()
    review.edit(grown.ids["mire"], label="peatland", definition="Wet peat.")
    preview = review.preview(grown.run.relations[0])
    assert [line.text for line in preview.lines if line.role != "warning"] == [
        "wetland is a kind of water body",
        "peatland is a kind of wetland",
        "definition: Wet peat.",
        "bog is a kind of peatland",
        "rainfall is another name for rain",
        "rain –feeds→ bog",
        'the new property "feeds (informal)"',
    ]
    assert not review.decisions
    review.confirm(preview)
    assert len(review.pending()) == 5
    review.undo()
    assert not review.decisions


def test_rejecting_a_parent_moves_open_children_up_and_reopens_accepted_ones(grown):
    review, ids = grown.review(), grown.ids
    review.accept(ids["mire"], label="peatland")
    assert review.reject(ids["wetland"]) == [ids["wetland"], ids["mire"]]
    assert (review.status(ids["mire"]), places(review)["peatland"]) == ("open", ["water body"])
    review.reject(ids["mire"])
    assert places(review)["bog"] == ["water body"]
    assert review.accept(grown.run.concepts[3]).suggestion.statement() == "bog is a kind of water body"
    for _ in range(3):
        review.undo()
    assert [decision.suggestion.statement() for decision in review.pending()] == [
        "peatland is a kind of wetland"
    ]


def test_the_kinds_of_an_accepted_term_move_under_it_and_rise(grown):
    review, ids = grown.review(), grown.ids
    review.accept(ids["heat pump"])
    assert places(review)["air source heat pump"] == ["heat pump"]
    still_open = [concept.label for concept in review.open()]
    assert still_open.index("air source heat pump") < still_open.index("filler a")
    review.accept(ids["pump"])
    assert (places(review)["heat pump"], places(review)["air source heat pump"]) == (
        ["hazard"],
        ["heat pump"],
    )
    review.accept(ids["mire"])
    assert (places(review)["fen"], review.standing(ids["fen"]).offered.confidence) == (["mire"], 0.35)
    assert review.accept(grown.run.concepts[-1]).suggestion.statement() == "fen is a kind of pond"


def test_a_term_keeps_a_parent_that_is_narrower_than_the_accepted_one(owl):
    owl.run.concepts = [owl.concept("body", "event"), owl.concept("ice body", "water body")]
    review = ontoenrich.Review(owl.run)
    review.accept(owl.run.concepts[0])
    assert places(review)["ice body"] == ["water body"]


def test_re_ranking_makes_no_cycle(grown):
    review = grown.review()
    review.accept(grown.ids["pump"], parents=["heat pump"])
    assert places(review)["heat pump"] == ["hazard"]
    with pytest.raises(OntoenrichError, match="a cycle"):
        review.move([grown.ids["wetland"]], "bog")


@pytest.mark.parametrize(
    ("language", "term", "kind_of", "no_kind_of"),
    [
        ("en", "air source heat pump", "heat pump", "air source"),
        ("en", "pump of the well", "pump", "well"),
        ("fr", "pompe à chaleur réversible", "pompe à chaleur", "chaleur"),
        ("de", "Luftwärmepumpe", "wärmepumpe", "luft"),
    ],
)
def test_heads(language, term, kind_of, no_kind_of):
    assert {kind_of, no_kind_of} & set(heads(term, language)) == {kind_of}


def test_several_terms_move_under_a_typed_parent_and_its_branch_is_accepted(grown):
    review, ids = grown.review(), grown.ids
    review.accept(ids["pump"])
    device = review.propose("device")
    review.move([ids["pump"], ids["filler a"]], device)
    assert review.tree()[device.id] == [ids["pump"], ids["filler a"]]
    review.confirm(review.preview(*review.branch(device)))
    ontoenrich.apply(grown.path, grown.run_path)
    concepts = grown.read().concepts
    assert [concepts[EX + name].parents for name in ("Device", "Pump", "HeatPump", "FillerA")] == [
        [],
        [EX + "Device"],
        [EX + "Pump"],
        [EX + "Device"],
    ]
    assert review.decisions[device.id].typed


def test_the_branch_of_an_existing_concept(grown):
    labels = {id_: label for label, id_ in grown.ids.items()}
    assert [labels[id_] for id_ in grown.review().branch("water body")] == ["wetland", "mire", "fen", "bog"]


def test_another_new_term_is_offered_as_a_parent_while_it_can_be_one(grown):
    review, ids = grown.review(), grown.ids

    def offered():
        field = next(field for field in review.fields(ids["fen"]) if field.name == "parents")
        return [(choice.value, choice.label) for choice in field.choices]

    review.edit(ids["mire"], label="peatland")
    assert offered() == [(ids["mire"], "peatland (new)"), (grown.iri("pond"), "pond")]
    review.move([ids["mire"]], ids["fen"])
    assert offered() == [(grown.iri("pond"), "pond")]
    review.undo()
    review.reject(ids["mire"])
    assert offered() == [(grown.iri("pond"), "pond")]


def test_a_decision_leaves_what_it_does_not_touch_as_it_was(grown):
    review = grown.review()
    before = review.rows()
    review.accept(grown.ids["heat pump"])
    changed = [row.result.label for id_, row in review.rows().items() if row is not before[id_]]
    assert changed == ["air source heat pump", "heat pump"]


def test_an_unlikely_term_is_in_the_tree_only_for_a_reason(grown):
    for concept in grown.run.concepts:
        concept.confidence = 0.5 if concept.label in ("rainfall", "mire") else 0.05
    review, ids = ontoenrich.Review(grown.run).trial(), grown.ids

    def shown(**options):
        return {review.standing(id_).result.label for own in review.tree(**options).values() for id_ in own}

    assert shown() == {"rainfall", "wetland", "mire"}
    assert shown(unlikely=True) == ids.keys()
    assert review.tree()[grown.iri("rain")] == review.branch("rain") == [ids["rainfall"]]
    assert review.branch("water body") == [ids["wetland"], ids["mire"]]
    review.reject(ids["mire"])
    review.accept(ids["heat pump"])
    review.edit(ids["filler a"], label="filter")
    review.propose("device")
    assert shown() == {"rainfall", "heat pump", "air source heat pump", "filter", "device"}
    grown.run.command = "place"
    assert len(ontoenrich.Review(grown.run).branch("water body")) == 4


def test_one_place_can_be_rejected(owl):
    flash = owl.run.concepts[0]
    owl.review().reject_place(flash, "flood")
    review = owl.review()
    assert (review.status(flash), places(review)["flash flood"]) == ("open", ["hazard"])
    assert (
        "+ flash flood is a kind of hazard"
        in cli("apply", owl.path, owl.run_path, "--top", 1, "--dry-run").output
    )
    review.reopen_place(flash, "flood")
    assert places(review)["flash flood"] == ["flood"]


def test_a_term_that_loses_its_place_has_the_confidence_of_the_next(owl):
    flash = owl.run.concepts[0]
    flash.confidence, flash.measures = 0.4, {"termhood": 0.5}
    flash.parents[0].confidence, flash.parents[1].confidence = 0.8, 0.1
    for rejected, confidence in ("hazard", 0.4), ("flood", 0.05):
        review = ontoenrich.Review(owl.run).trial()
        review.reject_place(flash, rejected)
        assert review.standing(flash.id).result.confidence == confidence


def test_spelling_variants_are_one_group(owl):
    names = {"iri": owl.iri("lake"), "concept": "lake", "group": "spelling variants"}
    owl.run.synonyms += [Synonym(label=label, **names) for label in ("laike", "lacke")]
    review = ontoenrich.Review(owl.run)
    assert review.group(owl.run.synonyms[1]) == [synonym.id for synonym in owl.run.synonyms[1:]]
    assert review.group(owl.run.synonyms[0]) == [owl.run.synonyms[0].id]


def test_a_later_run_names_no_parent_that_it_left_out(grown):
    review = grown.review()
    review.reject(grown.ids["wetland"])
    drop_decided(grown.run, review.decisions.values())
    assert [c.under for c in grown.run.concepts if c.label in ("mire", "bog")] == [None, "mire"]


def test_a_parent_that_an_accepted_term_waits_for_is_open_in_any_later_review(owl):
    review = owl.review()
    review.accept(owl.run.concepts[1], parents=[review.propose("mountain lake")])
    later = owl.review()
    assert later.open()[-1].label == "mountain lake"
    later.accept(later.open()[-1], parents=["lake"])
    assert len(ontoenrich.apply(owl.path, later)) == 2
