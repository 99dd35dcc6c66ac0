"""The terms and synonyms that an ontology lacks."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ontoenrich.corpus.arrays import Corpus
from ontoenrich.model.decisions import Decision
from ontoenrich.model.suggestions import NewConcept, Synonym
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.terms.candidates import Candidates, Survey
from ontoenrich.suggest.terms.learning import probability
from ontoenrich.suggest.terms.lexicon import Lexicon
from ontoenrich.suggest.terms.recognition import reading_of


@dataclass
class Discovery:
    """Lists are best first. The reading's new terms are the concepts and then the individuals."""

    concepts: list[NewConcept]
    individuals: list[NewConcept]
    synonyms: list[Synonym]
    reading: Reading


def discover(
    ontology: Ontology,
    corpus: Corpus,
    encoder: Encoder,
    decisions: Sequence[Decision] = (),
    limit: int = 1000,
) -> Discovery:
    survey = Survey(Lexicon(ontology, corpus.language), corpus, decisions)
    candidates = Candidates(survey, encoder, limit)
    rows = [r for r in np.argsort(-candidates.scores, kind="stable").tolist() if candidates.concept[r] < 0]
    concepts = [
        NewConcept(
            label=candidates.labels[row],
            confidence=round(float(probability(candidates.scores[row] + 2)), 3),
            language=corpus.language,
            documents=survey.quotations.documents(candidates.phrase[row]),
            evidence=survey.quotations.of(candidates.phrase[row]),
        )
        for row in rows[:limit]
    ]
    return Discovery(concepts, [], [], reading_of(ontology, corpus, concepts))
