"""Where terms occur."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ontoenrich.compiling.kernels import kernel, seek
from ontoenrich.corpus.arrays import Bytes, Corpus, Ints, Mask, Mentions, Tag
from ontoenrich.corpus.keying import keys_of
from ontoenrich.corpus.matching import split_names
from ontoenrich.languages import get_language
from ontoenrich.languages.base import Language, has_inner_capital, plain
from ontoenrich.model.derived import once

CASED_TOKENS = 30  # Case counts in a name's first tokens, each of which has one bit.
NOUN_BIT = 1 << CASED_TOKENS  # For the last token of a name, where nouns have a capital.
LONGEST_ACRONYM = 6
FEWEST = 2  # Rows and columns. With fewer, an array has another layout, and its kernel is compiled again.
PROPER, DETERMINER = Tag.PROPER.value, Tag.DETERMINER.value
Names = Sequence[tuple[str, int]]


def find_mentions(corpus: Corpus, names: Names, nested: bool = False) -> Mentions:
    """Find pairs of name and term number. Of two terms with one name, the earlier pair wins.

    Mentions are leftmost, longest and never overlap. With `nested`, every span that is a name is one.
    """
    found = mentions_by_part(corpus, names)
    return _joined(found if nested else (longest(own, own.only(slice(0))) for own in found))


def mentions_by_part(corpus: Corpus, names: Names) -> Iterator[Mentions]:
    """The nested ones of each part. Of two that start together, the longer is first."""
    trie, traits, found = _trie(corpus, names), _form_traits(corpus), np.empty((3, FEWEST), np.int32)
    for part in corpus.parts:
        text = _Text(
            corpus.key[part.tokens], corpus.form[part.tokens], corpus.tag[part.tokens], corpus.starts_in(part)
        )
        while (count := _walk(trie, traits, text, found)) < 0:
            found = np.empty((3, max(2 * found.shape[1], len(text.key))), np.int32)
        first, stop = found[:2, :count] + np.int32(part.tokens.start)
        yield Mentions(first, stop, found[2, :count].copy())


def longest(one: Mentions, other: Mentions) -> Mentions:
    """The leftmost, longest of these nested ones, without overlaps. Of two with one span, `one`'s wins."""
    found = np.empty((3, len(one.first) + len(other.first) + FEWEST), np.int32)
    count = _merge((one.first, one.stop, one.term), (other.first, other.stop, other.term), found)
    return Mentions(*found[:, :count])


def _joined(parts: Iterable[Mentions]) -> Mentions:
    columns = bytearray(), bytearray(), bytearray()
    for part in parts:
        for column, values in zip(columns, vars(part).values(), strict=True):
            column += values.data
    return Mentions(*(np.frombuffer(column, np.int32) for column in columns))


class _Trie(NamedTuple):
    """Names as paths of keys. The edges of node n are those from `starts[n]` on, sorted by their `keys`.

    `roots` has the node that each key opens, or 0. A node means `terms[rank, node]` for the first rank whose
    `demands` on letter case are met.
    """

    roots: Ints
    starts: Ints
    keys: Ints
    targets: Ints
    demands: Ints
    terms: Ints


class _Traits(NamedTuple):
    is_function: Mask
    in_capitals: Mask
    has_capital: Mask


class _Text(NamedTuple):
    key: Ints
    form: Ints
    tag: Bytes
    starts: Ints


def _trie(corpus: Corpus, names: Names) -> _Trie:
    """Of the names that can occur in a corpus."""
    language, numbers = get_language(corpus.language), corpus.key_numbers
    shouting = sum(name.isupper() and len(name) > LONGEST_ACRONYM for name, _ in names) > len(names) / 3
    edges: dict[tuple[int, int], int] = {}
    meant: dict[int, dict[int, int]] = {}  # By node, then by the case that the name demands.
    key_of = keys_of(corpus.language).__getitem__
    for forms, (_, term) in zip(
        split_names([name for name, _ in names], corpus.language), names, strict=True
    ):
        for variant in language.name_variants(forms):
            keys = [numbers.get(key_of(form), -1) for form in variant]
            if keys and -1 not in keys:
                node = 0
                for key in keys:
                    node = edges.setdefault((node, key), len(edges) + 1)
                meant.setdefault(node, {}).setdefault(
                    0 if shouting else _demanded_case(variant, language), term
                )
    source, labels = np.array(list(edges), np.int32).reshape(-1, 2).T
    order = np.lexsort((labels, source))
    starts = source[order].searchsorted(np.arange(len(edges) + 2)).astype(np.int32)
    labels, targets, roots = labels[order], order.astype(np.int32) + 1, np.zeros(len(numbers), np.int32)
    roots[labels[: starts[1]]] = targets[: starts[1]]
    demands = np.full((max([FEWEST, *map(len, meant.values())]), len(edges) + FEWEST), -1, np.int32)
    terms = np.zeros_like(demands)
    for node, by_case in meant.items():
        # "CAT" goes to the term of that name, even if "cat" was listed first.
        for rank, demand in enumerate(sorted(by_case, key=lambda bits: -(bits & ~NOUN_BIT).bit_count())):
            demands[rank, node], terms[rank, node] = demand, by_case[demand]
    return _Trie(roots, starts, labels, targets, demands, terms)


