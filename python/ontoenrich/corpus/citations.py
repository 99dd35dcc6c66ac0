"""Where a document can be found again."""

import re
from collections.abc import Mapping
from urllib.parse import quote, unquote

from ontoenrich.languages import listed_in_order

DOI = re.compile(r"10\.\d{4,9}/[^\s\"]+")
PMID = re.compile(r"(?:pmid:? *)?([1-9]\d{0,8})(?:\.0)?", re.IGNORECASE)
URL = re.compile(r"https?://[^\s<>\"]+", re.IGNORECASE)
URL_FIELDS = listed_in_order("url_fields")
PMID_FIELDS = ("pmid", "pubmed id", "pubmed_id", "medline pmid")
CITING_FIELDS = frozenset({"doi", *PMID_FIELDS, *URL_FIELDS})


def citation(fields: Mapping[str, str]) -> str | None:
    """A web address, from the DOI, else the PMID, else the URL."""
    if doi := DOI.search(unquote(fields.get("doi", ""))):
        name = doi[0].rstrip(".,;]")
        return "https://doi.org/" + quote(name if "(" in name else name.rstrip(")"), safe="/():;")
    for field in PMID_FIELDS:
        if pmid := PMID.fullmatch(fields.get(field, "").strip()):
            return f"https://pubmed.ncbi.nlm.nih.gov/{pmid[1]}/"
    return next((url[0] for field in URL_FIELDS if (url := URL.match(fields.get(field, "").strip()))), None)


def accession_pmid(accession: str, database: str) -> str:
    """Reference managers keep a PMID as the accession number, where other databases keep their own."""
    is_pubmed = not database or re.search("pubmed|medline|nlm", database, re.IGNORECASE)
    return accession if is_pubmed and re.fullmatch(r"[1-9]\d{0,7}", accession) else ""
