"""The text exports of literature databases and reference managers, known by their content."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ontoenrich.corpus.citations import PMID, accession_pmid
from ontoenrich.corpus.decoding import Content
from ontoenrich.corpus.documents import Document
from ontoenrich.corpus.formats.records import from_fields

OPENING = 20_000  # Characters in which an export shows what it is. Ovid's start with the search strategy.


class Dialect(NamedTuple):
    """`line` splits a tag from its value, and `opener` is a record's first tag.

    `fields` gives the tags of each field, the preferred one first.
    """

    signature: str
    line: str
    opener: str
    fields: Mapping[str, str]


DASHED = r"([A-Z][A-Z0-9]{1,3}) {0,2}-(?: |$|(?<=PMID-))(.*)"
DIALECTS = (
    Dialect(  # RIS
        r"^TY {1,2}- .*\n+[A-Z][A-Z0-9] {1,2}-",
        DASHED,
        "TY",
        {"id": "ID", "title": "TI,T1", "abstract": "AB,N2", "doi": "DO,DI,L3,M3", "pmid": "PMID,PM,C2,C5"}
        | {"url": "UR,L2,LK", "accession": "AN,ID", "database": "DB,DP", "note": "N1,U1,U2"},
    ),
    Dialect(  # MEDLINE
        r"^PMID- ?\d+\s+[A-Z]{2,4} *-",
        DASHED,
        "PMID",
        {"pmid": "PMID", "title": "TI,BTI", "abstract": "AB,OAB", "doi": "LID,AID"},
    ),
    Dialect(  # Ovid
        r"^<1>\s+[A-Z]{2} {1,2}- ",
        r"(<(?=\d+>)|[A-Z][A-Z0-9](?= {1,2}- ))(?: +- )?(.*)",
        "<",
        {"title": "TI", "abstract": "AB", "doi": "DO", "pmid": "PM", "accession": "UI", "database": "DB"},
    ),
    Dialect(  # Web of Science and RefWorks
        r"^(FN .*\nVR \d|(PT [A-Z]|RT [A-Z].*)\n[A-Z][A-Z0-9] .*\n([A-Z][A-Z0-9]|  ) )",
        r"([A-Z][A-Z0-9])(?: |$)(.*)",
        "PT,RT",
        {"title": "TI,T1", "abstract": "AB", "doi": "DI,DO", "pmid": "PM", "key": "UT", "url": "UL,LK"},
    ),
    Dialect(  # EndNote's tagged format
        r"^%0 \w.*\n%\S ",
        r"%(\S)(?: |$)(.*)",
        "0",
        {"title": "T", "abstract": "X", "doi": "R", "url": "U", "accession": "M", "database": "~,W"},
    ),
    Dialect(  # EndNote's "Show All Fields"
        r"^Reference Type: .*\nRecord Number: ",
        r"([A-Z']\w+(?:[ /]\w+){0,3}): (.*)",
        "Reference Type",
        {"title": "Title", "abstract": "Abstract", "doi": "DOI", "url": "URL"}
        | {"accession": "Accession Number", "database": "Name of Database,Database Provider"},
    ),
)
SCOPUS = re.compile(r"\A\s*Scopus\nEXPORT DATE:.*\n")
SCOPUS_FIELD = re.compile(r"^(ABSTRACT|DOI|PUBMED ID): *(.*)", re.MULTILINE)
PUBMED_SOURCE = re.compile(r"\A\s*(\d+[.:] )?[^\n]+\.\s(19|20)\d\d[ ;:.]")
PUBMED_END = re.compile(r"^PMID: (\d+)(?: +\[.*\])? *$", re.MULTILINE)
PUBMED_ASIDE = re.compile(
    r"(Author information|Collaborators|DOI|PMCID):"
    r"|(Comment|Erratum|Update|Retraction|Republished) (in|on|of|for|from)\b"
    r"|©|Copyright|\[Article in "
)


def read_export(content: Content) -> Iterator[Document]:
    records = export_records(content.text)
    if records is None:
        raise ValueError("is no RIS, MEDLINE, Web of Science or EndNote export")
    return records


def export_records(text: str) -> Iterator[Document] | None:
    """None if the text is no export."""
    opening = text[:OPENING]
    if SCOPUS.match(opening):
        records = _scopus(text)
    elif PUBMED_SOURCE.match(opening) and PUBMED_END.search(opening):
        records = _pubmed_abstracts(text)
    elif dialect := next((one for one in DIALECTS if _shows(one, opening)), None):
        records = (_fields(tags, dialect) for tags in _tagged(text, dialect))
    else:
        return None
    return (from_fields(fields, number) for number, fields in enumerate(records, 1))


def _shows(dialect: Dialect, opening: str) -> bool:
    """Whether the text is an export, and does not just quote a record."""
    found = re.search(dialect.signature, opening, re.MULTILINE)
    return found is not None and (dialect.opener == "<" or len(opening[: found.start()].split()) < 60)


def _tagged(text: str, dialect: Dialect) -> list[dict[str, list[str]]]:
    """A line without a tag continues the value above it. A record needs no end mark."""
    records: list[dict[str, list[str]]] = []
    values, pattern, openers = [""], re.compile(dialect.line), dialect.opener.split(",")
    for line in text.split("\n"):
        if tagged := pattern.match(line.lstrip("\ufeff")):  # Exports that were joined keep their marks.
            if tagged[1] in openers:
                records.append(defaultdict(list))
            values = records[-1][tagged[1]] if records else []
            values.append(tagged[2])
        else:
            values[-1] += " " + line
    return records


def _fields(tags: dict[str, list[str]], dialect: Dialect) -> dict[str, str]:
    def values(field: str) -> list[list[str]]:
        own = (tags[tag] for tag in dialect.fields.get(field, "").split(","))
        return [tidy for lines in own if (tidy := [" ".join(one.split()) for one in lines if one.strip()])]

    def every(field: str) -> list[str]:
        return [value for lines in values(field) for value in lines]

    fields = {field: next(iter(every(field)), "") for field in ("id", "key", "url", "accession")}
    pmids = [
        *filter(PMID.fullmatch, every("pmid")),
        *re.findall(
            r"(?:PMID|PubMed ID)[: ]+(\d+)", " ".join(every("note") + every("accession")), re.IGNORECASE
        ),
        *re.findall(r"(?:pubmed\.ncbi\.nlm\.nih\.gov|/pubmed)/(\d+)", " ".join(every("url"))),
    ]
    database = " ".join(every("database"))
    if database or tags["ID"] != [fields["accession"]]:  # Without a database, ID is a library's own number.
        pmids.append(accession_pmid(fields["accession"], database))
    return fields | {
        "key": "" if any(pmids) else fields["key"],
        "title": " ".join(next(iter(values("title")), [])),
        "abstract": "\n\n".join(dict.fromkeys(next(iter(values("abstract")), []))),
        "doi": " ".join(sorted(every("doi"), key=lambda value: value.endswith("[pii]"))),
        "pmid": next(iter(pmids), ""),
    }


def _scopus(text: str) -> Iterator[dict[str, str]]:
    """The title has no tag: it stands above the line that opens with the year."""
    sources = list(re.finditer(r"^(.+)\n\((?:1[89]|20)\d\d\) .*\n(?=DOI: |https?://|$)", text, re.MULTILINE))
    for source, stop in zip(sources, [*(one.start() for one in sources[1:]), len(text)], strict=False):
        record = text[source.end() : stop]
        link = re.search(r"^https?://\S+", record, re.MULTILINE)
        fields = {name.lower(): value for name, value in SCOPUS_FIELD.findall(record)}
        yield fields | {"title": source[1], "url": link[0] if link else ""}


def _pubmed_abstracts(text: str) -> Iterator[dict[str, str]]:
    """Blocks of source, title, authors, addresses, abstract and identifiers. A statement may follow those."""
    *parts, _ = PUBMED_END.split(text)
    for record, pmid in zip(parts[::2], parts[1::2], strict=True):
        blocks = [" ".join(block.split()) for block in re.split(r"\n *\n", record) if block.strip()]
        first = next((at for at, block in enumerate(blocks) if re.match(r"\d+[.:] ", block)), 0)
        title, *rest = [block for block in blocks[first + 1 :] if not PUBMED_ASIDE.match(block)] or [""]
        doi = re.search(r"^DOI: (\S+)", record, re.MULTILINE)
        yield {"pmid": pmid, "doi": doi[1] if doi else "", "title": title, "abstract": "\n\n".join(rest[1:])}
