"""A synonym that may be suggested."""

from typing import NamedTuple

from ontoenrich.corpus.appositions import Apposition
from ontoenrich.corpus.evidence import SHOWN, quote
from ontoenrich.model.suggestions import Scope, Synonym
from ontoenrich.suggest.terms.survey import Survey

SPELLING_VARIANTS = "spelling variants"


class Proposal(NamedTuple):
    """One with no `label` is too slight a variant to list, though it is no new term either."""

    confidence: float
    phrase: int
    concept: int
    label: str
    reason: str
    scope: Scope = "exact"
    stated: tuple[Apposition, ...] = ()
    abbreviation: bool = False
    is_spelling: bool = False


def as_synonym(proposal: Proposal, survey: Survey) -> Synonym:
    corpus = survey.corpus
    passages = quote(corpus, {int(corpus.sentence[one.name[0]]): one[1:] for one in proposal.stated})
    # Other uses of an abbreviation's letters may mean something else.
    if not proposal.stated or not proposal.abbreviation:
        passages += survey.quotations.of(
            proposal.phrase, proposal.label if survey.concept[proposal.phrase] >= 0 else ""
        )
    texts = [passage.text for passage in passages]
    return Synonym(
        label=proposal.label,
        iri=survey.lexicon.ontology.current[proposal.concept].iri,
        concept=survey.lexicon.label(proposal.concept),
        scope=proposal.scope,
        abbreviation=proposal.abbreviation,
        group=SPELLING_VARIANTS if proposal.is_spelling else "",
        confidence=round(float(proposal.confidence), 3),
        reason=proposal.reason,
        language=corpus.language,
        documents=survey.quotations.documents(proposal.phrase),
        evidence=[passage for at, passage in enumerate(passages) if passage.text not in texts[:at]][:SHOWN],
        measures={"occurrences": survey.quotations.occurrences(proposal.phrase)},
    )
