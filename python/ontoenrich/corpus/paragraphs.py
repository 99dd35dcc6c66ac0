"""A document's text with what its layout says about it."""

from dataclasses import dataclass
from typing import Literal

Style = Literal["", "bold", "italic", "term"]  # A "term" is marked up as one, or stands beside its text.


@dataclass(slots=True)
class Paragraph:
    """Its first `lead` characters are set in `style`. It starts at `start` in the document's text."""

    text: str
    lead: int = 0
    style: Style = ""
    heading: int = 0  # A heading's level, from 1.
    cell: tuple[int, int] | None = None  # In a table, the row and the column.
    start: int = 0

    @property
    def is_all_lead(self) -> bool:
        return bool(self.lead) and not any(map(str.isalpha, self.text[self.lead :]))
