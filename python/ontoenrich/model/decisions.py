"""What a curator decided about a suggestion. A suggestion with no decision is open."""

from dataclasses import dataclass
from typing import Literal

from ontoenrich.model.suggestions import Suggestion

Status = Literal["rejected", "accepted", "applied"]


@dataclass(slots=True, kw_only=True)
class Decision:
    """`suggestion` is as the curator left it, under its first id: an accepted concept has only the chosen
    parents, and one taken as a synonym is a `Synonym`. `offered` is the label that the run gave it.
    """

    status: Status
    suggestion: Suggestion
    offered: str
    date: str
    curator: str = ""
    orcid: str = ""
    iri: str | None = None
