"""Making the record of a decision: who, when, and from which documents."""

import datetime
import getpass
import os
import re
import subprocess
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ontoenrich.model.citations import cited
from ontoenrich.model.decisions import Decision, Status
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.suggestions import Definition, NewConcept, NewDefinition, Suggestion, one_line

SOURCES_KEPT = 3
ORCID = re.compile(r"(?:(?:https?://)?orcid\.org/|orcid:)?((?:\d{4}-){3}\d{3}[\dX])/?", re.IGNORECASE)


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


def wants_provenance(choice: bool | None) -> bool:
    if choice is None:
        return os.environ.get("ONTOENRICH_PROVENANCE", "").strip().lower() not in ("off", "no", "0", "false")
    return choice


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
        suggestion=bare(suggestion),
        offered=offered,
        date=datetime.date.today().isoformat(),
        curator=curator.name,
        orcid=curator.orcid,
    )
    kept, definition = decision.suggestion, definition_of(suggestion)
    if status != "rejected":
        decision.sources = list(filter(None, dict.fromkeys(map(cited, suggestion.evidence))))[:SOURCES_KEPT]
        decision.definition_source = cited(definition.source) if definition and definition.source else ""
    elif isinstance(kept, NewConcept):  # Its id and names tell it again. No sentence of it is kept.
        decision.suggestion = NewConcept(
            id=kept.id, label=kept.label, language=kept.language, variants=kept.variants
        )
    elif isinstance(kept, NewDefinition):
        kept.definition = Definition("")
    return decision


def bare(suggestion: Suggestion) -> Suggestion:
    """A copy with just what it says: no passages, and no reasons."""
    kept = replace(suggestion, reason="", evidence=[], measures={}, flags=[], documents=0)
    if isinstance(kept, NewConcept):
        kept.nearest, kept.new_parents = [near for near in kept.nearest if near.iri == kept.same_as], []
        kept.parents = [replace(parent, reason="") for parent in kept.parents]
    if isinstance(kept, NewConcept | NewDefinition) and kept.definition and kept.definition.source:
        # Its line breaks are the page's.
        kept.definition = replace(kept.definition, text=one_line(kept.definition.text), source=None)
    return kept


def definition_of(suggestion: Suggestion) -> Definition | None:
    return suggestion.definition if isinstance(suggestion, NewConcept | NewDefinition) else None
