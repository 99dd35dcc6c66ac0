"""Synonym suggestions: those that the text states, other spellings, and the classifier's best pairs."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ontoenrich.model.suggestions import Evidence, Scope, Synonym, plain
from ontoenrich.suggest.synonyms.pairs import Pairs
from ontoenrich.suggest.terms.appositions import Apposition, span_key
from ontoenrich.suggest.terms.evidence import SHOWN
from ontoenrich.suggest.terms.learning import probability

# An ontology lists few of the synonyms that it would take, so the classifier's odds are too low by this much.
UNLISTED = 1.0
LEAST_CONFIDENCE = 0.03
REGULAR_ENDING = re.compile(r"(ies|es|s|y|e)\b")
KINDS: dict[str, tuple[Scope, str]] = {
    "respaced": ("exact", "another spelling of"),
    "respelled": ("exact", "another spelling of"),
    "reordered": ("exact", "the same words as"),
    "derived": ("exact", "words derived from those of"),
    "drops qualifier": ("exact", "the unqualified form of"),
    "swap keeps": ("exact", "swaps a word, as the ontology's own synonyms do, in"),
    "drops head": ("exact", "a short form of"),
    "drops modifier": ("broad", "a short form of"),
    "adds head": ("exact", "a long form of"),
    "adds modifier": ("narrow", "a long form of"),
}


class Offer(NamedTuple):
    confidence: float
    phrase: int
    concept: int
    label: str
    reason: str
    scope: Scope = "exact"
    stated: tuple[Apposition, ...] = ()
    abbreviation: bool = False


def synonym_offers(pairs: Pairs) -> list[Offer]:
    """Best first, and one concept for each label."""
    survey = pairs.survey
    best: dict[str, Offer] = {}
    offers = [*_stated(pairs), *_respelled(pairs), *_classified(pairs)]
    for offer in sorted(offers, key=lambda offer: -offer.confidence):
        if (offer.phrase, offer.concept) not in pairs.decided and survey.verdict[offer.phrase] <= 0:
            best.setdefault(plain(offer.label), offer)
    return list(best.values())


def as_synonym(offer: Offer, pairs: Pairs) -> Synonym:
    survey = pairs.survey
    corpus = survey.corpus
    passages = [corpus.evidence(corpus.sentence[one.name[0]], one[1:]) for one in offer.stated[:SHOWN]]
    passages += survey.quotations.of(
        offer.phrase, spelled=offer.label if survey.concept[offer.phrase] >= 0 else ""
    )
    evidence: dict[str, Evidence] = {}
    for passage in passages:
        evidence.setdefault(passage.text, passage)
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
        evidence=list(evidence.values())[:SHOWN],
        measures={"occurrences": int(survey.phrases.count[offer.phrase])},
    )


def _stated(pairs: Pairs) -> Iterator[Offer]:
    survey, candidates = pairs.survey, pairs.candidates
    phrases, lexicon = survey.phrases, survey.lexicon
    found: defaultdict[tuple[int, int, str], list[Apposition]] = defaultdict(list)
    for one, (name, other) in zip(survey.appositions, survey.apposed, strict=True):
        if other < 0:
            continue
        # A concept's name need not have the shape of a term.
        names = survey.names[name] if name >= 0 else lexicon.by_key.get(span_key(survey.corpus, one.name))
        if names and survey.concept[other] < 0 and (one.kind == "alias" or survey.abbreviated[other] == name):
            found[other, int(lexicon.concept[names[0]]), one.kind].append(one)
        elif not names and name >= 0 and survey.concept[other] >= 0:
            found[name, survey.concept[other], "long form" if one.kind == "abbreviation" else "alias"].append(
                one
            )
    for (phrase, concept, kind), stated in found.items():
        label, used = survey.labeller.label(phrase), min(int(phrases.count[phrase]), 20)
        if kind == "abbreviation":
            label = survey.labeller.abbreviation(phrase)
            reason = "the text gives it in brackets as the abbreviation"
            yield Offer(0.96 - 0.3 / used, phrase, concept, label, reason, "exact", tuple(stated), True)
            continue
        # The same letters abbreviate many things, and "also called" may follow any part of a sentence.
        row = candidates.row.get(phrase)
        near = row is not None and concept in lexicon.concept[candidates.meanings.nearest[row]]
        reason = (
            "the text gives it as another name"
            if kind == "alias"
            else "the text abbreviates it to this concept's name"
        )
        if near or kind == "alias":
            yield Offer(
                (0.85 if near else 0.55) - 0.1 / used, phrase, concept, label, reason, "exact", tuple(stated)
            )


def _respelled(pairs: Pairs) -> Iterator[Offer]:
    """Spellings that share a name's key, and differ by more than case, hyphens and a regular plural.

    Other languages' keys fold too many inflections for this.
    """
    survey = pairs.survey
    lexicon = survey.lexicon
    for phrase in np.flatnonzero(survey.concept >= 0).tolist() if lexicon.language == "en" else ():
        listed = {_bare(lexicon.texts[name]) for name in survey.names[phrase]}
        label = survey.labeller.label(phrase)
        for text in (label, *survey.labeller.variants(phrase)):
            if _bare(text) not in listed:
                listed.add(_bare(text))
                name = lexicon.texts[survey.names[phrase][0]]
                plural = not _bare(text).endswith(_bare(name)[-1:]) or len(text.split()[-1]) < 4
                confidence = (0.5 if plural else 0.85) - 0.2 / survey.phrases.count[phrase]
                reason = f"{'another form' if plural else 'another spelling'} of “{name}”"
                yield Offer(
                    confidence, phrase, survey.concept[phrase], survey.labeller.style.cased(text), reason
                )


def _bare(text: str) -> str:
    return REGULAR_ENDING.sub("", plain(text).replace("’", "'"))


def _classified(pairs: Pairs) -> Iterator[Offer]:
    survey = pairs.survey
    confidences = 0.95 * probability(pairs.scores + UNLISTED)
    for pair in np.flatnonzero(
        (confidences > LEAST_CONFIDENCE) & (survey.concept[pairs.phrase] < 0)
    ).tolist():
        kind = next((kind for kind in KINDS if pairs.wording[pair].get(kind)), "")
        confidence = float(confidences[pair])
        scope, how = KINDS.get(kind, ("exact" if confidence > 0.5 else "related", "close in meaning to"))
        reason = f"{how} “{survey.lexicon.texts[pairs.name[pair]]}”"
        label = pairs.candidates.labels[pairs.row[pair]]
        yield Offer(confidence, int(pairs.phrase[pair]), int(pairs.concept[pair]), label, reason, scope)
