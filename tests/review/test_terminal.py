import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from curation import EX, HOSTILE, cli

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
