"""Whatever a curator does, in any order: the ontology gains just what was shown, and no decision is lost."""

import csv
import io
import json
import re
import shutil
import tempfile
import warnings
from dataclasses import dataclass
from itertools import count, permutations
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import ontoenrich
from curation import Project
from ontoenrich import OntoenrichError
from ontoenrich.model.suggestions import Nearby
from ontoenrich.review.standing import Board

ROWS = st.integers(0, 99)
PLACES = st.sampled_from(["rain", "hazard", "flood", "flash flood", "glacial flood", "debris flow"])
EDITS = st.one_of(
    st.just({"label": None}),
    st.just({"definition": None}),
    st.builds(dict, parents=st.lists(PLACES, max_size=2, unique=True)),
    st.builds(dict, synonym_of=st.sampled_from(["rain", "hazard", ""])),
    st.just({"reverse": True}),
)


@dataclass(frozen=True)
class New:
    """A new term, which stands for whatever is decided about it."""

    id: str


@dataclass(frozen=True)
class Shown:
    """`concepts` are its parents, its ends or the concept that it names: labels, or new terms."""

    kind: str
    label: str
    concepts: tuple
    more: tuple = ()


def shown(result, needs):
    def named(term):
        return New(needs[term.label]) if term.label in needs else term.label

    if result.kind == "concept":
        more = [("name", name) for name in result.synonyms + result.abbreviations]
        more += [("definition", " ".join(result.definition.text.split()))] if result.definition else []
        return Shown("concept", result.label, tuple(map(named, result.parents)), tuple(more))
    if result.kind == "relation":
        return Shown("relation", result.label, (named(result.subject), named(result.object)))
    return Shown("synonym", result.label, (result.concept,))


def facts(ontology):
    names = {iri: entity.label("en") for iri, entity in (ontology.concepts | ontology.properties).items()}
    found = [("link", names[k.subject], names.get(k.property), names[k.object]) for k in ontology.links]
    for concept in ontology.current:
        label = names[concept.iri]
        found += [("concept", label), *(("parent", label, names[parent]) for parent in concept.parents)]
        found += [("name", label, name.text) for name in concept.names if name.kind == "exact"]
        found += [("definition", label, text) for text in concept.definitions.values()]
    assert len(found) == len(set(found))
    return set(found)


