"""WordNet's nouns and their hypernyms: the system's copy, or else NLTK's download."""

import functools
import os
import re
import threading
import zipfile
from contextlib import suppress
from pathlib import Path

import msgspec

from ontoenrich import cache
from ontoenrich.languages import get_language
from ontoenrich.model.progress import progress

SYSTEM_FOLDERS = ["/usr/share/wordnet", "/usr/share/wordnet-3.0/dict", "/usr/local/WordNet-3.0/dict"]
FILES = "data.noun", "index.noun", "data.adj"
HYPERNYM, PERTAINS_TO = re.compile(r"@i? (\d+) n"), re.compile(r"\\ (\d+) n")
SECONDS_TO_ANSWER = 3.0
SENSES = 4  # Of each word, the commonest.
MISSING = (
    "WordNet is not installed and could not be downloaded, so terms were placed without it. "
    "Install the system's wordnet package, or run `python -m nltk.downloader wordnet`."
)
# WordNet's lexicographer files for nouns, which are numbered from 3.
CATEGORIES = (  # noqa: SIM905
    "top act animal artifact attribute body cognition communication event feeling food group location motive "
    "object person phenomenon plant possession process quantity relation shape state substance time"
).split()


class WordNet(msgspec.Struct, frozen=True):
    """Synsets are numbers. `senses` is by lemma, in lower case with spaces, and has the commonest first.

    `nouns_of` gives the synsets that an adjective pertains to: kidney for "renal".
    """

    senses: dict[str, tuple[int, ...]] = {}
    hypernyms: list[tuple[int, ...]] = []
    categories: list[int] = []
    instances: frozenset[int] = frozenset()
    nouns_of: dict[str, tuple[int, ...]] = {}

    def __bool__(self) -> bool:
        return bool(self.senses)

    def meanings(self, word: str) -> tuple[int, ...]:
        return self.nouns_of.get(word, ()) + self.senses.get(word, ())


def wordnet_for(language: str) -> WordNet:
    """An empty one for a language that it does not cover, or if it cannot be had."""
    return _wordnet() if get_language(language).wordnet else WordNet()


def wordnet_notes(language: str) -> list[str]:
    return [MISSING] if get_language(language).wordnet and not _wordnet() else []


def wordnet_revision(language: str) -> str:
    """Empty if there is none."""
    return _copy()[1] if get_language(language).wordnet else ""


@functools.cache
def _wordnet() -> WordNet:
    place, revision = _copy()
    if not place:
        return WordNet()
    entry = cache.key("wordnet", Path(__file__).read_bytes(), revision)
    packed = cache.remembered(entry, lambda: msgspec.msgpack.encode(_read(place)))
    return msgspec.msgpack.decode(packed, type=WordNet)


@functools.cache
def _copy() -> tuple[Path | None, str]:
    """Its folder or archive, and a stamp of the files."""
    place = _installed() or _downloaded()
    if place is None:
        return None, ""
    files = [place / name for name in FILES] if place.is_dir() else [place]
    return place, cache.key(*(f"{file} {file.stat().st_size} {file.stat().st_mtime_ns}" for file in files))


def _installed() -> Path | None:
    for folder in map(Path, filter(None, [os.environ.get("WNSEARCHDIR"), *SYSTEM_FOLDERS])):
        if _holds_wordnet(folder):
            return folder
    # NLTK takes a second to import, so where it found its copy is remembered.
    entry = cache.key("NLTK's WordNet", os.environ.get("NLTK_DATA", ""))
    if (stored := cache.fetch(entry)) and _holds_wordnet(place := Path(os.fsdecode(bytes(stored)))):
        return place
    import nltk

    places = (Path(top, "corpora", name) for top in nltk.data.path for name in ("wordnet", "wordnet.zip"))
    if found := next(filter(_holds_wordnet, places), None):
        cache.store(entry, os.fsencode(found))
    return found


def _holds_wordnet(place: Path) -> bool:
    return zipfile.is_zipfile(place) or all(os.access(place / name, os.R_OK) for name in FILES)


def _downloaded() -> Path | None:
    from nltk.downloader import Downloader

    downloader, listed = Downloader(), []

    def ask() -> None:
        with suppress(OSError, ValueError, SyntaxError):
            listed.append(downloader.info("wordnet"))

    # Where a firewall drops the request, NLTK would wait for minutes.
    asking = threading.Thread(target=ask, daemon=True)
    asking.start()
    asking.join(SECONDS_TO_ANSWER)
    if listed:
        progress("Downloading WordNet, once")
        with suppress(OSError, ValueError):
            list(downloader.incr_download(listed[0]))
    return _installed()


def _read(place: Path) -> WordNet:
    """The files' format is that of wndb(5).

    NLTK's WordNetCorpusReader needs files that Debian's copy lacks, and takes 20 times as long.
    """
    folder = place if place.is_dir() else zipfile.Path(place, "wordnet/")

    def records(file: str) -> list[str]:
        lines = (folder / file).read_text(encoding="utf-8").splitlines()
        return [line.partition(" | ")[0] for line in lines if not line.startswith(" ")]

    synsets = records("data.noun")
    number = {line.partition(" ")[0]: synset for synset, line in enumerate(synsets)}.__getitem__
    senses = {
        _lemma(fields[0]): tuple(map(number, fields[-int(fields[2]) :][:SENSES]))
        for fields in map(str.split, records("index.noun"))
    }
    nouns_of: dict[str, tuple[int, ...]] = {}
    for line in records("data.adj"):
        if nouns := tuple(map(number, PERTAINS_TO.findall(line))):
            fields = line.split()
            for word in map(_lemma, fields[4 : 4 + 2 * int(fields[3], 16) : 2]):
                nouns_of[word] = nouns_of.get(word, ()) + nouns
    return WordNet(
        senses,
        [tuple(map(number, HYPERNYM.findall(line))) for line in synsets],
        [int(line.split(" ", 2)[1]) - 3 for line in synsets],
        frozenset(synset for synset, line in enumerate(synsets) if " @i " in line),
        nouns_of,
    )


def _lemma(word: str) -> str:
    return word.partition("(")[0].lower().replace("_", " ").replace("-", " ").replace("'s ", " ")
