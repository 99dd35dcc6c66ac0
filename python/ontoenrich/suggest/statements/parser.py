"""From a reading to its shallow parse, a block of sentences at a time, so that memory stays small."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ontoenrich.corpus.arrays import Mentions
from ontoenrich.model.progress import progress
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.chunking import Block, units_of
from ontoenrich.suggest.statements.cues import Cues
from ontoenrich.suggest.statements.memo import once_per_reading
from ontoenrich.suggest.statements.mention_trust import mention_trust
from ontoenrich.suggest.statements.shallow_parse import Parse
from ontoenrich.suggest.statements.symbols import Symbol

BLOCK_SENTENCES = 50_000


@once_per_reading
def parsed(reading: Reading) -> Parse | None:
    """The parse of a reading, or None for a language without patterns."""
    corpus, mentions = reading.corpus, reading.mentions
    grammar = corpus.grammar
    if not grammar.cues:
        return None
    cues, trust = Cues(corpus, grammar), mention_trust(reading)
    edges = [*corpus.sentence_start[:-1:BLOCK_SENTENCES].tolist(), len(corpus.tag)]
    columns: list[list[NDArray[Any]]] = [[], [], [], [], []]
    for done, (first, stop) in enumerate(pairwise(edges)):
        progress("Reading what the documents state", done, len(edges) - 1)
        inside = slice(*np.searchsorted(mentions.first, [first, stop]))
        block = Block(
            tag=corpus.tag[first:stop],
            glued=corpus.glued[first:stop],
            opens=np.diff(corpus.sentence[first:stop], prepend=-1) != 0,
            cue=cues.by_form[corpus.form[first:stop]],
            long_cues=cues.long(first, stop),
            mentions=Mentions(
                mentions.first[inside] - first, mentions.stop[inside] - first, mentions.term[inside]
            ),
        )
        symbol, unit_first, unit_stop, mention = units_of(block, grammar)
        term = np.append(block.mentions.term, np.int32(-1))[mention]
        unit_trust = np.append(trust[inside], 0).astype(np.float16)[mention]
        for column, part in zip(
            columns, (symbol, unit_first + first, unit_stop + first, term, unit_trust), strict=True
        ):
            column.append(np.asarray(part))
    # One column at a time, so that no more than one is held twice.
    symbol, *arrays = [np.concatenate(columns.pop(0)) for _ in range(len(columns))]
    # The last sentence ends at a START too, so that patterns need not look out for the end of the string.
    return Parse(corpus, mentions, grammar, symbol.tobytes().decode() + Symbol.START, *arrays)
