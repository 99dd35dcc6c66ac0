"""The few sentences that best show what a term is."""

import numpy as np

from ontoenrich.corpus.arrays import Tag
from ontoenrich.model.suggestions import Evidence, plain
from ontoenrich.suggest.terms.phrases import Mask, Phrases

SHOWN = 3
IDEAL_TOKENS = 24


class Quotations:
    def __init__(self, phrases: Phrases, telling: Mask) -> None:
        """`telling` marks the occurrences where the text introduces or defines the phrase."""
        corpus = phrases.corpus
        self.phrases = phrases
        self._sentence = corpus.sentence[phrases.first]
        self._document = corpus.sentence_document[self._sentence]
        size = np.diff(corpus.sentence_start)
        clutter = np.isin(corpus.tag, [Tag.NUMBER, Tag.PUNCTUATION])
        cluttered = np.add.reduceat(clutter, corpus.sentence_start[:-1], dtype=np.int32) / size
        readable = -np.abs(np.log(size / IDEAL_TOKENS)) - 4 * cluttered
        worth = readable[self._sentence] + 2 * telling + 1.5 * phrases.whole - 1.5 * phrases.in_heading
        self._order = np.lexsort((-worth, phrases.owner))

    def of(self, phrase: int, spelled: str = "") -> list[Evidence]:
        """From different documents where it can, and if asked with one spelling."""
        phrases = self.phrases
        rows = self._order[phrases.starts[phrase] : phrases.starts[phrase + 1]].tolist()
        if spelled:
            wanted = plain(spelled)
            texts = (plain(phrases.corpus.text(phrases.first[row], phrases.stop[row])) for row in rows)
            rows = [
                row for row, text in zip(rows, texts, strict=True) if text.startswith(wanted[:-1])
            ] or rows
        rows = rows[: 4 * SHOWN]
        documents = self._document[rows].tolist()
        repeats = [document in documents[:at] for at, document in enumerate(documents)]
        found: dict[str, Evidence] = {}
        for _, row in sorted(zip(repeats, rows, strict=True), key=lambda pair: pair[0]):
            passage = phrases.corpus.evidence(self._sentence[row], [(phrases.first[row], phrases.stop[row])])
            found.setdefault(passage.text, passage)
            if len(found) == SHOWN:
                break
        return list(found.values())

    def documents(self, *spellings: int) -> int:
        """How many documents hold any of these phrases."""
        phrases = self.phrases
        sampled = [
            self._document[phrases.starts[phrase] : phrases.starts[phrase + 1]] for phrase in spellings
        ]
        return max(len(set(np.concatenate(sampled).tolist())), int(phrases.documents[list(spellings)].max()))
