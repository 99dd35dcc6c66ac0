"""Reading what a corpus states, a shard of whole documents at a time."""

from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import pairwise
from typing import TypeVar

import msgspec
import numpy as np

from ontoenrich import shards
from ontoenrich.corpus.arrays import Mentions, Tag, tally
from ontoenrich.corpus.matching import term_keys
from ontoenrich.corpus.packing import Packed, excerpt, packed, unpacked
from ontoenrich.model.progress import progress
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements.chunking import parse_of
from ontoenrich.suggest.statements.memo import once_per_reading
from ontoenrich.suggest.statements.mention_trust import mention_trust
from ontoenrich.suggest.statements.shallow_parse import Parse, Setting

Result = TypeVar("Result")
SHARD_TOKENS = 1_000_000
VERB_IN_USES = 5  # A lemma is a verb if it is one in so many of its uses.
STEP = "Reading what the documents state"
PACKAGES = "suggest.statements", "ranking", "corpus", "languages"
LIBRARIES = "simplemma", "HanTa", "stopwordsiso"


class Shard(msgspec.Struct):
    corpus: Packed
    mentions: bytes
    concept_mentions: bytes
    trust: bytes
    setting: Setting


def reader(function: Callable[[Parse], Result]) -> shards.Task[Shard, Result]:
    """`function` gives sentences and spans by their places in the whole corpus."""
    return shards.Task(
        function,
        PACKAGES,
        LIBRARIES,
        worth_spreading=60_000_000,
        unpack=_parse,
    )


def read(reading: Reading, task: shards.Task[Shard, Result]) -> Iterator[Result]:
    """A result for each shard, and none for a language without patterns."""
    corpus = reading.corpus
    if not corpus.grammar.cues:
        return
    documents = corpus.sentence_document[corpus.sentence[::SHARD_TOKENS]]
    edges = np.unique(corpus.sentence_document.searchsorted(documents)).tolist()
    progress(STEP, 0, len(edges))
    if len(edges) == 1:
        yield task.function(_whole_parse(reading))
        return
    cut = (_shard(reading, *sentences) for sentences in pairwise([*edges, len(corpus.sentence_document)]))
    with closing(shards.results(task, cut)) as results:
        for done, result in enumerate(results, 1):
            progress(STEP, done, len(edges))
            yield result


@once_per_reading
def _setting(reading: Reading) -> Setting:
    corpus = reading.corpus
    is_verb = (corpus.tag == Tag.VERB.value) | (corpus.tag == Tag.PARTICIPLE.value)
    as_verb, uses = (tally(corpus.lemma, len(corpus.lemmas), where) for where in (is_verb, None))
    verbs = [
        corpus.lemmas[lemma] for lemma in np.flatnonzero(as_verb * VERB_IN_USES >= uses.clip(1)).tolist()
    ]
    labels = [term.label for term in reading.terms[: len(reading.ontology.current)]]
    return Setting(term_keys(labels, corpus.language), verbs)


@once_per_reading
def _whole_parse(reading: Reading) -> Parse:
    mentions = reading.mentions, reading.concept_mentions
    return parse_of(reading.corpus, *mentions, mention_trust(reading), _setting(reading))


def _shard(reading: Reading, first_sentence: int, stop_sentence: int) -> Shard:
    first, stop = reading.corpus.sentence_start[[first_sentence, stop_sentence]].tolist()

    def inside(mentions: Mentions) -> slice:
        rows = mentions.starting_in(first, stop)
        return slice(rows.start, rows.stop)

    def columns(mentions: Mentions) -> bytes:
        rows = inside(mentions)
        moved = mentions.first[rows] - first, mentions.stop[rows] - first, mentions.term[rows]
        return np.array(moved, np.int32).tobytes()

    return Shard(
        packed(excerpt(reading.corpus, np.arange(first_sentence, stop_sentence, dtype=np.int32))[0]),
        columns(reading.mentions),
        columns(reading.concept_mentions),
        mention_trust(reading)[inside(reading.mentions)].tobytes(),
        _setting(reading)._replace(first_token=first, first_sentence=first_sentence),
    )


def _parse(shard: Shard) -> Parse:
    mentions, known = (
        Mentions(*np.frombuffer(columns, np.int32).reshape(3, -1))
        for columns in (shard.mentions, shard.concept_mentions)
    )
    return parse_of(
        unpacked(shard.corpus), mentions, known, np.frombuffer(shard.trust, np.float32), shard.setting
    )
