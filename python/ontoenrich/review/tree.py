"""The tree of new terms that Protégé, the report and the terminal show: which terms, and under what."""

from collections import defaultdict
from collections.abc import Container

from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import NewConcept, Synonym
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.review.standing import Board, Standing

LIKELY = 0.1  # Under this, a new term, or a runner-up among its parents, is noise.


def least_confidence(run: Run, ontology: Ontology | None) -> float:
    """No term is noise if the user gave it, or if the terms are all that there is to show."""
    has_concepts = ontology.concepts if ontology else run.hierarchy
    return LIKELY if has_concepts and run.command != "place" else 0.0


def tree_of(board: Board, least: float, typed: Container[str]) -> dict[str, list[str]]:
    """Best first under each key: the terms that earn a place, and those that they hang under."""
    terms = [standing for standing in map(board.standing, board.order) if _awaits_the_ontology(standing)]
    ranks = {term.offered.id: rank for rank, term in enumerate(terms)}
    waiting = [term for term in terms if term.offered.id in typed or earns_a_place(term, least)]
    shown: dict[str, Standing] = {}
    for term in waiting:
        if term.offered.id not in shown:
            shown[term.offered.id] = term
            waiting += filter(_awaits_the_ontology, map(board.standing, term.needs.values()))
    tree = defaultdict(list)
    for id_ in sorted(shown, key=lambda id_: ranks.get(id_, len(ranks))):
        for key in _hung_under(shown[id_]):
            tree[key].append(id_)
    return dict(tree)


def earns_a_place(term: Standing, least: float) -> bool:
    """It is likely enough, or the curator has worked on it. A place under an accepted term is sure."""
    chance = term.offered.measures.get("termhood", 1.0) if term.under_accepted else term.result.confidence
    return chance >= least or term.edited or term.status not in ("open", "rejected")


def _awaits_the_ontology(standing: Standing) -> bool:
    offered = standing.offered
    return (
        isinstance(offered, NewConcept)
        and standing.status not in ("rejected", "applied")
        and not (offered.existing and isinstance(standing.result, Synonym))
    )


def _hung_under(term: Standing) -> list[str]:
    """Another name for a concept hangs under that concept."""
    if isinstance(term.result, NewConcept):
        return [p.iri or term.needs.get(p.label, "") for p in term.result.parents] or [""]
    return [term.result.iri] if isinstance(term.result, Synonym) else []
