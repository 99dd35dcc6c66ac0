"""Writing accepted suggestions into an ontology."""

import copy
import os
import warnings
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any

from ontoenrich.api.reviewing import Review
from ontoenrich.api.selecting import passed_over, selection, taken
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

    `plan` has the changes and what was refused; `diff` is filled by a dry run on a file. `missing` was
    applied once and is no longer in the ontology, and `notes` tell of the decisions that were taken in.
    """

    def __init__(self, entities: Iterable[Any], plan: Plan, diff: str = "") -> None:
        super().__init__(entities)
        self.plan, self.diff = plan, diff
        self.missing: list[Decision] = []
        self.notes: list[str] = []


class RefusalWarning(UserWarning):
    """A suggestion was left out; the others were written."""


def apply(
    ontology: OntologySource,
    accepted: Accepted,
    *,
    output: PathLike | None = None,
    overwrite: bool = False,
    top: int = 0,
    restore: bool = False,
    decisions: PathLike | None = None,
    dry_run: bool = False,
    id_range: str | None = None,
    reason: bool = False,
    imported: bool = False,
    curator: str | None = None,
    orcid: str | None = None,
    provenance: bool | None = None,
) -> Applied:
    """Add suggestions to an ontology file, a live owlready2 ontology or an rdflib graph.

    Of a run or a review, the accepted suggestions are added, and its first `top` concepts. Suggestions given
    one by one count as accepted. `decisions` is a report's download or an edited table to take in first.
    `restore` also adds what was applied once and is missing now.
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
        review, given = _review_of(accepted, snapshot, curator, orcid, provenance)
        elsewhere = output if output and not same_file(output, ontology) else None
        kind = f"enriched {snapshot.path}"
        check_output(elsewhere, kind, [*inputs_of(review, snapshot), decisions], overwrite or dry_run)
        notes = list(review.notes)
        if decisions:
            if dry_run:
                review = review.trial()
            notes += review.import_file(decisions).notes
        chosen = (
            selection(review, top, restore) if given is None else taken(review, given, review.named_curator)
        )
        notes += passed_over(review, top)
        ids = {decision.suggestion.id for decision in chosen}
        missing = [decision for decision in review.missing() if decision.suggestion.id not in ids]
        plan = _plan(review, chosen, ontology, snapshot, id_range, imported, reason, reserve=not dry_run)
        iris = [d.iri for d in plan.added if isinstance(d.suggestion, NewConcept)]
        progress("Writing and checking")
        if dry_run:
            result = Applied(iris, plan, _diff(ontology, plan) if is_file else "")
        elif is_file:
            if plan.changes or not in_place:
                with writing(elsewhere, kind, overwrite=overwrite):
                    files.write(ontology, plan.changes, output)
            if in_place:
                review.record_applied(plan.decisions)
            result = Applied(iris, plan)
        else:
            result = Applied(in_memory.add(ontology, plan.changes, iris), plan)
    result.missing, result.notes = missing, notes
    if missing and given is None:
        gone = "; ".join(decision.suggestion.statement() for decision in missing)
        warnings.warn(f"Applied once and missing now (restore=True): {gone}", RefusalWarning, stacklevel=2)
    for refusal in plan.refused:
        warnings.warn(f"Not added: {refusal}", RefusalWarning, stacklevel=2)
    return result


def _review_of(
    accepted: Accepted, ontology: Ontology, curator: str | None, orcid: str | None, provenance: bool | None
) -> tuple[Review, list[Suggestion] | None]:
    """The review that belongs to this ontology, and the suggestions if they were given one by one."""
    if not isinstance(accepted, Review | Run | str | os.PathLike):
        given = [accepted] if isinstance(accepted, Suggestion) else list(accepted)
        run = Run("apply", concepts=[one for one in given if isinstance(one, NewConcept)])
        run.language = next((one.language for one in given), "")
        return Review(run, ontology, None, curator, orcid, provenance), given
    if isinstance(accepted, Review):
        accepted.reload()
        is_own = not ontology.path or _is_of(accepted, ontology.path)
        review = copy.copy(accepted) if is_own else accepted.on(ontology)
        review.ontology = ontology
        review.provenance = accepted.provenance if provenance is None else provenance
        return review, None
    return Review(accepted, None, None, curator, orcid, provenance).on(ontology), None


def _is_of(review: Review, path: str) -> bool:
    return review.ontology_path is not None and same_file(review.ontology_path, path)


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
        review.store.file,
        review.ontology_path,
        *(ontology.files if ontology else ()),
        *(document.path for document in review.run.documents.values()),
    ]
