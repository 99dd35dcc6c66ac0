"""Fit the rankers of new terms, names and synonyms, or measure what each signal is worth.

python benchmarks/discovery.py fit DATA WORK   write the weights; this never reads a task's answers
python benchmarks/discovery.py ablate DATA     hidden items found without each group of signals

WORK keeps the examples, and for each fold of the tasks the weights that were fitted without it.
"""

import argparse
import copy
from dataclasses import replace
from pathlib import Path
from statistics import mean

import numpy as np
from threadpoolctl import threadpool_limits

from folds import each_fold, fold_of, kept, pooled
from ontoenrich.api.inputs import encoder_for
from ontoenrich.corpus.sources import read_corpora
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import plain
from ontoenrich.ontology.sources import read_ontology
from ontoenrich.ranking.features import Described
from ontoenrich.ranking.logistic import BIAS, Examples, Logistic
from ontoenrich.ranking.network import Model
from ontoenrich.suggest.discovery import rank, suggestions
from ontoenrich.suggest.terms.lexicon import Lexicon
from ontoenrich.suggest.terms.survey import Survey
from tasks import tasks_in

COMMAND = "python benchmarks/discovery.py fit DATA WORK"
LIMIT, MOST_EXAMPLES = 1000, 12_000
HIDDEN, EPOCHS, RATE, DECAY = 32, 2, 0.003, 0.1
NAME_SIGNALS = (  # noqa: SIM905
    "proper, ordinary words, capitals, counted, after article, defined, heading, one word, short, symbol, "
    "whole, spread, one unit, same left, same right, in brackets, in a title, by number, abbreviation, "
    "abbreviated, among concepts, empty head, WordNet instance, word in WordNet"
).split(", ")
# The verdicts cover only the top of each list, so these two layers are few-signalled and held near a guess.
CONCEPT_GUESS = {
    "likeness": 0.7,
    "count": 0.1,
    "one word": -0.5,
    "word heads names": -0.2,
    "word in names": 0.0,
    "noun head": 1.0,
    "whole": 0.5,
    "before linker": -0.5,
    "vague": -2.5,
    "empty head": -2.0,
    "proper": 0.0,
    "capitals": -0.3,
    "named": 0.3,
    "nearest name": 0.2,
    "adjective": -0.3,
    "cohesion": 0.1,
    "short": -0.5,
    "in brackets": -0.5,
    "ordinary words": 0.0,
    "same right": -0.5,
    "same left": -0.5,
    "count, one word": 0.0,
    "gerund first": -0.5,
    "degree": -1.5,
    "never whole": -1.5,
    "inside a name": -1.0,
}
SYNONYM_GUESS = {
    "sameness": 0.7,
    "termhood": 0.3,
    "noun head": 1.0,
    "same right": -0.5,
    "gerund first": -0.5,
    "reordered": 0.5,
    "respaced": 0.5,
    "derived modifier": 0.3,
    "derived head": -0.5,
    "other head": -1.0,
    "adds head": -0.5,
    "adds modifier": -0.5,
    "drops head": -0.5,
    "drops modifier": -0.5,
    "no word shared": -0.5,
    "close": 0.3,
    "through a loose synonym": -0.5,
    "swap keeps": 0.2,
    "swap changes": -0.3,
    "rare word shared": 0.0,
    "concept's names": 0.0,
    "linker": -0.7,
    "inside a name": -1.5,
    "rare words swapped": -0.5,
    "first part of a compound": -1.0,
    "WordNet category changes": -0.5,
}
# Each signal whose name holds one of a group's words belongs to it.
GROUPS = {
    "frequency and cohesion": ["count", "spread", "one unit", "everywhere", "cohesion"],
    "rarity in the language": ["rarity", "keyness"],
    "word classes and word lists": [
        "linker",
        "symbol",
        "participle",
        "gerund",
        "adjective",
        "describing",
        "noun head",
        "vague",
        "degree",
        "empty head",
    ],
    "boundaries": [
        "whole",
        "joins",
        "same left",
        "same right",
        "inside a name",
        "after article",
        "by number",
    ],
    "cues and company": ["named", "defined", "heading", "beside concept", "among concepts", "abbreviat"],
    "the ontology's wording": ["in names", "in phrases", "definition", "ends in concept", "heads names"],
    "embeddings": ["nearest", "crowded", "attested names", "like all labels", "close"],
    "the ontology's own swaps": ["swap keeps", "swap changes", "word is optional", "word matters"],
    "WordNet": ["WordNet", "word's senses", "category of names", "abstract word"],
    "shared words": ["overlap", "rare word", "hold it", "holds it"],
}


def ranking_of(task):
    corpus, ontology = read_corpora(task.corpus).by_language[0], read_ontology(task.ontology)
    survey = Survey(Lexicon(ontology, corpus.language), corpus, ())
    return rank(survey, encoder_for(ontology, None, corpus.language), (), LIMIT)


def sampled(examples):
    """Every positive row, and so many of the others that each stands for several."""
    step = len(examples.weight) // MOST_EXAMPLES + 1
    rows = examples.positive | (np.arange(len(examples.weight)) % step == 0)
    features = {name: np.asarray(values, np.float32)[rows] for name, values in examples.features.items()}
    return Examples(
        features, examples.positive[rows], (examples.weight * np.where(examples.positive, 1, step))[rows]
    )


