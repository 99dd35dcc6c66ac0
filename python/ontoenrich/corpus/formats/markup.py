"""The paragraphs of an HTML tree."""

import re

from lxml import etree

from ontoenrich.corpus.formats.prose import LINE_BREAK, Run, paragraphs_of
from ontoenrich.corpus.paragraphs import Paragraph, Style

HEADINGS = {f"h{level}": level for level in range(1, 7)}
BLOCKS = {*HEADINGS, "p", "li", "td", "th", "tr", "div", "dl", "dt", "dd", "ul", "ol", "blockquote", "hr"}
BLOCKS |= {
    "section",
    "article",
    "main",
    "body",
    "header",
    "table",
    "caption",
    "figcaption",
    "details",
    "summary",
}
STYLES: dict[str, Style] = {"dt": "term", "summary": "term", "dfn": "bold", "b": "bold", "strong": "bold"}
STYLES |= {"i": "italic", "em": "italic"}
BOLD = re.compile(r"font-weight: *(bold|[6-9]00)")
UNREAD = ("pre", "script", "style", "noscript", "template", "svg", "button", "select", "head")


def read_paragraphs(root: etree._Element) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    runs: list[Run] = []
    contexts: list[tuple[Style, int, tuple[int, int] | None]] = [("", 0, None)]
    row, column = -1, -1
    etree.strip_elements(root, etree.Comment, etree.ProcessingInstruction, *UNREAD, with_tail=False)
    for event, element in etree.iterwalk(root, ("start", "end")):
        style, heading, cell = contexts[-1]
        if element.tag in BLOCKS:
            paragraphs += paragraphs_of(runs, heading, cell)
            runs.clear()
        if event == "end":
            contexts.pop()
            runs.append((element.tail or "", contexts[-1][0]))
            continue
        if element.tag == "br":
            runs.append(LINE_BREAK)
        elif element.tag == "tr":
            row, column = 0 if _opens_a_table(element) else row + 1, -1
        elif element.tag in ("td", "th"):
            cell = row, (column := column + 1)
        if style in ("", "italic"):
            style = "bold" if BOLD.search(element.get("style", "")) else STYLES.get(element.tag, style)
        contexts.append((style, HEADINGS.get(element.tag, heading), cell))
        runs.append((element.text or "", style))
    return [*paragraphs, *paragraphs_of(runs)]


def _opens_a_table(row: etree._Element) -> bool:
    table = next(row.iterancestors("table"), None)
    return table is None or next(table.iter("tr")) is row
