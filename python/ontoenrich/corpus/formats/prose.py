"""What the readers of formatted documents share."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import takewhile

from ontoenrich.corpus.citations import citation
from ontoenrich.corpus.documents import Document
from ontoenrich.corpus.formats.references import in_reference_lists
from ontoenrich.corpus.glossaries import find_entries, names_glossary
from ontoenrich.corpus.paragraphs import Paragraph, Style

Run = tuple[str, Style]
BETWEEN = "\n\n"
LINE_BREAK: Run = ("\u2028", "")


def paragraphs_of(
    runs: Iterable[Run], heading: int = 0, cell: tuple[int, int] | None = None
) -> Iterator[Paragraph]:
    """Those of one block. A line break ends one, unless the sentence goes on."""
    lines: list[list[Run]] = [[]]
    for run in runs:
        if run == LINE_BREAK:
            lines.append([])
        else:
            lines[-1].append(run)
    last = None
    for line in lines:
        if text := _text(line):
            style: Style = next((style for words, style in line if any(map(str.isalpha, words))), "")
            opening = takewhile(lambda run: run[1] == style or not any(map(str.isalpha, run[0])), line)  # noqa: B023
            lead = len(_text(opening)) if style else 0
            if last and text[0].islower() and not lead and last.lead < len(last.text) > 40:
                last.text += " " + text
                continue
            if last:
                yield last
            last = Paragraph(text, lead, style, heading, cell)
    if last:
        yield last


def _text(runs: Iterable[Run]) -> str:
    return " ".join(re.sub("[\u00ad\u200b]", "", "".join(words for words, _ in runs)).split())


def from_paragraphs(
    paragraphs: Iterable[Paragraph], metadata: Mapping[str, str], is_glossary: bool
) -> Document:
    read = list(paragraphs)
    listed = in_reference_lists([one.text for one in read])
    return joined(
        [one for one, dropped in zip(read, listed, strict=True) if not dropped], metadata, is_glossary
    )


def joined(paragraphs: list[Paragraph], metadata: Mapping[str, str], is_glossary: bool) -> Document:
    """The paragraphs as one document, with the entries of its glossaries."""
    start = 0
    for paragraph in paragraphs:
        paragraph.start, start = start, start + len(paragraph.text) + len(BETWEEN)
    title = " ".join(metadata.get("title", "").split())
    entries = find_entries(paragraphs, is_glossary or names_glossary(title))
    return Document(
        "",
        BETWEEN.join(one.text for one in paragraphs),
        title=title,
        citation=citation(metadata),
        entries=entries,
    )