def own_names(ranking):
    """The pairs of the ontology's synonyms and labels, without those of the corpus's phrases."""
    examples, rows = ranking.examples, slice(len(ranking.row), None)
    features = {name: np.asarray(values[rows], np.float32) for name, values in examples.features.items()}
    return Examples(features, examples.positive[rows], examples.weight[rows])


def duplicates_network(examples):
    described = Described.singly(examples.features)
    model = Model.untrained("duplicates", described, HIDDEN)
    rows = model.examples(described, examples.positive[:, None])
    model.network = model.network.trained(rows, np.arange(len(rows.true)), EPOCHS, RATE, False, DECAY)
    return model


def labelled(signals, texts, judged, names):
    rows = [row for row, text in enumerate(texts) if plain(text) in judged]
    taken = np.array([judged[plain(texts[row])] for row in rows], np.bool_)
    return Examples({name: signals[name][rows] for name in names}, taken, np.ones(len(rows)))


def examples_of(task):
    """By table."""
    ranking = ranking_of(task)
    candidates, lexicon = ranking.candidates, ranking.survey.lexicon
    pairs = zip(ranking.row, ranking.concept, strict=True)
    synonyms = [f"{candidates.labels[row]} = {lexicon.label(concept)}" for row, concept in pairs]
    terms = candidates.signals, candidates.labels
    return {
        "phrases": sampled(ranking.survey.examples),
        "candidates": sampled(candidates.examples),
        "synonyms": sampled(ranking.examples),
        "duplicates": own_names(ranking),
        "concept_verdicts": labelled(*terms, task.verdicts("concepts"), CONCEPT_GUESS),
        "synonym_verdicts": labelled(ranking.signals, synonyms, task.verdicts("synonyms"), SYNONYM_GUESS),
        "names": labelled(*terms, task.verdicts("names"), NAME_SIGNALS),
        "name_verdicts": labelled(*terms, task.verdicts("individuals"), NAME_SIGNALS),
    }


def common_weights(table, examples):
    """The mean of each ontology's own weights, fitted a few times over towards that mean."""
    prior = Logistic(table, dict.fromkeys(examples[0].features, 0.0) | {BIAS: -3.0})
    for strength in (2, 6, 12):
        fits = [prior.fitted(own, strength).weights for own in examples]
        prior = Logistic(table, {feature: mean(own[feature] for own in fits) for feature in prior.weights})
    return prior


def fit(tasks, work):
    """The verdicts are weighed against scores by the weights at hand, so fit twice after a large change."""
    examples = {
        task.name: kept(work / f"{task.name}.discovery", lambda task=task: examples_of(task))
        for task in tasks
    }
    unknown = dict.fromkeys(NAME_SIGNALS, 0.0)
    guesses = {
        "concept_verdicts": (CONCEPT_GUESS, 10.0),
        "synonym_verdicts": (SYNONYM_GUESS, 10.0),
        "names": (unknown, 1.0),
        "name_verdicts": (unknown, 1.0),
    }
    for left_out in each_fold(work):
        used = [own for name, own in examples.items() if fold_of(name) != left_out]
        for table in ("phrases", "candidates", "synonyms"):
            common_weights(table, [own[table] for own in used]).save(COMMAND)
        with_synonyms = [own["duplicates"] for own in used if own["duplicates"].positive.any()]
        duplicates_network(pooled(with_synonyms)).save(COMMAND)
        for table, (guess, strength) in guesses.items():
            Logistic(table, guess | {BIAS: 0.0}).fitted(pooled([own[table] for own in used]), strength).save(
                COMMAND
            )


def rescored(ranking, without=(), self_trained=True):
    """A ranking of the same shortlist, with some signals set to zero."""

    def changed(examples):
        signals = {
            name: values * all(word not in name for word in without)
            for name, values in examples.features.items()
        }
        return replace(examples, features=signals, weight=examples.weight * self_trained)

    ranking = copy.copy(ranking)
    ranking.candidates = copy.copy(ranking.candidates)
    ranking.candidates.is_usable  # noqa: B018 - cached from the whole signals
    for part in (ranking, ranking.candidates):
        part.examples = changed(part.examples)
        for cached in (
            "scores",
            "_own_model",
            "resemblance",
            "omissions",
            "signals",
            "promise",
            "confidences",
            "odds",
            "preferred",
            "duplicates",
        ):
            vars(part).pop(cached, None)
    return ranking


def ablate(tasks):
    changes = {"Nothing": {}, **{group: {"without": words} for group, words in GROUPS.items()}}
    changes["Learning from the ontology at hand"] = {"self_trained": False}
    scores = {name: [] for name in changes}
    for task in tasks:
        ranking = ranking_of(task)
        for name, change in changes.items():
            found = suggestions(rescored(ranking, **change), LIMIT)
            scores[name].append(task.score(Run("enrich", concepts=found.concepts, synonyms=found.synonyms)))
    print("| Without | found@1000 | synonyms@300 |")
    for name, own in scores.items():
        means = (
            mean(one[figure] for one in own if figure in one) for figure in ("found@1000", "synonyms@300")
        )
        print("|", " | ".join([name, *(f"{value:.3f}" for value in means)]), "|")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["fit", "ablate"])
    parser.add_argument("data")
    parser.add_argument("work", type=Path, nargs="?", default=Path("work"))
    arguments = parser.parse_args()
    tasks = [task for task in tasks_in(arguments.data) if task.corpus]
    with threadpool_limits(1):
        return fit(tasks, arguments.work) if arguments.action == "fit" else ablate(tasks)


if __name__ == "__main__":
    main()
