"""How the benchmarks compare names and draw samples, independently of the product."""

import hashlib
import re
import unicodedata
from collections import Counter
from functools import cache

WORD = re.compile(r"[^\W_]+")
ENDINGS = ("ies", "ie", "es", "y", "e", "s")
SHORTEST_STEM = 3


@cache
def _stem(word):
    for ending in ENDINGS:
        stem = word.removesuffix(ending)
        belongs_to_word = ending == "s" and stem.endswith(("s", "u", "i"))
        if stem != word and len(stem) >= SHORTEST_STEM and not belongs_to_word:
            return stem
    return word


@cache
def name_key(name):
    """The same for spellings that differ in case, punctuation or an English plural."""
    return " ".join(map(_stem, WORD.findall(unicodedata.normalize("NFKC", name).casefold())))


def document_counts(texts, keys, longest):
    """In how many of the texts each name of up to `longest` words occurs, by its key."""
    beginnings = {" ".join(key.split()[:length]) for key in keys for length in range(1, longest + 1)}
    counts = Counter()
    for text in texts:
        words, present = [name_key(word) for word in WORD.findall(text)], set()
        for start, phrase in enumerate(words):
            for following in (*words[start + 1 : start + longest], None):
                if phrase not in beginnings:
                    break
                present.add(phrase)
                phrase = f"{phrase} {following}"
        counts.update(key for key in present if key in keys)
    return counts


def shuffled(entries, seed):
    """An order that depends on the seed and on each entry alone, on any platform."""
    return sorted(entries, key=lambda entry: hashlib.md5(f"{seed}{entry}".encode()).hexdigest())
