"""Statistical profiles: the fit against SciPy's nnls, memory at 5,000 concepts, and the zero weights.

python benchmarks/profiles.py DATA [speed] [memory] [zeros]
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np
from scipy.optimize import nnls
from threadpoolctl import threadpool_limits

import ontoenrich
from ontoenrich.corpus.arrays import Tag
from ontoenrich.corpus.sources import read_corpora
from ontoenrich.methods.profiles.collocations import Text, commonest
from ontoenrich.methods.profiles.distances import concept_graph, distance_by_steps, steps_between
from ontoenrich.methods.profiles.divergence import Profiles
from ontoenrich.methods.profiles.fitting import fit_weights
from ontoenrich.methods.profiles.refinement import Settings
from ontoenrich.ontology.sources import read_ontology
from ontoenrich.suggest.terms import recognise


def task(data, name):
    folder = data / "bench/tasks" / name
    return next(folder.glob("ontology.*")), folder / "corpus.jsonl"


def timed(function, *arguments):
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def speed(options):
    ontology, corpus = task(options.data, "astronomy")
    reading = recognise(read_ontology(ontology), read_corpora(corpus).by_language[0], [])
    concepts = np.argsort(-np.bincount(reading.mentions.term), kind="stable")[:200]
    counts = Text(reading.corpus, reading.mentions, len(reading.terms)).count_collocators(Settings.window)
    lemmas = commonest(counts[concepts], reading.corpus.lemmas, options.properties)
    profiles = Profiles.from_counts(lemmas, lemmas, counts[:, lemmas], concepts, Settings.smoothing).of(
        concepts
    )
    steps = steps_between(concept_graph(reading.ontology, "path"), concepts)
    by_steps = distance_by_steps("path", Settings.max_path)

    pairs = np.concatenate([row * np.log(row / profiles) for row in profiles])
    wanted = by_steps[steps].ravel()
    with threadpool_limits(1):
        ours, our_time = timed(fit_weights, profiles, steps, by_steps)
        (theirs, _), their_time = timed(nnls, pairs, wanted)
    objectives = [np.sum((pairs @ weights - wanted) ** 2) for weights in (ours, theirs)]
    assert np.isclose(*objectives, rtol=1e-9), objectives
    print(f"200 concepts, {len(lemmas)} properties: objectives {objectives[0]:.9f} and {objectives[1]:.9f}")
    print(f"  {our_time:.3f} s against {their_time:.1f} s: {their_time / our_time:.0f} times faster")


def memory(options):
    """The whole command, on a random tree of the large corpus's commonest nouns."""
    documents = options.data / "bench/timing/corpus.jsonl.gz"
    corpus = read_corpora(documents).by_language[0]
    nouns = Counter(corpus.lemma[corpus.tag <= Tag.PROPER].tolist()).most_common(5300)
    chance = np.random.default_rng(0)
    lines = ["@prefix : <https://example.org/> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> ."]
    for number, (lemma, _) in enumerate(nouns):
        lines.append(f":c{number} a skos:Concept; skos:prefLabel {json.dumps(corpus.lemmas[lemma])} .")
        if number:
            lines.append(f":c{number} skos:broader :c{chance.integers(number)} .")
    with tempfile.TemporaryDirectory() as folder:
        ontology, run = Path(folder, "nouns.ttl"), Path(folder, "run.json")
        ontology.write_text("\n".join(lines), "utf-8")
        command = [sys.executable, "-m", "ontoenrich", "profiles", ontology, documents, "-o", run]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        concepts = ontoenrich.Run.load(run).statistics["attested_concepts"]
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = usage.ru_utime + usage.ru_stime
    print(f"{concepts:,} attested concepts: peak {usage.ru_maxrss / 2**20:.2f} GB, {seconds:.0f} s of CPU")


def zeros(options):
    for name in ("astronomy", "cyber", "disease"):
        run = ontoenrich.profiles(*task(options.data, name))
        found = run.statistics
        print(
            f"{name}: {found['attested_concepts']} concepts, {found['properties']} properties, "
            f"{found['zero_weights']:.0%} of the weights zero; {run.held_out}"
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, memory, zeros)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--properties", type=int, default=1000, help="nnls takes minutes on 2,000")
    options = parser.parse_args()
    for name in options.parts:
        parts[name](options)
