"""Why a term was placed at a concept: the collocators that they share, and sentences that show them."""

from dataclasses import dataclass

import numpy as np

from ontoenrich.corpus.arrays import Corpus
from ontoenrich.corpus.evidence import quote
from ontoenrich.methods.profiles.collocations import IN_NAME, Indices, Text
from ontoenrich.methods.profiles.divergence import Divergence
from ontoenrich.model.suggestions import Evidence

CARRIERS_SHOWN = 4
SMALLEST_SHARE = 0.05  # Of the largest one.
SINGLE_PROPERTY_SHARE = 0.9


@dataclass(frozen=True)
class Carrier:
    """A property's share of all that the shared properties take off the divergence."""

    lemma: int
    window: int
    share: float


def carriers(divergence: Divergence, concepts: Indices, term: int) -> list[list[Carrier]]:
    """For each concept, the weighted properties that it shares with the term, the largest share first."""
    profiles = divergence.profiles
    found = []
    for gains in divergence.shared(concepts, np.full(len(concepts), term)).toarray():
        order = np.argsort(-gains, kind="stable")[:CARRIERS_SHOWN]
        order = order[gains[order] > SMALLEST_SHARE * gains.max()]
        shares = gains[order] / gains.sum()
        columns = profiles.lemmas[order].tolist(), profiles.windows[order].tolist(), shares.tolist()
        found.append([Carrier(*values) for values in zip(*columns, strict=True)])
    return found


def rests_on_one(carried: list[Carrier]) -> bool:
    """The same word in two windows is still one clue."""
    return sum(c.share for c in carried if c.lemma == carried[0].lemma) >= SINGLE_PROPERTY_SHARE


def in_words(carried: list[Carrier], corpus: Corpus, narrowest: int) -> str:
    words = [
        f"“{corpus.lemmas[c.lemma]}”{f' within {c.window} words' * (c.window > narrowest)} ({c.share:.0%})"
        for c in carried
        if c.window != IN_NAME
    ]
    named = [f"“{corpus.lemmas[c.lemma]}” ({c.share:.0%})" for c in carried if c.window == IN_NAME]
    parts = [f"have the word {', '.join(named)}"] * bool(named) + [f"stand near {', '.join(words)}"] * bool(
        words
    )
    warning = ", a single property" if carried and rests_on_one(carried) else ""
    return f"both {' and '.join(parts)}{warning}"


def showing(text: Text, own: Indices, carried: list[Carrier]) -> list[Evidence]:
    """Sentences where the mentions numbered `own` stand near the carriers."""
    corpus, mentions = text.corpus, text.mentions
    marked: dict[int, set[tuple[int, int]]] = {}
    for window in {carrier.window for carrier in carried}:
        mention, token = text.collocations(own, window)
        wanted = np.isin(corpus.lemma[token], [c.lemma for c in carried if c.window == window])
        for at, word in zip(mention[wanted].tolist(), token[wanted].tolist(), strict=True):
            spans = (int(mentions.first[at]), int(mentions.stop[at])), (word, word + 1)
            marked.setdefault(int(corpus.sentence[word]), set()).update(
                spans[: 1 if window == IN_NAME else 2]
            )
    return quote(corpus, marked)
