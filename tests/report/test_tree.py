"""In real Chromium: reviewing by branches."""

import pytest
from playwright.sync_api import expect

import ontoenrich
from ontoenrich.cli.review_outline import Outline
from reader import applied, choose, click, download, press, rows, select, tab

pytestmark = pytest.mark.tools


def outline(page):
    """Each row of the tree, indented, with its count."""
    tab(page, "Tree")
    return page.locator(".row").evaluate_all(
        """rows => rows.map(row => " ".repeat(row.ariaLevel - 1)
            + [...row.querySelectorAll("strong, .count")].map(part => part.textContent).join(" "))"""
    )


def test_the_tree_has_each_kind_of_place_and_counts_on_ancestors(show, grown):
    page = show(grown)
    assert outline(page) == [
        "event 4",
        " flood 2",
        "  flash flood",
        "  = spate",
        " rain 1",
        "  déluge",
        " storm 1",
        "  Storm Anna",
        "dam 3",
        " weir 2",
        "  crump weir 1",
        "   small crump weir",
        "sediment",
    ]
    assert len(ontoenrich.Review(grown).branch("event")) == 4
    press(page, "Escape", "Home", "ArrowLeft")
    expect(rows(page).nth(1)).to_have_text("dam")


def test_the_tree_is_the_terminals_with_and_without_the_unlikely_terms(show, grown, ontology):
    ontology.write_text(ontology.read_text() + ":Flood rdfs:subClassOf :Surge .\n")
    for concept in grown.concepts:
        concept.confidence = 0.05 if concept.label in ("déluge", "weir", "small crump weir") else 0.5
    page, terminal = show(grown), Outline(ontoenrich.Review(grown))
    for count in (12, 15):
        terminal.refresh()
        lines = [f"{' ' * row.depth}{row.label} {row.open or ''}".rstrip() for row in terminal.rows]
        assert [line.replace("= ", "") for line in outline(page)] == lines
        assert len(lines) == count
        page.get_by_label("Unlikely terms too").click()
        terminal.toggle_unlikely()


def test_each_kind_of_place_is_written_as_shown(show, grown, ontology):
    page = show(grown)
    for name, said in (("sediment", "starts a new branch"), ("spate", "is probably the same as flood")):
        select(page, name)
        expect(page.locator("#headline p")).to_have_text(said)
        press(page, "a")
    select(page, "small crump weir")
    press(page, "a")
    expect(page.locator("#accepted strong")).to_have_text(["weir", "crump weir", "small crump weir"])
    press(page, "Enter")
    parents, _ = applied(page, ontology, grown)
    assert (parents["sediment"], parents["small crump weir"]) == ([], ["crump weir"])
    assert "spate" not in parents and "spate" in ontology.read_text()


def test_a_probable_synonym_can_be_taken_as_new(show, grown, ontology):
    page = show(grown)
    select(page, "spate")
    click(page, "No, it is a new concept")
    press(page, "a")
    assert applied(page, ontology, grown)[0]["spate"] == ["dam"]


def test_a_branch_is_accepted_in_one_step_without_what_is_unticked(show, grown):
    page = show(grown)
    tab(page, "Tree")
    select(page, "dam")
    page.get_by_role("button", name="Accept this branch").click()
    page.get_by_role("checkbox", name="small crump weir").uncheck()
    expect(page.get_by_role("checkbox", name="weir is a kind of dam")).to_be_disabled()
    click(page, "Accept these 2")
    expect(page.locator(".row.accepted strong")).to_have_text(["weir", "crump weir"])
    press(page, "u")
    expect(page.locator("#tally")).to_contain_text("0 accepted")


def test_several_terms_move_under_a_parent_that_does_not_exist_yet(show, grown, ontology):
    page = show(grown)
    press(page, "x", "x")
    click(page, "Move…")
    choose(page, "New parent", "water hazard")
    page.reload()
    select(page, "water hazard")
    choose(page, "Another parent", "event")
    press(page, "Escape", "b", "Enter")
    parents, _ = applied(page, ontology, grown)
    assert parents["flash flood"] == parents["déluge"] == ["water hazard"]
    assert parents["water hazard"] == ["event"]


def test_no_term_can_go_under_its_own_child(show, grown):
    page = show(grown)
    select(page, "weir")
    page.get_by_label("Another parent").fill("crump weir")
    expect(page.locator(".options [role=option]")).to_have_count(0)


def test_rejecting_a_new_parent_moves_its_children_up_and_reopens_them(show, grown, ontology):
    page = show(grown)
    select(page, "crump weir")
    press(page, "a", "Enter")
    select(page, "weir")
    press(page, "r")
    expect(page.locator("#tally")).to_contain_text("0 accepted · 1 rejected")
    expect(page.locator("#headline")).to_have_text("crump weir is a kind of dam")
    press(page, "a")
    assert outline(page)[-4:-1] == ["dam 1", " crump weir 1", "  small crump weir"]
    parents, _ = applied(page, ontology, grown)
    assert (parents["crump weir"], "weir" in parents) == (["dam"], False)


def test_spelling_variants_are_one_row_accepted_at_once(show, grown):
    page = show(grown)
    tab(page, "Synonyms")
    expect(rows(page)).to_have_text(["inundation", "spelling variants"])
    press(page, "End", "a")
    expect(page.locator("#accepted strong")).to_have_text(["floode", "damme"])
    press(page, "Enter")
    expect(page.locator("#tally")).to_contain_text("2 accepted")


def test_what_a_model_dropped_is_marked_in_the_list(show, grown):
    grown.concepts[-1].flags.append("dropped by the language model: too vague")
    expect(show(grown).locator(".row:has(.dropped) strong")).to_have_text(["spate"])


def test_drafted_text_is_marked_until_it_is_rewritten(show, grown):
    page = show(grown)
    expect(page.locator(".row:has(.drafted) strong")).to_have_text(["crump weir", "sediment"])
    for name in ("sediment", "crump weir"):
        select(page, name)
        expect(page.locator("#written")).to_contain_text("drafted by a language model")
    page.get_by_role("textbox", name="Definition").fill("A weir for gauging.")
    expect(page.locator("#written")).not_to_contain_text("drafted")


def test_a_typed_parent_is_not_doubled_by_a_later_report_and_can_be_taken_back(show, run, tmp_path):
    def send(page):
        download(page, tmp_path / "decisions.json")
        review = ontoenrich.Review(run)
        review.import_file(tmp_path / "decisions.json")
        return {decision.suggestion.label for decision in review.pending()}

    page = show(run)
    choose(page, "Another parent", "hazard")
    press(page, "Escape", "a", "Enter")
    assert send(page) == {"hazard", "flash flood"}
    later = show(run)
    assert outline(later)[:2] == ["hazard", " flash flood"]
    expect(later.locator("#tally")).to_contain_text("2 accepted")
    press(page, "u", "u")
    assert send(page) == set()
