"""From documents to a Corpus."""

import functools
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import simplemma

from ontoenrich.corpus.arrays import Corpus, Document, Tag
from ontoenrich.corpus.languages import function_words, word_key
from ontoenrich.corpus.tokens import tokenize

PENN = {"NNP": 1, "NN": 0, "JJ": 2, "VBN": 4, "VBG": 5, "VB": 3, "MD": 6, "RB": 7, "DT": 8, "PRP$": 8}
PENN |= {"IN": 9, "TO": 9, "CC": 10, "PRP": 11, "W": 11, "CD": 12}


@functools.cache
def _lexicon():
    path = Path(find_spec("textblob").origin).parent / "en/en-lexicon.txt"
    return dict(line.split()[:2] for line in path.read_text().splitlines() if not line.startswith(";;;"))


def _tag(form, lemma, language):
    if not form[0].isalnum():
        return Tag.PUNCTUATION
    if form[0].isdigit():
        return Tag.NUMBER
    if lemma in ("be", "have", "do"):
        return Tag.AUXILIARY
    if language == "en":
        penn = _lexicon().get(form.lower()) or _lexicon().get(form, "NN")
        return next((tag for name, tag in PENN.items() if penn.startswith(name)), Tag.OTHER)
    if form.lower() in function_words(language):
        return Tag.DETERMINER
    return Tag.ADJECTIVE if language == "de" and form.islower() else Tag.NOUN


def build_corpus(documents: list[Document], language: str) -> Corpus:
    tokens = tokenize([document.text for document in documents], language)
    forms, form = tokens.forms, tokens.form
    lemma_of = [simplemma.lemmatize(one, language).lower() for one in forms]
    lemmas, lemma = np.unique(np.array(lemma_of, object), return_inverse=True)
    keys, key = np.unique(np.array([word_key(one, language) for one in forms], object), return_inverse=True)
    tag = np.array([_tag(a, b, language) for a, b in zip(forms, lemma_of, strict=True)], np.uint8)
    opens = np.zeros(len(form) + 1, bool)
    opens[np.searchsorted(tokens.start, np.flatnonzero(tokens.codes == 10))] = True
    stop = np.array([one in ".!?" for one in forms])[form]
    opens[1:-1] |= stop[:-1] & np.array([one[0].isupper() for one in forms])[form[1:]]
    sentence_start = np.flatnonzero(opens).astype(np.int32)
    document = np.repeat(np.arange(len(documents), dtype=np.int32), np.diff(tokens.text_first))
    return Corpus(
        language, documents, forms, lemmas.tolist(), keys.tolist(), form,
        lemma.astype(np.int32)[form], key.astype(np.int32)[form], tag[form], tokens.glued,
        tokens.start - tokens.text_start[document], tokens.end - tokens.text_start[document],
        np.cumsum(opens[:-1], dtype=np.int32) - 1, sentence_start, document[sentence_start[:-1]],
    )  # fmt: skip
