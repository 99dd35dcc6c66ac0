"""The page in real Chromium, used as its reader would."""

from dataclasses import replace

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

import ontoenrich
from ontoenrich.cli import ontoenrich as cli
from ontoenrich.model.run import Run
from ontoenrich.ontology.sources import read_ontology
from reader import choose, decided, download, press, rows, tab

pytestmark = pytest.mark.tools
MARKUP = '</script><b id="markup">$title</b> <!-- \\ \' & \u2028 =1+1'


def test_a_candidate_is_shown_with_its_evidence_and_in_its_place(show, run):
    page = show(run)
    expect(page.locator("#headline")).to_have_text("flash flood is a kind of flood")
    expect(page.locator("mark")).to_have_text(["rain", "flash floods"])
    expect(page.locator("blockquote footer")).to_have_text("storms.pdf, page 4")
    expect(page.locator(".tree a, .tree .proposed")).to_have_text(["event", "flood", "flash flood"])
    page.get_by_role("checkbox", name="storm").check()
    expect(page.locator(".tree .proposed")).to_have_count(2)
    press(page, "Escape", "End")
    expect(page.get_by_role("link", name="On dams")).to_have_attribute("href", "https://doi.org/10.1000/1")


def test_any_concept_can_be_chosen_as_a_parent(show, run, tmp_path):
    page = show(run)
    choose(page, "Another parent", "Surge")
    expect(page.get_by_role("checkbox", name="surge")).to_be_checked()
    press(page, "Escape", "a")
    assert decided(download(page, tmp_path / "decisions.json")) == {
        "flash flood is a kind of surge": "accept"
    }


def test_search_and_filters(show, run):
    page = show(run)
    press(page, "/")
    page.keyboard.type("DELUGE")
    expect(rows(page)).to_have_text(["déluge"])
    page.get_by_label("Search").fill("holds stream")
    expect(rows(page)).to_have_text(["weir"])
    page.get_by_role("button", name="Clear filters").click()
    page.get_by_label("Confidence").select_option("0.75")
    expect(rows(page)).to_have_text(["flash flood"])
    page.get_by_label("Confidence").select_option("0")
    page.get_by_label("Branch").select_option(label="event")
    page.get_by_label("Order").select_option("documents")
    expect(rows(page)).to_have_text(["déluge", "flash flood"])
    page.get_by_label("Decision", exact=True).select_option("open")
    press(page, "Escape", "a")
    expect(rows(page)).to_have_text(["flash flood"])


def test_a_concept_has_a_graph_whose_parts_lead_on(show, run):
    page = show(run)
    tab(page, "Existing concepts")
    rows(page).get_by_text("rain").click()
    expect(page.locator("svg text")).to_have_text(["0.75", "storm", "causes", "flash flood", "rain"])
    expect(page.locator("#detail .notice")).to_contain_text("shower")
    page.locator("svg text").get_by_text("causes").click()
    expect(page.locator("#headline")).to_have_text("rain causes flash flood")
    expect(page.locator("#detail")).to_contain_text("may be siblings")
    page.go_back()
    expect(page.locator("#headline h2")).to_have_text("rain")


def test_keyboard_decisions_can_be_undone_and_survive_a_reload(show, run):
    page = show(run)
    press(page, "a", "r", "a", "u")
    expect(page.locator("#tally")).to_have_text("1 accepted · 1 rejected · 7 undecided")
    page.get_by_label("Name", exact=True).fill("")
    page.keyboard.type("barrage")  # Its letters are not commands.
    page.reload()
    expect(rows(page)).to_have_text(["flash flood", "déluge", "barrage"])
    expect(page.locator(".row .badge")).to_have_text(["Accepted", "Rejected"])


def test_two_windows_keep_each_others_decisions(show, run):
    first, second = show(run), show(run)
    press(first, "a")
    press(second, "End", "r")
    for page in (first, second):
        expect(page.locator(".row .badge")).to_have_text(["Accepted", "Rejected"])


def test_a_browser_without_storage_gets_a_warning_and_still_downloads(show, run, tmp_path):
    page = show(run, "Storage.prototype.setItem = () => { throw new Error('full'); }")
    press(page, "a")
    expect(page.get_by_role("alert")).to_be_visible()
    assert len(decided(download(page, tmp_path / "decisions.json"))) == 1


