"""What a curator decided about a suggestion. A suggestion with no decision is open."""

from dataclasses import dataclass, field
from typing import Literal

from ontoenrich.model.suggestions import Suggestion

Status = Literal["rejected", "accepted", "applied"]


@dataclass(slots=True, kw_only=True)
class Decision:
    """`suggestion` is as the curator left it, under its first id: an accepted concept has only the chosen
    parents, and one taken as a synonym is a `Synonym`. `offered` is the label that the run gave it.

    A decision is shared through version control, so it keeps no passages and no paths: only `sources`, the
    citations of its evidence, and `definition_source`. With no `date`, it leaves no provenance.

    `needs` has the id of each new term that it names, by the label that the term had then. A `typed` concept
    is the curator's own. `iri` is where a concept was written, which the ontology may no longer bear out.
    `property_label` is what a relation's existing property was called.
    """

    status: Status
    suggestion: Suggestion
    offered: str
    date: str
    curator: str = ""
    orcid: str = ""
    iri: str | None = None
    sources: list[str] = field(default_factory=list)
    definition_source: str = ""
    needs: dict[str, str] = field(default_factory=dict)
    typed: bool = False
    property_label: str = ""
