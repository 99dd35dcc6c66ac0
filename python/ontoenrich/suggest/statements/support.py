"""From the sentences that state something to a confidence, a reason and evidence."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

from ontoenrich.corpus.arrays import Corpus, Span
from ontoenrich.corpus.evidence import quote
from ontoenrich.model.suggestions import Evidence

STRENGTH_MERIT = 10.0  # Beside readability, which then mostly breaks ties.
SAME_DOCUMENT = 0.5  # An author who says it twice is not two authors.


class Statement(Protocol):
    @property
    def sentence(self) -> int: ...
    @property
    def strength(self) -> float: ...
    @property
    def marks(self) -> Sequence[Span]: ...


@dataclass
class Support:
    """`weight` counts independent, plain statements; `best` lists them, the plainest first."""

    weight: float
    sentences: int
    documents: int
    best: list[Statement]

    @classmethod
    def of(cls, corpus: Corpus, statements: Iterable[Statement]) -> "Support":
        def words(statement: Statement) -> bytes:
            return corpus.form[
                slice(*corpus.sentence_start[statement.sentence : statement.sentence + 2])
            ].tobytes()

        distinct: dict[bytes, Statement] = {}
        for statement in statements:
            distinct.setdefault(words(statement), statement)
        ranked = [
            distinct[text]
            for text in sorted(distinct, key=lambda text: (-distinct[text].strength, len(text)))
        ]
        weight, documents = 0.0, set()
        for statement in ranked:
            document = corpus.sentence_document[statement.sentence]
            weight += statement.strength * (SAME_DOCUMENT if document in documents else 1)
            documents.add(document)
        return cls(weight, len(ranked), len(documents), ranked)

    def evidence(self, corpus: Corpus) -> list[Evidence]:
        marked = {statement.sentence: statement.marks for statement in self.best}
        return quote(corpus, marked, {one.sentence: STRENGTH_MERIT * one.strength for one in self.best})

    def reason(self) -> str:
        if self.sentences == 1:
            return "stated in 1 sentence"
        return (
            f"stated in {self.sentences} sentences of {self.documents} document{'s' * (self.documents > 1)}"
        )
