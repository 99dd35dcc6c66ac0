"""The languages in which an ontology names its concepts."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.detection import detect_languages, language_odds
from ontoenrich.corpus.sets import distinct
from ontoenrich.languages import DEFAULT_LANGUAGE, WITH_FOLDER, get_language
from ontoenrich.languages.base import COVERED
from ontoenrich.languages.scripts import is_written_in
from ontoenrich.model.suggestions import NewConcept
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.suggest.encoder.spelling import character_grams

LEAST_SHARE = 0.05  # Of the best-named language's names. A few stray labels do not count.
CLEAR_LEAD = 0.1
FOREIGN_LEAD = 3.0  # In log-odds, of a word's spelling.
LONGEST_SAMPLE = 20_000
MOST_NAMED = 3
MOST_DICTIONARIES = 4  # Each takes time to load.
NAMES_SAMPLED = 500


class LabelLanguages:
    def __init__(self, ontology: Ontology) -> None:
        names: dict[str, list[str]] = defaultdict(list)
        for concept in ontology.current:
            for name in concept.names:
                if name.kind == "label" or (name.kind == "iri" and name.text.replace(" ", "").isalpha()):
                    names[name.language].append(name.text)
        if untagged := names.pop("", []):
            names[detect_languages([", ".join(untagged[:: len(untagged) // NAMES_SAMPLED + 1])])[0]] += (
                untagged
            )
        most = max(map(len, names.values()), default=0)
        ranked = sorted(
            names, key=lambda code: (-round(4 * len(names[code]) / most), code != DEFAULT_LANGUAGE, code)
        )
        self._names = {c: names[c] for c in ranked if c in COVERED and len(names[c]) >= LEAST_SHARE * most}
        self.codes = list(self._names)

    def of_terms(self, terms: Sequence[str]) -> str:
        """The main language, unless the terms look clearly more like the labels and words of another."""
        if len(self.codes) < 2:
            return self.codes[0] if self.codes else DEFAULT_LANGUAGE
        grams = character_grams(terms, 4)[1]
        fits = np.array(
            [(known[np.searchsorted(known[:-1], grams)] == grams).sum() for known in self._grams], float
        )
        fits[0] += CLEAR_LEAD * len(grams)
        if fits.argmax() or not all(_known_share(term, self.codes[0]) == 1 for term in terms):
            odds = language_odds(", ".join(terms)[:LONGEST_SAMPLE])
            fits += [odds.get(code, max(odds.values())) for code in self.codes]
        return self.codes[int(fits.argmax())]

    def check(self, terms: list[NewConcept], may_retag: bool) -> list[str]:
        """Flag each term that seems to be in another language than its tag says, and correct a clear case.

        Returns a note for the run, if there are any.
        """
        found = []
        for at, term in enumerate(terms):
            if term.existing or (seeming := self._seeming(term.label, term.language)) == term.language:
                continue
            if may_retag and (seeming in self.codes or not is_written_in(term.label, term.language)):
                flags = [*term.flags, f'its language was guessed to be "{seeming}"']
                terms[at] = replace(term, language=seeming, flags=flags, id="", styled=None)
            else:
                term.flags.append(f'it looks like "{seeming}", but is taken to be in "{term.language}"')
            found.append(f'"{term.label}" looks like {seeming}, and is tagged {terms[at].language}')
        more = f"; and {len(found) - MOST_NAMED:,} more" if len(found) > MOST_NAMED else ""
        return [f"Check the language: {'; '.join(found[:MOST_NAMED])}{more}."] if found else []

    def _seeming(self, term: str, language: str) -> str:
        if not is_written_in(term, language):
            ranked = [*self.codes, *language_odds(term)]
            return next((code for code in ranked if is_written_in(term, code)), language)
        if _known_share(term, language) > 0.5:
            return language
        foreign = sorted(WITH_FOLDER)
        if (
            " " not in term
        ):  # One unknown word is mostly jargon or a loan, unless its spelling is foreign too.
            odds = language_odds(term)
            least = odds.get(language, max(odds.values())) + FOREIGN_LEAD
            foreign = sorted((code for code in foreign if odds[code] > least), key=lambda code: -odds[code])
        others = [*self.codes[:MOST_DICTIONARIES], *foreign]
        return next((code for code in others if _known_share(term, code) == 1), language)

    @cached_property
    def _grams(self) -> list[NDArray[np.int64]]:
        return [distinct(character_grams(names, 4)[1]) for names in self._names.values()]


def _known_share(term: str, code: str) -> float:
    """Acronyms and Roman numerals belong to no language."""
    words = [word for word in re.findall(r"[^\W\d_]{3,}", term) if term.isupper() or not word.isupper()]
    language = get_language(code)
    known = sum(any(map(language.is_word, (word, word.lower(), word.title()))) for word in words)
    return known / len(words) if words else 1.0
