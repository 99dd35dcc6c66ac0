"""OBO identifiers and the IRIs that they stand for, as the OWL API maps them."""

import re
from collections.abc import Mapping

from ontoenrich.ontology.vocabulary import BUILT_IN_PREFIXES, OBO

_CANONICAL = re.compile(re.escape(OBO) + r"([A-Za-z][\w.-]*?)(?:_#([^/#]*)|_([^_/#]+))")


class OboIds:
    """`prefixes` holds the file's idspaces and, under "", the namespace of identifiers with no prefix.

    `aliases` are short names such as `part_of` that a [Typedef] maps to another identifier.
    """

    def __init__(self, prefixes: Mapping[str, str], aliases: Mapping[str, str] | None = None) -> None:
        self._prefixes = {"": OBO + "TEMP#", **BUILT_IN_PREFIXES, **prefixes}
        self._aliases = aliases or {}
        self._iris: dict[str, str] = {}
        self._short_names = {self.iri(short): short for short in self._aliases}

    def iri(self, identifier: str) -> str:
        iri = self._iris.get(identifier)
        if iri is None:
            iri = self._iris[identifier] = self._expand(self._aliases.get(identifier, identifier))
        return iri

    def _expand(self, identifier: str) -> str:
        if identifier.startswith(("http:", "https:", "ftp:", "urn:", "file:")):
            return identifier
        prefix, colon, local = identifier.replace(" ", "%20").partition(":")
        if not colon:
            return self._prefixes[""] + prefix
        if prefix in self._prefixes:
            return self._prefixes[prefix] + local
        return f"{OBO}{prefix}_{'#' if '_' in local else ''}{local}"

    def id(self, iri: str) -> str:
        """The shortest identifier that means this IRI; at worst, the IRI itself."""
        if iri in self._short_names:
            return self._short_names[iri]
        candidates = [
            f"{prefix}:{iri.removeprefix(namespace)}".removeprefix(":")
            for prefix, namespace in self._prefixes.items()
            if iri.startswith(namespace)
        ]
        if match := _CANONICAL.fullmatch(iri):
            candidates.append(f"{match[1]}:{match[2] or match[3]}")
        return min((short for short in candidates if short and self.iri(short) == iri), key=len, default=iri)
