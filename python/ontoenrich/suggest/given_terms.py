"""Parents for terms that the user gives."""

from collections.abc import Sequence

from ontoenrich.corpus.arrays import Corpus
from ontoenrich.model.decisions import Decision
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import Definition, NewConcept
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.excerpts import Excerpts, Sighting
from ontoenrich.suggest.names import Names, mark
from ontoenrich.suggest.placement.placer import Placer
from ontoenrich.suggest.placement.query import Query, Usage
from ontoenrich.suggest.reuse import offer_reuse
from ontoenrich.suggest.terms import recognise


class TermPlacer:
    """Slow to make and quick to ask: nothing that it learns depends on the terms."""

    def __init__(
        self,
        ontology: Ontology,
        corpus: Corpus | None,
        language: str,
        encoder: Encoder,
        decisions: Sequence[Decision],
    ) -> None:
        self._ontology, self._language = ontology, language
        reading = recognise(ontology, corpus, []) if corpus else None
        self._placer = Placer(ontology, language, encoder, reading, decisions)
        self._excerpts = Excerpts(ontology, reading.corpus, reading.concept_mentions) if reading else None
        self._names = Names.of(ontology)
        encoder.wake()

    def place(
        self, given: Sequence[tuple[str, str]], references: Sequence[Ontology], branch: set[str] | None
    ) -> Run:
        """`given` pairs a term, or the IRI of a concept to place anew, with a definition or ""."""
        number, labels = self._placer.describer.taxonomy.number, self._placer.describer.labels
        texts = [labels[number[term]] if term in number else term for term, _ in given]
        seen = self._excerpts.sightings(texts) if self._excerpts else [Sighting(Usage()) for _ in texts]
        matches = [None if term in number else self._names.match(term, self._language) for term, _ in given]
        terms, queries = [], []
        for (term, written), text, sighting, match in zip(given, texts, seen, matches, strict=True):
            definition = Definition(written) if any(map(str.isalpha, written)) else sighting.definition
            itself = number.get(match.entity.iri if match and not match.doubt else term)
            queries.append(Query(text, definition.text if definition else "", sighting.usage, itself))
            terms.append(
                NewConcept(
                    label=text,
                    language=self._language,
                    documents=sighting.documents,
                    evidence=list(sighting.evidence),
                    definition=definition,
                    flags=[f'the ontology already has it, as "{text}"'] if term in number else [],
                )
            )
        offer_reuse(terms, queries, references, self._ontology, self._language)
        ranker = self._placer.ranker(own_definitions=any(written for _, written in given))
        within = None if branch is None else sorted(number[iri] for iri in branch & number.keys())
        self._placer.place(terms, queries, ranker, within)
        for new, match in zip(terms, matches, strict=True):
            if new.parents:
                new.confidence, new.reason = new.parents[0].confidence, new.parents[0].reason + new.reason
            if match:
                mark(new, match, self._ontology)
        terms.sort(key=lambda new: (new.existing, -new.confidence))
        return Run("place", language=self._language, held_out=ranker.held_out, concepts=terms)
