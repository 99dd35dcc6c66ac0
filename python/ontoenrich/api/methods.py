"""What the published methods share: a corpus in one language, and a finished run."""

from ontoenrich.api.runs import complete
from ontoenrich.corpus.arrays import Corpora
from ontoenrich.model.run import Run
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.review.filtering import drop_decided
from ontoenrich.review.store import decisions_for


def finish(run: Run, ontology: Ontology | None, corpora: Corpora) -> Run:
    """For a run on the largest corpus alone."""
    for other in corpora.by_language[1:]:
        run.notes.append(
            f"Left out {len(other.documents):,} documents in {other.language}: the method reads one language."
        )
    drop_decided(run, decisions_for(ontology.path if ontology else None))
    return complete(run, ontology, corpora)
