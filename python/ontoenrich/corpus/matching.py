"""When two names are the same term, and where terms occur."""

import functools
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.arrays import Corpus, Ints, Mentions, Span, Tag, once_per_corpus
from ontoenrich.corpus.keying import keys_of
from ontoenrich.corpus.tokens import tokenize
from ontoenrich.languages import get_language
from ontoenrich.languages.base import Language, has_inner_capital, plain
from ontoenrich.shards.threads import side_by_side

CHUNK_TOKENS = 400_000
CASED_TOKENS = 30  # Case counts in a name's first tokens, each of which has one bit.
NOUN_BIT = 1 << CASED_TOKENS  # For the last token of a name, where nouns have a capital.
LONGEST_ACRONYM = 6


def term_key(text: str, language: str) -> str:
    """Equal for two spellings of one term. Not for showing."""
    return _term_key(text, language)


def term_keys(texts: Sequence[str], language: str) -> list[str]:
    return [" ".join(keys) for keys in word_keys(texts, language)]


def word_keys(texts: Sequence[str], language: str) -> list[list[str]]:
    with keys_of(language).for_names(len(texts)) as key_of:
        return [list(map(key_of, forms)) for forms in _split(texts, language)]


def find_mentions(corpus: Corpus, names: Sequence[tuple[str, int]], nested: bool = False) -> Mentions:
    """Find pairs of name and term number. Of two terms with one name, the earlier pair wins.

    Mentions are leftmost, longest and never overlap. With `nested`, every span that is a name is one.
    """
    trie = _Trie(corpus, names)
    bounds = np.unique([*corpus.sentence_start[corpus.sentence[::CHUNK_TOKENS]], len(corpus.key)])
    nothing = np.zeros((3, 0), np.int32)

    def found_in(tokens: Span) -> Ints:
        found = _leftmost_longest_first(np.concatenate([nothing, *trie.walk(*tokens)], axis=1))
        return found if nested else _without_overlaps(found)

    chunks = side_by_side(found_in, pairwise(bounds.tolist()))
    return Mentions(*np.ascontiguousarray(np.concatenate([nothing, *chunks], axis=1)))


def longest(*nested: Mentions) -> Mentions:
    """The leftmost, longest of these, without overlaps. Of two with one span, the earlier argument's wins."""
    found = np.hstack([(mentions.first, mentions.stop, mentions.term) for mentions in nested])
    return Mentions(*np.ascontiguousarray(_without_overlaps(_leftmost_longest_first(found))))


@functools.lru_cache(1 << 17)
def _term_key(text: str, language: str) -> str:
    return term_keys([text], language)[0]


def _split(texts: Sequence[str], language: str) -> Iterator[list[str]]:
    """Most names are words and spaces, and need no tokenizer."""
    is_simple = [text.replace(" ", "").isalnum() and "\u02bc" not in text for text in texts]
    others = [text for text, simple in zip(texts, is_simple, strict=True) if not simple]
    if others:
        tokens = tokenize(others, language)
        forms = list(map(tokens.forms.__getitem__, tokens.form.tolist()))
        rest = (forms[first:stop] for first, stop in pairwise(tokens.text_first.tolist()))
    for text, simple in zip(texts, is_simple, strict=True):
        yield text.split() if simple else next(rest)


