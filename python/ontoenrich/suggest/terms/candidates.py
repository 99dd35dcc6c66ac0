"""The few thousand phrases that may be terms, compared with the ontology in meaning and scored again."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ontoenrich.corpus.arrays import Floats, Mask
from ontoenrich.ranking.features import Features
from ontoenrich.ranking.logistic import Examples, Logistic
from ontoenrich.ranking.ridge import kernel_ridge
from ontoenrich.suggest.terms.meaning import NameIndex, meaning_signals
from ontoenrich.suggest.terms.survey import SUPPORT, Survey

SHORTLIST, SHORTLIST_OF = 3500, 8  # Of a large corpus, one phrase in so many.
# These say one thing of a single word and another of a longer phrase.
BY_LENGTH = [
    "count",
    "whole",
    "nearest name",
    "nearest names",
    "like attested names",
    "like all labels",
    "beside concept",
    "after article",
    "before linker",
    "keyness of first",
    "proper",
    "counted",
]
WIDESPREAD = {"spread": 0.1}  # A curator starts with the terms that many documents use.
OWN_STRENGTH, LEAST_SPREAD = 60.0, 0.25
MOST_VERDICTS = 2000
PREFERENCE = 4.0  # The log-odds that many like verdicts add up to.
LEAST_OF_FEW, LEAST_OF_MANY = 0.35, 0.02
TYPICAL_OF = 1000


def least_confidence(survey: Survey) -> float:
    """Unlikely terms are listed only for a large corpus: in a short list they would bury the rest."""
    return LEAST_OF_FEW if survey.phrases.are_few else LEAST_OF_MANY


def shortlisted(survey: Survey, limit: int) -> Mask:
    new = np.sort(survey.scores[survey.concept < 0])[::-1]
    least = new[: max(SHORTLIST, len(new) // SHORTLIST_OF, limit)].min() if len(new) else -np.inf
    return np.asarray(survey.scores >= least)


class Candidates:
    """The best phrases of a survey, known ones too, and those `wanted`. Row r is the phrase `phrase[r]`."""

    def __init__(self, survey: Survey, index: NameIndex, limit: int, wanted: Sequence[int] = ()) -> None:
        self.survey, self.index, listed = survey, index, shortlisted(survey, limit)
        chosen = listed | (survey.verdict != 0)
        chosen[list(wanted)] = True
        pairs = survey.apposed[survey.apposed.min(axis=1) >= 0]
        chosen[pairs[(listed | (survey.concept >= 0))[pairs].any(axis=1)]] = True
        self.phrase = np.flatnonzero(chosen)
        self.row = {phrase: row for row, phrase in enumerate(self.phrase.tolist())}
        self.concept, self._listed = survey.concept[self.phrase], listed[self.phrase]
        self.labels = list(map(survey.label, self.row))
        self.meanings = self.index.search(self.labels)

    @cached_property
    def is_old(self) -> Mask:
        """The ontology has it, if only as an individual or a deprecated concept, or has its label."""
        lexicon, keys = self.survey.lexicon, self.survey.phrases.keys
        names = {
            text.lower() for text, kind in zip(lexicon.texts, lexicon.kinds, strict=True) if kind != "broad"
        }
        listed = [
            keys[p] in lexicon.other_keys or self.labels[r].lower() in names for p, r in self.row.items()
        ]
        return np.asarray((self.concept >= 0) | np.array(listed, np.bool_))

    @cached_property
    def stands_alone(self) -> Mask:
        """Whether a phrase occurs as a whole noun phrase, or inside many different ones."""
        signals = self.examples.features
        varied = (signals["same left"] < 0.5) & (signals["same right"] < 0.5)
        varied &= signals["inside a name"] < 0.5
        return np.asarray((signals["whole"] > 0) | varied)

    @cached_property
    def is_usable(self) -> Mask:
        """As a concept, it may also be one that is only ever seen with a modifier: "central scotoma"."""
        phrases, signals = self.survey.phrases, self.examples.features
        heads = (signals["joins right"] < 1) | phrases.grammar.head_first
        heads &= signals["inside a name"] < 1
        # With little evidence, a doubtful phrase is left out.
        doubtful = signals["vague"] | signals["empty head"] | signals["gerund first"]
        fit = self.stands_alone & ~doubtful if phrases.are_few else self.stands_alone | heads
        return np.asarray(fit & ~phrases.malformed[self.phrase])

    @cached_property
    def examples(self) -> Examples:
        first = self.survey.examples
        positive, weight = first.positive[self.phrase], first.weight[self.phrase] * self._listed
        signals = {name: values[self.phrase] for name, values in first.features.items()}
        signals |= meaning_signals(self.meanings, self.index, self.concept, positive, weight)
        signals |= {f"{name}, one word": signals[name] * signals["one word"] for name in BY_LENGTH}
        return Examples(signals, positive, weight)

    @cached_property
    def scores(self) -> Floats:
        """The log-odds that an ontology like this one has the phrase as a name."""
        return (
            Logistic.shipped("candidates")
            .tuned(self.examples, SUPPORT | WIDESPREAD)
            .log_odds(self.examples.features)
        )

    @cached_property
    def _own_model(self) -> Logistic:
        """Fitted in units of each signal's spread, so that a rare one, such as headings, can count."""
        shipped, signals = Logistic.shipped("candidates"), self.examples.features
        spread = {
            name: max(round(float(np.std(values)), 2), LEAST_SPREAD) for name, values in signals.items()
        }
        start = replace(
            shipped, weights={name: w * spread.get(name, 1) for name, w in shipped.weights.items()}
        )
        scaled = replace(self.examples, features={name: signals[name] / spread[name] for name in spread})
        fitted = start.fitted(scaled, OWN_STRENGTH).weights
        return replace(shipped, weights={name: w / spread.get(name, 1) for name, w in fitted.items()})

    @cached_property
    def resemblance(self) -> Floats:
        """As `scores`, but as far as the ontology's own names say, and from the median of the best."""
        return self._from_typical(self._own_model.log_odds(self.examples.features))

    @cached_property
    def omissions(self) -> Floats:
        """`resemblance` for picking: the very commonest phrases were probably left out on purpose."""
        model = replace(self._own_model, weights={**self._own_model.weights, **SUPPORT})
        return model.log_odds(self.examples.features)

    def _from_typical(self, scores: Floats) -> Floats:
        new = np.sort(scores[self.concept < 0])[::-1]
        return scores - (np.median(new[:TYPICAL_OF]) if len(new) else 0)

    @cached_property
    def signals(self) -> Features:
        """What a curator's verdict depends on. Scores are from the median, as ontologies differ."""
        return {"likeness": self._from_typical(self.scores), **self.examples.features}

    @cached_property
    def preference(self) -> Floats:
        """Log-odds for being close in meaning to terms that the curator took, and against, to the others."""
        verdicts = self.survey.verdict[self.phrase]
        decided = np.flatnonzero(verdicts)[:MOST_VERDICTS]
        return (PREFERENCE * kernel_ridge(self.meanings.vectors, decided, verdicts[decided])).round(3)

    @cached_property
    def odds(self) -> Floats:
        """The log-odds that a curator takes the phrase as a concept."""
        verdicts = self.survey.verdict[self.phrase]
        return Logistic.shipped("concept_verdicts").after_verdicts(self.signals, verdicts) + self.preference

    @cached_property
    def preferred(self) -> Floats:
        """What the curator's decisions have added to those log-odds."""
        return self.odds - Logistic.shipped("concept_verdicts").log_odds(self.signals)
