"""Taking in a report's download or an edited table."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from ontoenrich.api.reviewing import Review
from ontoenrich.model.decisions import Decision
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike, read_bytes
from ontoenrich.model.suggestions import NewConcept, Suggestion
from ontoenrich.review import fields
from ontoenrich.review.deciding import Curator
from ontoenrich.review.exports import table
from ontoenrich.review.incoming import Incoming, Verdict, is_download, read_download

STATUSES = {"accept": "accepted", "reject": "rejected", "open": "open"}


class Imported(int):
    """How many decisions are new. `notes` name those that were reversed, and those that were left alone."""

    notes: list[str]


def import_file(review: Review, path: PathLike) -> Imported:
    review.reload()
    incoming = _read(review, path)
    who = incoming.who if incoming.who != Curator() else review.named_curator
    known = []
    for verdict in incoming.decisions:
        with _naming(path, verdict):
            known += _carried(verdict)
    labels = {v.id: (v.edit or {}).get("label") for v in incoming.decisions if v.touched and not v.typed}
    reader = review.knowing(known, {id_: label for id_, label in labels.items() if isinstance(label, str)})
    verdicts = _with_own_terms(reader, [verdict for verdict in incoming.decisions if verdict.decision], path)
    new: dict[str, Decision | None] = {}
    notes = []
    for verdict in verdicts:
        earlier, status = review.decisions.get(verdict.id), "open"
        if earlier:
            status = review.status(verdict.id)
        if not verdict.touched and not review.store.is_new:
            if verdict.decision != "open" and status not in (STATUSES[verdict.decision or "open"], "applied"):
                words = reader.suggestion(verdict.id).statement()
                notes.append(f"Left {status}, as it was decided after the file was made: {words}")
            continue
        with _naming(path, verdict):
            decision = _decision(reader, verdict, who)
        if _gist(reader, decision) == _gist(reader, earlier) and status != "missing":
            continue
        if earlier and _must_stay(status, verdict):
            if verdict.decision != "accept" or _gist(reader, decision) != _gist(reader, earlier):
                notes.append(f"Left as it was applied: {earlier.suggestion.statement()}")
            continue
        new[verdict.id] = decision
        if earlier and status != STATUSES[verdict.decision or "open"] and status != "missing":
            words = (decision if decision and status == "rejected" else earlier).suggestion.statement()
            notes.append(f"Was {status}, and is now {STATUSES[verdict.decision or 'open']}: {words}")
    for id_, decision in list(new.items()):
        if decision and isinstance(decision.suggestion, NewConcept):
            parents = (new.get(parent, review.decisions.get(parent)) for parent in decision.needs.values())
            if any(parent and parent.status == "rejected" for parent in parents):
                notes.append(f"Not taken, as its new parent is rejected: {decision.suggestion.statement()}")
                del new[id_]
    for id_ in review.record(new):
        if id_ not in new:
            notes.append(f"Reopened, as its new parent is rejected: {review.suggestion(id_).label}")
    result = Imported(len(new))
    result.notes = notes
    return result


def _read(review: Review, path: PathLike) -> Incoming:
    if not is_download(data := read_bytes(path)):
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


def _decision(reader: Review, verdict: Verdict, who: Curator) -> Decision | None:
    if verdict.decision == "open":
        return None
    suggestion = reader.suggestion(verdict.id)
    if verdict.decision == "reject":
        return reader.rejection_by(who, suggestion)
    return reader.acceptance_by(who, suggestion, verdict.edit, verdict.carried)


def _must_stay(status: str, verdict: Verdict) -> bool:
    """What is applied stays. What is gone returns only if its reader saw that it had been applied."""
    is_knowing = verdict.carried is not None and verdict.carried.status in ("applied", "missing")
    return status == "applied" or (status == "missing" and verdict.decision != "reject" and not is_knowing)


def _gist(reader: Review, decision: Decision | None) -> Any:
    """What a decision says, without who made it or when."""
    if decision is None or decision.status == "rejected":
        return decision and decision.status
    result = reader.restated(decision)
    words = "" if isinstance(result, NewConcept) else result.statement()  # It tells a relation's direction.
    return words, fields.values(result, result)
