"""The kinds of suggestion. Lists of them go straight into a DataFrame."""

import functools
import hashlib
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import msgspec

Scope = Literal["exact", "broad", "narrow", "related"]
# The flag of a relation that no parsed clause states.
WEAKER_RULE = "a weaker rule, from word order alone"
DRAFTED = "drafted by a language model"
NOT_JUDGED, DROPPED = "not judged", "dropped by the language model"


@functools.lru_cache(maxsize=1 << 15)  # A review asks for every label of its run after each decision.
def plain(label: str) -> str:
    """A label without its letter case, hyphens and spacing."""
    return " ".join(re.split(r"[\s_\-‐‑–]+", unicodedata.normalize("NFKC", label).casefold())).strip()


def one_line(text: str) -> str:
    """With single spaces, and no control characters."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())


@dataclass(slots=True)
class Evidence:
    """A passage: `text` is the document's text[start:end], and `marks` are spans of `text` to highlight."""

    document: str
    start: int
    end: int
    text: str
    marks: list[tuple[int, int]] = field(default_factory=list)
    page: int | None = None
    citation: str | None = None


@dataclass(slots=True)
class Term:
    """A concept of the ontology, or, with no IRI, a new term."""

    label: str
    iri: str | None = None


@dataclass(slots=True)
class Parent:
    """`confidence` is the probability that this is a direct parent."""

    iri: str
    confidence: float
    label: str = ""
    reason: str = ""


@dataclass(slots=True)
class NewParent:
    """Another new term of the run. `confidence` is the probability that, once accepted, it is the parent."""

    label: str
    confidence: float
    reason: str = ""


@dataclass(slots=True)
class Nearby:
    iri: str
    label: str
    similarity: float


@dataclass(slots=True)
class Definition:
    """Words quoted from the corpus, or `drafted` from them by the user's language model.

    One that the curator or a term list wrote has no source.
    """

    text: str
    source: Evidence | None = None
    drafted: bool = False


@dataclass(slots=True, kw_only=True)
class Suggestion:
    """What all kinds share. The id comes from what is said, and an edited copy keeps it."""

    label: str
    confidence: float = 0.0
    reason: str = ""
    language: str = ""
    documents: int = 0
    evidence: list[Evidence] = field(default_factory=list)
    measures: dict[str, int | float] = field(default_factory=dict)
    flags: list[str] = field(default_factory=list)
    drafted: bool = False  # Worded by the user's language model, not quoted from a document.
    id: str = ""
    kind: str = ""

    def __post_init__(self) -> None:
        self.id = self.id or hashlib.sha256("\n".join(self.identity()).encode()).hexdigest()[:12]

    def identity(self) -> tuple[str, ...]:
        raise NotImplementedError

    def statement(self) -> str:
        """What is suggested, in one line."""
        raise NotImplementedError

    def is_dropped(self) -> bool:
        """Whether the user's language model advised against it. A flag gives the reason."""
        return any(flag.startswith(DROPPED) for flag in self.flags)


