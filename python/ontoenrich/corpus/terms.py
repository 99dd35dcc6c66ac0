"""The terms of a corpus as its grammar alone shows them, for methods that do their own ranking."""

from typing import NamedTuple

import numpy as np

from ontoenrich.corpus.arrays import Corpus, Mask, Mentions, Tag
from ontoenrich.corpus.labels import Labeller
from ontoenrich.corpus.mentions import find_mentions
from ontoenrich.corpus.phrase_search import find_phrases
from ontoenrich.corpus.phrases import Phrases
from ontoenrich.corpus.style import Style
from ontoenrich.corpus.word_classes import Word

MOST_TERMS = 5000
SHORTEST_TERM = 3  # Letters.
LEAST_WHOLE = 0.1  # The share of a phrase's occurrences in which it is no piece of a longer one.
LEAST_COHESION = 0.2  # Of the uses of its rarest word, for a phrase with a linker: "body of water".


class Terms(NamedTuple):
    """`mentions` index `labels`. They are leftmost, longest and never overlap."""

    labels: list[str]
    mentions: Mentions


def whole_terms(corpus: Corpus, style: Style | None = None, most: int = MOST_TERMS) -> Terms:
    """The noun phrases that most documents or passages hold, labelled in `style` or as running text is."""
    phrases = find_phrases(corpus)
    fit = np.flatnonzero(_could_be_terms(phrases))
    chosen = fit[np.lexsort((-phrases.count[fit], -phrases.units[fit]))][:most]
    labeller = Labeller(phrases, style or Style([], corpus.language))
    labels = list(dict.fromkeys(map(labeller.label, chosen.tolist())))
    found = find_mentions(corpus, [(label, number) for number, label in enumerate(labels)])
    # One word is a term only where it is a noun, and no term is the modifier of a longer phrase.
    classes = np.append(corpus.word_class[:], np.uint8(Word.OTHER))
    kept = (found.stop - found.first > 1) | (corpus.tag[found.first] <= Tag.PROPER)
    if not corpus.grammar.head_first:
        ends_sentence = found.stop == corpus.sentence_start[corpus.sentence[found.first] + 1]
        kept &= ends_sentence | (classes[found.stop] != Word.NOUN)
    return Terms(labels, Mentions(found.first[kept], found.stop[kept], found.term[kept]))


def _could_be_terms(phrases: Phrases) -> Mask:
    corpus, tokens, grammar = phrases.corpus, phrases.tokens, phrases.grammar
    rarest = corpus.key_uses[corpus.key[tokens]].min(axis=1)
    is_loose = (corpus.word_class[tokens] == Word.LINKER).any(axis=1) & (
        (phrases.count < LEAST_COHESION * rarest) | (phrases.count == 1)
    )
    return np.asarray(
        (phrases.share(phrases.whole) >= LEAST_WHOLE)
        & (phrases.share(corpus.tag[phrases.head_token] <= Tag.PROPER) > 0.5)
        & np.array([len(key) >= SHORTEST_TERM for key in phrases.keys], np.bool_)
        & ~(is_loose | phrases.modified_by(grammar.vague) | phrases.has_empty_head | phrases.malformed)
    )
