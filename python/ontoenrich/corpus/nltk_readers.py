"""NLTK's corpus readers as corpora. Whoever holds one has already paid for importing NLTK."""

import sys
from collections.abc import Iterator
from typing import Any, Protocol, TypeGuard

from ontoenrich.model.errors import OntoenrichError


class CorpusReader(Protocol):
    def fileids(self) -> list[str]: ...


def is_corpus_reader(source: object) -> TypeGuard[CorpusReader]:
    if "nltk.corpus" not in sys.modules:
        return False
    from nltk.corpus import reader, util

    return isinstance(source, reader.CorpusReader | util.LazyCorpusLoader)


def texts_of(corpus: CorpusReader) -> Iterator[tuple[str, str]]:
    """Each file's id and text."""
    try:
        for name in corpus.fileids():
            yield name, _text(corpus, name)
    except LookupError as error:
        raise OntoenrichError("corpus: NLTK lacks the data for this reader; see `nltk.download`") from error
    except (OSError, ValueError) as error:
        raise OntoenrichError(f"corpus: NLTK cannot read it: {error}") from error


def _text(corpus: Any, name: str) -> str:
    """The raw text of an annotated corpus is full of tags, so its words are joined again."""
    from nltk.corpus.reader import PlaintextCorpusReader
    from nltk.tokenize.treebank import TreebankWordDetokenizer

    if isinstance(corpus, PlaintextCorpusReader) or not hasattr(corpus, "words"):
        return str(corpus.raw(name))
    sentences = corpus.sents(name) if hasattr(corpus, "sents") else [corpus.words(name)]
    return "\n\n".join(map(TreebankWordDetokenizer().detokenize, sentences))