@dataclass(slots=True, kw_only=True)
class NewConcept(Suggestion):
    """A term that the ontology lacks. For an individual, the parents are its types.

    Its place is its first parent, unless one of three fields says otherwise: it is probably another name for
    the concept `same_as`, a kind of the run's new concept labelled `under`, or starts a `new_branch`.
    In every case `parents` ranks the existing concepts, and `new_parents` the other new terms.

    With `existing`, `same_as` is certain: the term was given to `place`, and the ontology has it already.
    A given term stays the `label`; `styled` is the label to write, if the ontology would write it otherwise.
    Only a curator sets `distinct`: it is new, though its name is like an existing or a retired one.
    """

    kind: str = "concept"
    styled: str | None = None
    parents: list[Parent] = field(default_factory=list)
    new_parents: list[NewParent] = field(default_factory=list)
    same_as: str | None = None
    existing: bool = False
    distinct: bool = False
    under: str | None = None
    new_branch: bool = False
    individual: bool = False
    variants: list[str] = field(default_factory=list)
    synonyms: list[str] = field(default_factory=list)
    abbreviations: list[str] = field(default_factory=list)
    definition: Definition | None = None
    nearest: list[Nearby] = field(default_factory=list)
    reuse: str | None = None
    translations: dict[str, str] = field(default_factory=dict)

    def identity(self) -> tuple[str, ...]:
        return "concept", self.language, plain(self.label)

    def twin(self) -> Term:
        """The concept `same_as`."""
        return Term(next((near.label for near in self.nearest if near.iri == self.same_as), ""), self.same_as)

    def in_house_style(self) -> "NewConcept":
        return replace(self, label=self.styled or self.label, styled=None)

    def placed(self, parents: list[Parent] | None = None) -> "NewConcept":
        """A new concept with just these parents, or else the one that it states. A new parent has no IRI."""
        if parents is None:
            stated = [] if self.new_branch else self.parents[:1]
            parents = [Parent("", 0.0, self.under)] if self.under else stated
        return replace(
            self.in_house_style(),
            parents=parents,
            new_parents=[],
            same_as=None,
            existing=False,
            under=None,
            new_branch=not parents,
        )

    def statement(self) -> str:
        if self.styled:
            return self.in_house_style().statement()
        if self.same_as:
            named = self.twin().label or self.same_as
            return f"{self.label} is {'already there' if self.existing else 'probably the same'} as {named}"
        if self.new_branch:
            return (
                f"{self.label} {'is an individual of no class' if self.individual else 'starts a new branch'}"
            )
        if not (self.under or self.parents):
            return self.label
        verb = "is an instance of" if self.individual else "is a kind of"
        return f"{self.label} {verb} {self.under or self.parents[0].label or self.parents[0].iri}"


def lineage(term: NewConcept, parent_of: Callable[[NewConcept], NewConcept | None]) -> list[NewConcept]:
    """A term after the new terms above it, the highest first. A cycle ends it."""
    line = [term]
    while (above := parent_of(line[0])) and all(above is not one for one in line):
        line.insert(0, above)
    return line


@dataclass(slots=True, kw_only=True)
class Synonym(Suggestion):
    """Another name for the concept `iri`, whose own label is `concept`.

    Those of one `group`, such as "spelling variants", are meant to be accepted together.
    """

    kind: str = "synonym"
    iri: str
    concept: str = ""
    scope: Scope = "exact"
    abbreviation: bool = False
    group: str = ""

    def identity(self) -> tuple[str, ...]:
        return "synonym", self.iri, self.language, plain(self.label)

    def statement(self) -> str:
        return f"{self.label} is another name for {self.concept or self.iri}"


@dataclass(slots=True, kw_only=True)
class Relation(Suggestion):
    """A labelled association rule: subject -label-> object.

    `property` is an existing property that fits. `names_link` is the property of an unlabelled link that
    already joins the two, when the rule only gives that link its label. Only a curator sets `restriction`.
    """

    kind: str = "relation"
    subject: Term
    object: Term
    property: str | None = None
    names_link: str | None = None
    restriction: bool = False

    def identity(self) -> tuple[str, ...]:
        # Labels, not IRIs: the id must survive the day when a new end becomes a concept.
        return "relation", plain(self.subject.label), plain(self.label), plain(self.object.label)

    def statement(self) -> str:
        return f"{self.subject.label} –{self.label}→ {self.object.label}"


@dataclass(slots=True, kw_only=True)
class IsA(Suggestion):
    """A missing link from the existing concept `iri`, called `label`, to an existing parent."""

    kind: str = "is_a"
    iri: str
    parent: Term

    def identity(self) -> tuple[str, ...]:
        return "is_a", self.iri, self.parent.iri or ""

    def statement(self) -> str:
        return f"{self.label} is a kind of {self.parent.label}"


@dataclass(slots=True, kw_only=True)
class NewDefinition(Suggestion):
    """A definition for the existing concept `iri`, called `label`, which has none."""

    kind: str = "definition"
    iri: str
    definition: Definition

    def identity(self) -> tuple[str, ...]:
        return "definition", self.iri, plain(self.definition.text)

    def statement(self) -> str:
        return f"{self.label}: {self.definition.text}"


KINDS: dict[str, type[Suggestion]] = {
    "concept": NewConcept,
    "synonym": Synonym,
    "relation": Relation,
    "is_a": IsA,
    "definition": NewDefinition,
}


def suggestion_from(fields: dict[str, Any]) -> Suggestion:
    """Rebuild a suggestion of any kind from its JSON form."""
    return msgspec.convert(fields, KINDS[fields["kind"]])
