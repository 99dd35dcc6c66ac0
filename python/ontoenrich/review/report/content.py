"""What the page is told about a run. It leaves the machine, so it holds no local path."""

import re
from collections import Counter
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
    ids = [suggestion.id for suggestion in run.suggestions()]
    name = PureWindowsPath(run.ontology.path or run.ontology.iri or "").name if run.ontology else ""
    shown = {
        "key": cache.key(name, *ids)[:16],
        "ontology": name,
        "command": run.command,
        "language": run.language,
        "documentsRead": run.statistics.get("documents", 0),
        "heldOut": run.held_out,
        "lists": run.lists(),
        "neighbors": run.neighbor_sets,
        "groups": run.equivalence_classes,
        "homographs": run.homographs,
        "hierarchy": [[iri, node] for iri, node in run.hierarchy.items()],
        "earlier": [_earlier(decisions[key]) for key in ids if key in decisions],
    }
    remover = _PathRemover(run)
    data: dict[str, Any] = remover.clean(msgspec.to_builtins(shown))
    return data | {
        "documents": [_source(key, run.documents.get(key, DocumentInfo())) for key in remover.cited]
    }


class _PathRemover:
    """A document's id may be a path, so it becomes a number.

    So may an IRI, in an ontology with no base. It becomes its concept's label, which decisions can name too.
    """

    def __init__(self, run: Run) -> None:
        self.cited: dict[str, int] = {}
        self._labels: dict[str, str] = {}
        uses: Counter[str] = Counter()
        for iri, node in run.hierarchy.items():
            uses[node.label] += 1
            self._labels[iri] = node.label + (f" ({uses[node.label]})" if uses[node.label] > 1 else "")

    def clean(self, data: Any) -> Any:
        if isinstance(data, str) and data.startswith("file:/"):
            return self._labels.get(data) or PureWindowsPath(data).name
        if isinstance(data, list):
            return [self.clean(item) for item in data]
        if not isinstance(data, dict):
            return data
        if "marks" in data:
            number = self.cited.setdefault(data["document"], len(self.cited))
            return {"document": number, "text": data["text"], "marks": data["marks"], "page": data["page"]}
        return {key: self.clean(value) for key, value in data.items()}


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
