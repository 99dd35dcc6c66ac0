"""In real Chromium: what the page showed at the moment of accepting is what reaches the ontology."""

import random
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import ontoenrich
from ontoenrich.model.suggestions import Relation, Term
from ontoenrich.ontology.sources import read_ontology
from ontoenrich.review.preview import statement
from reader import applied, choose, click, decided, download, press, rename, rows, select, tab

pytestmark = pytest.mark.tools


def headline(page):
    return page.locator("#headline")


def test_a_relation_shows_the_new_end_that_it_brings_and_keeps_its_correction(show, run, ontology):
    page = show(run)
    tab(page, "Relations")
    expect(page.locator("#written")).to_contain_text("New property: causes")
    press(page, "a")
    expect(page.locator("#accepted .grow")).to_contain_text(["flash flood is a kind of flood", "rain causes"])
    page.get_by_role("link", name="Change flash flood").click()
    expect(page.locator("#tally")).to_contain_text("0 accepted")
    choose(page, "Another parent", "storm")
    rename(page, "sudden flood")
    page.go_back()
    expect(headline(page)).to_have_text("rain causes sudden flood")
    press(page, "a")
    expect(page.locator("#accepted .grow").first).to_have_text("sudden flood is a kind of storm")
    press(page, "Enter")
    parents, links = applied(page, ontology, run)
    assert (parents["sudden flood"], links) == (["storm"], {("rain", "causes", "sudden flood")})


def test_an_end_that_is_no_suggestion_can_be_placed_too(show, run, ontology):
    run.relations[0] = Relation(
        subject=run.relations[0].subject, label="brings", object=Term("mud"), language="en"
    )
    page = show(run)
    select(page, "mud")
    choose(page, "Another parent", "event")
    tab(page, "Relations")
    press(page, "a", "Enter")
    parents, links = applied(page, ontology, run)
    assert (parents["mud"], links) == (["event"], {("rain", "brings", "mud")})


def test_a_relation_follows_an_end_that_is_rejected_or_taken_as_a_synonym(show, run, ontology):
    page = show(run)
    press(page, "r")
    tab(page, "Relations")
    expect(page.locator("#accept")).to_be_disabled()
    page.locator("#written").get_by_role("link", name="flash flood").click()
    choose(page, "synonym of", "surge")
    click(page, "Accept")
    tab(page, "Relations")
    expect(headline(page)).to_have_text("rain causes surge")
    press(page, "a")
    parents, links = applied(page, ontology, run)
    assert ("flash flood" in parents, links) == (False, {("rain", "causes", "surge")})


def test_a_relation_whose_end_is_reopened_is_held_back(show, run, ontology):
    page = show(run)
    tab(page, "Relations")
    press(page, "a", "Enter")
    tab(page, "New concepts")
    press(page, "o")
    tab(page, "Relations")
    expect(headline(page)).to_contain_text("Held back")
    with pytest.warns(match="flash flood"):
        parents, links = applied(page, ontology, run)
    assert ("flash flood" in parents, links) == (False, set())


@pytest.mark.parametrize("restriction", [False, True])
def test_the_property_that_is_shown_is_the_one_written(show, run, ontology, restriction):
    ontology.write_text(ontology.read_text() + ':p a owl:ObjectProperty; rdfs:label "fills"@en .\n')
    page = show(run)
    tab(page, "Relations")
    press(page, "End")
    page.get_by_label("Verb").fill("fills")
    page.get_by_label("as a restriction").set_checked(restriction)
    title, _, shown = page.locator(".particular").text_content().partition(": ")
    click(page, "Accept")
    assert title == ("Property" if restriction else "New property")
    assert applied(page, ontology, run)[1] == {("flood", shown, "dam")}


def test_a_second_download_takes_back_what_the_first_said(show, run, ontology, tmp_path):
    page = show(run)
    rename(page, "sudden flood")
    press(page, "Escape", "a", "a")
    file = download(page, tmp_path / "first.json")
    assert (file["format"], file["ontology"]["name"], file["run"]) == (
        2,
        "water.ttl",
        ontoenrich.Review(run).key,
    )
    ontoenrich.Review(run).import_file(tmp_path / "first.json")
    press(page, "u", "Home")
    rename(page, "")
    parents, _ = applied(page, ontology, run)
    assert {"flash flood", "sudden flood", "déluge"} & parents.keys() == {"flash flood"}


def test_the_curators_edits_are_shown_and_replace_what_was_sent(show, run, ontology, tmp_path):
    page = show(run)
    press(page, "a")
    download(page, tmp_path / "first.json")
    page.close()
    review = ontoenrich.Review(run)
    review.import_file(tmp_path / "first.json")
    review.accept(run.concepts[0], label="sudden flood", parents=["storm"], definition="Fast water.")
    page = show(run)
    expect(headline(page)).to_have_text("sudden flood Acceptedis a kind of storm")
    expect(page.get_by_role("textbox", name="Definition")).to_have_value("Fast water.")
    rename(page, "flash flood")
    press(page, "Escape", "a")
    assert applied(page, ontology, run)[0]["flash flood"] == ["storm"]


def test_a_download_imports_without_its_run(show, grown, ontology):
    page = show(grown)
    select(page, "crump weir")
    press(page, "a", "Enter")
    parents, _ = applied(page, ontology, replace(grown, concepts=[], relations=[]))
    assert (parents["crump weir"], parents["weir"]) == (["weir"], ["dam"])


