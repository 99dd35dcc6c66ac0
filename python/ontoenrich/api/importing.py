"""Taking in a report's download or an edited table."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from ontoenrich.api.reviewing import Review
from ontoenrich.model.decisions import Decision
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike, read_bytes
from ontoenrich.model.suggestions import NewConcept, Suggestion
from ontoenrich.review import fields
from ontoenrich.review.deciding import Curator, bare
from ontoenrich.review.edits import chosen
from ontoenrich.review.exports import table
from ontoenrich.review.incoming import Incoming, Verdict, is_download, read_download
from ontoenrich.review.preview import details, statement

STATUSES = {"accept": "accepted", "reject": "rejected", "open": "open"}


class Imported(int):
    """How many decisions are new. `notes` name those that were reversed, and those that were left alone."""

    notes: list[str]


def import_file(review: Review, path: PathLike) -> Imported:
    review.reload()
    data = read_bytes(path)
    incoming = _read(review, path, data)
    who = incoming.who if incoming.who != Curator() else review.named_curator
    known = []
    for verdict in incoming.decisions:
        with _naming(path, verdict):
            known += _carried(verdict)
    labels = {v.id: (v.edit or {}).get("label") for v in incoming.decisions if v.touched and not v.typed}
    reader = review.knowing(known, {id_: label for id_, label in labels.items() if isinstance(label, str)})
    verdicts = _with_own_terms(reader, [verdict for verdict in incoming.decisions if verdict.decision], path)
    merging = _Merging(review, reader, who, is_download(data))
    for verdict in verdicts:
        with _naming(path, verdict):
            merging.take(verdict)
    imported = merging.record()
    if unanswered := [verdict.place for verdict in incoming.decisions if verdict.is_unanswered]:
        imported.notes.append(f"Edited but not accepted, so not taken: {'; '.join(unanswered)}")
    return imported


class _Merging:
    """Sets a file's verdicts against the decisions so far. `reader` knows what the file carries."""

    def __init__(self, review: Review, reader: Review, who: Curator, is_download: bool) -> None:
        self._review, self._reader, self._who, self._is_download = review, reader, who, is_download
        self._new: dict[str, Decision | None] = {}
        self._notes: list[str] = []

    def take(self, verdict: Verdict) -> None:
        earlier = self._review.decisions.get(verdict.id)
        status = self._review.status(verdict.id) if earlier else "open"
        wanted = STATUSES[verdict.decision or "open"]
        if not verdict.touched and not self._review.store.is_new:
            if wanted != "open" and status not in (wanted, "applied"):
                words = self._reader.suggestion(verdict.id).statement()
                self._notes.append(f"Left {status}, as that was decided after the file was made: {words}")
            return
        decision = self._decision(verdict)
        is_same = self._gist(decision) == self._gist(earlier)
        if earlier and _must_stay(status, verdict):
            if not is_same:
                self._notes.append(f"Left as it was applied: {earlier.suggestion.statement()}")
        elif earlier and not is_same and self._yields(verdict, decision, earlier):
            self._notes.append(f"Left {status}, as {earlier.curator} has since decided: {_in_full(earlier)}")
        elif not is_same or status == "missing":
            self._new[verdict.id] = decision
            if earlier and status not in (wanted, "missing"):
                words = (decision if decision and status == "rejected" else earlier).suggestion.statement()
                self._notes.append(f"Was {status}, and is now {wanted}: {words}")
            elif earlier and decision and status == "accepted":
                self._notes += [
                    f"Was accepted as: {_in_full(earlier)}",
                    f"  and is now: {_in_full(decision)}",
                ]

    def _yields(self, verdict: Verdict, decision: Decision | None, earlier: Decision) -> bool:
        """Whether it says nothing against another's decision that its reader never saw.

        It accepts as offered what the other corrected, or it only takes back the reader's own click.
        """
        if not verdict.carried or verdict.carried.status != "open" or earlier.curator in ("", self._who.name):
            return False
        if decision is None or earlier.status != "accepted":
            return decision is None and self._is_download
        offered = chosen(verdict.carried.suggestion)
        plain = replace(decision, status="accepted", suggestion=bare(offered), needs={})
        return self._gist(decision) == self._gist(plain)

    def record(self) -> Imported:
        review, new, notes = self._review, self._new, self._notes
        for id_, decision in list(new.items()):
            if decision and isinstance(decision.suggestion, NewConcept):
                parents = (
                    new.get(parent, review.decisions.get(parent)) for parent in decision.needs.values()
                )
                if any(parent and parent.status == "rejected" for parent in parents):
                    notes.append(
                        f"Not taken, as its new parent is rejected: {decision.suggestion.statement()}"
                    )
                    del new[id_]
        reopened = [review.suggestion(id_).label for id_ in review.record(new) if id_ not in new]
        result = Imported(len(new))
        result.notes = notes + [f"Reopened, as its new parent is rejected: {label}" for label in reopened]
        return result

    def _decision(self, verdict: Verdict) -> Decision | None:
        if verdict.decision == "open":
            return None
        suggestion = self._reader.suggestion(verdict.id)
        if verdict.decision == "reject":
            return self._reader.rejection_by(self._who, suggestion)
        return self._reader.acceptance_by(self._who, suggestion, verdict.edit, verdict.carried)

    def _gist(self, decision: Decision | None) -> object:
        """What a decision says, without who made it or when."""
        if decision is None or decision.status == "rejected":
            return decision and decision.status
        result = self._reader.restated(decision)
        words = (
            "" if isinstance(result, NewConcept) else result.statement()
        )  # It tells a relation's direction.
        return words, fields.values(result, result)


