"""English number and spelling."""

import re
from collections.abc import Mapping

from ontoenrich.languages.data import word_list, word_pairs

INVARIANT = word_list("en", "invariant")
SCIENCES = re.compile(
    r".{3,}(omics|physics|genetics|dynamics|mechanics|matics|iatrics|onics|statics|species)"
)
IRREGULAR = word_pairs("en", "irregular_plurals")
# A plural ending, and the singular endings to try in turn. The dictionary must know the result.
ENDINGS = (
    ("ies", ("y", "ie")),
    ("ices", ("ice", "ex", "ix")),
    ("ves", ("ve", "f", "fe")),
    ("ses", ("se", "s", "sis")),
    ("es", ("e", "")),
    ("s", ("",)),
)
CLASSICAL_ENDINGS = (
    ("ae", ("a",)),
    ("i", ("us",)),
    ("mata", ("ma",)),
    ("mina", ("men",)),
    ("a", ("um", "on")),
    ("men", ("man",)),
)
# What to do with a word that no dictionary knows.
GUESSES = tuple(
    (re.compile(pattern), ending)
    for pattern, ending in (
        (r"(?<=..[^aeiou])ies$", "y"),
        (r"(?<=ss|sh|ch|.x)es$|(?<=[^aeio]us)es$", ""),
        (r"(?<=.[oy]s|ias|nes|hes)es$", "is"),
        (r"(?<=..[^su'i])s$", ""),
        (r"(?<=...)(?<!ace|.id|.in)ae$", "a"),
        (r"(?<=cul|occ|ill|cle|eol)i$", "us"),
        (r"(?<=cteri|theli|opodi)a$", "um"),
    )
)
REGIONAL = word_pairs("en", "regional_parts")
REGIONAL_PART = re.compile("|".join(REGIONAL))
REGIONAL_WORDS = word_pairs("en", "regional_words")
REGIONAL_ENDINGS = tuple(
    (re.compile(pattern), american)
    for pattern, american in (
        (r"(?<=...[iy])s(?=(?:e|ed|er|ing|able|ation|ational)$)", "z"),
        (r"(?<=...)our(?=(?:|al|ed|er|ing|less|able)$)", "or"),
        (r"(?<=..[tb])re$", "er"),
        (r"(?<=...log)ue$", ""),
        (r"(?<=[aeiou][bcdfnv][ea]l|gnal|nnel|nsel|fuel)l(?=(?:ed|ing|er|or)$)", ""),
    )
)
MAY_BE_REGIONAL = re.compile(r"[iy]s(?:e|ing|a)|our|[tb]re$|gue$|ll[eio]")
SHORTEST_HEAD = 5


def singular(word: str, dictionary: Mapping[str, str]) -> str:
    """The singular of a lower-case noun. It also takes the -s off a verb."""
    if word in IRREGULAR:
        return IRREGULAR[word]
    if len(word) < 3 or not word.endswith(("s", "a", "i", "ae", "men")):
        return word
    if word.endswith(("ss", "sis", "ous")) or word in INVARIANT or SCIENCES.fullmatch(word):
        return word
    if lemma := dictionary.get(word):
        return _known_singular(word, lemma, dictionary)
    for cut in range(2, len(word) - SHORTEST_HEAD + 1):  # "micronuclei" goes as "nuclei" does.
        if (head := word[cut:]) in dictionary:
            return word[:cut] + singular(head, dictionary)
    for plural, endings in CLASSICAL_ENDINGS:
        for ending in endings if word.endswith(plural) and len(word) > SHORTEST_HEAD else ():
            if (guess := word.removesuffix(plural) + ending) in dictionary:
                return guess
    return next((rule.sub(ending, word) for rule, ending in GUESSES if rule.search(word)), word)


def _known_singular(word: str, lemma: str, dictionary: Mapping[str, str]) -> str:
    if lemma == word and (not word.endswith("s") or word.endswith(("us", "is")) or len(word) < 5):
        return word
    if lemma == word[:-1] and word.endswith(("sses", "xes")) and dictionary.get(word[:-2]) == word[:-2]:
        return word[:-2]  # The dictionary has "masses" under the rare "masse".
    if lemma == word[:-1] and word[-1] == "s":
        return lemma
    if word[-1] == "a" and word + "e" in dictionary and word + "s" in dictionary:
        return word  # "Cornea" has plurals of its own, so it is not that of "corneum".
    guesses = [
        word.removesuffix(plural) + ending
        for plural, endings in (*ENDINGS, *CLASSICAL_ENDINGS)
        if word.endswith(plural)
        for ending in endings
    ]
    return lemma if lemma in guesses else next(filter(dictionary.__contains__, guesses), word)


def american(word: str, dictionary: Mapping[str, str]) -> str:
    if word in REGIONAL_WORDS:
        return REGIONAL_WORDS[word]
    if REGIONAL_PART.search(word):
        word = REGIONAL_PART.sub(lambda part: REGIONAL[part[0]], word)
    if MAY_BE_REGIONAL.search(word):
        for rule, ending in REGIONAL_ENDINGS:
            changed = rule.sub(ending, word)
            if changed != word and (changed in dictionary or word not in dictionary):
                return changed
    return word
