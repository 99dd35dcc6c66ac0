"""The chance that a term is worth adding, given its use, its wording and how it fits in."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ontoenrich.languages.dictionaries import frequencies
from ontoenrich.model.suggestions import NewConcept
from ontoenrich.ranking.features import Described, Features
from ontoenrich.ranking.logistic import log_odds, probability
from ontoenrich.ranking.similarity import Scores
from ontoenrich.ranking.trees import Trees
from ontoenrich.suggest.encoder.products import Targets
from ontoenrich.suggest.placement.features import NEARNESS, Describer
from ontoenrich.suggest.placement.options import CONCEPTS, CONTESTED, TERMS
from ontoenrich.suggest.placement.relevance import relevance
from ontoenrich.suggest.placement.wording import Words

# Whether an ontology's own makers would have the term, and then whether a curator takes it when offered.
MEMBERSHIP, TABLE = "membership", "worth"
OF_FIRST_OPTION = (
    "term's length",
    "term in WordNet",
    "term's head in WordNet",
    "term's specificity",
    "term's category in the ontology",
    "term is an instance",
    "ranker's best odds",
    "ranker's best score",
    "share of the ontology",
    "children",
    "same head",
    "ontology's size",
    "thesaurus",
    "WordNet at hand",
    *NEARNESS,
    *(f"{signal}: best {rival}" for signal in CONTESTED for rival in ("concept", "new term")),
)
OF_ANY_CONCEPT = "meaning: best child", "listed together: best child", "WordNet kin: mean child"
OF_ANY_TERM = "spelling", "around", "inside", "listed together", "WordNet synonym"
PEERS, PEERS_AMONG = 8, 1000
RAREST = 1e-8  # The frequency of a word that the language's list lacks.


def rate(terms: Sequence[NewConcept], options: Described, describer: Describer) -> None:
    """Give each term its "termhood". An individual keeps the confidence that it has."""
    for term, chance in zip(terms, termhood(worth_features(terms, options, describer)).tolist(), strict=True):
        term.measures["termhood"] = term.confidence if term.individual else round(chance, 3)


def termhood(features: Features) -> Scores:
    """The flaws that make a term doubtful are too rare in training to be learned in full."""
    odds = Trees.shipped(MEMBERSHIP).log_odds(features) + Trees.shipped(TABLE).log_odds(features)
    return np.asarray(np.minimum(probability(odds + features["preferred"]), 1 - features["doubt"]))


def worth_features(terms: Sequence[NewConcept], options: Described, describer: Describer) -> Features:
    """The terms come as discovery ranks them, the concepts first."""
    labels, wording = [term.label for term in terms], describer.lexical.wording
    of_use, of_option = _of_use(terms), options.named()
    vectors = describer.meaning.vectors(labels)
    leaves = describer.meaning.labels[(describer.taxonomy.child_count == 0) & describer.taxonomy.is_own]
    is_leaf = of_option["children"][:, CONCEPTS] == 0
    return {
        **of_use,
        **_of_words(wording.head_last(labels), wording.language),
        **_of_peers(vectors, of_use),
        **{name: of_option[name][:, 0] for name in OF_FIRST_OPTION},
        **{f"{name}, of any concept": of_option[name].max(axis=1) for name in OF_ANY_CONCEPT},
        **{f"{name}, of any term": of_option[name][:, TERMS].max(axis=1) for name in OF_ANY_TERM},
        **{name: np.full(len(terms), value) for name, value in relevance(options, describer).items()},
        "meaning, of any leaf": (of_option["meaning"][:, CONCEPTS] * is_leaf).max(axis=1),
        "like the leaves": vectors @ leaves.sum(axis=0) / max(len(leaves), 1),
    }


def _of_use(terms: Sequence[NewConcept]) -> Features:
    """Ranks mean the same in a corpus of any size, and at any limit."""

    def measure(name: str) -> Scores:
        return np.array([term.measures.get(name, 0.0) for term in terms], np.float32)

    def rank(values: Scores) -> Scores:
        return np.log1p(np.searchsorted(np.sort(-values), -values), dtype=np.float32)

    confidence = np.array([term.confidence * (not term.individual) for term in terms], np.float32)
    documents, occurrences = np.log1p([term.documents for term in terms]), np.log1p(measure("occurrences"))
    return {
        **{name: measure(name) for name in ("likeness", "resemblance", "similarity", "doubt", "preferred")},
        "confidence": log_odds(confidence),
        "rank by confidence": rank(confidence),
        "rank by likeness": rank(measure("likeness")),
        "rank by resemblance": rank(measure("resemblance")),
        "rank by occurrences": rank(occurrences),
        "occurrences": occurrences,
        "documents": documents,
        "share of the documents": documents - documents.max(),
        "occurrences in a document": occurrences - documents,
        "abbreviated": np.array([bool(term.abbreviations) for term in terms]),
        "defined": np.array([bool(term.definition) for term in terms]),
        "another name": np.array([bool(term.same_as) for term in terms]),
    }


def _of_words(terms: list[Words], language: str) -> Features:
    """An everyday modifier that goes with many heads makes a phrase rather than a term."""
    frequency = frequencies(language)
    common = [[np.log10(frequency.get(word, RAREST) / RAREST) for word in words] or [0] for words in terms]
    heads = Counter(tuple(words[-1:]) for words in terms[:PEERS_AMONG])
    modifiers = Counter(words[0] for words in terms[:PEERS_AMONG] if words[1:])
    kinds = Counter(tuple(words[start:]) for words in terms[:PEERS_AMONG] for start in range(1, len(words)))
    return {
        "commonest modifier": np.array([max(own[:-1], default=0) for own in common]),
        "common head": np.array([own[-1] for own in common]),
        "rarest word": np.array(list(map(min, common))),
        "terms with its modifier": np.array([modifiers[words[0]] if words[1:] else 0 for words in terms]),
        "terms with its head": np.array([heads[tuple(words[-1:])] for words in terms]),
        "terms that it heads": np.array([kinds[tuple(words)] for words in terms]),
    }


def _of_peers(vectors: Scores, of_use: Features) -> Features:
    """How near the other terms of like meaning are, and how good."""
    peer, near = Targets(vectors[:PEERS_AMONG]).nearest(vectors, PEERS + 1)
    others = np.argsort(peer == np.arange(len(peer))[:, None], axis=1, kind="stable")[:, :PEERS]
    peer, near = np.take_along_axis(peer, others, 1), np.take_along_axis(near, others, 1)
    shares = near / np.maximum(near.sum(axis=1, keepdims=True), 1e-3)
    is_likelier = of_use["confidence"][peer] > of_use["confidence"][:, None]
    return {
        "nearest term": near[:, 0],
        "nearest terms": near.mean(axis=1),
        "nearest likelier term": (near * is_likelier).max(axis=1),
        "peers' confidence": (of_use["confidence"][peer] * shares).sum(axis=1),
        "peers' resemblance": (of_use["resemblance"][peer] * shares).sum(axis=1),
        "peers' likeness": (of_use["likeness"][peer] * shares).sum(axis=1),
    }
