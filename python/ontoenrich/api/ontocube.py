"""ONTOCUBE, from documents to a run, a database and an OWL file."""

import os
import re
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from ontoenrich.api.first_ontology import first_ontology
from ontoenrich.api.methods import finish
from ontoenrich.api.ranges import check_counts, check_ranges
from ontoenrich.corpus.arrays import Corpus
from ontoenrich.corpus.sources import CorpusSource, read_corpora
from ontoenrich.corpus.terms import whole_terms
from ontoenrich.methods.ontocube import cube
from ontoenrich.methods.ontocube.classes import Class, Naming, as_written, new_concepts, offered, read_classes
from ontoenrich.methods.ontocube.links import Link, has_relations, read_links
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike, replacing, write_bytes
from ontoenrich.model.outputs import check_output, writing
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import Relation, Term
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.ontology.sources import OntologySource, read_ontology
from ontoenrich.ontology.writers.standalone import syntax_for
from ontoenrich.shards import Scheduler
from ontoenrich.suggest.terms.lexicon import Lexicon

OUTPUT_KIND = "ontocube"
MOST_TERMS = 15_000
LEAST_CONFIDENCE = 0.5
RANGES = {
    "level": (1, 10),
    "keywords": (1, 100_000),
    "min_documents": (1, 1_000_000),
    "max_gap": (1, 1000),
    "min_correlation": (-1.0, 1.0),
    "min_lift": (0.0, 1.0),
    "link_correlation": (-1.0, 1.0),
    "link_lift": (0.0, 1.0),
    "parent_margin": (0.0, 1.0),
}
ABSOLUTE_IRI = re.compile(r"[A-Za-z][\w+.-]*:[^\s<>\"{}|\\^`#]+#?")


def ontocube(
    corpus: CorpusSource,
    ontology: OntologySource | None = None,
    *,
    level: int = cube.Settings.level,
    keywords: int = cube.Settings.keywords,
    min_documents: int | None = None,
    max_gap: int = cube.Settings.max_gap,
    min_correlation: float | None = None,
    min_lift: float | None = None,
    link_correlation: float | None = None,
    link_lift: float | None = None,
    parent_margin: float = cube.Settings.parent_margin,
    signed: bool = False,
    literal: bool = False,
    limit: int = 200,
    database: PathLike | None = None,
    owl: PathLike | None = None,
    iri: str = "https://example.org/ontocube",
    overwrite: bool = False,
    language: str | None = None,
    scheduler: Scheduler = None,
) -> Run:
    """Find classes and "has a" links in documents alone. Given an ontology, offer only what it lacks.

    A threshold left at None follows the number of passages. Up to `limit` classes and as many links are
    offered, with the classes that those need; `literal` is the paper's own setting, and offers all.
    `database` keeps the tables in a DuckDB file, and `owl` writes the result as an ontology named `iri`.
    docs/ontocube.md explains the rest.
    """
    given: dict[str, Any] = {
        "level": level,
        "keywords": keywords,
        "min_documents": min_documents,
        "max_gap": max_gap,
        "min_correlation": min_correlation,
        "min_lift": min_lift,
        "link_correlation": link_correlation,
        "link_lift": link_lift,
        "parent_margin": parent_margin,
    }
    check_ranges(given, RANGES)
    check_counts(limit=limit)
    if not ABSOLUTE_IRI.fullmatch(iri):
        raise OntoenrichError(f"{iri}: not an IRI for an ontology, such as https://example.org/water")
    if database and owl and Path(database).resolve() == Path(owl).resolve():
        raise OntoenrichError(f"{owl}: cannot be both the database and the OWL file")
    snapshot = None if ontology is None else read_ontology(ontology)
    for output in (database, owl):
        check_output(output, OUTPUT_KIND, snapshot.files if snapshot else (), overwrite)
    corpora = read_corpora(corpus, language, scheduler=scheduler)
    inputs = [document.path for part in corpora.by_language for document in part.documents.covers]
    inputs.append(os.fspath(corpus) if isinstance(corpus, str | os.PathLike) else None)
    for output in (database, owl):
        check_output(output, OUTPUT_KIND, inputs, overwrite)

    largest = corpora.by_language[0]
    chosen = {name: value for name, value in given.items() if value is not None}
    with (
        writing(database, OUTPUT_KIND, overwrite=overwrite),
        replacing(database) if database else nullcontext() as draft,
    ):
        found = find(largest, snapshot, chosen | {"signed": signed}, literal, draft)
    run = finish(_run(largest, snapshot, found, None if literal else limit), snapshot, corpora)
    if owl:
        with writing(owl, OUTPUT_KIND, overwrite=overwrite):
            write_bytes(owl, first_ontology(run, iri, syntax_for(owl)))
    return run


