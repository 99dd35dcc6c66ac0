"""How each suggestion stands, given the decisions, the curator's unsaved edits and the ontology as it is."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.suggestions import IsA, NewConcept, NewParent, Parent, Suggestion, Synonym, Term, plain
from ontoenrich.review import fields
from ontoenrich.review.edits import Finder, by_iri, chosen
from ontoenrich.review.naming import Naming, State
from ontoenrich.review.reranking import Reranking, moved

PLACE = "place:"
WAITING = ("open", "missing")  # The statuses that call for a decision.


@dataclass
class Standing:
    """`offered` is the run's suggestion, with its evidence and candidates, where decisions have put it.
    `result` is just what accepting takes, or took. One that was applied and is gone is "missing".

    `needs` has the id of each new term that the result names, by label, and `notes` are for the curator.
    """

    offered: Suggestion
    result: Suggestion
    status: State
    needs: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    edited: bool = False
    rejected_places: list[Term] = field(default_factory=list)
    under_accepted: bool = False  # The run or re-ranking puts it under a new term that was accepted.

    @property
    def values(self) -> dict[str, Any]:
        """The value of each editable field, with a new parent by its id."""
        values = fields.values(self.offered, self.result)
        if isinstance(self.result, NewConcept):
            values["parents"] = [self.needs.get(name, name) for name in values["parents"]]
        return values


def placement(concept: Suggestion, parent: Term) -> IsA:
    """One place of a new term, as a suggestion that can be rejected by itself."""
    return IsA(iri=PLACE + concept.id, label=concept.label, parent=parent)


class Board:
    """One moment of a review. `drafts` are edits that are not accepted yet, by id.

    `start` is the moment before any decision. What none has touched keeps the very `Standing` that it had
    then, so a decision costs only what it changes.
    """

    def __init__(
        self,
        naming: Naming,
        drafts: Mapping[str, Mapping[str, Any]] = {},
        find: Finder = by_iri,
        start: "Board | None" = None,
    ) -> None:
        self.naming, self._drafts, self._find, self._start = naming, drafts, find, start
        self._decisions = naming.decisions
        self._standings: dict[str, Standing] = {}

    def standing(self, id_: str) -> Standing:
        if id_ not in self._standings:
            self._standings[id_] = self._as_at_start(id_) or self._standing(id_)
        return self._standings[id_]

    def _as_at_start(self, id_: str) -> Standing | None:
        if not self._start or id_ in self._touched or (terms := self._start._dependencies.get(id_)) is None:
            return None
        for label, term in terms.items():
            if term in self._touched or term != self.naming.term_id(label):
                return None
        return self._start.standing(id_)

    @cached_property
    def _touched(self) -> set[str]:
        return {*self._decisions, *self._drafts, *self._places, *self._moved}

    @cached_property
    def _dependencies(self) -> dict[str, dict[str, str | None] | None]:
        return {id_: self.naming.sole_dependencies(one) for id_, one in self.naming.listed.items()}

    def _standing(self, id_: str) -> Standing:
        naming, status, notes = self.naming, self.naming.status(id_), []
        offered, decision = self.placed(id_), self._decisions.get(id_)
        if id_ in self._moved and isinstance(offered, NewConcept):
            notes.append(f'Moved under "{naming.now(Term(offered.under or "")).label}", which you accepted.')
        if decision and status != "rejected" and id_ not in self._drafts:
            stated = naming.restated(replace(decision.suggestion, evidence=offered.evidence), decision.needs)
        else:
            stated = naming.restated(self._drafted(offered))
        if (
            status in ("open", "rejected")
            and (lifted := self.lifted(stated.suggestion)) is not stated.suggestion
        ):
            notes = ["Moved up, as its new parent was rejected."]
            stated = naming.restated(lifted)
            if isinstance(offered, NewConcept) and isinstance(lifted, NewConcept):
                offered = _stating(offered, lifted.parents)
        if status == "open" and isinstance(original := naming.offered[id_], NewConcept):
            gone = [parent.label for parent in original.parents[:1] if naming.is_gone(parent)]
            notes += [f'Its likeliest parent, "{label}", is no longer in the ontology.' for label in gone]
        if status == "missing":
            notes.append("It was applied, and the ontology no longer has it. Accept it to bring it back.")
        if status in ("open", "accepted"):
            notes += [f"{cause[0].upper()}{cause[1:]}." for cause in stated.faults]
        shown = naming.restated(offered).suggestion
        return Standing(
            shown,
            stated.suggestion,
            status,
            stated.needs,
            notes,
            id_ in self._drafts,
            self._places.get(id_, []),
            isinstance(offered, NewConcept) and self._reranking.is_under_accepted(offered),
        )

    def placed(self, id_: str) -> Suggestion:
        """As offered, but under an accepted term if that is now its best place."""
        return self._moved.get(id_) or self._offered(id_)

    def _drafted(self, offered: Suggestion) -> Suggestion:
        try:
            return chosen(offered, self._drafts.get(offered.id, {}), self._find)
        except OntoenrichError:  # The edit names a concept that has been deleted since.
            kept = {n: v for n, v in self._drafts[offered.id].items() if n not in ("parents", "synonym_of")}
            return chosen(offered, kept, self._find)

    def _offered(self, id_: str) -> Suggestion:
        """Without the candidate parents that were rejected, or that the ontology has lost."""
        offered = self.naming.offered[id_]
        if not isinstance(offered, NewConcept) or id_ not in self.naming.listed:
            return offered
        if self._start and self._start._dependencies[id_] is not None and id_ not in self._places:
            return offered
        parents = [parent for parent in offered.parents if not self.naming.is_gone(parent)]
        left = self.without_rejected_places(
            offered if parents == offered.parents else replace(offered, parents=parents)
        )
        return left if left is offered or not isinstance(left, NewConcept) else _fallen_back(offered, left)

    def without_rejected_places(self, offered: Suggestion) -> Suggestion:
        rejected = {place.iri or plain(place.label) for place in self._places.get(offered.id, [])}
        if not (rejected and isinstance(offered, NewConcept)):
            return offered
        return replace(
            offered,
            parents=[parent for parent in offered.parents if parent.iri not in rejected],
            under=None if plain(offered.under or "") in rejected else offered.under,
            same_as=None if offered.same_as in rejected and not offered.existing else offered.same_as,
        )

    @cached_property
    def _places(self) -> dict[str, list[Term]]:
        places = defaultdict(list)
        for decision in self._decisions.values():
            if isinstance(link := decision.suggestion, IsA) and link.iri.startswith(PLACE):
                places[link.iri.removeprefix(PLACE)].append(link.parent)
        return places

    def lifted(self, result: Suggestion, passed: frozenset[str] = frozenset()) -> Suggestion:
        """With each rejected new parent replaced by that term's own place."""
        if not isinstance(result, NewConcept):
            return result
        parents: list[Parent] = []
        for parent in result.parents:
            id_ = None if parent.iri else self.naming.term_id(parent.label)
            if not id_ or self.naming.status(id_) != "rejected" or self.naming.now(Term(parent.label)).iri:
                parents.append(parent)
            elif id_ in self.naming.listed and id_ not in passed:
                above = self.lifted(self._drafted(self._offered(id_)), passed | {id_, result.id})
                parents += _parents_of(above)
            elif isinstance(offered := self._offered(result.id), NewConcept):
                parents += offered.parents[:1]
        distinct = list({parent.iri or parent.label: parent for parent in parents}.values())
        return result if distinct == result.parents else result.placed(distinct)

    @cached_property
    def _reranking(self) -> Reranking:
        accepted: dict[str, str] = {}
        rejected: dict[str, str] = {}
        for id_, decision in self._decisions.items():
            result, is_listed = decision.suggestion, id_ in self.naming.listed
            if not isinstance(self.naming.offered[id_], NewConcept):
                continue
            names = dict.fromkeys(map(plain, (decision.offered, result.label)), id_)
            status = self.naming.status(id_)
            can_head = result.scope == "exact" if isinstance(result, Synonym) else not _is_individual(result)
            if status == "rejected" and is_listed:
                rejected |= names
            elif can_head and (status == "accepted" or (status == "applied" and is_listed)):
                accepted |= names
        return Reranking(accepted, rejected)

    @cached_property
    def _open_concepts(self) -> list[NewConcept]:
        offered = (self._offered(id_) for id_ in self.naming.listed if id_ not in self._decisions)
        return [concept for concept in offered if isinstance(concept, NewConcept)]

    @cached_property
    def _moved(self) -> dict[str, NewConcept]:
        """The open terms that belong under a term accepted since the run was made."""
        result: dict[str, NewConcept] = {}

        def parents_of(id_: str) -> list[str]:
            decision = self._decisions.get(id_)
            if decision and decision.status != "rejected":
                return list(self.naming.restated(decision.suggestion, decision.needs).needs.values())
            return list(
                self.naming.restated(self._drafted(result.get(id_) or self._offered(id_))).needs.values()
            )

        for concept in filter(self._reranking.may_move, self._open_concepts):
            if self._drafts.get(concept.id, {}).keys() & {"parents", "synonym_of"}:
                continue
            barred = {self.naming.term_id(place.label) for place in self._places.get(concept.id, [])}

            def is_allowed(id_: str, child: str = concept.id, barred: set[str | None] = barred) -> bool:
                return id_ not in barred and child not in reached(id_, parents_of)

            if better := self._reranking.better_parent(concept, is_allowed):
                result[concept.id] = moved(concept, self._decisions[better[0]].offered, better[1])
        return result

    @cached_property
    def order(self) -> list[str]:
        """The run's order, in which only open new terms trade places; then what other runs left to apply,
        and the open terms that this waits for.
        """
        ids = list(self.naming.listed)
        concepts = [self._moved.get(c.id, c) for c in self._open_concepts if not c.individual]
        slots = {concept.id for concept in concepts}
        ranked = iter(self._reranking.ranked(concepts))
        ids = [next(ranked).id if id_ in slots else id_ for id_ in ids]
        others = (id_ for id_ in self._decisions if id_ not in self.naming.listed)
        ids += [id_ for id_ in others if self.naming.status(id_) in ("accepted", "missing")]
        accepted = (id_ for id_ in self._decisions if self.naming.status(id_) == "accepted")
        awaited = (term for id_ in accepted for term in self.standing(id_).needs.values())
        return list(dict.fromkeys([*ids, *(term for term in awaited if term not in self._decisions)]))

    def new_parents(self, concept: NewConcept) -> dict[str, NewParent]:
        """Its candidates that are new concepts still, and not below it."""
        found = {}
        for parent in concept.new_parents:
            if (id_ := self.naming.term_id(parent.label)) and concept.id not in self.needed(id_):
                term = self.standing(id_)
                if isinstance(term.result, NewConcept) and term.status not in ("rejected", "applied"):
                    found[id_] = replace(parent, label=term.result.label)
        return found

    def needed(self, id_: str) -> list[str]:
        """The new terms that a suggestion names, and those that they name, the outermost first."""
        return list(reached(id_, lambda one: list(self.standing(one).needs.values())))[:0:-1]


