"""Keeping a curator's edits of open suggestions from one sitting, and one run, to the next. They are no
decisions yet, so they stay in the user's state folder.
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self, TypeVar

import msgspec

from ontoenrich import cache
from ontoenrich.api import reviewing
from ontoenrich.api.review_state import Changed, Drafts, Which
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike, state_folder, write_bytes
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import NewConcept, Suggestion
from ontoenrich.ontology.sources import OntologySource
from ontoenrich.review.edits import chosen
from ontoenrich.review.locking import locked

Value = TypeVar("Value")


@dataclass
class _Kept:
    """`typed` are the curator's own terms. `parents` has each new parent's label, for a run that lacks it."""

    typed: list[str] = field(default_factory=list)
    drafts: Drafts = field(default_factory=dict)
    parents: dict[str, str] = field(default_factory=dict)


class Review(reviewing.Review):
    """A curator's decisions on a run, and edits that await one. Each is on disk when its method returns.

    Decisions are kept in the file `decisions`; by default beside the ontology, else beside the run file, else
    in memory. Edits are shared with the terminal, and with later runs on that file. `ontology` is by default
    the run's. Methods take a suggestion or its id. `notes` tell of what was found elsewhere, or was not kept.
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
        super().__init__(run, ontology, decisions, curator, orcid, provenance)
        self._edits_file = _file(cache.key(str(self.store.path.resolve()))) if self.store.path else None
        self._saved = _Kept()
        self._shown: list[tuple[Suggestion, Suggestion]] = []  # What `open` gave, and that before the edits.
        if self._edits_file:
            former = _file(self.key)  # The older layout: a file for each run.
            if (earlier := _read(former)) != self._saved and self._save(earlier):
                with suppress(OSError):
                    former.unlink()
            self._resume(_read(self._edits_file))
            self._saved = self._unfinished()

    def open(self) -> list[Suggestion]:
        """Best first, and each as the decisions and edits so far have left it."""
        offered = super().open()
        edited = {one.id: self.standing(one.id).result for one in offered if one.id in self._drafts}
        self._shown += [(result, self._board.placed(id_)) for id_, result in edited.items()]
        return [edited.get(one.id, one) for one in offered]

    def suggestion(self, which: Which) -> Suggestion:
        if isinstance(which, Suggestion) and which.id in self._drafts:  # No edit may be made twice.
            return next((offered for result, offered in self._shown if result is which), which)
        return super().suggestion(which)

    def trial(self) -> Self:
        twin = super().trial()
        twin._edits_file = None
        return twin

    def record(self, new: Changed, drafts: Drafts | None = None) -> list[str]:
        touched = super().record(new, drafts)
        self._save(self._unfinished())
        return touched

    def undo(self) -> list[str]:
        touched = super().undo()
        self._save(self._unfinished())
        return touched

    def _unfinished(self) -> _Kept:
        """The edits of what is open, and the typed terms that something names."""
        drafts = {id_: draft for id_, draft in self._drafts.items() if id_ not in self.decisions}
        typed = self._typed - self.decisions.keys()
        if not (self._edits_file and (drafts or typed)):
            return _Kept()
        if typed:
            typed &= self.tree(unlikely=True).keys() | drafts.keys()
        known = self._board.naming.offered
        parents = {id_: known[id_].label for d in drafts.values() for id_ in _parents(d) if id_ in known}
        return _Kept(sorted(self._listed[id_].label for id_ in typed), drafts, parents)

    def _save(self, now: _Kept) -> bool:
        """Only what changed here is written, so the edits of another run or sitting stay."""
        path, before = self._edits_file, self._saved
        if path is None or now == before:
            return True
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with locked(path):
                kept = _read(path)
                typed = sorted({*kept.typed} - {*before.typed} | {*now.typed})
                drafts = _merged(kept.drafts, before.drafts, now.drafts)
                named = {parent for draft in drafts.values() for parent in _parents(draft)}
                parents = {id_: label for id_, label in (kept.parents | now.parents).items() if id_ in named}
                if typed or drafts:
                    write_bytes(path, msgspec.json.encode(_Kept(typed, drafts, parents)))
                else:
                    path.unlink(missing_ok=True)
        except (OSError, OntoenrichError):
            if (
                note := f"Edits that you did not accept are lost: {path} cannot be written."
            ) not in self.notes:
                self.notes.append(note)
            return False
        self._saved = now
        return True

    def _resume(self, kept: _Kept) -> None:
        if not (kept.typed or kept.drafts):
            return
        for label in kept.typed:
            self.propose(label)
        known, drafts = self._board.naming.offered, {}
        waiting = [id_ for id_ in kept.drafts if id_ in known]
        for id_ in waiting:
            if id_ in drafts or id_ in self.decisions:
                continue
            drafts[id_] = draft = kept.drafts[id_]
            if gone := [one for one in _parents(draft) if one in kept.parents and one not in known]:
                ids = {one: self.propose(kept.parents[one]).id for one in gone}
                drafts[id_] = draft | {"parents": [ids.get(one, one) for one in _parents(draft)]}
                waiting += [one for one in ids.values() if one in kept.drafts]
        self._drafts = {id_: fit for id_, draft in drafts.items() if (fit := self._fitting(id_, draft))}
        for id_ in list(self._drafts):
            self._break_cycles(id_)

    def _fitting(self, id_: str, draft: dict[str, object]) -> dict[str, object]:
        """As much of an edit as the run and the ontology now allow."""
        placeless = {name: value for name, value in draft.items() if name not in ("parents", "synonym_of")}
        for edit in (draft, placeless):
            try:
                chosen(self.suggestion(id_), edit, self.lookup.find)
                return edit
            except OntoenrichError as error:
                if (note := f"An earlier edit no longer fits: {error}.") not in self.notes:
                    self.notes.append(note)
        return {}

    def _break_cycles(self, id_: str) -> None:
        """If the run puts a term under one that the curator has put under it, the curator's move holds."""
        for above in self._board.needed(id_) if "parents" in self._drafts[id_] else ():
            term, draft = self.standing(above), self._drafts.get(above, {})
            is_the_runs = term.status == "open" and "parents" not in draft
            if is_the_runs and isinstance(term.offered, NewConcept) and id_ in self._board.needed(above):
                parents = [parent.iri for parent in term.offered.parents if parent.iri][:1]
                self._drafts = self._drafts | {above: draft | {"parents": parents}}


def _file(key: str) -> Path:
    return state_folder() / "edits" / f"{key}.json"


def _read(path: Path) -> _Kept:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(path.read_bytes(), type=_Kept)
    return _Kept()


def _parents(draft: Mapping[str, object]) -> list[str]:
    return parents if isinstance(parents := draft.get("parents"), list) else []


def _merged(stored: dict[str, Value], before: dict[str, Value], now: dict[str, Value]) -> dict[str, Value]:
    left = {id_: value for id_, value in stored.items() if id_ in now or value != before.get(id_)}
    return left | {id_: value for id_, value in now.items() if value != before.get(id_)}
