"""The abstracts in a BibTeX library."""

import logging
import re
from collections.abc import Iterator
from contextlib import suppress

from bibtexparser.entrypoint import parse_string
from bibtexparser.model import Entry
from pylatexenc import latex2text, latexwalker, macrospec

from ontoenrich.corpus.decoding import Content
from ontoenrich.corpus.documents import Document
from ontoenrich.corpus.formats.records import from_fields

logging.getLogger("bibtexparser").addHandler(logging.NullHandler())  # We name the broken entries ourselves.
logging.getLogger("pylatexenc").addHandler(logging.NullHandler())

# Exports leave %, & and $ unescaped. As in Pandoc, a formula has no space just inside its dollars, and no
# digit after them.
FORMULA_OR_SIGN = re.compile(
    r"(\\.|\$\$[^$]+\$\$|\$(?![\d.,]+ [a-z])(?:[^\s$][^$]*?)?[^\s$\\]\$(?!\d)|\$[^$\\]*[\\^_][^$]*\$)|([%&$])"
)
POINTER = re.compile(r"\\(?:href|url)\s*\{[^{}]*\}|[ ~]?\\[a-z]*cite[a-z]*\*?(?:\[[^\[\]]*\])*\{[^{}]*\}")
VERBATIM = re.compile(r"\\verb([|+!])(.*?)\1")
SCRIPT_MARK = re.compile(r"(?<=\S)[_^](?=\d|[+-](?!\w))")  # CO$_2$ is CO2, and Ca$^{2+}$ is Ca2+.
# The converter drops the words inside a macro that it parses but has no rendering for.
PARSED = latexwalker.get_default_latex_context_db()
RENDERED = latex2text.get_default_latex_context_db()
STYLES = (
    "texttt",
    "textsf",
    "textmd",
    "textup",
    "textnormal",
    "mbox",
    "hbox",
    "textsuperscript",
    "textsubscript",
)
PARSED.add_context_category("styles", [macrospec.MacroSpec(name, "{") for name in STYLES], prepend=True)
RENDERED.add_context_category(
    "styles",
    [latex2text.MacroTextSpec(name, discard=False) for name in STYLES]
    + [latex2text.MacroTextSpec(*sign) for sign in (("textless", "<"), ("textgreater", ">"), ("par", " "))],
    prepend=True,
)


def read_bibtex(content: Content) -> Iterator[Document]:
    library = parse_string(content.text)
    repeated = [block.ignore_error_block for block in library.failed_blocks]
    entries = [*library.entries, *(entry for entry in repeated if isinstance(entry, Entry))]
    for number, entry in enumerate(entries, 1):
        fields = {field.key.lower(): str(field.value) for field in entry.fields}
        if fields.get("eprinttype", "").lower() in ("pubmed", "pmid"):
            fields.setdefault("pmid", fields.get("eprint", ""))
        links = {name: re.sub(r"[\\{}]", "", fields.get(name, "")) for name in ("doi", "pmid", "url")}
        prose = {name: _without_latex(fields.get(name, "")) for name in ("title", "abstract")}
        yield from_fields({"id": entry.key, **links, **prose}, number)
    for block in library.failed_blocks:
        if block.ignore_error_block is None:
            yield Document(f"#line {(block.start_line or 0) + 1}", "")


def _without_latex(value: str) -> str:
    if re.search(r"[\\{$]", value):
        words = VERBATIM.sub(r"\2", POINTER.sub("", value))
        latex = FORMULA_OR_SIGN.sub(lambda found: found[1] or "\\" + found[2], words)
        value = re.sub(r"\\[a-zA-Z]+|[\\{}]", "", latex)
        with suppress(Exception):  # It fails in many ways on a macro that lacks an argument.
            value = latex2text.LatexNodes2Text(RENDERED).latex_to_text(latex, latex_context=PARSED)
        value = SCRIPT_MARK.sub("", value) if re.search(r"\$.*[_^].*\$", words) else value
    return " ".join(value.split())
