"""Keeping a curator's edits of open suggestions from one sitting to the next. They are no decisions yet, so
they stay in the user's state folder.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import msgspec

from ontoenrich.api.reviewing import Review
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import state_folder, write_bytes


@dataclass
class _Kept:
    typed: list[str]
    drafts: dict[str, dict[str, Any]]


@contextmanager
def keeping_drafts(review: Review) -> Iterator[None]:
    path = state_folder() / "edits" / f"{review.key}.json"
    with suppress(OSError, msgspec.DecodeError):
        kept = msgspec.json.decode(path.read_bytes(), type=_Kept)
        review.resume(kept.typed, kept.drafts)
    try:
        yield
    finally:
        kept = _Kept(*review.unfinished())
        try:
            if kept.drafts or kept.typed:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                write_bytes(path, msgspec.json.encode(kept))
            elif path.exists():
                path.unlink()
        except (OSError, OntoenrichError):
            review.notes.append(f"Edits that you did not accept are lost: {path} cannot be written.")
