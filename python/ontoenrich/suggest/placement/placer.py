"""Parents and near duplicates for terms."""

from collections.abc import Iterator, Sequence

import numpy as np

from ontoenrich.model.decisions import Decision
from ontoenrich.model.suggestions import Nearby, NewConcept, Parent
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.ranking.similarity import Numbers, Scores, highest
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.placement.features import Described, Describer
from ontoenrich.suggest.placement.holdout import held_out_queries
from ontoenrich.suggest.placement.query import Query
from ontoenrich.suggest.placement.ranker import Prior, Ranker
from ontoenrich.suggest.placement.reasons import TOLD, is_named_kind, reason
from ontoenrich.suggest.placement.usage import usages
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements import find_definitions

NEAREST_SHOWN = 3
TERMS_AT_ONCE, SIMILAR_AT_ONCE = 1024, 128
FEWEST_EXAMPLES = 10
NOT_OFFERED = -1


class Placer:
    """`reading` is None when there is no corpus. It learns when first asked, once for each kind of term."""

    def __init__(
        self,
        ontology: Ontology,
        language: str,
        encoder: Encoder,
        reading: Reading | None = None,
        decisions: Sequence[Decision] = (),
    ) -> None:
        self._ontology, self._language, self._encoder, self._decisions = (
            ontology,
            language,
            encoder,
            decisions,
        )
        self.describer = Describer(ontology, language, encoder, reading)
        self.usages = usages(reading) if reading else []
        self.quoted = find_definitions(reading) if reading else {}
        self._prior = Prior.shipped()
        self._rankers: dict[bool, Ranker] = {}

    def training_examples(self, own_definitions: bool) -> tuple[list[Query], list[Numbers], int]:
        """Terms to learn from, their parents, and how many of the first are typical of new terms."""
        taxonomy = self.describer.taxonomy
        queries = held_out_queries(
            self._ontology, taxonomy, self._language, self.usages, self.quoted, own_definitions
        )
        own = [query.held_out or 0 for query in queries]
        parents: list[Numbers] = list(map(taxonomy.parents.of, own))
        is_attested = np.array([len(query.usage.first) > 0 or not self.usages for query in queries], np.bool_)
        typical = int(np.count_nonzero(is_attested & (taxonomy.child_count[own] == 0)))
        # Applied suggestions are concepts by now; accepted ones are known only from the decisions.
        for decision in self._decisions:
            if decision.status == "accepted" and isinstance(new := decision.suggestion, NewConcept):
                queries.append(Query(new.label))
                parents.append(np.array([taxonomy.number.get(parent.iri, -2) for parent in new.parents]))
        return queries, parents, typical

    def ranker(self, own_definitions: bool = False) -> Ranker:
        if own_definitions not in self._rankers:
            queries, parents, typical = self.training_examples(own_definitions)
            prior, examples = self._prior, None
            if len(queries) >= FEWEST_EXAMPLES:
                examples = prior.examples(self.describer.describe(queries, "Learning the hierarchy"), parents)
            self._rankers[own_definitions] = Ranker(prior, examples, typical)
        return self._rankers[own_definitions]

    def place(
        self,
        terms: Sequence[NewConcept],
        queries: Sequence[Query],
        ranker: Ranker,
        within: list[int] | None = None,
    ) -> None:
        """Give each term its parents and nearest concepts. `within` limits the parents to these concepts."""
        for start in range(0, len(queries), TERMS_AT_ONCE):
            part = slice(start, start + TERMS_AT_ONCE)
            described = self.describer.describe(queries[part], "Placing terms", within)
            self._fill(terms[part], queries[part], described, ranker)

    def _fill(
        self, terms: Sequence[NewConcept], queries: Sequence[Query], described: Described, ranker: Ranker
    ) -> None:
        describer, concepts, told = self.describer, self._ontology.current, described.columns(TOLD)
        slots, confidences = ranker.rank(self._prior.examples(described))
        # The ranker learned from concepts, and would type a country by the disease that is studied there.
        needs_type = np.array([[query.needs_type] for query in queries])
        confidences[needs_type & ~np.take_along_axis(is_named_kind(told), slots, axis=1)] = NOT_OFFERED
        order = np.argsort(-confidences, axis=1, kind="stable")
        slots, confidences = np.take_along_axis(slots, order, 1), np.take_along_axis(confidences, order, 1)
        for row, (similarity, nearest) in enumerate(self._similarities(queries)):
            term, query = terms[row], queries[row]
            term.parents = [
                Parent(
                    concepts[parent].iri,
                    round(confidence, 3),
                    describer.labels[parent],
                    reason(describer, query, similarity, parent, told[row, slot].tolist()),
                )
                for slot, confidence in zip(slots[row].tolist(), confidences[row].tolist(), strict=True)
                if (parent := int(described.candidates[row, slot])) >= 0 and confidence != NOT_OFFERED
            ]
            term.nearest = [
                Nearby(concepts[other].iri, describer.labels[other], round(float(similarity[other]), 2))
                for other in nearest
                if other not in (-1, query.held_out)
            ][:NEAREST_SHOWN]

    def _similarities(self, queries: Sequence[Query]) -> Iterator[tuple[Scores, list[int]]]:
        """For each term, its similarity to every concept, and the nearest of them."""
        meaning = self.describer.meaning
        vectors = meaning.vectors([query.text for query in queries])
        for start in range(0, len(vectors), SIMILAR_AT_ONCE):
            block = vectors[start : start + SIMILAR_AT_ONCE] @ meaning.labels.T
            yield from zip(block, highest(block, NEAREST_SHOWN + 1).tolist(), strict=True)
