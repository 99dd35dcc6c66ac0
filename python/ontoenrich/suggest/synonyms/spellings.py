"""Other spellings of the names that an ontology has."""

import re
from collections.abc import Iterator

import numpy as np

from ontoenrich.corpus.arrays import Tag
from ontoenrich.languages import get_language
from ontoenrich.languages.base import Language
from ontoenrich.model.suggestions import plain
from ontoenrich.suggest.synonyms.proposal import Proposal
from ontoenrich.suggest.terms.survey import Survey

REGULAR_ENDING = re.compile(r"(ies|[esy]+)\b")
LEARNED_PLURAL = re.compile(r"(ae|i|a|ices|ges)$")
SPELLING, DOUBT, PLURAL = 0.88, 0.15, 0.45  # Confidences, and the doubt of a single occurrence.


def respellings(survey: Survey) -> Iterator[Proposal]:
    """Spellings that share a name's key, and differ by more than case, hyphens and a regular plural.

    Most languages' keys fold too many inflections for this.
    """
    lexicon, language = survey.lexicon, get_language(survey.corpus.language)
    for phrase in np.flatnonzero(survey.concept >= 0).tolist() if language.regional_spellings else ():
        names = [lexicon.texts[name] for name in survey.names[phrase]]
        listed, concept = set(map(_bare, names)), int(survey.concept[phrase])
        for text in (survey.labeller.label(phrase), *survey.labeller.variants(phrase)):
            if _bare(text) in listed or "'" in _bare(text):
                continue
            listed.add(_bare(text))
            text = survey.labeller.style.cased(text)
            if not any(_differ_in_number(text, name, language) for name in names):
                sure = SPELLING - DOUBT / survey.phrases.count[phrase]
                yield Proposal(
                    sure, phrase, concept, text, f"another spelling of “{names[0]}”", is_spelling=True
                )
            elif LEARNED_PLURAL.search(text):
                yield Proposal(PLURAL, phrase, concept, text, f"the plural of “{names[0]}”", is_spelling=True)


def _differ_in_number(one: str, other: str, language: Language) -> bool:
    """Of two names with one key, whether one has an irregular plural where the other has its singular."""
    pairs = zip(plain(one).split(), plain(other).split(), strict=False)
    return any(
        _bare(a) != _bare(b) and language.lemma(a, Tag.NOUN) == language.lemma(b, Tag.NOUN) and "'" not in b
        for a, b in pairs
    )


def _bare(text: str) -> str:
    return REGULAR_ENDING.sub("", plain(text).replace("’", "'"))
