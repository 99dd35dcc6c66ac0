"""The page leaves the machine, so it names no folder and no private address."""

import re
from collections.abc import Mapping
from pathlib import PureWindowsPath
from typing import Any

from ontoenrich.model.citations import public_address
from ontoenrich.model.run import DocumentInfo

PATH = re.compile(r"[/\\~]|\.\.?[/\\]|[a-z]:[/\\]|file:|.*[/\\][^/\\]*\.[a-z]{2,4}$", re.IGNORECASE)
ADDRESS = re.compile(r"(?!file:)\b[a-z][a-z\d+.-]+://", re.IGNORECASE)
LOCAL_IRI = re.compile(r"file:/(?:[^\s/]*/)*")


class Disclosure:
    """A document's id may be a path, so it becomes a number.

    So may an IRI, in an ontology with no base. It becomes its label, which decisions can name too.
    """

    def __init__(self, labels: Mapping[str, str]) -> None:
        self._labels = labels
        self._cited: dict[str, int] = {}

    def clean(self, data: Any) -> Any:
        if isinstance(data, str):
            if "file:/" not in data:
                return data
            return LOCAL_IRI.sub("", self._labels.get(data, data))
        if isinstance(data, list | tuple):
            return [self.clean(item) for item in data]
        if not isinstance(data, dict):
            return data
        if "marks" in data:
            number = self._cited.setdefault(data["document"], len(self._cited))
            return {"document": number, "text": data["text"], "marks": data["marks"], "page": data["page"]}
        return {key: self.clean(value) for key, value in data.items()}

    def sources(self, documents: Mapping[str, DocumentInfo]) -> list[dict[str, str]]:
        """By their numbers, those of the passages that were cleaned."""
        return [_source(id_, documents.get(id_, DocumentInfo()), at) for id_, at in self._cited.items()]


def _source(document: str, info: DocumentInfo, number: int) -> dict[str, str]:
    address = public_address(info.citation or document)
    name = info.title or document
    if ADDRESS.search(name) or (not info.title and public_address(document)):
        name = address or f"Document {number + 1}"
    elif not info.title or PATH.match(name):
        name = PureWindowsPath(name).name
    return {"name": name, "address": address}
