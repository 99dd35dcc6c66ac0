"""Which citations may leave the machine, in an ontology, a decisions file or a report."""

import re
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from ontoenrich.model.suggestions import Evidence

_IDENTIFIERS = {
    "DOI": r"(?:https?://(?:dx\.)?doi\.org/|doi:)?(10\.\d{4,9}/[^\s?#]+)(?:[?#].*)?",
    "PMID": r"(?:https?://pubmed\.ncbi\.nlm\.nih\.gov/|pmid: ?)(\d+)/?(?:[?#].*)?",
}
_RESOLVERS = {"DOI": "https://doi.org/{}", "PMID": "https://pubmed.ncbi.nlm.nih.gov/{}/"}
_DOCUMENT_FILE = re.compile(r"\.(txt|md|pdf|html?|xml|docx|odt|pptx|epub)$", re.IGNORECASE)
_PUBLIC_HOST = re.compile(r"([\w-]+\.)+[a-z][a-z0-9-]+")
_PRIVATE_HOST = re.compile(
    r"""\.(local|localhost|localdomain|lan|home|arpa|test|example|invalid|onion|intern(al)?|corp|private)$
    | (^|[.-])(intra\w*|extranet|intern|internal|corp|private|vpn|\w*proxy\w*|staging|dev|wiki|portal|my|mail
        |confluence|jira|gitlab|sharepoint|atlassian|notion|slack|dropbox\w*|box|onedrive|1drv|nextcloud
        |amazonaws|windows|googleusercontent|docs\.google|drive\.google|sites\.google|overleaf)[.-]""",
    re.VERBOSE,
)
# Any other parameter may be a key, a signature or a session.
_PAGE_PARAMETERS = {"title", "oldid", "curid", "id", "p", "page", "lang", "uri"}
_TOKEN = re.compile(
    r"(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{20}|[a-f\d]{8}(-[a-f\d]{4}){3}|[;/](\w*token|\w*sessionid|key|s|share)[=/]",
    re.IGNORECASE,
)


def public_citation(address: str) -> str:
    """`DOI:…`, `PMID:…` or a plain address on the open web. "" for a file, and for what may be private."""
    address = address.strip()
    for prefix, pattern in _IDENTIFIERS.items():
        match = re.fullmatch(pattern, address, re.IGNORECASE)
        if match and not (match.start(1) == 0 and _DOCUMENT_FILE.search(address)):
            return f"{prefix}:{_without_spaces(unquote(match[1]))}"
    return _without_spaces(address.partition("#")[0]) if _is_open_web(address) else ""


def cited(passage: Evidence) -> str:
    """The public citation of a passage's document, or ""."""
    return public_citation(passage.citation or passage.document)


def public_address(address: str) -> str:
    """The public citation as a link, or ""."""
    citation = public_citation(address)
    prefix, _, identifier = citation.partition(":")
    return _RESOLVERS[prefix].format(quote(identifier, safe="/():;%")) if prefix in _RESOLVERS else citation


def _is_open_web(address: str) -> bool:
    try:
        parts = urlsplit(address)
    except ValueError:
        return False
    host = parts.netloc.lower()  # With a user, a password or a port, it is no plain host name.
    return (
        parts.scheme in ("http", "https")
        and bool(_PUBLIC_HOST.fullmatch(host))
        and not _PRIVATE_HOST.search(host)
        and {name for name, _ in parse_qsl(parts.query, keep_blank_values=True)} <= _PAGE_PARAMETERS
        and not _TOKEN.search(f"{parts.path}?{parts.query}")
    )


def _without_spaces(text: str) -> str:
    return re.sub(r"\s", lambda space: quote(space[0]), text)
