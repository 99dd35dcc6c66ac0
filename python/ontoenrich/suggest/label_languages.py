"""The languages in which an ontology names its concepts."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.detection import detect_languages
from ontoenrich.languages import DEFAULT_LANGUAGE
from ontoenrich.languages.base import COVERED
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.suggest.encoder.spelling import character_grams

LEAST_SHARE = 0.05  # Of the best-named language's names. A few stray labels do not count.
CLEAR_LEAD = 0.1


class LabelLanguages:
    def __init__(self, ontology: Ontology) -> None:
        names: dict[str, list[str]] = defaultdict(list)
        for concept in ontology.current:
            for name in concept.names:
                if name.kind == "label" or (name.kind == "iri" and name.text.replace(" ", "").isalpha()):
                    names[name.language].append(name.text)
        if untagged := names.pop("", []):
            names[detect_languages([", ".join(untagged[:: len(untagged) // 500 + 1])])[0]] += untagged
        most = max(map(len, names.values()), default=0)
        ranked = sorted(
            names, key=lambda code: (-round(4 * len(names[code]) / most), code != DEFAULT_LANGUAGE, code)
        )
        self._names = {c: names[c] for c in ranked if c in COVERED and len(names[c]) >= LEAST_SHARE * most}
        self.codes = list(self._names)

    def of_terms(self, terms: Sequence[str]) -> str:
        """The main language, unless the terms are spelled clearly more like the labels of another."""
        if len(self.codes) < 2:
            return self.codes[0] if self.codes else DEFAULT_LANGUAGE
        grams = character_grams(terms, 4)[1]
        fits = [(known[np.searchsorted(known[:-1], grams)] == grams).sum() for known in self._grams]
        fits[0] += CLEAR_LEAD * len(grams)
        return self.codes[int(np.argmax(fits))]

    @cached_property
    def _grams(self) -> list[NDArray[np.int64]]:
        return [np.unique(character_grams(names, 4)[1]) for names in self._names.values()]
