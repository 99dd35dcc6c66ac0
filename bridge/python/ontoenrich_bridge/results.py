"""A run file, indexed so that a click on a concept or a row is answered at once."""

from collections import OrderedDict, defaultdict
from functools import cached_property

from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.run import EquivalenceClass, Run
from ontoenrich.model.suggestions import IsA, NewConcept, Parent, Relation, Suggestion, plain

RUNS_KEPT = 8
PLAUSIBLE = 0.1  # Under this, a runner-up among a term's parents is noise.
_kept: OrderedDict[str, "Results"] = OrderedDict()


class Results:
    def __init__(self, run: Run, path: str) -> None:
        self.run, self.path = run, path
        self._by_id = {suggestion.id: suggestion for suggestion in run.suggestions()}

    def suggestion(self, id_: str) -> Suggestion:
        if id_ not in self._by_id:
            raise OntoenrichError(f"{self.path}: has no suggestion {id_}")
        return self._by_id[id_]

    def label(self, iri: str) -> str | None:
        return self.run.hierarchy[iri].label if iri in self.run.hierarchy else None

    @cached_property
    def new_terms(self) -> dict[str, NewConcept]:
        terms = self.run.individuals + self.run.concepts
        return {plain(name): new for new in reversed(terms) for name in (*new.variants, new.label)}

    @cached_property
    def neighbors(self) -> dict[str, list[int]]:
        """By concept, positions in the run's `neighbor_sets`."""
        found = defaultdict(list)
        for position, neighbor in enumerate(self.run.neighbor_sets):
            found[neighbor.concept].append(position)
        return found

    @cached_property
    def rules(self) -> dict[str | None, list[Relation]]:
        found = defaultdict(list)
        for rule in self.run.relations:
            for iri in {rule.subject.iri, rule.object.iri}:
                found[iri].append(rule)
        return found

    @cached_property
    def placements(self) -> dict[str | None, list[tuple[NewConcept | IsA, Parent]]]:
        """By parent, the new terms and existing concepts that may belong under it."""
        found: dict[str | None, list[tuple[NewConcept | IsA, Parent]]] = defaultdict(list)
        for new in self.run.concepts + self.run.individuals:
            for parent in new.parents:
                if parent is new.parents[0] or parent.confidence >= PLAUSIBLE:
                    found[parent.iri].append((new, parent))
        for link in self.run.is_a:
            found[link.parent.iri].append((link, Parent(link.parent.iri or "", link.confidence)))
        return found

    @cached_property
    def classes(self) -> dict[str, list[EquivalenceClass]]:
        """By the id of a rule, its equivalence classes."""
        found = defaultdict(list)
        for group in self.run.equivalence_classes:
            for rule in group.rules:
                found[rule].append(group)
        return found


def keep(run: Run, path: str) -> Results:
    """Save a run where the editor asked, so that it outlives this process."""
    run.save(path)
    return _remember(Results(run, path))


def results_at(path: str) -> Results:
    return _remember(_kept.pop(path) if path in _kept else Results(Run.load(path), path))


def _remember(results: Results) -> Results:
    _kept[results.path] = results
    while len(_kept) > RUNS_KEPT:
        _kept.popitem(last=False)
    return results
