"""`enrich`: what an ontology lacks."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from ontoenrich.api.inputs import References, encoder_for, enrichable, read_references, spoken_corpora
from ontoenrich.api.judging import judge_for
from ontoenrich.api.locating import decisions_on
from ontoenrich.api.ranges import check_counts
from ontoenrich.api.reruns import remembered_run, run_key
from ontoenrich.api.runs import complete
from ontoenrich.corpus.arrays import Corpora
from ontoenrich.corpus.sources import CorpusSource, analyse, read_documents
from ontoenrich.garbage import collector_paused
from ontoenrich.model.decisions import Decision
from ontoenrich.model.files import PathLike
from ontoenrich.model.run import Entity, Run
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.ontology.sources import OntologySource
from ontoenrich.review.filtering import drop_decided, keep_new
from ontoenrich.shards import Scheduler, computing_on
from ontoenrich.suggest.glossaries import REASON as IN_GLOSSARY
from ontoenrich.suggest.label_languages import LabelLanguages
from ontoenrich.suggest.pipeline import suggest
from ontoenrich.suggest.placement.tree import arrange, mend
from ontoenrich.suggest.scope import branch_named, keep_branch
from ontoenrich.suggest.statements import group_relations
from ontoenrich.suggest.terms.candidates import SHORTLIST
from ontoenrich.suggest.wordnet import wordnet_revision


class _Request(NamedTuple):
    """All that a run depends on beside its documents, the installation and each language's resources."""

    ontology: Ontology
    branch: list[str]
    earlier: Run | None
    references: list[Ontology]
    decisions: list[Decision]
    model: str | None
    limit: int


def enrich(
    ontology: OntologySource,
    corpus: CorpusSource,
    *,
    language: str | None = None,
    model: str | None = None,
    focus: str | Entity | None = None,
    known: References = (),
    since: Run | PathLike | None = None,
    decisions: Sequence[Decision] | None = None,
    limit: int = 1000,
    llm: str | None = None,
    url: str | None = None,
    scheduler: Scheduler = None,
) -> Run:
    """Suggest concepts, individuals, synonyms, relations, is-a links and definitions, best first.

    Args:
        ontology: A path, or a live owlready2 ontology.
        corpus: A folder, a file or an archive; an NLTK corpus reader; or texts, or (id, text) pairs.
        language: That of all documents. By default each document's is detected.
        model: The encoder: a Hugging Face name, a folder, or "none".
        focus: A concept, or its label, IRI or OBO id: keep to the branch below it.
        known: Reference ontologies, whose IRIs are offered for reuse.
        since: An earlier run: keep only what is new or better supported.
        decisions: Those to leave out and learn from. By default, those stored beside the ontology.
        limit: The most new concepts to offer.
        llm, url: A language model and its endpoint, to `judge` the run.
        scheduler: A Dask client, or a scheduler's address. The documents are sent to its workers to be read.
    """
    finish = judge_for(ontology, llm, url)
    check_counts(limit=limit)
    # With one thread for each product of matrices, the sums are in the same order on any machine.
    with collector_paused(), threadpool_limits(1), computing_on(scheduler):
        snapshot = enrichable(ontology)
        decided, notes = decisions_on(snapshot) if decisions is None else (list(decisions), [])
        request = _Request(
            snapshot,
            sorted(branch_named(snapshot, focus if isinstance(focus, str) else focus.iri)) if focus else [],
            since if since is None or isinstance(since, Run) else Run.load(since),
            read_references(known),
            decided,
            model,
            limit,
        )
        languages = LabelLanguages(snapshot)

        def resources(code: str) -> str:
            return encoder_for(snapshot, model, code).revision + wordnet_revision(code)

        if isinstance(corpus, Corpora):
            run = _enriched(request, corpus, languages)[0]
        else:
            documents = read_documents(corpus, language, languages.codes)
            key = run_key(documents, *request)
            run = remembered_run(key, lambda: _enriched(request, analyse(documents), languages), resources)
    run.notes += notes
    return finish(run)


def _enriched(request: _Request, corpora: Corpora, languages: LabelLanguages) -> tuple[Run, list[str]]:
    """The run, and the languages of the documents that it used."""
    snapshot, branch, earlier, references, decisions, model, limit = request
    corpora, notes = spoken_corpora(corpora, languages)
    encoders = [encoder_for(snapshot, model, part.language) for part in corpora.by_language]
    sought = max(limit, SHORTLIST) if branch else limit  # A branch gets only some of the terms.
    run = _merged(
        [
            suggest(snapshot, part, encoder, decisions, references, sought)
            for part, encoder in zip(corpora.by_language, encoders, strict=True)
        ]
    )
    drop_decided(run, decisions)
    offered = run.concepts + run.individuals
    if branch:
        keep_branch(run, set(branch))
    if earlier:
        keep_new(run, earlier)
    arrange(run)
    run.concepts[limit:] = [term for term in run.concepts[limit:] if term.reason.startswith(IN_GLOSSARY)]
    # A relation cannot be applied without its ends.
    ends = {end.label for rule in run.relations for end in (rule.subject, rule.object) if not end.iri}
    ends -= {term.label for term in run.concepts + run.individuals}
    for term in offered:
        if term.label in ends:
            needed = replace(term, flags=[*term.flags, "listed because a relation needs it"])
            (run.individuals if term.individual else run.concepts).append(needed)
    mend(run)
    run.equivalence_classes = group_relations(run.relations, encoders[0])
    run.settings = {"model": encoders[0].name, "limit": limit}
    run.notes += notes
    complete(run, snapshot, corpora)
    return run, [part.language for part in corpora.by_language]


def _merged(runs: list[Run]) -> Run:
    """The runs of several languages as one, under the first's language."""
    run, *others = runs
    for other in others:
        taken = {suggestion.id for suggestion in run.suggestions()}
        for name, suggestions in run.lists().items():
            suggestions += [suggestion for suggestion in other.lists()[name] if suggestion.id not in taken]
            suggestions.sort(key=lambda suggestion: -suggestion.confidence)
        run.neighbor_sets += other.neighbor_sets
        run.reserve.concepts += other.reserve.concepts
        run.notes += [note for note in other.notes if note not in run.notes]
    return run
