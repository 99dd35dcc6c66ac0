"""Part of an ontology's tree as indented text, with a short id for each concept."""

from collections import defaultdict
from collections.abc import Collection

from ontoenrich.judging.cases import name_of
from ontoenrich.model.suggestions import one_line
from ontoenrich.ontology.snapshot import Ontology

LONGEST_LABEL = 120


def outline(ontology: Ontology, shown: Collection[str], language: str) -> tuple[str, dict[str, str]]:
    """The text, and each concept's id by its IRI. A concept is listed once, and names its other parents."""
    concepts = ontology.concepts

    def label(iri: str) -> str:
        return one_line(name_of(concepts[iri], language))[:LONGEST_LABEL]

    ordered = sorted(shown, key=lambda iri: (label(iri).casefold(), iri))
    children: dict[str, list[str]] = defaultdict(list)
    roots: list[str] = []
    for iri in ordered:
        listed_under = next((parent for parent in concepts[iri].parents if parent in shown), None)
        (children[listed_under] if listed_under else roots).append(iri)
    roots.sort(key=lambda iri: [label(parent) for parent in concepts[iri].parents])

    ids: dict[str, str] = {}
    rows: list[tuple[str, int, str | None]] = []
    # The members of a cycle have no root, so every concept gets a turn as one.
    waiting: list[tuple[str, int, str | None]] = [(iri, 0, None) for iri in reversed(roots + ordered)]
    while waiting:
        iri, depth, _ = row = waiting.pop()
        if iri not in ids:
            ids[iri] = f"c{len(ids) + 1}"
            rows.append(row)
            waiting += [(child, depth + 1, iri) for child in reversed(children[iri])]
    lines = []
    for iri, depth, above in rows:
        others = [ids.get(parent) or label(parent) for parent in concepts[iri].parents if parent != above]
        note = f" ({'also ' if above else ''}under {'; '.join(others[:3])})" if others else ""
        lines.append(f"{' ' * depth}{ids[iri]} {label(iri)}{note}")
    return "\n".join(lines), ids
