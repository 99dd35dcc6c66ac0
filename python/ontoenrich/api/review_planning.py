"""From a review's decisions to a plan, and recording that it was carried out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ontoenrich.api.review_state import ReviewState
from ontoenrich.model.decisions import Decision
from ontoenrich.model.suggestions import NewConcept
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.review import ledger
from ontoenrich.review.identifiers import Claim, meaning_of
from ontoenrich.review.iri_patterns import is_numbered
from ontoenrich.review.planning import Plan, Planner, Refusal


class ReviewPlanning(ReviewState):
    def _planner_for(self, ontology: Ontology) -> Planner:
        if self._planner is None or self._planner.ontology is not ontology:
            self._planner = Planner(ontology)
        return self._planner

    def plan(
        self,
        decisions: Sequence[Decision],
        ontology: Ontology,
        id_range: str | None = None,
        imported: bool = False,
        barred: Sequence[Refusal] = (),
    ) -> Plan:
        """The changes for these decisions, and for the accepted new terms that they name. Records nothing."""
        stated, faults = self._restated(self._with_accepted(decisions), ontology)
        reserved = [decision.iri for decision in self.decisions.values() if decision.iri]
        claim = Claim((self._who.name, self._who.orcid), id_range, ledger.read(), reserved)
        return self._planner_for(ontology).plan(stated, claim, imported, [*barred, *faults], self.provenance)

    def _with_accepted(self, decisions: Sequence[Decision]) -> list[Decision]:
        found, naming = {decision.suggestion.id: decision for decision in decisions}, self._board.naming
        waiting = list(decisions)
        for decision in waiting:
            for id_ in naming.restated(decision.suggestion, decision.needs).needs.values():
                if id_ not in found and (self.status(id_) == "accepted" or id_ in self._assumed):
                    found[id_] = self.decisions[id_]
                    waiting.append(found[id_])
        return list(found.values())

    def _restated(
        self, decisions: Sequence[Decision], ontology: Ontology | None
    ) -> tuple[list[Decision], list[Refusal]]:
        """With the concepts that they name as they stand once all are made, and only IRIs that hold."""
        made = {**self.decisions, **{d.suggestion.id: d for d in decisions}}
        naming = self._naming(made, ontology, self._drafts)
        restated, faults = [], []
        for decision in decisions:
            stated = naming.restated(decision.suggestion, decision.needs)
            suggestion, iri = stated.suggestion, naming.iri_for(decision)
            stated.faults += naming.property_faults(decision)
            restated.append(replace(decision, suggestion=suggestion, needs=stated.needs, iri=iri))
            faults += [Refusal(suggestion.id, suggestion.statement(), cause) for cause in stated.faults[:1]]
        return restated, faults

    def record_applied(self, decisions: Sequence[Decision]) -> None:
        """Record a plan's decisions, once its changes are saved."""
        concepts = {d.iri: d.suggestion for d in decisions if d.iri and isinstance(d.suggestion, NewConcept)}
        ledger.remember(
            {iri: meaning_of(c) for iri, c in concepts.items() if is_numbered(iri) and not c.reuse}
        )
        with self.store.changing() as stored:
            stored.update({d.suggestion.id: replace(d, status="applied") for d in decisions})
