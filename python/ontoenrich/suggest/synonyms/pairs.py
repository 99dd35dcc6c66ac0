"""Pairs of a phrase and a concept that it may name, scored by a classifier that the ontology trains.

A synonym in the corpus is an example of a right pair, seen through its concept's other names. A label in
the corpus, paired with the concepts nearest to it, gives examples of siblings, parents and opposites.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ontoenrich.corpus.matching import term_keys
from ontoenrich.model.decisions import Decision
from ontoenrich.model.suggestions import Synonym
from ontoenrich.suggest.synonyms.comparison import Comparison
from ontoenrich.suggest.synonyms.edits import Edits
from ontoenrich.suggest.terms import priors
from ontoenrich.suggest.terms.candidates import DECISION_WEIGHT, Candidates, Survey
from ontoenrich.suggest.terms.learning import Examples, Signals, boosted_scores, linear_scores
from ontoenrich.suggest.terms.meaning import NAMES_ENCODED
from ontoenrich.suggest.terms.phrases import Floats

NEAREST_CONCEPTS = 3
MOST_REWORDED = 1200
UNLABELLED_WEIGHT = 0.5  # Some of these pairs are the very synonyms that we look for.
TERM_SIGNALS = (
    "one word",
    "count",
    "vague",
    "empty head",
    "proper",
    "capitals",
    "whole",
    "rarity",
    "word in names",
)


def reworded(survey: Survey, edits: Edits) -> dict[int, list[int]]:
    """The phrases that are a concept's name in other words, with those concepts."""
    lexicon, phrases = survey.lexicon, survey.phrases
    squeezed = {
        "".join(words[: words.index("(")] if "(" in words else words): n
        for n, words in enumerate(lexicon.words)
    }
    found = {}
    for phrase in np.argsort(-survey.scores, kind="stable")[: 12 * MOST_REWORDED].tolist():
        words = phrases.words[phrase]
        names = {
            *edits.rewordings(frozenset(lexicon.grammar.content(words))),
            squeezed.get("".join(words), -1),
        }
        if concepts := {int(lexicon.concept[n]) for n in names if n >= 0 and lexicon.words[n] != words}:
            found[phrase] = sorted(concepts)[:8]
            if len(found) == MOST_REWORDED:
                break
    return found


