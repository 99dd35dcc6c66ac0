"""What the page is told about a review. A concept is named by its key: its IRI, or the id of a new term."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import PureWindowsPath
from typing import Any

import msgspec

from ontoenrich import cache
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import IsA, NewConcept, NewDefinition, Relation, Synonym, Term, plain
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.review import incoming
from ontoenrich.review.draft import RELATED
from ontoenrich.review.fields import FIELDS, NOT_IN_SKOS
from ontoenrich.review.relations import SECOND_LABELS
from ontoenrich.review.report.disclosure import Disclosure
from ontoenrich.review.standing import Standing, reached
from ontoenrich.review.tree import earns_a_place, least_confidence

TABS = {"concept": "concepts", "synonym": "synonyms", "relation": "relations", "definition": "definitions"}
SHARED = (
    "id",
    "kind",
    "label",
    "language",
    "confidence",
    "reason",
    "documents",
    "evidence",
    "measures",
    "flags",
)


@dataclass
class Reviewed:
    """`rows` include every new term that one of them needs. `key` tells this run from any other."""

    run: Run
    rows: Mapping[str, Standing]
    ontology: Ontology | None
    key: str


def content(reviewed: Reviewed) -> dict[str, Any]:
    """Notes, settings and skipped files stay behind: they are for the run's maker, and may name paths."""
    run, ontology = reviewed.run, reviewed.ontology
    keys, least = _Keys(reviewed), least_confidence(run, ontology)
    is_skos = bool(run.ontology and run.ontology.idiom == "skos")
    blank = NewConcept(label="", language=run.language, new_branch=True)
    properties = _properties(ontology, run.language) if ontology else []
    shown = {
        "key": reviewed.key,
        "download": _download(reviewed),
        "command": run.command,
        "language": run.language,
        "isSkos": is_skos,
        "documentsRead": run.statistics.get("documents", 0),
        "accuracy": run.accuracy(),
        "fields": {
            kind: [field for field in fields if not (is_skos and field.name in NOT_IN_SKOS)]
            for kind, fields in FIELDS.items()
        },
        "rows": [
            _row(standing, reviewed.rows, keys) | {"earnsAPlace": earns_a_place(standing, least)}
            for standing in reviewed.rows.values()
        ],
        "blankTerm": _row(Standing(blank, blank, "open"), {}, keys) | {"carried": None, "stamp": ""},
        "neighbors": [
            keys.named(Term(one.label, one.iri))
            | {"concept": one.concept, "closeness": one.closeness, "evidence": one.evidence[:1]}
            for one in run.neighbor_sets
        ],
        "classes": [
            msgspec.to_builtins(one)
            | {"anchor": keys.named(one.anchor), "members": list(map(keys.named, one.members))}
            for one in run.equivalence_classes
        ],
        "homographs": [
            {"label": one.label, "concepts": list(map(keys.named, one.concepts))} for one in run.homographs
        ],
        "properties": properties,
        "related": RELATED,
        "secondLabels": SECOND_LABELS,
        "concepts": list(keys.concepts.values()),
    }
    disclosure = Disclosure({one["id"]: one["label"] for one in (*keys.concepts.values(), *properties)})
    data: dict[str, Any] = disclosure.clean(msgspec.to_builtins(shown))
    return data | {"documents": disclosure.sources(run.documents)}


def _download(reviewed: Reviewed) -> dict[str, Any]:
    """What a download begins with."""
    info = reviewed.run.ontology
    iri = info.iri if info and info.iri and not info.iri.startswith("file:") else None
    named = info and incoming.Named(PureWindowsPath(info.path or iri or "").name, iri)
    return {"ontoenrich": "download", "format": incoming.FORMAT, "ontology": named, "run": reviewed.key}


