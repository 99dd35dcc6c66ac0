"""Build the quality tasks from the public sources that building/sources.toml pins.

python benchmarks/build_tasks.py CLONES DATA [TASK...]

CLONES holds a git clone of each source as OWNER/NAME; for one that is missing, the command to make it is
printed. The tasks go in DATA/tuning and DATA/set-aside. They keep their makers' licences: don't commit them.
"""

import argparse
import json
import tomllib
from pathlib import Path

from building import corpora, vocabularies
from building.clones import Unavailable, files_of
from building.hiding import write_hidden, write_task
from names import shuffled

SOURCES = Path(__file__).with_name("building") / "sources.toml"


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


def main():
    tasks = tomllib.loads(SOURCES.read_text(encoding="utf-8"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("tasks", nargs="*")
    arguments = parser.parse_args()
    if unknown := set(arguments.tasks) - tasks.keys():
        parser.error(f"no task {', '.join(sorted(unknown))}; there are {', '.join(tasks)}")
    unbuilt = []
    for name in arguments.tasks or tasks:
        try:
            build(arguments.data / tasks[name]["use"] / name, tasks[name], arguments.clones)
            print(f"{name}: built", flush=True)
        except Unavailable as lack:
            unbuilt.append(f"{name}: not built: {lack}")
    if unbuilt:
        raise SystemExit("\n".join(unbuilt))


if __name__ == "__main__":
    main()
