"""Phrases that may look like the ontology's names, and yet name no kind of thing."""

import re
from collections import Counter

import numpy as np

from ontoenrich.corpus.arrays import Floats, Mask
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
SERIES = 3  # So many phrases that differ only in a number or letter.
MOSTLY, SELDOM = 0.6, 0.15
COMMON_WORD = 0.5  # A rarity: about thirty in a million words.
_COUNTED = re.compile(r"^\d[\d.,]* | \d[\d.,]*$")
_NUMBERING = re.compile(r"\d+|(?<= )[a-z]$|^[a-z](?= )")
_WORD = re.compile(r"[^\W\d]{3}|[^\W\0-\u052f]")  # Beyond Cyrillic, a word may have fewer letters.


def add_doubt(term: NewConcept, chance: float) -> None:
    """Its "doubt" is the chance that it is no term of its own, for any of several reasons."""
    if doubt := round(float(1 - (1 - term.measures.get("doubt", 0.0)) * (1 - chance)), 2):
        term.measures["doubt"] = doubt


def is_wordless(label: str) -> bool:
    """As the symbols of a formula are: "TL", "t2,i"."""
    return not _WORD.search(label)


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
    wordless = np.array(list(map(is_wordless, candidates.labels)), np.bool_)
    # "Öl" takes an article, and "km" follows a number.
    is_noun = single & (signals["after article"] > SELDOM) & (signals["capitals"] < SELDOM)
    is_formula = signals["word in WordNet"] & signals["symbol"]
    is_unit = single & signals["short"] & (signals["by number"] > MOSTLY)
    return {
        "numbered": unvouched & _numbered(keys, phrases.keys),
        "symbol": is_unit | (wordless & unvouched & ~is_noun & ~is_formula),
        "vague": unvouched & (signals["vague"] | (signals["empty head"] & ~single)),
        "degree": unvouched & signals["degree"],
        "verb and object": unvouched & ~single & signals["gerund first"] & (signals["after article"] == 0),
        "fragment": unvouched & _is_fragment(signals),
        "generic": is_empty,
        "abstract": signals["abstract word"] & (signals["rarity"] < COMMON_WORD),
    }


def _numbered(keys: list[str], all_keys: list[str]) -> Mask:
    """It begins or ends with a number, or is one of a series: "sensor 35", "building C", "C2 cell"."""
    series = Counter(_NUMBERING.sub("#", key) for key in all_keys if _NUMBERING.search(key))
    return np.array(
        [bool(_COUNTED.search(key)) or series[_NUMBERING.sub("#", key)] >= SERIES for key in keys], np.bool_
    )


def _is_fragment(signals: Features) -> Mask:
    """It never stands alone, or mostly has one neighbour: "cell carcinoma", "dioxide"."""
    attached = np.maximum(signals["same left"], signals["same right"]) > MOSTLY
    never_alone = signals["never whole"] & ~signals["one word"] & (signals["count"] > np.log(2))
    return np.asarray(never_alone | (attached & (signals["whole"] < SELDOM)))
