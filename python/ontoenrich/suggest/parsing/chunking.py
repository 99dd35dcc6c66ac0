"""Chunking: from tokens to the units of the shallow parse."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.arrays import Bytes, Held, Ints, Mask, Mentions, Tag
from ontoenrich.languages.grammar import Grammar
from ontoenrich.suggest.parsing.cues import CLOSE, OPEN, POSSESSIVE, QUOTE, Cues
from ontoenrich.suggest.parsing.shallow_parse import Parse
from ontoenrich.suggest.parsing.symbols import Symbol

LONGEST_BRACKET = 25
TAG_SYMBOLS = {
    Tag.NOUN: Symbol.NOUNS,
    Tag.PROPER: Symbol.NOUNS,
    Tag.ADJECTIVE: Symbol.ADJECTIVE,
    Tag.VERB: Symbol.VERB,
    Tag.PARTICIPLE: Symbol.DONE,
    Tag.GERUND: Symbol.DOING,
    Tag.AUXILIARY: Symbol.MAY,
    Tag.ADVERB: Symbol.ADVERB,
    Tag.DETERMINER: Symbol.THIS,
    Tag.PREPOSITION: Symbol.IN,
    Tag.PRONOUN: Symbol.PRONOUN,
    Tag.NUMBER: Symbol.SOME,
}


@dataclass
class Block:
    """Whole sentences. `opens` marks their first tokens; `cue` is the code of a word's symbol, or 0."""

    tag: Bytes
    glued: Mask
    opens: Mask
    cue: Bytes
    long_cues: Mentions
    mentions: Mentions

    def before(self, flags: Mask) -> Mask:
        """For each token, the flag of the one before it in its sentence."""
        return np.roll(flags, 1) & ~self.opens

    def after(self, flags: Mask) -> Mask:
        return np.roll(flags & ~self.opens, -1)


class Terms(NamedTuple):
    """What a parse is told beside the words. `trust` is that of each mention; the rest is as in `Parse`."""

    mentions: Mentions
    trust: NDArray[np.float32]
    concept_mentions: Mentions
    is_label: Mask
    concepts: int
    verbs: dict[str, str]


def parse_of(corpus: Held, terms: Terms) -> Parse:
    """What a sentence is parsed as does not depend on those beside it."""
    cues, mentions = Cues(corpus, corpus.grammar), terms.mentions
    opens = np.diff(corpus.sentence, prepend=-1) != 0
    block = Block(corpus.tag, corpus.glued, opens, cues.by_form[corpus.form], cues.long(), mentions)
    symbol, first, stop, mention = _units_of(block, corpus.grammar)
    return Parse(
        corpus,
        # The last sentence ends at a START too, so that patterns need not look out for the end of the string.
        symbol.tobytes().decode() + Symbol.START,
        first,
        stop,
        np.append(mentions.term, np.int32(-1))[mention],
        np.append(terms.trust, 0).astype(np.float16)[mention],
        mentions,
        *terms[2:],
    )


def _units_of(block: Block, grammar: Grammar) -> tuple[Bytes, Ints, Ints, Ints]:
    """The symbol, first token, stop token and head mention (or -1) of each unit."""
    symbol, joined = _word_symbols(block)
    joined |= _continues_phrase(block, symbol, grammar)
    first = np.flatnonzero(~joined).astype(np.int32)
    stop = np.append(first[1:], np.int32(len(symbol)))
    unit_symbol = np.where(
        np.logical_or.reduceat(_is(symbol, Symbol.NOUNS), first), ord(Symbol.NOUNS), symbol[first]
    )
    unit_symbol = unit_symbol.astype(np.uint8)

    mentions = block.mentions
    unit = np.searchsorted(first, mentions.first, side="right") - 1
    begins, ends = mentions.first == first[unit], mentions.stop == stop[unit]
    heads: Mask = ends.copy()
    if grammar.head_first:
        nouns_before: NDArray[np.int64] = np.cumsum(_is(symbol, Symbol.NOUNS)) - _is(symbol, Symbol.NOUNS)
        heads = nouns_before[mentions.first] == nouns_before[first[unit]]
    heads &= _is(unit_symbol[unit], Symbol.NOUNS) & _is(symbol[mentions.first], Symbol.NOUNS)
    heads &= ~_is(block.cue[mentions.stop - 1], POSSESSIVE)
    mention = np.full(len(first), -1, np.int32)
    mention[unit[heads]] = np.flatnonzero(heads)
    unit_symbol[unit[heads]] = np.where((begins & ends)[heads], ord(Symbol.TERM), ord(Symbol.HEADED))

    kept = ~_is(unit_symbol, QUOTE) & ~_bracketed(unit_symbol, block.opens[first])
    unit_symbol[_is(unit_symbol, OPEN)] = ord(Symbol.COMMA)
    unit_symbol[_is(unit_symbol, CLOSE)] = ord(Symbol.ELSE)
    opening = np.flatnonzero(block.opens[first])
    kept = np.insert(kept, opening, True)
    return (
        np.insert(unit_symbol, opening, ord(Symbol.START))[kept],
        np.insert(first, opening, first[opening])[kept],
        np.insert(stop, opening, first[opening])[kept],
        np.insert(mention, opening, -1)[kept],
    )


