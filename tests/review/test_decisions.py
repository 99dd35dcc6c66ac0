import json
import subprocess
import sys

import pytest

from curation import EX, HOSTILE, cli, decisions_for
from ontoenrich import OntoenrichError, Review, Run
from ontoenrich.model.suggestions import Synonym
from ontoenrich.review.filtering import drop_decided, keep_new
from ontoenrich.review.store import path_beside


def test_every_kind_of_decision_comes_back_as_it_was_made(project):
    review = project.accept_all()
    review.accept(project.run.concepts[1], label=HOSTILE, translations={"fr": "étang\u2028"})
    review.reject(project.run.concepts[2])
    assert dict(project.review().decisions) == dict(review.decisions)
    assert len(decisions_for(project.path)) == 9


def test_the_file_has_a_sorted_line_for_each_decision_and_no_local_path(owl):
    owl.accept_all()
    text = path_beside(owl.path).read_text(encoding="utf-8")
    header, *lines = map(json.loads, text.splitlines())
    assert header == {"ontoenrich": "decisions", "format": 1}
    assert [line["id"] for line in lines] == sorted(s.id for s in owl.run.suggestions())
    assert owl.folder.name not in text
    assert {path.name for path in owl.folder.iterdir()} == {
        "run.json",
        "water.ttl",
        "water.ttl.decisions.jsonl",
    }


def test_edits(owl):
    review, (flash, tarn, _) = owl.review(), owl.run.concepts
    assert [p.label for p in review.accept(flash).suggestion.parents] == ["flood"]
    edited = review.accept(flash, label=" spate ", parents=["hazard", EX + "Rain"], definition="Sudden.")
    assert (edited.suggestion.id, edited.suggestion.label, edited.offered) == (
        flash.id,
        "spate",
        "flash flood",
    )
    assert [p.iri for p in edited.suggestion.parents] == [EX + "Hazard", EX + "Rain"]
    assert (edited.suggestion.definition.text, edited.definition_source) == ("Sudden.", "")
    assert review.accept(flash).suggestion.label == "spate"
    assert review.accept(flash, definition="").suggestion.definition is None

    synonym = review.accept(tarn, synonym_of="Pond", scope="narrow").suggestion
    assert isinstance(synonym, Synonym)
    assert (synonym.id, synonym.iri, synonym.scope) == (tarn.id, EX + "Pond", "narrow")

    relation = review.accept(owl.run.relations[0], label="follows", reverse=True).suggestion
    assert relation.statement() == "flash flood –follows→ rain"
    assert len(flash.parents) == 2


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"label": " "}, "cannot be empty"),
        ({"colour": "red"}, "colour cannot be set"),
        ({"reverse": True}, "reverse cannot be set"),
        ({"parents": ["ocean"]}, 'no concept is called "ocean"'),
        ({"translations": {"en-GB": "spate"}}, "is in en-GB already"),
        ({"translations": {"French!": "crue"}}, "not a language tag"),
        ({"synonym_of": "tarn"}, "not in the ontology yet"),
        ({"reuse": "not an iri"}, "not an IRI"),
    ],
)
def test_an_unfit_edit_is_refused_and_nothing_is_recorded(owl, edit, cause):
    with pytest.raises(OntoenrichError, match=cause):
        owl.review().accept(owl.run.concepts[0], **edit)
    assert decisions_for(owl.path) == []


def test_undo_takes_back_only_its_own_steps(owl):
    mine, theirs, (flash, tarn, _) = owl.review(), owl.review(), owl.run.concepts
    mine.accept(flash)
    mine.reject(flash)
    theirs.reject(tarn)
    assert mine.undo() == [flash.id]
    assert (mine.status(flash), mine.status(tarn)) == ("accepted", "rejected")
    mine.undo()
    assert (mine.status(flash), mine.status(tarn), mine.undo()) == ("open", "rejected", [])


WRITER = """import sys
from ontoenrich import Review
review = Review(sys.argv[1])
for suggestion in review.run.concepts[int(sys.argv[2])::3]:
    review.reject(suggestion)
"""


def test_writers_at_once_lose_nothing(owl):
    owl.run.concepts = [owl.concept(f"term {number}", "lake") for number in range(90)]
    owl.run.save(owl.run_path)
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, owl.run_path, str(n)]) for n in range(3)]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert len(decisions_for(owl.path)) == 90


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("<<<<<<< HEAD", "line 11: a merge conflict"),
        ('{"id": "1"}', "line 11: not a decision"),
        ("[1]", "line 11: not a decision"),
        ('{"format": 2}', "upgrade"),
    ],
)
def test_a_damaged_file_is_named_and_left_alone(owl, line, cause):
    review, path = owl.accept_all(), path_beside(owl.path)
    path.write_bytes(damaged := path.read_bytes() + line.encode())
    with pytest.raises(OntoenrichError, match=cause):
        review.reject(owl.run.concepts[0])
    assert path.read_bytes() == damaged


def test_a_file_merged_on_windows_keeps_what_was_applied(owl):
    owl.accept_all()
    path = path_beside(owl.path)
    accepted = path.read_bytes()
    cli("apply", owl.path, owl.run_path)
    path.write_bytes(b"\xef\xbb\xbf" + (path.read_bytes() + b"\n" + accepted).replace(b"\n", b"\r\n"))
    assert [decision.status for decision in decisions_for(owl.path)] == ["applied"] * 9


def test_a_run_with_no_ontology_keeps_its_decisions_beside_itself(owl):
    Run("ontocube", concepts=[owl.concept("cloud"), owl.concept("cirrus")]).save(owl.run_path)
    review = owl.review()
    review.accept(review.run.concepts[1], parents=["cloud"])
    review.accept(review.run.concepts[0])
    assert review.store.path.name == "run.json.decisions.jsonl"
    cli("apply", owl.path, owl.run_path)
    assert owl.read().concepts[EX + "Cirrus"].parents == [EX + "Cloud"]
    assert Review(Run("ontocube")).store.path is None


def test_later_runs_leave_out_what_was_decided(owl):
    review, (flash, tarn, drizzle) = owl.review(), owl.run.concepts
    review.accept(flash, label="spate")
    review.reject(tarn, owl.run.relations[0])
    review.accept(drizzle, synonym_of="rain")
    terms = "Flash-Flood", "spate", "tarns", "β-drizzle", "mere"
    later = Run("enrich", concepts=[owl.concept(term) for term in terms], relations=list(owl.run.relations))
    later.synonyms = [owl.synonym("β-drizzle", "rain")]
    drop_decided(later, decisions_for(owl.path))
    assert [suggestion.label for suggestion in later.suggestions()] == ["mere", "feeds"]


def test_since_keeps_what_is_new_or_better_supported(owl):
    def run(**documents):
        return Run("enrich", concepts=[owl.concept(term, documents=n) for term, n in documents.items()])

    later = run(same=4, hardly=41, better=5, new=1)
    keep_new(later, run(same=4, hardly=40, better=4))
    assert [concept.label for concept in later.concepts] == ["better", "new"]
