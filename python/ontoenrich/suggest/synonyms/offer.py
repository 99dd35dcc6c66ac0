"""A synonym that may be suggested."""

from typing import NamedTuple

from ontoenrich.model.suggestions import Scope, Synonym
from ontoenrich.suggest.terms.appositions import Apposition
from ontoenrich.suggest.terms.evidence import SHOWN
from ontoenrich.suggest.terms.survey import Survey


class Offer(NamedTuple):
    """One with no `label` is too slight a variant to list, though it is no new term either."""

    confidence: float
    phrase: int
    concept: int
    label: str
    reason: str
    scope: Scope = "exact"
    stated: tuple[Apposition, ...] = ()
    abbreviation: bool = False


def as_synonym(offer: Offer, survey: Survey) -> Synonym:
    corpus = survey.corpus
    passages = [corpus.evidence(corpus.sentence[one.name[0]], one[1:]) for one in offer.stated[:SHOWN]]
    # Other uses of an abbreviation's letters may mean something else.
    if not offer.stated or not offer.abbreviation:
        passages += survey.quotations.of(
            offer.phrase, offer.label if survey.concept[offer.phrase] >= 0 else ""
        )
    texts = [passage.text for passage in passages]
    return Synonym(
        label=offer.label,
        iri=survey.lexicon.ontology.current[offer.concept].iri,
        concept=survey.lexicon.label(offer.concept),
        scope=offer.scope,
        abbreviation=offer.abbreviation,
        confidence=round(float(offer.confidence), 3),
        reason=offer.reason,
        language=corpus.language,
        documents=survey.quotations.documents(offer.phrase),
        evidence=[passage for at, passage in enumerate(passages) if passage.text not in texts[:at]][:SHOWN],
        measures={"occurrences": int(survey.phrases.count[offer.phrase])},
    )
