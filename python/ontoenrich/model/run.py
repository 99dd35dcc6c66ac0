"""The one result type, and its JSON form."""

import html
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, Literal, Protocol

import msgspec

from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike, read_bytes, write_bytes
from ontoenrich.model.outputs import RUN, check_output
from ontoenrich.model.suggestions import (
    Evidence,
    IsA,
    NewConcept,
    NewDefinition,
    Relation,
    Suggestion,
    Synonym,
    Term,
    plain,
)

FORMAT = 2
NOTEBOOK_ROWS, FIRST_PAGE = 20, 30
SKIPPED_SHOWN = 20


class Entity(Protocol):
    """Anything with an IRI, such as an owlready2 class."""

    iri: str


@dataclass(slots=True)
class OntologyInfo:
    path: str | None = None
    iri: str | None = None
    fingerprint: str = ""
    idiom: str = "owl"
    concepts: int = 0
    missing_imports: list[str] = field(default_factory=list)


@dataclass(slots=True)
class DocumentInfo:
    """`citation` is a web address: that of its DOI or PMID, if it has one."""

    path: str | None = None
    title: str = ""
    citation: str | None = None


@dataclass(slots=True)
class Skipped:
    document: str
    reason: str


@dataclass(slots=True)
class Node:
    """A concept in the part of the hierarchy that a run carries. `children` counts them all."""

    label: str
    parents: list[str] = field(default_factory=list)
    children: int = 0


@dataclass(slots=True)
class Neighbor:
    """One member, `label`, of the neighbor set of the concept whose IRI is `concept`."""

    concept: str
    label: str
    closeness: float
    iri: str | None = None
    documents: int = 0
    evidence: list[Evidence] = field(default_factory=list)


@dataclass(slots=True)
class EquivalenceClass:
    """Rules that share a label and one end: `anchor` acts on the members, or receives from them."""

    anchor: Term
    label: str
    role: Literal["acting", "receiving"]
    members: list[Term]
    rules: list[str]
    reading: Literal["siblings", "synonyms"] = "siblings"


@dataclass(slots=True)
class Homograph:
    """One spelling that belongs with several concepts."""

    label: str
    concepts: list[Term]


@dataclass(slots=True)
class HeldOut:
    """How often a true parent came first, or among the first five, for concepts held out of the ontology."""

    concepts: int
    first: float
    top_five: float


@dataclass(slots=True)
class Reserve:
    """Candidates too doubtful to offer unaided, best first. Only a judge brings them out.

    `ends` are new terms that only relations name, with their parents. Any other starts a new branch.
    """

    concepts: list[NewConcept] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    ends: list[NewConcept] = field(default_factory=list)


