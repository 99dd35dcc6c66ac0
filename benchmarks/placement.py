"""Train the prior of the parent ranker, or measure what each signal is worth. Neither reads answers.

python benchmarks/placement.py DATA --train
python benchmarks/placement.py DATA --ablate
"""

import argparse
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from ontoenrich.api.inputs import concept_mentions, encoder_for
from ontoenrich.corpus.sources import read_corpora
from ontoenrich.methods.spontex.measures import closeness
from ontoenrich.mining.counting import SupportIndex
from ontoenrich.mining.sequences import Sequences
from ontoenrich.ontology.sources import read_ontology
from ontoenrich.ranking.logistic import BIAS, Logistic
from ontoenrich.ranking.network import Network, softmax
from ontoenrich.suggest.label_languages import LabelLanguages
from ontoenrich.suggest.placement.features import SIGNALS, Described, Describer, joined
from ontoenrich.suggest.placement.neighbourhood import VIEWS
from ontoenrich.suggest.placement.placer import Placer
from ontoenrich.suggest.placement.ranker import TABLE, Prior, best_first, calibrated
from ontoenrich.suggest.terms import recognise
from published_signals import correlation_and_lift, fitted_profiles
from tasks import tasks_in

HIDDEN, EPOCHS, RATE = 64, 4, 0.004
OTHER_ONTOLOGIES = [
    "pizza/pizza.owl",
    "om-2.0.rdf",
    "eagles.owl",
    "cco/ArtifactOntology.ttl",
    "oeo-physical.omn",
    "psi-mi.obo",
    "silknow/thesaurus.ttl",
    "fabio.jsonld",
]
METHODS = "SPONTEX closeness", "fitted profiles", "ONTOCUBE correlation and lift"
GROUPS = {signal: [signal] for signal in SIGNALS}


@dataclass
class TrainingSet:
    name: str
    described: Described
    parents: list
    typical: int
    concepts: list


def training_examples(
    name, ontology, corpus=None, *, most=1800, model=None, definitions=False, flat=False, language=None
):
    language = corpus.language if corpus else language or LabelLanguages(ontology).codes[0]
    encoder = encoder_for(ontology, model, language)
    reading = recognise(ontology, corpus, []) if corpus else None
    placer = Placer(ontology, language, encoder, reading)
    queries, parents, typical = placer.training_examples(definitions)
    describer = placer.describer
    if flat:
        concepts = {iri: replace(concept, parents=[]) for iri, concept in ontology.concepts.items()}
        describer = Describer(replace(ontology, concepts=concepts), language, encoder, reading)
    return TrainingSet(
        name,
        describer.describe(queries[:most], ""),
        parents[:most],
        typical,
        [q.held_out for q in queries[:most]],
    )


def task_inputs(data):
    for task in tasks_in(data):
        yield (
            task.name,
            read_ontology(task.ontology),
            task.corpus and read_corpora(task.corpus).by_language[0],
        )


def varied_training_sets(data):
    """With and without a corpus, definitions, a model and a hierarchy, since users come with any of these."""
    for name, ontology, corpus in task_inputs(data):
        yield training_examples(name, ontology, corpus, most=1300, definitions=not corpus)
        if corpus and len(ontology.concepts) < 6500:
            yield training_examples(name, ontology, corpus, most=150, model="none")
            yield training_examples(name, ontology, corpus, most=100, flat=True)
    for name in OTHER_ONTOLOGIES:
        ontology = read_ontology(Path(data, "ontologies", name))
        yield training_examples(name, ontology, most=300)
        yield training_examples(name, ontology, most=100, definitions=True)
    yield training_examples(
        "silknow", read_ontology(Path(data, "ontologies/silknow/thesaurus.ttl")), most=300, language="fr"
    )


def trained_prior(training_sets, hidden=HIDDEN):
    described = joined([own.described for own in training_sets])
    sample = described.features[::7].reshape(-1, described.features.shape[2])
    prior = Prior(described.names, sample.mean(axis=0), sample.std(axis=0) + np.float32(0.03), None, {})
    examples = prior.examples(described, [parents for own in training_sets for parents in own.parents])
    rows, start = np.arange(len(examples.true)), Network.random(sample.shape[1], hidden, 0)
    prior.network = start.trained(examples, rows[rows % 16 > 0], EPOCHS, RATE)
    tested = examples[rows[::16]]
    scores = prior.network.scores(tested.features)
    blank = Logistic(TABLE, dict.fromkeys([*best_first(scores, tested.used)[1], BIAS], 0.0))
    prior.calibration, _ = calibrated(scores, tested, blank, 0.1)
    return prior