def _is(symbol: Bytes, *wanted: str) -> Mask:
    table = np.zeros(256, np.bool_)
    table[[ord(one) for one in wanted]] = True
    return table.take(symbol)


def _covered(size: int, first: NDArray[np.integer], stop: NDArray[np.integer]) -> Mask:
    """Which positions lie in one of these spans, which do not overlap."""
    steps = np.zeros(size + 1, np.int8)
    steps[first] += 1
    steps[stop] -= 1
    return np.cumsum(steps[:-1], dtype=np.int8) > 0


def _word_symbols(block: Block) -> tuple[Bytes, Mask]:
    """Each token's symbol, and whether it continues a term, a cue or a hyphenated word."""
    size, mentions, cues = len(block.tag), block.mentions, block.long_cues
    by_tag = np.array([ord(TAG_SYMBOLS.get(tag, Symbol.ELSE)) for tag in Tag], np.uint8)
    symbol = np.where(block.cue > 0, block.cue, by_tag[block.tag])

    symbol[_is(symbol, POSSESSIVE)] = ord(Symbol.ADJECTIVE)
    hyphenated = block.glued | block.after(block.glued)
    last_is_noun = ~block.after(block.glued) & _is(symbol, Symbol.NOUNS, Symbol.SOME)
    last_is_noun |= block.glued & (block.tag <= Tag.PROPER)
    symbol[hyphenated] = np.where(last_is_noun[hyphenated], ord(Symbol.NOUNS), ord(Symbol.ADJECTIVE))
    # A number after a noun is part of its name: "type 2", "Apollo 11".
    numbered = (block.tag == Tag.NUMBER) & block.before(_is(symbol, Symbol.NOUNS))
    symbol[numbered] = ord(Symbol.NOUNS)

    # One word is a term only where it is a noun: "uses" and "control" are often verbs.
    long = mentions.stop - mentions.first > 1
    in_term = _covered(size, mentions.first[long], mentions.stop[long])
    symbol[in_term] = ord(Symbol.NOUNS)
    free = ~in_term[cues.first] & ~in_term[cues.stop - 1]
    in_cue = _covered(size, cues.first[free], cues.stop[free])
    symbol[in_cue] = np.repeat(cues.term[free], (cues.stop - cues.first)[free])

    joined = block.glued | in_term | in_cue
    joined[mentions.first[long]] = block.glued[mentions.first[long]]
    joined[cues.first[free]] = False
    return symbol, joined & ~block.opens


def _continues_phrase(block: Block, symbol: Bytes, grammar: Grammar) -> Mask:
    """Whether each token belongs to the same noun phrase as the last one."""
    noun = _is(symbol, Symbol.NOUNS)
    modifier = _is(symbol, Symbol.ADJECTIVE)
    participle = _is(symbol, Symbol.DONE, Symbol.DOING)
    after_noun = block.before(noun)
    if grammar.head_first:
        # "eau douce", and "roche fondue" but not "roche fondue par la chaleur".
        modifier |= participle & after_noun & block.after(_is(symbol, Symbol.VERB, Symbol.BE, Symbol.STOP))
        # "Une maladie infectieuse due à un parasite"
        modifier &= ~(block.before(noun | modifier) & block.after(_is(symbol, Symbol.TO, Symbol.BY)))
    else:
        introduces = _is(symbol, Symbol.A, Symbol.THE, Symbol.THIS, Symbol.ADJECTIVE, Symbol.OTHER)
        modifier |= participle & block.before(introduces)
    nominal = noun | modifier
    continues: Mask = nominal & block.before(nominal)
    if grammar.verb_last:
        continues &= ~after_noun  # Compounds are single words, so "weil Regen Hochwasser auslöst" has two.
    elif not grammar.head_first:
        # An adjective that no noun follows starts a complement: "genes responsible for".
        continues &= ~(modifier & after_noun & ~block.after(nominal))
    return continues


def _bracketed(symbol: Bytes, opens: Mask) -> Mask:
    """Short remarks in brackets, which a sentence reads the same without. Examples are kept."""
    brackets = np.flatnonzero(_is(symbol, OPEN, CLOSE))
    left, right = brackets[:-1], brackets[1:]
    sentence = np.cumsum(opens)
    remark = _is(symbol[left], OPEN) & _is(symbol[right], CLOSE) & (sentence[left] == sentence[right])
    remark &= (right - left <= LONGEST_BRACKET) & ~_is(symbol[left + 1], Symbol.SUCH_AS, Symbol.INCLUDING)
    return _covered(len(symbol), left[remark], right[remark] + 1)
