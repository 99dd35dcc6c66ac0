"""From a reading to its shallow parse, a block of sentences at a time, so that memory stays small."""

import re
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.arrays import Corpus, Mentions
from ontoenrich.corpus.matching import find_mentions
from ontoenrich.model.progress import progress
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.grammars import GRAMMARS
from ontoenrich.suggest.statements.grammars.grammar import listed
from ontoenrich.suggest.statements.memo import once_per_reading
from ontoenrich.suggest.statements.naming import mention_trust
from ontoenrich.suggest.statements.parse import Parse
from ontoenrich.suggest.statements.phrases import CLOSE, OPEN, POSSESSIVE, QUOTE, Block, units_of
from ontoenrich.suggest.statements.symbols import Symbol

BLOCK_SENTENCES = 50_000
PUNCTUATION = {
    Symbol.COMMA: ",",
    Symbol.DASH: "—–-",
    Symbol.COLON: ":",
    Symbol.BUT: ";",
    Symbol.STOP: ".!",
    Symbol.QUESTION: "?",
    OPEN: "([",
    CLOSE: ")]",
    QUOTE: "\"“”„«»‘'",
}
SEVERAL_TOKENS = re.compile(r"[ ./]|['-]\w")


@once_per_reading
def parsed(reading: Reading) -> Parse | None:
    """The parse of a reading, or None for a language without patterns."""
    corpus = reading.corpus
    grammar = GRAMMARS.get(corpus.language)
    if grammar is None:
        return None
    cues = [(cue, ord(symbol)) for symbol, cues in grammar.cues.items() for cue in sorted(listed(cues))]
    long_cues = find_mentions(corpus, [(cue, code) for cue, code in cues if SEVERAL_TOKENS.search(cue)])
    form_cue = _form_cues(corpus, cues)
    trust = mention_trust(reading)
    edges = [*corpus.sentence_start[:-1:BLOCK_SENTENCES].tolist(), len(corpus.tag)]
    blocks = []
    for done, (first, stop) in enumerate(pairwise(edges)):
        progress("Reading what the documents state", done, len(edges) - 1)
        mentions, part = _within(reading.mentions, first, stop)
        block = Block(
            tag=corpus.tag[first:stop],
            glued=corpus.glued[first:stop],
            opens=np.diff(corpus.sentence[first:stop], prepend=-1) != 0,
            cue=form_cue[corpus.form[first:stop]],
            long_cues=_within(long_cues, first, stop)[0],
            mentions=mentions,
        )
        symbol, unit_first, unit_stop, mention = units_of(block, grammar)
        term = np.append(mentions.term, np.int32(-1))[mention]
        unit_trust = np.append(trust[part], 0).astype(np.float16)[mention]
        blocks.append((symbol, unit_first + first, unit_stop + first, term, unit_trust))
    symbol, *columns = (np.concatenate(column) for column in zip(*blocks, strict=True))
    # The last sentence ends at a START too, so that patterns need not look out for the end of the string.
    return Parse(corpus, grammar, symbol.tobytes().decode() + Symbol.START, *columns)


def _form_cues(corpus: Corpus, cues: list[tuple[str, int]]) -> NDArray[np.uint8]:
    codes = dict(cues) | {mark: ord(symbol) for symbol, marks in PUNCTUATION.items() for mark in marks}

    def code(form: str) -> int:
        if len(form) > 1 and form.isupper() and form.isalpha():
            return 0  # "WAS", "AS" and "NO" are abbreviations.
        word = form.lower().replace("’", "'")
        return codes.get(word, ord(POSSESSIVE) if word.endswith("'s") else 0)

    return np.array([code(form) for form in corpus.forms], np.uint8)


def _within(mentions: Mentions, first: int, stop: int) -> tuple[Mentions, slice]:
    part = slice(*np.searchsorted(mentions.first, [first, stop]))
    return Mentions(mentions.first[part] - first, mentions.stop[part] - first, mentions.term[part]), part