def train(data):
    prior = trained_prior(list(varied_training_sets(data)))
    prior.save("python benchmarks/placement.py DATA --train")


def published_measures(own, ontology, corpus):
    """What the three published methods say of each held-out concept and candidate, as further features."""
    mentions, terms = concept_mentions(ontology, corpus), len(ontology.current)
    candidate = own.described.candidates.clip(0).ravel()
    term = np.repeat(own.concepts, own.described.candidates.shape[1])
    sentence = corpus.sentence[mentions.first]
    support = SupportIndex(Sequences.of(mentions.term, sentence, corpus.sentence_unit[sentence])).support
    frequency = np.bincount(mentions.term, minlength=terms)
    attested = (frequency[term] > 0) & (frequency[candidate] > 0)
    close = np.zeros(len(term))
    close[attested] = closeness(support, candidate[attested], term[attested])
    profiles = fitted_profiles(ontology, corpus, mentions, terms, own.concepts[: own.typical])
    divergence = profiles.between(candidate, term)
    measures = {
        "SPONTEX closeness": [close],
        "fitted profiles": [np.nan_to_num(divergence), np.isnan(divergence)],
        "ONTOCUBE correlation and lift": correlation_and_lift(corpus, mentions, terms, candidate, term),
    }
    shape = *own.described.candidates.shape, -1
    return {
        name: np.stack(values, axis=1, dtype=np.float32).reshape(shape) for name, values in measures.items()
    }


def held_out_figures(own, features):
    """hit@1, hit@5 and log loss on the typical held-out concepts, for a ranker that starts from no prior."""
    sample = features[::7].reshape(-1, features.shape[2])
    names = list(range(features.shape[2]))
    blank = Prior(names, sample.mean(axis=0), sample.std(axis=0) + np.float32(0.03), None, {})
    examples = blank.examples(Described(own.described.candidates, features, names), own.parents)
    rows, tested = np.arange(len(features)), examples[: own.typical]
    scores, start = np.zeros(tested.true.shape, np.float32), Network.random(sample.shape[1], HIDDEN, 0)
    for half in (rows[0 : own.typical : 2], rows[1 : own.typical : 2]):
        scores[half] = start.trained(examples, np.setdiff1d(rows, half), 5, 0.003).scores(
            tested.features[half]
        )
    true = np.take_along_axis(tested.true, np.argsort(-scores, axis=1), axis=1)
    likelihood = (softmax(scores, tested.used) * tested.true).sum(axis=1).clip(0.003)
    return true[:, 0].mean(), true[:, :5].any(axis=1).mean(), -np.log(likelihood).mean()


def without(described, signals):
    """Zeroed and not removed, so that every variant starts from the same random weights."""
    features = described.features.copy()
    features[..., [described.names.index(f"{signal}: {view}") for signal in signals for view in VIEWS]] = 0
    return features


def ablate(data):
    figures = defaultdict(list)
    for name, ontology, corpus in task_inputs(data):
        own = training_examples(name, ontology, corpus, definitions=not corpus)
        features = own.described.features
        for change, signals in {
            "none": [],
            **{f"without {n}": signals for n, signals in GROUPS.items()},
        }.items():
            figures[change].append(held_out_figures(own, without(own.described, signals)))
        measures = published_measures(own, ontology, corpus) if corpus else {}
        for method in METHODS:
            wider = np.concatenate([features, measures[method]], axis=2) if corpus else features.copy()
            figures[f"with {method}"].append(held_out_figures(own, wider))
    print("| Change | hit@1 | hit@5 | Log loss |")
    for change, values in figures.items():
        print("|", " | ".join([change, *(f"{mean:.3f}" for mean in np.mean(values, axis=0))]), "|")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("--train", action="store_const", const=train, dest="action")
    parser.add_argument("--ablate", action="store_const", const=ablate, dest="action")
    arguments = parser.parse_args()
    with threadpool_limits(1):
        (arguments.action or ablate)(arguments.data)
