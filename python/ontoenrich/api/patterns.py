"""The sequential pattern miner on its own."""

from __future__ import annotations

import os
from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from ontoenrich import cache
from ontoenrich.api.ranges import check_counts
from ontoenrich.mining.estimating import TooManyPatterns
from ontoenrich.mining.patterns import OUTPUT_KIND, Patterns
from ontoenrich.mining.search import MAX_PATTERNS
from ontoenrich.mining.sequences import Database, Limits
from ontoenrich.mining.spmf import is_spmf, read_spmf
from ontoenrich.mining.thresholds import MinSupport, support_count
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike
from ontoenrich.model.outputs import check_output
from ontoenrich.model.progress import progress

if TYPE_CHECKING:
    from ontoenrich.corpus.sources import CorpusSource
    from ontoenrich.ontology.sources import OntologySource


def patterns(
    source: CorpusSource | list[list[Collection[str | int]]],
    *,
    min_support: MinSupport = 0.05,
    max_length: int | None = None,
    max_gap: int | None = None,
    window: int | None = None,
    maximal: bool = False,
    ontology: OntologySource | None = None,
    hierarchy: bool = False,
    items: int = 1500,
    language: str | None = None,
    max_patterns: int = MAX_PATTERNS,
    output: PathLike | None = None,
    overwrite: bool = False,
) -> Patterns:
    """Mine the frequent sequential patterns of documents, of an SPMF file, or of lists of itemsets.

    `min_support` is a count of sequences or, as a float or "1%", their share. `max_length` counts items;
    `max_gap` and `window` count itemsets. In documents, each term of `ontology` is one item, and `items`
    other words are chosen by tf-idf; with `hierarchy`, a concept also counts for its ancestors.
    """
    check_counts(
        max_length=max_length, max_gap=max_gap, window=window, items=items, max_patterns=max_patterns
    )
    support_count(min_support, 1)
    if hierarchy and ontology is None:
        raise OntoenrichError("mining by the hierarchy needs an ontology")
    path = source if isinstance(source, str | os.PathLike) else None
    check_output(output, OUTPUT_KIND, [path], overwrite)
    notes: list[str] = []
    progress("Reading the sequences")
    if database := _ready_made(source):
        if ontology is not None:
            raise OntoenrichError(
                f"{path or 'the input'}: holds sequences, and an ontology applies only to documents"
            )
    else:
        database, notes = _from_documents(source, ontology, min_support, items, hierarchy, language, output)
    count, limits = support_count(min_support, database.size), Limits.of(max_gap, window)
    try:
        found = Patterns(database, count, max_length, limits, maximal, max_patterns)
    except TooManyPatterns as refusal:
        advice = "give a lower --max-length"
        if refusal.workable:
            advice = (
                f"try --min-support {refusal.workable} ({refusal.workable / database.size:.2%}), or {advice}"
            )
        raise OntoenrichError(
            f"{path or 'the input'}: a support of {count:,} in {database.size:,} sequences gives more than "
            f"{max_patterns:,} patterns; {advice}"
        ) from refusal
    found.notes = notes
    if output:
        found.save(output, overwrite=overwrite)
    return found


def _ready_made(source: Any) -> Database | None:
    if isinstance(source, str | os.PathLike):
        return read_spmf(source) if is_spmf(source) else None
    is_sequences = isinstance(source, list) and source and all(isinstance(one, list) for one in source)
    return Database.of(source) if is_sequences else None


def _from_documents(
    source: Any,
    ontology: OntologySource | None,
    min_support: MinSupport,
    words: int,
    hierarchy: bool,
    language: str | None,
    output: PathLike | None,
) -> tuple[Database, list[str]]:
    # Imported here: reading text takes longer to start than most SPMF files take to mine.
    from ontoenrich.api.runs import other_languages
    from ontoenrich.corpus.sources import read_corpora
    from ontoenrich.methods.spontex.items import select_items
    from ontoenrich.ontology.sources import read_ontology
    from ontoenrich.suggest.reading import concept_mentions

    snapshot = None if ontology is None else read_ontology(ontology)
    corpora = read_corpora(source, language)
    documents = {document.path for corpus in corpora.by_language for document in corpus.documents.covers}
    check_output(output, OUTPUT_KIND, [*documents, *(snapshot.files if snapshot else ())], overwrite=True)
    corpus = corpora.by_language[0]
    known = (snapshot, concept_mentions(snapshot, corpus)) if snapshot else None
    items = select_items(corpus, known, support_count(min_support, corpus.units), words, hierarchy)
    skipped = [f"Skipped {one.document}: {one.reason}" for one in corpora.skipped]
    cache.trim()
    return items.database(), skipped + other_languages(corpora)
