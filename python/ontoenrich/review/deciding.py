"""Making the record of a decision: who, when, and from which documents."""

import datetime
import getpass
import os
import re
import subprocess
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import quote, unquote

from ontoenrich.model.decisions import Decision, Status
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.suggestions import Definition, Evidence, NewConcept, NewDefinition, Suggestion
from ontoenrich.review.edits import one_line

SOURCES_KEPT = 3
ORCID = re.compile(r"(?:(?:https?://)?orcid\.org/|orcid:)?((?:\d{4}-){3}\d{3}[\dX])/?", re.IGNORECASE)
SHORT_CITATIONS = {
    "DOI": re.compile(r"(?:https?://(?:dx\.)?doi\.org/|doi:)?(10\.\d{4,}/\S+)", re.IGNORECASE),
    "PMID": re.compile(r"(?:https?://pubmed\.ncbi\.nlm\.nih\.gov/|pmid:)(\d+)/?", re.IGNORECASE),
}


@dataclass(frozen=True)
class Curator:
    name: str = ""
    orcid: str = ""


def curator_named(name: str, orcid: str) -> Curator:
    match = ORCID.fullmatch(orcid.strip())
    if orcid and not match:
        raise OntoenrichError(f"{orcid}: not an ORCID, which looks like 0000-0000-0000-0000")
    return Curator(one_line(name), f"https://orcid.org/{match[1].upper()}" if match else "")


def curator_for(name: str | None, orcid: str | None, folder: Path | None) -> Curator:
    """What is not given comes from the environment; a name, failing that, from git or the login."""
    name = name or os.environ.get("ONTOENRICH_CURATOR") or _user_name(folder)
    return curator_named(name, os.environ.get("ONTOENRICH_ORCID", "") if orcid is None else orcid)


def _user_name(folder: Path | None) -> str:
    with suppress(OSError):
        git = subprocess.run(["git", "config", "user.name"], cwd=folder, capture_output=True, check=False)
        if name := git.stdout.decode(errors="replace").strip():
            return name
    with suppress(OSError, KeyError):  # A container's user may have no name.
        return getpass.getuser()
    return ""


def decide(status: Status, suggestion: Suggestion, offered: str, curator: Curator) -> Decision:
    decision = Decision(
        status=status,
        suggestion=replace(suggestion, reason="", evidence=[], measures={}, flags=[], documents=0),
        offered=offered,
        date=datetime.date.today().isoformat(),
        curator=curator.name,
        orcid=curator.orcid,
    )
    kept = decision.suggestion
    if isinstance(kept, NewConcept):
        kept.nearest = []
        kept.parents = [replace(parent, reason="") for parent in kept.parents]
        if status == "rejected":
            kept.parents, kept.definition = [], None
    if status != "rejected":
        cited = dict.fromkeys(map(citation, suggestion.evidence))
        decision.sources = list(cited)[:SOURCES_KEPT]
    if isinstance(kept, NewConcept | NewDefinition) and kept.definition and kept.definition.source:
        decision.definition_source = citation(kept.definition.source)
        kept.definition = Definition(one_line(kept.definition.text))  # Its line breaks are the page's.
    return decision


def definition_of(suggestion: Suggestion) -> Definition | None:
    return suggestion.definition if isinstance(suggestion, NewConcept | NewDefinition) else None


def citation(passage: Evidence) -> str:
    """A DOI, a PMID or a web address; else the document's name, without the folders that it lies in."""
    document = passage.document
    address = passage.citation or document
    for prefix, pattern in SHORT_CITATIONS.items():
        if match := pattern.fullmatch(address):
            return f"{prefix}:{unquote(match[1])}"
    if not address.startswith(("http://", "https://")):
        address = "document:" + re.split(r"[/\\]", document.rstrip("/\\"))[-1]
    return re.sub(r"\s", lambda space: quote(space[0]), address)
