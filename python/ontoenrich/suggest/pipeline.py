"""All the default suggestions for the documents of one language, as a list of stages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ontoenrich.corpus.arrays import Corpus, Mentions
from ontoenrich.model.decisions import Decision
from ontoenrich.model.progress import progress
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import NewConcept
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.suggest import statements
from ontoenrich.suggest.discovery import discover
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.glossaries import add_entries
from ontoenrich.suggest.label_style import join_labels, style_of
from ontoenrich.suggest.names import Names, mark, meant_by
from ontoenrich.suggest.placement.placer import Placer
from ontoenrich.suggest.placement.query import Query
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.reuse import offer_reuse
from ontoenrich.suggest.terms.recognition import reading_of

FEWEST_RELATIONS = 300


@dataclass
class Work:
    """The inputs, the run that the stages fill, and what a stage leaves for later ones."""

    ontology: Ontology
    corpus: Corpus
    encoder: Encoder
    decisions: Sequence[Decision]
    references: Sequence[Ontology]
    limit: int
    run: Run
    concept_mentions: Mentions = field(init=False)
    reading: Reading = field(init=False)

    @cached_property
    def names(self) -> Names:
        return Names.of(self.ontology)

    @property
    def terms(self) -> list[NewConcept]:
        return self.run.concepts + self.run.individuals


def terms_and_synonyms(work: Work) -> None:
    found = discover(work.ontology, work.corpus, work.encoder, work.decisions, work.limit)
    work.run.concepts, work.run.individuals = found.concepts, found.individuals
    work.run.synonyms, work.concept_mentions = found.synonyms, found.concept_mentions


def glossaries(work: Work) -> None:
    add_entries(work.run, work.ontology, work.names, work.corpus)


def without_known_names(work: Work) -> None:
    """Leave out the terms that the ontology certainly has, or has retired with no replacement."""

    def is_new(term: NewConcept) -> bool:
        match = work.names.match(term.label, term.language)
        return match is None or bool(match.doubt and meant_by(match, work.ontology))

    for terms in (work.run.concepts, work.run.individuals, work.run.reserve.concepts):
        terms[:] = filter(is_new, terms)


def mentions(work: Work) -> None:
    """A stage that adds terms comes before this one."""
    work.reading = reading_of(work.ontology, work.corpus, work.concept_mentions, work.terms)


def parents(work: Work) -> None:
    progress("Reading what the documents state")
    ontology, language, run = work.ontology, work.corpus.language, work.run
    placer = Placer(ontology, language, work.encoder, work.reading, work.decisions)
    queries = []
    for number, term in enumerate(work.terms, len(ontology.current)):
        term.definition = term.definition or placer.quoted.get(number)
        definition = term.definition.text if term.definition else ""
        needs_type = term.individual and ontology.idiom != "skos"
        queries.append(Query(term.label, definition, placer.usages[number], needs_type=needs_type))
    offer_reuse(work.terms, queries, work.references, ontology, language)
    ranker = placer.ranker()
    placer.place(work.terms, queries, ranker)
    run.held_out = ranker.held_out
    run.concepts, run.individuals = _ready_first(run.concepts), _ready_first(run.individuals)


def doubtful_names(work: Work) -> None:
    for term in work.terms + work.run.reserve.concepts:
        if match := work.names.match(term.label, term.language):
            mark(term, match, work.ontology)


def relations(work: Work) -> None:
    progress("Finding relations")
    most = max(work.limit // 3, FEWEST_RELATIONS)
    work.run.relations = statements.find_relations(work.reading, work.encoder, work.decisions, most)


def is_a_links(work: Work) -> None:
    work.run.is_a = statements.find_is_a(work.reading, work.encoder)


def definitions(work: Work) -> None:
    defined = {one.iri for one in work.run.definitions}
    stated = [one for one in statements.find_new_definitions(work.reading) if one.iri not in defined]
    work.run.definitions += stated


def neighbors(work: Work) -> None:
    work.run.neighbor_sets = statements.find_neighbors(work.reading, work.encoder)


def joined_labels(work: Work) -> None:
    """Last, since the other stages read a label as words."""
    join_labels(work.run, style_of(work.ontology, work.corpus.language))


STAGES: list[Callable[[Work], None]] = [
    terms_and_synonyms,
    glossaries,
    without_known_names,
    mentions,
    parents,
    doubtful_names,
    relations,
    is_a_links,
    definitions,
    neighbors,
    joined_labels,
]


def suggest(
    ontology: Ontology,
    corpus: Corpus,
    encoder: Encoder,
    decisions: Sequence[Decision],
    references: Sequence[Ontology],
    limit: int,
) -> Run:
    run = Run("enrich", language=corpus.language)
    work = Work(ontology, corpus, encoder, decisions, references, limit, run)
    for stage in STAGES:
        stage(work)
    return run


def _ready_first(terms: list[NewConcept]) -> list[NewConcept]:
    """A curator takes a good term sooner when its place is clear."""
    for term in terms:
        term.measures["termhood"] = term.confidence
        placed = term.parents[0].confidence if term.parents else 0.0
        term.confidence = round(term.confidence * (2 + placed) / 3, 3)
    return sorted(terms, key=lambda term: -term.confidence)
