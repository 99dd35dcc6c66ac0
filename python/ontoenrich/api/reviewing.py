"""Deciding on a run's suggestions."""

from __future__ import annotations

import copy
import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ontoenrich import cache
from ontoenrich.model.decisions import Decision
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import NewConcept, Suggestion, Synonym, Term
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.ontology.sources import OntologySource, read_ontology
from ontoenrich.review import ledger, locating
from ontoenrich.review.deciding import Curator, curator_for, decide, definition_of, wants_provenance
from ontoenrich.review.edits import chosen, one_line
from ontoenrich.review.fields import Choice as Choice
from ontoenrich.review.fields import Field as Field
from ontoenrich.review.forms import form
from ontoenrich.review.identifiers import Claim, meaning_of
from ontoenrich.review.incoming import Carried, carried
from ontoenrich.review.iri_patterns import is_numbered
from ontoenrich.review.lookup import Lookup
from ontoenrich.review.lookup import Unknown as Unknown
from ontoenrich.review.naming import Naming, State
from ontoenrich.review.planning import Plan, Planner, Refusal
from ontoenrich.review.presence import Presence
from ontoenrich.review.preview import Line as Line
from ontoenrich.review.preview import Preview as Preview
from ontoenrich.review.standing import Board, placement, reached
from ontoenrich.review.standing import Standing as Standing
from ontoenrich.review.store import Store, path_beside

if TYPE_CHECKING:
    from ontoenrich.api.importing import Imported

Which = Suggestion | str
Drafts = dict[str, dict[str, Any]]
Changed = Mapping[str, Decision | None]


