"""Statistical profiles: the fit against SciPy's nnls, memory at 5,000 concepts, and held-out placement.

python benchmarks/profiles.py DATA [speed] [memory] [placement] [--tasks NAME...] [--set-aside]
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
from scipy import sparse
from scipy.optimize import nnls
from threadpoolctl import threadpool_limits

import ontoenrich
from ontoenrich.api.methods import find_terms
from ontoenrich.api.profiles import usual_frequency
from ontoenrich.corpus.arrays import Tag
from ontoenrich.corpus.sources import read_corpora
from ontoenrich.methods.profiles.collocations import Text, commonest
from ontoenrich.methods.profiles.distances import concept_graph, distance_by_steps, steps_between
from ontoenrich.methods.profiles.divergence import Profiles
from ontoenrich.methods.profiles.fitting import fit_weights
from ontoenrich.methods.profiles.placement import NEAREST, Placement
from ontoenrich.methods.profiles.propositions import propose
from ontoenrich.methods.profiles.refinement import USUAL_PROPERTIES, Settings, name_words
from ontoenrich.methods.profiles.smoothing import ppmi_vectors
from ontoenrich.ontology.sources import read_ontology
from ontoenrich.suggest.terms import recognise
from tasks import tasks_in


def timed(function, *arguments):
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def speed(options):
    (task,) = tasks_in(options.data, ["astronomy"])
    reading = recognise(read_ontology(task.ontology), read_corpora(task.corpus).by_language[0], [])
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
    documents = tasks_in(options.data, ["computing"])[0].corpus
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


def placement(options):
    """Every fifth attested concept is held out, and placed by the votes of its nearest concepts."""
    print("| Task | Held out | Ours: first | In five | Plain PPMI | PPMI, our properties | Zero weights |")
    for task in (task for task in tasks_in(options.data, options.tasks, options.set_aside) if task.corpus):
        ontology, corpus = read_ontology(task.ontology), read_corpora(task.corpus).by_language[0]
        reading = find_terms(ontology, corpus).reading
        text = Text(corpus, reading.mentions, len(reading.terms))
        frequency = np.bincount(text.mentions.term, minlength=text.terms)[: len(ontology.current)]
        concepts = np.flatnonzero(frequency >= usual_frequency(corpus))
        run = propose(
            ontology, text, reading.terms, reading.termhood, Settings(), usual_frequency(corpus), None
        )
        if run.held_out:
            baselines = (by_cosine(ontology, text, concepts, plain).top_five for plain in (True, False))
            shares = run.held_out.first, run.held_out.top_five, *baselines, run.statistics["zero_weights"]
            print(
                f"| {task.name} | {run.held_out.concepts} |",
                *(f"{share:.2f} |" for share in shares),
                flush=True,
            )


def by_cosine(ontology, text, concepts, plain):
    """The same votes, from the concepts that are nearest by the cosine of their PPMI vectors."""

    def nearest_without(held, kept):
        known = concepts[kept]
        counts = text.count_collocators(Settings.window, content_only=not plain)
        counts = counts[:, commonest(counts[known], text.corpus.lemmas, None if plain else USUAL_PROPERTIES)]
        if not plain:
            counts = sparse.hstack([counts, name_words(text, known, USUAL_PROPERTIES)[1]], format="csr")
        vectors = ppmi_vectors(counts, known)
        cosines = (vectors[concepts[held]] @ vectors[known].T).toarray()
        return known[np.argsort(-cosines, kind="stable")[:, :NEAREST]]

    votes = Placement(ontology, text.corpus.language)
    votes.calibrate(concepts, nearest_without)
    return votes.held_out


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, memory, placement)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--properties", type=int, default=1000, help="nnls takes minutes on 2,000")
    parser.add_argument("--tasks", nargs="+", default=())
    parser.add_argument("--set-aside", action="store_true")
    options = parser.parse_args()
    for name in options.parts:
        parts[name](options)
