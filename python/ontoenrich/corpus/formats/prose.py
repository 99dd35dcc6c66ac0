"""What the readers of formatted documents share."""

import re
from collections.abc import Iterable, Mapping, Sequence

from ontoenrich.corpus.arrays import Document
from ontoenrich.corpus.citations import citation

REFERENCES = re.compile(
    r"[\dIVX. ]*(references?( list| cited| and notes)?|bibliograph(y|ie)|(literature|works) cited"
    r"|références( bibliographiques)?|literatur(verzeichnis)?|quellen(verzeichnis)?|einzelnachweise):?",
    re.IGNORECASE,
)
NEXT_PART = re.compile(
    r"(appendi|annex|anhang|chapter|chapitre|kapitel|supplementary)[^.]{0,80}", re.IGNORECASE
)
YEAR = re.compile(r"\b(1[89]|20)\d\d[a-z]?(?:[).,;:]|$)|doi[.:]")
LONGEST_REFERENCE = 700  # Characters from one year to the next.


def in_reference_lists(lines: Sequence[str]) -> list[bool]:
    """A list runs from its heading for as long as years keep coming. A book has one in each chapter."""
    listed = [False] * len(lines)
    for heading in (at for at, line in enumerate(lines) if REFERENCES.fullmatch(line)):
        stop, since_year = heading, 0
        for at in range(heading + 1, len(lines)):
            since_year += len(lines[at])
            if (
                since_year > LONGEST_REFERENCE
                or NEXT_PART.fullmatch(lines[at])
                or REFERENCES.fullmatch(lines[at])
            ):
                break
            if YEAR.search(lines[at]):
                stop, since_year = at + 1, 0
        listed[heading:stop] = [True] * (stop - heading)
    return listed


def from_paragraphs(paragraphs: Iterable[str], metadata: Mapping[str, str]) -> list[Document]:
    lines = [line for paragraph in paragraphs if (line := " ".join(paragraph.split()))]
    text = "\n\n".join(
        line for line, listed in zip(lines, in_reference_lists(lines), strict=True) if not listed
    )
    return [
        Document("", text, title=" ".join(metadata.get("title", "").split()), citation=citation(metadata))
    ]
