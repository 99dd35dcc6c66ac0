"""Fit and measure the rules that `enrich` offers.

python benchmarks/relations.py fit DATA              write the weights, from the tasks in FITTED_ON
python benchmarks/relations.py score DATA [TASK...]  concepts with a rule, and the share that is true

The verdicts in labels/TASK-relations.tsv are model-labelled. Each is on a rule and one sentence: "take" if
the sentence states it and a curator would want it, "true" if it only states it, or else "leave". `score`
prints the rules that have no verdict.
"""

import argparse
import random
from pathlib import Path

import numpy as np

import ontoenrich
from ontoenrich.api.inputs import encoder_for
from ontoenrich.corpus.sources import read_corpora
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import plain
from ontoenrich.ontology.sources import read_ontology
from ontoenrich.ranking.logistic import BIAS, Examples, Logistic
from ontoenrich.suggest import pipeline
from ontoenrich.suggest.parsing.clauses import DOUBTS, HARMLESS
from ontoenrich.suggest.statements.clauses import clauses
from ontoenrich.suggest.statements.relations import WEIGHTS, candidates
from tasks import tasks_in

FITTED_ON = ["anatomy", "astronomy", "cyber", "disease", "economics", "encyclopedia-fr", "energy"]
WORTH = {"take": 1.0, "true": 0.6, "leave": 0.0}
PAGE, LIMIT = 50, 1000
STRENGTH = 4.0  # Of the pull toward the guess.
GUESS = {
    **{doubt: 0.0 if doubt in HARMLESS else -0.6 for doubt in DOUBTS},
    **dict.fromkeys(
        ["subject pointed to", "object pointed to", "subject loses a noun", "disagreement"], -1.5
    ),
    **dict.fromkeys(["object loses a noun", "subject loses an adjective", "object goes on", "heading"], -1.0),
    **dict.fromkeys(["subject hangs on a preposition", "verb follows", "participle", "past"], -1.0),
    **dict.fromkeys(["object loses an adjective", "subject definite", "object definite", "hedged"], -0.3),
    **dict.fromkeys(["subject counted", "object counted", "nominalisation", "carried subject"], -0.2),
    "possession": -1.0,
    "no verb": -1.2,
    "listed label": 0.8,
    "learned label": 2.0,
    "label's pairs": 0.05,
    "rare verb": 0.2,
    "seldom a verb": -1.0,
    "usual frame": 0.8,
    "phrases": -0.3,
    "phrase of one word": -0.6,
    "phrase's uses": 0.2,
    "termhood": 0.1,
    "commonness": -0.4,
    "other sense": -0.8,
    "dependence": -1.5,
    "agency": -1.0,
    "names": -0.1,
    "trust": 1.0,
    "readability": 0.2,
    "distance": -0.2,
    "other statements": 0.8,
    "surprise": 0.15,
    "likeness": 1.2,
    BIAS: 0.6,
}


def verdicts(task):
    path = Path(__file__).with_name("labels") / f"{task.name}-relations.tsv"
    lines = path.read_text(encoding="utf-8").splitlines()[1:] if path.exists() else []
    return {(plain(rule), source): verdict for rule, source, verdict in (line.split("\t") for line in lines)}


def source_of(passage):
    return f"{passage.document}:{passage.start}"


def reading_for(task):
    ontology, corpus = read_ontology(task.ontology), read_corpora(task.corpus).by_language[0]
    encoder = encoder_for(ontology, None, corpus.language)
    work = pipeline.Work(ontology, corpus, encoder, (), (), LIMIT, Run("enrich"))
    for stage in pipeline.STAGES[: pipeline.STAGES.index(pipeline.mentions) + 1]:
        stage(work)
    return work.reading, encoder


def examples(task, reading, encoder):
    found, ends, known = candidates(reading, encoder), clauses(reading).ends, verdicts(task)
    worth = {}
    for row, clause in enumerate(found.clauses):
        rule = f"{ends[clause.subject].label} –{clause.predicate.label}→ {ends[clause.object].label}"
        if verdict := known.get(
            (plain(rule), source_of(reading.corpus.evidence(clause.sentence, clause.marks)))
        ):
            worth[row] = WORTH[verdict]
    features = {name: values[list(worth)] for name, values in found.features.items()}
    return Examples(features, np.array(list(worth.values())), np.ones(len(worth)))


def fitted(parts):
    features = {name: np.concatenate([part.features[name] for part in parts]) for name in parts[0].features}
    worth = np.concatenate([part.positive for part in parts])
    return Logistic(WEIGHTS, GUESS).fitted(Examples(features, worth, np.ones(len(worth))), STRENGTH)


def score(task, run):
    rules, known = [rule for rule in run.relations if not rule.flags], verdicts(task)
    concepts = {end.iri for rule in rules for end in (rule.subject, rule.object)} - {None}
    print(f"{task.name}: {len(rules)} rules; {len(concepts)} concepts have one")
    samples = {"first": rules[:PAGE], "random": random.Random(0).sample(rules, min(PAGE, len(rules)))}
    for name, sample in samples.items():
        given = [known.get((plain(rule.statement()), source_of(rule.evidence[0]))) for rule in sample]
        taken, true = given.count("take"), given.count("take") + given.count("true")
        print(f"{task.name}: {name} {len(sample)}: {true} true, {taken} taken, {given.count(None)} unread")
        for rule, verdict in zip(sample, given, strict=True):
            if verdict is None:
                passage = rule.evidence[0]
                print(
                    "?",
                    task.name,
                    rule.statement(),
                    source_of(passage),
                    " ".join(passage.text.split()),
                    sep="\t",
                )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=["fit", "score"])
    parser.add_argument("data")
    parser.add_argument("tasks", nargs="*")
    arguments = parser.parse_args()
    if arguments.command == "fit":
        parts = [examples(task, *reading_for(task)) for task in tasks_in(arguments.data, FITTED_ON)]
        fitted(parts).save("python benchmarks/relations.py fit DATA")
    else:
        for task in (task for task in tasks_in(arguments.data, arguments.tasks) if task.corpus):
            score(task, ontoenrich.enrich(task.ontology, task.corpus))
