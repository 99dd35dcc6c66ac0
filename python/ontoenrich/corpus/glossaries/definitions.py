"""The definition in an entry's body, without its notes, sources and cross-references."""

import re
from typing import NamedTuple

from ontoenrich.corpus.glossaries.names import BEFORE_NAMES
from ontoenrich.languages import any_word, in_any_language

SEE = rf"(?i:{any_word('cross_references')})\b"
NOTE_WORD = f"{any_word('note_labels')}|{any_word('retired_term_labels')}"
NOTE = rf"(?i:(?:{NOTE_WORD})(?: ?\d+)?(?: (?:{any_word('to_entry')}))?)"
LABEL = rf"(?i:{any_word('definition_columns')})\s?(?::\s*|$)"
WORD_CLASS = rf"(?:{any_word('word_class_labels')})"
ASIDE = re.compile(
    rf"(?:[•◦▪‣●] ?|[\[(])?(?:{NOTE}\s?(?:[:—–]|$)|{BEFORE_NAMES}|{LABEL}|{SEE}[\s:])"
    rf"|(?=[A-Z]{{4}}){NOTE}\s"  # In capitals it needs no colon.
    r"|\[[^\[\]]*\d[^\[\]]*\]\.?$"  # A bare source.
)
PREAMBLE = re.compile(
    rf"(?:{LABEL}|(?:{any_word('means')})\b[\s:,]*"
    rf"|\([\w' -]+\)\s(?={WORD_CLASS}\.)"  # A pronunciation.
    r"|(?P<sense>1\.|\(?1\))\s"
    rf"|{WORD_CLASS}\.\s|\({WORD_CLASS}\.?\)[\s:]*"
    rf"|\(?{BEFORE_NAMES}(?:(?!\s(?:{any_word('sentence_words')})\s)[^.;:()]){{2,120}}(?:[.;]|\)[.:]?)\s+)+"
)
NAMES_TO_THE_END = rf"{BEFORE_NAMES}[^.]*(?:\.\s*{SEE}|\.?\s*$)"
TRAILER = re.compile(
    rf"(?<=[.;!?)\]])\s+[\[(]?(?=[A-Z])(?:{SEE}|{NOTE}\s?[:.)]|{NAMES_TO_THE_END})"
    rf"|\s*[\[(]{NOTE}\s?[:.)]|[,;]\s+{SEE}[^.]*\.?$|\s*→|;\s*{NOTE}\W*$"
)
INSET = re.compile(rf" \((?:\d+\.)+\d+\)| ?\({SEE}(?:[^()]|\([^()]*\))*(?:\)|$)")
SECOND_SENSE = re.compile(r"(?<=[.;)])\s*(?:2\.|\(?2\))\s")
SENTENCE_END = re.compile(r"(?<=[a-z)\]]{2}\.)\s(?=[A-Z])")
BEFORE_DEFINITION = ":.,;–—-=)”\n\t "
LONGEST_DEFINITION = 600  # Characters, unless its first sentence is longer.


class Piece(NamedTuple):
    text: str
    start: int


def is_aside(text: str) -> bool:
    """A note, an example, a source, a cross-reference or a list of names."""
    return bool(ASIDE.match(text))


def read_definition(body: list[Piece]) -> tuple[str, int]:
    """The first paragraph that is no aside, with what completes its sentence; and where it ends.

    Of several numbered senses it is the first.
    """
    text, end, is_numbered = "", 0, False
    for piece in body:
        own = piece.text.lstrip(None if text else BEFORE_DEFINITION)
        if not text and (preamble := PREAMBLE.match(own)):
            own, is_numbered = own[preamble.end() :], bool(preamble["sense"])
        if not own or (is_aside(own) and not text and not re.match(SEE, own)):
            continue
        if is_aside(own) or (text and not _is_unfinished(text, own)):
            break
        kept = _opening(own, is_numbered, LONGEST_DEFINITION - len(text))
        text, end = " ".join(f"{text} {kept}".split()), piece.start + len(piece.text) - len(own) + len(kept)
        if kept != own.rstrip() or len(text) > LONGEST_DEFINITION:
            break
    return INSET.sub("", text), end


def defines(text: str) -> bool:
    """Whether the text reads as a definition, unlike a list of people or an address."""
    words = text.split()
    is_credit = len(words) > 5 and sum(word[0].islower() for word in words) < len(words) / 8 < text.count(",")
    return len(words) > 1 and not is_credit and not ("://" in text and len(words) < 5)


def _opening(text: str, is_numbered: bool, room: int) -> str:
    """The whole sentences that fit, but not a last one that only leads in to a list or an example."""
    cuts = [TRAILER.search(text), SECOND_SENSE.search(text) if is_numbered else None]
    kept = text[: min((cut.start() for cut in cuts if cut), default=None)].rstrip()
    ends = [found.start() for found in SENTENCE_END.finditer(kept)]
    if ends and (len(kept) > room or kept.endswith(":")):
        return kept[: max((end for end in ends if end <= room), default=ends[0])]
    return kept


def _is_unfinished(text: str, following: str) -> bool:
    dangles = text[-1] in ":,;" or text.split()[-1] in in_any_language("function_words")
    return (
        dangles
        or text.count("(") > text.count(")")
        or ((following[0].islower() or following[0] == "(") and text[-1] != ".")
    )
