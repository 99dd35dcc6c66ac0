"""Statistical profiles, from files to a run."""

import math
import os
from collections.abc import Iterable
from dataclasses import asdict
from typing import get_args

import numpy as np

from ontoenrich.api.inputs import enrichable, spoken_corpora
from ontoenrich.api.methods import find_terms, finish
from ontoenrich.api.ranges import check_ranges
from ontoenrich.corpus.arrays import Corpus, Tag
from ontoenrich.corpus.matching import term_keys
from ontoenrich.corpus.sources import CorpusSource, read_corpora
from ontoenrich.corpus.term_lists import read_terms
from ontoenrich.languages import get_language
from ontoenrich.methods.profiles.collocations import Text
from ontoenrich.methods.profiles.distances import Measure
from ontoenrich.methods.profiles.propositions import propose
from ontoenrich.methods.profiles.refinement import NothingToFit, Settings
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike
from ontoenrich.model.run import Run
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.ontology.sources import OntologySource
from ontoenrich.shards import Scheduler
from ontoenrich.suggest.label_languages import LabelLanguages
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.terms.lexicon import Lexicon
from ontoenrich.suggest.terms.recognition import recognise

RANGES = {
    "max_path": (1, 100),
    "window": (1, 50),
    "steps": (1, 10),
    "max_properties": (1, 10_000),
    "smoothing": (0.001, 0.999),
    "min_frequency": (1, 1_000_000),
    "threshold": (-math.inf, math.inf),
}


def profiles(
    ontology: OntologySource,
    corpus: CorpusSource,
    *,
    candidates: PathLike | Iterable[str] = "terms",
    distance: Measure = Settings.distance,
    max_path: int = Settings.max_path,
    window: int = Settings.window,
    steps: int = Settings.steps,
    max_properties: int | None = None,
    smoothing: float = Settings.smoothing,
    min_frequency: int | None = None,
    threshold: float | None = None,
    literal: bool = False,
    language: str | None = None,
    scheduler: Scheduler = None,
) -> Run:
    """Propose the candidates that the documents use like a concept of the ontology.

    `candidates` is "terms" (the likeliest new terms), "nouns" (all of them), a term list's path, or the
    terms. By default, `min_frequency` grows with the corpus from 2 to 5, and `threshold` is the distance of
    related concepts. `literal` is the paper's own setting. docs/profiles.md explains the rest.
    """
    settings = Settings(distance, max_path, window, steps, max_properties, smoothing, literal)
    check_ranges(asdict(settings) | {"min_frequency": min_frequency, "threshold": threshold}, RANGES)
    if distance not in get_args(Measure):
        raise OntoenrichError(f"distance: must be one of {', '.join(get_args(Measure))}, not {distance}")
    snapshot = enrichable(ontology)
    corpora, notes = spoken_corpora(
        read_corpora(corpus, language, scheduler=scheduler), LabelLanguages(snapshot)
    )
    largest = corpora.by_language[0]
    min_frequency = min_frequency or usual_frequency(largest)
    reading = _with_candidates(snapshot, largest, candidates)
    text = Text(largest, reading.mentions, len(reading.terms))
    try:
        run = propose(snapshot, text, reading.terms, reading.termhood, settings, min_frequency, threshold)
    except NothingToFit as error:
        raise OntoenrichError(f"{snapshot.path or 'the ontology'}: {error}") from error
    run.settings = asdict(settings) | {"min_frequency": min_frequency, "threshold": threshold}
    run.notes += notes
    return finish(run, snapshot, corpora)


def usual_frequency(corpus: Corpus) -> int:
    return int(np.clip(len(corpus.form) // 20_000, 2, 5))


def _with_candidates(ontology: Ontology, corpus: Corpus, candidates: PathLike | Iterable[str]) -> Reading:
    if not isinstance(candidates, str | os.PathLike):
        labels = list(candidates)
    elif candidates == "terms":
        return find_terms(ontology, corpus).reading
    elif candidates == "nouns":
        labels = _nouns(corpus)
    else:
        labels = [term for term, _ in read_terms(candidates)]
    lexicon = Lexicon(ontology, corpus.language)
    new: dict[str, str] = {}
    for label, key in zip(labels, term_keys(labels, corpus.language), strict=True):
        if key not in lexicon.by_key and key not in lexicon.other_keys:
            new.setdefault(key, label)
    return recognise(ontology, corpus, list(new.values()))


def _nouns(corpus: Corpus) -> list[str]:
    """The words that are mostly nouns, each in its dictionary form."""
    share = corpus.tally("lemma", corpus.tagged(Tag.NOUN)) / corpus.tally("lemma").clip(1)
    nouns = sorted(corpus.lemmas[lemma] for lemma in np.flatnonzero(share > 0.5))
    capitalised = get_language(corpus.language).capitalises_nouns
    return [noun.capitalize() if capitalised else noun for noun in nouns if len(noun) > 2]
