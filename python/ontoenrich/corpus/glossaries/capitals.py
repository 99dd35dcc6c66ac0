"""Glossaries capitalise their terms. The text, or else the dictionary, shows which capitals a term needs."""

import re
from collections import Counter, defaultdict

import numpy as np

from ontoenrich.corpus.arrays import Corpus
from ontoenrich.corpus.style import Style
from ontoenrich.languages import get_language
from ontoenrich.languages.base import is_acronym

WORD = re.compile(r"[^\W\d_]{2,}")
IN_HEADS = 2  # So many capitalised uses inside a sentence may be those of the entries' own heads.
NAME_RATIO = 20  # A word that is capitalised so much more often is a name.


class Speller:
    def __init__(self, corpus: Corpus, style: Style, terms: list[tuple[str, str]]) -> None:
        """`terms` are those of all entries, each after its document."""
        self._language, self._style = get_language(corpus.language), style
        inside = corpus.tally("form") - np.bincount(
            corpus.form[corpus.sentence_start[:-1]], minlength=len(corpus.forms)
        )
        self._inside = Counter(dict(zip(corpus.forms, inside.tolist(), strict=True)))
        titled = defaultdict(list)
        for document, term in terms:
            if " " in term:
                titled[document].append(self._is_titled(term))
        self._in_title_case = {document for document, own in titled.items() if 2 * sum(own) > len(own)}

    def is_proper(self, name: str, document: str) -> bool:
        """It has capitals throughout, where the other terms do not."""
        is_telling = not self._language.capitalises_nouns and document not in self._in_title_case
        return is_telling and self._is_titled(name)

    def is_common(self, name: str, document: str) -> bool:
        return not self.is_proper(name, document) and WORD.sub(self._word, name).islower()

    def label(self, name: str, document: str) -> str:
        """In the ontology's letter case."""
        if (is_acronym(name) and not self._inside[name.lower()]) or self.is_proper(name, document):
            return name
        if self._language.capitalises_nouns:
            return self._style.cased(name)
        if document in self._in_title_case:
            name = WORD.sub(self._word, name)
        elif not re.match(r"\S+ [A-Z][a-z]", name):  # As in "West African monsoon".
            name = WORD.sub(self._word, name, count=1)
        return self._style.cased(name)

    def _is_titled(self, name: str) -> bool:
        words = [word for word in name.partition("(")[0].split() if word not in self._language.function_words]
        return len(words) > 1 and not any(word[0].islower() for word in words)

    def _word(self, found: re.Match[str]) -> str:
        word, lower = found[0], found[0].lower()
        is_word = self._language.is_word
        is_known = self._inside[lower] or is_word(lower)
        may_be_name = is_word(word) or not is_word(lower)
        is_name = may_be_name and self._inside[word] - IN_HEADS > NAME_RATIO * self._inside[lower]
        is_raised = word.istitle() or (word.isupper() and len(word) > 4)
        return lower if is_raised and is_known and not is_name else word