def reached(start: str, following: Callable[[str], list[str]]) -> Iterator[str]:
    """Breadth first, from `start` itself, and each once."""
    found, seen = [start], {start}
    for one in found:
        yield one
        found += [other for other in dict.fromkeys(following(one)) if other not in seen]
        seen.update(found[len(seen) :])


def _fallen_back(offered: NewConcept, left: NewConcept) -> NewConcept:
    """A term that has lost its stated place is only as sure as the runner-up that takes over."""
    if left.same_as or left.under or left.new_branch or not left.parents:
        return left
    if not (offered.same_as or offered.under) and left.parents[0] == offered.parents[0]:
        return left
    chance = round(left.measures.get("termhood", 1.0) * left.parents[0].confidence, 3)
    return replace(left, confidence=min(left.confidence, chance))


def _is_individual(suggestion: Suggestion) -> bool:
    return isinstance(suggestion, NewConcept) and suggestion.individual


def _parents_of(result: Suggestion) -> list[Parent]:
    if isinstance(result, Synonym):
        return [Parent(result.iri, 0.0, result.concept)]
    return result.parents if isinstance(result, NewConcept) else []


def _stating(offered: NewConcept, parents: list[Parent]) -> NewConcept:
    """With the first of these parents as its stated place."""
    if not parents or not parents[0].iri:
        return replace(offered, under=parents[0].label if parents else None, new_branch=not parents)
    ranked = {parent.iri: parent for parent in (parents[0], *offered.parents)}
    return replace(offered, parents=list(ranked.values()), under=None, new_branch=False)
