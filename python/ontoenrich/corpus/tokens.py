"""Cutting texts into tokens, as array operations over their code points."""

import functools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import count

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.arrays import Ints, Mask
from ontoenrich.languages import get_language

PADDING = "\n\n"
# What an export or a terminal left in a text.
MARKUP = r"</?(?:[bipu]|em|strong|su[bp]|br ?/?|span|h\d|jats:\w+)>", r"\x1b\[[\d;]*m"
HAS_WORD = re.compile(rf"(?:{'|'.join(MARKUP)}|[\W_])*+[^\W_]").match


class Char(IntEnum):
    SPACE = 0
    SYMBOL = 1
    HYPHEN = 2
    APOSTROPHE = 3
    LETTER = 4
    DIGIT = 5


_AFTER_NAME = r"(?:(?<=[^\W\d_].)|(?<=[^\W\d_]\d.)|(?<=[^\W\d_]\d\d.)|(?<=[^\W\d_]\d\d\d.))"
# Symbols that belong to the word that they touch. A pattern that opens with one character is quick to find.
SYMBOLS_IN_NAMES = [
    rf"\+{_AFTER_NAME}(?:/[-−+]|\+*(?:/?(?=[A-Z])|(?![^\W_])))",  # CD8+, C++, Na+/K+, Trp53+/-
    rf"−{_AFTER_NAME}(?:/[-−+]|(?![^\W_]))",  # Cl−
    rf"-(?:/[-+]{_AFTER_NAME.replace('.)', '...)')}|(?= )(?:(?<=[A-Z]\d-)|(?<=[A-Z]\d\d-)))",  # p53-/-, CD8-
    r"&(?<=[^\W\d_]&)(?=[^\W\d_])(?![a-z]+;)",  # R&D
    r"/(?<=[A-Z]/)(?=[A-Z])",  # TCP/IP
    *(rf"\{mark}(?<=(?<![\w*])[A-Z].)(?![\w*])" for mark in "#*"),  # C#, A*
    r"\.(?:(?<=(?<![\w.])[A-Z]\.)(?= ?[a-z]{3,}\b)|(?<=\w\.)(?=(?:js|NET)\b))",  # E. coli, Node.js
    # 3'-nucleotidase, 2',3'-cyclic, 5' UTR
    *(rf"{prime}(?<=(?<![\w.])[\dNO].)(?:,(?=\d)|(?=-\w)|(?<=[35].)(?= \w))" for prime in "'’′"),
    r",(?<=\b[NOSαβ],)(?=[NOSαβ]['’′]?-\w)",  # N,N-dimethylamine
    r"\((?:\d{0,2}[RSEZDL+±−-],?){1,6}\)(?=-\w)",  # (S)-limonene
    r"\((?<=[^\W_]\()(?:[IV]{1,4}\)|[\w,+-]{1,6}\)(?=[^\W\d_]))",  # Iron(III), NAD(P)H
    r"\((?:(?<=[Pp]oly\()|(?<=ligo\()|(?<=\b[Bb]is\()|(?<=\b[Tt]ris\())[\w,:-]+\)",  # Poly(ADP-ribose)
    # Benzo[a]pyrene, [18F]fluoride
    r"\[(?:(?<=[^\W_]\[)[a-z\d,.-]{1,7}|\d{1,3}[A-Z][a-z]?)\](?=-?[a-zA-Z])(?<![a-z]\[\d\])",
]
# Markup is passed over, and a web address is one token.
SPANS = [
    *((re.compile(pattern), Char.SPACE) for pattern in MARKUP),
    *((re.compile(start + r"[\w./%?=&#~+:-]*[\w/]"), Char.LETTER) for start in ("https?://", r"www\.")),
    *((re.compile(pattern), Char.LETTER) for pattern in SYMBOLS_IN_NAMES),
]


@dataclass
class Tokens:
    """The tokens of several texts. Offsets point into `codes`, which joins them."""

    codes: NDArray[np.uint32]
    text_start: Ints  # The offset of each text.
    text_first: Ints  # The first token of each text, then the number of tokens.
    forms: list[str]
    form: Ints
    start: Ints
    end: Ints
    glued: Mask


