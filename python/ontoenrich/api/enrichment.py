"""`enrich`: what an ontology lacks."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib import import_module
from itertools import islice

from threadpoolctl import threadpool_limits

from ontoenrich.api.inputs import References, encoder_for, enrichable, read_references
from ontoenrich.api.judging import judge_for
from ontoenrich.api.locating import decisions_on
from ontoenrich.api.ranges import check_counts
from ontoenrich.api.reruns import Request, remembered_run, run_key
from ontoenrich.corpus.arrays import Corpora
from ontoenrich.corpus.detection import detect_languages, language_code
from ontoenrich.corpus.sources import CorpusSource, Documents, analyse, read_documents
from ontoenrich.garbage import collector_paused
from ontoenrich.languages.dictionaries import frequencies
from ontoenrich.model.decisions import Decision
from ontoenrich.model.errors import naming_missing_runtime
from ontoenrich.model.files import PathLike
from ontoenrich.model.run import Entity, Run
from ontoenrich.ontology.sources import OntologySource
from ontoenrich.shards import Scheduler, computing_on, while_waiting
from ontoenrich.shards.threads import begun
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.label_languages import LabelLanguages
from ontoenrich.suggest.scope import branch_named
from ontoenrich.suggest.wordnet import wordnet_for, wordnet_revision

FIRST_DOCUMENTS, OPENING = 20, 2000  # Their openings, of so many characters, suggest the language.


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
    with collector_paused(), computing_on(scheduler):
        snapshot = enrichable(ontology)
        decided, notes = decisions_on(snapshot) if decisions is None else (list(decisions), [])
        request = Request(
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
            with while_waiting(*_loading(language, languages)):
                documents = read_documents(corpus, language, languages.codes)
                key = run_key(request, documents)
                run = remembered_run(key, lambda: _enriched(request, documents, languages), resources)
    run.notes += notes
    return finish(run)


def _loading(language: str | None, languages: LabelLanguages) -> Iterator[Callable[[], object]]:
    """What the likeliest language needs."""
    yield partial(import_module, "ontoenrich.api.suggesting")
    for code in [language_code(language)] if language else languages.codes[:1]:
        yield from (partial(load, code) for load in (frequencies, wordnet_for))


def _enriched(
    request: Request, read: Documents | Corpora, languages: LabelLanguages
) -> tuple[Run, list[str]]:
    with _encoding_labels(request, read, languages):
        with naming_missing_runtime():  # Its libraries take longer to load than a cached run does.
            from ontoenrich.api.suggesting import suggested
        corpora = read if isinstance(read, Corpora) else analyse(read)
        with threadpool_limits(1):  # The same sums in the same order on any machine.
            return suggested(request, corpora, languages)


@contextmanager
def _encoding_labels(
    request: Request, read: Documents | Corpora, languages: LabelLanguages
) -> Iterator[None]:
    """Other cores load the model and encode the labels while this one analyses the text."""
    if isinstance(read, Corpora):
        code = read.by_language[0].language
    else:
        openings = (text[:OPENING] for text in islice(read.distinct.texts(), FIRST_DOCUMENTS))
        code = read.language or detect_languages([" ".join(openings)])[0] if read.distinct else ""
    with ExitStack() as ahead:
        if code in languages.codes:
            encoder = encoder_for(request.ontology, request.model, code)
            ahead.enter_context(begun(Encoder.wake, [encoder]))
            ahead.enter_context(
                encoder.expecting(concept.label(code) for concept in request.ontology.current)
            )
        yield
