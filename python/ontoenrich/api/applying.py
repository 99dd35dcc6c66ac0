"""Writing accepted suggestions into an ontology."""

import os
import warnings
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any

from ontoenrich.api.reviewing import Review
from ontoenrich.model.decisions import Decision
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike
from ontoenrich.model.outputs import check_output, writing
from ontoenrich.model.progress import progress
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import NewConcept, Suggestion
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.ontology.sources import OntologySource, read_ontology
from ontoenrich.ontology.text import read_file, source_text
from ontoenrich.ontology.writers import files, in_memory
from ontoenrich.review import ledger
from ontoenrich.review.blame import culprit
from ontoenrich.review.diffing import unified_diff
from ontoenrich.review.locking import locked
from ontoenrich.review.planning import Plan, Refusal

Accepted = Run | Review | PathLike | Suggestion | Iterable[Suggestion]


class Applied(list[Any]):
    """The new concepts and individuals: entities of a live ontology or graph, otherwise IRIs.

    `plan` has the changes and what was refused; `diff` is filled by a dry run on a file.
    """

    def __init__(self, entities: Iterable[Any], plan: Plan, diff: str = "") -> None:
        super().__init__(entities)
        self.plan, self.diff = plan, diff


class RefusalWarning(UserWarning):
    """A suggestion was left out; the others were written."""


def apply(
    ontology: OntologySource,
    accepted: Accepted,
    *,
    output: PathLike | None = None,
    overwrite: bool = False,
    top: int = 0,
    decisions: PathLike | None = None,
    dry_run: bool = False,
    id_range: str | None = None,
    reason: bool = False,
    imported: bool = False,
    curator: str | None = None,
    orcid: str | None = None,
) -> Applied:
    """Add suggestions to an ontology file, a live owlready2 ontology or an rdflib graph.

    Of a run or a review, the accepted suggestions are added, and its first `top` concepts. Suggestions given
    one by one count as accepted. `decisions` is a report's download or an edited table to take in first.
    """
    is_file = isinstance(ontology, str | os.PathLike)
    if isinstance(ontology, Ontology) or (output and not is_file):
        raise OntoenrichError("apply takes an ontology file, or a live ontology or graph and no output")
    in_place = is_file and not dry_run and (output is None or same_file(output, ontology))
    if is_file:
        read_file(ontology)  # Name a missing file before a lock is made beside it.
    with locked(Path(ontology).resolve()) if in_place else nullcontext():
        progress("Reading the ontology")
        snapshot = read_ontology(ontology)
        review, given = _review_of(accepted, snapshot, curator, orcid)
        copy = output if output and not same_file(output, ontology) else None
        kind = f"enriched {snapshot.path}"
        check_output(copy, kind, [*inputs_of(review, snapshot), decisions], overwrite or dry_run)
        if decisions:
            if dry_run:
                review = review.trial()
            review.import_file(decisions)
        chosen = selection(review, top) if given is None else _unless_rejected(review, given)
        plan = _plan(review, chosen, ontology, snapshot, id_range, imported, reason, reserve=not dry_run)
        iris = [d.iri for d in plan.added if isinstance(d.suggestion, NewConcept)]
        progress("Writing and checking")
        if dry_run:
            result = Applied(iris, plan, _diff(ontology, plan) if is_file else "")
        elif is_file:
            if plan.changes or not in_place:
                with writing(copy, kind, overwrite=overwrite):
                    files.write(ontology, plan.changes, output)
            if in_place:
                review.record_applied(plan.decisions)
            result = Applied(iris, plan)
        else:
            result = Applied(in_memory.add(ontology, plan.changes, iris), plan)
    for refusal in plan.refused:
        warnings.warn(f"Not added: {refusal}", RefusalWarning, stacklevel=2)
    return result


def _review_of(
    accepted: Accepted, ontology: Ontology, curator: str | None, orcid: str | None
) -> tuple[Review, list[Suggestion] | None]:
    """The review that belongs to this ontology, and the suggestions if they were given one by one."""
    if not isinstance(accepted, Review | Run | str | os.PathLike):
        given = [accepted] if isinstance(accepted, Suggestion) else list(accepted)
        run = Run("apply", concepts=[one for one in given if isinstance(one, NewConcept)])
        return Review(run, ontology, curator=curator, orcid=orcid), given
    home = accepted if isinstance(accepted, Review) else Review(accepted, curator=curator, orcid=orcid)
    if isinstance(accepted, Review) and (not ontology.path or _is_of(home, ontology.path)):
        home.reload()
        return home, None
    review = Review(home.run, ontology, curator=curator or home.curator, orcid=orcid)
    review.run_path = home.run_path
    if home.store.path != review.store.path or home.store.path is None:
        review.inherit(home)
    return review, None


def _is_of(review: Review, path: str) -> bool:
    return review.ontology_path is not None and same_file(review.ontology_path, path)


def selection(review: Review, top: int) -> list[Decision]:
    """What is accepted, and the first concepts of the run."""
    first = _unless_rejected(review, review.run.concepts[:top])
    pending = [review.acceptance(decision.suggestion) for decision in review.pending()]
    return list({decision.suggestion.id: decision for decision in first + pending}.values())


def _unless_rejected(review: Review, suggestions: Iterable[Suggestion]) -> list[Decision]:
    return [review.acceptance(one) for one in suggestions if review.status(one) != "rejected"]


def _plan(
    review: Review,
    chosen: Sequence[Decision],
    source: OntologySource,
    ontology: Ontology,
    id_range: str | None,
    imported: bool,
    reason: bool,
    reserve: bool,
) -> Plan:
    barred: list[Refusal] = []
    planning = partial(review.plan, chosen, ontology, id_range, imported, barred)
    if reason:
        from ontoenrich.ontology.writers.reasoning import unsatisfiable

        progress("Reasoning with HermiT")
        while refusal := culprit(planning(), ontology, partial(unsatisfiable, source)):
            barred.append(refusal)
    return ledger.reserving(planning) if reserve else planning()


def _diff(path: PathLike, plan: Plan) -> str:
    old, new = (source_text(data, path).text for data in (read_file(path), files.insert(path, plan.changes)))
    return unified_diff(old, new, str(path))


def same_file(one: PathLike, other: PathLike) -> bool:
    exist = Path(one).exists() and Path(other).exists()
    return Path(one).samefile(other) if exist else Path(one).resolve() == Path(other).resolve()


def inputs_of(review: Review, ontology: Ontology | None) -> list[PathLike | None]:
    """The files that no output may replace."""
    return [
        review.run_path,
        review.store.path,
        review.ontology_path,
        *(ontology.files if ontology else ()),
        *(document.path for document in review.run.documents.values()),
    ]
