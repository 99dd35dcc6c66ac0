"""SPONTEX, from files to a run and an expanded ontology."""

import os
import warnings
from dataclasses import replace
from typing import Literal, get_args

from ontoenrich.api.methods import find_terms, finish
from ontoenrich.api.ranges import check_counts, check_shares
from ontoenrich.corpus.sources import CorpusSource, read_corpora
from ontoenrich.methods.spontex.candidates import merged
from ontoenrich.methods.spontex.clause_rules import Thresholds
from ontoenrich.methods.spontex.clauses import ADJACENT, clause_items
from ontoenrich.methods.spontex.expansion import Expansion, Settings
from ontoenrich.methods.spontex.items import Items, select_items
from ontoenrich.methods.spontex.statements import Statement, with_loose
from ontoenrich.mining.sequences import Limits
from ontoenrich.mining.thresholds import MinSupport, support_count
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike
from ontoenrich.model.outputs import check_output, writing
from ontoenrich.model.progress import progress
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import NewConcept, Relation
from ontoenrich.ontology.sources import OntologySource, read_ontology
from ontoenrich.ranking.logistic import Logistic, probability
from ontoenrich.shards import Scheduler
from ontoenrich.suggest.pipeline import Work
from ontoenrich.suggest.placement.tree import mend
from ontoenrich.suggest.reading import concept_mentions
from ontoenrich.suggest.statements import relations
from ontoenrich.suggest.statements.clauses import clauses
from ontoenrich.suggest.statements.relation_features import PHRASE_TERMHOOD

LEAST_TRUSTED = 0.3  # The chance that a clause was read rightly.
LIKELY_RULE, LIKELY_TERM = 0.75, 0.4  # The confidences that the expanded ontology asks for.

ClassReading = Literal["siblings", "synonyms"]


def spontex(
    ontology: OntologySource,
    corpus: CorpusSource,
    *,
    min_support: MinSupport | None = None,
    min_closeness: float | None = None,
    min_implication: float = 0.5,
    literal: bool = False,
    max_gap: int | None = None,
    window: int | None = None,
    hierarchy: bool = False,
    items: int = 1500,
    neighbors: int = 20,
    limit: int = 1000,
    reading: ClassReading = "siblings",
    expanded: PathLike | None = None,
    overwrite: bool = False,
    language: str | None = None,
    scheduler: Scheduler = None,
) -> Run:
    """Find neighbor sets, labelled association rules and the new concepts that they bring.

    Items are terms and verbs, in the clauses of passages. With `literal` they are the `items` lemmas that
    tf-idf ranks highest, in the sentences of documents, which `max_gap` and `window` count.

    `min_support` counts sequences or, as a float or "1%", is their share. A concept keeps its `neighbors`
    best, and the run its `limit` best rules. `reading` says whether the terms of an equivalence class become
    one concept. `expanded` is a new file for the ontology with the likely rules and their terms added.
    """
    check_counts(max_gap=max_gap, window=window, items=items, neighbors=neighbors, limit=limit)
    check_shares(min_closeness=min_closeness or 0, min_implication=min_implication)
    if reading not in get_args(ClassReading):
        raise OntoenrichError(f"reading must be siblings or synonyms, not {reading}")
    if expanded and not isinstance(ontology, str | os.PathLike):
        raise OntoenrichError(
            "an expanded ontology is written from a file; for a live one, use ontoenrich.apply"
        )
    snapshot = read_ontology(ontology)
    kind = f"expanded {snapshot.path}"
    check_output(expanded, kind, snapshot.files, overwrite)
    if not snapshot.current:
        raise OntoenrichError(f"{snapshot.path or 'the ontology'}: has no concepts")
    corpora = read_corpora(corpus, language, scheduler=scheduler)
    documents = [document.path for one in corpora.by_language for document in one.documents.covers]
    check_output(expanded, kind, documents, overwrite)
    text = corpora.by_language[0]
    if literal:
        work, limits, usual = None, Limits.of(max_gap, window), Thresholds.for_documents(text.units)
        count = support_count(usual.min_support if min_support is None else min_support, text.units)
        progress("Choosing items")
        chosen = select_items(text, (snapshot, concept_mentions(snapshot, text)), count, items, hierarchy)
    else:
        work, limits = find_terms(snapshot, text, placed=True), ADJACENT
        chosen = items_of(work, hierarchy)
        usual = Thresholds.for_passages(chosen.units)
        count = support_count(usual.min_support if min_support is None else min_support, chosen.units)
    closeness = usual.min_closeness if min_closeness is None else min_closeness
    settings = Settings(count, closeness, min_implication, limits, hierarchy, neighbors, limit)
    run = Expansion(snapshot, chosen, settings).run()
    if work:
        _place(run, work.run)
    for group in run.equivalence_classes:
        group.reading = reading
    if reading == "synonyms":
        run.concepts = merged(run.concepts, run.equivalence_classes)
    run.settings = vars(settings) | {
        "reading": reading,
        "literal": literal,
        "max_gap": max_gap,
        "window": window,
        "items": items,
    }
    del run.settings["limits"]
    run.notes = _summary(run)
    finish(run, snapshot, corpora)
    if expanded:
        with writing(expanded, kind, overwrite=overwrite):
            run.notes.append(_write_expanded(run, ontology, expanded, literal))
    return run


