"""Reference lists, in any citation style."""

import re
from collections.abc import Sequence

from ontoenrich.languages import any_word

REFERENCES = re.compile(rf"[\dIVX.#*= ]*(?:{any_word('reference_headings')})[:.*# ]*", re.IGNORECASE)
NEXT_PART = re.compile(rf"(?:{any_word('parts')})\b[^.]{{0,70}}", re.IGNORECASE)
YEAR = re.compile(r"(?<![\d.–-])(?:1[89]|20)\d\d[a-z]?\b")
SURNAME = r"[A-ZÀ-Þ][^\W\d_]+"
AUTHOR = re.compile(
    rf"\b(?:{SURNAME},? [A-Z](?:\.|[A-Z]{{0,2}}(?=[,.;:]| \(?\d{{4}}| and | et al))"
    rf"|[A-Z]\. ?{SURNAME}(?=,| and | et al|\. ))"
)
LOCATOR = re.compile(
    r"\d ?[:,] ?[eS]?\d+ ?[–−-] ?\d+|\d ?\(\d[\d–-]*\)|\d[;,] ?\d+[:,(]"
    r"|\b(?:pp?|[Vv]ol|[Nn]o|[Ee]ds?)\. ?[\d()]"
    r"|(?i:doi)[.: ]|https?:|www\.|arXiv|\[(?:CrossRef|PubMed|Google Scholar)\]|\b(?:ISBN|ISO|IEC|RFC)\b"
    r"|\b(?:Journal|Proceedings|Proc|Conference|Press|Verlag|Publishers?|Publishing|Éditions|Retrieved|[Aa]ccessed)\b"
    r"|^\[\w+\+?\d*\] |^\d+\.? (?=[A-Z])|\bIn: |\(n\.d\.\)"
    rf"|^{SURNAME}, {SURNAME}(?: [A-Z])?[.,] |[.,]” "
)
SENTENCE_WORD = re.compile(rf" (?:{any_word('sentence_words')})\b")
# What a cue is worth, in characters of a reference. Prose that cites its sources has a third as many.
CUES = ((YEAR, 70), (AUTHOR, 40), (LOCATOR, 50))
HEADED_DENSITY, UNHEADED_DENSITY = 0.45, 0.8
SLACK = 60  # A long title may come before the last journal or address.
LONGEST_LULL = 700  # Characters without any cue.
FEWEST_UNHEADED = 5  # Years, and authors.
MOST_PER_CHARACTER, PROSE_COST = 1.5, 40  # What cues can add to a line, and what each verb takes off.


def in_reference_lists(lines: Sequence[str]) -> list[bool]:
    """A list runs for as long as years, authors and pages come thickly. A book has one in each chapter."""
    listed = [False] * len(lines)
    at = 0
    while at < len(lines):
        stop = at
        if _is_heading(lines[at]):
            stop = _end(lines, at + 1, HEADED_DENSITY)
            stop = stop if stop > at + 1 else at
        elif _opens_a_reference(lines[at]):
            stop = _end(lines, at, UNHEADED_DENSITY)
            text = " ".join(lines[at:stop])
            if min(len(cue.findall(text)) for cue, _ in CUES) < FEWEST_UNHEADED:
                at = max(stop, at + 1)
                continue
        listed[at:stop] = [True] * (stop - at)
        at = max(stop, at + 1)
    return listed


def _is_heading(line: str) -> bool:
    return len(line) < 50 and bool(REFERENCES.fullmatch(re.sub(r"\b(\w) ", r"\1", line)))  # R EFERENCES


def _opens_a_reference(line: str) -> bool:
    first = AUTHOR.search(line, 0, 40)
    return first is not None and not re.search(r"\b[a-z]{4}", line[: first.start()])


def _end(lines: Sequence[str], first: int, density: float) -> int:
    """Where the cues lead the characters by most (Kadane's maximum subarray, from a given start)."""
    stop, lead, best = first, 0.0, 0.0
    for at in range(first, len(lines)):
        line = lines[at]
        if lead < best - density * LONGEST_LULL or _is_heading(line) or NEXT_PART.fullmatch(line):
            break
        cues = sum(worth * len(cue.findall(line)) for cue, worth in CUES)
        lead += (
            min(cues, MOST_PER_CHARACTER * len(line))
            - density * len(line)
            - PROSE_COST * len(SENTENCE_WORD.findall(line))
        )
        if lead > best or (stop > first and lead > best - SLACK and at < stop + 3 and LOCATOR.search(line)):
            stop, best = at + 1, max(lead, best)
    # The last title may run on without a cue.
    while first < stop < len(lines) and (
        lines[stop][:1].islower() or re.search(r"([,:;-]| [a-z]+)$", lines[stop - 1])
    ):
        if not lines[stop] or len(lines[stop]) > 200:
            break
        stop += 1
    return stop
