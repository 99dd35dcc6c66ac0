"""All the default suggestions for the documents of one language, as a list of stages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

from ontoenrich.corpus.arrays import Corpus, Mentions
from ontoenrich.corpus.columns import MOST_HELD
from ontoenrich.garbage import return_freed_memory
from ontoenrich.model.decisions import Decision
from ontoenrich.model.derived import forget
from ontoenrich.model.progress import progress, still_working
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import NewConcept, plain
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.shards.threads import begun
from ontoenrich.suggest import statements
from ontoenrich.suggest.discovery import discover
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.glossaries import add_entries
from ontoenrich.suggest.label_style import join_labels, style_definitions, style_of
from ontoenrich.suggest.names import Names, mark, meant_by, merge_spellings
from ontoenrich.suggest.placement.features import wording_of_concepts
from ontoenrich.suggest.placement.placer import Placer
from ontoenrich.suggest.placement.query import Query
from ontoenrich.suggest.placement.ranker import SHORTLIST
from ontoenrich.suggest.placement.relevance import discount_unrelated
from ontoenrich.suggest.placement.tree import arrange, choose_places, unlisted_ends
from ontoenrich.suggest.placement.wholes import links_to_wholes
from ontoenrich.suggest.placement.worth import rate
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.reuse import offer_reuse
from ontoenrich.suggest.terms.recognition import reading_of
from ontoenrich.suggest.wordnet import wordnet_notes

LEAST_PLACE_OF_END = 0.1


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
    placer: Placer = field(init=False)

    @cached_property
    def names(self) -> Names:
        return Names.of(self.ontology)

    @property
    def terms(self) -> list[NewConcept]:
        return self.run.concepts + self.run.individuals


Stage = Callable[[Work], None]


def terms_and_synonyms(work: Work) -> None:
    def meanwhile() -> None:
        """What later stages need of the ontology alone."""
        work.names.prepare(work.corpus.language)
        wording_of_concepts(work.ontology, work.corpus.language)

    found = discover(work.ontology, work.corpus, work.encoder, work.decisions, work.limit, meanwhile)
    work.run.concepts, work.run.reserve.concepts = found.concepts, found.reserve
    work.run.individuals = found.individuals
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


def one_term_for_each_name(work: Work) -> None:
    merge_spellings([work.run.concepts, work.run.individuals, work.run.reserve.concepts])


def mentions(work: Work) -> None:
    """A stage that adds terms comes before this one."""
    work.reading = reading_of(work.ontology, work.corpus, work.concept_mentions, work.terms)


def doubtful_names(work: Work) -> None:
    """A term that is probably a concept's name is no synonym as well: accepting it makes it one."""
    for term in work.terms + work.run.reserve.concepts:
        if match := work.names.match(term.label, term.language):
            mark(term, match, work.ontology)
    same = {plain(term.label) for term in work.terms if term.same_as}
    work.run.synonyms = [synonym for synonym in work.run.synonyms if plain(synonym.label) not in same]


def places(work: Work, beside: Sequence[Stage] = ()) -> None:
    """One decision for each term, and then the chance that it is worth adding.

    Much of this runs outside the interpreter, so another thread runs the stages `beside` it.
    """
    progress("Reading what the documents state")
    ontology, language, run = work.ontology, work.corpus.language, work.run
    placer = work.placer = Placer(ontology, language, work.encoder, work.reading, work.decisions)
    terms = work.terms + run.reserve.concepts
    queries = placer.queries(work.terms) + [Query(term.label) for term in run.reserve.concepts]
    offer_reuse(terms, queries, work.references, ontology, language)
    termhood = [term.confidence for term in run.concepts] + [0.0] * (len(terms) - len(run.concepts))
    with work.encoder.expecting(text for query in queries for text in (query.text, query.definition)):
        describer = placer.describer
        with begun(partial(run_stages, work), [beside]) as finish:
            ranker = placer.ranker()
            placed = placer.place(terms, queries, ranker, termhood) if terms else None
            finish("Finding relations")
    run.held_out = ranker.held_out
    if placed:
        rate(terms, placed.options, describer)
        choose_places(terms, placed)
        run.notes += wordnet_notes(language) + discount_unrelated(terms, placed.options, describer)
        arrange(run)


def relations(work: Work) -> None:
    run = work.run
    run.relations, run.reserve.relations = statements.find_rules(work.reading, work.encoder, work.decisions)


def without_statements(work: Work) -> None:
    """Of a large corpus, they take much memory."""
    forget(work.reading)


def weaker_rules(work: Work) -> None:
    work.run.relations += statements.find_weaker_rules(work.reading, work.run.relations, work.decisions)


def places_of_ends(work: Work) -> None:
    """A phrase that only a relation shows to be a term is too doubtful to place by likeness alone."""
    run, placer = work.run, work.placer
    ends = [NewConcept(label=label, language=run.language) for label in unlisted_ends(run)]
    if ends:
        placer.rank(
            ends, [Query(end.label, needs_named_kind=True) for end in ends], placer.ranker(), SHORTLIST, 0
        )
    for end in ends:
        end.parents = [parent for parent in end.parents if parent.confidence >= LEAST_PLACE_OF_END]
        end.confidence = end.parents[0].confidence if end.parents else 0.0
    run.reserve.ends = [end for end in ends if end.parents]


def wholes(work: Work) -> None:
    run = work.run
    if work.ontology.idiom != "skos":
        linked = {(rule.subject.label, rule.object.iri) for rule in run.relations}
        links = links_to_wholes(run.concepts, work.ontology, work.names, run.language)
        run.relations += [link for link in links if (link.subject.label, link.object.iri) not in linked]
        run.relations.sort(key=lambda rule: -rule.confidence)


def is_a_links(work: Work) -> None:
    work.run.is_a = statements.find_is_a(work.reading, work.encoder)


def definitions(work: Work) -> None:
    defined = {one.iri for one in work.run.definitions}
    stated = [one for one in statements.find_new_definitions(work.reading) if one.iri not in defined]
    work.run.definitions += stated


def styled_definitions(work: Work) -> None:
    style_definitions(work.run, work.ontology)


def neighbors(work: Work) -> None:
    work.run.neighbor_sets = statements.find_neighbors(work.reading, work.encoder)


def joined_labels(work: Work) -> None:
    """Last, since the other stages read a label as words."""
    join_labels(work.run, style_of(work.ontology, work.corpus.language))


STAGES: list[Stage] = [
    terms_and_synonyms,
    glossaries,
    without_known_names,
    one_term_for_each_name,
    mentions,
    doubtful_names,
    partial(places, beside=[relations, is_a_links, definitions, neighbors, without_statements, weaker_rules]),
    wholes,
    places_of_ends,
    styled_definitions,
    joined_labels,
]


def run_stages(work: Work, stages: Sequence[Stage]) -> None:
    for stage in stages:
        still_working()
        stage(work)
        if len(work.corpus.form) > MOST_HELD:
            return_freed_memory()


def suggest(
    ontology: Ontology,
    corpus: Corpus,
    encoder: Encoder,
    decisions: Sequence[Decision],
    references: Sequence[Ontology],
    limit: int,
) -> Run:
    run = Run("enrich", language=corpus.language)
    with encoder.expecting(entry.definition for entries in corpus.documents.entries for entry in entries):
        run_stages(Work(ontology, corpus, encoder, decisions, references, limit, run), STAGES)
    return run