class Findings(NamedTuple):
    settings: cube.Settings
    counts: tuple[int, ...]
    classes: list[Class]
    links: list[Link]


def find(
    corpus: Corpus, ontology: Ontology | None, given: dict[str, Any], literal: bool, kept: Path | None = None
) -> Findings:
    unit = cube.units_of(corpus, literal)
    if (units := int(unit[-1]) + 1) < 3:
        raise OntoenrichError(
            f"{corpus.documents[0].id}: too little text; correlations need three documents or more"
        )
    settings = cube.Settings(**cube.thresholds_for(units, literal) | given, singles=not literal)
    terms = whole_terms(corpus, most=MOST_TERMS)
    with cube.connected(len(corpus.key), kept) as database:
        cube.build(database, *cube.keyword_arrays(corpus, unit), units, settings)
        classes = read_classes(
            database, corpus, terms, _terms_of(ontology, corpus.language) if ontology else as_written
        )
        if kept:
            cube.describe(database, corpus, unit)
        links = read_links(database, corpus, terms.mentions, classes)
        [counts] = database.execute(
            "SELECT (SELECT count(*) FROM classes), count(*), count(*) FILTER (has_a) FROM links"
        ).fetchall()
    stated = links if literal else [link for link in links if link.said]
    return Findings(settings, counts, list(dict.fromkeys(classes.values())), stated)


def _run(corpus: Corpus, ontology: Ontology | None, found: Findings, limit: int | None) -> Run:
    """With no `limit`, everything is offered, however unlikely."""
    relations, classes = has_relations(corpus, found.links), found.classes
    relations = _unstated(relations, ontology) if ontology else relations
    if limit:
        relations = [link for link in relations[:limit] if link.confidence >= LEAST_CONFIDENCE]
        ends = {end.label for link in relations for end in (link.subject, link.object)}
        classes = offered(corpus, classes, ends, limit)
    concepts = new_concepts(corpus, classes, by_heads=limit is not None)
    return Run(
        "ontocube",
        language=corpus.language,
        settings=asdict(found.settings) | {"limit": limit},
        statistics=dict(zip(("classes", "links", "parent_links"), found.counts, strict=True)),
        notes=[
            "The cube has {:,} classes and {:,} links, {:,} of them with a parent.".format(*found.counts),
            f"Offered: {len(concepts):,} classes and {len(relations):,} links."
            + " A link needs a sentence that says what something has; --literal offers the rest."
            * bool(limit and not relations),
        ],
        concepts=concepts,
        relations=relations,
    )


def _terms_of(ontology: Ontology, language: str) -> Naming:
    lexicon = Lexicon(ontology, language)
    style = lexicon.style()

    def term(label: str, key: str) -> Term | None:
        if names := lexicon.by_key.get(key):
            concept = lexicon.concept[min(names, key=lambda name: lexicon.kinds[name] != "label")]
            return Term(lexicon.label(concept), ontology.current[concept].iri)
        return None if key in lexicon.other_keys else Term(style.cased(label))

    return term


def _unstated(relations: list[Relation], ontology: Ontology) -> list[Relation]:
    """Without those between concepts that a link or the hierarchy joins already."""
    linked = {frozenset((link.subject, link.object)) for link in ontology.links}

    def is_stated(first: str | None, second: str | None) -> bool:
        if not first or not second:
            return False
        in_line = first in ontology.ancestors([second]) or second in ontology.ancestors([first])
        return in_line or frozenset((first, second)) in linked

    return [relation for relation in relations if not is_stated(relation.subject.iri, relation.object.iri)]
