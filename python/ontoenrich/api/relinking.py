"""Where one term goes, whether it is new or the ontology has it already."""

from ontoenrich.api.placing import place
from ontoenrich.corpus.sources import CorpusSource
from ontoenrich.model.errors import Cancelled, OntoenrichError
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import IsA, Term
from ontoenrich.ontology.sources import OntologySource, read_ontology


def place_one(ontology: OntologySource, corpus: CorpusSource | None, term: str) -> Run:
    """A new term comes back as a concept with ranked parents; an existing one, or its IRI, as is-a links.

    Documents only help, so those that cannot be read are left out, with a note.
    """
    snapshot = read_ontology(ontology)
    try:
        run = place(snapshot, corpus, terms=[term])
    except OntoenrichError as error:
        if corpus is None or isinstance(error, Cancelled):
            raise
        run = place(snapshot, terms=[term])
        run.notes.append(f"Placed without the documents: {error}")
    new = run.concepts[0]
    iri = new.same_as if new.existing else term
    if iri in snapshot.concepts:
        run.concepts = []
        run.is_a = [
            IsA(
                iri=iri,
                label=snapshot.display_name(iri, run.language),
                parent=Term(parent.label, parent.iri),
                confidence=parent.confidence,
                reason=parent.reason,
                language=new.language,
                documents=new.documents,
                evidence=new.evidence,
            )
            for parent in new.parents
        ]
    return run