class _Keys:
    """`concepts` are all that a reader can choose from and, as "unlisted", what else a suggestion names."""

    def __init__(self, reviewed: Reviewed) -> None:
        run, ontology = reviewed.run, reviewed.ontology
        self._terms = {
            plain(row.offered.label): id_
            for id_, row in reviewed.rows.items()
            if isinstance(row.offered, NewConcept) and row.status != "applied"
        }
        self.concepts: dict[str, dict[str, Any]] = {}
        if ontology is None:
            for iri, node in run.hierarchy.items():
                self._add(iri, node.label, parents=node.parents, narrower=node.children)
            return
        for concept in ontology.current:
            label = ontology.display_name(concept.iri, run.language)
            names = [name.text for name in concept.names_in(run.language) if name.text != label]
            self._add(concept.iri, label, parents=concept.parents, names=names)

    def _add(self, iri: str, label: str, **more: Any) -> None:
        self.concepts.setdefault(iri, {"id": iri, "label": label or iri, "parents": [], "names": []} | more)

    def existing(self, iri: str, label: str) -> str:
        self._add(iri, label, unlisted=True)
        return iri

    def of(self, term: Term, needs: Mapping[str, str] = {}) -> str | None:
        if term.iri:
            return self.existing(term.iri, term.label)
        return needs.get(term.label) or self._terms.get(plain(term.label))

    def named(self, term: Term) -> dict[str, Any]:
        return {"key": self.of(term), "label": term.label}


def _row(standing: Standing, rows: Mapping[str, Standing], keys: _Keys) -> dict[str, Any]:
    offered, result, values = standing.offered, standing.result, standing.values
    carried = incoming.carried(standing)
    is_blocked = any(rows[id_].status == "rejected" for id_ in standing.needs.values())
    row = {name: getattr(offered, name) for name in SHARED} | {
        "tab": TABS.get(offered.kind, offered.kind),
        "drafted": offered.drafted,
        "dropped": offered.is_dropped(),
        "status": standing.status,
        "values": values,
        "stamp": cache.key(standing.status, repr(values))[:8],
        "notes": [] if is_blocked else standing.notes,  # The page says that itself, for as long as it holds.
        "carried": None if "file:/" in repr(carried) else carried,
    }
    match result:
        case NewConcept():
            for parent in result.parents:
                keys.of(Term(parent.label, parent.iri))
        case Synonym():
            keys.existing(result.iri, result.concept)
            row |= {"abbreviation": result.abbreviation, "group": result.group}
        case IsA():
            keys.of(result.parent)
    match offered:
        case NewConcept():
            row |= _term(offered, keys.of)
        case Relation():
            row["ends"] = [keys.of(end, standing.needs) for end in (offered.subject, offered.object)]
        case IsA():
            row["iri"] = keys.existing(offered.iri, offered.label)
        case NewDefinition():
            row |= {"iri": keys.existing(offered.iri, offered.label), "definition": offered.definition}
    return row


def _term(term: NewConcept, key_of: Callable[[Term], str | None]) -> dict[str, Any]:
    parents = [(key_of(Term(one.label, one.iri)), one.confidence, one.reason) for one in term.parents]
    parents += [(key_of(Term(one.label)), one.confidence, one.reason) for one in term.new_parents]
    ranked = sorted(parents, key=lambda parent: -parent[1])
    candidates = {
        key: {"key": key, "confidence": chance, "reason": why} for key, chance, why in ranked if key
    }
    return {
        "tab": "individuals" if term.individual else "concepts",
        "candidates": list(candidates.values()),
        "nearest": [key_of(Term(near.label, near.iri)) for near in term.nearest],
        "same_as": term.same_as,
        "existing": term.existing,
        "variants": term.variants,
        "definition": term.definition,
    }


def _properties(ontology: Ontology, language: str) -> list[dict[str, Any]]:
    def parents(iri: str) -> list[str]:
        return ontology.properties[iri].parents if iri in ontology.properties else []

    return [
        {
            "id": prop.iri,
            "label": prop.label(language),
            "names": [name.text for name in [n for n in prop.names if n.kind == "label"] or prop.names],
            "kind": prop.kind,
            "related": RELATED in reached(prop.iri, parents),
        }
        for prop in ontology.properties.values()
        if not prop.deprecated
    ]
