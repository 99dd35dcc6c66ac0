"""Inputs far larger than any that is at hand, grown from real ones."""

import gzip
import json
import random
import string
from collections import Counter
from itertools import product

from ontoenrich.ontology.sources import read_ontology

RARE = 3


def grown_corpus(source, target, words):
    """Copies of a corpus, to so many words. Each respells the rare words, so the vocabulary keeps growing.

    A copy also shuffles the sentences, and adds a reference to each, as a repeated one would be passed over.
    """
    with (gzip.open if source.suffix == ".gz" else open)(source, "rt", encoding="utf-8") as lines:
        documents = list(map(json.loads, lines))
    counts = Counter(word for document in documents for word in document["text"].split())
    rare = {word for word, count in counts.items() if count <= RARE and word.isalpha()}
    rng = random.Random(0)
    marks = (
        "".join(letters) for size in range(3) for letters in product(string.ascii_lowercase, repeat=size)
    )
    with target.open("w", encoding="utf-8") as file:
        for (copy, mark), document in product(enumerate(marks), documents):
            own = [
                word[0] + mark + word[1:] if word in rare else word for word in document["text"].split(" ")
            ]
            text = " ".join(own)
            if copy:
                sentences = text.removesuffix(".").split(". ")
                rng.shuffle(sentences)
                text = " ".join(f"{sentence} [{copy}]." for sentence in sentences)
            print(json.dumps({"id": document["id"] + mark, "text": text}), file=file)
            if (words := words - len(own)) <= 0:
                break
    return target


def large_ontology(source, target, size):
    """New concepts go under real ones, each named by a word of another label and its parent's label."""
    concepts = read_ontology(source).current
    labels = {concept.iri: concept.label("en") for concept in concepts}
    words, rng = sorted({word for label in labels.values() for word in label.split()}), random.Random(0)
    with target.open("w", encoding="utf-8") as file:
        print(
            source.read_text(encoding="utf-8"),
            "@prefix s: <http://www.w3.org/2004/02/skos/core#> .",
            file=file,
        )
        for number in range(size - len(concepts)):
            parent = rng.choice(concepts).iri
            label = json.dumps(f"{rng.choice(words)} {labels[parent]}", ensure_ascii=False)
            print(
                f"<urn:x:{number}> a s:Concept ; s:prefLabel {label}@en ; s:broader <{parent}> .", file=file
            )
    return target
