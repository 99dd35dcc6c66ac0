"""How much of the first page of relations, neighbors, definitions and is-a links a curator would take.

python benchmarks/statements.py DATA [TASK ...]

Verdicts are in labels/TASK-statements.tsv. Entries that have none are printed with their evidence.
"""

import csv
import sys
from collections import defaultdict
from pathlib import Path

import ontoenrich
from ontoenrich.api.inputs import concept_mentions
from ontoenrich.corpus.sources import read_corpora
from ontoenrich.ontology.sources import read_ontology
from tasks import tasks_in

PAGE = 50
WELL_ATTESTED = 5
TASKS = ["astronomy", "economics", "disease", "anatomy", "cyber"]


def first_pages(run, ontology):
    """For each list, the evidence of each statement. A definition is named by its term and its source."""
    neighbors = {}
    for one in run.neighbor_sets:
        pair = sorted([ontology.concepts[one.concept].label(run.language), one.label], key=str.casefold)
        neighbors.setdefault(" ~ ".join(pair), one.evidence[0].text)
    defined = [(one.label, one.definition) for one in run.definitions + run.concepts if one.definition]
    lists = {
        "relations": {one.statement(): one.evidence[0].text for one in run.relations},
        "neighbors": neighbors,
        "definitions": {
            f"{label} @ {quoted.source.document}:{quoted.source.start}": quoted.text
            for label, quoted in defined
        },
        "is_a": {one.statement(): one.evidence[0].text for one in run.is_a},
    }
    return {name: (len(entries), list(entries.items())[:PAGE]) for name, entries in lists.items()}


def verdicts(task):
    path = Path(__file__).with_name("labels") / f"{task.name}-statements.tsv"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    return {(row["list"], row["statement"].casefold()): row["verdict"] for row in rows}


def coverage(run, ontology, corpus):
    mentions, documents = concept_mentions(ontology, corpus), defaultdict(set)
    for term, document in zip(
        mentions.term, corpus.sentence_document[corpus.sentence[mentions.first]], strict=True
    ):
        documents[ontology.current[term].iri].add(document)
    attested = {iri for iri, found in documents.items() if len(found) >= WELL_ATTESTED}
    return f"{len(attested & {one.concept for one in run.neighbor_sets})} of {len(attested)}"


def main(data, *names):
    for task in tasks_in(data, names or TASKS):
        ontology, corpora = read_ontology(task.ontology), read_corpora(task.corpus)
        run, known = ontoenrich.enrich(ontology, corpora), verdicts(task)
        print(f"{task.name}: {coverage(run, ontology, corpora.by_language[0])} have neighbors")
        for name, (length, page) in first_pages(run, ontology).items():
            given = [known.get((name, statement.casefold())) for statement, _ in page]
            print(f"{task.name}: {name}: {given.count('take')} of {len(page)} taken; {length} in all")
            for (statement, text), verdict in zip(page, given, strict=True):
                if verdict is None:
                    print("?", task.name, name, statement, " ".join(text.split()), sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