class Pairs:
    """Pair p joins the candidate `row[p]` to `concept[p]`, whose name `name[p]` is most like it."""

    def __init__(
        self,
        candidates: Candidates,
        edits: Edits,
        rewordings: dict[int, list[int]],
        decisions: Sequence[Decision],
    ) -> None:
        self.candidates, self.survey = candidates, candidates.survey
        lexicon = self.survey.lexicon
        self.decided = _decided(self.survey, decisions)
        comparison = Comparison(lexicon, edits, self.survey.corpus)
        found, self.wording = [], []
        for row, concepts in enumerate(self._concepts(rewordings)):
            words = self.survey.phrases.words[candidates.phrase[row]]
            for concept in concepts:
                if (name := comparison.closest_name(words, concept)) is not None:
                    found.append((row, concept, name))
                    self.wording.append(comparison.signals(words, name, int(candidates.concept[row])))
        self.row, self.concept, self.name = np.array(found, np.intp).reshape(-1, 3).T
        self.phrase = candidates.phrase[self.row]

    def _concepts(self, rewordings: dict[int, list[int]]) -> list[list[int]]:
        survey, meanings = self.survey, self.candidates.meanings
        lexicon = survey.lexicon
        foreign = lexicon.concept[meanings.nearest] != self.candidates.concept[:, None]
        near = meanings.similarity >= np.quantile((meanings.similarity * foreign).max(axis=1), 0.35)
        listed = []
        for phrase, names, close in zip(
            self.candidates.row, meanings.nearest.tolist(), near.sum(axis=1), strict=True
        ):
            others = [name for name in names[:close] if name not in survey.names[phrase]]
            concepts = list(dict.fromkeys(lexicon.concept[others].tolist()))[:NEAREST_CONCEPTS]
            concepts = list(dict.fromkeys(concepts + rewordings.get(phrase, [])))
            listed.append(
                [c for c in concepts if not (survey.is_label[phrase] and c == survey.concept[phrase])]
            )
        return listed

    @cached_property
    def examples(self) -> Examples:
        survey, candidates = self.survey, self.candidates
        columns: defaultdict[str, Floats] = defaultdict(lambda: np.zeros(len(self.row)))
        for pair, found in enumerate(self.wording):
            for name, value in found.items():
                columns[name][pair] = value
        signals = dict(sorted(columns.items())) | self._meaning_signals() | self._concept_signals()
        signals |= {name: survey.signals[name][self.phrase] for name in TERM_SIGNALS}
        # The ranker's own score would tell which phrases are names already.
        signals["termhood"] = np.minimum(survey.scores[self.phrase] - candidates.cut, 4)
        pairs = list(zip(self.phrase.tolist(), self.concept.tolist(), strict=True))
        positive = np.array([c in survey.lexicon.concept[survey.names[p]] for p, c in pairs], np.bool_)
        verdict = np.array([self.decided.get(pair, 0) for pair in pairs])
        weight = np.where(survey.concept[self.phrase] >= 0, 1.0, UNLABELLED_WEIGHT)
        return Examples(signals, positive | (verdict > 0), np.where(verdict != 0, DECISION_WEIGHT, weight))

    @cached_property
    def scores(self) -> Floats:
        """The log-odds that an ontology like this one has the phrase as a synonym of the concept."""
        start = linear_scores(self.examples, priors.SYNONYMS)
        return boosted_scores(self.examples, start, self.candidates.fold[self.row])

    def _meaning_signals(self) -> Signals:
        lexicon, meanings = self.survey.lexicon, self.candidates.meanings
        starts = np.array(lexicon.starts)
        key_number = np.array([self.survey.phrases.number.get(key, -1) for key in lexicon.keys])
        similarity = np.zeros((NAMES_ENCODED, len(self.row)))
        vectors = meanings.vectors[self.row]
        for place in range(NAMES_ENCODED):
            name = np.minimum(starts[self.concept] + place, starts[self.concept + 1] - 1)
            named = meanings.names[np.searchsorted(meanings.encoded, name)]
            similarity[place] = np.einsum("ij,ij->i", vectors, named).round(3) * (
                key_number[name] != self.phrase
            )
        best = similarity.max(axis=0)
        owner = lexicon.concept[meanings.nearest[self.row]]
        rivals = (owner != self.concept[:, None]) & (
            key_number[meanings.nearest[self.row]] != self.phrase[:, None]
        )
        rivals &= ~(
            self.survey.is_label[self.phrase, None] & (owner == self.survey.concept[self.phrase, None])
        )
        rival = -np.sort(-meanings.similarity[self.row] * rivals, axis=1)
        # Distances, as shares of the usual one, mean the same for every encoder.
        usual = max(1 - float(np.median(best)), 0.01) if len(best) else 1.0

        def closeness(values: Floats) -> Floats:
            return np.asarray(-np.log((1 - np.minimum(values, 1)) / usual + 0.1))

        return {
            "close": closeness(best),
            "close to label": closeness(similarity[0]),
            "closest": best >= rival[:, 0],
            "close rival": closeness(rival[:, 0]),
            "close rivals": closeness(rival[:, :5].mean(axis=1)),
        }

    def _concept_signals(self) -> Signals:
        survey, phrases = self.survey, self.survey.phrases
        named = survey.concept >= 0
        own = (survey.concept[self.phrase] == self.concept) * phrases.count[self.phrase]
        mentions = (
            np.bincount(survey.concept[named], phrases.count[named], len(survey.lexicon))[self.concept] - own
        )
        names = np.diff(survey.lexicon.starts)[self.concept] - (own > 0)
        return {
            "concept unseen": mentions == 0,
            "concept's count": np.log1p(mentions),
            "concept's names": np.log(np.maximum(names, 1)),
            "leaf": survey.lexicon.is_leaf[self.concept],
        }


def _decided(survey: Survey, decisions: Sequence[Decision]) -> dict[tuple[int, int], int]:
    """1 for each pair of a phrase and a concept that the curator took, -1 for each turned down."""
    number = {concept.iri: at for at, concept in enumerate(survey.lexicon.ontology.current)}
    said = [(d.offered, d.suggestion.iri, d.status) for d in decisions if isinstance(d.suggestion, Synonym)]
    keys = term_keys([label for label, _, _ in said], survey.corpus.language)
    return {
        (survey.phrases.number.get(key, -1), number.get(iri, -1)): -1 if status == "rejected" else 1
        for key, (_, iri, status) in zip(keys, said, strict=True)
    }
