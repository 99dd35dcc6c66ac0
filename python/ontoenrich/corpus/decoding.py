"""From bytes to text."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import chardet
from chardet.registry import REGISTRY

from ontoenrich.model.encodings import refuse_mixture

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Left to choose among all it knows, a detector reads a short list with one accent as Icelandic.
USUAL_PAGES = ("cp1252", "cp1251", "mac-roman")
REGIONAL_PAGES = frozenset({"iso8859-2", "koi8-r", *(f"cp125{digit}" for digit in "0134567")})
SHORT = 2000  # Bytes, too few to tell the code pages of several languages apart.


@dataclass
class Content:
    """A file's bytes, and the languages that it may be in, the likeliest first.

    `is_glossary` says that its name calls it one.
    """

    data: bytes
    languages: Sequence[str] = ()
    is_glossary: bool = False

    @cached_property
    def text(self) -> str:
        return decode(self.data, self.languages)

    def lines(self) -> io.TextIOWrapper:
        """Those of the text, decoded one at a time."""
        return _opened(self.data, self.languages)


def decode(data: bytes, languages: Sequence[str] = ()) -> str:
    """The text, with "\\n" ending its lines."""
    return _opened(data, languages).read()


def _opened(data: bytes, languages: Sequence[str]) -> io.TextIOWrapper:
    allowed = [*UNICODE, *_code_pages(languages[:1] if len(data) < SHORT else languages)]
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=allowed)["encoding"]
    if encoding is None:
        raise ValueError("is not text")
    if encoding.lower() not in UNICODE:
        refuse_mixture(data)
    return io.TextIOWrapper(io.BytesIO(data), encoding, "replace")


def _code_pages(languages: Sequence[str]) -> list[str]:
    regional = [
        [page for page, known in REGISTRY.items() if page in REGIONAL_PAGES and code in known.languages]
        for code in languages
    ]
    return sorted({page for pages in regional or [[]] for page in pages or USUAL_PAGES})
