"""The synonyms to suggest: those that the text gives, other spellings, and the classifier's best pairs."""

import numpy as np

from ontoenrich.model.suggestions import Scope, plain
from ontoenrich.suggest.synonyms import stated
from ontoenrich.suggest.synonyms.offer import Offer
from ontoenrich.suggest.synonyms.ranking import Ranking
from ontoenrich.suggest.synonyms.spellings import respellings
from ontoenrich.suggest.terms.candidates import least_confidence

SURE_ENOUGH = 0.4
KINDS: dict[str, tuple[Scope, str]] = {
    "respaced": ("exact", "another spelling of"),
    "respelled": ("exact", "another spelling of"),
    "abbreviates": ("exact", "abbreviates a part of"),
    "reordered": ("exact", "the same words as"),
    "derived modifier": ("exact", "words derived from those of"),
    "derived head": ("related", "words derived from those of"),
    "drops qualifier": ("exact", "the unqualified form of"),
    "swap keeps": ("exact", "swaps a word, as the ontology's own synonyms do, in"),
    "drops head": ("exact", "a short form of"),
    "drops modifier": ("broad", "a short form of"),
    "adds head": ("exact", "a long form of"),
    "adds modifier": ("narrow", "a long form of"),
}


def synonym_offers(ranking: Ranking, limit: int) -> list[Offer]:
    """Best first, with one concept for each label. Offers with no label come on top of the limit.

    Likeness to the ontology's synonyms picks the classifier's pairs, and confidence orders them.
    """
    survey = ranking.survey
    classified = _classified(ranking, 3 * limit)
    given = [
        *stated.abbreviations(survey, classified),
        *stated.other_names(ranking.candidates),
        *stated.initials(survey),
        *respellings(survey),
    ]
    given = sorted((offer for offer in given if offer.confidence >= SURE_ENOUGH), key=lambda o: -o.confidence)
    chosen: dict[str, Offer] = {}
    for offer in [*given, *classified.values()]:
        is_open = (offer.phrase, offer.concept) not in ranking.decided and survey.verdict[offer.phrase] <= 0
        if is_open and offer.label and offer.confidence >= least_confidence(survey):
            words = survey.phrases.words[offer.phrase]
            # "Atmospheres of planets" and "atmospheres of the planets" are one name.
            bare = [word for word in words if len(word) == 1 or word not in survey.phrases.grammar.articles]
            name = plain(offer.label) if survey.concept[offer.phrase] >= 0 else " ".join(bare)
            rival = chosen.setdefault(name, offer)
            if rival.concept == offer.concept and rival.confidence < offer.confidence:
                chosen[name] = rival._replace(confidence=offer.confidence)
    slight = [offer for offer in classified.values() if not offer.label]
    return sorted([*list(chosen.values())[:limit], *slight], key=lambda offer: -offer.confidence)


def _classified(ranking: Ranking, most: int) -> dict[int, Offer]:
    """Each phrase with its likeliest concept, the most promising first."""
    candidates = ranking.candidates
    usable = (candidates.stands_alone & ~candidates.is_old)[ranking.row]
    order = np.argsort(-ranking.promise, kind="stable")
    offers: dict[int, Offer] = {}
    for pair in order[usable[order]].tolist():
        phrase, added = int(ranking.phrase[pair]), ranking.pairs.differences[pair].added
        vague = ranking.signals["vague"][pair] and not ranking.survey.phrases.grammar.vague.isdisjoint(added)
        if phrase not in offers and not vague and len(offers) < most:
            offers[phrase] = _offer(ranking, pair)
    return offers


def _offer(ranking: Ranking, pair: int) -> Offer:
    lexicon = ranking.survey.lexicon
    difference, confidence = ranking.pairs.differences[pair], float(ranking.confidences[pair])
    phrase, concept = int(ranking.phrase[pair]), int(ranking.concept[pair])
    words = ranking.survey.phrases.words[phrase], lexicon.words[difference.name]
    ours, theirs = ([word for word in some if word not in lexicon.grammar.articles] for some in words)
    if ours == theirs:
        return Offer(1.0, phrase, concept, "", "")
    kind = next((kind for kind in KINDS if difference.signals.get(kind)), "")
    scope, how = KINDS.get(kind, ("exact" if confidence > 0.5 else "related", "close in meaning to"))
    label = ranking.candidates.labels[ranking.row[pair]]
    return Offer(confidence, phrase, concept, label, f"{how} “{lexicon.texts[difference.name]}”", scope)
