"""How many entries of real glossaries come out right.

    python benchmarks/glossaries.py FOLDER [--errors]

FOLDER holds clones of the repositories in GLOSSARIES, each named OWNER+NAME, and Debian's python3.11-doc,
postgresql-doc-15 and git-doc, unpacked into `debian` by `dpkg-deb -x`. The answers come from each glossary's
own source or markup. An entry is right if its names make up most of the head, and its definition is the
answer or the answer's opening sentences.
"""

import argparse
import csv
import io
import re
import subprocess
from difflib import SequenceMatcher
from pathlib import Path, PurePath

import lxml.html

from ontoenrich.corpus.decoding import Content
from ontoenrich.corpus.formats import extract
from ontoenrich.corpus.glossaries import names_glossary

CROSS_REFERENCE = re.compile(r"\W*(see|refer to)\b", re.IGNORECASE)


def markdown(text):
    text = re.sub(r"\[([^\]]*)\]\([^ ]*\)", r"\1", text)
    return re.findall(
        r"^ *[*+-] +\*\*(?!\W*\d{4}\W*\*\*)(.+?)\*\*(.+)", text, re.MULTILINE
    )  # Not its timeline.


def asciidoc(text):
    text = re.sub(r"<<\w+,\s*|\[\[\w+\]\]|linkgit:", "", text)
    return re.findall(r"^(\S.*)::\n((?:\t.*\n)+)", text, re.MULTILINE)


def table(text):
    return [(row["Term"], row["Definition"]) for row in csv.DictReader(io.StringIO(text))]


def bold_paragraphs(text):
    heads = lxml.html.fromstring(text).xpath(
        "//p/*[self::strong or self::em][not(preceding-sibling::node())]"
    )
    for head in heads:
        rest = head.getparent().text_content().removeprefix(head.text_content())
        yield head.text_content(), rest.strip() or head.xpath("string(following::p[normalize-space()][1])")


def restructured(text):
    text = re.sub(r":[\w:]+:`[~!]?([^`<]*)(<[^>]*>)?`|\s<http[^>]*>", r"\1", text)
    text = re.sub(r" *\.\. index::.*\n", "", text)
    return re.findall(r"^   (\S.*)\n+((?:      .*\n)+)", text, re.MULTILINE)


def definition_list(text):
    terms = lxml.html.fromstring(text.encode()).xpath("//dt")
    return [(term.text_content(), term.xpath("string(following-sibling::dd[1])")) for term in terms]


def latex(text):
    found = re.findall(
        r"^\\textbf\{(.+?\}(?: \([^)]*\))*)(.+)", re.sub(r"(?<!\\)%.*", "", text), re.MULTILINE
    )
    return [(term, re.sub(r"\\[a-z]+", "", definition)) for term, definition in found]


RESEARCH = "Protohedgehog+open-research-glossary@b30e0e7870:glossary"
COOLING = "opencomputeproject+Glossary@69d97f3c10:OCP_CE_Glossary_Harmonized"
OCEAN = "petermr+amilib@8d71ec7c1c:test/resources/ar6/test/srocc/glossary.html"
GIS = "nickbearman+intro-qgis-spatial-data@fb24ef8ff5:glossary"
GIT = "debian/usr/share/doc/git-doc/"
PYTHON = "debian/usr/share/doc/python3.11/html/"
POSTGRES = "debian/usr/share/doc/postgresql-doc-15/html/glossary.html"
GLOSSARIES = {  # The glossary, the file with the answers, and how to read that.
    "Open Research, PDF": (f"{RESEARCH}.pdf", f"{RESEARCH}.md", markdown),
    "Open Research, Word": (f"{RESEARCH}.docx", f"{RESEARCH}.md", markdown),
    "Open Research, Markdown": (f"{RESEARCH}.md", f"{RESEARCH}.md", markdown),
    "IPCC ocean and cryosphere, HTML": (OCEAN, OCEAN, bold_paragraphs),
    "Open Compute cooling, Excel": (f"{COOLING}-Candidate.xlsx", f"{COOLING} - Glossary.csv", table),
    "GIS, two-column PDF": (f"{GIS}.pdf", f"{GIS}.tex", latex),
    "Python, HTML": (f"{PYTHON}glossary.html", f"{PYTHON}_sources/glossary.rst.txt", restructured),
    "PostgreSQL, HTML": (POSTGRES, POSTGRES, definition_list),
    "Git, HTML": (f"{GIT}gitglossary.html", f"{GIT}glossary-content.txt", asciidoc),
}


def load(folder, source):
    if "@" not in source:
        return (folder / source).read_bytes()
    name, blob = source.split("@")
    clone = next((folder / name).glob("repo"), folder / name)
    return subprocess.run(["git", "-C", clone, "show", blob], capture_output=True, check=True).stdout


def letters(text):
    return re.sub(r"[\W_]", "", text.casefold())


def is_right(entry, head, definition):
    named = [name for name in map(letters, (entry.term, *entry.names)) if name in letters(head)]
    if letters(entry.term) not in letters(head + definition) or 4 * sum(map(len, named)) < 3 * len(
        letters(head)
    ):
        return False
    definition = re.sub(r"(?i)\(see [^)]*\)|\bsee also.*|; source\W*$", "", definition)
    found, answer = letters(entry.definition), letters(definition)
    first = letters(re.split(r"(?<=[a-z)][.:;])\s", definition.strip())[0])
    common = sum(
        block.size for block in SequenceMatcher(None, found, answer, autojunk=False).get_matching_blocks()
    )
    return common >= 0.97 * len(found) and len(found) >= 0.9 * len(first)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--errors", action="store_true", help="list what was missed or misread")
    options = parser.parse_args()
    print("| Glossary | Entries | Right | Read | Right of those read |\n|---|---|---|---|---|")
    for name, (source, answer_source, read_answers) in GLOSSARIES.items():
        path = PurePath(source.rpartition(":")[2])
        content = Content(load(options.folder, source), is_glossary=names_glossary(path.stem))
        entries = next(extract(content, path.suffix)).entries
        answers = read_answers(load(options.folder, answer_source).decode())
        answers = [pair for pair in answers if letters(pair[1]) and not CROSS_REFERENCE.match(pair[1])]
        missed = [pair for pair in answers if not any(is_right(entry, *pair) for entry in entries)]
        wrong = [entry for entry in entries if not any(is_right(entry, *pair) for pair in answers)]
        recall, precision = 1 - len(missed) / len(answers), 1 - len(wrong) / max(len(entries), 1)
        print(f"| {name} | {len(answers)} | {recall:.0%} | {len(entries)} | {precision:.0%} |")
        if options.errors:
            for head, definition in missed:
                print(f"  missed {head.strip()}: {' '.join(definition.split())[:100]}")
            for entry in wrong:
                print(
                    f"  read {entry.term} {entry.names}: {entry.definition[:60]} … {entry.definition[-40:]}"
                )


if __name__ == "__main__":
    main()
