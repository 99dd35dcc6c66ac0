"""Phrases that may look like the ontology's names, and yet name no kind of thing."""

import re
from collections import Counter

import numpy as np

from ontoenrich.corpus.phrases import Floats, Mask
from ontoenrich.model.suggestions import NewConcept
from ontoenrich.ranking.features import Features
from ontoenrich.suggest.terms.candidates import Candidates
from ontoenrich.suggest.terms.proper import strange_names

# The chance that a phrase with this flaw is no term.
DOUBTS = {
    "numbered": 0.9,
    "symbol": 0.9,
    "vague": 0.9,
    "degree": 0.6,
    "verb and object": 0.8,
    "fragment": 0.8,
    "generic": 0.8,
    "abstract": 0.5,
}
STRANGE_NAME = 0.7
# These are no flaws where such a share of the leaves in use has them: "chromosome 6".
HABIT, MAY_BE_HABITS = 0.1, ("numbered", "symbol", "degree", "verb and object", "abstract")
REPEAT_COST = 3  # A repeat is worse than a miss, and the terms that move up are nearly as good.
SERIES = 3  # So many phrases that differ only in a number or letter.
MOSTLY, SELDOM = 0.6, 0.15
COMMON_WORD = 0.5  # A rarity: about thirty in a million words.
_NUMBERING = re.compile(r"\d+|(?<= )[a-z]$")


def add_doubt(term: NewConcept, chance: float) -> None:
    """Its "doubt" is the chance that it is no term of its own, for any of several reasons."""
    if doubt := round(float(1 - (1 - term.measures.get("doubt", 0.0)) * (1 - chance)), 2):
        term.measures["doubt"] = doubt


def as_repeat(chance: float) -> float:
    """The doubt of a term that may be another name for something at hand."""
    return float(1 - (1 - chance) ** REPEAT_COST)


def doubts(candidates: Candidates) -> Floats:
    """For each candidate, the chance that it is no term."""
    survey = candidates.survey
    leaves = survey.is_label[candidates.phrase] & survey.lexicon.is_leaf[candidates.concept]
    sound = 1 - STRANGE_NAME * strange_names(candidates)
    for name, flawed in flaws(candidates).items():
        habit = (name in MAY_BE_HABITS) * (flawed & leaves).sum() / max(leaves.sum(), 1 / HABIT)
        sound *= 1 - flawed * DOUBTS[name] * max(1 - habit / HABIT, 0)
    return np.asarray(1 - sound)


def flaws(candidates: Candidates) -> dict[str, Mask]:
    signals, phrases = candidates.examples.features, candidates.survey.phrases
    keys, grammar = [phrases.keys[phrase] for phrase in candidates.row], phrases.grammar
    single, introduced = signals["one word"], (signals["named"] + signals["abbreviated"]) > 0
    # A dictionary's entry, or a term that the text introduces, may have any wording: "major depression".
    unvouched = ~(introduced | signals["in WordNet"])
    empty = grammar.empty_nouns | grammar.measure_nouns | grammar.dependent_nouns | grammar.quantities
    is_empty = np.array([key in empty for key in keys], np.bool_)
    is_tiny = np.array([len(key) <= 2 for key in keys], np.bool_)
    return {
        "numbered": unvouched & _numbered(keys, phrases.keys),
        "symbol": single & (is_tiny | (signals["short"] & (signals["by number"] > MOSTLY))),
        "vague": unvouched & (signals["vague"] | (signals["empty head"] & ~single)),
        "degree": unvouched & signals["degree"],
        "verb and object": unvouched & ~single & signals["gerund first"] & (signals["after article"] == 0),
        "fragment": ~introduced & _is_fragment(signals),
        "generic": is_empty,
        "abstract": signals["abstract word"] & (signals["rarity"] < COMMON_WORD),
    }


def _numbered(keys: list[str], all_keys: list[str]) -> Mask:
    """It ends in a number, or is one of a series: "sensor 35", "building C", "C2 cell"."""
    series = Counter(_NUMBERING.sub("#", key) for key in all_keys if _NUMBERING.search(key))
    patterns = [_NUMBERING.sub("#", key) for key in keys]
    return np.array(
        [
            key.rpartition(" ")[2].isdigit() or series[pattern] >= SERIES
            for key, pattern in zip(keys, patterns, strict=True)
        ],
        np.bool_,
    )


def _is_fragment(signals: Features) -> Mask:
    """It never stands alone, or mostly has one neighbour: "cell carcinoma", "dioxide"."""
    attached = np.maximum(signals["same left"], signals["same right"]) > MOSTLY
    return np.asarray(signals["never whole"] | (attached & (signals["whole"] < SELDOM)))
