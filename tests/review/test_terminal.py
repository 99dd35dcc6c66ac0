import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from curation import EX, HOSTILE, cli
from ontoenrich.cli.review_card import MARK, card
from ontoenrich.cli.review_session import Session
from ontoenrich.cli.terminal import deliver

CLEAR = "\x15"


class Recording(DummyOutput):
    text = ""

    def write(self, data):
        self.text += data


def press(project, keys, *options):
    """What the screen showed, without spaces, and what was printed after it."""
    screen = Recording()
    with create_pipe_input() as keyboard, create_app_session(keyboard, screen):
        keyboard.send_text(keys + "q")
        result = cli("review", project.run_path, *options)
    return "".join(screen.text.split()), result.output


def accepted(project):
    return [decision.suggestion for decision in project.review().pending()]


def test_accept_skip_reject_and_resume(owl):
    screen, printed = press(owl, "asr")
    assert "Heavyrainoftencausesflashfloods." in screen
    assert "1 accepted, 1 rejected, 0 applied, 7 open" in printed
    press(owl, "a")
    assert [suggestion.label for suggestion in accepted(owl)] == ["flash flood", "tarn"]


def test_editing_a_concept(owl):
    press(owl, f"n{CLEAR}spate\rp2 | rain\rxtfr: crue\ra" + "2dA small lake.\ra" + "yrain\rcca")
    spate, tarn, drizzle = accepted(owl)
    assert (spate.label, spate.definition, spate.translations) == ("spate", None, {"fr": "crue"})
    assert [parent.iri for parent in spate.parents] == [EX + "Hazard", EX + "Rain"]
    assert (tarn.parents[0].label, tarn.definition.text) == ("pond", "A small lake.")
    assert (drizzle.iri, drizzle.scope) == (EX + "Rain", "narrow")


def test_editing_a_relation(owl):
    press(owl, f"/causes\rvln{CLEAR}follows\ra")
    assert [(s.statement(), s.restriction) for s in accepted(owl)[1:]] == [
        ("flash flood –follows→ rain", True)
    ]


def test_a_restriction_and_a_new_property_are_shown_before_they_are_accepted(owl):
    owl.run.concepts = owl.run.individuals = owl.run.synonyms = []
    owl.run.relations[0].restriction = True
    owl.run.save(owl.run_path)
    screen, _ = press(owl, "")
    assert "Everyraincausessomeflashflood" in screen
    assert 'thenewproperty"causes"' in screen


@pytest.mark.parametrize(("keys", "parents"), [("2au", []), ("2aua", ["hazard"]), ("2auua", ["flood"])])
def test_undo_takes_back_a_decision_and_then_its_edits(owl, keys, parents):
    press(owl, keys)
    assert [suggestion.parents[0].label for suggestion in accepted(owl)] == parents


def test_a_mistake_or_a_paste_decides_nothing(owl):
    press(owl, "9pocean\rtcrue\r\x1b[200~a rare paste\x1b[201~")
    assert not owl.review().decisions


def test_a_decision_can_be_changed_later(owl):
    press(owl, f"n{CLEAR}spate\ra")
    press(owl, "2a", "--all")
    assert [suggestion.statement() for suggestion in accepted(owl)] == ["spate is a kind of hazard"]
    assert owl.review().pending()[0].definition_source == "DOI:10.1000/flood"


def test_text_cannot_drive_the_terminal(owl):
    owl.run.concepts[0] = owl.concept(f"\x1b[2J{HOSTILE}", "lake")
    owl.run.save(owl.run_path)
    screen, _ = press(owl, "a")
    printed = cli("apply", owl.path, owl.run_path).output
    assert "".join(HOSTILE.split()) in screen
    assert "\x1b" not in screen + printed


def test_a_relation_shows_its_new_end_which_can_be_corrected_first(owl):
    review = owl.review()
    lines = card(Session(review, [owl.run.relations[0].id]), 24)
    assert ("Also adds", [(MARK, "flash flood is a kind of flood")]) in lines
    press(owl, f"/causes\rgn{CLEAR}spate\r2sa")
    assert [s.statement() for s in accepted(owl)] == ["spate is a kind of hazard", "rain –causes→ spate"]


def test_a_relation_whose_end_was_rejected_cannot_be_accepted(owl):
    press(owl, "r/causes\ra")
    assert accepted(owl) == []