@kernel
def _walk(trie: _Trie, traits: _Traits, text: _Text, found: Ints) -> int:
    """Fill in columns of first token, stop and term. Returns their number, or -1 if they need more room."""
    count = 0
    for sentence in range(len(text.starts) - 1):
        limit = text.starts[sentence + 1]
        for start in range(text.starts[sentence], limit):
            node, token, case, has_content, earlier = trie.roots[text.key[start]], start, 0, False, count
            while node:
                form, is_noun = text.form[token], text.tag[token] <= PROPER
                has_content |= is_noun or not traits.is_function[form]
                # "A star is born" is not about A stars.
                if token - start < CASED_TOKENS and (token > start or text.tag[token] != DETERMINER):
                    case |= traits.in_capitals[form] << token - start
                offered = case | NOUN_BIT * (is_noun or traits.has_capital[form])
                token += 1
                for rank in range(len(trie.demands) * has_content):
                    if not trie.demands[rank, node] & ~offered:
                        if count == found.shape[1]:
                            return -1
                        for row in range(count, earlier, -1):
                            found[1, row], found[2, row] = found[1, row - 1], found[2, row - 1]
                        found[0, count], found[1, earlier], found[2, earlier] = (
                            start,
                            token,
                            trie.terms[rank, node],
                        )
                        count += 1
                        break
                key, edges = text.key[token] if token < limit else -1, trie.starts[node + 1]
                edge = seek(trie.keys, trie.starts[node], edges, key)
                node = trie.targets[edge] if edge < edges and trie.keys[edge] == key else 0
    return count


@kernel
def _merge(one: tuple[Ints, Ints, Ints], other: tuple[Ints, Ints, Ints], found: Ints) -> int:
    left = right = count = free = 0
    while left < len(one[0]) or right < len(other[0]):
        is_left = right == len(other[0]) or (
            left < len(one[0]) and (one[0][left], -one[1][left]) <= (other[0][right], -other[1][right])
        )
        (first, stop, term), row = (one, left) if is_left else (other, right)
        left, right = left + is_left, right + (not is_left)
        if first[row] >= free:
            found[0, count], found[1, count], found[2, count] = first[row], stop[row], term[row]
            count, free = count + 1, stop[row]
    return count


@once
def _form_traits(corpus: Corpus) -> _Traits:
    function_words = get_language(corpus.language).function_words
    return _Traits(
        np.array([plain(form).lower() in function_words for form in corpus.forms], np.bool_),
        np.array([not form.islower() and _in_capitals(form) for form in corpus.forms], np.bool_),
        np.array([form[0].isupper() for form in corpus.forms], np.bool_),
    )


def _in_capitals(form: str) -> bool:
    return form.isupper() or has_inner_capital(form)


def _demanded_case(forms: list[str], language: Language) -> int:
    """A bit for each token that is another word in lower case, such as "CAT" or the "A" of a vitamin."""
    if len(forms) > 1 and all(map(str.isupper, forms)) and max(map(len, forms)) > LONGEST_ACRONYM - 2:
        return 0
    bits = NOUN_BIT if language.capitalises_nouns and len(forms) == 1 and forms[0][0].isupper() else 0
    for at, form in enumerate(forms[:CASED_TOKENS]):
        if not form.islower() and _in_capitals(form) and len(form) <= LONGEST_ACRONYM + 1:
            word = form.lower()
            is_alone = len(forms) == 1 and len(form) <= 2
            if is_alone or word in language.function_words or (len(form) > 1 and language.is_word(word)):
                bits |= 1 << at
    return bits
