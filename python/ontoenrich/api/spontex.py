"""SPONTEX as published."""

import math
import os
import warnings
from dataclasses import replace
from typing import get_args

from ontoenrich.api.inputs import concept_mentions
from ontoenrich.api.methods import finish
from ontoenrich.api.ranges import check_counts, check_shares
from ontoenrich.corpus.sources import CorpusSource, read_corpora
from ontoenrich.methods.spontex.expansion import ClassReading, Settings, expand
from ontoenrich.methods.spontex.items import select_items
from ontoenrich.mining.sequences import Limits
from ontoenrich.mining.thresholds import MinSupport, support_count
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike
from ontoenrich.model.outputs import check_output, writing
from ontoenrich.model.progress import progress
from ontoenrich.model.run import Run
from ontoenrich.ontology.sources import OntologySource, read_ontology

DEFAULT_SHARE = 0.003


def spontex(
    ontology: OntologySource,
    corpus: CorpusSource,
    *,
    min_support: MinSupport | None = None,
    min_closeness: float = 0.4,
    min_implication: float = 0.5,
    max_gap: int | None = None,
    window: int | None = None,
    hierarchy: bool = False,
    items: int = 1500,
    neighbors: int = 20,
    limit: int = 1000,
    reading: ClassReading = "siblings",
    expanded: PathLike | None = None,
    overwrite: bool = False,
    language: str | None = None,
) -> Run:
    """Find neighbor sets, labelled association rules and the new concepts that they bring.

    `min_support` counts documents or, as a float or "1%", is their share. `items` words are chosen by
    tf-idf, a concept keeps its `neighbors` closest, and the run its `limit` best rules. `reading` says
    whether the terms of an equivalence class become one concept. `expanded` is a new file for the ontology
    with all of them added.
    """
    check_counts(max_gap=max_gap, window=window, items=items, neighbors=neighbors, limit=limit)
    check_shares(min_closeness=min_closeness, min_implication=min_implication)
    if reading not in get_args(ClassReading):
        raise OntoenrichError(f"reading must be siblings or synonyms, not {reading}")
    if expanded and not isinstance(ontology, str | os.PathLike):
        raise OntoenrichError(
            "an expanded ontology is written from a file; for a live one, use ontoenrich.apply"
        )
    snapshot = read_ontology(ontology)
    kind = f"expanded {snapshot.path}"
    check_output(expanded, kind, snapshot.files, overwrite)
    if not snapshot.current:
        raise OntoenrichError(f"{snapshot.path or 'the ontology'}: has no concepts")
    corpora = read_corpora(corpus, language)
    documents = [document.path for one in corpora.by_language for document in one.documents]
    check_output(expanded, kind, documents, overwrite)
    text = corpora.by_language[0]
    if min_support is None:
        min_support = max(2 if text.units < 100 else 3, math.ceil(DEFAULT_SHARE * text.units))
    count, limits = support_count(min_support, text.units), Limits.of(max_gap, window)
    progress("Choosing items")
    chosen = select_items(text, (snapshot, concept_mentions(snapshot, text)), count, items, hierarchy)
    settings = Settings(count, min_closeness, min_implication, limits, hierarchy, neighbors, limit, reading)
    run = expand(snapshot, chosen, settings)
    run.settings = vars(settings) | {"max_gap": max_gap, "window": window, "items": items}
    del run.settings["limits"]
    run.notes = _summary(run)
    finish(run, snapshot, corpora)
    if expanded:
        with writing(expanded, kind, overwrite=overwrite):
            run.notes.append(_write_expanded(run, ontology, expanded))
    return run


def _summary(run: Run) -> list[str]:
    figures = run.statistics
    return [
        f"Items: {figures['attested_concepts']:,} concepts and {figures['words']:,} words, at a support of "
        f"{figures['min_support']:,} in {figures['sequences']:,} sequences.",
        f"Neighbors: {len(run.neighbor_sets):,}. Rules: {len(run.relations):,} of {figures['rules']:,}. "
        f"Naming an unlabelled link: {figures['links_labelled']:,}. "
        f"Equivalence classes: {len(run.equivalence_classes):,}. Homographs: {len(run.homographs):,}.",
    ]


def _write_expanded(run: Run, ontology: OntologySource, path: PathLike) -> str:
    from ontoenrich.api.applying import RefusalWarning, apply

    # As in the paper, the rules alone tie a new concept in: a parent is a guess until a curator accepts it.
    concepts = [replace(concept, parents=[]) for concept in run.concepts]
    with warnings.catch_warnings(action="ignore", category=RefusalWarning):
        plan = apply(ontology, [*concepts, *run.relations], output=path, overwrite=True).plan
    refused = f" Left out {len(plan.refused):,}, such as {plan.refused[0]}." if plan.refused else ""
    return f"Wrote the expanded ontology to {path}, with {len(plan.added):,} additions.{refused}"
