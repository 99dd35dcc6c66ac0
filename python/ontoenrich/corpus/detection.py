"""Which language a document is in."""

import functools
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

import msgspec

from ontoenrich import cache
from ontoenrich.languages import DEFAULT_LANGUAGE, WITH_FOLDER, function_words, get_language
from ontoenrich.languages.base import COVERED
from ontoenrich.languages.data import word_list
from ontoenrich.model.errors import OntoenrichError

# Frequent words that hardly any other language has. They spare most texts the slow classifier.
MARKERS = {code: word_list(code, "markers") for code in WITH_FOLDER}
ALL_MARKERS = frozenset[str]().union(*MARKERS.values())
SAMPLE = 500  # Characters, from each of three places.
SURE_SHARE = 0.05  # Of the words, for a language's markers.
FAMILIAR_SHARE = 0.75
SHORT = 40  # Letters. A heading or a name does not start a language of its own.
CLEAR_LEAD = 25.0  # In the classifier's log odds.
NAMES = {name: code for code in WITH_FOLDER for name in word_list(code, "names")}
LETTER_SHARE = 0.6  # Of prose.


def language_code(given: str) -> str:
    code = re.split("[-_]", given.strip().lower())[0]
    code = NAMES.get(code, code)
    if code not in COVERED:
        raise OntoenrichError(f'language "{given}" is not covered; use one of {", ".join(sorted(COVERED))}')
    return code


def detect_languages(texts: Iterable[str]) -> list[str]:
    """A text that leaves doubt goes with a language that others are surely in."""
    found, doubtful = list[str](), dict[int, str]()
    for at, sample in enumerate(map(_sample, texts)):
        found.append(_by_markers(sample))
        if not found[at]:
            doubtful[at] = sample
    sure = Counter(filter(None, found))
    usual = max(sure, key=sure.__getitem__, default=DEFAULT_LANGUAGE)
    odds = {at: language_odds(sample) for at, sample in doubtful.items() if not _could_be(sample, usual)}
    if odds and not sure:
        odds = {at: odds.get(at) or language_odds(sample) for at, sample in doubtful.items()}
    sure[usual] += len(doubtful) - len(odds)
    sure.update(next(iter(one)) for at, one in odds.items() if _is_clear(one, doubtful[at]))
    if odds and not sure.total():
        pooled = language_odds(" ".join(doubtful.values())[:20_000])
        best, common = next(iter(pooled)), max(MARKERS, key=pooled.__getitem__)
        sure[best if pooled[best] - pooled[common] > CLEAR_LEAD else common] = 1
    main = max(sure, key=sure.__getitem__)
    for at, one in odds.items():
        one[main] += CLEAR_LEAD / 2
        found[at] = max(+sure, key=one.__getitem__)
    return [language or usual for language in found]


def _sample(text: str) -> str:
    """Text from throughout, so that an abstract or a cover page in another language does not decide."""
    if len(text) <= 3 * SAMPLE:
        return text
    return " ".join(text[at : at + SAMPLE] for at in (len(text) * sixth // 6 for sixth in (1, 3, 4)))


def _by_markers(sample: str) -> str:
    tokens = sample.lower().split()
    present = ALL_MARKERS.intersection(tokens)
    counts = sorted((len(markers & present), language) for language, markers in MARKERS.items())
    (rival, _), (count, language) = counts[-2:]
    return language if count >= max(3, 3 * rival, min(SURE_SHARE * len(tokens), 5)) else ""


def _could_be(sample: str, code: str) -> bool:
    """A check by the dictionary, which is needed anyway; the classifier is slow to load."""
    tokens = re.findall(r"[^\W\d_]{2,}", sample)
    small = [token for token in tokens if not token[0].isupper()]
    signs = {other: sum(token.lower() in function_words(other) for token in tokens) for other in MARKERS}
    if signs[code] < max(signs.values()):
        return False
    return sum(map(get_language(code).is_word, small)) + signs[code] >= FAMILIAR_SHARE * len(small)


def _is_clear(odds: dict[str, float], sample: str) -> bool:
    best = next(iter(odds))
    usual = max(odds[language] for language in MARKERS if language != best)
    is_prose = sum(map(str.isalpha, sample)) >= max(
        SHORT if sample.isascii() else SHORT / 3, LETTER_SHARE * len(sample)
    )
    return is_prose and odds[best] - usual > CLEAR_LEAD


def language_odds(sample: str) -> dict[str, float]:
    """Best first. A dialect that we do not cover must clearly beat its neighbours."""
    odds = {code: p - CLEAR_LEAD * (code not in COVERED) for code, p in _classifier().rank(sample)}
    return dict(sorted(odds.items(), key=lambda item: -item[1]))


@functools.cache
def _classifier() -> Any:
    """Its model takes half a second to unpack, so the cache keeps it."""
    import numpy as np
    from py3langid import __version__, langid, modelio

    def unpacked() -> bytes:
        weights, priors, codes, *tables = modelio.load_model(langid.MODEL_DIR / langid.MODEL_FILE)
        arrays = map(np.asarray, (weights, priors, *tables))
        return msgspec.msgpack.encode([codes, [(one.dtype.str, one.shape, one.data) for one in arrays]])

    stored = cache.remembered(cache.key("language classifier", __version__), unpacked)
    codes, arrays = msgspec.msgpack.decode(
        stored, type=tuple[list[str], list[tuple[str, list[int], memoryview]]]
    )
    weights, priors, moves, rows, features = (
        np.frombuffer(data, kind).reshape(shape) for kind, shape, data in arrays
    )
    return langid.LanguageIdentifier(weights, priors, codes, moves, features.tolist(), tk_row=rows.tolist())
