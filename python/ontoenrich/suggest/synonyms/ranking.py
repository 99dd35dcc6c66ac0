"""The chance that a phrase is a synonym of a concept: that it is a term, and means the same."""

from collections.abc import Sequence
from functools import cached_property
from itertools import compress

import numpy as np

from ontoenrich.corpus.arrays import Floats, Numbers
from ontoenrich.corpus.matching import term_keys
from ontoenrich.model.decisions import Decision
from ontoenrich.model.suggestions import Synonym
from ontoenrich.ranking.features import Features
from ontoenrich.ranking.logistic import Logistic, probability
from ontoenrich.shards.memos import recalled
from ontoenrich.suggest.synonyms.comparison import Comparison
from ontoenrich.suggest.synonyms.edits import Edits
from ontoenrich.suggest.synonyms.pairs import Pairs, Queries, duplicate_chances, likeliest, own_names
from ontoenrich.suggest.terms.candidates import Candidates
from ontoenrich.suggest.terms.meaning import Meanings
from ontoenrich.suggest.terms.survey import PICKING_STRENGTH, Survey

PHRASES_ASKED, SHARE_ASKED = 2000, 0.6
MOST_REWORDED = 600
TERMHOOD, SURE_TERMS = 1.0, 100
DOUBTFUL_TERM = -2  # Log-odds.
VERDICT_SHARE = 0.3
SAMENESS_RANGE = 10  # Log-odds. The other signals range over about 1.
# The examples come from concepts that have many synonyms, so they match through one more often than is due.
# Few ontologies have enough opposites and part-abbreviations to learn from.
FIXED = {"through a synonym": 0.0, "opposite prefix": -3.0, "renumbered": -3.0, "abbreviates": 3.0}
TERM_SIGNALS = "one unit", "noun head", "vague", "same right", "gerund first", "linker", "inside a name"
TRIED_FOR_REWORDING = 20 * MOST_REWORDED


def reworded_phrases(survey: Survey, edits: Edits) -> list[int]:
    """New phrases that are a concept's name in other words. They are candidates whatever their score."""
    best = np.argsort(-survey.scores, kind="stable")[:TRIED_FOR_REWORDING]
    new = best[survey.concept[best] < 0].tolist()
    words = [tuple(survey.phrases.words[phrase]) for phrase in new]
    kind = dict[tuple[str, ...], list[int]]
    concepts = recalled(lambda own: edits.reworded(list(own)), words, kind, lambda: survey.lexicon.digest)
    return list(compress(new, concepts))[:MOST_REWORDED]


def decided_pairs(survey: Survey, decisions: Sequence[Decision]) -> dict[tuple[int, int], int]:
    """1 for each pair of a phrase and a concept that the curator took, and -1 for each turned down."""
    said = [(d.offered, d.suggestion.iri, d.status) for d in decisions if isinstance(d.suggestion, Synonym)]
    keys = term_keys([label for label, _, _ in said], survey.corpus.language)
    phrases, concepts = survey.phrases.number, survey.lexicon.number
    return {
        (phrases[key], concepts[iri]): -1 if status == "rejected" else 1
        for key, (_, iri, status) in zip(keys, said, strict=True)
        if key in phrases and iri in concepts
    }


class Ranking:
    """Pair p joins the candidate `row[p]`, which is the phrase `phrase[p]`, to `concept[p]`.

    In `pairs`, these come first, and are followed by those of the ontology's own names.
    """

    def __init__(
        self,
        candidates: Candidates,
        comparison: Comparison,
        wanted: Sequence[int],
        decided: dict[tuple[int, int], int],
    ) -> None:
        self.candidates, self.survey, self.decided = candidates, candidates.survey, decided
        index = candidates.index
        best = np.argsort(-candidates.scores, kind="stable")
        best = best[candidates.concept[best] < 0][: max(PHRASES_ASKED, int(SHARE_ASKED * len(best)))]
        rows = np.union1d(best, np.searchsorted(candidates.phrase, wanted))
        words = [self.survey.phrases.words[phrase] for phrase in candidates.phrase[rows].tolist()]
        own = own_names(index)
        both = zip(candidates.meanings, own.meanings, strict=True)
        queries = Queries(
            words + own.words,
            Meanings(*(np.vstack([np.asarray(a)[rows], np.asarray(b)]) for a, b in both)),
            np.concatenate([np.full(len(rows), -1), own.concept]),
            np.concatenate([np.zeros(len(rows), np.bool_), own.is_label]),
        )
        self.pairs = Pairs(queries, index, comparison)
        self.examples = self.pairs.examples()
        asked = self.pairs.query < len(rows)
        self.row, self.concept = rows[self.pairs.query[asked]], self.pairs.concept[asked]
        self.phrase = candidates.phrase[self.row]

    @cached_property
    def signals(self) -> Features:
        """What a curator's verdict depends on."""
        sameness = (
            Logistic.shipped("synonyms")
            .tuned(self.examples, FIXED, PICKING_STRENGTH)
            .log_odds(self.examples.features)[: len(self.row)]
        )
        return {
            "sameness": sameness,
            "termhood": -np.logaddexp(0, DOUBTFUL_TERM - self.candidates.scores[self.row]),
            **{name: values[: len(self.row)] for name, values in self.examples.features.items()},
            **{name: self.survey.signals[name][self.phrase] for name in TERM_SIGNALS},
        }

    @cached_property
    def promise(self) -> Floats:
        """Ranks pairs by the chance that such an ontology has them, and that a curator takes them."""
        scores = self.candidates.scores
        surely_a_term = np.sort(scores[self.candidates.concept < 0])[-SURE_TERMS:].min(initial=np.inf)
        listed = self.signals["sameness"] + TERMHOOD * np.minimum(scores[self.row], surely_a_term)
        # The examples are names, so they hold few of the loose phrases that these edits make.
        loose = sum(self.signals[edit] for edit in ("drops head", "adds head", "adds modifier"))
        return np.asarray(listed - loose + VERDICT_SHARE * np.log(self.confidences + 1e-9))

    @cached_property
    def duplicates(self) -> tuple[Numbers, Floats]:
        """For each candidate, the concept that most likely means it already, and the chance of that."""
        signals = {name: self.signals[name] for name in self.examples.features}
        chances = np.sqrt(duplicate_chances(signals) * self.confidences)  # A curator must agree as well.
        return likeliest(self.row, self.concept, chances, len(self.candidates.phrase))

    @cached_property
    def confidences(self) -> Floats:
        pairs = zip(self.phrase.tolist(), self.concept.tolist(), strict=True)
        verdicts = np.array([self.decided.get(pair, 0) for pair in pairs], np.intp)
        return chances_after(self.signals, verdicts)


def chances_after(signals: Features, verdicts: Numbers) -> Floats:
    """That a curator takes each pair, given those taken (1) and turned down (-1) so far.

    Sameness is scaled to the range of the other signals, or two verdicts could undo its weight.
    """
    shipped = Logistic.shipped("synonym_verdicts")
    weights = {**shipped.weights, "sameness": shipped.weights["sameness"] * SAMENESS_RANGE}
    scaled = {**signals, "sameness": signals["sameness"] / SAMENESS_RANGE}
    return probability(Logistic(shipped.name, weights).after_verdicts(scaled, verdicts))
