"""The names that an ontology already has, as keys, and the words that it makes them of."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, pairwise

import msgspec
import numpy as np

from ontoenrich import cache
from ontoenrich.corpus.matching import term_keys
from ontoenrich.corpus.style import Style
from ontoenrich.languages import get_language
from ontoenrich.model.suggestions import Nearby, NewConcept
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.suggest.label_style import style_of
from ontoenrich.suggest.reading import names_by_concept
from ontoenrich.suggest.same_name import is_renumbered
from ontoenrich.suggest.wordnet import wordnet_revision


class Lexicon:
    """Names are numbered concept by concept, the label first; concepts as in `Ontology.current`."""

    def __init__(self, ontology: Ontology, language: str) -> None:
        self.ontology = ontology
        self.language = language
        self.grammar = get_language(language).grammar
        named = [
            [(name.text, name.kind) for name in names] or [(concept.label(language), "label")]
            for concept, names in zip(ontology.current, names_by_concept(ontology, language), strict=True)
        ]
        self.number = {concept.iri: number for number, concept in enumerate(ontology.current)}
        self.texts = [text for names in named for text, _ in names]
        self.kinds = [kind for names in named for _, kind in names]
        self.starts: list[int] = np.cumsum([0, *map(len, named)]).tolist()
        self.concept = np.repeat(np.arange(len(named)), np.diff(self.starts))
        self.keys = term_keys(self.texts, language)
        self.words = [key.split() or [""] for key in self.keys]
        self.heads = [words[self.grammar.head(words)] for words in self.words]
        self.child_count = [len(ontology.children[concept.iri]) for concept in ontology.current]
        self.is_leaf = np.array(self.child_count) == 0
        self.by_key: dict[str, list[int]] = {}
        for name, key in enumerate(self.keys):
            self.by_key.setdefault(key, []).append(name)
        others = chain(ontology.individuals.values(), (c for c in ontology.concepts.values() if c.deprecated))
        self.other_keys = set(
            term_keys([n.text for other in others for n in other.names_in(language)], language)
        )

    def __len__(self) -> int:
        return len(self.is_leaf)

    def names(self, concept: int) -> range:
        return range(self.starts[concept], self.starts[concept + 1])

    def label(self, concept: int) -> str:
        return self.texts[self.starts[concept]]

    def style(self) -> Style:
        return style_of(self.ontology, self.language)

    def mark_same(self, term: NewConcept, concept: int, chance: float) -> None:
        if is_renumbered(term.label, self.label(concept)):
            return
        term.same_as, term.measures["place"] = self.ontology.current[concept].iri, round(chance, 3)
        term.nearest = [Nearby(term.same_as, self.label(concept), round(chance, 2))]

    def concepts_with(self, parts: Sequence[Sequence[str]]) -> Counter[str]:
        """Given some parts of each name, how many concepts have each part."""
        of_concepts = (set().union(*parts[start:stop]) for start, stop in pairwise(self.starts))
        return Counter(chain.from_iterable(of_concepts))

    @cached_property
    def digest(self) -> str:
        """Of all that comparing a phrase with the names depends on: they, the hierarchy and WordNet."""
        parents = [concept.parents for concept in self.ontology.current]
        content = self.language, self.keys, self.kinds, self.starts, self.number, parents, self.child_count
        return cache.key(msgspec.msgpack.encode(content), wordnet_revision(self.language))
