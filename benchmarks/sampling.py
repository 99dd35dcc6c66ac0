"""What `enrich` loses by holding only a sample of a corpus, measured on one that it can hold whole.

python benchmarks/sampling.py TASK [--one-in 8]

TASK is a task's folder. Its corpus should have millions of words.
"""

import argparse
from pathlib import Path

import ontoenrich
from ontoenrich.corpus.sources import analyse, read_documents
from ontoenrich.ontology.sources import read_ontology
from ontoenrich.suggest import sampling
from tasks import Task

FIRST = 100
NAMES = {
    "concepts": lambda one: one.label,
    "synonyms": lambda one: (one.iri, one.label),
    "relations": lambda one: (one.subject.label, one.object.label),
    "is_a": lambda one: (one.iri, one.parent.iri),
    "definitions": lambda one: one.iri,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", type=lambda text: Task(Path(text)))
    parser.add_argument("--one-in", type=int, default=8)
    arguments = parser.parse_args()
    task, ontology = arguments.task, read_ontology(arguments.task.ontology)
    documents = read_documents(task.corpus, task.language, ())

    def run(corpora):
        return ontoenrich.enrich(task.ontology, corpora)

    corpora = analyse(documents)
    whole = run(corpora)
    runs = {"Whole": whole}
    sampling.MOST_TOKENS = len(corpora.by_language[0].form) // arguments.one_in
    sampling.FREQUENT //= arguments.one_in
    for name, share in ("Sample", sampling.EVEN_SHARE), ("Even sample", 1.0):
        sampling.EVEN_SHARE = share
        runs[name] = run(analyse(documents, lambda analysed: sampling.held_for(ontology, analysed)))
    for name, made in runs.items():
        kept = {
            kind: len(set(map(key, getattr(made, kind))) & set(map(key, getattr(whole, kind)[:FIRST])))
            for kind, key in NAMES.items()
        }
        print(name, task.score(made), f"of the whole's first {FIRST}:", kept)


if __name__ == "__main__":
    main()
