"""Synonyms that the text gives: abbreviations, their long forms, and aliases."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from ontoenrich.corpus.appositions import Apposition
from ontoenrich.languages import get_language
from ontoenrich.languages.base import is_acronym
from ontoenrich.suggest.synonyms.proposal import Proposal
from ontoenrich.suggest.terms.candidates import Candidates
from ontoenrich.suggest.terms.survey import Survey

# Confidences. An abbreviation's depends on the kind of name that it shortens.
ABBREVIATES = {"label": 0.97, "iri": 0.97, "exact": 0.88}
NEAR_ALIAS, DOUBTFUL, AMBIGUOUS = 0.85, 0.55, 0.6
DOUBT, TWO_LETTER_DOUBT = 0.1, 0.3  # Of a single statement.
INITIALS, INITIALS_TOGETHER = 0.3, 0.4


def abbreviations(survey: Survey, likeliest: dict[int, Proposal]) -> Iterator[Proposal]:
    """The short forms given for a concept's name, or for a phrase that is likely its synonym."""
    corpus, lexicon = survey.corpus, survey.lexicon
    found: defaultdict[tuple[int, int], list[Apposition]] = defaultdict(list)
    shorts = survey.apposed[:, 1]
    for one, (long, short) in survey.appositions(
        ~survey.is_alias & (shorts >= 0) & (survey.concept[shorts] < 0)
    ):
        found[short, long].append(one)
    for (short, long), stated in found.items():
        # A concept's name need not have the shape of a term.
        names = (
            survey.names[long] if long >= 0 else lexicon.by_key.get(" ".join(corpus.keys_of(*stated[0].name)))
        )
        if names:
            concept = int(lexicon.concept[names[0]])
            sure = ABBREVIATES.get(lexicon.kinds[names[0]], DOUBTFUL)
        elif long in likeliest:
            concept, sure = likeliest[long].concept, likeliest[long].confidence
        else:
            continue
        label = corpus.text(*stated[0].other)
        label = label.removesuffix("s") if label[:-1].isupper() else label
        documents = len({corpus.sentence_document[corpus.sentence[one.name[0]]] for one in stated})
        # Two letters that one author chose are often just a figure's key.
        sure *= 1 - (TWO_LETTER_DOUBT if len(label) < 3 else DOUBT) / documents
        sure *= 1 if survey.abbreviated[short] == long else AMBIGUOUS
        reason = f"the text gives it as the abbreviation of “{corpus.text(*stated[0].name)}”"
        yield Proposal(sure, short, concept, label, reason, "exact", tuple(stated), abbreviation=True)


def other_names(candidates: Candidates) -> Iterator[Proposal]:
    """Aliases, and the long forms of names that are abbreviations."""
    survey = candidates.survey
    found: defaultdict[tuple[int, int], list[Apposition]] = defaultdict(list)
    has_concept = (survey.apposed >= 0).all(axis=1) & (survey.concept[survey.apposed] >= 0).any(axis=1)
    for one, (name, other) in survey.appositions(np.asarray(has_concept)):
        for new, old in [(name, other), (other, name)] if one.kind == "alias" else [(name, other)]:
            if survey.concept[old] < 0 or candidates.is_old[candidates.row[new]]:
                continue
            if one.kind == "alias" or _is_short_form(survey, old):
                found[new, int(survey.concept[old])].append(one)
    for (phrase, concept), stated in found.items():
        row, alias = candidates.row[phrase], stated[0].kind == "alias"
        # The same letters abbreviate many things, and "also called" may follow any part of a sentence.
        near = concept in survey.lexicon.concept[candidates.meanings.nearest[row]]
        spelled_out = not alias and len(survey.lexicon.words[survey.lexicon.starts[concept]]) == 1
        if near or alias or spelled_out:
            reason = "the text gives it as another name" if alias else "the text gives it as the long form"
            sure = (NEAR_ALIAS if near else DOUBTFUL) - DOUBT / len(stated)
            yield Proposal(sure, phrase, concept, candidates.labels[row], reason, "exact", tuple(stated))


def _is_short_form(survey: Survey, phrase: int) -> bool:
    """Whether the ontology means an abbreviation by this name: its "pets" are no PET."""
    language = get_language(survey.corpus.language)
    names = (survey.lexicon.texts[name] for name in survey.names[phrase])
    return any(is_acronym(name) or not language.is_word(name.lower()) for name in names)


def initials(survey: Survey) -> Iterator[Proposal]:
    """Acronyms that the text never explains, used in a document beside a name with just those initials."""
    phrases, corpus = survey.phrases, survey.corpus

    def units(phrase: int) -> set[int]:
        return set(corpus.sentence_chapter[phrases.sentence[phrases.sample(phrase)]].tolist())

    for long in np.flatnonzero((survey.concept >= 0) & (phrases.length > 2)).tolist():
        letters = "".join(word[0] for word in phrases.grammar.content(phrases.words[long]))
        short = phrases.number.get(letters, -1)
        if len(letters) < 3 or short < 0 or short in survey.abbreviated or survey.concept[short] >= 0:
            continue
        label = survey.labeller.abbreviation(short)
        if label.isupper() and (shared := len(units(short) & units(long))):
            reason = f"the initials of “{survey.lexicon.texts[survey.names[long][0]]}”, in the same document"
            sure = INITIALS + INITIALS_TOGETHER * shared / phrases.units[short]
            yield Proposal(sure, short, int(survey.concept[long]), label, reason, abbreviation=True)