@pytest.mark.parametrize("namespace", ["https://example.org/water#", "#"], ids=["web", "relative"])
def test_apply_reads_the_download(show, run, ontology, tmp_path):
    page = show(run)
    page.get_by_role("checkbox", name="storm").check()
    page.get_by_label("Name", exact=True).fill("sudden flood")
    page.get_by_role("button", name="Accept", exact=True).click()
    page.get_by_role("textbox", name="Definition").fill("")
    choose(page, "synonym of", "rain")
    press(page, "Escape", "a", "r")
    for title in ("Named things", "Is-a links", "Definitions"):
        tab(page, title)
        press(page, "a")
    tab(page, "Synonyms")
    page.get_by_label("Scope").select_option("related")
    press(page, "Escape", "a")
    tab(page, "Relations")
    press(page, "a")
    page.get_by_label("the other way").check()
    press(page, "a")
    download(page, tmp_path / "decisions.json")

    run.save(tmp_path / "run.json")
    arguments = "apply", ontology, tmp_path / "run.json", "--decisions", tmp_path / "decisions.json"
    result = CliRunner().invoke(cli, list(map(str, arguments)))
    assert result.exit_code == 0, result.output
    changed = read_ontology(ontology)
    concepts = {concept.label("en"): concept for concept in changed.current}
    label = {concept.iri: name for name, concept in concepts.items()}
    assert set(concepts) == {"event", "flood", "storm", "rain", "surge", "dam", "sudden flood"}
    assert [label[parent] for parent in concepts["sudden flood"].parents] == ["flood", "storm"]
    assert "déluge" in [name.text for name in concepts["rain"].names]
    assert "inundation" in [name.text for name in concepts["flood"].names]
    assert concepts["surge"].parents == [concepts["flood"].iri]
    assert concepts["dam"].definition("en") == "a wall"
    assert [individual.label("en") for individual in changed.individuals.values()] == ["Storm Anna"]
    assert {(label[k.subject], label[k.object]) for k in changed.links} == {
        ("rain", "sudden flood"),
        ("dam", "flood"),
    }
    assert ontoenrich.Review(run).decisions[run.concepts[0].id].curator == "An Expert"


def test_the_curators_earlier_decisions_are_shown_and_not_sent_back(show, run, tmp_path):
    ontoenrich.Review(run).reject(run.concepts[0])
    page = show(run)
    expect(page.locator("#detail .notice")).to_contain_text("already rejected")
    press(page, "j", "r")
    assert decided(download(page, tmp_path / "decisions.json")) == {"déluge is a kind of rain": "reject"}


def test_markup_in_any_text_stays_text(show, run):
    for suggestion in run.suggestions():
        suggestion.label = suggestion.reason = MARKUP
        suggestion.flags = [MARKUP]
        suggestion.evidence = [replace(passage, text=MARKUP) for passage in suggestion.evidence]
    for named in (*run.hierarchy.values(), *run.neighbor_sets):
        named.label = MARKUP
    run.documents["b"].title = run.command = MARKUP
    run.ontology.path = '<i id="markup">&lt;.owl'
    page = show(run)
    expect(page).to_have_title('Suggestions for <i id="markup">&lt;.owl')
    for button in page.get_by_role("navigation").get_by_role("button").all():
        button.click()
        for _ in range(rows(page).count()):
            assert MARKUP in page.locator(".reader").text_content()
            assert page.locator("#markup").count() == 0
            press(page, "j")


def test_a_long_list_draws_only_the_rows_in_view(show, run):
    run.concepts += [replace(run.concepts[0], label=f"term {number}", id="") for number in range(2000)]
    page = show(run)
    press(page, "End")
    expect(page.locator("#headline h2")).to_have_text("term 1999")
    expect(page.get_by_role("option", selected=True, name="term 1999")).to_be_in_viewport()
    assert rows(page).count() < 40


def test_runs_with_no_ontology_a_cycle_or_nothing(show, run):
    flood = run.concepts[0].parents[0].iri
    run.hierarchy[run.hierarchy[flood].parents[0]].parents = [flood]
    run.ontology.path = "elsewhere.ttl"
    page = show(run)
    expect(page.locator(".tree .proposed")).to_have_text("flash flood")
    tab(page, "Tree")
    expect(rows(page).get_by_text("flash flood")).to_be_visible()
    alone = Run("ontocube", concepts=[replace(run.concepts[0], parents=[])], relations=run.relations[:1])
    page = show(alone)
    expect(page.locator(".tree")).to_contain_text("Top level")
    expect(page.locator("svg text")).to_have_text(["causes", "rain", "flash flood"])
    page = show(Run("enrich"))
    press(page, "a", "j", "u")
    expect(page.locator("#headline")).to_have_text("Nothing to show")
