"""Reviewing a run written by hand in real Protégé. The cases share one window, and each undoes its work."""

import shutil

import pytest

import protege_case as case
from desktop import LINK, NOTE, STATUS, TARGET, TERM, decisions, opened

pytestmark = pytest.mark.tools


@pytest.fixture(scope="module")
def window(tmp_path_factory, installed):
    home = tmp_path_factory.mktemp("reviewing")
    shutil.copytree(installed, home / ".Protege")
    with opened(case.write(home / "work")) as protege:
        protege.choose_file("Open run…", home / "work" / "run.json")
        protege.expect("surge", "Open")
        yield protege


@pytest.fixture
def protege(window):
    before = sorted(window.rows("Suggestions"))
    yield window
    window.select_row("gale")
    window.press(*["ctrl+z"] * 6)
    window.select_row("causes", column=LINK)  # Its evidence is asked for after the undoing.
    window.wait(lambda: window.ask("text", "Evidence").startswith("rain causes"), "its evidence")
    window.wait(lambda: sorted(window.rows("Suggestions")) == before, "all to be undone")
    assert (decisions(window.ontology), window.errors()) == ({}, [])


def says(protege, term, words):
    protege.wait(lambda: " ".join(protege.row(term)[LINK : TARGET + 1]).strip() == words, f"{term} {words}")


def previewed(protege, words):
    protege.wait(lambda: words in (protege.ask("text", "Preview") or ""), f"a preview of {words}")


def shows(protege, *lines):
    """That the tree has these lines, one after the other."""
    protege.wait(lambda: "\n" + "\n".join(lines) + "\n" in "\n".join(["", *protege.nodes(), ""]), lines)


def test_new_terms_are_ghosts_with_counts_above_them(protege):
    assert protege.nodes() == [
        "owl:Thing +7",
        " hazard +4",
        "  bank",
        "  flood +3",
        "   bank +1",
        "    /levee/",
        "   /flash flood/",
        "   /storm surge/",
        "  /surge/",
        " rain +1",
        "  /= rainfall/",
        " wind",
        " /fire (drafted)/ +1",
        "  /wildfire/",
    ]
    assert protege.row("levee")[TARGET] == "bank (flood)"
    assert [protege.row(term)[NOTE] for term in ("fire", "gale")] == [
        "drafted by a language model",
        "imported concept",
    ]


def test_deprecated_classes_show_when_protege_shows_them(protege):
    for is_shown in True, False:
        protege.menu("View", "Display deprecated (obsolete) entities")
        protege.wait(lambda is_shown=is_shown: (" old flood" in protege.nodes()) == is_shown, "the tree")


def test_a_neighbor_is_not_written_before_its_parent_is_shown(protege):
    protege.select_concept("rain")
    protege.select_row("flash flood", "Neighbor set", 1)
    protege.press("a")
    previewed(protege, "flash flood is a kind of flood")
    assert protege.row("flash flood")[STATUS] == "Open"
    protege.click("Preview > Accept")
    protege.expect("flash flood", "Accepted")


def test_a_row_keeps_the_selection_and_its_evidence_until_its_dialog_is_accepted(protege):
    for answer in "Cancel", "Accept":
        protege.select_row("wildfire")
        protege.press("a")
        previewed(protege, "fire starts a new branch")
        protege.wait(lambda: protege.ask("text", "Evidence").startswith("wildfire"), "its evidence")
        protege.click(f"Preview > {answer}")
        protege.wait(lambda: protege.ask("text", "Preview") is None, "the dialog to close")
        assert (protege.ask("selected", "Suggestions")["cells"][TERM] == "wildfire") == (answer == "Cancel")


def test_two_neighbors_are_linked(protege):
    protege.select_concept("rain")
    protege.select_row("hazard", "Neighbor set", 1)
    protege.click("Link…")
    previewed(protege, "rain  related  hazard")
    protege.click("Preview > Accept")
    rules = lambda: [[*row[:4], row[-1]] for row in protege.rows("LARs")]  # noqa: E731
    protege.wait(lambda: len(rules()) == 2, "the link among the rules")
    assert rules() == [
        ["Open", "rain", "causes", "flash flood", "a weaker rule"],
        ["Accepted", "rain", "related", "hazard", ""],
    ]


def test_rejecting_a_placement_keeps_the_term(protege):
    protege.select_concept("flood")
    protege.select_row("flash flood", "Candidate placements", 1)
    protege.press("r")
    says(protege, "flash flood", "is a kind of hazard")
    protege.wait(lambda: ["Rejected", "flash flood", "80%"] in protege.rows("Candidate placements"))
    protege.select_row("flash flood", "Candidate placements", 1)
    protege.press("o")
    says(protege, "flash flood", "is a kind of flood")


