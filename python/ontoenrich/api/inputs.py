"""Where an ontology first meets a corpus."""

import os
from collections.abc import Sequence
from dataclasses import replace

from ontoenrich.corpus.arrays import Corpora
from ontoenrich.corpus.sources import unspoken
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.ontology.sources import OntologySource, read_ontology
from ontoenrich.suggest.encoder import Encoder, load_encoder
from ontoenrich.suggest.label_languages import LabelLanguages

References = OntologySource | Sequence[OntologySource]


def enrichable(source: OntologySource) -> Ontology:
    ontology = read_ontology(source)
    if not ontology.current:
        name = source if isinstance(source, str | os.PathLike) else ontology.path or "ontology"
        raise OntoenrichError(f"{name}: has no concepts; `ontoenrich ontocube` starts from documents alone")
    return ontology


def read_references(known: References) -> list[Ontology]:
    return list(map(read_ontology, known if isinstance(known, list | tuple) else [known] if known else []))


def encoder_for(ontology: Ontology, model: str | None, language: str) -> Encoder:
    return load_encoder(model, language, namespace=ontology.iri or ontology.path or "")


def spoken_corpora(corpora: Corpora, languages: LabelLanguages) -> tuple[Corpora, list[str]]:
    """The documents in the ontology's languages or, if there are none, the largest group; and a note then."""
    spoken, notes = [part for part in corpora.by_language if part.language in languages.codes], []
    if not spoken:
        spoken = corpora.by_language[:1]
        notes = [
            f'The ontology seems to have no labels in "{spoken[0].language}", the language of the documents.'
        ]
    skipped = [
        unspoken(document, part.language)
        for part in corpora.by_language
        if all(part is not kept for kept in spoken)
        for document in part.documents.covers
    ]
    return replace(corpora, by_language=spoken, skipped=corpora.skipped + skipped), notes
