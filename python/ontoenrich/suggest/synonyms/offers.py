"""Synonym suggestions: those that the text states, other spellings, and the classifier's best pairs."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ontoenrich.corpus.arrays import Tag
from ontoenrich.corpus.languages import get_language
from ontoenrich.model.suggestions import Scope, Synonym, plain
from ontoenrich.suggest.synonyms.ranking import Ranking
from ontoenrich.suggest.terms.appositions import Apposition, span_key
from ontoenrich.suggest.terms.evidence import SHOWN
from ontoenrich.suggest.terms.survey import Survey

LEAST_CONFIDENCE = 0.05
REGULAR_ENDING = re.compile(r"(ies|[esy]+)\b")
LEARNED_PLURAL = re.compile(r"(ae|i|a|ices|ges)$")
KINDS: dict[str, tuple[Scope, str]] = {
    "respaced": ("exact", "another spelling of"),
    "respelled": ("exact", "another spelling of"),
    "initials": ("exact", "the initials of"),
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


def synonym_offers(ranking: Ranking) -> list[Offer]:
    """Best first, and one concept for each label."""
    classified = sorted(_classified(ranking), key=lambda offer: offer.confidence)
    likeliest = {offer.phrase: offer for offer in classified}
    offers = [
        *_abbreviations(ranking, likeliest),
        *_other_names(ranking),
        *_respelled(ranking.survey),
        *classified,
    ]
    best: dict[str | int, Offer] = {}
    for offer in sorted(offers, key=lambda offer: -offer.confidence):
        best.setdefault(plain(offer.label) or offer.phrase, offer)
    return [
        offer
        for offer in best.values()
        if offer.confidence >= LEAST_CONFIDENCE
        and (offer.phrase, offer.concept) not in ranking.decided
        and ranking.survey.verdict[offer.phrase] <= 0
    ]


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


def _abbreviations(ranking: Ranking, likeliest: dict[int, Offer]) -> Iterator[Offer]:
    """The short forms given for a concept's name, or for a phrase that is likely its synonym."""
    survey = ranking.survey
    corpus, lexicon = survey.corpus, survey.lexicon
    found: defaultdict[tuple[int, int], list[Apposition]] = defaultdict(list)
    for one, (long, short) in zip(survey.appositions, survey.apposed, strict=True):
        if one.kind == "abbreviation" and short >= 0 and survey.concept[short] < 0:
            found[short, long].append(one)
    for (short, long), stated in found.items():
        # A concept's name need not have the shape of a term.
        names = survey.names[long] if long >= 0 else lexicon.by_key.get(span_key(corpus, stated[0].name))
        if names:
            concept = int(lexicon.concept[names[0]])
            sure = {"label": 0.97, "iri": 0.97, "exact": 0.88}.get(lexicon.kinds[names[0]], 0.55)
        elif long in likeliest:
            concept, sure = likeliest[long].concept, likeliest[long].confidence
        else:
            continue
        label = corpus.text(*stated[0].other)
        label = label.removesuffix("s") if label[:-1].isupper() else label
        documents = len({corpus.sentence_document[corpus.sentence[one.name[0]]] for one in stated})
        # Two letters that one author chose are often just a figure's key.
        sure *= 1 - (0.3 if len(label) < 3 else 0.1) / documents
        sure *= 1 if survey.abbreviated[short] == long else 0.6
        reason = f"the text gives it as the abbreviation of “{corpus.text(*stated[0].name)}”"
        yield Offer(sure, short, concept, label, reason, "exact", tuple(stated), abbreviation=True)


def _other_names(ranking: Ranking) -> Iterator[Offer]:
    """Aliases, and the long forms of names that are abbreviations."""
    survey, candidates = ranking.survey, ranking.candidates
    found: defaultdict[tuple[int, int], list[Apposition]] = defaultdict(list)
    for one, (name, other) in zip(survey.appositions, survey.apposed, strict=True):
        for new, old in [(name, other), (other, name)] if one.kind == "alias" else [(name, other)]:
            if min(new, old) >= 0 and survey.concept[old] >= 0 and not candidates.is_old[candidates.row[new]]:
                found[new, int(survey.concept[old])].append(one)
    for (phrase, concept), stated in found.items():
        row, alias = candidates.row[phrase], stated[0].kind == "alias"
        # The same letters abbreviate many things, and "also called" may follow any part of a sentence.
        near = concept in survey.lexicon.concept[candidates.meanings.nearest[row]]
        spelled_out = not alias and len(survey.lexicon.words[survey.lexicon.starts[concept]]) == 1
        if near or alias or spelled_out:
            reason = "the text gives it as another name" if alias else "the text gives it as the long form"
            sure = (0.85 if near else 0.55) - 0.1 / len(stated)
            yield Offer(sure, phrase, concept, candidates.labels[row], reason, "exact", tuple(stated))


def _respelled(survey: Survey) -> Iterator[Offer]:
    """Spellings that share a name's key, and differ by more than case, hyphens and a regular plural.

    Other languages' keys fold too many inflections for this.
    """
    lexicon = survey.lexicon
    for phrase in np.flatnonzero(survey.concept >= 0).tolist() if lexicon.language == "en" else ():
        names = [lexicon.texts[name] for name in survey.names[phrase]]
        listed, concept = set(map(_bare, names)), int(survey.concept[phrase])
        for text in (survey.labeller.label(phrase), *survey.labeller.variants(phrase)):
            if _bare(text) in listed or "'" in _bare(text):
                continue
            listed.add(_bare(text))
            text = survey.labeller.style.cased(text)
            if not any(_differ_in_number(text, name) for name in names):
                sure = 0.88 - 0.15 / survey.phrases.count[phrase]
                yield Offer(sure, phrase, concept, text, f"another spelling of “{names[0]}”")
            elif LEARNED_PLURAL.search(text):
                yield Offer(0.45, phrase, concept, text, f"the plural of “{names[0]}”")


def _differ_in_number(one: str, other: str) -> bool:
    """Of two names with one key, whether one has an irregular plural where the other has its singular."""
    english = get_language("en")
    pairs = zip(plain(one).split(), plain(other).split(), strict=False)
    return any(
        _bare(a) != _bare(b) and english.lemma(a, Tag.NOUN) == english.lemma(b, Tag.NOUN) and "'" not in b
        for a, b in pairs
    )


def _bare(text: str) -> str:
    return REGULAR_ENDING.sub("", plain(text).replace("’", "'"))


def _classified(ranking: Ranking) -> Iterator[Offer]:
    candidates, lexicon = ranking.candidates, ranking.survey.lexicon
    usable = (candidates.stands_alone & ~candidates.is_old)[ranking.row]
    for pair in np.flatnonzero(usable & (ranking.confidences >= LEAST_CONFIDENCE)).tolist():
        difference, confidence = ranking.pairs.differences[pair], float(ranking.confidences[pair])
        phrase, concept = int(ranking.phrase[pair]), int(ranking.concept[pair])
        kind = next((kind for kind in KINDS if difference.signals.get(kind)), "")
        scope, how = KINDS.get(kind, ("exact" if confidence > 0.5 else "related", "close in meaning to"))
        words = ranking.survey.phrases.words[phrase], lexicon.words[difference.name]
        ours, theirs = ([word for word in some if word not in lexicon.grammar.articles] for some in words)
        label = "" if ours == theirs else candidates.labels[ranking.row[pair]]
        reason = f"{how} “{lexicon.texts[difference.name]}”"
        yield Offer(
            confidence if label else 1.0,
            phrase,
            concept,
            label,
            reason,
            scope,
            abbreviation=kind == "initials",
        )
