"""Every phrase of a corpus, with a first score."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import chain
from operator import call

import numpy as np

from ontoenrich.corpus.appositions import KINDS, Apposition, counted_appositions
from ontoenrich.corpus.arrays import Corpus, Floats, Mask, Numbers
from ontoenrich.corpus.evidence import Quotations
from ontoenrich.corpus.labels import Labeller
from ontoenrich.corpus.matching import term_keys
from ontoenrich.corpus.phrase_search import find_phrases
from ontoenrich.languages.base import is_acronym
from ontoenrich.model.decisions import Decision
from ontoenrich.model.suggestions import NewConcept
from ontoenrich.ranking.features import Features
from ontoenrich.ranking.logistic import Examples, Logistic
from ontoenrich.shards.threads import begun
from ontoenrich.suggest.reading import nested_mentions
from ontoenrich.suggest.terms import usage
from ontoenrich.suggest.terms.knowledge import wordnet_signals
from ontoenrich.suggest.terms.lexicon import Lexicon
from ontoenrich.suggest.terms.shared_words import wording_signals

# What an ontology lacks is mostly leaves, so other names are weaker examples, and weaker still if many.
OTHER_WEIGHT, OTHERS_TOGETHER = 0.2, 30
# How widely the known names are used says how the ontology was made, not what it still needs.
SUPPORT = {"one unit": -2.5, "everywhere": -3.0}
PICKING_STRENGTH = 30.0
AS_ACRONYM = 0.3  # The share of a phrase's occurrences in capitals from which it may be an acronym.


class Survey:
    """Every phrase of a corpus, and what can be said of it without an encoder.

    `names` lists the lexicon's names that a phrase spells, and `concept` is the concept of the first, or -1.
    """

    def __init__(self, lexicon: Lexicon, corpus: Corpus, decisions: Sequence[Decision]) -> None:
        self.lexicon, self.corpus = lexicon, corpus
        self._appositions = counted_appositions(corpus)
        spans = self._appositions[:, 1:].reshape(-1, 2)
        with begun(partial(find_phrases, corpus, spans), [set(chain.from_iterable(lexicon.words))]) as found:
            self.known = nested_mentions(lexicon.ontology, corpus)
            (self.phrases,) = found("")
        # The two phrases of each apposition; -1 for a side that has no term's shape.
        self.apposed = self.phrases.numbers_at(spans).reshape(-1, 2)
        self.is_alias = self._appositions[:, 0] == KINDS.index("alias")
        self.labeller = Labeller(self.phrases, lexicon.style())
        self.label = cache(self.labeller.label)
        capitals = usage.capitals_share(self.phrases).tolist()
        self.names = [self._names(key, share) for key, share in zip(self.phrases.keys, capitals, strict=True)]
        self.concept = np.array([lexicon.concept[names[0]] if names else -1 for names in self.names], np.intp)
        self.is_label = np.array(
            [bool(n) and lexicon.kinds[n[0]] in ("label", "iri") for n in self.names], np.bool_
        )
        self.verdict = self._verdicts(decisions)

    def _names(self, key: str, capitals: float) -> list[int]:
        lexicon = self.lexicon
        # The name "CAP" is not the word "cap".
        names = [
            n
            for n in lexicon.by_key.get(key, ())
            if capitals > AS_ACRONYM or not is_acronym(lexicon.texts[n])
        ]
        # A broad synonym names something larger than its concept, and the ontology may lack just that.
        names = [name for name in names if lexicon.kinds[name] != "broad"]
        return sorted(names, key=lambda name: lexicon.kinds[name] != "label") if len(names) > 1 else names

    def _verdicts(self, decisions: Sequence[Decision]) -> Numbers:
        """1 for the phrases that the curator took, under any name, and -1 for those turned down."""
        verdict = np.zeros(len(self.phrases), np.intp)
        texts, values = [], []
        for decision in decisions:
            said, taken = decision.suggestion, decision.status != "rejected"
            if said.language not in (self.corpus.language, ""):
                continue
            if isinstance(said, NewConcept):
                own = [decision.offered, said.label, *said.variants, *said.synonyms, *said.abbreviations]
            else:
                own = [decision.offered, said.label] if taken and said.kind == "synonym" else []
            texts += own
            values += [1 if taken else -1] * len(own)
        for key, value in zip(term_keys(texts, self.corpus.language), values, strict=True):
            if key in self.phrases.number:
                verdict[self.phrases.number[key]] = value
        return verdict

    def appositions(self, chosen: Mask) -> Iterator[tuple[Apposition, list[int]]]:
        """Each with its two phrases."""
        return zip(map(Apposition.of, self._appositions[chosen]), self.apposed[chosen].tolist(), strict=True)

    @cached_property
    def abbreviated(self) -> dict[int, int]:
        """For each short form, the phrase that it most often stands for, or -1 if that is no phrase."""
        votes = Counter(
            zip(*self.apposed[~self.is_alias & (self.apposed[:, 1] >= 0)].T.tolist(), strict=True)
        )
        return {short: long for (long, short), _ in reversed(votes.most_common())}

    @cached_property
    def signals(self) -> Features:
        phrases = self.phrases
        owners = [sorted({int(self.lexicon.concept[name]) for name in names}) for names in self.names]
        has_short, is_short = np.zeros((2, len(phrases)))
        for short, long in self.abbreviated.items():
            is_short[short] = 1
            if long >= 0:
                has_short[long] = np.log1p(phrases.count[short])
        of_use = [
            partial(usage.frequency_signals, phrases),
            partial(usage.rarity_signals, phrases),
            partial(usage.shape_signals, phrases),
            partial(usage.boundary_signals, phrases, self.known),
            partial(usage.context_signals, phrases, self.concept >= 0),
        ]
        with begun(call, of_use) as finish:  # These mostly run outside the interpreter.
            of_words = wording_signals(phrases, self.lexicon, owners) | wordnet_signals(
                phrases, self.lexicon, self.concept
            )
            signals = {name: values for some in finish("") for name, values in some.items()}
        return signals | of_words | {"abbreviated": has_short, "abbreviation": is_short}

    @cached_property
    def examples(self) -> Examples:
        known = self.concept >= 0
        leaf = self.is_label & self.lexicon.is_leaf[self.concept]
        other = known & ~leaf
        weight = np.where(other, min(OTHER_WEIGHT, OTHERS_TOGETHER / max(other.sum(), 1)), 1.0)
        return Examples(self.signals, known | (self.verdict > 0), weight)

    @cached_property
    def scores(self) -> Floats:
        return (
            Logistic.shipped("phrases")
            .tuned(self.examples, SUPPORT, PICKING_STRENGTH)
            .log_odds(self.examples.features)
        )

    @cached_property
    def quotations(self) -> Quotations:
        return Quotations(self.phrases, usage.telling(self.phrases))
