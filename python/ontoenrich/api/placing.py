"""`place`: where given terms belong. What was learned stays in memory until an input changes."""

import os
import threading
from collections.abc import Hashable, Iterable, Mapping
from pathlib import Path

from threadpoolctl import ThreadpoolController

from ontoenrich.api.inputs import References, encoder_for, enrichable, read_references, spoken_corpora
from ontoenrich.api.judging import judge_for
from ontoenrich.api.locating import decisions_on
from ontoenrich.api.runs import complete
from ontoenrich.api.stamps import Remembered, corpus_stamp, ontology_stamp
from ontoenrich.corpus.arrays import Corpora
from ontoenrich.corpus.detection import language_code
from ontoenrich.corpus.sources import CorpusSource, read_corpora
from ontoenrich.corpus.term_lists import read_terms
from ontoenrich.garbage import collect_if_due, collector_paused
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike
from ontoenrich.model.run import Entity, Run
from ontoenrich.model.suggestions import plain
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.ontology.sources import OntologySource
from ontoenrich.shards import Scheduler
from ontoenrich.suggest.given_terms import TermPlacer
from ontoenrich.suggest.label_languages import LabelLanguages
from ontoenrich.suggest.scope import branch_named

Terms = PathLike | Mapping[str, str] | Iterable[str | Entity | tuple[str, str]]
MOST_TERMS = 50_000
LONGEST_TERM = 300

_lock = threading.Lock()
_threads = ThreadpoolController()
_ontologies = Remembered[tuple[Ontology, LabelLanguages]]()
_corpora = Remembered[Corpora]()
_placers = Remembered[TermPlacer](2)


def place(
    ontology: OntologySource,
    corpus: CorpusSource | None = None,
    *,
    terms: Terms,
    language: str | None = None,
    model: str | None = None,
    focus: str | Entity | None = None,
    known: References = (),
    llm: str | None = None,
    url: str | None = None,
    scheduler: Scheduler = None,
) -> Run:
    """Rank parents for each term, the surest term first. The other arguments are those of `enrich`.

    `terms` is a file, or terms, (term, definition) pairs or existing concepts. An existing concept, or its
    IRI, is placed as if the ontology did not have it.
    """
    finish = judge_for(ontology, llm, url)
    language = language_code(language) if language else None
    if isinstance(corpus, Iterable) and iter(corpus) is corpus:
        corpus = list(corpus)
    with _lock, collector_paused(), _threads.limit(limits=1):
        snapshot, languages = _ontologies.get(
            lambda: _with_languages(ontology), lambda read: ontology_stamp(ontology, read[0])
        )
        given, other_senses = _given(terms, [language] if language else languages.codes)
        branch = branch_named(snapshot, focus if isinstance(focus, str) else focus.iri) if focus else None
        corpora, notes, documents = None, list[str](), None
        if corpus is not None:
            documents = corpus_stamp(corpus), language, *languages.codes
            read = _corpora.get(
                lambda: read_corpora(corpus, language, languages.codes, scheduler), lambda _: documents
            )
            corpora, notes = spoken_corpora(read, languages)
        main = corpora.by_language[0] if corpora else None
        spoken = main.language if main else language or languages.of_terms([term for term, _ in given])
        decided, strays = decisions_on(snapshot)
        accepted = [decision for decision in decided if decision.status == "accepted"]
        encoder = encoder_for(snapshot, model, spoken)
        inputs: Hashable = snapshot.fingerprint, documents, spoken, encoder.revision, repr(accepted)
        placer = _placers.get(lambda: TermPlacer(snapshot, main, spoken, encoder, accepted), lambda _: inputs)
        run = placer.place(given, read_references(known), branch)
        doubts = languages.check(run.concepts, may_retag=not language)
        if not (main or language) and len(languages.codes) > 1:
            notes = [f'The terms were guessed to be in "{spoken}". If they are not, give their language.']
        run.settings = {"model": encoder.name}
        run.notes += notes + doubts + other_senses + strays
        complete(run, snapshot, corpora)
        collect_if_due()
    return finish(run)


def _with_languages(source: OntologySource) -> tuple[Ontology, LabelLanguages]:
    snapshot = enrichable(source)
    return snapshot, LabelLanguages(snapshot)


def _given(terms: Terms, languages: list[str]) -> tuple[list[tuple[str, str]], list[str]]:
    """Each term once, and a note on each further definition."""
    source = "terms"
    if isinstance(terms, str | os.PathLike):
        source, pairs = str(terms), read_terms(Path(terms), languages)
    else:
        pairs = list(map(_pair, terms.items() if isinstance(terms, Mapping) else terms))
    distinct: dict[str, tuple[str, str]] = {}
    notes = []
    for term, definition in pairs:
        if len(term) > LONGEST_TERM:
            raise OntoenrichError(
                f'{source}: "{term[:40]}…" is over {LONGEST_TERM} characters, so not a term'
            )
        if plain(term):
            name = " ".join(term.split())
            _, first = distinct.setdefault(name, (name, definition.strip()))
            if definition.strip() not in ("", first):
                notes.append(
                    f'"{name}" is listed again, as "{definition.strip()}". That sense was not placed: '
                    f'give it a name of its own, such as "{name} (…)".'
                )
    if not 0 < len(distinct) <= MOST_TERMS:
        raise OntoenrichError(f"{source}: has {len(distinct):,} terms; give 1 to {MOST_TERMS:,}")
    return list(distinct.values()), notes


def _pair(item: object) -> tuple[str, str]:
    match item:
        case str(term) | object(iri=str(term)):
            return str(term), ""
        case (str(term), definition):
            return str(term), definition if isinstance(definition, str) else ""
    raise OntoenrichError(f"terms: {item!r} is not a term, a (term, definition) pair or a concept")
