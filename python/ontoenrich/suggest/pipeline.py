"""All the default suggestions for the documents of one language."""

from collections.abc import Sequence

from ontoenrich.corpus.arrays import Corpus
from ontoenrich.model.decisions import Decision
from ontoenrich.model.progress import progress
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import NewConcept
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.suggest import statements
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.placement.placer import Placer
from ontoenrich.suggest.placement.query import Query
from ontoenrich.suggest.reuse import offer_reuse
from ontoenrich.suggest.terms import discover

FEWEST_RELATIONS = 300


def suggest(
    ontology: Ontology,
    corpus: Corpus,
    encoder: Encoder,
    decisions: Sequence[Decision],
    references: Sequence[Ontology],
    limit: int,
) -> Run:
    found = discover(ontology, corpus, encoder, decisions, limit)
    reading, terms = found.reading, found.concepts + found.individuals
    progress("Reading what the documents state")
    placer = Placer(ontology, corpus.language, encoder, reading, decisions)
    queries = []
    for number, term in enumerate(terms, len(ontology.current)):
        term.definition = placer.quoted.get(number)
        definition = term.definition.text if term.definition else ""
        needs_type = term.individual and ontology.idiom != "skos"
        queries.append(Query(term.label, definition, placer.usages[number], needs_type=needs_type))
    offer_reuse(terms, queries, references, ontology, corpus.language)
    ranker = placer.ranker()
    placer.place(terms, queries, ranker)
    progress("Finding relations")
    return Run(
        "enrich",
        language=corpus.language,
        held_out=ranker.held_out,
        concepts=_ready_first(found.concepts),
        individuals=_ready_first(found.individuals),
        synonyms=found.synonyms,
        relations=statements.find_relations(reading, encoder, decisions, max(limit // 3, FEWEST_RELATIONS)),
        is_a=statements.find_is_a(reading, encoder),
        definitions=statements.find_new_definitions(reading),
        neighbor_sets=statements.find_neighbors(reading, encoder),
    )


def _ready_first(terms: list[NewConcept]) -> list[NewConcept]:
    """A curator takes a good term sooner when its place is clear."""
    for term in terms:
        term.measures["termhood"] = term.confidence
        placed = term.parents[0].confidence if term.parents else 0.0
        term.confidence = round(term.confidence * (2 + placed) / 3, 3)
    return sorted(terms, key=lambda term: -term.confidence)
