"""Text to token arrays, against NLTK's sentence splitter, word tokenizer and Snowball stemmer.

    python benchmarks/text.py DATA/bench/tasks/astronomy/corpus.jsonl DATA/bench/timing/corpus.jsonl.gz
    python benchmarks/text.py DATA/bench/timing/corpus.jsonl.gz --grow 10

Each figure is the CPU time of a fresh process, from texts in memory, with dictionaries still to load.
"""

import argparse
import os
import random
import re
import resource
import string
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from ontoenrich.corpus.detection import detect_languages
from ontoenrich.corpus.gathering import gather
from ontoenrich.corpus.sources import read_corpora

SNOWBALL = {"en": "english", "fr": "french", "de": "german"}


def texts_of(path, copies=1):
    """In each further copy, a tenth of the long words are new."""
    texts = [document.text for document in gather([path]).documents]
    grown, chance = list(texts), random.Random(0)
    for copy in range(1, copies):
        mark = string.ascii_lowercase[copy % 26] + "o"

        def renamed(word, mark=mark):
            return mark + word[0] if chance.random() < 0.1 else word[0]

        grown += [f"{copy}. " + re.sub(r"\b[a-z]{7,}", renamed, text) for text in texts]
    return grown


def ours(path, copies=1, added=()):
    texts = [*added, *texts_of(path, copies)]
    start = time.process_time()
    corpus = read_corpora(list(enumerate(texts))).by_language[0]
    seconds = time.process_time() - start
    return (
        seconds,
        len(corpus.form),
        len(corpus.forms),
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10,
    )


def nltk_seconds(path, language):
    from nltk.stem import SnowballStemmer
    from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer

    texts = texts_of(path)
    start = time.process_time()
    sentences, words, stemmer = PunktSentenceTokenizer(), NLTKWordTokenizer(), SnowballStemmer(language)
    for text in texts:
        for sentence in sentences.tokenize(text):
            [stemmer.stem(word) for word in words.tokenize(sentence)]
    return time.process_time() - start


def fresh(function, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def compare(path):
    cold, tokens, _, _ = fresh(ours, path)
    again, *_ = fresh(ours, path, 1, [texts_of(path)[0] + " Addendum."])
    theirs = fresh(nltk_seconds, path, SNOWBALL[detect_languages(texts_of(path)[:20])[0]])
    print(
        f"{path}: {tokens:,} tokens, {cold:.2f} s, NLTK {theirs:.2f} s: {theirs / cold:.1f} times as fast; "
        f"with one more document {again:.2f} s"
    )


def grow(path, copies):
    seconds, tokens, forms, peak = fresh(ours, path, copies)
    print(f"{path} x {copies}: {tokens:,} tokens, {forms:,} forms, {seconds:.1f} s, {peak:,} MB")


if __name__ == "__main__":
    os.environ["ONTOENRICH_CORES"] = "1"  # The time of workers would go uncounted.
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path)
    parser.add_argument("--grow", type=int, help="time this many copies against one, without NLTK")
    options = parser.parse_args()
    for corpus_path in options.corpora:
        for size in (1, options.grow) if options.grow else (1,):
            with tempfile.TemporaryDirectory() as os.environ["ONTOENRICH_CACHE"]:
                grow(corpus_path, size) if options.grow else compare(corpus_path)