@dataclass(slots=True, repr=False)
class Run:
    """Everything that one command suggests. Lists are best first."""

    command: str
    format: int = FORMAT
    language: str = ""
    ontology: OntologyInfo | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    statistics: dict[str, int | float] = field(default_factory=dict)
    held_out: HeldOut | None = None
    notes: list[str] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    concepts: list[NewConcept] = field(default_factory=list)
    individuals: list[NewConcept] = field(default_factory=list)
    synonyms: list[Synonym] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    is_a: list[IsA] = field(default_factory=list)
    definitions: list[NewDefinition] = field(default_factory=list)
    reserve: Reserve = field(default_factory=Reserve)
    neighbor_sets: list[Neighbor] = field(default_factory=list)
    equivalence_classes: list[EquivalenceClass] = field(default_factory=list)
    homographs: list[Homograph] = field(default_factory=list)
    hierarchy: dict[str, Node] = field(default_factory=dict)
    documents: dict[str, DocumentInfo] = field(default_factory=dict)

    def lists(self) -> dict[str, list[Any]]:
        """The lists that hold suggestions, by name."""
        names = "concepts", "individuals", "synonyms", "relations", "is_a", "definitions"
        return {name: getattr(self, name) for name in names}

    def suggestions(self) -> Iterator[Suggestion]:
        return chain.from_iterable(self.lists().values())

    def neighbors(self, concept: str | Entity) -> list[Neighbor]:
        """The neighbor set of a concept, given as an entity, an IRI or a label."""
        iris = self._iris(concept)
        return [neighbor for neighbor in self.neighbor_sets if neighbor.concept in iris]

    def rules(self, concept: str | Entity) -> list[Relation]:
        """The labelled association rules with this concept at either end."""
        iris = self._iris(concept)
        return [rule for rule in self.relations if iris & {rule.subject.iri, rule.object.iri}]

    def candidates(self, concept: str | Entity) -> list[NewConcept]:
        """The new terms that may belong under this concept, likeliest first."""
        iris = self._iris(concept)
        placed = [(p, new) for new in self.concepts + self.individuals for p in new.parents if p.iri in iris]
        return [new for _, new in sorted(placed, key=lambda pair: -pair[0].confidence)]

    def _iris(self, concept: str | Entity) -> set[str]:
        if not isinstance(concept, str):
            return {concept.iri}
        labels = {iri: plain(node.label) for iri, node in self.hierarchy.items()}
        named = {iri for iri, label in labels.items() if label == plain(concept)}
        # Concepts that share a label are listed with a word in brackets.
        named = named or {iri for iri, label in labels.items() if label.startswith(f"{plain(concept)} (")}
        return {str(concept)} | named

    def summary(self) -> list[str]:
        """What a reader should know of how the run went, in a few lines."""
        lines = []
        if documents := self.statistics.get("documents"):
            copies = self.statistics.get("duplicates")
            lines.append(
                f"Documents read: {documents:,}" + (f". Duplicates left out: {copies:,}." if copies else ".")
            )
        lines += [f"Skipped {skipped.document}: {skipped.reason}" for skipped in self.skipped[:SKIPPED_SHOWN]]
        if len(self.skipped) > SKIPPED_SHOWN:
            lines.append(f"Skipped {len(self.skipped) - SKIPPED_SHOWN:,} more, which the run file names.")
        if self.ontology:
            lines += [f"Import not found: {missing}" for missing in self.ontology.missing_imports]
        return lines + list(filter(None, [self.accuracy()])) + self.notes

    def accuracy(self) -> str:
        """What to expect of the first page of terms, in a sentence; or nothing."""
        page = [new for new in self.concepts if "place" in new.measures and not new.existing][:FIRST_PAGE]
        if len(page) > 1:
            right = round(sum(new.confidence for new in page))
            return f"By their confidences, about {right} of the first {len(page)} terms are right as shown."
        if self.held_out is None or page:
            return ""
        return (
            f"On {self.held_out.concepts:,} concepts held out of this ontology, the first parent was right "
            f"{self.held_out.first:.0%} of the time, and one of the first five {self.held_out.top_five:.0%}."
        )

    def to_json(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self), indent=1) + b"\n"

    def save(self, path: PathLike, *, overwrite: bool = False) -> None:
        """Write the run file. It replaces another run file, and anything else only with `overwrite`."""
        check_output(path, RUN, [self.ontology.path if self.ontology else None], overwrite)
        write_bytes(path, self.to_json())

    @classmethod
    def load(cls, path: PathLike) -> "Run":
        try:
            fields = msgspec.json.decode(read_bytes(path), type=dict)
            if (found := msgspec.convert(fields.get("format", FORMAT), int)) > FORMAT:
                raise OntoenrichError(
                    f"{path}: has run format {found}, and this release reads {FORMAT}; upgrade ontoenrich"
                )
            return msgspec.convert(fields | {"format": FORMAT}, cls)  # Later formats only add fields.
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise OntoenrichError(f"{path}: not a run file: {error}") from error

    def __repr__(self) -> str:
        counts = ", ".join(f"{len(items)} {name}" for name, items in self.lists().items() if items)
        return f"<Run of {self.command}: {counts or 'no suggestions'}>"

    def _repr_html_(self) -> str:
        rows = [
            (name, s.statement(), f"{s.confidence:.2f}", s.reason, s.evidence[0].text if s.evidence else "")
            for name, items in self.lists().items()
            for s in islice(items, NOTEBOOK_ROWS)
        ]
        head = "".join(
            f"<th>{title}</th>" for title in ("List", "Suggestion", "Confidence", "Why", "Evidence")
        )
        body = "".join(
            "<tr>" + "".join(f"<td>{html.escape(cell)}</td>" for cell in row) + "</tr>" for row in rows
        )
        return f"<table><caption>{html.escape(repr(self)[1:-1])}</caption><tr>{head}</tr>{body}</table>"
