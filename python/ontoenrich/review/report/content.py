"""What the page is told about a run. It leaves the machine, so it holds no local path."""

import re
from collections.abc import Mapping
from pathlib import PureWindowsPath
from typing import Any

import msgspec

from ontoenrich import cache
from ontoenrich.model.decisions import Decision
from ontoenrich.model.run import DocumentInfo, Run

LOCAL_PATH = re.compile(r"[/\\~]|\.\.?[/\\]|[a-z]:[/\\]|file:", re.IGNORECASE)
WEB_ADDRESSES = {
    "http://": "http://",
    "https://": "https://",
    "doi:": "https://doi.org/",
    "pmid:": "https://pubmed.ncbi.nlm.nih.gov/",
}


def content(run: Run, decisions: Mapping[str, Decision]) -> dict[str, Any]:
    """Notes, settings and skipped files stay behind: they are for the run's maker, and may name paths."""
    cited: dict[str, int] = {}
    lists = _numbering_documents(msgspec.to_builtins(run.lists()), cited)
    neighbors = _numbering_documents(msgspec.to_builtins(run.neighbor_sets), cited)
    ids = [suggestion.id for suggestion in run.suggestions()]
    name = PureWindowsPath(run.ontology.path or run.ontology.iri or "").name if run.ontology else ""
    return {
        "key": cache.key(name, *ids)[:16],
        "ontology": name,
        "command": run.command,
        "language": run.language,
        "documentsRead": run.statistics.get("documents", 0),
        "heldOut": run.held_out,
        "lists": lists,
        "neighbors": neighbors,
        "groups": run.equivalence_classes,
        "homographs": run.homographs,
        "hierarchy": list(run.hierarchy.items()),
        "documents": [_source(document, run.documents.get(document, DocumentInfo())) for document in cited],
        "earlier": [_earlier(decisions[key]) for key in ids if key in decisions],
    }


def _numbering_documents(data: Any, cited: dict[str, int]) -> Any:
    """Put a number in place of the document's id in every piece of evidence, as an id may be a path."""
    if isinstance(data, dict):
        if "document" in data and "marks" in data:
            number = cited.setdefault(data["document"], len(cited))
            return {"document": number, "text": data["text"], "marks": data["marks"], "page": data["page"]}
        return {key: _numbering_documents(value, cited) for key, value in data.items()}
    if isinstance(data, list):
        return [_numbering_documents(item, cited) for item in data]
    return data


def _source(document: str, info: DocumentInfo) -> dict[str, str | None]:
    name = info.title or document
    return {
        "name": PureWindowsPath(name).name if LOCAL_PATH.match(name) else name,
        "address": _web_address(info.citation or ""),
    }


def _web_address(citation: str) -> str | None:
    for prefix, start in WEB_ADDRESSES.items():
        if citation.lower().startswith(prefix):
            return start + citation[len(prefix) :]
    return None


def _earlier(decision: Decision) -> dict[str, str]:
    suggestion = decision.suggestion
    return {"id": suggestion.id, "status": decision.status, "statement": suggestion.statement()}
