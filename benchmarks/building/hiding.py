"""Choose what a task hides, and write its folder."""

import csv
import json
from collections import Counter

from names import document_counts, name_key, shuffled

MOST_CONCEPTS, MOST_SYNONYMS, FEWEST_SYNONYMS, SEED = 200, 100, 20, 0


def concepts_of(vocabulary, language):
    concepts = vocabulary.concepts(language)
    for concept in concepts.values():
        concept.parents = [parent for parent in concept.parents if parent in concepts]
    return concepts


def choose(concepts, texts):
    """Half of the leaves and half of the synonyms whose name is unambiguous and in two documents.

    Gives the leaves' IRIs, and the synonyms by their concept and name key.
    """
    meanings = Counter(
        key for one in concepts.values() for key in set(map(name_key, [one.label, *one.synonyms]))
    )
    counts = document_counts(texts, meanings, longest=5)

    def recoverable(name):
        return len(name) > 2 and meanings[name_key(name)] == 1 and counts[name_key(name)] > 1

    def half(entries, most):
        return shuffled(entries, SEED)[: min(most, len(entries) // 2)]

    leaves = concepts.keys() - {parent for one in concepts.values() for parent in one.parents}
    leaves = [
        iri for iri in leaves if (one := concepts[iri]).hideable and one.parents and recoverable(one.label)
    ]
    hidden = set(half(leaves, MOST_CONCEPTS))
    synonyms = {
        (iri, name_key(name)): name
        for iri in concepts.keys() - hidden
        for name in filter(recoverable, concepts[iri].synonyms)
        if name_key(name) != name_key(concepts[iri].label)
    }
    return hidden, dict(half(synonyms.items(), MOST_SYNONYMS))


def write_hidden(folder, vocabulary, documents, language):
    concepts = concepts_of(vocabulary, language)
    hidden, synonyms = choose(concepts, documents.values())
    answers = sorted((_record(concepts[iri]) for iri in sorted(hidden)), key=lambda answer: answer["label"])
    names = [{"iri": iri, "label": name} for (iri, _), name in sorted(synonyms.items())]
    write_task(
        folder,
        vocabulary.without(hidden, synonyms),
        {
            "language": language,
            "concepts": answers,
            "synonyms": names if len(names) >= FEWEST_SYNONYMS else [],
        },
        [["term"], *([answer["label"]] for answer in answers)],
    )
    lines = (
        json.dumps({"id": name, "text": text}, ensure_ascii=False) + "\n" for name, text in documents.items()
    )
    (folder / "corpus.jsonl").write_bytes("".join(lines).encode())


def write_task(folder, vocabulary, answers, terms):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"ontology{vocabulary.suffix}").write_bytes(vocabulary.to_bytes())
    left = {iri: _record(one) for iri, one in sorted(concepts_of(vocabulary, answers["language"]).items())}
    for name, content in {"concepts.json": left, "answers.json": answers}.items():
        (folder / name).write_bytes(json.dumps(content, ensure_ascii=False).encode())
    with (folder / "terms.tsv").open("w", encoding="utf-8", newline="") as table:
        csv.writer(table, dialect="excel-tab", lineterminator="\n").writerows(terms)


def _record(concept):
    return {"label": concept.label, "synonyms": concept.synonyms, "parents": concept.parents}
