import json

import ontoenrich
from curation import EX
from ontoenrich.api.reviewing import Review as WithoutEdits
from ontoenrich.model.files import state_folder


def shown(review, id_):
    return next(one for one in review.open() if one.id == id_)


def parents(concept):
    return [parent.label for parent in concept.parents]


def rerun(project, *concepts):
    project.run.concepts = list(concepts)
    project.run.save(project.run_path)


def test_what_open_shows_is_what_is_accepted(owl):
    relation = owl.run.relations[0]
    owl.review().edit(relation, reverse=True)
    review = owl.review()
    turned = shown(review, relation.id)
    assert turned.subject.label == relation.object.label
    assert review.accept(turned).suggestion.statement() == turned.statement()


def test_edits_outlast_a_run_without_the_term_or_its_new_parent(owl):
    sleet, hail = owl.concept("sleet", "rain"), owl.concept("hail", "rain")
    rerun(owl, sleet, hail)
    owl.review().move([sleet], hail)
    rerun(owl, hail)
    owl.review().edit(hail, definition="Balls of ice.")
    rerun(owl, sleet)
    review = owl.review()
    assert parents(review.accept(sleet.id).suggestion) == ["hail"]
    assert shown(review, hail.id).definition.text == "Balls of ice."


def test_a_move_holds_against_a_run_that_says_the_opposite(owl):
    sleet, hail = owl.concept("sleet", "rain"), owl.concept("hail", "rain")
    rerun(owl, sleet, hail)
    owl.review().move([sleet], hail)
    hail.under = "sleet"
    rerun(owl, sleet, hail)
    assert [parents(d.suggestion) for d in owl.review().acceptances(sleet.id)] == [["rain"], ["hail"]]


def test_an_edit_that_no_longer_fits_is_named(owl):
    sleet = owl.concept("sleet", "rain")
    rerun(owl, sleet)
    owl.review().edit(sleet, definition="Icy rain.")
    sleet.same_as = EX + "Rain"
    rerun(owl, sleet)
    review = owl.review()
    assert not review.rows()[sleet.id].edited
    assert 'no longer fits: "sleet"' in review.notes[0]


def test_two_sittings_keep_each_others_edits_but_no_trials_or_undone_ones(owl):
    first, second, third = (concept.id for concept in owl.run.concepts[:3])
    one, other = owl.review(), owl.review()
    one.edit(first, label="spate")
    other.edit(second, label="lochan")
    one.edit(third, label="undone")
    one.undo()
    one.trial().edit(third, label="tried")
    assert {id_ for id_, row in owl.review().rows().items() if row.edited} == {first, second}


def test_what_does_not_show_edits_does_not_write_them(owl):
    owl.review().edit(owl.run.concepts[0], label="spate")
    assert not any(row.edited for row in WithoutEdits(owl.run_path).rows().values())
    ontoenrich.apply(owl.path, owl.run_path, top=1)
    assert "flash flood" in owl.text()
    assert "spate" not in owl.text()


def test_edits_that_were_kept_for_one_run_are_taken_over(owl):
    id_, former = owl.run.concepts[0].id, state_folder() / "edits" / f"{owl.review().key}.json"
    former.parent.mkdir()
    former.write_text(json.dumps({"typed": [], "drafts": {id_: {"label": "spate"}}}))
    assert [shown(owl.review(), id_).label for _ in range(2)] == ["spate", "spate"]
    assert not former.exists()