def _in_full(decision: Decision) -> str:
    return "; ".join([statement(decision.suggestion), *details(decision.suggestion)])


def _read(review: Review, path: PathLike, data: bytes) -> Incoming:
    if not is_download(data):
        decided = {id_: decision.suggestion for id_, decision in review.decisions.items()}
        return Incoming(
            table.read(path, decided | {s.id: s for s in review.run.suggestions()}, review.ontology_path)
        )
    download, own = read_download(data, path), review.ontology or review.run.ontology
    named = download.ontology
    if named and named.iri and own and own.iri and named.iri != own.iri and not own.iri.startswith("file:"):
        raise OntoenrichError(f"{path}: holds decisions on {named.name or named.iri}, not on {own.iri}")
    return download


@contextmanager
def _naming(path: PathLike, verdict: Verdict) -> Iterator[None]:
    try:
        yield
    except OntoenrichError as error:
        raise OntoenrichError(f"{path}: {verdict.place}: {error}") from error


def _carried(verdict: Verdict) -> list[Suggestion]:
    if verdict.carried is None:
        return []
    offered, shown = verdict.carried.suggestion, verdict.carried.shown
    if isinstance(offered, NewConcept):  # It knows the parents that were shown, though their rows be gone.
        parents = (shown if isinstance(shown, NewConcept) else offered.placed()).parents
        offered.parents = offered.parents + [parent for parent in parents if parent not in offered.parents]
    return [replace(offered, id=verdict.id)]


def _with_own_terms(reader: Review, verdicts: list[Verdict], path: PathLike) -> list[Verdict]:
    """With the reader's own terms proposed, and named by the ids that they have here."""
    ids = {}
    for verdict in verdicts:
        if verdict.typed:
            with _naming(path, verdict):
                ids[verdict.id] = reader.propose(verdict.typed).id
    for verdict in verdicts:
        verdict.id = ids.get(verdict.id, verdict.id)
        if verdict.edit and isinstance(parents := verdict.edit.get("parents"), list):
            verdict.edit["parents"] = [ids.get(p, p) if isinstance(p, str) else p for p in parents]
    return verdicts


def _must_stay(status: str, verdict: Verdict) -> bool:
    """What is applied stays. What is gone returns only if its reader saw that it had been applied."""
    is_knowing = verdict.carried is not None and verdict.carried.status in ("applied", "missing")
    return status == "applied" or (status == "missing" and verdict.decision != "reject" and not is_knowing)
