"""Places where a text gives two names for one thing: "long form (LF)", "X, also called Y"."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

import numpy as np

from ontoenrich.corpus.arrays import Corpus, Held, Ints, Span, Tag
from ontoenrich.corpus.word_classes import LONGEST, Word, among_words, has_shape
from ontoenrich.languages.base import is_acronym

Kind = Literal["abbreviation", "alias"]
KINDS: tuple[Kind, ...] = get_args(Kind)
CITED_YEAR = re.compile(r"[^)]*\b(?:(?:19|20)\d\d[a-z]?\b|n\.d\.)")
PUNCTUATION = bytes([Tag.PUNCTUATION])
QUOTES = frozenset('"“”„«»‘’')


class Apposition(NamedTuple):
    """For an abbreviation, `name` is the long form and `other` the short one."""

    kind: Kind
    name: Span
    other: Span

    @classmethod
    def of(cls, row: Ints) -> "Apposition":
        kind, *ends = row.tolist()
        return cls(KINDS[kind], (ends[0], ends[1]), (ends[2], ends[3]))


def find_appositions(corpus: Held) -> Ints:
    """A row for each: the number of its kind, and its two spans."""
    rows = [
        (KINDS.index(kind), *name, *other)
        for kind, name, other in (*_abbreviations(corpus), *_aliases(corpus))
    ]
    return np.array(sorted(rows), np.int32).reshape(-1, 5)


def counted_appositions(corpus: Corpus) -> Ints:
    """The rows that count, the abbreviations first. An alias in a repeated sentence does not."""
    rows, is_alias = corpus.appositions, corpus.appositions[:, 0] == KINDS.index("alias")
    aliases = rows[is_alias]
    return np.concatenate([rows[~is_alias], aliases[~corpus.is_repeated[corpus.sentence[aliases[:, 1]]]]])


def spelled_out(short: str, words: list[str]) -> int:
    """How many of the last words the short form stands for, or 0.

    Its letters come in order, and each one that is not inside a word begins the next.
    """
    letters = [letter for letter in short.removesuffix("s").lower() if letter.isalnum()]
    words = [word.lower() for word in words]
    initials = [word[0] for word in words[-len(letters) :]]
    if initials == letters:
        return len(letters)
    for size in range(1, min(len(words), len(letters) + 3) + 1):
        if _covers("".join(letters), words[-size:], skips=1):
            return size
    reordered = sorted(initials) == sorted(letters) and all(len(word) > 3 for word in words[-len(letters) :])
    return len(letters) if reordered else 0


def _covers(letters: str, words: list[str], skips: int) -> bool:
    """Whether the first word gives its initial and maybe more letters, and the others give the rest."""
    if not letters or not words or words[0][0] != letters[0]:
        return False
    at = 0
    for taken in range(1, len(letters) + 1):
        at = words[0].find(letters[taken - 1], at) + 1
        if not at:
            return False
        rest, left = words[1:], skips
        if taken == len(letters):
            return len(rest) <= left and all(word.isalpha() and len(word) > 3 for word in rest)
        while rest and left >= 0:
            if _covers(letters[taken:], rest, left):
                return True
            left -= len(rest[0]) > 3  # Short function words are skipped freely.
            rest = rest[1:]
    return False


def _abbreviations(corpus: Held) -> Iterator[Apposition]:
    opening = np.flatnonzero(among_words(corpus.forms, {"("})[corpus.form[:-2]])
    beside = np.unique(corpus.form[np.concatenate([opening - 1, opening + 1])])
    capitalised = np.zeros(len(corpus.forms), np.bool_)
    capitalised[beside] = [corpus.forms[form] != corpus.forms[form].lower() for form in beside.tolist()]
    opening = opening[capitalised[corpus.form[opening + 1]] | capitalised[corpus.form[opening - 1]]]
    bounds = corpus.sentence_start[corpus.sentence[opening, None] + np.arange(2)].tolist()
    for bracket, (start, end) in zip(opening.tolist(), bounds, strict=True):
        inside = _up_to_punctuation(corpus, slice(bracket + 1, min(end, bracket + 12)))
        stop = bracket + 1 + len(inside)
        if not inside or stop == end or corpus.forms[corpus.form[stop]] not in ");,":
            continue
        if not (before := _up_to_punctuation(corpus, slice(max(start, bracket - 12), bracket), step=-1)):
            continue
        last = "" if corpus.glued[bracket - 1] else before[-1]
        if corpus.glued[bracket + 2 : stop].all() and is_acronym(short := corpus.text(bracket + 1, stop)):
            first = bracket - spelled_out(short, before)
            while corpus.glued[first]:
                first -= 1
            is_cited = CITED_YEAR.match(corpus.text(stop, end))  # "The atmosphere (AMS, 2021)"
            if is_cited and not _are_initials(short, before[first - bracket :]):
                continue
            if first < bracket and len(corpus.text(first, bracket)) > len(short) + 2:
                yield Apposition("abbreviation", (first, bracket), (bracket + 1, stop))
        elif is_acronym(last) and 1 < len(inside) == spelled_out(last, inside):
            yield Apposition("abbreviation", (bracket + 1, stop), (bracket - 1, bracket))


def _are_initials(short: str, words: list[str]) -> bool:
    """Whether each letter opens a word. Short words may be passed over."""
    initials = "".join(re.escape(word[0]) + "?" * (len(word) <= 3) for word in words)
    return (
        re.fullmatch(initials, "".join(filter(str.isalnum, short.removesuffix("s"))), re.IGNORECASE)
        is not None
    )


def _up_to_punctuation(corpus: Held, tokens: slice, step: int = 1) -> list[str]:
    """The words from the first token on or, with a `step` of -1, from the last back."""
    size = len(corpus.tag[tokens][::step].tobytes().partition(PUNCTUATION)[0])
    return [corpus.forms[form] for form in corpus.form[tokens][::step][:size].tolist()][::step]


def _aliases(corpus: Held) -> Iterator[Apposition]:
    grammar, classes = corpus.grammar, corpus.word_class
    cues = [alias.split() for alias in sorted(grammar.aliases)]
    openers = np.flatnonzero(among_words(corpus.keys, {cue[0] for cue in cues})[corpus.key])
    for cue in cues:
        found = openers[(openers > 1) & (openers < len(classes) - len(cue) - 1)]
        for offset, key in enumerate(cue):
            found = found[corpus.key[found + offset] == corpus.key_numbers.get(key, -1)]
        for at in found.tolist():
            start, end = corpus.sentence_start[corpus.sentence[at] :][:2].tolist()
            set_off = corpus.forms[corpus.form[at - 1]] in ",(—"
            if not set_off and cue[0] not in grammar.copulas:
                continue
            stop, first = _before_acronym(corpus, start, at - set_off), at + len(cue)
            while first < end and (
                classes[first] == Word.ARTICLE or corpus.forms[corpus.form[first]] in QUOTES
            ):
                first += 1
            name = _longest(corpus, [(a, stop) for a in range(max(start, stop - LONGEST), stop)])
            other = _longest(corpus, [(first, b) for b in range(min(end - 1, first + LONGEST), first, -1)])
            if name and other and _ends_alias(corpus, other[1]):
                # "Interference contrast (DIC) microscopes" are not just "microscopes".
                opening = _opening_bracket(corpus, start, name[0])
                if not start < opening < name[0] or classes[opening - 1] > Word.SYMBOL:
                    yield Apposition("alias", name, other)


def _opening_bracket(corpus: Held, start: int, stop: int) -> int:
    """Of the brackets that close just before `stop`, in a sentence that begins at `start`. Else `stop`."""
    if stop <= start or corpus.forms[corpus.form[stop - 1]] != ")":
        return stop
    return next((at for at in range(stop - 2, start - 1, -1) if corpus.forms[corpus.form[at]] == "("), stop)


def _before_acronym(corpus: Held, start: int, stop: int) -> int:
    """Where a name ends that may have its acronym after it: "tuberculosis (TB)"."""
    opening = _opening_bracket(corpus, start, stop)
    return opening if opening < stop - 2 and is_acronym(corpus.text(opening + 1, stop - 1)) else stop


def _ends_alias(corpus: Held, at: int) -> bool:
    is_closing_word = corpus.keys[corpus.key[at]] in corpus.grammar.alias_ends
    return is_closing_word or corpus.tag[at] in (Tag.PUNCTUATION, Tag.CONJUNCTION)


def _longest(corpus: Held, spans: list[Span]) -> Span | None:
    grammar = corpus.grammar
    unfit = grammar.vague | grammar.empty_nouns | grammar.measure_nouns
    for first, stop in spans:
        vague = corpus.keys[corpus.key[first]] in unfit
        if (
            not vague
            and not corpus.glued[first]
            and has_shape(grammar.shape, corpus.word_class[first:stop].tolist())
        ):
            return first, stop
    return None