class _Trie:
    """The names that can occur in a corpus, as paths of its keys. Node 0 is the root."""

    def __init__(self, corpus: Corpus, names: Sequence[tuple[str, int]]) -> None:
        self.corpus, self.language = corpus, get_language(corpus.language)
        numbers = corpus.key_numbers
        shouting = sum(name.isupper() and len(name) > LONGEST_ACRONYM for name, _ in names) > len(names) / 3
        edges: dict[int, int] = {}
        terms: dict[int, dict[int, int]] = {}  # By node, then by the case that the name demands.
        split, key_of = (
            _split([name for name, _ in names], corpus.language),
            keys_of(corpus.language).__getitem__,
        )
        for forms, (_, term) in zip(split, names, strict=True):
            for variant in self.language.name_variants(forms):
                keys = [numbers.get(key_of(form), -1) for form in variant]
                if keys and min(keys) >= 0:
                    node = 0
                    for key in keys:
                        node = edges.setdefault(node * len(numbers) + key, len(edges) + 1)
                    demand = 0 if shouting else _demanded_case(variant, self.language)
                    terms.setdefault(node, {}).setdefault(demand, term)

        self.edges, self.targets = np.array([*sorted(edges.items()), (2**62, 0)], np.int64).T.copy()
        self.roots = self._follow(np.arange(len(numbers)))
        self.demands = np.full((max(map(len, terms.values()), default=0), len(edges) + 1), -1, np.int32)
        self.terms = np.zeros_like(self.demands)
        for node, by_case in terms.items():
            # "CAT" goes to the term of that name, even if "cat" was listed first.
            for rank, demand in enumerate(sorted(by_case, key=lambda bits: -(bits & ~NOUN_BIT).bit_count())):
                self.demands[rank, node], self.terms[rank, node] = demand, by_case[demand]

        self.is_function, self.in_capitals, self.has_capital = _form_traits(corpus)

    def walk(self, first: int, stop: int) -> Iterator[Ints]:
        """Rows of first token, stop and term: the names of one token, then those of two, and so on."""
        corpus = self.corpus
        node = self.roots[corpus.key[first:stop]]
        start = np.flatnonzero(node).astype(np.int32) + first
        node = node[start - first]
        limit = corpus.sentence_start[corpus.sentence[start] + 1]
        case, has_content = np.zeros(len(start), np.int32), np.zeros(len(start), np.bool_)
        depth = 0
        while len(start):
            form, is_noun = corpus.form[start + depth], corpus.tag[start + depth] <= Tag.PROPER.value
            has_content |= is_noun | ~self.is_function[form]
            if depth == 0:  # "A star is born" is not about A stars.
                case |= self.in_capitals[form] * (corpus.tag[start] != Tag.DETERMINER.value)
            elif depth < CASED_TOKENS:
                case |= self.in_capitals[form] << depth
            offered = case | np.where(is_noun | self.has_capital[form], NOUN_BIT, 0)
            depth += 1
            unnamed = has_content.copy()
            for demands, terms in zip(self.demands, self.terms, strict=True):
                fits = unnamed & (demands[node] & ~offered == 0)
                yield np.stack([start[fits], start[fits] + depth, terms[node[fits]]])
                unnamed &= ~fits
            node = self._follow(node * len(corpus.keys) + corpus.key[np.minimum(start + depth, limit - 1)])
            alive = (node > 0) & (start + depth < limit)
            start, node, limit = start[alive], node[alive], limit[alive]
            case, has_content = case[alive], has_content[alive]

    def _follow(self, edges: NDArray[np.int64]) -> NDArray[np.int64]:
        at = np.searchsorted(self.edges, edges)
        return np.where(self.edges[at] == edges, self.targets[at], 0)


@once_per_corpus
def _form_traits(corpus: Corpus) -> tuple[NDArray[np.bool_], Ints, NDArray[np.bool_]]:
    function_words = get_language(corpus.language).function_words
    return (
        np.array([plain(form).lower() in function_words for form in corpus.forms], np.bool_),
        np.array([not form.islower() and _in_capitals(form) for form in corpus.forms], np.int32),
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


def _leftmost_longest_first(found: Ints) -> Ints:
    return found[:, np.argsort((found[0].astype(np.int64) << 32) - found[1], kind="stable")]


def _without_overlaps(found: Ints) -> Ints:
    found = found[:, np.diff(found[0], prepend=-1) != 0]
    first, stop = found[0], found[1]
    keep = first >= np.maximum.accumulate(np.insert(stop[:-1], 0, 0))[: len(first)]
    # A mention under an earlier one is still kept if that one itself gave way.
    reach = np.maximum.accumulate(np.where(keep, stop, 0))
    doubtful = np.flatnonzero(~keep & (first >= reach))
    free = 0
    for at, begin, end in zip(
        doubtful.tolist(), first[doubtful].tolist(), stop[doubtful].tolist(), strict=True
    ):
        if begin >= free:
            keep[at], free = True, end
    return found[:, keep]