class Review:
    """A curator's decisions on a run. Each is on disk when its method returns.

    They are kept in the file `decisions`; by default beside the ontology, else beside the run file, else in
    memory. `ontology` is by default the run's. Methods take a suggestion or its id. `notes` tell of decisions
    files that were found elsewhere.
    """

    def __init__(
        self,
        run: Run | PathLike,
        ontology: OntologySource | None = None,
        decisions: PathLike | None = None,
        curator: str | None = None,
        orcid: str | None = None,
        provenance: bool | None = None,
    ) -> None:
        self.run_path = None if isinstance(run, Run) else Path(run)
        self.run = run if isinstance(run, Run) else Run.load(run)
        self.provenance = wants_provenance(provenance)
        self.notes: list[str] = []
        self._named = Path(self.run.ontology.path) if self.run.ontology and self.run.ontology.path else None
        self._read: tuple[object, Ontology] | None = None
        places = locating.counterparts(self._named, self.run_path) if self._named else []
        self._source = next(filter(Path.is_file, places), None) if ontology is None else ontology
        self.store = Store(Path(decisions)) if decisions else self._default_store()
        home = self.ontology_path or self.run_path
        self._who = curator_for(curator, orcid, home.parent if home and home.parent.is_dir() else None)
        self.named_curator = self._who if curator or orcid else Curator()
        self._listed = {suggestion.id: suggestion for suggestion in self.run.suggestions()}
        self._typed: set[str] = set()
        self._drafts: Drafts = {}
        self._inherited: dict[str, Decision] = {}
        self._assumed: dict[str, Decision] = {}
        self._history: list[tuple[Changed, Drafts]] = []
        self._planner: Planner | None = None
        self._kept: dict[str, tuple[tuple[object, ...], Any]] = {}

    def _default_store(self) -> Store:
        former = locating.left_behind(self._named, self.run_path) if self._named else None
        if self.ontology_path is None:
            return Store(former or (path_beside(self.run_path) if self.run_path else None))
        path = path_beside(self.ontology_path)
        former = former if former and not path.exists() and self._is_the_runs() else None
        if former:
            self.notes.append(f"The decisions in {former.name} are taken over, as {path.name}.")
        self.notes += [
            f"{orphan.name} lies beside no ontology. If it belongs to this one, add its lines to {path.name}."
            for orphan in locating.orphans(path.parent)
            if orphan != former
        ]
        return Store(path, former)

    def _is_the_runs(self) -> bool:
        iris = {one.iri or "file:" for one in (self.ontology, self.run.ontology) if one}
        return len(iris) == 1 or all(iri.startswith("file:") for iri in iris)

    @property
    def ontology_path(self) -> Path | None:
        if isinstance(self._source, str | os.PathLike):
            return Path(self._source)
        return Path(self.ontology.path) if self.ontology and self.ontology.path else None

    @property
    def ontology(self) -> Ontology | None:
        """A file is read again whenever it has changed. An editor sets its own snapshot."""
        source, stamp = self._source, None
        if isinstance(source, str | os.PathLike):
            with suppress(OSError):
                status = os.stat(source)  # noqa: PTH116
                stamp = status.st_mtime_ns, status.st_size, status.st_ino
        if source is not None and (self._read is None or (stamp and stamp != self._read[0])):
            self._read = stamp, read_ontology(source)
        return self._read[1] if self._read else None

    @ontology.setter
    def ontology(self, snapshot: Ontology) -> None:
        self._source, self._read = snapshot, (None, snapshot)

    @property
    def curator(self) -> str:
        return self._who.name

    @property
    def key(self) -> str:
        """Tells this run on this ontology from any other."""
        ontology = self.run.ontology
        home = [ontology.iri or "", ontology.path or ""] if ontology else []
        return cache.key(*home, *(f"{s.id} {s.statement()}" for s in self.run.suggestions()))[:16]

    def reload(self) -> None:
        """Take in what other writers have decided."""
        self.store.reload()

    def on(self, ontology: Ontology) -> Review:
        """This run's review for another ontology file, such as a copy, with what was decided here."""
        other = self.trial()
        other.ontology, other.notes = ontology, []
        other.store = other._default_store()
        if other.store.path != self.store.path or self.store.path is None:
            other._inherited = {
                id_: replace(decision, status="accepted") if decision.status == "applied" else decision
                for id_, decision in self.decisions.items()
                if (id_ in self._listed or decision.typed) and self.status(id_) != "missing"
            }
        return other

    def assume(self, decisions: Iterable[Decision]) -> None:
        """Count in, without recording them, the acceptances that an editor has carried out and not saved."""
        self._assumed = {d.suggestion.id: replace(d, status="applied") for d in decisions}

    def trial(self) -> Review:
        """A copy whose further decisions are not saved."""
        twin = copy.copy(self)
        twin.store, twin._history, twin._kept = self.store.in_memory(), [], dict(self._kept)
        return twin

    # How things stand

    def _derived(self, name: str, sources: tuple[object, ...], derive: Any) -> Any:
        """Worked out anew only when a source is another object: none is changed in place."""
        kept = self._kept.get(name)
        if kept is None or any(old is not new for old, new in zip(kept[0], sources, strict=True)):
            kept = self._kept[name] = sources, derive()
        return kept[1]

    @property
    def decisions(self) -> Mapping[str, Decision]:
        layers = self._inherited, self.store.decisions, self._assumed
        merged: dict[str, Decision] = self._derived(
            "decisions", layers, lambda: layers[0] | layers[1] | layers[2]
        )
        return merged

    @property
    def lookup(self) -> Lookup:
        def new_term(name: str) -> str | None:
            naming = self._board.naming
            term = naming.offered.get(name) or naming.offered.get(naming.term_id(name) or "")
            return term.label if isinstance(term, NewConcept) else None

        lookup: Lookup = self._derived(
            "lookup", (self.ontology, self), lambda: Lookup(self.run, self.ontology, new_term)
        )
        return lookup

    @property
    def _board(self) -> Board:
        def board() -> Board:
            return Board(self._naming(self.decisions, self.ontology), self._drafts, self.lookup.find)

        kept: Board = self._derived(
            "board", (self.decisions, self._drafts, self._listed, self.ontology, self), board
        )
        return kept

    def _naming(self, decisions: Mapping[str, Decision], ontology: Ontology | None) -> Naming:
        run = self.run
        presence = Presence(ontology, run.language, run.hierarchy, decisions.values()) if ontology else None
        return Naming(self._listed, decisions, self._drafts, presence, frozenset(self._assumed))

    def suggestion(self, which: Which) -> Suggestion:
        """As the run offers it; one from another run, as it was decided."""
        if isinstance(which, Suggestion):
            return which
        if found := self._listed.get(which) or self._board.naming.offered.get(which):
            return found
        raise OntoenrichError(f"{self.run_path or 'the run'}: has no suggestion with the id {which}")

    def standing(self, which: Which) -> Standing:
        suggestion = self.suggestion(which)
        if suggestion.id not in self._board.naming.offered:
            self._listed = self._listed | {suggestion.id: suggestion}
        return self._board.standing(suggestion.id)

    def rows(self) -> dict[str, Standing]:
        """Every suggestion by its id, with the open ones placed and ranked anew after each decision."""
        board = self._board
        return {id_: board.standing(id_) for id_ in board.order}

    def status(self, which: Which) -> State:
        id_ = self.suggestion(which).id
        decision = self.decisions.get(id_)
        if decision and decision.status == "applied":
            return self._board.naming.status(id_)
        return decision.status if decision else "open"

    def open(self) -> list[Suggestion]:
        """Best first, and each in the place that the decisions so far give it."""
        board = self._board
        return [board.standing(id_).offered for id_ in board.order if id_ not in self.decisions]

    def pending(self) -> list[Decision]:
        """What is accepted and awaits `apply`: this run's in its order, then other runs'."""
        return self._having("accepted")

    def missing(self) -> list[Decision]:
        """What was applied, and is no longer in the ontology."""
        return self._having("missing")

    def _having(self, status: State) -> list[Decision]:
        decisions = self.decisions
        ids = dict.fromkeys([*self._listed, *decisions])
        return [decisions[id_] for id_ in ids if id_ in decisions and self.status(id_) == status]

    def now(self, term: Term) -> Term:
        """A concept or a new term as it now stands."""
        return self._board.naming.now(term)

    def tree(self) -> dict[str, list[str]]:
        """The ids of the open and accepted new terms, by their parent's IRI or id. "" is the top."""
        return self._board.tree

    def branch(self, root: Any) -> list[str]:
        """The ids of the open new terms at and below a new term or a concept, each after its parent."""
        tree, key = self.tree(), self._key(root)
        concepts = self.ontology.children if self.ontology else {}
        below = reached(key, lambda one: [*tree.get(one, []), *concepts.get(one, [])])
        terms = {id_ for ids in tree.values() for id_ in ids}
        return [id_ for id_ in below if id_ in terms and id_ not in self.decisions]

    def group(self, which: Which) -> list[str]:
        """The ids of the open suggestions that are accepted at once with this one: spelling variants."""
        one = self.suggestion(which)
        if not (isinstance(one, Synonym) and one.group):
            return [one.id]
        return [s.id for s in self.run.synonyms if s.group == one.group and s.id not in self.decisions]

    def fields(self, which: Which) -> list[Field]:
        """What can be edited, with the present values and the choices."""
        return form(self.standing(which), self.run, self.ontology)

    def carried(self, which: Which) -> dict[str, Any]:
        """What a download hands back with a row, so that it can be imported without the run."""
        return carried(self.standing(which))

    def _key(self, concept: Any) -> str:
        """The IRI of a concept, or the id of a new term."""
        if not (name := _names(concept)):
            return ""
        term = self.lookup.find(name)
        return term.iri or self._board.naming.term_id(term.label) or ""

    # Editing

    def propose(self, label: str) -> NewConcept:
        """A new concept of the curator's own, such as a parent that does not exist yet. It is open."""
        if not one_line(label):
            raise OntoenrichError("a label cannot be empty")
        known = self._board.naming.offered.get(self._board.naming.term_id(label) or "")
        if isinstance(known, NewConcept):
            return known
        concept = NewConcept(label=one_line(label), language=self.run.language, new_branch=True)
        self._listed, self._typed = self._listed | {concept.id: concept}, self._typed | {concept.id}
        return concept

    def edit(self, which: Which, **edit: Any) -> Standing:
        """Change how a suggestion stands, for accepting it later. Nothing is recorded."""
        self.record({}, self._drafts | self._draft(which, edit))
        return self.standing(which)

    def move(self, terms: Iterable[Which], parents: Any) -> None:
        """Put new terms under these parents, in one step. Those that were accepted are accepted there."""
        parents = list(parents) if isinstance(parents, list | tuple) else [parents]
        twin = self.trial()
        for term in terms:
            twin._drafts = twin._drafts | self._draft(term, {"parents": parents})
        moved = [id_ for id_, draft in twin._drafts.items() if draft is not self._drafts.get(id_)]
        accepted = {id_: twin.acceptance(id_) for id_ in moved if self.status(id_) == "accepted"}
        self.record(accepted, twin._drafts)

    def _draft(self, which: Which, edit: Mapping[str, Any]) -> Drafts:
        standing = self.standing(which)
        id_, offered = standing.offered.id, self.suggestion(standing.offered.id)
        if standing.status == "applied":
            raise OntoenrichError(f'"{standing.result.label}" is applied; change it in the ontology')
        was_accepted = standing.status in ("accepted", "missing")
        draft = dict(self._drafts.get(id_, standing.values if was_accepted else {}))
        if edit.get("label", standing.result.label) != standing.result.label:
            draft.pop("property", None)
        if "parents" in edit and isinstance(offered, NewConcept):
            draft["synonym_of"] = ""
        draft |= {name: _names(value) for name, value in edit.items()}
        result = chosen(offered, draft, self.lookup.find)
        stated = self._board.naming.restated(result)
        self._refuse_cycle(id_, stated.needs)
        named = replace(standing, offered=offered, result=stated.suggestion, needs=stated.needs).values
        return {id_: draft | {name: named[name] for name in ("parents", "synonym_of") if name in draft}}

    def _refuse_cycle(self, id_: str, needs: Mapping[str, str]) -> None:
        for label, parent in needs.items():
            if id_ in (parent, *self._board.needed(parent)):
                raise OntoenrichError(f'"{self._board.naming.label(id_)}" cannot go under "{label}": a cycle')

    # Deciding

    def accept(self, which: Which, **edit: Any) -> Decision:
        """Accept just this, with any edits of `review.fields`. Concepts are IRIs, labels or entities.

        A suggestion is taken in the place that it states, and an id as it now stands.
        """
        decision = self.acceptance(which, **edit)
        self.record({decision.suggestion.id: decision})
        return decision

    def acceptance(self, which: Which, **edit: Any) -> Decision:
        """What `accept` would record. With no edit, an earlier acceptance keeps its edits."""
        return self.acceptance_by(self._who, which, edit or None)

    def acceptance_by(
        self, who: Curator, which: Which, edit: Mapping[str, Any] | None = None, origin: Carried | None = None
    ) -> Decision:
        offered = self.suggestion(which)
        id_, board = offered.id, self._board
        earlier, draft = self.decisions.get(id_), self._drafts.get(id_)
        was_accepted = earlier is not None and earlier.status != "rejected"
        if earlier and was_accepted and edit is None and draft is None:
            return self.renewed(earlier)
        if edit is None and isinstance(which, str):
            result = board.standing(id_).result
        else:
            if earlier and offered is earlier.suggestion:  # Only its decision tells of it.
                draft = draft or board.standing(id_).values
            elif isinstance(which, str):
                offered = board.placed(id_)
            edit = {name: _names(value) for name, value in (edit or {}).items()}
            if "parents" in edit and isinstance(offered, NewConcept):
                edit.setdefault("synonym_of", "")
            result = chosen(offered, (draft or {}) | edit, self.lookup.find)
            result = result if "parents" in edit else board.lifted(result)
        stated = board.naming.restated(result)
        if edit and "parents" in edit and origin is None:
            self._refuse_cycle(id_, stated.needs)
        decision = decide("accepted", stated.suggestion, offered.label, who)
        decision.needs, decision.typed = stated.needs, id_ in self._typed
        if origin:
            decision.sources = origin.sources
            if definition_of(decision.suggestion) == definition_of(offered):
                decision.definition_source = origin.definition_source
        if earlier:
            decision.iri, decision.offered = earlier.iri, earlier.offered
            decision.sources, decision.typed = (
                decision.sources or earlier.sources,
                earlier.typed or decision.typed,
            )
            if definition_of(decision.suggestion) == definition_of(earlier.suggestion):
                decision.definition_source = decision.definition_source or earlier.definition_source
        return decision

    def renewed(self, decision: Decision) -> Decision:
        """An earlier acceptance as it was made, ready to be written."""
        orcid = decision.orcid or (self._who.orcid if decision.curator == self._who.name else "")
        return replace(decision, status="accepted", orcid=orcid)

    def acceptances(self, *which: Which) -> list[Decision]:
        """Of these as they now stand, each after those of the unaccepted new terms that it names."""
        ids: dict[str, None] = {}
        for picked in (self.standing(one).offered.id for one in which):
            needed = [id_ for id_ in self._board.needed(picked) if self.status(id_) in ("open", "missing")]
            ids |= dict.fromkeys([*needed, picked])
        return list(map(self.acceptance, ids))

    def preview(self, *which: Which) -> Preview:
        """What accepting these as they now stand would record and write, but for the identifiers."""
        picked = {self.suggestion(one).id for one in which}
        decisions, faults = self._restated(self.acceptances(*which), self.ontology)
        needed = [d.suggestion.id for d in decisions if d.suggestion.id not in picked]
        if self.ontology is None:
            return Preview(decisions, needed, None, faults)
        planner = self._planner_for(self.ontology)
        claim = Claim(is_trial=True)
        plan = planner.plan(self._with_accepted(decisions), claim, False, faults, self.provenance)
        return Preview(decisions, needed, plan, faults)

    def confirm(self, preview: Preview) -> None:
        """Record what a preview showed, in one step."""
        if preview.faults:
            raise OntoenrichError(str(preview.faults[0]))
        self.record({decision.suggestion.id: decision for decision in preview.decisions})

    def reject(self, *which: Which) -> list[str]:
        """Return the ids that it touched: a new term's accepted children are reopened."""
        return self.record({s.id: self.rejection_by(self._who, s) for s in map(self.suggestion, which)})

    def rejection_by(self, who: Curator, suggestion: Suggestion) -> Decision:
        return decide("rejected", suggestion, suggestion.label, who)

    def reopen(self, *which: Which) -> None:
        self.record(dict.fromkeys(one if isinstance(one, str) else one.id for one in which))

    def reject_place(self, which: Which, parent: Any) -> None:
        """Rule out one parent of a new term, which stays open under its next."""
        self.reject(placement(self.suggestion(which), self.lookup.find(_names(parent))))

    def reopen_place(self, which: Which, parent: Any) -> None:
        self.reopen(placement(self.suggestion(which), self.lookup.find(_names(parent))))

    def undo(self) -> list[str]:
        """Take back this object's last step, and return the ids that it touched."""
        if not self._history:
            return []
        before, drafts = self._history.pop()
        with self.store.changing() as decisions:
            for id_, earlier in before.items():
                if (now := decisions.get(id_)) and now.status == "applied" and now != earlier:
                    raise OntoenrichError(f'"{now.suggestion.label}" has been applied since')
            _update(decisions, before)
        edited = [id_ for id_ in drafts | self._drafts if drafts.get(id_) != self._drafts.get(id_)]
        self._drafts = drafts
        return list(dict.fromkeys([*before, *edited]))

    def record(self, new: Changed, drafts: Drafts | None = None) -> list[str]:
        """Record decisions as one step, and return the ids that it touched. None reopens."""
        drafts = self._drafts if drafts is None else drafts
        drafts = {id_: draft for id_, draft in drafts.items() if not _is_accepted(new.get(id_))}
        before: Changed = {}
        if new:
            with self.store.changing() as decisions:
                orphans = self._children_of_rejected(new, decisions)
                before = {id_: decisions.get(id_) for id_ in (*new, *orphans)}
                _update(decisions, {**new, **dict.fromkeys(orphans)})
            for id_, decision in orphans.items():  # It stays in view, with its edits.
                self._listed = (
                    {id_: decision.suggestion} | self._listed if id_ not in self._listed else self._listed
                )
                stated = self._board.naming.restated(decision.suggestion, decision.needs)
                drafts[id_] = Standing(self._listed[id_], stated.suggestion, "open", stated.needs).values
        self._history.append((before, self._drafts))
        self._drafts = drafts
        return list(before)

    def _children_of_rejected(self, new: Changed, stored: Mapping[str, Decision]) -> dict[str, Decision]:
        rejected = {id_ for id_, decision in new.items() if decision and decision.status == "rejected"}
        naming, children = self._board.naming, {}
        for id_, decision in {**stored, **new}.items() if rejected else ():
            if decision and decision.status == "accepted" and isinstance(decision.suggestion, NewConcept):
                needs = naming.restated(decision.suggestion, decision.needs).needs
                if not rejected.isdisjoint(needs.values()):
                    children[id_] = decision
        return children

    def import_file(self, path: PathLike) -> Imported:
        """Take in a report's download or an edited table, all or nothing. Return how many are new."""
        from ontoenrich.api.importing import import_file

        return import_file(self, path)

    def knowing(self, suggestions: Iterable[Suggestion], labels: Mapping[str, str]) -> Review:
        """A trial for reading a file: with the suggestions that it carries, and the labels that it gives."""
        twin = self.trial()
        twin._listed = self._listed | {suggestion.id: suggestion for suggestion in suggestions}
        twin._drafts = {id_: {"label": label} for id_, label in labels.items() if id_ in twin._listed}
        return twin

    def restated(self, decision: Decision) -> Suggestion:
        """What a decision says, of its concepts as they now stand."""
        return self._board.naming.restated(decision.suggestion, decision.needs).suggestion

    # Planning

    def _planner_for(self, ontology: Ontology) -> Planner:
        if self._planner is None or self._planner.ontology is not ontology:
            self._planner = Planner(ontology)
        return self._planner

    def plan(
        self,
        decisions: Sequence[Decision],
        ontology: Ontology,
        id_range: str | None = None,
        imported: bool = False,
        barred: Sequence[Refusal] = (),
    ) -> Plan:
        """The changes for these decisions, and for the accepted new terms that they name. Records nothing."""
        stated, faults = self._restated(self._with_accepted(decisions), ontology)
        reserved = [decision.iri for decision in self.decisions.values() if decision.iri]
        claim = Claim((self._who.name, self._who.orcid), id_range, ledger.read(), reserved)
        return self._planner_for(ontology).plan(stated, claim, imported, [*barred, *faults], self.provenance)

    def _with_accepted(self, decisions: Sequence[Decision]) -> list[Decision]:
        found, naming = {decision.suggestion.id: decision for decision in decisions}, self._board.naming
        waiting = list(decisions)
        for decision in waiting:
            for id_ in naming.restated(decision.suggestion, decision.needs).needs.values():
                if id_ not in found and (self.status(id_) == "accepted" or id_ in self._assumed):
                    found[id_] = self.decisions[id_]
                    waiting.append(found[id_])
        return list(found.values())

    def _restated(
        self, decisions: Sequence[Decision], ontology: Ontology | None
    ) -> tuple[list[Decision], list[Refusal]]:
        """With the concepts that they name as they stand once all are made, and only IRIs that hold."""
        naming = self._naming({**self.decisions, **{d.suggestion.id: d for d in decisions}}, ontology)
        restated, faults = [], []
        for decision in decisions:
            stated = naming.restated(decision.suggestion, decision.needs)
            suggestion, iri = stated.suggestion, naming.iri_for(decision)
            restated.append(replace(decision, suggestion=suggestion, needs=stated.needs, iri=iri))
            faults += [Refusal(suggestion.id, suggestion.statement(), cause) for cause in stated.faults[:1]]
        return restated, faults

    def record_applied(self, decisions: Sequence[Decision]) -> None:
        """Record a plan's decisions, once its changes are saved."""
        concepts = {d.iri: d.suggestion for d in decisions if d.iri and isinstance(d.suggestion, NewConcept)}
        ledger.remember(
            {iri: meaning_of(c) for iri, c in concepts.items() if is_numbered(iri) and not c.reuse}
        )
        with self.store.changing() as stored:
            stored.update({d.suggestion.id: replace(d, status="applied") for d in decisions})


def _is_accepted(decision: Decision | None) -> bool:
    return decision is not None and decision.status == "accepted"


def _update(decisions: dict[str, Decision], new: Changed) -> None:
    for id_, decision in new.items():
        if decision:
            decisions[id_] = decision
        else:
            decisions.pop(id_, None)


def _names(value: Any) -> Any:
    """With owlready2 entities as their IRIs, and new terms as their ids."""
    if isinstance(value, list | tuple):
        return [_names(item) for item in value]
    if isinstance(value, Term):
        return value.iri or value.label
    return value.id if isinstance(value, NewConcept) else getattr(value, "iri", value)
