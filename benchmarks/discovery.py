"""Fit and measure the rankers of new terms and synonyms.

python benchmarks/discovery.py score DATA    hidden items found, and the share of each top 50 that is good
python benchmarks/discovery.py ablate DATA   the same without each group of signals, and with unseen priors
python benchmarks/discovery.py fit DATA      write the prior weights; this never reads a task's answers
"""

import argparse
import copy
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path
from statistics import mean

import numpy as np

from ontoenrich.corpus.sources import read_corpora
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import plain
from ontoenrich.ontology.sources import read_ontology
from ontoenrich.ranking import tables
from ontoenrich.ranking.logistic import BIAS, Examples, Logistic
from ontoenrich.suggest.discovery import rank, suggestions
from ontoenrich.suggest.encoder import load_encoder
from ontoenrich.suggest.terms.lexicon import Lexicon
from ontoenrich.suggest.terms.survey import Survey
from tasks import tasks_in

COMMAND = "python benchmarks/discovery.py fit DATA"
LIMIT, PAGE = 1000, 50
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
    "shared words": ["overlap", "rare word", "hold it", "holds it"],
}


def survey_of(task):
    corpus = read_corpora(task.corpus).by_language[0]
    return Survey(Lexicon(read_ontology(task.ontology), corpus.language), corpus, ())


def ranking_of(task, survey, model):
    return rank(survey, load_encoder(model, survey.corpus.language, task.name), (), LIMIT)


def common_weights(name, examples):
    """The mean of each ontology's own weights, fitted a few times over towards that mean."""
    prior = Logistic(name, dict.fromkeys(examples[0].features, 0.0) | {BIAS: -3.0})
    for strength in (2, 6, 12):
        fits = [prior.fitted(own, strength).weights for own in examples]
        prior = Logistic(name, {feature: mean(own[feature] for own in fits) for feature in prior.weights})
    prior.save(COMMAND)


def labelled(signals, texts, judged, names):
    rows = [row for row, text in enumerate(texts) if plain(text) in judged]
    taken = np.array([judged[plain(texts[row])] for row in rows])
    return {name: signals[name][rows] for name in names}, taken


def curator_weights(table, parts, start):
    signals = {name: np.concatenate([own[name] for own, _ in parts]) for name in parts[0][0]}
    taken = np.concatenate([taken for _, taken in parts])
    examples = Examples(signals, taken, np.ones(len(taken)))
    Logistic(table, start | {BIAS: 0.0}).fitted(examples, 10.0).save(COMMAND)


def fit_verdicts(rankings):
    concepts, synonyms = [], []
    for task, ranking in rankings:
        candidates, lexicon = ranking.candidates, ranking.survey.lexicon
        judged = task.verdicts("concepts")
        concepts.append(labelled(candidates.signals, candidates.labels, judged, CONCEPT_GUESS))
        pairs = zip(ranking.row, ranking.concept, strict=True)
        texts = [f"{candidates.labels[row]} = {lexicon.label(concept)}" for row, concept in pairs]
        synonyms.append(labelled(ranking.signals, texts, task.verdicts("synonyms"), SYNONYM_GUESS))
    curator_weights("concept_verdicts", concepts, CONCEPT_GUESS)
    curator_weights("synonym_verdicts", synonyms, SYNONYM_GUESS)


def fit(tasks, model):
    surveys = [survey_of(task) for task in tasks]
    common_weights("phrases", [survey.examples for survey in surveys])
    rankings = [(task, ranking_of(task, survey, model)) for task, survey in zip(tasks, surveys, strict=True)]
    fit_rankers(rankings)
    fit_verdicts([(task, rescored(ranking)) for task, ranking in rankings])


def fit_rankers(rankings):
    common_weights("candidates", [ranking.candidates.examples for _, ranking in rankings])
    common_weights("synonyms", [ranking.examples for _, ranking in rankings])


def rescored(ranking, without=(), self_trained=True):
    """A ranking of the same shortlist under the present priors, with some signals set to zero."""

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
        for cached in ("scores", "signals", "promise", "confidences", "odds", "duplicate_odds"):
            vars(part).pop(cached, None)
    return ranking


def figures(task, ranking):
    discovered = suggestions(ranking, LIMIT)
    concepts, synonyms = discovered.concepts, discovered.synonyms
    found = task.score(Run("enrich", concepts=concepts, synonyms=synonyms))
    del found["found+placed"]
    pages = {
        "concepts": [c.label for c in concepts],
        "synonyms": [f"{s.label} = {s.concept}" for s in synonyms],
    }
    for kind, texts in pages.items():
        judged = task.verdicts(kind)
        read = [judged[plain(text)] for text in texts[:PAGE] if plain(text) in judged]
        found[f"good {kind}"], found[f"read {kind}"] = sum(read) / max(len(read), 1), len(read) / PAGE
    return found


def show(name, rows):
    print(
        "|",
        " | ".join([name, *(f"{mean(row[column] for row in rows):.3f}" for column in rows[0])]),
        "|",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["score", "ablate", "fit"])
    parser.add_argument("data")
    parser.add_argument("--model")
    arguments = parser.parse_args()
    tasks = [task for task in tasks_in(arguments.data) if task.corpus]
    if arguments.action == "fit":
        return fit(tasks, arguments.model)
    rankings = [(task, ranking_of(task, survey_of(task), arguments.model)) for task in tasks]
    rows = [figures(task, ranking) for task, ranking in rankings]
    print("| |", " | ".join(rows[0]), "|")
    for task, row in zip(tasks, rows, strict=True):
        show(task.name, [row])
    show("mean", rows)
    return ablate(rankings) if arguments.action == "ablate" else None


def ablate(rankings):
    for group, signals in GROUPS.items():
        show(f"without {group}", [figures(task, rescored(ranking, signals)) for task, ranking in rankings])
    show("priors alone", [figures(task, rescored(ranking, self_trained=False)) for task, ranking in rankings])
    unseen = []
    tables.folder = Path(shutil.copytree(tables.SHIPPED, Path(tempfile.mkdtemp(), "weights")))
    for task, ranking in rankings:
        others = [pair for pair in rankings if pair[0] is not task]
        fit_rankers(others)
        fit_verdicts([(other, rescored(its)) for other, its in others])
        unseen.append(figures(task, rescored(ranking)))
        show(f"{task.name}, priors from the other tasks", unseen[-1:])
    show("mean, priors from the other tasks", unseen)


if __name__ == "__main__":
    main()
