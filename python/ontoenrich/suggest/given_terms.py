"""Parents for terms that the user gives."""

from collections.abc import Sequence
from functools import cached_property

from ontoenrich.corpus.arrays import Corpus
from ontoenrich.model.decisions import Decision
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import Definition, NewConcept
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.excerpts import Excerpts, Sighting
from ontoenrich.suggest.label_style import GivenTermStyle
from ontoenrich.suggest.names import Names, mark
from ontoenrich.suggest.placement.placer import Placer
from ontoenrich.suggest.placement.query import Query, Usage
from ontoenrich.suggest.placement.reasons import reason_for_place
from ontoenrich.suggest.placement.tree import arrange, choose_places
from ontoenrich.suggest.reuse import offer_reuse
from ontoenrich.suggest.synonyms.screening import Screen
from ontoenrich.suggest.terms import recognise
from ontoenrich.suggest.terms.lexicon import Lexicon
from ontoenrich.suggest.wordnet import wordnet_notes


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
        self._ontology, self._language, self._encoder = ontology, language, encoder
        reading = recognise(ontology, corpus, []) if corpus else None
        self._placer = Placer(ontology, language, encoder, reading, decisions)
        self._excerpts = Excerpts(ontology, reading.corpus, reading.concept_mentions) if reading else None
        self._names = Names.of(ontology)
        self._style = GivenTermStyle(ontology, language)
        encoder.wake()

    def place(
        self, given: Sequence[tuple[str, str]], references: Sequence[Ontology], branch: set[str] | None
    ) -> Run:
        """`given` pairs a term, or the IRI of a concept to place anew, with a definition or ""."""
        number, labels = self._placer.describer.taxonomy.number, self._placer.describer.labels
        texts = [labels[number[term]] if term in number else term for term, _ in given]
        own_labels = {labels[number[term]] for term, _ in given if term in number}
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
        for new, match in zip(terms, matches, strict=True):
            if match:
                mark(new, match, self._ontology)
        self._screen.mark(
            [
                new
                for new, query in zip(terms, queries, strict=True)
                if query.held_out is None and not new.same_as
            ]
        )
        ranker = self._placer.ranker(own_definitions=any(written for _, written in given))
        within = None if branch is None else sorted(number[iri] for iri in branch & number.keys())
        choose_places(terms, self._placer.place(terms, queries, ranker, [1.0] * len(terms), within))
        run = Run("place", language=self._language, held_out=ranker.held_out, concepts=terms)
        run.notes += wordnet_notes(self._language)
        run.notes += self._style.restyle([new for new in terms if new.label not in own_labels])
        arrange(run)
        for new in terms:
            new.reason = reason_for_place(new) + new.reason
        return run

    def candidates(self, terms: Sequence[str], parents: int = 25, nearest: int = 8) -> list[NewConcept]:
        """Many parents for each term or IRI, in the order given. No term depends on another."""
        number, labels = self._placer.describer.taxonomy.number, self._placer.describer.labels
        queries = [
            Query(labels[number[term]] if term in number else term, held_out=number.get(term))
            for term in terms
        ]
        found = [NewConcept(label=query.text, language=self._language) for query in queries]
        if found:
            self._placer.rank(found, queries, self._placer.ranker(), parents, nearest)
        return found

    @cached_property
    def _screen(self) -> Screen:
        return Screen(Lexicon(self._ontology, self._language), self._encoder)
