"""How much of the first page of each of `enrich`'s lists a curator would take.

python benchmarks/first_page.py DATA [TASK ...]

Model-labelled verdicts are in labels/. Entries that have none are printed with their evidence.
"""

import sys
from collections import defaultdict

import ontoenrich
from ontoenrich.api.inputs import concept_mentions
from ontoenrich.corpus.sources import read_corpora
from ontoenrich.model.suggestions import plain
from ontoenrich.ontology.sources import read_ontology
from tasks import tasks_in

PAGE = 50
WELL_ATTESTED = 5


def first_pages(run, ontology):
    """For each list, the evidence of each statement. A definition is named by its term and its source."""
    neighbors = {}
    for one in run.neighbor_sets:
        pair = sorted([ontology.concepts[one.concept].label(run.language), one.label], key=str.casefold)
        neighbors.setdefault(" ~ ".join(pair), one.evidence[0].text)
    defined = [(one.label, one.definition) for one in run.definitions + run.concepts if one.definition]
    lists = {
        "concepts": {one.label: one.evidence[0].text for one in run.concepts},
        "synonyms": {f"{one.label} = {one.concept}": one.evidence[0].text for one in run.synonyms},
        "neighbors": neighbors,
        "definitions": {
            f"{label} @ {quoted.source.document}:{quoted.source.start}": quoted.text
            for label, quoted in defined
        },
        "is_a": {one.statement(): one.evidence[0].text for one in run.is_a},
    }
    return {name: (len(entries), list(entries.items())[:PAGE]) for name, entries in lists.items()}


def coverage(run, ontology, corpus):
    mentions, documents = concept_mentions(ontology, corpus), defaultdict(set)
    for term, document in zip(
        mentions.term, corpus.sentence_document[corpus.sentence[mentions.first]], strict=True
    ):
        documents[ontology.current[term].iri].add(document)
    attested = {iri for iri, found in documents.items() if len(found) >= WELL_ATTESTED}
    return f"{len(attested & {one.concept for one in run.neighbor_sets})} of {len(attested)}"


def main(data, *names):
    for task in (task for task in tasks_in(data, names) if task.corpus):
        ontology, corpora = read_ontology(task.ontology), read_corpora(task.corpus)
        run = ontoenrich.enrich(ontology, corpora)
        print(f"{task.name}: {coverage(run, ontology, corpora.by_language[0])} have neighbors")
        for name, (length, page) in first_pages(run, ontology).items():
            known = task.verdicts(name)
            given = [known.get(plain(statement)) for statement, _ in page]
            taken = f"{given.count(True)} of {len(page)} taken" if known else "not read"
            print(f"{task.name}: {name}: {taken}; {length} in all")
            for (statement, text), verdict in zip(page, given, strict=True):
                if known and verdict is None:
                    print("?", task.name, name, statement, " ".join(text.split()), sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
