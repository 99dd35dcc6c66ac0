"""What the published methods share: checked settings, a corpus in one language, and a finished run."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any

from ontoenrich.api.runs import complete
from ontoenrich.corpus.arrays import Corpora
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.run import Run
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.review.filtering import drop_decided
from ontoenrich.review.store import decisions_for


def check_ranges(settings: Mapping[str, Any], ranges: Mapping[str, tuple[float, float]]) -> None:
    """None asks for a default. A range of integers admits only integers."""
    for name, (least, most) in ranges.items():
        value, whole = settings[name], isinstance(least, int)
        if value is not None and not (least <= value <= most and (not whole or isinstance(value, Integral))):
            kind = "a whole number" if whole else "a number"
            raise OntoenrichError(f"{name}: must be {kind} from {least:,} to {most:,}, not {value}")


def finish(run: Run, ontology: Ontology | None, corpora: Corpora) -> Run:
    """For a run on the largest corpus alone."""
    for other in corpora.by_language[1:]:
        run.notes.append(
            f"Left out {len(other.documents):,} documents in {other.language}: the method reads one language."
        )
    drop_decided(run, decisions_for(ontology.path if ontology else None))
    return complete(run, ontology, corpora)
