"""Choosing the sentences to show for a suggestion."""

from collections.abc import Collection, Mapping

import numpy as np

from ontoenrich.corpus.arrays import Corpus, Span
from ontoenrich.corpus.phrases import Mask, Phrases
from ontoenrich.model.suggestions import Evidence, plain

SHOWN = 3
WEIGHED = 4 * SHOWN  # Of a phrase's best occurrences.
# What an occurrence gains, on the scale of `Corpus.readability`.
MARK, MOST_MARKS = 1.0, 4
DEFINING, WHOLE, IN_HEADING = 2.0, 1.5, -1.5

Marked = Mapping[int, Collection[Span]]


def quote(
    corpus: Corpus, marked: Marked, merit: Mapping[int, float] | None = None, most: int = SHOWN
) -> list[Evidence]:
    """The best of these sentences, each with its token spans marked, from different documents if possible.

    A sentence's `merit` adds to its readability. By default it is the number of its marks.
    """
    if merit is None:
        merit = {sentence: MARK * min(len(marks), MOST_MARKS) for sentence, marks in marked.items()}
    ranked = sorted(marked, key=lambda sentence: (-merit[sentence] - corpus.readability[sentence], sentence))
    leading: dict[int, int] = {}
    for sentence in ranked:
        leading.setdefault(int(corpus.sentence_document[sentence]), sentence)
    passages: dict[str, Evidence] = {}
    for sentence in dict.fromkeys([*leading.values(), *ranked]):
        passage = corpus.evidence(sentence, marked[sentence])
        passages.setdefault(passage.text, passage)
        if len(passages) == most:
            break
    return list(passages.values())


class Quotations:
    """The sentences that best show what each phrase is."""

    def __init__(self, phrases: Phrases, defining: Mask) -> None:
        """`defining` marks the occurrences where the text introduces or defines the phrase."""
        corpus = phrases.corpus
        self.phrases = phrases
        self._sentence = corpus.sentence[phrases.first]
        self._document = corpus.sentence_document[self._sentence]
        self._merit = DEFINING * defining + WHOLE * phrases.whole + IN_HEADING * phrases.in_heading
        self._standing = self._merit + corpus.readability[self._sentence]

    def of(self, phrase: int, spelled: str = "") -> list[Evidence]:
        """The evidence for a phrase; if asked, only with one spelling."""
        phrases = self.phrases
        start, stop = phrases.starts[phrase : phrase + 2].tolist()
        rows = (start + np.argsort(-self._standing[start:stop], kind="stable")).tolist()
        if spelled:
            wanted = plain(spelled)
            texts = (plain(phrases.corpus.text(phrases.first[row], phrases.stop[row])) for row in rows)
            rows = [
                row for row, text in zip(rows, texts, strict=True) if text.startswith(wanted[:-1])
            ] or rows
        best = {int(self._sentence[row]): row for row in reversed(rows[:WEIGHED])}
        marked = {sentence: [(phrases.first[row], phrases.stop[row])] for sentence, row in best.items()}
        return quote(phrases.corpus, marked, {sentence: self._merit[row] for sentence, row in best.items()})

    def occurrences(self, *spellings: int) -> int:
        return int(self.phrases.in_all[0][list(spellings)].sum())

    def documents(self, *spellings: int) -> int:
        """How many documents hold any of these phrases."""
        phrases = self.phrases
        sampled = [
            self._document[phrases.starts[phrase] : phrases.starts[phrase + 1]] for phrase in spellings
        ]
        return max(len(set(np.concatenate(sampled).tolist())), int(phrases.in_all[1][list(spellings)].max()))
