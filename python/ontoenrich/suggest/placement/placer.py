"""Places and near duplicates for terms."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, partial

import numpy as np

from ontoenrich.model.decisions import Decision
from ontoenrich.model.suggestions import Definition, Nearby, NewConcept, NewParent, Parent
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.ranking.features import Described
from ontoenrich.ranking.network import Model
from ontoenrich.ranking.similarity import Numbers, Scores, highest
from ontoenrich.shards.threads import blocks
from ontoenrich.suggest.encoder import Encoder
from ontoenrich.suggest.placement.chances import Placed, weighed
from ontoenrich.suggest.placement.features import Describer
from ontoenrich.suggest.placement.holdout import held_out_queries
from ontoenrich.suggest.placement.options import Options
from ontoenrich.suggest.placement.query import Query, Usage
from ontoenrich.suggest.placement.ranker import SHORTLIST, TABLE, Ranker, true_slots
from ontoenrich.suggest.placement.reasons import REASONS, is_named_kind, reason
from ontoenrich.suggest.placement.usage import usages
from ontoenrich.suggest.reading import Reading
from ontoenrich.suggest.statements import find_definitions

NEAREST_SHOWN = 3
SIMILAR_AT_ONCE = 128
FEWEST_EXAMPLES = 10
NOT_OFFERED, LEAST_NEW_PARENT = -1, 0.1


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
        self._reading, self._allows = reading, cache(partial(_is_consistent, ontology))
        self._rankers: dict[bool, Ranker] = {}

    @cached_property
    def describer(self) -> Describer:
        return Describer(self._ontology, self._language, self._encoder, self._reading)

    @cached_property
    def usages(self) -> list[Usage]:
        return usages(self._reading) if self._reading else []

    @cached_property
    def quoted(self) -> dict[int, Definition]:
        return find_definitions(self._reading) if self._reading else {}

    def queries(self, terms: Sequence[NewConcept]) -> list[Query]:
        """For the reading's new terms, which get the definitions that the documents give them."""
        queries = []
        for number, term in enumerate(terms, len(self._ontology.current)):
            term.definition = term.definition or self.quoted.get(number)
            definition = term.definition.text if term.definition else ""
            needs_named_kind = term.individual and self._ontology.idiom != "skos"
            queries.append(
                Query(term.label, definition, self.usages[number], needs_named_kind=needs_named_kind)
            )
        return queries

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
            prior, examples = Model.shipped(TABLE), None
            if len(queries) >= FEWEST_EXAMPLES:
                described = self.describer.describe(queries, "Learning the hierarchy")
                examples = prior.examples(described, true_slots(described, parents))
            self._rankers[own_definitions] = Ranker(prior, examples, typical)
        return self._rankers[own_definitions]

    def shortlist(
        self,
        queries: Sequence[Query],
        ranker: Ranker,
        within: list[int] | None = None,
        count: int = SHORTLIST,
    ) -> Described:
        """`within` limits the parents to these concepts."""
        return self.describer.describe(
            queries, "Placing terms", within, partial(ranker.shortlist, count=count)
        )

    def place(
        self,
        terms: Sequence[NewConcept],
        queries: Sequence[Query],
        ranker: Ranker,
        termhood: Sequence[float],
        within: list[int] | None = None,
    ) -> Placed:
        """Weigh each term's places. `termhood` is its chance to be accepted, or 0 if it can be no parent."""
        shortlist = self.shortlist(queries, ranker, within)
        is_new = [
            not term.same_as and query.held_out is None for term, query in zip(terms, queries, strict=True)
        ]
        placed = self._weighed(
            terms, queries, shortlist, np.array(termhood, np.float32) * is_new, NEAREST_SHOWN
        )
        for term, query, chance in zip(terms, queries, placed.chances[:, -1].tolist(), strict=True):
            if within is None and not query.needs_named_kind:
                term.measures["new branch"] = round(chance, 3)
        return placed

    def rank(
        self,
        terms: Sequence[NewConcept],
        queries: Sequence[Query],
        ranker: Ranker,
        parents: int,
        nearest: int,
    ) -> None:
        """Give each term this many parents and nearest concepts, whatever the other terms are."""
        shortlist = self.shortlist(queries, ranker, count=parents)
        self._weighed(terms, queries, shortlist, np.zeros(len(terms), np.float32), nearest)

    def _weighed(
        self,
        terms: Sequence[NewConcept],
        queries: Sequence[Query],
        shortlist: Described,
        termhood: Scores,
        nearest: int,
    ) -> Placed:
        options = Options(self.describer, queries, shortlist, termhood).described()
        placed = weighed(options)
        # The ranker learned from concepts, and would type a country by the disease that is studied there.
        needs_named_kind = np.array([[query.needs_named_kind] for query in queries])
        offered = (options.candidates >= 0) & (~needs_named_kind | is_named_kind(options.named()))
        offered[:, -1] = False
        self._fill(terms, queries, options, np.where(offered, placed.chances, NOT_OFFERED), nearest)
        return placed

    def _fill(
        self,
        terms: Sequence[NewConcept],
        queries: Sequence[Query],
        options: Described,
        confidences: Scores,
        most_near: int,
    ) -> None:
        describer, concepts, told = self.describer, self._ontology.current, options.columns(REASONS)
        order = np.argsort(-confidences, axis=1, kind="stable")
        for row, (similarity, nearest) in enumerate(self._similarities(queries, most_near + 1)):
            term, query = terms[row], queries[row]
            term.parents, term.new_parents = [], []
            slots = order[row, : np.count_nonzero(confidences[row] > NOT_OFFERED)]
            columns = (column[row, slots].tolist() for column in (options.candidates, confidences, told))
            for parent, chance, values in zip(*columns, strict=True):
                confidence = round(chance, 3)
                is_concept = parent < len(concepts)
                if not (
                    self._allows(parent, query.held_out) if is_concept else confidence >= LEAST_NEW_PARENT
                ):
                    continue
                why = reason(describer, query, similarity, parent, values)
                if is_concept:
                    term.parents.append(
                        Parent(concepts[parent].iri, confidence, describer.labels[parent], why)
                    )
                elif not term.individual:
                    term.new_parents.append(NewParent(terms[parent - len(concepts)].label, confidence, why))
            near = (
                Nearby(concepts[other].iri, describer.labels[other], round(float(similarity[other]), 2))
                for other in nearest
                if other not in (-1, query.held_out) and concepts[other].iri != term.same_as
            )
            term.nearest = [*term.nearest, *near][:most_near]

    def _similarities(self, queries: Sequence[Query], count: int) -> Iterator[tuple[Scores, list[int]]]:
        """For each term, its similarity to every concept, and the nearest of them."""
        meaning = self.describer.meaning
        vectors = meaning.vectors([query.text for query in queries])
        for rows in blocks(len(vectors), SIMILAR_AT_ONCE):
            block = meaning.likeness(vectors[rows])
            yield from zip(block, highest(block, count).tolist(), strict=True)


def _is_consistent(ontology: Ontology, parent: int, child: int | None) -> bool:
    """Whether a new concept, or the branch of an existing one, can go under a parent."""
    iri = ontology.current[parent].iri
    below = () if child is None else ontology.descendants([ontology.current[child].iri], implied=True)
    return not ontology.are_disjoint([iri], [iri, *below])