def test_two_projects_with_the_same_names_share_no_decisions(show, run, ontology, tmp_path):
    press(show(run), "a")
    run.ontology.path = str(ontology.rename(tmp_path / ontology.name))
    expect(show(run).locator("#tally")).to_contain_text("0 accepted")


@pytest.mark.parametrize("parent", ["sur", "surge"])
def test_letters_typed_after_leaving_another_parent_are_no_commands(show, run, parent):
    page = show(run)
    page.get_by_label("Another parent").press_sequentially(parent)
    page.get_by_label("Name", exact=True).click()
    press(page, "End")
    page.keyboard.type(" area")
    expect(page.locator("#headline h2")).to_have_text("flash flood area")
    expect(page.locator("#tally")).to_contain_text("0 accepted · 0 rejected")


def test_accept_takes_one_row_and_never_withdraws(show, run):
    page = show(run)
    page.locator("#accept").dblclick()
    expect(page.locator("#tally")).to_contain_text("1 accepted")
    select(page, "flash flood")
    rename(page, "sudden flood")
    click(page, "Accept")
    expect(page.locator(".row.accepted strong")).to_have_text(["sudden flood"])


@pytest.mark.parametrize(("field", "text"), [("Another parent", "sur"), ("Translations", "crue")])
def test_half_typed_text_stops_an_acceptance(show, run, field, text):
    page = show(run)
    page.get_by_label(field).fill(text)
    click(page, "Accept")
    expect(page.get_by_label(field)).to_be_focused()
    expect(page.locator("#tally")).to_contain_text("0 accepted")


def test_search_filters_and_the_tree_follow_edits(show, run):
    page = show(run)
    rename(page, "torrent")
    choose(page, "Another parent", "dam")
    page.get_by_label("Search").fill("torrent")
    expect(rows(page)).to_have_text(["torrent"])
    click(page, "Clear filters")
    page.get_by_label("Branch", exact=True).select_option(label="dam")
    expect(rows(page)).to_have_text(["torrent", "weir"])
    tab(page, "Tree")
    expect(rows(page)).to_have_text(["dam", "torrent", "weir"])


@pytest.mark.parametrize("name", ["Storm", "weir"])
def test_renaming_to_a_name_in_use_warns(show, run, name):
    page = show(run)
    rename(page, name)
    expect(page.locator("#written")).to_contain_text(f"already a name of “{name.lower()}”")


def test_any_concept_can_be_a_synonyms_target_and_namesakes_are_told_apart(show, run, ontology, namespace):
    banks = [
        f':Bank{up} a owl:Class; rdfs:label "bank"@en; rdfs:subClassOf :{up} .\n' for up in ("Dam", "Surge")
    ]
    ontology.write_text(ontology.read_text() + "".join(banks))
    page = show(run)
    tab(page, "Synonyms")
    page.get_by_label("Another concept").fill("bank")
    expect(page.locator(".options [role=option]")).to_contain_text(["bank (dam)", "bank (surge)"])
    page.get_by_role("option", name="bank (surge)").click()
    click(page, "Accept")
    applied(page, ontology, run)
    assert "inundation" in [
        name.text for name in read_ontology(ontology).concepts[namespace + "BankSurge"].names
    ]


@pytest.mark.parametrize("width", [360, 768, 1024])
def test_the_graph_fits(show, run, width):
    page = show(run)
    tab(page, "Relations")
    # The page draws the graph anew on a resize, in a listener that runs before this one.
    page.evaluate("addEventListener('resize', () => { window.redrawnAt = innerWidth; })")
    page.set_viewport_size({"width": width, "height": 800})
    next_frame = "() => new Promise(done => requestAnimationFrame(() => done(window.redrawnAt)))"
    assert any(page.evaluate(next_frame) == width for _ in range(300))
    page.locator(".graph").scroll_into_view_if_needed()
    for node in page.locator(".graph .node").all():
        expect(node).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("seed", range(3))
def test_after_any_steps_the_review_says_what_the_page_shows(show, grown, tmp_path, seed):
    page, chance = show(grown), random.Random(seed)
    names = ["dam", "storm", "weir", "sediment", "flash flood", "levee", "barrier"]
    for round_ in range(2):
        for number in range(25):
            tab(page, chance.choice(["New concepts"] * 4 + ["Relations"]))
            press(page, "Escape", *"j" * chance.randrange(8))
            step = chance.choice("aaarroubmns")
            if step == "n" and page.get_by_label("Name", exact=True).is_visible():
                rename(page, f"name {round_} {number}")
            elif step == "s" and page.get_by_label("synonym of").is_visible():
                choose(page, "synonym of", chance.choice(names[:2]))
            press(page, "Escape", step)
            if page.locator("#moving").is_visible():
                choose(page, "New parent", chance.choice(names))
                press(page, "Escape", "Escape")
            elif page.locator("#accepting").is_visible():
                press(page, "Enter", "Escape")
        shown = decided(download(page, tmp_path / "decisions.json"))
        review = ontoenrich.Review(grown)
        review.import_file(tmp_path / "decisions.json")
        recorded = [statement(review.standing(d.suggestion.id).result) for d in review.pending()]
        accepted = [words for words, decision in shown.items() if decision == "accept"]
        assert sorted(words.replace("–", "").replace("→", "") for words in recorded) == sorted(accepted)
