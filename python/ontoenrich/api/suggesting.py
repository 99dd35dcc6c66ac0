"""The work of `enrich`, from analysed documents to a finished run."""

from dataclasses import replace

from ontoenrich.api.inputs import encoder_for, spoken_corpora
from ontoenrich.api.reruns import Request
from ontoenrich.api.runs import complete
from ontoenrich.corpus.arrays import Corpora
from ontoenrich.model.run import Run
from ontoenrich.review.filtering import drop_decided, keep_new
from ontoenrich.suggest.glossaries import REASON as IN_GLOSSARY
from ontoenrich.suggest.label_languages import LabelLanguages
from ontoenrich.suggest.pipeline import suggest
from ontoenrich.suggest.placement.tree import arrange, mend, unlisted_ends
from ontoenrich.suggest.scope import keep_branch
from ontoenrich.suggest.statements import group_relations
from ontoenrich.suggest.terms.candidates import SHORTLIST
from ontoenrich.suggest.terms.selection import INDIVIDUALS_SHARE, LIKELY, RESERVE


def suggested(request: Request, corpora: Corpora, languages: LabelLanguages) -> tuple[Run, list[str]]:
    """The run, and the languages of the documents that it used."""
    snapshot, branch, earlier, references, decisions, model, limit = request
    corpora, notes = spoken_corpora(corpora, languages)
    encoders = [encoder_for(snapshot, model, part.language) for part in corpora.by_language]
    # Which terms are best is known only once they are placed, and a branch gets only some.
    sought = max(limit, SHORTLIST if branch else LIKELY)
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
    _keep_best(run, limit)
    # A relation cannot be applied without its ends.
    ends = {end.label for rule in run.relations for end in (rule.subject, rule.object) if not end.iri}
    ends -= {term.label for term in run.concepts + run.individuals}
    for term in offered:
        if term.label in ends:
            needed = replace(term, flags=[*term.flags, "listed because a relation needs it"])
            (run.individuals if term.individual else run.concepts).append(needed)
    mend(run)
    unlisted = set(unlisted_ends(run))
    run.reserve.ends = [end for end in run.reserve.ends if end.label in unlisted]
    run.equivalence_classes = group_relations(run.relations, encoders[0])
    run.settings = {"model": encoders[0].name, "limit": limit}
    run.notes += notes
    complete(run, snapshot, corpora)
    return run, [part.language for part in corpora.by_language]


def _keep_best(run: Run, limit: int) -> None:
    """The other concepts go to the reserve. Nothing that is offered needs them."""
    surplus = [term for term in run.concepts[limit:] if not term.reason.startswith(IN_GLOSSARY)]
    run.concepts[limit:] = [term for term in run.concepts[limit:] if term.reason.startswith(IN_GLOSSARY)]
    if surplus:
        run.reserve.concepts = (surplus + run.reserve.concepts)[:RESERVE]
    if limit < LIKELY:
        most_individuals = int(limit * INDIVIDUALS_SHARE)
        surplus += run.individuals[most_individuals:]
        del run.individuals[most_individuals:]
    gone = {term.label for term in surplus} - {term.label for term in run.concepts + run.individuals}
    for rules in (run.relations, run.reserve.relations):
        rules[:] = [
            one for one in rules if all(end.iri or end.label not in gone for end in (one.subject, one.object))
        ]
    run.neighbor_sets = [one for one in run.neighbor_sets if one.iri or one.label not in gone]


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
        run.reserve.ends += other.reserve.ends
        run.notes += [note for note in other.notes if note not in run.notes]
    return run