def test_undo_takes_back_a_rejection_before_the_acceptance_under_it(protege):
    for term, key, status in ("flash flood", "a", "Accepted"), ("levee", "r", "Rejected"):
        protege.select_row(term)
        protege.press(key)
        protege.expect(term, status)
    protege.press("ctrl+z")
    protege.expect("levee", "Open")
    assert protege.row("flash flood")[STATUS] == "Accepted"
    protege.press("ctrl+shift+z")
    protege.expect("levee", "Rejected")


def test_kinds_move_under_an_accepted_term_and_the_selection_stays_still(protege):
    protege.select_row("surge")
    protege.wait(lambda: "A sudden rise." in protege.ask("text", "Evidence"), "the definition")
    place = protege.position("surge")
    following = (
        protege.rows("Suggestions")[place + 1][TERM],
        protege.ask("cell", "Suggestions", place + 1, 0)["y"],
    )
    protege.press("a")
    says(protege, "storm surge", "is a kind of surge")
    selected = protege.ask("selected", "Suggestions")
    assert (selected["cells"][TERM], selected["at"]["y"]) == following
    assert (protege.position("surge"), protege.position("storm surge")) == (place, place + 2)
    shows(protege, "  surge +1", "   /storm surge/")


def test_a_ghost_stays_selected_while_it_moves_under_its_accepted_parent(protege):
    protege.click_on(*protege.node("/fire (drafted)/"))
    protege.wait(lambda: protege.ask("text", "Evidence").startswith("fire starts"), "its evidence")
    protege.press("a")
    shows(protege, " fire +1", "  /wildfire/")
    protege.press("r")
    protege.expect("wildfire", "Rejected")


def test_another_parent_replaces_the_first_and_the_term_can_be_edited_again(protege):
    protege.select_row("flash flood")
    protege.press("e")
    protege.click("Parents > Other…")
    protege.wait(lambda: protege.ask("place", "OK"))
    protege.select_concept("wind")
    protege.click("OK")
    previewed(protege, "flash flood is a kind of wind\n")
    protege.click("Preview > Accept")
    shows(protege, " wind", "  flash flood")

    protege.select_row("flash flood")
    protege.press("e")
    protege.type("Name", "gust")
    previewed(protege, "gust is a kind of wind")
    protege.click("Preview > Accept")
    shows(protege, " wind", "  gust", " /fire (drafted)/ +1")
    protege.expect("gust", "Accepted")


def test_rows_and_ghosts_are_dragged_onto_a_class(protege):
    protege.drag(("cell", "Suggestions", protege.position("levee"), TERM), protege.node("rain"))
    shows(protege, " rain +1", "  levee")
    protege.drag(protege.node("/flash flood/"), protege.node("rain"))
    shows(protege, " rain +1", "  flash flood", "  levee")
    says(protege, "flash flood", "is a kind of rain")


def test_a_branch_is_shown_and_accepted_with_a_count(protege):
    protege.click_on(*protege.node("flood"), button=3)
    protege.click("Show its suggestions")
    terms = {"flash flood", "levee", "storm surge", "floode"}
    protege.wait(lambda: {row[TERM] for row in protege.rows("Suggestions")} == terms, "the branch")
    protege.click("Branch")
    protege.click_on(*protege.node("flood"), button=3)
    protege.click("Accept the branch…")
    previewed(protege, "levee is a kind of bank (flood)")
    assert protege.ask("text", "Headline") == "Accept 3 suggestions?"
    protege.click("storm surge is a kind of flood  (50%)")
    protege.wait(lambda: protege.ask("text", "Headline") == "Accept 2 suggestions?", "one to be left out")
    protege.click("Preview > Accept")
    protege.wait(
        lambda: protege.ask("labels", "Suggestions").endswith("11 suggestions · 2 accepted"), "the count"
    )


def test_spelling_variants_are_accepted_at_once(protege):
    protege.select_row("spelling variants")
    protege.press("a")
    protege.click("Preview > Accept")
    protege.expect("hasard", "Accepted")
    protege.expect("floode", "Accepted")


def test_a_suggestion_on_an_imported_class_is_explained_and_can_be_accepted(protege):
    protege.select_row("gale")
    protege.press("a")
    previewed(protege, '"wind" is imported')
    protege.click("Preview > Accept")
    protege.expect("gale", "Accepted")


def test_rows_follow_edits_by_hand(protege):
    protege.select_concept("flood")
    protege.click_on("tab", "Hierarchy", "Entities")
    protege.click("Delete selected classes")
    protege.click("OK")
    protege.menu("Tools", "Enrich")
    says(protege, "flash flood", "is a kind of hazard")


def test_place_needs_no_documents_and_clears_the_last_term(protege):
    protege.type("Documents", "absent")
    protege.type("Term", "heavy rain")
    protege.press("Return")
    protege.wait(lambda: protege.rows("Parents"), "parents")
    assert "without the documents" in protege.ask("text", "Place note")
    protege.type("Term", "?" * 301)
    protege.press("Return")
    protege.wait(lambda: protege.ask("text", "Problem"), "the refusal")
    assert protege.rows("Parents") == []
