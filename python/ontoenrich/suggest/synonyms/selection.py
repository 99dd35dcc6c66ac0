"""The synonyms to suggest: those that the text gives, other spellings, and the classifier's best pairs."""

import numpy as np

from ontoenrich.model.suggestions import Scope, plain
from ontoenrich.suggest.synonyms import stated
from ontoenrich.suggest.synonyms.proposal import Proposal
from ontoenrich.suggest.synonyms.ranking import Ranking
from ontoenrich.suggest.synonyms.spellings import respellings
from ontoenrich.suggest.terms.candidates import least_confidence

SURE_ENOUGH = 0.4
KINDS_FROM = 3  # Phrases that add a modifier to one concept's name.
SPELLINGS_SHARE = 0.15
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


def best_synonyms(ranking: Ranking, limit: int) -> list[Proposal]:
    """Best first and spelling variants last, with one concept for each label.

    Those with no label, and variants beyond their share, come on top of the limit.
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
    given = sorted(
        (proposal for proposal in given if proposal.confidence >= SURE_ENOUGH), key=lambda o: -o.confidence
    )
    chosen: dict[str, Proposal] = {}
    for proposal in [*given, *classified.values()]:
        is_decided = (proposal.phrase, proposal.concept) in ranking.decided
        is_open = not is_decided and survey.verdict[proposal.phrase] <= 0
        if is_open and proposal.label and proposal.confidence >= least_confidence(survey):
            words = survey.phrases.words[proposal.phrase]
            # "Atmospheres of planets" and "atmospheres of the planets" are one name.
            bare = [word for word in words if len(word) == 1 or word not in survey.phrases.grammar.articles]
            name = plain(proposal.label) if survey.concept[proposal.phrase] >= 0 else " ".join(bare)
            rival = chosen.setdefault(name, proposal)
            if rival.concept == proposal.concept and rival.confidence < proposal.confidence:
                chosen[name] = rival._replace(confidence=proposal.confidence)
    slight = [proposal for proposal in classified.values() if not proposal.label]
    variants = [proposal for proposal in chosen.values() if proposal.is_spelling]
    others = [proposal for proposal in chosen.values() if not proposal.is_spelling]
    listed = others[: limit - min(len(variants), int(SPELLINGS_SHARE * limit))]
    return sorted([*listed, *variants, *slight], key=lambda one: (one.is_spelling, -one.confidence))


def _classified(ranking: Ranking, most: int) -> dict[int, Proposal]:
    """Each phrase with its likeliest concept, the most promising first."""
    candidates = ranking.candidates
    usable = (candidates.stands_alone & ~candidates.is_old)[ranking.row]
    # Beside "school psychologist" and "health psychologist", a clinical one is a kind too.
    adds = ranking.signals["adds modifier"] * usable
    usable &= adds * np.bincount(ranking.concept, adds)[ranking.concept] < KINDS_FROM
    order = np.argsort(-ranking.promise, kind="stable")
    proposals: dict[int, Proposal] = {}
    for pair in order[usable[order]].tolist():
        phrase, added = int(ranking.phrase[pair]), ranking.pairs.differences[pair].added
        vague = ranking.signals["vague"][pair] and not ranking.survey.phrases.grammar.vague.isdisjoint(added)
        if phrase not in proposals and not vague and len(proposals) < most:
            proposals[phrase] = _proposal(ranking, pair)
    return proposals


def _proposal(ranking: Ranking, pair: int) -> Proposal:
    lexicon = ranking.survey.lexicon
    difference, confidence = ranking.pairs.differences[pair], float(ranking.confidences[pair])
    phrase, concept = int(ranking.phrase[pair]), int(ranking.concept[pair])
    words = ranking.survey.phrases.words[phrase], lexicon.words[difference.name]
    ours, theirs = ([word for word in some if word not in lexicon.grammar.articles] for some in words)
    if ours == theirs:
        return Proposal(1.0, phrase, concept, "", "")
    kind = next((kind for kind in KINDS if difference.signals.get(kind)), "")
    scope, how = KINDS.get(kind, ("exact" if confidence > 0.5 else "related", "close in meaning to"))
    label = ranking.candidates.labels[ranking.row[pair]]
    return Proposal(
        confidence,
        phrase,
        concept,
        label,
        f"{how} “{lexicon.texts[difference.name]}”",
        scope,
        is_spelling=kind == "respaced" and confidence >= SURE_ENOUGH,
    )
