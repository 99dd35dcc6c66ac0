"""What the published methods share: the terms of a corpus in one language, and a finished run."""

from threadpoolctl import threadpool_limits

from ontoenrich.api.locating import decisions_on
from ontoenrich.api.runs import complete, other_languages
from ontoenrich.corpus.arrays import Corpora, Corpus
from ontoenrich.model.run import Run
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.review.filtering import drop_decided
from ontoenrich.suggest import pipeline
from ontoenrich.suggest.encoder import load_encoder
from ontoenrich.suggest.label_style import join_labels, style_of
from ontoenrich.suggest.pipeline import Work

NEW_TERMS = 2000


def find_terms(ontology: Ontology, corpus: Corpus, placed: bool = False) -> Work:
    """The first stages of `enrich`, which give a method its terms. They run without an encoder model."""
    encoder, run = load_encoder("none", corpus.language), Run("enrich", language=corpus.language)
    work = Work(ontology, corpus, encoder, decisions_on(ontology)[0], (), NEW_TERMS, run)
    with threadpool_limits(1):
        pipeline.run_stages(work, pipeline.STAGES[: pipeline.STAGES.index(pipeline.mentions) + 1])
        if placed:
            pipeline.run_stages(work, [pipeline.doubtful_names, pipeline.places])
    return work


def finish(run: Run, ontology: Ontology | None, corpora: Corpora) -> Run:
    """For a run on the largest corpus alone."""
    run.notes += other_languages(corpora)
    if ontology:
        join_labels(run, style_of(ontology, run.language))
    decided, notes = decisions_on(ontology)
    drop_decided(run, decided)
    run.notes += notes
    return complete(run, ontology, corpora)