def tokenize(texts: Sequence[str], language: str) -> Tokens:
    text = PADDING + PADDING.join(texts) + PADDING * 2
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    kind = _kinds(codes)
    for pattern, forced in SPANS:
        for span in pattern.finditer(text):
            kind[span.start() : span.end()] = forced
    word = kind >= Char.LETTER.value
    _join_numbers(codes, kind, word)
    elided = _join_apostrophes(codes, kind, word, language)
    after_hyphen = _drop_inner_hyphens(codes, kind, word)

    visible = kind != Char.SPACE.value
    continues = word[:-1] & word[1:]
    continues[elided] = False
    start = np.flatnonzero(visible[1:] & ~continues).astype(np.int32) + 1
    end = np.flatnonzero(visible[:-1] & ~continues).astype(np.int32) + 1
    glued = np.zeros(len(start), np.bool_)
    glued[np.searchsorted(start, after_hyphen)] = True

    spaced = np.insert(np.where(visible, codes, np.uint32(32)), start[1:][start[1:] == end[:-1]], 32)
    forms, form = numbered(spaced.tobytes().decode("utf-32-le").split())
    bounds = np.cumsum([len(PADDING), *(len(one) + len(PADDING) for one in texts)], dtype=np.int32)
    text_first = np.searchsorted(start, bounds).astype(np.int32)
    return Tokens(codes, bounds[:-1], text_first, forms, form, start, end, glued)


def numbered(items: list[str]) -> tuple[list[str], Ints]:
    """The distinct items in order of first use, and each item's place among them."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    places = np.fromiter(map(numbers.__getitem__, items), np.int32, len(items))
    return list(numbers), places


def _kinds(codes: NDArray[np.uint32]) -> NDArray[np.uint8]:
    kind = _ASCII_KINDS.take(codes, mode="clip")
    beyond = np.flatnonzero(codes > 127)
    distinct, which = np.unique(codes[beyond], return_inverse=True)
    kind[beyond] = np.array([_kind(chr(code)) for code in distinct.tolist()], np.uint8)[which]
    return kind


@functools.cache
def _kind(char: str) -> Char:
    category = unicodedata.category(char)
    if char in "-\u2010\u2011\u2013":
        return Char.HYPHEN
    if char in "'\u2019\u02bc\u00b4":
        return Char.APOSTROPHE
    if category[0] == "N":
        return Char.DIGIT
    if "\ufe00" <= char <= "\ufe0f":  # It picks the look of an emoji.
        return Char.SPACE
    if category[0] in "LM" or char in "\u00ad\u200c\u200d⁺⁻":  # Soft hyphens, joiners and charges.
        return Char.LETTER
    return Char.SPACE if category[0] in "ZC" else Char.SYMBOL


_ASCII_KINDS = np.array([_kind(chr(code)) for code in range(128)], np.uint8)


def _join_numbers(codes: NDArray[np.uint32], kind: NDArray[np.uint8], word: Mask) -> None:
    """Keep "3.5" and "10,000" whole."""
    at = np.flatnonzero((codes == ord(".")) | (codes == ord(",")))
    word[at[(kind[at - 1] == Char.DIGIT) & (kind[at + 1] == Char.DIGIT)]] = True


def _join_apostrophes(
    codes: NDArray[np.uint32], kind: NDArray[np.uint8], word: Mask, language: str
) -> NDArray[np.intp]:
    """Keep "Crohn's" and "Stokes'" whole. Return the apostrophes that end a token, as in "l'eau"."""
    at = np.flatnonzero((kind == Char.APOSTROPHE.value) | (codes == ord("\u2018")))
    follows, precedes = word[at - 1], word[at + 1]
    inner = at[follows & (kind[at + 1] == Char.LETTER)]
    word[inner] = True
    if get_language(language).elides:
        return np.asarray(inner[(codes[inner + 1] != ord("s")) | word[inner + 2]])
    outer = ~(follows & precedes)
    at, follows = at[outer], follows[outer]
    breaks = np.flatnonzero(codes == ord("\n"))
    line = np.searchsorted(breaks, at)
    closes_quote = np.zeros(len(at), np.bool_)
    closes_quote[1:] = ~follows[:-1] & (line[1:] == line[:-1])
    word[at[follows & ~closes_quote & (codes[at - 1] == ord("s"))]] = True
    return np.zeros(0, np.intp)


def _drop_inner_hyphens(codes: NDArray[np.uint32], kind: NDArray[np.uint8], word: Mask) -> NDArray[np.intp]:
    """Return the offsets that follow them."""
    at = np.flatnonzero(kind == Char.HYPHEN.value)
    after = at + 1 + ((codes[at + 1] == ord("\n")) & (codes[at] == ord("-")))
    inner = word[at - 1] & word[after]
    kind[at[inner]] = Char.SPACE
    return np.asarray(after[inner])
