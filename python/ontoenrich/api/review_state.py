"""Where a run's ontology and decisions are, and how each suggestion stands."""

from __future__ import annotations

import copy
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self, TypeVar, cast

from ontoenrich import cache
from ontoenrich.api import locating
from ontoenrich.model.decisions import Decision
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import NewConcept, NewParent, Suggestion, Synonym, Term
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.ontology.sources import OntologySource, read_ontology
from ontoenrich.review.deciding import Curator, curator_for, wants_provenance
from ontoenrich.review.fields import Field
from ontoenrich.review.forms import form
from ontoenrich.review.incoming import carried
from ontoenrich.review.lookup import Lookup
from ontoenrich.review.naming import Naming, State
from ontoenrich.review.planning import Planner
from ontoenrich.review.presence import Presence
from ontoenrich.review.standing import WAITING, Board, Standing, reached
from ontoenrich.review.store import Store, path_beside
from ontoenrich.review.tree import least_confidence, tree_of

Which = Suggestion | str
Drafts = dict[str, dict[str, Any]]
Changed = Mapping[str, Decision | None]
Value = TypeVar("Value")


class ReviewState:
    """The part of a `Review` that decides nothing."""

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
        self._source, is_guess = ontology, False
        if ontology is None and self._named:
            self._source, is_guess = locating.ontology_file(self._named, self.run, self.run_path)
            if is_guess or self._source is None:
                found = f"{self._source} is taken for it" if is_guess else "nothing is checked against it"
                self.notes.append(f"{self._named.name} is not found, and {found}. --ontology names another.")
        self.store = Store(Path(decisions)) if decisions else self._default_store(is_guess)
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

    def _default_store(self, is_guess: bool = False) -> Store:
        former = locating.left_behind(self._named, self.run_path) if self._named else None
        if self.ontology_path is None:
            return Store(former or (path_beside(self.run_path) if self.run_path else None))
        if former and is_guess and not path_beside(self.ontology_path).exists():
            return Store(former)  # A guess moves no file.
        former = former if former and self._is_the_runs() else None
        store, notes = locating.store_beside(self.ontology_path, lambda: self.ontology, former)
        self.notes += notes
        return store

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
        if source is not None and self._read is None:
            self._read = stamp, read_ontology(source)
        elif source is not None and self._read and stamp and stamp != self._read[0]:
            self._read = stamp, self._read[1]
            with suppress(OntoenrichError):  # An editor may be in the middle of saving it.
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
        """Take in what other writers have decided, and what has changed in a live ontology."""
        self.store.reload()
        if not isinstance(self._source, str | os.PathLike | Ontology):
            self._read = None

    def on(self, ontology: Ontology) -> Self:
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

    def trial(self) -> Self:
        """A copy whose further decisions are not saved."""
        _ = self._start  # Made before the copy, so that all trials share it.
        twin = copy.copy(self)
        twin.store, twin._history, twin._kept = self.store.in_memory(), [], dict(self._kept)
        return twin

    def _derived(self, name: str, sources: tuple[object, ...], derive: Callable[[], Value]) -> Value:
        """Worked out anew only when a source is another object: none is changed in place."""
        kept = self._kept.get(name)
        if kept is None or any(old is not new for old, new in zip(kept[0], sources, strict=True)):
            kept = self._kept[name] = sources, derive()
        return cast(Value, kept[1])

    @property
    def decisions(self) -> Mapping[str, Decision]:
        layers = self._inherited, self.store.decisions, self._assumed
        return self._derived("decisions", layers, lambda: layers[0] | layers[1] | layers[2])

    @property
    def lookup(self) -> Lookup:
        def new_term(name: str) -> str | None:
            naming = self._board.naming
            term = naming.offered.get(name) or naming.offered.get(naming.term_id(name) or "")
            return term.label if isinstance(term, NewConcept) else None

        return self._derived(
            "lookup", (self.ontology, self), lambda: Lookup(self.run, self.ontology, new_term)
        )

    @property
    def _board(self) -> Board:
        def board() -> Board:
            naming = self._naming(self.decisions, self.ontology, self._drafts)
            return Board(naming, self._drafts, self.lookup.find, self._start)

        return self._derived(
            "board", (self.decisions, self._drafts, self._listed, self.ontology, self), board
        )

    @property
    def _start(self) -> Board:
        return self._derived(
            "start", (self._listed, self.ontology), lambda: Board(self._naming({}, self.ontology, {}))
        )

    def _naming(self, decisions: Mapping[str, Decision], ontology: Ontology | None, drafts: Drafts) -> Naming:
        run = self.run
        presence = Presence(ontology, run.language, run.hierarchy, decisions.values()) if ontology else None
        return Naming(self._listed, decisions, drafts, presence, frozenset(self._assumed), run.reserve.ends)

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

    def tree(self, unlikely: bool = False) -> dict[str, list[str]]:
        """The ids of the terms that await the ontology, by the IRI or id that they hang under. "" is the top.

        The terms that are too `unlikely` to be worth a place are left out, unless they are asked for.
        """
        least = 0.0 if unlikely else least_confidence(self.run, self.ontology)
        return self._derived(
            f"tree from {least}", (self._board,), lambda: tree_of(self._board, least, self._typed)
        )

    def branch(self, root: Any, unlikely: bool = False) -> list[str]:
        """The ids of the open terms of the tree at and below a term or a concept, each after its parent."""
        tree, key = self.tree(unlikely), self._key(root)
        concepts = self.ontology.children if self.ontology else {}
        below = reached(key, lambda one: [*tree.get(one, []), *concepts.get(one, [])])
        terms = self._board.naming.offered
        return [id_ for id_ in below if id_ in terms and self.status(id_) in WAITING]

    def group(self, which: Which) -> list[str]:
        """The ids of the open suggestions that are accepted at once with this one: spelling variants."""
        one = self.suggestion(which)
        if not (isinstance(one, Synonym) and one.group):
            return [one.id]
        return [s.id for s in self.run.synonyms if s.group == one.group and s.id not in self.decisions]

    def fields(self, which: Which) -> list[Field]:
        """What can be edited, with the present values and the choices."""
        return form(self.standing(which), self.new_parents(which), self.run, self.ontology)

    def new_parents(self, which: Which) -> dict[str, NewParent]:
        """The other new terms that a term may still go under, by id and as they are now called."""
        standing = self.standing(which)
        return self._board.new_parents(standing.offered) if isinstance(standing.offered, NewConcept) else {}

    def carried(self, which: Which) -> dict[str, Any]:
        """What a download hands back with a row, so that it can be imported without the run."""
        return carried(self.standing(which))

    def _key(self, concept: Any) -> str:
        """The IRI of a concept, or the id of a new term."""
        if not (name := as_names(concept)):
            return ""
        term = self.lookup.find(name)
        return term.iri or self._board.naming.term_id(term.label) or ""


def as_names(value: Any) -> Any:
    """With owlready2 entities as their IRIs, and new terms as their ids."""
    if isinstance(value, list | tuple):
        return [as_names(item) for item in value]
    if isinstance(value, Term):
        return value.iri or value.label
    return value.id if isinstance(value, NewConcept) else getattr(value, "iri", value)
