"""CPU time to read an ontology with an empty cache and again, and to add ten concepts to it.

python benchmarks/ontology_reading.py [--generate CONCEPTS] FILE ...
"""

import argparse
import os
import random
import tempfile
import time
from pathlib import Path

from ontoenrich.model.changes import Change, Value
from ontoenrich.ontology import vocabulary as v
from ontoenrich.ontology.sources import read_ontology
from ontoenrich.ontology.writers.files import insert


def generate(path, concepts):
    choose = random.Random(0).randrange
    stanzas = (
        f'[Term]\nid: EX:{n:07}\nname: concept {n}\ndef: "The concept with number {n}." [PMID:{n}]\n'
        f'synonym: "term {n}" EXACT []\nis_a: EX:{choose(n or 1):07}\n'
        f"relationship: part_of EX:{choose(n or 1):07}\n\n"
        for n in range(concepts)
    )
    path.write_text("format-version: 1.2\n\n" + "".join(stanzas))
    return path


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="*")
    parser.add_argument("--generate", type=int, metavar="CONCEPTS", help="also time a generated OBO file")
    options = parser.parse_args()
    print("| File | MB | Concepts | First read | Second read | Adding |")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ONTOENRICH_CACHE"] = folder
        generated = [generate(Path(folder, "generated.obo"), options.generate)] if options.generate else []
        for path in options.files + generated:
            first = timed(read_ontology, path)[1]
            ontology, second = timed(read_ontology, path)
            parent = Value(ontology.current[0].iri, is_iri=True)
            new = [f"{v.OBO}NEW_{number}" for number in range(10)]
            changes = [Change("declare", "concept", iri, Value(v.OWL_CLASS, is_iri=True)) for iri in new]
            changes += [Change("subclass", "parent", iri, parent) for iri in new]
            adding = timed(insert, path, changes)[1]
            size = f"{path.stat().st_size / 1e6:.1f} | {len(ontology.concepts):,}"
            times = f"{first:.2f} s | {second:.2f} s | {adding:.1f} s"
            print(f"| {path.parent.name}/{path.name} | {size} | {times} |")


if __name__ == "__main__":
    main()
