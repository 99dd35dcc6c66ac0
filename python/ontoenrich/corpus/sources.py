"""Reading whatever the user calls a corpus."""

import hashlib
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ontoenrich.corpus.arrays import Corpora
from ontoenrich.corpus.building import analysed
from ontoenrich.corpus.detection import detect_languages, language_code
from ontoenrich.corpus.documents import Document, Library
from ontoenrich.corpus.gathering import gather
from ontoenrich.corpus.nltk_readers import CorpusReader, is_corpus_reader, texts_of
from ontoenrich.corpus.tokens import HAS_WORD
from ontoenrich.languages.base import COVERED
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike
from ontoenrich.model.run import Skipped
from ontoenrich.shards import Scheduler, computing_on

CorpusSource = PathLike | Iterable[PathLike | tuple[str, str]] | Mapping[str, str] | CorpusReader | Corpora
LONGEST_PATH = 1024
MOST_NAMED = 5  # Records of one file that are skipped. More would hide the other files that are.


@dataclass
class Documents:
    """What was read from the source called `name`, each text once.

    `language` is the user's word for all, and the `expected` languages are the ontology's.
    """

    name: str
    language: str | None
    expected: Sequence[str]
    distinct: Library
    skipped: list[Skipped]
    duplicates: int


def read_corpora(
    source: CorpusSource,
    language: str | None = None,
    expected: Sequence[str] = (),
    scheduler: Scheduler = None,
) -> Corpora:
    if isinstance(source, Corpora):
        return source
    with computing_on(scheduler):
        return analyse(read_documents(source, language, expected))


def read_documents(source: CorpusSource, language: str | None, expected: Sequence[str]) -> Documents:
    """Read a file, a folder or an archive, an NLTK corpus reader, or texts, `Path`s or (id, text) pairs.

    `language`, or else the `expected` ones, says which code pages a file may be in.
    """
    language = language_code(language) if language else None
    found, skipped = gather(_items(source), [language] if language else expected)
    distinct, duplicates = _distinct(found, skipped)
    name = str(source) if _is_path(source) else "corpus"
    return Documents(name, language, expected, distinct, skipped, duplicates)


def analyse(read: Documents) -> Corpora:
    """If any document is in an expected language, those in others are skipped."""
    documents, skipped = read.distinct, list(read.skipped)
    languages = [read.language] * len(documents) if read.language else detect_languages(documents.texts())
    by_language, wanted = defaultdict(list), set(read.expected).intersection(languages) or COVERED
    for number, code in enumerate(languages):
        if code not in COVERED:
            reason = f'seems to be in a language that is not covered ("{code}")'
            skipped.append(Skipped(documents.covers[number].id, reason))
        elif code not in wanted:
            skipped.append(unspoken(documents.covers[number], code))
        else:
            by_language[code].append(number)
    if not by_language:
        raise OntoenrichError(_nothing_read(read.name, skipped))
    parts = [analysed(documents.only(members), code) for code, members in by_language.items()]
    parts.sort(key=lambda part: -len(part.form))
    return Corpora(parts, skipped, read.duplicates)


def unspoken(document: Document, language: str) -> Skipped:
    return Skipped(document.id, f'is in "{language}", in which the ontology has no labels')


def document_text(path: PathLike, document: str, language: str = "") -> str:
    """The text in which the offsets of a document's evidence count."""
    found = {one.id: one for one in gather([Path(path)], [language] if language else []).documents}
    names = [name for name in found if document == name or document.endswith(("/" + name, "#" + name))]
    if not names and len(found) != 1:
        raise OntoenrichError(f'{path}: no longer holds the document "{document}"')
    return found[max(names or found, key=len)].text


def _items(source: CorpusSource) -> Iterator[Path | Document]:
    if is_corpus_reader(source):
        source = texts_of(source)
    elif _is_path(source):
        source = [Path(source)]  # type: ignore[arg-type]
    elif isinstance(source, str):
        source = [source]
    elif isinstance(source, Mapping):
        source = source.items()
    if not isinstance(source, Iterable) or hasattr(source, "columns"):
        raise OntoenrichError(
            "corpus: give a path, texts or (id, text) pairs; of a table, give its text column"
        )
    for number, item in enumerate(source, 1):
        match item:
            case os.PathLike():
                yield Path(item)
            case str() if "\n" not in item and len(item) < LONGEST_PATH and _names_a_file(item):
                yield Path(item)
            case str():
                yield Document(str(number), item)
            case (name, str(text)):
                yield Document(str(name), text)
            case _:
                raise OntoenrichError(
                    f"corpus: item {number} is neither a text, a path nor an (id, text) pair"
                )


def _is_path(source: object) -> bool:
    """A lone string is a path, unless it has several lines or reads as a sentence."""
    if not isinstance(source, str):
        return isinstance(source, os.PathLike)
    is_prose = "\n" in source or len(source) > LONGEST_PATH or re.search(r"\w \w+[.!?](\s|$)", source)
    return bool(source) and (not is_prose or os.path.exists(source))  # noqa: PTH110 (a long text raises there)


def _names_a_file(text: str) -> bool:
    """Whether a string is a file's path, as those from `glob.glob` are, and no text."""
    return bool(re.search(r"[/\\]|\.\w+$", text)) and os.path.exists(text)  # noqa: PTH110


def _distinct(documents: Iterable[Document], skipped: list[Skipped]) -> tuple[Library, int]:
    """Those with text, each once whatever its spacing and case, and the number of copies."""
    distinct, first = Library(), dict[bytes, int]()
    duplicates = 0
    textless: dict[str | None, list[str]] = defaultdict(list)
    for document in documents:
        if not HAS_WORD(document.text):
            textless[document.path].append(document.id)
            continue
        digest = hashlib.sha256(document.text.encode().lower().translate(None, b" \t\r\n\f")).digest()
        if digest not in first:
            first[digest] = distinct.append(document)
            continue
        duplicates += 1
        if document.title or document.citation:
            kept = distinct.covers[first[digest]]
            kept.title, kept.citation = kept.title or document.title, kept.citation or document.citation
            distinct.covers[first[digest]] = kept
    for path, ids in textless.items():
        if path and len(ids) > MOST_NAMED:
            skipped.append(Skipped(Path(path).name, f"{len(ids):,} of its records have no text or abstract"))
        else:
            skipped += [Skipped(name, "has no text or abstract") for name in ids]
    return distinct, duplicates


def _nothing_read(name: str, skipped: list[Skipped]) -> str:
    if not skipped:
        return f"{name}: holds no documents"
    if len(skipped) == 1 and skipped[0].document == Path(name).name:
        return f"{name}: {skipped[0].reason}"
    others = f" (and {len(skipped) - 1} more)" if len(skipped) > 1 else ""
    return f"{name}: no document can be used: {skipped[0].document}: {skipped[0].reason}{others}"
