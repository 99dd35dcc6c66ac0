"""Choosing the sentences to show for a suggestion."""

from collections.abc import Collection, Mapping

import numpy as np

from ontoenrich.corpus.arrays import Corpus, Mask, Span
from ontoenrich.corpus.phrases import Phrases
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
        self.phrases = phrases
        self._merit = (DEFINING * defining + WHOLE * phrases.whole + IN_HEADING * phrases.in_heading).astype(
            np.float32
        )

    def of(self, phrase: int, spelled: str = "") -> list[Evidence]:
        """The evidence for a phrase; if asked, only with one spelling."""
        phrases = self.phrases
        sample = phrases.sample(phrase)
        standing = self._merit[sample] + phrases.corpus.readability[phrases.sentence[sample]]
        rows = sample[np.argsort(-standing, kind="stable")].tolist()
        if spelled:
            wanted = plain(spelled)
            texts = (plain(phrases.corpus.text(phrases.first[row], phrases.stop[row])) for row in rows)
            rows = [
                row for row, text in zip(rows, texts, strict=True) if text.startswith(wanted[:-1])
            ] or rows
        best = {int(phrases.sentence[row]): row for row in reversed(rows[:WEIGHED])}
        marked = {sentence: [(phrases.first[row], phrases.stop[row])] for sentence, row in best.items()}
        return quote(
            phrases.corpus, marked, {sentence: self._merit.item(row) for sentence, row in best.items()}
        )

    def occurrences(self, *spellings: int) -> int:
        return int(self.phrases.count[list(spellings)].sum())

    def documents(self, *spellings: int) -> int:
        """How many documents hold any of these phrases."""
        phrases = self.phrases
        sampled = phrases.sentence[np.concatenate(list(map(phrases.sample, spellings)))]
        seen = set(phrases.corpus.sentence_document[sampled].tolist())
        return max(len(seen), int(phrases.documents[list(spellings)].max()))
