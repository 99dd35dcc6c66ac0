"""A run that was made before, from the same inputs by the same code, comes from the cache."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import NamedTuple

import msgspec

from ontoenrich import cache
from ontoenrich.corpus.sources import Documents
from ontoenrich.model.decisions import Decision
from ontoenrich.model.run import Run
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.ranking import tables

_encoded = msgspec.msgpack.Encoder().encode


class Request(NamedTuple):
    """All that a run depends on beside its documents, the installation and each language's resources."""

    ontology: Ontology
    branch: list[str]
    earlier: Run | None
    references: list[Ontology]
    decisions: list[Decision]
    model: str | None
    limit: int


class _Stored(msgspec.Struct):
    """Good for as long as each of its languages has the same `resources`."""

    resources: dict[str, str]
    run: msgspec.Raw


def run_key(request: Request, documents: Documents) -> str | None:
    """None if the inputs cannot be told from others."""
    try:
        given = map(_encoded, chain(request, [documents.language, documents.duplicates, documents.skipped]))
        read = documents.distinct.digest()
        return cache.key("run", cache.installation(), tables.stamp(), cache.digest(given), read)
    except (TypeError, UnicodeEncodeError):
        return None


def remembered_run(
    key: str | None, make: Callable[[], tuple[Run, Iterable[str]]], resources: Callable[[str], str]
) -> Run:
    """`make` also gives the run's languages. `resources` stamps what a language needs: a model, a lexicon."""
    if key and (entry := cache.fetch(key)):
        stored = msgspec.msgpack.decode(entry, type=_Stored)
        if all(resources(language) == stamp for language, stamp in stored.resources.items()):
            return msgspec.msgpack.decode(stored.run, type=Run)
    run, languages = make()
    packed = msgspec.Raw(msgspec.msgpack.encode(run))
    if key:
        stored = _Stored({language: resources(language) for language in languages}, packed)
        cache.store(key, msgspec.msgpack.encode(stored))
    return msgspec.msgpack.decode(packed, type=Run)  # So that a first run is just like a later one.
