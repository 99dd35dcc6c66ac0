"""Build the quality tasks from the public sources that building/sources.toml pins.

python benchmarks/build_tasks.py CLONES DATA [TASK...]

CLONES holds a git clone of each source as OWNER/NAME; for one that is missing, the command to make it is
printed. The tasks go in DATA/tuning and DATA/set-aside, and the further ontologies that placement trains on
in DATA/ontologies. They keep their makers' licences: don't commit them.
"""

import argparse
import json
from pathlib import Path

from building import corpora, vocabularies
from building.clones import ONTOLOGIES, SOURCES, Unavailable, files_of
from building.hiding import write_hidden, write_task
from names import shuffled


def read(readers, source, clones):
    return getattr(readers, source["reader"])(files_of(source, clones), **source.get("options", {}))


def documents_of(source, clones):
    """Without repeats. A source with a `sample` gives that many."""
    by_text = {text: name for name, text in read(corpora, source, clones) if text.strip()}
    documents = {name: text for text, name in by_text.items()}
    chosen = set(shuffled(documents, 0)[: source.get("sample")])
    return {name: text for name, text in documents.items() if name in chosen}


def write_split(folder, source, clones):
    """A published split of a taxonomy: no corpus, and a definition for each term."""
    glossary, *tables = files_of(source, clones).values()
    definitions = {
        term: text if isinstance(text, str) else text[0] for term, text in json.loads(glossary).items()
    }
    edges, terms, parents = (table.decode().strip().splitlines() for table in tables)
    answers = [
        {"label": term, "synonyms": [], "parents": [vocabularies.minted_iri(parent)]}
        for term, parent in zip(terms, parents, strict=True)
    ]
    write_task(
        folder,
        vocabularies.taxonomy([edge.split("\t")[-2:] for edge in edges], definitions, "en"),
        {"language": "en", "concepts": answers, "synonyms": []},
        [["term", "definition"], *([term, definitions[term]] for term in terms)],
    )


def build(folder, task, clones):
    if "split" in task:
        return write_split(folder, task["split"], clones)
    vocabulary = read(vocabularies, task["ontology"], clones)
    return write_hidden(folder, vocabulary, documents_of(task["corpus"], clones), task.get("language", "en"))


def copy_ontologies(folder, sources, clones):
    """Names every missing clone at once."""
    folder.mkdir(parents=True, exist_ok=True)
    lacks = []
    for name, source in sources.items():
        try:
            (content,) = files_of(source, clones).values()
            (folder / name).write_bytes(content)
        except Unavailable as lack:
            lacks.append(str(lack))
    if lacks:
        raise Unavailable("; ".join(lacks))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("tasks", nargs="*")
    arguments = parser.parse_args()
    if unknown := set(arguments.tasks) - SOURCES.keys():
        parser.error(f"no task {', '.join(sorted(unknown))}; there are {', '.join(SOURCES)}")
    unbuilt = []
    for name in arguments.tasks or SOURCES:
        try:
            if name == ONTOLOGIES:
                copy_ontologies(arguments.data / name, SOURCES[name], arguments.clones)
            else:
                build(arguments.data / SOURCES[name]["use"] / name, SOURCES[name], arguments.clones)
            print(f"{name}: built", flush=True)
        except Unavailable as lack:
            unbuilt.append(f"{name}: not built: {lack}")
    if unbuilt:
        raise SystemExit("\n".join(unbuilt))


if __name__ == "__main__":
    main()
