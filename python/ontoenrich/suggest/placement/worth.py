"""The chance that a term is worth adding, given its use, its place and what would go under it."""

from collections.abc import Sequence

import numpy as np

from ontoenrich.model.suggestions import NewConcept
from ontoenrich.ranking.features import Described, Features, Rows
from ontoenrich.ranking.logistic import log_odds, probability
from ontoenrich.ranking.network import Model
from ontoenrich.ranking.similarity import Scores
from ontoenrich.suggest.glossaries import REASON as IN_GLOSSARY
from ontoenrich.suggest.placement.features import Describer
from ontoenrich.suggest.placement.options import AVAILABLE, Placed
from ontoenrich.suggest.terms.candidates import PREFERRED

TABLE = "worth"
PAGE = 100
OF_TERM = (
    "term's length",
    "term in WordNet",
    "term's head in WordNet",
    "term's specificity",
    "term's category in the ontology",
    "term is an instance",
    "ranker's best odds",
    "ranker's best score",
    "meaning: best concept",
    "meaning: best new term",
    "head: best concept",
    "head: best new term",
    "stated kind: best concept",
    "stated kind: best new term",
    "WordNet kind: best concept",
    "WordNet kind: best new term",
    "WordNet kin: best concept",
    "ontology's size",
    "thesaurus",
    "WordNet at hand",
)
OF_ANY_CONCEPT = "meaning: best child", "listed together: best child", "WordNet synonym", "around", "inside"


def rate(terms: Sequence[NewConcept], placed: Placed, describer: Describer, signals: Rows) -> None:
    """Give each term its "termhood". An individual or a glossary's entry keeps the confidence that it has."""
    found = signals.of([term.id for term in terms]) if signals.row else {}
    chances = np.zeros(len(terms))
    if found:
        preferred, attested = found.pop(PREFERRED), float(np.mean(describer.mentions > 0))
        described = described_terms(terms, found, placed, describer.taxonomy.size, attested)
        chances = probability(log_odds(Model.shipped(TABLE).probabilities(described)[:, 0]) + preferred)
    for term, chance in zip(terms, chances.tolist(), strict=True):
        is_rated = term.id in signals.row and not (term.individual or term.reason.startswith(IN_GLOSSARY))
        term.measures["termhood"] = round(chance, 3) if is_rated else term.confidence


def scope_notes(terms: Sequence[NewConcept], describer: Describer) -> list[str]:
    return []


def described_terms(
    terms: Sequence[NewConcept], signals: Features, placed: Placed, concepts: int, attested: float
) -> Described:
    """One slot for each term. `attested` is the share of the ontology's concepts that the documents name."""
    (options, chances), of_option = placed, placed.options.named()
    is_new, is_branch = of_option["new term"] > 0, of_option["new branch"] > 0
    is_concept = ~is_new & ~is_branch & (options.candidates >= 0)
    termhood = np.array([term.confidence * (not term.individual) for term in terms])
    is_new &= options.candidates >= 0

    def from_children(values: Scores) -> Scores:
        weights = (values * termhood[:, None])[is_new]
        return np.log1p(np.bincount(options.candidates[is_new] - concepts, weights, len(terms)))

    order = np.argsort(-termhood, kind="stable")
    features = {name: of_option[name][:, 0] for name in OF_TERM}
    features |= {f"{name}, of any concept": (of_option[name] * is_concept).max(1) for name in OF_ANY_CONCEPT}
    features |= {
        "termhood": log_odds(termhood),
        "rank": np.log1p(np.argsort(order)),
        "occurrences": np.log1p([term.measures.get("occurrences", 0) for term in terms]),
        "documents": np.log1p([term.documents for term in terms]),
        "defined": np.array([term.definition is not None for term in terms]),
        "abbreviated": np.array([bool(term.abbreviations) for term in terms]),
        "under a concept": log_odds((chances * is_concept).max(axis=1)),
        "under a new term": (chances * is_new).max(axis=1),
        "starts a branch": log_odds(chances[:, -1]),
        "children": from_children(chances),
        "terms that it heads": from_children(of_option["head"]),
        "stated kinds": from_children(of_option["stated kind"]),
        "synonym of a likelier term": (
            of_option["WordNet synonym"] * (of_option[AVAILABLE] > termhood[:, None])
        ).max(axis=1),
        "concepts attested": np.array(np.sqrt(attested)),
        "best terms' similarity": features["meaning: best concept"][order[:PAGE]].mean(),
        "best terms' branches": chances[order[:PAGE], -1].mean(),
    }
    features |= {f"discovery: {name}": values for name, values in signals.items()}
    columns = {name: np.reshape(values, (-1, 1)) for name, values in features.items()}
    return Described.of(np.zeros((len(terms), 1), np.intp), columns)