class Curation(RuleBasedStateMachine):
    """The model is `decided`: "rejected", or what was shown when it was accepted, by id."""

    @initialize(idiom=st.sampled_from(["obo", "skos", "owl"]), first=st.lists(ROWS, min_size=2, max_size=4))
    def start(self, idiom, first):
        self.project = project = Project(Path(tempfile.mkdtemp()), idiom)
        run, rain = project.run, project.iri("rain")
        run.concepts[1:] = [
            project.concept("glacial flood", "flood", new_branch=True),
            project.concept("jökulhlaup", "flood", under="glacial flood"),
            project.concept("urban flash flood", "hazard"),
            project.concept("rainfall", "event", same_as=rain, nearest=[Nearby(rain, "rain", 0.9)]),
        ]
        run.relations = [
            project.relation("rain", "causes", "flash flood"),
            project.relation("rainfall", "swells", "jökulhlaup"),
        ]
        run.individuals = run.is_a = run.definitions = []
        run.save(project.run_path)
        self.review, self.original, self.expected = project.review(), project.text(), facts(project.read())
        self.decided, self.applied, self.history, self.fresh, self.table = {}, set(), [], count(), None
        self.step(self.review.propose, "debris flow", undoable=False)
        for number in first:
            self.accept(number)

    def teardown(self):
        if hasattr(self, "project"):
            shutil.rmtree(self.project.folder)

    def row(self, number):
        rows = [row for row in self.review.rows().values() if row.status != "applied"]
        return rows[number % len(rows)] if rows else None

    def step(self, action, *arguments, undoable=True, **edit):
        """False if the step is refused, which must change nothing."""
        try:
            action(*arguments, **edit)
        except OntoenrichError:
            return False
        if undoable:
            self.history.append((dict(self.decided), set(self.applied)))
        return True

    def decide(self, id_, what):
        earlier, names = self.decided.get(id_, "rejected"), {New(id_)}
        if earlier != "rejected" and earlier.kind == "concept" and not self.label_of(earlier.label):
            names.add(earlier.label)  # It was written once, and children name it as an existing concept.
        self.decided[id_] = what
        self.applied.discard(id_)
        for child, was in list(self.decided.items()):
            is_child = was != "rejected" and was.kind == "concept" and names & set(was.concepts)
            if what == "rejected" and is_child and child not in self.applied:
                del self.decided[child]

    def worded(self, edit):
        return {name: f"text {next(self.fresh)}x" if v is None else v for name, v in edit.items()}

    @rule(number=ROWS)
    def accept(self, number):
        if row := self.row(number):
            preview = self.review.preview(row.offered.id)
            if self.step(self.review.confirm, preview):
                for decision in preview.decisions:
                    seen = shown(decision.suggestion, decision.needs)
                    assert all(text in str(preview) for text in (seen.label, *dict(seen.more).values()))
                    self.decide(decision.suggestion.id, seen)

    @rule(number=ROWS)
    def accept_alone(self, number):
        if (row := self.row(number)) and self.step(self.review.accept, row.offered.id):
            self.decide(row.offered.id, shown(row.result, row.needs))

    @rule(number=ROWS, edit=EDITS)
    def edit(self, number, edit):
        if row := self.row(number):
            self.step(self.review.edit, row.offered.id, **self.worded(edit))

    @rule(number=ROWS)
    def reject(self, number):
        if (row := self.row(number)) and self.step(self.review.reject, row.offered.id):
            self.decide(row.offered.id, "rejected")

    @rule(number=ROWS)
    def reject_a_term_that_another_names(self, number):
        rows = self.review.rows()
        named = [id_ for row in rows.values() if row.status == "accepted" for id_ in row.needs.values()]
        if named and self.step(self.review.reject, id_ := named[number % len(named)]):
            self.decide(id_, "rejected")

    @precondition(lambda self: self.history)
    @rule()
    def undo(self):
        self.review.undo()
        self.decided, self.applied = self.history.pop()

    @rule()
    def export(self):
        text = ontoenrich.export(self.review, "tsv").text
        self.table = list(csv.DictReader(io.StringIO(text[1:]), delimiter="\t"))

    @precondition(lambda self: self.table and self.review.store.path.exists())
    @rule()
    def import_the_old_table_untouched(self):
        assert self.import_table(self.table) == 0

    def import_table(self, rows):
        path = self.project.folder / "table.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
        self.history.append((dict(self.decided), set(self.applied)))
        return self.review.import_file(path)

    @rule(number=ROWS, answer=st.sampled_from(["accept", "reject"]), door=st.sampled_from(["table", "page"]))
    def decide_elsewhere(self, number, answer, door):
        if not (row := self.row(number)) or row.status == answer + "ed":
            return
        id_ = row.offered.id
        if door == "table" and row.offered.confidence:  # A typed term has none, and no row.
            self.export()
            self.import_table([r | {"decision": answer} if id_ in r["id"] else r for r in self.table])
        else:
            entries = [
                {"id": key, "decision": "open", "touched": False, "carried": self.review.carried(key)}
                | ({"decision": answer, "touched": True, "edit": row.values} if key == id_ else {})
                for key in self.review.rows()
            ]
            path = self.project.folder / "download.json"
            path.write_text(json.dumps({"format": 2, "decisions": entries}))
            self.history.append((dict(self.decided), set(self.applied)))
            self.review.import_file(path)
        is_orphan = row.result.kind == "concept" and "rejected" in map(self.decided.get, row.needs.values())
        if answer == "reject" or not is_orphan:
            self.decide(id_, shown(row.result, row.needs) if answer == "accept" else "rejected")

    @rule(restore=st.booleans())
    def apply(self, restore):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            ontoenrich.apply(self.project.path, self.review, restore=restore)
        self.history.clear()
        waiting = {
            i for i, d in self.decided.items() if d != "rejected" and (restore or i not in self.applied)
        }
        while ready := [id_ for id_ in sorted(waiting) if self.facts_of(self.decided[id_])]:
            self.expected |= self.facts_of(self.decided[ready[0]])
            self.applied.add(ready[0])
            waiting.remove(ready[0])

    def label_of(self, concept):
        """None if the ontology does not have it."""
        if isinstance(concept, New):
            term = self.decided.get(concept.id, "rejected")
            concept = term != "rejected" and (term.concepts[0] if term.kind == "synonym" else term.label)
        return concept if ("concept", concept) in self.expected else None

    def is_under(self, child, ancestor):
        parents = [fact[2] for fact in self.expected if fact[:2] == ("parent", child)]
        return ancestor in parents or any(self.is_under(parent, ancestor) for parent in parents)

    def facts_of(self, seen):
        concepts = list(map(self.label_of, seen.concepts))
        if None in concepts or (seen.kind == "relation" and concepts[0] == concepts[1]):
            return set()
        if seen.kind == "relation":
            if self.project.idiom == "skos" and any(self.is_under(*ends) for ends in permutations(concepts)):
                return set()
            return {("link", concepts[0], seen.label, concepts[1])}
        if seen.kind == "synonym":
            return {("name", concepts[0], seen.label)}
        more = [*seen.more, *(("parent", parent) for parent in concepts)]
        return {("concept", seen.label), *((what, seen.label, text) for what, text in more)}

    @rule()
    def revert(self):
        self.project.path.write_text(self.original, encoding="utf-8")
        self.expected = facts(self.project.read())

    @rule()
    def add_a_concept_by_hand(self):
        """In OBO and SKOS it takes the next free number, which a reverted concept may have had."""
        label = f"by hand {next(self.fresh)}"
        if self.project.idiom == "obo":
            number = max(map(int, re.findall(r"EX:(\d+)", self.project.text()))) + 1
            self.project.append(f"\n[Term]\nid: EX:{number:07}\nname: {label}\nis_a: EX:0000002\n")
        elif self.project.idiom == "skos":
            number = max(map(int, re.findall(r":c(\d+)", self.project.text()))) + 1
            self.project.append(
                f':c{number} a skos:Concept ; skos:prefLabel "{label}"@en ; skos:broader :c2 .\n'
            )
        else:
            self.project.append(
                f':C{label[8:]} a owl:Class ; rdfs:label "{label}"@en ; rdfs:subClassOf :Flood .\n'
            )
        self.expected |= {("concept", label), ("parent", label, "flood")}

    @rule(restore=st.booleans())
    def go_on_from_another_branch(self, restore):
        self.apply(restore=False)
        self.revert()
        self.add_a_concept_by_hand()
        self.apply(restore)

    @invariant()
    def the_ontology_holds_just_what_was_shown(self):
        assert facts(self.review.ontology) == self.expected

    @invariant()
    def what_is_kept_from_the_start_is_what_a_fresh_look_finds(self):
        review = self.review
        fresh = Board(review._board.naming, review._drafts, review.lookup.find)
        assert list(review.rows().items()) == [(id_, fresh.standing(id_)) for id_ in fresh.order]

    @invariant()
    def no_decision_is_lost(self):
        stored = {
            id_: d.status for id_, d in ontoenrich.Review(self.project.run, curator="x").decisions.items()
        }
        assert stored == {
            id_: "rejected" if what == "rejected" else "applied" if id_ in self.applied else "accepted"
            for id_, what in self.decided.items()
        }


TestCuration = Curation.TestCase
TestCuration.settings = settings(max_examples=25, stateful_step_count=30)