def test_a_typed_parent_is_added_only_after_a_yes(owl):
    press(owl, "pdeluge\rn\ra" + "pmountain lake\ry\rgplake\raa")
    assert {suggestion.statement() for suggestion in accepted(owl)} == {
        "flash flood is a kind of flood",
        "mountain lake is a kind of lake",
        "tarn is a kind of mountain lake",
    }


def test_in_the_tree_terms_are_moved_together_and_a_branch_is_accepted(owl):
    press(owl, "h /drizzle\r mhazard\r/hazard\rAa")
    assert [s.statement() for s in accepted(owl)] == [
        f"{t} is a kind of hazard" for t in ("flash flood", "β-drizzle")
    ]


@pytest.mark.parametrize(("keys", "count"), [("h", 1), ("hl", 2)])
def test_a_branch_has_its_unlikely_terms_only_while_the_tree_shows_them(owl, keys, count):
    owl.run.concepts.append(owl.concept("urban flash flood", "hazard", under="flash flood"))
    owl.run.concepts[-1].confidence = 0.05
    owl.run.save(owl.run_path)
    press(owl, keys + "Aa")
    assert len(accepted(owl)) == count


def test_what_is_gone_comes_first_and_is_named_on_leaving(owl):
    trunk, review = owl.text(), owl.review()
    review.accept(owl.run.concepts[2])
    review.accept(owl.run.synonyms[0])
    cli("apply", owl.path, owl.run_path)
    owl.path.write_text(trunk, encoding="utf-8")
    assert "- β-drizzle is a kind of rain" in press(owl, "")[1]
    press(owl, "ra")
    assert [suggestion.label for suggestion in accepted(owl)] == ["inundation"]


def test_a_branch_is_not_accepted_before_it_is_confirmed(owl):
    press(owl, "hA")
    assert accepted(owl) == []


def test_the_kinds_of_an_accepted_term_come_sooner_and_under_it(owl):
    owl.run.concepts.append(owl.concept("urban flash flood", "hazard"))
    owl.run.save(owl.run_path)
    press(owl, "aa")
    assert accepted(owl)[1].statement() == "urban flash flood is a kind of flash flood"


def test_a_group_is_accepted_at_once_and_drafted_text_is_marked(owl):
    owl.run.synonyms.append(owl.synonym("floude", "flood"))
    for synonym in owl.run.synonyms:
        synonym.group = "spelling variants"
    owl.run.concepts[0].definition.drafted = True
    owl.run.save(owl.run_path)
    assert "draftedbyalanguagemodel" in press(owl, "")[0]
    press(owl, "/inundation\rAa")
    assert [suggestion.label for suggestion in accepted(owl)] == ["inundation", "floude"]


def test_what_a_model_dropped_is_marked_in_the_tree_and_the_summary(owl, capsys):
    owl.run.concepts[1].flags.append("dropped by the language model: too vague")
    deliver(owl.run, owl.run_path)
    assert "(dropped" in capsys.readouterr().out
    assert "droppedbythelanguagemodel" not in press(owl, "")[0]
    assert "droppedbythelanguagemodel" in press(owl, "h")[0]


def test_moves_that_are_not_accepted_yet_outlast_the_sitting(owl):
    press(owl, "hmdeluge\ry\r")
    assert not owl.review().decisions
    press(owl, "a")
    assert {s.statement() for s in accepted(owl)} == {
        "flash flood is a kind of deluge",
        "deluge starts a new branch",
    }


def test_both_new_ends_of_a_relation_can_be_reached(owl):
    owl.run.relations[1] = owl.relation("β-drizzle", "fills", "tarn")
    owl.run.save(owl.run_path)
    press(owl, "/fills\rgsg2saa" + "/kind of hazard\rprain\ra")
    assert [s.statement() for s in accepted(owl)] == [
        "tarn is a kind of pond",
        "β-drizzle is a kind of rain",
        "β-drizzle –fills→ tarn",
        "flood is a kind of rain",
    ]


def test_the_terminal_and_python_share_edits_across_runs(owl):
    first = owl.run.concepts[0]
    press(owl, "hmrain\r\r")
    owl.run.concepts = [first, owl.concept("sleet", "rain")]
    owl.run.save(owl.run_path)
    review = owl.review()
    moved = [one for one in review.open() if review.standing(one).edited]
    assert [[parent.label for parent in one.parents] for one in moved] == [["rain"]]
    review.edit(first.id, label="spate")
    press(owl, "a")
    assert [(one.label, one.parents[0].label) for one in accepted(owl)] == [("spate", "rain")]
