"""When two names are the same, and when they probably are."""

import functools
import re
import unicodedata
from typing import NamedTuple

LONGEST_ACRONYM = 5
SHORTEST_PLURAL = 4
_ONLY_WORDS = re.compile(r"(?:[a-zA-ZÀ-ÖØ-öø-ÿ]++(?<!\bß)[ -]?)++(?<!-)")
_GREEK = re.compile(r"(?<![Α-ώ])[Α-Ωα-ω]{1,3}(?![Α-ώ])|\bß(?=\W|$)")
_MINUS = re.compile(r"(?<=[\w(])[-‐–](?=[\s)]|$)")  # As in CD4- and (-)-menthol.
_POSSESSIVE = re.compile(r"(?<=[^\W\d]{2})'s\b|(?<=[^\W\d]s)'(?!\w)")
_WORD = re.compile(r"\d+|[^\d\s_\-‐–—/,.;:()\[\]\"“”']+'?|'")
_ROMAN = re.compile(r"(?!x$)(x{0,2})(ix|iv|v?i{0,3})([ab]?)")  # A lone X is a letter: chromosome X is not 10.
_ONES = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
_QUALIFIER = re.compile(r"\s+\([^()]+\)$")
_ACCENTS = re.compile("[\u0300-\u036f]")
_BARRED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_DIGRAPHS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


class Spelling(NamedTuple):
    """Names are the same if they share one of `joined`, and may be alike only if they share one of `keys`."""

    joined: frozenset[str]
    unaccented: frozenset[str]
    unordered: str
    has_linker: bool
    singulars: frozenset[str]  # Joined, with one word taken for a Latin or Greek plural.
    keys: frozenset[str]


@functools.lru_cache(1 << 18)
def spelling(name: str, language: str) -> Spelling:
    """Letter case, spacing, hyphens, inflection, Greek letters and Roman numerals make no difference.

    With no language, words are taken as they stand.
    """
    words = [part for word in _words(name) for part in _forms(word, language)] or [(name, name, False)]
    forms, lemmas, linkers = zip(*words, strict=True)
    written, has_linker = "".join(forms), True in linkers
    joined = unaccented = frozenset(
        (written,) if forms == lemmas else (written, "".join(lemmas), "".join(forms[:-1]) + lemmas[-1])
    )
    content = [lemma for _, lemma, is_linker in words if not is_linker] if has_linker else list(lemmas)
    if not name.isascii():
        unaccented = frozenset(_unaccented(one) for key in joined for one in (key, key.translate(_DIGRAPHS)))
        content = list(map(_unaccented, content))
    # Numbers keep their order: type 1 alpha 2 is not type 2 alpha 1.
    unordered = " ".join(sorted(content, key=_unless_number if "<" in written else None))
    singulars = frozenset(
        "".join((*forms[:at], singular, *forms[at + 1 :]))
        for at, form in enumerate(forms)
        for singular in _classical_singulars(form, lemmas[at], language)
    )
    keys = unaccented | {unordered, *map(_unaccented, singulars)}
    if name.endswith(")") and (bare := _QUALIFIER.sub("", name)) != name:
        keys |= spelling(bare, language).unaccented
    return Spelling(joined, unaccented, unordered, has_linker, singulars, keys)


@functools.lru_cache(1 << 18)
def _classical_singulars(form: str, lemma: str, language: str) -> tuple[str, ...]:
    if not language or len(form) < SHORTEST_PLURAL:
        return ()
    from ontoenrich.languages import get_language  # Slow to load.

    known = get_language(language)
    rules = [rule for rule in known.grammar.classical_singulars if re.search(rule[0], form)]
    # Many a word in -a is a singular: ammonia is no ammonium.
    if rules and form[-1] == lemma[-1] == "a" and any(map(known.is_word, (form, form.capitalize()))):
        return ()
    return tuple(re.sub(plural, singular, form) for plural, singular in rules)


def _unless_number(word: str) -> str:
    return "" if word[:1] == "<" else word


def difference(one: str, other: str, language: str) -> str | None:
    """How two names differ that probably mean one thing. "" for the same name, None for another."""
    first, second = spelling(one, language), spelling(other, language)
    if first.joined & second.joined:
        is_short = max(len(one), len(other)) <= LONGEST_ACRONYM
        return (
            "its capitals" if is_short and _has_several_capitals(one) != _has_several_capitals(other) else ""
        )
    if first.unaccented & second.unaccented:
        return "its accents"
    if first.unordered == second.unordered and not (first.has_linker and second.has_linker):
        return "its word order"
    if first.singulars & second.joined or second.singulars & first.joined:
        return "a Latin or Greek ending"
    for qualified, bare in ((one, second), (other, first)):
        if spelling(_QUALIFIER.sub("", qualified), language).joined & bare.joined:
            return "the words in brackets"
    return None


def is_renumbered(one: str, other: str) -> bool:
    """Both have numbers, and not the same: "type I" and "type 2"."""
    first, second = (sorted(re.findall(r"<\d+>", spelling(name, "").unordered)) for name in (one, other))
    return bool(first and second) and first != second


def _has_several_capitals(name: str) -> bool:
    return sum(map(str.isupper, name)) > 1 and name.isalpha()


def _words(name: str) -> list[str]:
    if _ONLY_WORDS.fullmatch(name):
        return name.replace("-", " ").split()
    name = _MINUS.sub("−", re.sub("[’′]", "'", unicodedata.normalize("NFKC", name)))
    return _WORD.findall(_GREEK.sub(_spelled_out, _POSSESSIVE.sub("", name)))


def _spelled_out(letters: re.Match[str]) -> str:
    names = (unicodedata.name(letter, "").split()[-1:] for letter in letters[0].lower().replace("ß", "β"))
    return f" {' '.join(map(''.join, names))} ".lower().replace("lamda", "lambda")


@functools.lru_cache(1 << 18)
def _forms(word: str, language: str) -> tuple[tuple[str, str, bool], ...]:
    """As written, as a lemma, and whether it only links other words. "IIa" is two words."""
    form = word.lower()
    if (roman := _ROMAN.fullmatch(form)) and (number := 10 * len(roman[1]) + _ONES.index(roman[2])):
        return _forms(str(number), language) + (_forms(roman[3], language) if roman[3] else ())
    if form.isdigit():
        return ((f"<{form}>", f"<{form}>", False),)
    if not language or len(form) == 1:
        return ((form, form, False),)
    from ontoenrich.corpus.matching import term_key  # Slow to load, and `review` should start at once.
    from ontoenrich.languages import get_language

    lemma, grammar = term_key(word, language) or form, get_language(language).grammar
    return ((form, lemma, lemma in grammar.linkers or lemma in grammar.articles),)


def _unaccented(text: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text.casefold())).translate(_BARRED)