def items_of(work: Work, hierarchy: bool = False) -> Items:
    """The clauses that the shared reader trusts, and those that word order suggests."""
    progress("Reading clauses")
    reading = work.reading
    found, ends = relations.candidates(reading, work.encoder), clauses(reading).ends
    parsed = []
    if found.clauses:
        chances = probability(Logistic.shipped(relations.WEIGHTS).log_odds(found.features)).tolist()
        parsed = [
            Statement(
                one.subject,
                one.predicate.label,
                one.object,
                one.sentence,
                chance,
                one.predicate.relational,
                one.marks,
            )
            for one, chance in zip(found.clauses, chances, strict=True)
            # A learned wording is labelled by a property, not by a verb of the text.
            if chance >= LEAST_TRUSTED and one not in found.wordings
        ]
    statements = with_loose(reading.corpus, reading.mentions, parsed)
    termhood = [*reading.termhood.tolist(), *[PHRASE_TERMHOOD] * (len(ends) - len(reading.terms))]
    above = reading.ontology if hierarchy else None
    return clause_items(reading.corpus, ends, termhood, reading.mentions, statements, above)


def _place(run: Run, placed: Run) -> None:
    """A rule is no is-a link, so its new terms have the place and the confidence that `enrich` gives them."""
    brought = {concept.label: concept for concept in run.concepts}
    terms = {term.label: term for term in placed.concepts + placed.individuals}
    wanted = level = brought.keys() & terms.keys()
    for label in wanted:
        terms[label].reason = brought[label].reason
        terms[label].measures |= brought[label].measures
    while level := {under for label in level if (under := terms[label].under)} - wanted:
        wanted = wanted | level
    run.concepts = [term for term in placed.concepts if term.label in wanted]
    run.individuals = [term for term in placed.individuals if term.label in wanted]
    run.held_out = placed.held_out
    mend(run)


def _summary(run: Run) -> list[str]:
    figures = run.statistics
    return [
        f"Items: {figures['attested_concepts']:,} concepts and {figures['words']:,} others, at a support of "
        f"{figures['min_support']:,} in {figures['sequences']:,} sequences.",
        f"Neighbors: {len(run.neighbor_sets):,}. Rules: {len(run.relations):,} of {figures['rules']:,}. "
        f"Naming an unlabelled link: {figures['links_labelled']:,}. "
        f"Equivalence classes: {len(run.equivalence_classes):,}. Homographs: {len(run.homographs):,}.",
    ]


def _write_expanded(run: Run, ontology: OntologySource, path: PathLike, literal: bool) -> str:
    from ontoenrich.api.applying import RefusalWarning, apply

    if literal:  # As in the paper, the rules alone tie a new concept in.
        concepts, rules = [replace(term, parents=[]) for term in run.concepts], run.relations
    else:
        concepts, rules = _likely(run)
    with warnings.catch_warnings(action="ignore", category=RefusalWarning):
        plan = apply(ontology, [*concepts, *rules], output=path, overwrite=True).plan
    refused = f" Left out {len(plan.refused):,}, such as {plan.refused[0]}." if plan.refused else ""
    return f"Wrote the expanded ontology to {path}, with {len(plan.added):,} additions.{refused}"


def _likely(run: Run) -> tuple[list[NewConcept], list[Relation]]:
    """The likely rules whose new ends have a likely parent in the ontology, and those ends."""
    placed = [
        term
        for term in run.concepts + run.individuals
        if term.confidence >= LIKELY_TERM
        and term.parents
        and not (term.under or term.new_branch or term.same_as)
    ]
    terms = {name: term for term in placed for name in (term.label, *term.variants)}
    rules = [
        rule
        for rule in run.relations
        if rule.confidence >= LIKELY_RULE
        and all(end.iri or end.label in terms for end in (rule.subject, rule.object))
    ]
    ends = {terms[end.label].id for rule in rules for end in (rule.subject, rule.object) if not end.iri}
    return [term for term in placed if term.id in ends], rules
